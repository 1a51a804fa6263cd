"""What is said of a learner's tries at a task."""

from typing import Any

from engine.analysis.options import OPTIONS
from engine.analysis.results import Results
from engine.analysis.settings import Settings
from engine.migration import renamed
from engine.stored import fields_from_stored, to_stored
from engine.teaching.classroom.tasks import (
    Effort,
    answer_of,
    answer_unit,
    has_one_try,
    is_right,
    last_outcome,
    locked,
    slip_of,
    verdicts,
)
from engine.teaching.course import PreparedStep, shortfalls
from engine.teaching.example_names import shown_name
from engine.teaching.figures import GAPS, segment_rates
from engine.teaching.goals import Gauge, Way, way_on
from engine.teaching.quantities import quantity
from engine.text import numbers
from engine.text.markup import plain
from engine.text.sentences import paragraph, tr
from ui.wording.lessons import filled, in_unit, written
from ui.wording.stories import asked_figure_names, figure_names


def verdict(is_right: bool) -> str:
    return tr("<strong>Right.</strong>") if is_right else tr("<strong>Not quite.</strong>")


def given(step: PreparedStep, task: str, attempt: Any) -> str:
    """Word a try as the learner made it."""
    scene = step.scene
    if task == "writing":
        return str(attempt)
    if task == "question" and scene.question:
        return plain(filled(scene.question.answers[attempt].text, step.results))
    if task == "inquiry" and scene.inquiry:
        return plain(filled(scene.inquiry.leads[attempt].ask, step.results))
    if task == "calculation":
        is_share = answer_unit(step) in ("share", "points") and abs(attempt) < 1000
        return numbers.short_percent(float(f"{attempt:.4g}")) if is_share else numbers.general(attempt, 10)
    assert scene.goal
    chosen = {
        name: renamed(attempt).get(name, scene.settings.value(name))
        for name in renamed(scene.goal.solution) or ("cutoff",)
    }
    return " · ".join(_setting(step.results, name, value) for name, value in chosen.items())


def _setting(results: Results, name: str, value: Any) -> str:
    if name == "segment_cutoffs":
        own = Settings.of(**fields_from_stored(Settings, {name: to_stored(value)})).segment_cutoffs
        return _by_segment(results, {each.segment: numbers.cutoff(each.cutoff) for each in own}) or numbers.DASH
    if isinstance(value, bool):
        return tr("Switched on") if value else tr("Switched off")
    if name == "cutoff" or isinstance(value, int | float):
        return numbers.cutoff(value)
    return shown_name(results.study.cases, value) if isinstance(value, str) else numbers.DASH


def _by_segment(results: Results, values: dict[str, str]) -> str:
    return " · ".join(f"{shown_name(results.study.cases, name)}: {value}" for name, value in values.items())


def right_figure(step: PreparedStep) -> str:
    """A cutoff is rounded as a learner would."""
    value, unit = answer_of(step), answer_unit(step)
    if step.scene.calculation and not step.scene.calculation.figure:
        return numbers.general(value, 10)
    if unit == "cutoff" and is_right(step, "calculation", rounded := round(value + 1e-12, 2)):
        value = rounded
    return in_unit(step.results, value, unit)


def recorded(step: PreparedStep, task: str, effort: Effort) -> str:
    """All that a test says of a task."""
    if effort.shown:
        return tr("The answer has been shown, so this task earns no point.")
    if not effort.tries:
        return ""
    return tr("Your answer is recorded: <strong>{answer}</strong>", answer=given(step, task, effort.tries[-1]))


def stakes(step: PreparedStep, task: str, in_test: bool, is_practice: bool) -> str:
    """Say, before the first try, what a task earns."""
    if is_practice:
        follows = tr("A marked task follows it.") if len(step.scene.tasks) > 1 else ""
        return paragraph(tr("This is a prediction, and is not marked."), follows)
    if task == "writing":
        return tr("1 point, which your teacher gives. You can answer once.")
    if task == "inquiry":
        return tr("1 point if you ask all that matters for the decision, ½ if you leave out one.")
    if in_test:
        return tr("1 point. You have one try.")
    if task == "question":
        return tr("1 point if your first choice is right.")
    if has_one_try(step, task, in_test):
        return tr("1 point. You have one try, and a hint costs the point.")
    return tr("1 point at the first try, ½ at the second. A hint costs ½.")


def how_to_type(step: PreparedStep) -> str:
    return tr("Such as 12.5% or 1/8") if answer_unit(step) == "share" else tr("A number")


def calculation_feedback(step: PreparedStep, effort: Effort, in_test: bool) -> str:
    asked = step.scene.calculation
    assert asked
    if in_test or not (effort.tries or effort.shown):
        return recorded(step, "calculation", effort)
    answer, why = right_figure(step), filled(asked.done, step.results)
    if effort.shown:
        return paragraph(tr("<strong>The answer is {answer}.</strong>", answer=answer), why)
    if any(verdicts(step, "calculation", effort)) and not is_right(step, "calculation", effort.tries[-1]):
        return recorded(step, "calculation", effort)
    if is_right(step, "calculation", effort.tries[-1]):
        return paragraph(tr("<strong>Right: {answer}.</strong>", answer=answer), why)
    if slip := slip_of(step, effort.tries[-1]):
        return paragraph(verdict(False), str(slip.diagnosis))
    is_low = effort.tries[-1] < answer_of(step)
    return paragraph(
        verdict(False), tr("That is too low. Try again.") if is_low else tr("That is too high. Try again.")
    )


def goal_feedback(step: PreparedStep, effort: Effort, in_test: bool) -> str:
    goal = step.scene.goal
    assert goal
    outcome = last_outcome(step, effort)
    if outcome is None or (in_test and not step.unseen):
        return recorded(step, "goal", effort)
    missed, done = shortfalls(goal, outcome), filled(goal.done, outcome)
    if effort.shown and step.solution:
        answer = given(step, "goal", locked(step, step.solution))
        return paragraph(tr("<strong>One answer is {answer}.</strong>", answer=answer), done)
    if not missed:
        return paragraph(tr("<strong>✓ Done.</strong>"), done)
    if step.unseen:
        return paragraph(tr("<strong>Short of the goal.</strong>"), done)
    name, is_low = min(missed, key=lambda each: each[0] not in GAPS)  # a gap says which handle goes which way
    way = "" if name in GAPS else _way(way_on(step, outcome), outcome.shows_lanes)
    return paragraph(tr("<strong>Not yet.</strong>"), _shortfall(outcome, name, is_low), way)


def figure_title(results: Results, name: str) -> str:
    """Name a figure that a goal sets a bound on. One that has no name of its own is called as its file calls it."""
    titles = {
        "plain_average": tr("Plain average"),
        "precision_low": tr("Low end of the interval"),
        "tiers_cost": tr("Total cost"),
        "cost_ratio": tr("A miss, in false alarms"),
        "pairs": tr("Pairs drawn"),
        "samples": tr("Samples drawn"),
        "trials": tr("Tests run"),
        "power": tr("Power of the scores"),
        "recall": tr("Share caught"),
    }
    if "recall" not in results.display.hidden:
        del titles["recall"]
    return (figure_names(results) | asked_figure_names(results) | titles).get(name, name)


def wanted(results: Results, gauge: Gauge) -> str:
    least, most = (_bound(results, gauge.figure, each or 0) for each in (gauge.least, gauge.most))
    is_all = gauge.least == 1 and quantity(results, gauge.figure)[1] == "share"
    if is_all or gauge.most == (gauge.least or 0):
        return tr("Goal: {value}", value=least)
    if gauge.most is None:
        return tr("Goal: at least {least}", least=least)
    if gauge.least is None:
        return tr("Goal: at most {most}", most=most)
    return tr("Goal: {least} to {most}", least=least, most=most)


def _bound(results: Results, name: str, value: float) -> str:
    unit = quantity(results, name)[1]
    return numbers.short_percent(value) if unit == "share" else in_unit(results, value, unit)


def _shortfall(outcome: Results, name: str, is_low: bool) -> str:
    if quantity(outcome, name)[0] is None and not outcome.outcomes.flagged:
        return tr("Nobody is flagged.")
    if name in GAPS and not is_low:
        return _gap_left(outcome, name)
    sought = {
        "extra_cost": tr("Another cutoff is cheaper."),
        "spare_flags": tr("Fewer flags would do."),
        "catches_short": tr("Another cutoff keeps the promise and catches more."),
        "auc": tr("The two groups overlap too much.") if is_low else tr("These scores tell the two groups apart."),
        "shown_segment_auc": tr("These scores tell the two groups apart.") if not is_low else "",
        "repaired": tr("The repair is still off.") if is_low else "",
    }
    if name in sought:
        return sought[name]
    values = {"figure": figure_title(outcome, name), "value": written(outcome, name)}
    if is_low:
        return tr("{figure}: {value}, which is too low.", **values)
    return tr("{figure}: {value}, which is too high.", **values)


def _way(way: Way | None, has_lanes: bool) -> str:
    if way is None:
        return ""
    if way.setting in ("pairs", "samples", "trials") and way.change == "raise":
        return tr("Press the button again.")
    if way.change in ("raise", "lower"):
        setting = OPTIONS[way.setting].title if way.setting in OPTIONS else way.setting
        if way.change == "raise":
            return tr("Raise this setting: {setting}.", setting=setting)
        return tr("Lower this setting: {setting}.", setting=setting)
    if has_lanes and way.change == "more":
        return tr("Move each cutoff to the left, to flag more.")
    if has_lanes and way.change == "fewer":
        return tr("Move each cutoff to the right, to flag fewer.")
    return {
        "more": tr("Move the cutoff to the left, to flag more."),
        "fewer": tr("Move the cutoff to the right, to flag fewer."),
        "other": tr("Try another choice."),
    }[way.change]


def _gap_left(outcome: Results, gap: str) -> str:
    """Say which way to move. Flagging more raises the flag rate and the recall, and as a rule lowers precision."""
    rates, cases = segment_rates(outcome, gap), outcome.study.cases
    names = sorted(rates, key=lambda name: -1 if (rate := rates[name]) is None else rate)
    if not names:
        return tr("A cutoff for each segment needs a column of segments.")
    low, high = shown_name(cases, names[0]), shown_name(cases, names[-1])
    if rates[names[0]] is None:
        return tr("{segment} has no such rate yet. Flag some of its cases.", segment=low)
    if (gap == "precision_gap") != outcome.sweep.lower_is_positive:
        low, high = high, low
    return paragraph(
        _by_segment(outcome, {name: numbers.percent(rate) for name, rate in rates.items()}) + ".",
        tr("Move the cutoff of {one} left, or that of {other} right.", one=low, other=high),
    )
