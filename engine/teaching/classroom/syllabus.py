"""The lessons that can be taken and marked: built in, from a lesson file, or among the scenes of a course."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from engine.analysis.work import Scene, Work
from engine.progress import Progress
from engine.teaching.classroom.hiding import as_step
from engine.teaching.course import Course, PreparedStep, prepare_lesson, prove
from engine.teaching.drawn import PERSONAL
from engine.teaching.lessons import (
    Lesson,
    built_in_lessons,
    digest,
    edition_of,
    in_language,
    naming,
    place_of_step,
    reworded,
)
from engine.teaching.story import prepare_story
from engine.text.sentences import tr

SAMPLED_ROWS = 1000


@dataclass(frozen=True, eq=False)
class Unit:
    """A unit is a lesson's entry in a list, before its cases are counted."""

    name: str  # of a built-in one; else empty
    edition: str  # changes with what is asked and what is right, but not with the wording
    title: str
    summary: str
    steps: int
    prepare: Callable[[str, Progress], Course]  # for a student
    is_personal: bool = False


def unit_of(lesson: Lesson) -> Unit:
    def prepare(student: str, progress: Progress) -> Course:
        return prepare_lesson(replace(lesson, student=student), progress)

    shown, name = in_language(lesson), lesson.name if lesson.is_built_in else ""
    steps = lesson.steps
    is_personal = any(each in PERSONAL for each in (lesson.cases, *(step.cases for step in steps)))
    return Unit(
        name, lesson.edition or edition_of(lesson, name), shown.title, shown.summary, len(steps), prepare, is_personal
    )


def built_in_units() -> list[Unit]:
    return [unit_of(lesson) for lesson in built_in_lessons().values()]


def is_lesson_card(scene: Scene) -> bool:
    return scene.is_title and scene.starts_lesson


def lessons_among(scenes: Sequence[Scene]) -> list[tuple[Scene | None, list[Scene]]]:
    """Split scenes into lessons at their title cards. Those before the first card count if they ask anything."""
    groups: list[tuple[Scene | None, list[Scene]]] = [(None, [])]
    for scene in scenes:
        if is_lesson_card(scene):
            groups.append((scene, []))
        else:
            groups[-1][1].append(scene)
    return [(card, steps) for card, steps in groups if steps and (card or any(step.tasks for step in steps))]


def units_in(work: Work) -> list[Unit]:
    return [_own_unit(work, card, steps) for card, steps in lessons_among(work.scenes)]


def _own_unit(work: Work, card: Scene | None, scenes: list[Scene]) -> Unit:
    cases = work.results.study.cases
    title, summary = (card.name, card.caption) if card else (tr("Lesson on {name}", name=cases.name), "")

    def prepare(student: str, progress: Progress) -> Course:
        steps: list[PreparedStep] = []
        staged = [as_step(scene, scenes[index + 1 :]) for index, scene in enumerate(scenes)]
        with naming(f'"{title}"'):
            for index, shot in enumerate(prepare_story(work.results, staged, progress).shots):
                with naming(place_of_step(index, shot.scene.name)):
                    steps.append(prove(shot, student))
        lesson = Lesson(title, summary=summary, is_test=bool(card and card.is_test), student=student)
        return Course(lesson, tuple(steps))

    sample = (len(cases.scores), cases.scores[:SAMPLED_ROWS].tolist(), cases.labels[:SAMPLED_ROWS].tolist())
    bare = reworded(tuple(scenes), lambda _: "")
    logic = [(each.data, _decision(each), each.question, each.calculation, each.goal) for each in bare]
    return Unit("", digest(card and card.name, sample, logic), title, summary, len(scenes), prepare)


def _decision(scene: Scene) -> list[object]:
    """The settings on which answers rest."""
    settings, costs = scene.settings.flat(), scene.settings.assumptions.costs
    false_alarm, hit = scene.former_costs or (costs.false_alarm + costs.action, costs.hit)
    others = (settings[name] for name in ("capacity", "power", "repaired", "test_share", "base_rate", "volume"))
    return [settings["cutoff"], settings["review_cutoff"], costs.miss, false_alarm, hit, costs.pass_, *others]
