"""The list of keys."""

from collections.abc import Mapping

from engine.text.sentences import tr

Keys = Mapping[str, str]


def key_groups(of_the_window: Keys, of_the_presenter: Keys, is_presenting: bool) -> dict[str, Keys]:
    cutoff = {
        "← →": tr("Move it by about 1% of the axis"),
        tr("Shift+← →"): tr("Move it past one score"),
        tr("Ctrl+← →, Page Up, Page Down"): tr("Move it by about 10%"),
        tr("Home, End"): tr("Flag everyone, flag nobody"),
        tr("A digit"): tr("Type a cutoff"),
        "↑ ↓": tr("With tiers: choose the upper or the lower cutoff"),
        tr("Wheel, Shift+wheel"): tr("Zoom, and move along the axis"),
    }
    lesson = {
        tr("Alt+→, Alt+←"): tr("Next step, and back"),
        tr("↑ ↓, Enter"): tr("Choose an answer"),
        tr("Ctrl+Enter"): tr("Lock in the cutoff"),
        "F3, F4": tr("Hint, and Show me"),
    }
    usual = {tr("The cutoff"): cutoff, tr("The window"): of_the_window, tr("In a lesson"): lesson}
    presenting = {tr("While presenting"): of_the_presenter}
    return presenting | usual if is_presenting else usual | presenting
