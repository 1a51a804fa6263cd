"""The lessons that can be taken and marked: built in, from a lesson file, or among the scenes of a course."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from engine.analysis.work import Scene, Work
from engine.progress import Progress
from engine.teaching.cards import lessons_among, new_id
from engine.teaching.classroom.hiding import as_step
from engine.teaching.classroom.roster import plain_name
from engine.teaching.course import SAMPLED_ROWS, Course, Opened, PreparedStep, prepare_lesson, prove
from engine.teaching.drawn import PERSONAL
from engine.teaching.lessons import (
    Lesson,
    built_in_lessons,
    digest,
    earlier_lessons,
    edition_of,
    in_language,
    naming,
    place_of_step,
    reworded,
)
from engine.teaching.story import prepare_story
from engine.text.sentences import tr


@dataclass(frozen=True, eq=False)
class Unit:
    """A unit is a lesson's entry in a list, before its cases are counted."""

    name: str  # of a built-in one; else empty
    edition: str  # its lasting identity, under which work is kept
    title: str
    summary: str
    steps: int
    play: Callable[[str, Progress, bool, Opened], Course]  # for a name's cases; the rest is as in `prepare_lesson`
    is_personal: bool = False
    edition_if_titled: Callable[[str], str] | None = None  # where a title went into its identity
    is_pinned: bool = False  # its file states its edition, so no edit changes that
    lesson: Lesson | None = None  # as it is written in its file, if it has one

    @property
    def path(self) -> Path | None:
        """Return the file of a teacher's own lesson, if it is written in one."""
        return Path(self.lesson.name) if self.lesson and self.lesson.name and not self.name else None

    def as_set(self, files: Mapping[str, str]) -> "Unit":
        """Give a lesson file that states no edition the one under which a file of its name was set."""
        edition = files.get(self.path.name) if self.path and not self.is_pinned else None
        return replace(self, edition=edition, is_pinned=True) if edition else self

    def prepare(self, student: str, progress: Progress, drawn_for: str = "") -> Course:
        course = self.play(drawn_for or plain_name(student), progress, False, {})
        return replace(course, lesson=replace(course.lesson, student=student))


def unit_of(lesson: Lesson) -> Unit:
    def play(student: str, progress: Progress, is_proven: bool, examples: Opened) -> Course:
        return prepare_lesson(replace(shown if is_proven else lesson, student=student), progress, is_proven, examples)

    def edition_if_titled(title: str) -> str:
        return edition_of(replace(lesson, title=title))

    shown, name, steps = in_language(lesson), lesson.name if lesson.is_built_in else "", lesson.steps
    is_personal = any(each in PERSONAL for each in (lesson.cases, *(step.cases for step in steps)))
    edition, renamed = lesson.edition or edition_of(lesson), None if name else edition_if_titled
    is_pinned = bool(lesson.edition)
    return Unit(name, edition, shown.title, shown.summary, len(steps), play, is_personal, renamed, is_pinned, lesson)


def built_in_units() -> list[Unit]:
    return [unit_of(lesson) for lesson in built_in_lessons().values()]


def earlier_units() -> list[Unit]:
    return [unit_of(lesson) for lesson in earlier_lessons().values()]


def units_in(work: Work) -> list[Unit]:
    return [_own_unit(work, card, steps) for card, steps in lessons_among(work.scenes)]


def _own_unit(work: Work, card: Scene | None, scenes: list[Scene]) -> Unit:
    cases = work.results.study.cases
    title, summary = (card.name, card.caption) if card else (tr("Lesson on {name}", name=cases.name), "")

    def play(student: str, progress: Progress, _is_proven: bool, _examples: Opened) -> Course:
        steps: list[PreparedStep] = []
        staged = [as_step(scene, scenes[index + 1 :]) for index, scene in enumerate(scenes)]
        with naming(f'"{title}"'):
            for index, shot in enumerate(prepare_story(work.results, staged, progress).shots):
                with naming(place_of_step(index, shot.scene.name)):
                    steps.append(prove(shot, student))
        lesson = Lesson(title, summary=summary, is_test=bool(card and card.is_test), student=student)
        return Course(lesson, tuple(steps))

    def edition_if_titled(name: str) -> str:
        sample = (len(cases.scores), cases.scores[:SAMPLED_ROWS].tolist(), cases.labels[:SAMPLED_ROWS].tolist())
        bare = reworded(tuple(scenes), lambda _: "")
        logic = [(each.data, _decision(each), each.question, each.calculation, each.goal) for each in bare]
        return digest(card and name, sample, logic)

    kept = next((each.edition for each in (card, *scenes) if each and each.edition), "")
    edition = kept or edition_if_titled(title)
    return Unit("", edition, title, summary, len(scenes), play, False, edition_if_titled, bool(kept))


def identified(work: Work) -> tuple[Scene, ...]:
    """Write into each lesson and step the identity that it has so far, so that an edit cannot change it."""
    if not lessons_among(work.scenes):
        return work.scenes
    scenes, editions = [replace(scene) for scene in work.scenes], set()
    places = {id(scene): place for place, scene in enumerate(scenes)}
    for card, steps in lessons_among(tuple(scenes)):
        edition = _own_unit(work, card, steps).edition
        edition = new_id() if edition in editions else edition
        editions.add(edition)
        if card and card.edition != edition:
            scenes[places[id(card)]] = replace(card, edition=edition)
        taken = set()
        for index, step in enumerate(steps):
            own = step.id or str(index + 1)
            own = new_id() if own in taken else own
            taken.add(own)
            if not card or step.id != own:
                scenes[places[id(step)]] = replace(step, id=own, edition=step.edition if card else edition)
    return tuple(scenes)


def _decision(scene: Scene) -> list[object]:
    """The settings on which answers rest."""
    settings, costs = scene.settings.flat(), scene.settings.assumptions.costs
    false_alarm, hit = scene.former_costs or (costs.false_alarm + costs.action, costs.hit)
    others = (settings[name] for name in ("capacity", "power", "repaired", "test_share", "base_rate", "volume"))
    return [settings["cutoff"], settings["review_cutoff"], costs.miss, false_alarm, hit, costs.pass_, *others]
