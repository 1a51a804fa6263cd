"""A lesson's text, with the engine's figures filled in, and where the learner stands in it."""

import re

from engine.analysis.results import Results
from engine.teaching.classroom.handin import LessonRecord
from engine.teaching.classroom.marks import Mark
from engine.teaching.course import Course
from engine.teaching.figures import Unit, Value
from engine.teaching.lessons import FIGURE, Lesson, earlier_lessons
from engine.teaching.quantities import quantity
from engine.text import numbers
from engine.text.catalogue import in_english, speech
from engine.text.markup import strong
from engine.text.sentences import paragraph, tr, tr_n
from ui.wording.quantities import money


def written(results: Results, name: str) -> str:
    return in_unit(results, *quantity(results, name))


def filled_figure(match: re.Match[str], results: Results) -> str:
    """Write a match of `FIGURE`: the number, or the form of a word that agrees with it."""
    value, unit = quantity(results, match[1])
    if "|" not in match[0]:
        return in_unit(results, value, unit)
    number = float(value) if value is not None and not isinstance(value, str) else 0.0
    return agreeing(match, round(number) if unit == "count" else number * 100 if unit == "share" else number)


def agreeing(match: re.Match[str], number: float) -> str:
    """Choose among the forms in {fn|case|cases} by the language's rule. A fraction takes the last."""
    forms = match[0][:-1].split("|")[1:]
    return forms[min(speech().language.plural(int(number)), len(forms) - 1)] if number % 1 == 0 else forms[-1]


def in_unit(results: Results, value: Value, unit: Unit) -> str:
    if isinstance(value, str):
        return value
    if unit == "cutoff":
        return numbers.cutoff(None if value is None else float(value))
    if value is None:
        return tr("undefined")
    if unit == "money":
        return money(results, value)
    if unit == "ratio":
        return numbers.ratio(float(value))
    if unit == "number":
        decimals = numbers.fixed(float(value), 2)[-2:]
        return numbers.fixed(float(value), len(decimals.rstrip("0")))
    return {"count": numbers.count, "share": numbers.percent, "points": numbers.points}[unit](float(value))


def filled(text: str, results: Results, emphasis: bool = True) -> str:
    """Fill in each {figure} as it is now, and emphasize what is marked like **this**."""
    text = emphasized(text) if emphasis else text
    return FIGURE.sub(lambda match: filled_figure(match, results), text)


def filled_code(code: str, results: Results) -> str:
    """Fill in a code sample with English numbers, since Python reads 0,5 as two."""
    with in_english():
        return filled(code.strip(), results, emphasis=False)


def emphasized(text: str) -> str:
    return re.sub(r"\*\*(.+?)\*\*", lambda match: strong(match[1]), text, flags=re.DOTALL)


def group_of(lesson: Lesson | None) -> str:
    """Name the part of the list that a lesson stands in."""
    if lesson is None or not lesson.is_built_in:
        return tr("Your course")
    if any(lesson.edition == each.edition for each in earlier_lessons().values()):
        return tr("Earlier editions")
    return tr("The core") if lesson.is_core else tr("Optional units")


def duration(lesson: Lesson | None) -> str:
    return tr("{minutes} min", minutes=lesson.minutes) if lesson and lesson.minutes else ""


def whereabouts(course: Course, index: int, student: str, in_test: bool) -> str:
    title, steps = course.lesson.title, len(course.steps)
    place = tr("{lesson} · step {step} of {steps}", lesson=title, step=index + 1, steps=steps)
    return " · ".join(filter(None, (student, tr("Test") if in_test else "", place if index < steps else title)))


def sorting_feedback(results: Results, sent: list[bool]) -> str:
    cases = results.study.cases
    rows = list(zip(cases.scores.tolist(), cases.labels.tolist(), sent, strict=True))
    counts = tr(
        "You sent <strong>{found} of the {ill}</strong> with flu to the doctor, and <strong>{colds} of the {others}"
        "</strong> with a cold.",
        found=sum(ill and went for _, ill, went in rows),
        ill=results.sweep.positives,
        colds=sum(went and not ill for _, ill, went in rows),
        others=results.sweep.negatives,
    )
    lowest = min((score for score, _, went in rows if went), default=None)
    if lowest is not None and all(went for score, _, went in rows if score >= lowest):
        rule = tr(
            "You followed a rule: everyone from {lowest} °C up. Could another do better?",
            lowest=numbers.fixed(lowest, 1),
        )
    else:
        rule = tr("Could a simple rule have done better?")
    return f"{counts}\n\n{rule}"


def standing(course: Course, record: LessonRecord, marks: list[Mark], in_test: bool) -> str:
    left = [numbers.count(index + 1) for index in range(len(course.steps)) if index not in record.done]
    undone = tr_n("Step {steps} is not done yet.", "Steps {steps} are not done yet.", len(left), steps=", ".join(left))
    points = tr(
        "Points: {points} of {most}. A first try with no help earns a whole one.",
        points=numbers.count(sum(mark.credit for mark in marks)),
        most=sum(mark.worth for mark in marks),
    )
    waiting = tr("Your teacher marks what you wrote.") if any(mark.waits for mark in marks) else ""
    is_marked = any(mark.worth for mark in marks) and not in_test
    return paragraph(points if is_marked else "", waiting, undone if left else "")
