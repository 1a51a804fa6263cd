"""Every command of the window, declared once. The menus, the shortcuts and the list of keys come from here."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from engine.counting.outcomes import Cell
from engine.files.endings import SAVED_SUFFIX, SUFFIXES
from engine.source import Source
from engine.teaching.examples import examples
from engine.text.sentences import Text, Verbatim, Wording, tr
from ui.dialogs.base import choose_file
from ui.export.request import Request
from ui.panels.dots import ZOOM_STEP
from ui.panels.tabs import TABS
from ui.shell.parts import Parts
from ui.theme import THEMES
from ui.wording.glossary import GLOSSARY
from ui.wording.keys import key_groups

Standard = QKeySequence.StandardKey


@dataclass(frozen=True)
class Action:
    name: str
    text: Wording
    run: Callable[[Parts], object]
    keys: tuple[str | Standard, ...] = ()
    is_enabled: Callable[[Parts], object] | None = None
    is_checked: Callable[[Parts], bool] | None = None

    @property
    def shortcuts(self) -> list[QKeySequence]:
        return list({(sequence := QKeySequence(key)).toString(): sequence for key in self.keys}.values())


@dataclass(frozen=True)
class Menu:
    text: Wording
    entries: "tuple[Action | Menu | None, ...]"  # None: a separator
    name: str = ""

    def actions(self) -> Iterator[Action]:
        for entry in filter(None, self.entries):
            yield from entry.actions() if isinstance(entry, Menu) else [entry]


def open_path(parts: Parts, path: Path) -> None:
    if path.suffix.lower() == ".toml":
        parts.side.lessons.start(path)
    else:
        parts.loader.open(Source(path))


def _choose_file(parts: Parts) -> None:
    kinds = {tr("Tables and saved work"): (*SUFFIXES, SAVED_SUFFIX), tr("All files"): ("",)}
    choose_file(parts.window, tr("Open scores and labels"), kinds, partial(open_path, parts))


def _paste(parts: Parts) -> None:
    parts.loader.open_pasted(QApplication.clipboard().text())


def _example(name: str, title: str) -> Action:
    return Action(f"example.{name}", Verbatim(title), lambda p: p.loader.open(Source(example=name)))


def _theme(name: str) -> Action:
    text = {"light": Text("&Light theme"), "dark": Text("&Dark theme"), "projector": Text("&Projector theme")}[name]
    return Action(
        f"theme.{name}",
        text,
        lambda p: p.appearance.prefer(theme=name),
        is_checked=lambda p: p.preferences.theme == name,
    )


def _tab(index: int) -> Action:
    return Action(
        f"tab.{index}", Verbatim(TABS[index].title), lambda p: p.stage.tabs.open_tab(index), (f"Ctrl+{index + 1}",)
    )


def _axis(kind: str, parts: Parts) -> None:
    parts.store.change(axis=kind, zoom=(0.0, 1.0))


def _browse(cell: Cell, text: Text) -> Action:
    return Action(f"browse.{cell}", text, lambda p: p.exporter.browse(cell))


def _glossary(parts: Parts) -> None:
    from ui.dialogs.help import Reference

    Reference(parts.window, tr("Glossary"), {"": GLOSSARY}).open()


def _keys(parts: Parts) -> None:
    from ui.dialogs.help import Reference

    own = {
        action.shortcuts[0].toString(QKeySequence.SequenceFormat.NativeText): str(action.text)
        .replace("&", "")
        .rstrip("…")
        for menu in MENUS
        for action in menu.actions()
        if action.keys
    }
    Reference(parts.window, tr("Keys"), key_groups(own, parts.presenter.keys, parts.presenter.is_on)).open()


_CELLS: dict[Cell, Text] = {
    "tp": Text("True positives"),
    "fp": Text("False positives"),
    "fn": Text("False negatives"),
    "tn": Text("True negatives"),
}
MENUS = (
    Menu(Text("&File"), (
        Action("open", Text("&Open file…"), _choose_file, (Standard.Open,)),
        Menu(Text("Open &recent"), (), "recent"),
        Menu(Text("Open an &example"), tuple(_example(name, each.title) for name, each in examples().items())),
        Action("paste", Text("&Paste cells as data"), _paste, (Standard.Paste,)),
        None,
        Action("save", Text("&Save work"), lambda p: p.saver.save(), (Standard.Save,)),
        Action("save_as", Text("Save work &as…"), lambda p: p.saver.save(anew=True), ("Ctrl+Shift+S",)),
        None,
        Action("columns", Text("&Columns and words…"), lambda p: p.loader.choose_columns(), ("Ctrl+I",),
               lambda p: p.store.results.study.cases.path),
        Action("flip", Text("&Flip the direction of the scores"), lambda p: p.loader.flip()),
        None,
        Action("cancel", Text("Cancel what is loading"), lambda p: p.escape(), ("Esc",)),
        Action("quit", Text("&Quit"), lambda p: p.window.close(), ("Ctrl+Q",)),
    )),
    Menu(Text("&Edit"), (
        Action("undo", Text("&Undo"), lambda p: p.store.undo(), (Standard.Undo,),
               lambda p: p.store.history.past),
        Action("redo", Text("&Redo"), lambda p: p.store.redo(), (Standard.Redo, "Ctrl+Y", "Ctrl+Shift+Z"),
               lambda p: p.store.history.future),
        Action("reset", Text("Re&set"), lambda p: p.store.reset(), ("Ctrl+R",)),
        None,
        Action("focus", Text("Move the cutoff by &keys"), lambda p: p.stage.dots.plot.setFocus(), ("Ctrl+D",)),
        Action("type", Text("&Type a cutoff"), lambda p: p.stage.dots.start_typing(), ("Ctrl+G",)),
        Action("cheapest", Text("Go to the &cheapest cutoff"), lambda p: p.store.go_to_cheapest(), ("Ctrl+B",)),
        Action("nobody", Text("Flag &nobody"), lambda p: p.store.go_to(None)),
        Action("everyone", Text("Flag &everyone"), lambda p: p.store.go_to(p.store.results.plan.flag_all.cutoff)),
    )),
    Menu(Text("&View"), (
        Menu(Text("&Tab"), tuple(map(_tab, range(len(TABS))))),
        Action("next_view", Text("&Next view"), lambda p: p.stage.tabs.turn(1), ("Ctrl+Tab", "F6")),
        Action("previous_view", Text("Pre&vious view"), lambda p: p.stage.tabs.turn(-1),
               ("Ctrl+Shift+Tab", "Shift+F6")),
        Action("show_all", Text("Show every pane&l"), lambda p: p.store.change(hidden=frozenset(), spotlight=None),
               is_enabled=lambda p: p.store.settings.hidden or p.store.settings.spotlight),
        None,
        Action("score_axis", Text("&Score axis"), partial(_axis, "score"),
               is_checked=lambda p: p.store.settings.axis == "score"),
        Action("rank_axis", Text("&Rank axis"), partial(_axis, "rank"),
               is_checked=lambda p: p.store.settings.axis == "rank"),
        Action("zoom_in", Text("Zoom &in"), lambda p: p.stage.dots.plot.zoom_by(ZOOM_STEP), ("Ctrl++", "Ctrl+=")),
        Action("zoom_out", Text("Zoom &out"), lambda p: p.stage.dots.plot.zoom_by(1 / ZOOM_STEP), ("Ctrl+-",)),
        Action("zoom_whole", Text("Show the &whole axis"), lambda p: p.store.change(zoom=(0.0, 1.0)), ("Ctrl+0",)),
        None,
        *map(_theme, THEMES),
        Action("larger", Text("L&arger text"), lambda p: p.appearance.resize_text(1), ("Ctrl+.", "Ctrl+]")),
        Action("smaller", Text("S&maller text"), lambda p: p.appearance.resize_text(-1), ("Ctrl+,", "Ctrl+[")),
        Action("motion", Text("Animate chan&ges"),
               lambda p: p.appearance.prefer(has_motion=not p.preferences.has_motion),
               is_checked=lambda p: p.preferences.has_motion),
    )),
    Menu(Text("&Teach"), (
        Action("lessons", Text("&Lessons"), lambda p: p.side.toggle("lessons"), ("Ctrl+L",)),
        Action("open_lesson", Text("&Open a lesson file…"), lambda p: p.side.lessons.choose_file()),
        Action("sandbox", Text("&Sandbox"), lambda p: p.side.toggle("sandbox"), ("Ctrl+K",)),
        None,
        Action("add_scene", Text("&Add this view as a scene"),
               lambda p: p.side.add_scene(is_presenting=p.presenter.is_on), ("Ctrl+M",)),
        Action("scenes", Text("S&cenes"), lambda p: p.side.toggle("scenes"), ("Ctrl+Shift+M",)),
        Action("present", Text("&Present"), lambda p: p.presenter.toggle(framed=False), ("F5",)),
        Action("present_framed", Text("Present in a 16:9 &frame"), lambda p: p.presenter.toggle(framed=True),
               ("Shift+F5",)),
    )),
    Menu(Text("E&xport"), (
        Action("memo", Text("Decision &memo…"), lambda p: p.exporter.ask_memo(), ("Ctrl+E",)),
        Action("list", Text("Flagged &list…"), lambda p: p.exporter.ask_list("flagged"),
               ("Ctrl+Shift+E",)),
        Menu(Text("&Browse the cases"), tuple(_browse(*each) for each in _CELLS.items())),
        None,
        Action("figure", Text("&Figure…"), lambda p: p.exporter.ask_picture(is_clip=False)),
        Action("copy", Text("C&opy the view"), lambda p: p.exporter.copy(Request(Path("view.png"))), ("Ctrl+Shift+C",)),
        Action("clip", Text("&Clip…"), lambda p: p.exporter.ask_picture(is_clip=True)),
    ), "export"),
    Menu(Text("&Help"), (
        Action("glossary", Text("&Glossary"), _glossary, ("F1",)),
        Action("keys", Text("&Keys"), _keys, ("?",)),
    )),
)  # fmt: skip
