"""Carries the user's place over to a side panel that was made again in other words."""

from ui.teaching.side import SidePanel


def carry_place(old: SidePanel, new: SidePanel) -> None:
    new.set_welcoming(old.is_welcoming)  # choosing a language may be the first thing that a learner does
    if old.has_made("sandbox"):
        new.sandbox.take_over(old.sandbox)
    if old.showing:
        new.turn_to(old.showing)
    if old.has_made("lessons"):
        new.lessons.take_over(old.lessons)
    if old.is_editing:
        new.edit_story()
