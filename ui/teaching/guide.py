"""What the teacher reads: the teacher's page on paper, and the speaker's notes in a window of their own."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from engine.files.atomic import replacing
from engine.progress import Progress
from engine.teaching.lessons import Lesson
from engine.text.markup import strong
from engine.text.sentences import paragraph, tr
from ui.export import blocks
from ui.export.paper import Block, Paper
from ui.filing.exporter import Exporter
from ui.teaching.prose import prose, say
from ui.theme import BODY, STRONG
from ui.widgets.panel import column
from ui.widgets.requests import show_refusal
from ui.wording import lessons as words


class SpeakerNotes(QWidget):
    """This window can stay on the laptop's screen while the lesson is on the projector's."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Tool)
        self.setObjectName("speaker_notes")
        self.setWindowTitle(tr("Notes for the speaker"))
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setProperty("role", "side")
        self.text = prose()
        self.setLayout(column(self.text, 1, margins=(16, 12, 16, 12)))
        self.resize(420, 260)

    def show_step(self, lesson: Lesson, index: int) -> None:
        """Show a step's notes. After the last step, and where it has none, show the questions for the room."""
        step = lesson.steps[index] if index < len(lesson.steps) else None
        if step and step.notes:
            parts = [strong(step.title), step.notes]
        elif lesson.teacher.questions:
            parts = [strong(tr("Ask the room")), *lesson.teacher.questions]
        else:
            parts = [tr("This step has no notes.")]
        say(self.text, words.emphasized("\n\n".join(parts)))


def teachers_page(lessons: Sequence[Lesson]) -> Paper:
    core = sum(lesson.minutes for lesson in lessons if lesson.is_core)
    opening = paragraph(
        tr("The core takes about {minutes} minutes. Any optional unit can follow it.", minutes=core),
        tr("The times are estimates."),
    )
    content = [blocks.title(tr("Teacher's page")), blocks.text(opening)]
    content += [block for lesson in lessons for block in _unit(lesson)]
    return Paper(content, title=tr("Teacher's page"))


def _unit(lesson: Lesson) -> Iterator[Block]:
    facts = " · ".join(filter(None, (words.group_of(lesson), words.duration(lesson))))
    yield blocks.together(blocks.heading(lesson.title), blocks.text(facts, colour="muted", above=0), holds_next=True)
    notes = [f"{strong(f'{at}. {step.title}')}  {step.notes}" for at, step in enumerate(lesson.steps, 1) if step.notes]
    sections = {
        tr("Afterwards, learners can"): lesson.teacher.goals,
        tr("Ask the room"): lesson.teacher.questions,
        tr("Usual mistakes"): lesson.teacher.mistakes,
        tr("Notes for the speaker"): notes,
    }
    for title, points in sections.items():
        if points:
            yield blocks.together(blocks.text(title, BODY, weight=STRONG), holds_next=True)
            yield from (blocks.bullet(words.emphasized(point)) for point in points)


def save_teachers_page(window: QWidget, exporter: Exporter, lessons: Sequence[Lesson]) -> None:
    def write(path: Path, progress: Progress) -> None:
        with replacing(path) as draft:
            draft.write_bytes(exporter.bridge(progress)(lambda: teachers_page(lessons).as_pdf()))

    def chosen(path: Path) -> None:
        done = tr("Wrote {path}.", path=path)
        exporter.start(partial(write, path), lambda _: exporter.wrote.emit(done), partial(show_refusal, window), path)

    exporter.choose({tr("PDF"): ".pdf"}, tr("Teacher's page"), chosen)
