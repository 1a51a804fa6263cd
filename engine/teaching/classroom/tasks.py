"""What a learner did at one task, and what it earns. The window and the gradebook judge by the same functions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from engine.analysis.results import Results, revised
from engine.analysis.settings import Settings
from engine.migration import renamed
from engine.stored import fields_from_stored, to_stored
from engine.teaching.classroom.arithmetic import is_arithmetic, terms_of, worked_out
from engine.teaching.course import PreparedStep, is_met
from engine.teaching.figures import Unit
from engine.teaching.inquiry import inquiry_credit
from engine.teaching.misconceptions import Slip
from engine.teaching.quantities import quantity
from engine.text import parsing
from engine.text.errors import InputError
from engine.text.sentences import Text

LONGEST_WRITING = 1000
LONGEST_HANDED_IN = 30_000
"""A stray paste of more characters than this must not make the whole hand-in too large to read."""
LARGEST_ANSWER = 1e300
CREDITS = (1.0, 0.5)
"""For being right at the first try, and at the second. A hint counts as a try."""
_ANSWER = Text("answer")
_NO_TRY = Text("It holds an answer that this lesson does not offer.")


@dataclass(frozen=True, slots=True)
class Seen:
    """This is how one try stood in the student's own copy of the lesson. The first hand-ins did not record it."""

    basis: str = ""  # of the step
    right: bool | None = None
    text: str = ""  # of a chosen answer
    id: str = ""  # likewise


@dataclass(frozen=True, slots=True)
class Effort:
    """An effort holds every try at one task, and what was asked.

    A try is an answer's place as written (None once that answer is gone), a number, locked-in settings or a text.
    """

    tries: tuple[Any, ...] = ()
    hinted: bool = False
    shown: bool = False  # by Show me, or by a later step
    in_test: bool = False  # the first try was made in test mode
    seen: tuple[Seen, ...] = ()  # for each try
    step: str = ""  # the step's lasting identity
    asked: str = ""  # the step's title and the task's words, as written
    begun: str = ""  # in UTC, by the student's clock
    draft: str = ""  # a written answer that is typed, but not given yet

    @property
    def history(self) -> list[tuple[Any, Seen]]:
        tries, seen = self.tries, self.seen
        if len(tries) == 1:  # as most are, in a class's millions
            return [(tries[0], seen[0] if seen else _UNSEEN)]
        return [*zip(tries, seen + (_UNSEEN,) * (len(tries) - len(seen)), strict=False)]

    def tried(self, step: PreparedStep, task: str, attempt: Any, in_test: bool) -> "Effort":
        is_first = not (self.tries or self.hinted or self.shown)
        return replace(
            self,
            tries=(*self.tries, attempt),
            seen=(*(seen for _, seen in self.history), seen_now(step, task, attempt)),
            in_test=in_test if is_first else self.in_test,
            draft="",
        )

    def handed_in(self) -> "Effort":
        """What is typed by then is the answer, even where the learner has not shortened it as asked."""
        text = self.draft.strip()[:LONGEST_HANDED_IN]
        return replace(self, tries=self.tries or ((text,) if text else ()), draft="") if self.draft else self


_UNSEEN = Seen()


def seen_now(step: PreparedStep, task: str, attempt: Any) -> Seen:
    right, question = is_right(step, task, attempt), step.scene.question
    if task != "question" or question is None or attempt is None:
        return Seen(step.basis, right)
    return Seen(step.basis, right, question.answers[attempt].text, question.answers[attempt].id or str(attempt))


def task_id(index: int, task: str) -> str:
    return f"{index + 1}.{task}"


def is_right(step: PreparedStep, task: str, attempt: Any) -> bool:
    """Raises an `InputError` for a try that the window could not have made. Only a teacher judges a written answer."""
    scene = step.scene
    if (task == "question" and attempt is None) or (task == "writing" and isinstance(attempt, str)):
        return False
    if task == "question" and scene.question and type(attempt) is int and 0 <= attempt < len(scene.question.answers):
        return scene.question.answers[attempt].right
    if task == "inquiry" and scene.inquiry and type(attempt) is int and 0 <= attempt < len(scene.inquiry.leads):
        return scene.inquiry.leads[attempt].is_telling
    if task == "calculation" and scene.calculation and type(attempt) in (int, float) and abs(attempt) < LARGEST_ANSWER:
        return _is_near(step, attempt, answer_of(step))
    if task == "goal" and scene.goal and isinstance(attempt, dict):
        if (key := repr(attempt)) not in step.judged and renamed(attempt).keys() <= step.levers:
            step.judged[key] = is_met(scene.goal, outcome_of(step, attempt))
        if key in step.judged:
            return step.judged[key]
    raise InputError("no_such_answer", _NO_TRY)


def verdicts(step: PreparedStep, task: str, effort: Effort) -> list[bool]:
    """Judge each try by today's key. One that was made on other cases, costs or cutoffs stands as it was judged."""
    return [
        is_right(step, task, attempt) if seen.right is None or seen.basis == step.basis else seen.right
        for attempt, seen in effort.history
    ]


def has_one_try(step: PreparedStep, task: str, in_test: bool) -> bool:
    return in_test or task == "writing" or (task == "goal" and step.unseen is not None)


def is_settled(step: PreparedStep, task: str, effort: Effort, in_test: bool) -> bool:
    if effort.shown:
        return True
    if task == "inquiry" and step.scene.inquiry:
        return len(effort.tries) >= step.scene.inquiry.most
    return bool(effort.tries) and (has_one_try(step, task, in_test) or any(verdicts(step, task, effort)))


def credit(step: PreparedStep, task: str, effort: Effort, rights: Sequence[bool] | None = None) -> float:
    """Mark a task from 0 to 1. Among a few answers a second choice is mostly luck, so only the first counts."""
    rights = verdicts(step, task, effort) if rights is None else rights
    if effort.shown or True not in rights:
        return 0
    if task == "inquiry" and step.scene.inquiry:
        return inquiry_credit(step.scene.inquiry, effort.tries)
    credits = CREDITS[:1] if task == "question" or has_one_try(step, task, effort.in_test) else CREDITS
    spent = rights.index(True) + effort.hinted
    return credits[spent] if spent < len(credits) else 0


def answer_of(step: PreparedStep) -> float:
    return step.figure[0]


def slip_of(step: PreparedStep, typed: float) -> Slip | None:
    return next((slip for slip in step.slips if _is_near(step, typed, slip.value)), None)


def read_answer(step: PreparedStep, text: str) -> float:
    """A share may be typed as 62.5%, 62.5, 0.625, 5/8 or 5/(5+3), and so may a cutoff on chances."""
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
    is_share = unit in ("share", "points") or (unit == "cutoff" and step.results.sweep.within_unit)
    return value / 100 if is_percent and is_share else value


def answer_unit(step: PreparedStep) -> Unit:
    return step.figure[1]


def slack_at(step: PreparedStep, value: float) -> float:
    """A share or a chance may be rounded to a whole percent, unless that would hide how near it is to none or all."""
    assert step.scene.calculation
    unit, within = answer_unit(step), step.scene.calculation.within
    if within is not None:
        return within
    if not step.scene.calculation.figure:
        return min(0.5, abs(value) / 200)
    if unit == "share" or (unit == "cutoff" and 0 < value < 1):
        return min(0.005, abs(min(value, 1 - value)) / 5)
    if unit in ("count", "money"):
        return 0.5 if unit == "count" or abs(value) >= 100 else 0.005
    return 0.05 if unit in ("number", "ratio") and abs(value) > 1 else 0.005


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


def is_as_judged(step: PreparedStep, shown: Results) -> bool:
    """Say whether the goal's figures in `shown` are those of a try made now, which takes only the levers."""
    goal = step.scene.goal
    assert goal
    judged = outcome_of(step, locked(step, shown.settings))
    figures = (*goal.at_least, *goal.at_most)
    return shown.settings == judged.settings or all(quantity(shown, name) == quantity(judged, name) for name in figures)


def last_outcome(step: PreparedStep, effort: Effort) -> Results | None:
    """Return the results of the goal's solution if that was shown, and otherwise those of the last try."""
    if effort.shown and step.solution:
        return outcome_of(step, locked(step, step.solution))
    return outcome_of(step, effort.tries[-1]) if effort.tries else None
