"""The Edit menu."""

from functools import partial
from typing import Any

from engine.text.sentences import Text
from ui.shell.actions.action import Action, Menu, Standard
from ui.shell.parts import Parts
from ui.state.history import History


def _history(parts: Parts) -> History[Any]:
    return parts.document.current.edits if parts.edits_scenes else parts.shown.history


def _retrace(back: bool, parts: Parts) -> None:
    if parts.edits_scenes:
        parts.document.retrace_scenes(back)
    else:
        parts.shown.undo() if back else parts.shown.redo()


def _options(is_pinning: bool, parts: Parts) -> None:
    from ui.dialogs.pinning import OptionsDialog

    OptionsDialog(parts.window, parts.store, is_pinning).open()


def _may_assume(parts: Parts) -> bool:
    return not parts.side.bars_assumptions


def _assume(setting: str) -> Action:
    return Action(
        f"assume.{setting}", Text("Assumptions"), lambda p: p.stage.show_assumptions(True, setting), (), _may_assume
    )


MENU = Menu(Text("&Edit"), (
    Action("undo", Text("&Undo"), partial(_retrace, True), (Standard.Undo,),
           lambda p: _history(p).past),
    Action("redo", Text("&Redo"), partial(_retrace, False), (Standard.Redo, "Ctrl+Y", "Ctrl+Shift+Z"),
           lambda p: _history(p).future),
    Action("reset", Text("Re&set"), lambda p: p.shown.reset(), ("Ctrl+R",)),
    None,
    Action("nobody", Text("Flag &nobody"), lambda p: p.shown.go_to(None)),
    Action("everyone", Text("Flag &everyone"), lambda p: p.shown.go_to(p.shown.results.plan.policies.flag_all.cutoff)),
), by_key=(
    Action("type", Text("&Type a cutoff"), lambda p: p.stage.dots.start_typing(), ("Ctrl+G",)),
    Action("focus", Text("Move the cutoff by keys"), lambda p: p.stage.dots.plot.setFocus(), ("Ctrl+D",)),
    Action("cheapest", Text("Use the re&commended cutoff"), lambda p: p.shown.follow_recommendation(), ("Ctrl+B",),
           lambda p: not (p.side.has_made("lessons") and p.side.lessons.is_asking)),
    Action("assumptions", Text("Assumptions"),
           lambda p: p.stage.show_assumptions(not p.stage.shows_assumptions, "miss_cost"), ("Ctrl+J",),
           _may_assume),
    *map(_assume, ("miss_cost", "capacity", "success_share")),
    Action("pin", Text("Pin this policy…"), partial(_options, True), ("Ctrl+Shift+P",)),
    Action("options", Text("Edit options…"), partial(_options, False), (), lambda p: p.store.settings.options),
))  # fmt: skip
