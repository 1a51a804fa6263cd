"""The File menu."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication

from engine.files.endings import FOR_LESSONS, SAVED_SUFFIX, SUFFIXES
from engine.source import Source
from engine.teaching.examples import examples
from engine.text.sentences import BuiltIn, Text, tr
from ui.shell.actions.action import Action, Menu, Standard
from ui.shell.parts import Parts


def open_path(parts: Parts, path: Path) -> None:
    if path.suffix.lower() in FOR_LESSONS:
        parts.side.lessons.open_file(path)
    else:
        parts.loader.open(Source(path))


def _choose_file(parts: Parts) -> None:
    kinds = {tr("Tables, saved work and lessons"): (*SUFFIXES, SAVED_SUFFIX, *FOR_LESSONS), tr("All files"): ("",)}
    parts.exporter.choose_to_read(tr("Open a file"), kinds, partial(open_path, parts))


def _paste(parts: Parts) -> None:
    parts.loader.open_pasted(QApplication.clipboard().text())


def _example(name: str, title: str) -> Action:
    return Action(f"example.{name}", BuiltIn(title), lambda p: p.loader.open(Source(example=name)))


MENU = Menu(Text("&File"), (
    Action("open", Text("&Open file…"), _choose_file, (Standard.Open,)),
    Menu(Text("Open &recent"), (), "recent"),
    Action("paste", Text("&Paste cells as data"), _paste, (Standard.Paste,)),
    None,
    Action("save", Text("&Save work"), lambda p: p.saver.save(), (Standard.Save,)),
    Action("save_as", Text("Save work &as…"), lambda p: p.saver.save(anew=True), ("Ctrl+Shift+S",)),
    Action(
        "save_decision", Text("Save the &decision without its cases…"), lambda p: p.loader.deployment.save_decision()
    ),
    None,
    Action("apply", Text("Apply to &new cases…"), lambda p: p.loader.deployment.ask_to_apply()),
    Action("check", Text("Check on new ou&tcomes…"), lambda p: p.loader.deployment.ask_to_check()),
    None,
    Action("columns", Text("&Columns and words…"), lambda p: p.loader.choose_columns(), ("Ctrl+I",),
           lambda p: p.store.results.study.cases.path),
    Action("flip", Text("&Flip the direction of the scores"), lambda p: p.loader.flip()),
    None,
    Action("quit", Text("&Quit"), lambda p: p.window.close(), ("Ctrl+Q",)),
), by_key=(
    Action("cancel", Text("Cancel what is loading"), lambda p: p.escape(), ("Esc",)),
    *(_example(name, each.title) for name, each in examples().items()),
))  # fmt: skip
