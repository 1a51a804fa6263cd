"""Every command of the window, declared once. The menus, the shortcuts and the list of keys come from here."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

from engine.counting.outcomes import Cell
from engine.source import Source
from engine.teaching.examples import examples
from ui.export.request import Request
from ui.panels.dots import ZOOM_STEP
from ui.panels.tabs import TABS
from ui.theme import THEMES
from ui.wording.outcomes import TEXTBOOK

if TYPE_CHECKING:
    from ui.shell.window import Window

Standard = QKeySequence.StandardKey


@dataclass(frozen=True)
class Action:
    name: str
    text: str
    run: "Callable[[Window], object]"
    keys: tuple[str | Standard, ...] = ()
    is_enabled: "Callable[[Window], object] | None" = None
    is_checked: "Callable[[Window], bool] | None" = None


@dataclass(frozen=True)
class Menu:
    text: str
    entries: "tuple[Action | Menu | None, ...]"  # None: a separator


def _example(name: str, title: str) -> Action:
    return Action(f"example.{name}", title, lambda w: w.open(Source(example=name)))


def _theme(name: str) -> Action:
    text = f"&{name.title()} theme"
    return Action(
        f"theme.{name}", text, lambda w: w.prefer(theme=name), is_checked=lambda w: w.preferences.theme == name
    )


def _tab(index: int, title: str) -> Action:
    return Action(f"tab.{index}", title, lambda w: w.stage.tabs.open_tab(index), (f"Ctrl+{index + 1}",))


def _axis(kind: str, w: "Window") -> None:
    w.store.change(axis=kind, zoom=(0.0, 1.0))


def _memo(w: "Window") -> None:
    from ui.dialogs.exporting import MemoDialog

    w.store.finish_glide()
    MemoDialog(w).open()


def _picture(is_clip: bool, w: "Window") -> None:
    from ui.dialogs.exporting import PictureDialog

    PictureDialog(w, is_clip).open()


def _browse(cell: Cell, w: "Window") -> None:
    from ui.dialogs.browsing import CasesDialog

    CasesDialog(w, cell).open()


RECENT, EXPORT = "Open &recent", "E&xport"
MENUS = (
    Menu("&File", (
        Action("open", "&Open file…", lambda w: w.choose_file(), (Standard.Open,)),
        Menu(RECENT, ()),
        Menu("Open an &example", tuple(_example(name, each.title) for name, each in examples().items())),
        Action("paste", "&Paste cells as data", lambda w: w.paste(), (Standard.Paste,)),
        None,
        Action("save", "&Save work", lambda w: w.documents.save(), (Standard.Save,)),
        Action("save_as", "Save work &as…", lambda w: w.documents.save(anew=True), ("Ctrl+Shift+S",)),
        None,
        Action("columns", "&Columns and words…", lambda w: w.loader.choose_columns(), ("Ctrl+I",),
               lambda w: w.store.results.study.cases.path),
        Action("flip", "&Flip the direction of the scores", lambda w: w.loader.flip()),
        None,
        Action("cancel", "Cancel what is loading", lambda w: w.escape(), ("Esc",)),
        Action("quit", "&Quit", lambda w: w.close(), ("Ctrl+Q",)),
    )),
    Menu("&Edit", (
        Action("undo", "&Undo", lambda w: w.store.undo(), (Standard.Undo,), lambda w: w.store.history.past),
        Action("redo", "&Redo", lambda w: w.store.redo(), (Standard.Redo, "Ctrl+Y", "Ctrl+Shift+Z"),
               lambda w: w.store.history.future),
        Action("reset", "Re&set", lambda w: w.store.reset(), ("Ctrl+R",)),
        None,
        Action("focus", "Move the cutoff by &keys", lambda w: w.stage.dots.plot.setFocus(), ("Ctrl+D",)),
        Action("type", "&Type a cutoff", lambda w: w.stage.dots.start_typing(), ("Ctrl+G",)),
        Action("cheapest", "Go to the &cheapest cutoff", lambda w: w.store.go_to_cheapest(), ("Ctrl+B",)),
        Action("nobody", "Flag &nobody", lambda w: w.store.go_to(None)),
        Action("everyone", "Flag &everyone", lambda w: w.store.go_to(w.store.results.plan.flag_all.cutoff)),
    )),
    Menu("&View", (
        Menu("&Tab", tuple(_tab(index, tab.title) for index, tab in enumerate(TABS))),
        Action("next_view", "&Next view", lambda w: w.stage.tabs.turn(1), ("Ctrl+Tab", "F6")),
        Action("previous_view", "Pre&vious view", lambda w: w.stage.tabs.turn(-1), ("Ctrl+Shift+Tab", "Shift+F6")),
        Action("show_all", "Show every pane&l", lambda w: w.store.change(hidden=frozenset(), spotlight=None),
               is_enabled=lambda w: w.store.settings.hidden or w.store.settings.spotlight),
        None,
        Action("score_axis", "&Score axis", partial(_axis, "score"),
               is_checked=lambda w: w.store.settings.axis == "score"),
        Action("rank_axis", "&Rank axis", partial(_axis, "rank"), is_checked=lambda w: w.store.settings.axis == "rank"),
        Action("zoom_in", "Zoom &in", lambda w: w.stage.dots.plot.zoom_by(ZOOM_STEP), ("Ctrl++", "Ctrl+=")),
        Action("zoom_out", "Zoom &out", lambda w: w.stage.dots.plot.zoom_by(1 / ZOOM_STEP), ("Ctrl+-",)),
        Action("zoom_whole", "Show the &whole axis", lambda w: w.store.change(zoom=(0.0, 1.0)), ("Ctrl+0",)),
        None,
        *map(_theme, THEMES),
        Action("larger", "L&arger text", lambda w: w.resize_text(1), ("Ctrl+]",)),
        Action("smaller", "S&maller text", lambda w: w.resize_text(-1), ("Ctrl+[",)),
        Action("motion", "Animate chan&ges", lambda w: w.prefer(has_motion=not w.preferences.has_motion),
               is_checked=lambda w: w.preferences.has_motion),
    )),
    Menu("&Teach", (
        Action("lessons", "&Lessons", lambda w: w.side.toggle("lessons"), ("Ctrl+L",)),
        Action("open_lesson", "&Open a lesson file…", lambda w: w.side.lessons.choose_file()),
        Action("sandbox", "&Sandbox", lambda w: w.side.toggle("sandbox"), ("Ctrl+K",)),
        None,
        Action("add_scene", "&Add this view as a scene", lambda w: w.side.add_scene(), ("Ctrl+M",)),
        Action("scenes", "S&cenes", lambda w: w.side.toggle("scenes"), ("Ctrl+Shift+M",)),
        Action("present", "&Present", lambda w: w.presenter.toggle(framed=False), ("F5",)),
        Action("present_framed", "Present in a 16:9 &frame", lambda w: w.presenter.toggle(framed=True), ("Shift+F5",)),
    )),
    Menu(EXPORT, (
        Action("memo", "Decision &memo…", _memo, ("Ctrl+E",)),
        Action("list", "Flagged &list…", lambda w: w.exporter.choose_list("flagged", "flagged"), ("Ctrl+Shift+E",)),
        Menu("&Browse the cases", tuple(Action(f"browse.{cell}", f"{term.capitalize()}s", partial(_browse, cell))
                                        for cell, term in TEXTBOOK.items())),
        None,
        Action("figure", "&Figure…", partial(_picture, False)),
        Action("copy", "C&opy the view", lambda w: w.exporter.copy(Request(Path("view.png"))), ("Ctrl+Shift+C",)),
        Action("clip", "&Clip…", partial(_picture, True)),
    )),
    Menu("&Help", (
        Action("glossary", "&Glossary", lambda w: w.menus.show_glossary(), ("F1",)),
        Action("keys", "&Keys", lambda w: w.menus.show_keys(), ("?",)),
    )),
)  # fmt: skip
