"""Fit a student's record to a lesson that has been edited since, and join records from several laptops.

Words decide first, and identities where the words were changed. So an answer stays what the student read, even after
the teacher has swapped the texts of two answers.
"""

import difflib
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

from engine.analysis.work import Question, Scene
from engine.teaching.classroom.handin import LessonRecord, now
from engine.teaching.classroom.syllabus import Unit
from engine.teaching.classroom.tasks import Effort, Seen, seen_now, task_id
from engine.teaching.course import Course, PreparedStep

GONE = "gone."
"""The keys of efforts at tasks that the lesson no longer has begin with this."""


def asked_in(scene: Scene, task: str) -> str:
    return " · ".join(filter(None, (scene.name, getattr(scene, task).ask)))


def step_id(scene: Scene, index: int) -> str:
    return scene.id or str(index + 1)


def begun(scene: Scene, index: int, task: str) -> Effort:
    return Effort(step=step_id(scene, index), asked=asked_in(scene, task), begun=now())


class Task(NamedTuple):
    """A task stands at one place in today's lesson."""

    place: int  # of its step
    step: PreparedStep
    kind: str
    step_id: str
    asked: str
    answers: dict[tuple[str, str], int]  # the place of each, by its text and identity


_TASKS: WeakKeyDictionary[Course, dict[str, Task]] = WeakKeyDictionary()


def tasks_of(course: Course) -> dict[str, Task]:
    """Return a lesson's tasks by `task_id`, in order. They are listed once for a whole class."""
    if course not in _TASKS:
        tasks = {}
        for at, step in enumerate(course.steps):
            scene = step.scene
            offered = enumerate(scene.question.answers if scene.question else ())
            answers = {(answer.text, answer.id or str(place)): place for place, answer in offered}
            for kind in scene.tasks:
                tasks[task_id(at, kind)] = Task(at, step, kind, step_id(scene, at), asked_in(scene, kind), answers)
        _TASKS[course] = tasks
    return _TASKS[course]


def unit_for(edition: str, record: LessonRecord, units: Sequence[Unit]) -> Unit | None:
    """Find a record's lesson by its identity, or else one that only its title sets apart.

    Where the record says what was asked, a lesson of the same title will also do, since a correction to a lesson file
    with no `edition` changes its identity.
    """
    if same := next((unit for unit in units if unit.edition == edition), None):
        return same
    own = [unit for unit in units if unit.edition_if_titled]
    found = [unit for unit in own if unit.edition_if_titled and unit.edition_if_titled(record.title) == edition]
    if not found and not record.lesson and all(effort.asked for effort in record.efforts.values()):
        found = [unit for unit in own if unit.title == record.title and not unit.is_pinned]
    return found[0] if len(found) == 1 else None


def fitted(course: Course, record: LessonRecord) -> LessonRecord:
    """Put each effort under its task's place in the lesson as it is now."""
    tasks = tasks_of(course)
    if all(key in tasks and _is_unchanged(effort, tasks[key]) for key, effort in record.efforts.items()):
        return record
    places: dict[str, str] = {}
    if any(effort.asked for effort in record.efforts.values()):
        words = [(each.kind, each.asked) for each in tasks.values()]
        by_words = {each: key for each, key in zip(words, tasks, strict=True) if words.count(each) == 1}
        for key, effort in record.efforts.items():
            if (place := by_words.get((key.rpartition(".")[2], effort.asked))) and place not in places:
                places[place] = key
    by_id = {(each.kind, each.step_id): key for key, each in tasks.items()}
    efforts = {}
    for key, effort in record.efforts.items():
        step, task = effort.step or key.removeprefix(GONE).partition(".")[0], key.rpartition(".")[2]
        if key in places.values():
            continue
        if (place := by_id.get((task, step))) and place not in places:
            places[place] = key
        else:
            efforts[f"{GONE}{step}.{effort.begun}.{task}"] = replace(effort, step=step)
    for place, key in places.items():
        today, effort = tasks[place], record.efforts[key]
        if place != key:
            effort = replace(effort, step=today.step_id)
        if today.kind == "question" and today.step.scene.question:
            effort = _with_places(today.step.scene.question, effort)
        efforts[place] = effort
    has_moved = any(place != key for place, key in places.items())
    done = frozenset(tasks[key].place for key in places if efforts[key].tries) if has_moved else record.done
    return replace(record, efforts=efforts, done=done)


def _is_unchanged(effort: Effort, task: Task) -> bool:
    if effort.step != task.step_id or effort.asked != task.asked:
        return False
    if task.kind != "question" or not (question := task.step.scene.question):
        return True
    places = tuple([task.answers.get((seen.text, seen.id), -1) for seen in effort.seen])
    return places == effort.tries or _with_places(question, effort) is effort


def _with_places(question: Question, effort: Effort) -> Effort:
    tries, seen = [], []
    for attempt, was in effort.history:
        is_stamped = type(attempt) is int and any(answer.id for answer in question.answers)
        was = replace(was, id=str(attempt)) if is_stamped and not was.id else was
        tries.append(_place_of(question, was) if was.id else attempt)
        seen.append(was)
    return effort if tuple(tries) == effort.tries else replace(effort, tries=tuple(tries), seen=tuple(seen))


def _place_of(question: Question, seen: Seen) -> int | None:
    texts = [answer.text for answer in question.answers]
    ids = [answer.id or str(place) for place, answer in enumerate(question.answers)]
    own = ids.index(seen.id) if seen.id in ids else None
    if own is not None and seen.text in ("", texts[own]):
        return own
    if seen.text in texts:
        return texts.index(seen.text)
    near = difflib.get_close_matches(seen.text, texts, 2, 0.85)
    return texts.index(near[0]) if len(near) == 1 else own


def witnessed(course: Course, record: LessonRecord) -> LessonRecord:
    """Note how each try of a fitted record stands, where the hand-in did not, so that it can join other records."""
    efforts = dict(record.efforts)
    for key, task in tasks_of(course).items():
        if effort := efforts.get(key):
            seen = (seen_now(task.step, task.kind, each) if was.right is None else was for each, was in effort.history)
            efforts[key] = replace(effort, seen=tuple(seen))
    return replace(record, efforts=efforts)


def is_one_sitting(first: Effort, second: Effort) -> bool:
    """Say whether one effort only carries the other on."""
    shared = min(len(first.tries), len(second.tries))
    is_same_start = first.begun == second.begun or not (first.begun and second.begun)
    return is_same_start and first.tries[:shared] == second.tries[:shared]


def joined(earlier: LessonRecord, later: LessonRecord) -> LessonRecord:
    """Keep every try of two records, in the order in which they were made."""
    efforts = earlier.efforts | later.efforts
    for key in earlier.efforts.keys() & later.efforts.keys():
        efforts[key] = _joined(earlier.efforts[key], later.efforts[key])
    return replace(earlier, efforts=efforts, done=earlier.done | later.done)


def _joined(first: Effort, second: Effort) -> Effort:
    """Help that was had after a right answer, or after the one try of a test, costs nothing."""
    if first.begun and second.begun and second.begun < first.begun:
        first, second = second, first
    shared = 0
    if first.begun == second.begun or is_one_sitting(first, second):
        pairs = enumerate(zip(first.tries, second.tries, strict=False))
        shared = next((at for at, (one, other) in pairs if one != other), min(len(first.tries), len(second.tries)))
    history = first.history + second.history[shared:]
    is_over = any(seen.right for seen in first.seen) or (first.in_test and bool(first.tries))
    return replace(
        first,
        tries=tuple(attempt for attempt, _ in history),
        seen=tuple(seen for _, seen in history),
        hinted=first.hinted or (second.hinted and not is_over),
        shown=first.shown or (second.shown and not is_over),
        in_test=first.in_test if first.tries else second.in_test,
    )
