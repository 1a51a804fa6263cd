"""Scenes as a PDF of slides, a page each, in which text stays text and curves stay sharp."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QSizeF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from engine.progress import Progress
from engine.teaching.story import Shot
from engine.text.markup import plain
from engine.text.sentences import tr
from ui.export.camera import Camera
from ui.export.paper import UNITS_AN_INCH, pdf_in, pdf_writer
from ui.wording.frames import live

SHORTER_INCHES = 7.5
"""This is a slide's shorter side in the usual slide editors."""


def write_slides(path: Path, camera: Camera, shots: Sequence[Shot], progress: Progress) -> None:
    """Draw one page at each turn of the window's thread, to which the fonts belong."""
    form, first = camera.composer.form, shots[0]
    inches_a_pixel = SHORTER_INCHES / min(form.pixels)
    title = plain(live(first.scene.name, first.results)) if first.scene.is_title else first.results.study.cases.title

    def begin() -> tuple[QBuffer, QPdfWriter, QPainter]:
        exact = QPageSize.SizeMatchPolicy.ExactMatch
        size, buffer = QPageSize(QSizeF(*form.pixels) * inches_a_pixel, QPageSize.Unit.Inch, "", exact), QBuffer()
        writer = pdf_writer(buffer, size, title)
        painter = QPainter(writer)
        painter.scale(inches_a_pixel * UNITS_AN_INCH, inches_a_pixel * UNITS_AN_INCH)
        return buffer, writer, painter

    def draw(index: int) -> None:
        if index:
            writer.newPage()
        painter.fillRect(0, 0, *form.pixels, form.theme.colour("card"))
        camera.composer.draw(painter, shots[index].at_rest)

    buffer, writer, painter = camera.on_window_thread(begin)
    try:
        for index, shot in enumerate(shots):
            progress(tr("Drawing the slides"), index / len(shots))
            camera.image(shot.at_rest)  # which waits for what its views have yet to count
            camera.on_window_thread(partial(draw, index))
    finally:
        try:
            camera.on_window_thread(painter.end)
        finally:
            if painter.isActive():  # the window is closing, and its thread waits for this one
                painter.end()
    path.write_bytes(pdf_in(buffer))
