"""Carries the user's place over to a side panel that was made again in other words."""

from ui.state.history import History
from ui.teaching.lessons import LessonsPage
from ui.teaching.sandbox import SandboxPage
from ui.teaching.side import SidePanel

_OF_THE_SANDBOX = ("recipe", "made_with", "_is_fixed", "_pinned", "_recall", "_left_at", "_visit")


def carry_place(old: SidePanel, new: SidePanel) -> None:
    new.invitation.setHidden(old.invitation.isHidden())
    if "sandbox" in vars(old):
        _carry_sandbox(old.sandbox, new.sandbox)
    if old.showing:
        new.turn_to(old.showing)
    if old.showing == "lessons":
        _carry_lesson(old.lessons, new.lessons)
    if old.is_editing:
        new.edit_story()


def _carry_sandbox(old: SandboxPage, new: SandboxPage) -> None:
    for name in _OF_THE_SANDBOX:
        setattr(new, name, getattr(old, name))
    new._pin.setEnabled(old._is_fixed)


def _carry_lesson(old: LessonsPage, new: LessonsPage) -> None:
    """Entering a step sets its scene, so what the learner has done since is put back."""
    if old.course is None or old.card is None:
        return
    store = old.store
    results, home, history = store.results, store.home, store.history
    store.history = History()
    new._begin(old.course, old.index)
    store.finish_glide()
    store.home, store.history = home, history
    store.display(results)
    question = old.course.steps[old.index].scene.question
    if new.card and question and old.card.is_answered:
        new.card.answers[[each.right for each in question.answers].index(True)].click()
    if new.card and old.card.is_reached:
        new.card.is_reached = True
        new._mark_next()
