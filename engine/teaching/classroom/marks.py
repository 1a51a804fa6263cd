"""The marks that one student's record earns at one lesson."""

from dataclasses import dataclass
from sys import intern
from typing import Any

from engine.teaching.classroom.handin import LessonRecord
from engine.teaching.classroom.matching import tasks_of
from engine.teaching.classroom.tasks import Effort, credit, slip_of, verdicts
from engine.teaching.course import Course, PreparedStep

UNEXPLAINED = "unexplained"
_UNTRIED = Effort()


@dataclass(slots=True)  # a frozen one takes four times as long to make, and a class has very many
class Mark:
    step: int
    task: str
    id: str  # lasts through edits to the lesson
    effort: Effort
    credit: float
    worth: int  # 0 for practice
    mistake: str | None = None  # what the first try shows
    before: float | None = None  # what it earned in the student's copy, where a correction has changed that
    is_as_asked: bool = False  # the student's copy had other cases, costs or cutoffs
    note: str | None = None  # the teacher's, who overrode the mark

    @property
    def waits(self) -> bool:
        """Say whether it is a written answer that the teacher has yet to mark."""
        return self.task == "writing" and bool(self.effort.tries) and self.note is None


def is_practice(step: PreparedStep, task: str, record: LessonRecord) -> bool:
    question = step.scene.question
    return task == "question" and question is not None and question.is_practice and not record.marks_practice


def marks_of(course: Course, record: LessonRecord, edition: str = "") -> list[Mark]:
    """Return one mark for each task of a fitted record, tried or not."""
    marks = []
    for key, (index, step, task, step_id, _, _) in tasks_of(course).items():
        effort, worth = record.efforts.get(key, _UNTRIED), 0 if is_practice(step, task, record) else 1
        rights = verdicts(step, task, effort)
        earned = credit(step, task, effort, rights) if worth else 0
        mark = Mark(index, task, intern(f"{edition}/{step_id}.{task}"), effort, earned, worth)
        if rights and not rights[0]:
            mark.mistake = _mistake(step, task, effort.tries[0], f"{edition}/{index}")
        then = []
        for right, seen in zip(rights, effort.seen, strict=False):
            then.append(right if seen.right is None else seen.right)
            if seen.basis and seen.basis != step.basis:
                mark.is_as_asked = True
        if worth and then and then != rights and (before := credit(step, task, effort, then)) != earned:
            mark.before = before
        marks.append(mark)
    return marks


def _mistake(step: PreparedStep, task: str, first: Any, place: str) -> str | None:
    """Name what a wrong first try shows. Later tries are steered by the feedback, so they say less."""
    if task == "calculation":
        slip = slip_of(step, first)
        return slip.mistake if slip else UNEXPLAINED
    if task == "question" and step.scene.question and first is not None:
        return step.scene.question.answers[first].mistake or f"{place}/{first}"
    return None
