"""What a learner did at one task, and what it earns. The window and the gradebook judge by the same functions."""

from dataclasses import dataclass, replace
from typing import Any

from engine.analysis.results import Results, revised
from engine.analysis.settings import Settings
from engine.analysis.work import RATES, Scene
from engine.counting.outcomes import CELLS
from engine.stored import fields_from_stored, to_stored
from engine.teaching.course import PreparedStep, is_met
from engine.teaching.misconceptions import Slip, slips
from engine.teaching.quantities import quantity
from engine.text import parsing
from engine.text.errors import InputError
from engine.text.sentences import Text

MOST_TRIES = 12
CREDITS = (1.0, 0.5)
"""For being right at the first try, and at the second. A hint counts as a try."""
_ANSWER = Text("answer")
_NO_TRY = Text("It holds an answer that this lesson does not offer.")


@dataclass(frozen=True)
class Effort:
    """A try is an answer's place in the lesson as written, a number, or the settings that were locked in."""

    tries: tuple[Any, ...] = ()
    hinted: bool = False
    shown: bool = False  # by Show me
    in_test: bool = False  # the first try was made in test mode

    def tried(self, attempt: Any, in_test: bool) -> "Effort":
        is_first = self == Effort()
        return replace(
            self, tries=(*self.tries[: MOST_TRIES - 1], attempt), in_test=in_test if is_first else self.in_test
        )


def task_id(index: int, task: str) -> str:
    return f"{index + 1}.{task}"


def is_right(step: PreparedStep, task: str, attempt: Any) -> bool:
    """Raises an `InputError` for a try that the window could not have made."""
    scene = step.scene
    if task == "question" and scene.question and type(attempt) is int and 0 <= attempt < len(scene.question.answers):
        return scene.question.answers[attempt].right
    if task == "calculation" and scene.calculation and type(attempt) in (int, float) and abs(attempt) < 1e300:
        return _is_near(step, attempt, answer_of(step))
    if task == "goal" and scene.goal and isinstance(attempt, dict) and attempt.keys() <= step.levers:
        return is_met(scene.goal, outcome_of(step, attempt))
    raise InputError("no_such_answer", _NO_TRY)


def has_one_try(step: PreparedStep, task: str, in_test: bool) -> bool:
    return in_test or (task == "goal" and step.unseen is not None)


def is_settled(step: PreparedStep, task: str, effort: Effort, in_test: bool) -> bool:
    """Whether nothing more is asked."""
    if task == "calculation" and effort.shown:
        return True
    return bool(effort.tries) and (has_one_try(step, task, in_test) or is_right(step, task, effort.tries[-1]))


def credit(step: PreparedStep, task: str, effort: Effort) -> float:
    """From 0 to 1. Among a few answers a second choice is little more than luck, so only the first counts."""
    rights = [is_right(step, task, attempt) for attempt in effort.tries]
    if effort.shown or True not in rights:
        return 0
    credits = CREDITS[:1] if task == "question" or has_one_try(step, task, effort.in_test) else CREDITS
    spent = rights.index(True) + effort.hinted
    return credits[spent] if spent < len(credits) else 0


def answer_of(step: PreparedStep) -> float:
    assert step.scene.calculation
    return float(quantity(step.results, step.scene.calculation.figure)[0] or 0)


def slip_of(step: PreparedStep, typed: float) -> Slip | None:
    """The usual mistake that gives this wrong number."""
    assert step.scene.calculation
    found = slips(step.results, step.scene.calculation.figure)
    return next((slip for slip in found if _is_near(step, typed, slip.value)), None)


def read_answer(step: PreparedStep, text: str) -> float:
    """A share may be typed as 62.5%, 62.5, 0.625 or 5/8."""
    assert step.scene.calculation
    unit = quantity(step.results, step.scene.calculation.figure)[1]
    top, bar, bottom = text.partition("/")
    if bar:
        part, whole = (parsing.read_number(each, _ANSWER) for each in (top, bottom))
        if not whole or not abs(part / whole) < 1e300:
            raise InputError("divided_by_zero", Text("A fraction cannot have 0 under its bar."))
        return part / whole
    if unit == "count" and "%" not in text:
        return parsing.read_whole(text, _ANSWER)
    if unit == "money":
        return parsing.read_number(text, _ANSWER, step.results.settings.currency)
    value = parsing.read_score(text, _ANSWER)
    is_percent = unit in ("share", "points") and "%" not in text
    return value / 100 if is_percent and (value > 1 or _is_near(step, value / 100, answer_of(step))) else value


def _is_near(step: PreparedStep, typed: float, value: float) -> bool:
    """A share may be rounded to a whole percent, unless that would hide how near it is to none or all."""
    asked = step.scene.calculation
    assert asked
    unit = quantity(step.results, asked.figure)[1]
    if asked.within is not None:
        slack = asked.within
    elif unit == "share":
        slack = min(0.005, abs(min(value, 1 - value)) / 5)
    elif unit in ("count", "money"):
        slack = 0.5 if unit == "count" or abs(value) >= 100 else 0.005
    else:
        slack = 0.05 if unit == "number" and abs(value) > 1 else 0.005
    return abs(typed - value) <= slack + 1e-9


def locked(step: PreparedStep, settings: Settings) -> dict[str, Any]:
    """The try at a goal that these settings make."""
    opening = step.results.settings
    moved = (
        name for name in sorted(step.levers) if name == "cutoff" or getattr(settings, name) != getattr(opening, name)
    )
    return {name: to_stored(getattr(settings, name)) for name in moved}


def outcome_of(step: PreparedStep, attempt: dict[str, Any]) -> Results:
    results = step.unseen or step.results
    return revised(results, replace(results.settings, **fields_from_stored(Settings, attempt)))


def concealed(scene: Scene) -> frozenset[str]:
    """What waits for the answers: all that the step names, and all that would print the figure to be worked out."""
    if not scene.calculation:
        return frozenset(scene.conceal)
    name = scene.calculation.figure
    parts = {*scene.conceal, "headline", "tabs", "view", "cost", *RATES}
    return frozenset(parts | ({"tiles"} if name in CELLS else set()))


def covered(scene: Scene, settings: Settings) -> Settings:
    """`settings` as they show before the answers."""
    parts = concealed(scene)
    view = "outcomes" if "view" in parts else settings.view
    return replace(settings, hidden=settings.hidden | (parts - {"view", "figures"}), view=view)
