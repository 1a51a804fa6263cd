"""What a learner did at one task, and what it earns. The window and the gradebook judge by the same functions."""

from dataclasses import dataclass, replace
from typing import Any

from engine.analysis.results import Results, revised
from engine.analysis.settings import Settings
from engine.migration import renamed
from engine.stored import fields_from_stored, to_stored
from engine.teaching.classroom.arithmetic import is_arithmetic, terms_of, worked_out
from engine.teaching.course import PreparedStep, is_met
from engine.teaching.figures import Unit
from engine.teaching.misconceptions import Slip, slips
from engine.teaching.quantities import quantity
from engine.text import parsing
from engine.text.errors import InputError
from engine.text.sentences import Text

MOST_TRIES = 12
LARGEST_ANSWER = 1e300
CREDITS = (1.0, 0.5)
"""For being right at the first try, and at the second. A hint counts as a try."""
_ANSWER = Text("answer")
_NO_TRY = Text("It holds an answer that this lesson does not offer.")


@dataclass(frozen=True)
class Effort:
    """An effort holds the tries at one task. Each is an answer's index as written, a number, or locked-in settings."""

    tries: tuple[Any, ...] = ()
    hinted: bool = False
    shown: bool = False  # by Show me, or by a later step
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
    if task == "calculation" and scene.calculation and type(attempt) in (int, float) and abs(attempt) < LARGEST_ANSWER:
        return _is_near(step, attempt, answer_of(step))
    if task == "goal" and scene.goal and isinstance(attempt, dict) and renamed(attempt).keys() <= step.levers:
        return is_met(scene.goal, outcome_of(step, attempt))
    raise InputError("no_such_answer", _NO_TRY)


def has_one_try(step: PreparedStep, task: str, in_test: bool) -> bool:
    return in_test or (task == "goal" and step.unseen is not None)


def is_settled(step: PreparedStep, task: str, effort: Effort, in_test: bool) -> bool:
    if effort.shown:
        return True
    return bool(effort.tries) and (has_one_try(step, task, in_test) or is_right(step, task, effort.tries[-1]))


def credit(step: PreparedStep, task: str, effort: Effort) -> float:
    """Mark a task from 0 to 1. Among a few answers a second choice is mostly luck, so only the first counts."""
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
    assert step.scene.calculation
    found = slips(step.results, step.scene.calculation.figure)
    return next((slip for slip in found if _is_near(step, typed, slip.value)), None)


def read_answer(step: PreparedStep, text: str) -> float:
    """A share may be typed as 62.5%, 62.5, 0.625, 5/8 or 5/(5+3)."""
    unit, currency = answer_unit(step), step.results.assumptions.currency
    if is_arithmetic(text):
        value = worked_out(text, lambda term: parsing.read_number(term, _ANSWER, currency))
        is_percent = value > 1 and {"*", "100"} <= set(terms_of(text))
    elif unit == "count" and "%" not in text:
        value, is_percent = parsing.read_whole(text, _ANSWER), False
    else:
        value = parsing.read_number(text, _ANSWER, currency) if unit == "money" else parsing.read_score(text, _ANSWER)
        is_percent = "%" not in text and (value > 1 or _is_near(step, value / 100, answer_of(step)))
    if abs(value) >= LARGEST_ANSWER:
        raise InputError("answer_too_large", Text("That number is too large to be the answer."))
    return value / 100 if is_percent and unit in ("share", "points") else value


def answer_unit(step: PreparedStep) -> Unit:
    assert step.scene.calculation
    return quantity(step.results, step.scene.calculation.figure)[1]


def slack_at(step: PreparedStep, value: float) -> float:
    """A share or a chance may be rounded to a whole percent, unless that would hide how near it is to none or all."""
    assert step.scene.calculation
    unit, within = answer_unit(step), step.scene.calculation.within
    if within is not None:
        return within
    if unit == "share" or (unit == "cutoff" and 0 < value < 1):
        return min(0.005, abs(min(value, 1 - value)) / 5)
    if unit in ("count", "money"):
        return 0.5 if unit == "count" or abs(value) >= 100 else 0.005
    return 0.05 if unit == "number" and abs(value) > 1 else 0.005


def _is_near(step: PreparedStep, typed: float, value: float) -> bool:
    return abs(typed - value) <= slack_at(step, value) + 1e-9


def locked(step: PreparedStep, settings: Settings) -> dict[str, Any]:
    """The try at a goal that these settings make."""
    opening, now = step.results.settings.flat(), settings.flat()
    return {
        name: to_stored(now[name]) for name in sorted(step.levers) if name == "cutoff" or now[name] != opening[name]
    }


def outcome_of(step: PreparedStep, attempt: dict[str, Any]) -> Results:
    results = step.unseen or step.results
    return revised(results, results.settings.replace(**fields_from_stored(Settings, renamed(attempt))))


def last_outcome(step: PreparedStep, effort: Effort) -> Results | None:
    """Return the results of the goal's solution if that was shown, and otherwise those of the last try."""
    if effort.shown and step.solution:
        return outcome_of(step, locked(step, step.solution))
    return outcome_of(step, effort.tries[-1]) if effort.tries else None
