"""A lesson's last page: what to remember, the points, and the way to the next."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QWidget

from engine.teaching.classroom.handin import LessonRecord
from engine.teaching.classroom.marks import marks_of
from engine.teaching.classroom.syllabus import Unit
from engine.teaching.course import Course
from engine.text.sentences import tr
from ui.teaching.prose import prose
from ui.widgets.controls import button, label
from ui.widgets.panel import Item, column, row
from ui.wording import lessons as words


def ending(
    course: Course, record: LessonRecord | None, in_test: bool, following: Unit | None, hand_in: Callable[[], None]
) -> QWidget:
    """Make the page. A lesson that is taught from the front has no record, and so no points."""
    lesson, page = course.lesson, QWidget()
    parts: list[Item] = [
        label(tr("What to remember") if lesson.remember else tr("The end"), "heading"),
        *(prose(words.emphasized(point)) for point in lesson.remember),
    ]
    if record:
        parts.append(prose(words.standing(course, record, marks_of(course, record), in_test), "muted"))
        parts.append(row(button(tr("Hand in…"), hand_in, "small"), 1))
    if following:
        onward, title = QFrame(), tr("<strong>Next: {lesson}</strong>", lesson=following.title)
        onward.setProperty("role", "goal")
        onward.setLayout(column(prose(f"{lesson.onward}\n\n{title}"), margins=(10, 6, 10, 8)))
        parts.append(onward)
    page.setLayout(column(*parts, 1, gap=8, margins=(0, 0, 4, 0)))
    return page
