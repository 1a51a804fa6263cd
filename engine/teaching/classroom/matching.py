"""Fit a student's record to a lesson that has been edited since, and join records from several laptops.

Words decide first, and identities where the words were changed. So an answer stays what the student read, even after
the teacher has swapped the texts of two answers.
"""

import difflib
from collections.abc import Sequence
from dataclasses import replace

from engine.analysis.work import Question, Scene
from engine.teaching.classroom.handin import LessonRecord, now
from engine.teaching.classroom.syllabus import Unit
from engine.teaching.classroom.tasks import Effort, Seen, seen_now, task_id
from engine.teaching.course import Course

GONE = "gone."
"""The keys of efforts at tasks that the lesson no longer has begin with this."""


def asked_in(scene: Scene, task: str) -> str:
    return " · ".join(filter(None, (scene.name, getattr(scene, task).ask)))


def step_id(scene: Scene, index: int) -> str:
    return scene.id or str(index + 1)


def begun(scene: Scene, index: int, task: str) -> Effort:
    return Effort(step=step_id(scene, index), asked=asked_in(scene, task), begun=now())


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
    tasks = {task_id(at, task): (at, scene, task) for at, scene in enumerate(course.scenes) for task in scene.tasks}
    if all(key in tasks and _is_unchanged(effort, *tasks[key]) for key, effort in record.efforts.items()):
        return record
    places: dict[str, str] = {}
    if any(effort.asked for effort in record.efforts.values()):
        words = [(task, asked_in(scene, task)) for _, scene, task in tasks.values()]
        by_words = {each: key for each, key in zip(words, tasks, strict=True) if words.count(each) == 1}
        for key, effort in record.efforts.items():
            if (place := by_words.get((key.rpartition(".")[2], effort.asked))) and place not in places:
                places[place] = key
    by_id = {(task, step_id(scene, at)): key for key, (at, scene, task) in tasks.items()}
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
        (at, scene, task), effort = tasks[place], record.efforts[key]
        if place != key:
            effort = replace(effort, step=step_id(scene, at))
        if task == "question" and scene.question:
            effort = _with_places(scene.question, effort)
        efforts[place] = effort
    has_moved = any(place != key for place, key in places.items())
    done = frozenset(tasks[key][0] for key in places if efforts[key].tries) if has_moved else record.done
    return replace(record, efforts=efforts, done=done)


def _is_unchanged(effort: Effort, index: int, scene: Scene, task: str) -> bool:
    if (effort.step, effort.asked) != (step_id(scene, index), asked_in(scene, task)):
        return False
    return task != "question" or scene.question is None or _with_places(scene.question, effort) is effort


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
    for index, step in enumerate(course.steps):
        for task in step.scene.tasks:
            if effort := efforts.get(task_id(index, task)):
                seen = (seen_now(step, task, each) if was.right is None else was for each, was in effort.history)
                efforts[task_id(index, task)] = replace(effort, seen=tuple(seen))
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
