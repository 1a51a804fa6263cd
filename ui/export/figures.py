"""One picture, as PNG or SVG."""

import base64
import re
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QBuffer, QRect, QSize
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from engine.teaching.story import StoryFrame
from engine.text.sentences import tr
from ui.export.camera import Camera
from ui.frames.composer import Composer
from ui.theme import FAMILY, FONT_FILES

FALLBACK = f'font-family="{FAMILY}, Helvetica, Arial, sans-serif"'
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_figure(path: Path, camera: Camera, frame: StoryFrame) -> None:
    image = camera.image(frame)
    if path.suffix.lower() == ".png":
        as_picture(image).save(path)
        return
    drawing = camera.on_window_thread(lambda: _svg(camera.composer, frame))
    drawing = drawing.replace(f'font-family="{FAMILY}"', FALLBACK).replace("<defs>", f"<defs>{_font_faces()}", 1)
    path.write_text(_NOT_XML.sub(" ", drawing), encoding="utf-8")


def as_picture(image: QImage) -> Image.Image:
    mode, stored = ("RGBA", "BGRa") if image.hasAlphaChannel() else ("RGB", "BGRX")
    return Image.frombytes(mode, (image.width(), image.height()), bytes(image.constBits()), "raw", stored)


def _font_faces() -> str:
    """The text stays text, so the font travels with it."""
    faces = (
        f"@font-face{{font-family:{FAMILY};font-weight:{weight};"
        f"src:url(data:font/otf;base64,{base64.b64encode(path.read_bytes()).decode()})}}"
        for weight, path in FONT_FILES.items()
    )
    return f"<style>{''.join(faces)}</style>"


def _svg(composer: Composer, frame: StoryFrame) -> str:
    buffer, drawing, form = QBuffer(), QSvgGenerator(), composer.form
    drawing.setOutputDevice(buffer)
    drawing.setResolution(QImage(1, 1, QImage.Format.Format_RGB32).logicalDpiX())
    drawing.setSize(QSize(*form.pixels))
    drawing.setViewBox(QRect(0, 0, *form.pixels))
    drawing.setTitle(frame.results.study.cases.title)
    drawing.setDescription(tr("Drawn by Cutline"))
    with QPainter(drawing) as painter:
        if not form.is_transparent:
            painter.fillRect(0, 0, *form.pixels, form.theme.colour("card"))
        composer.draw(painter, frame)
    return bytes(buffer.data().data()).decode()
