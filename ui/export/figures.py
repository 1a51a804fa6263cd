"""One picture, as PNG or SVG."""

import base64
import re
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QBuffer, QRect, QSize
from PySide6.QtGui import QImage
from PySide6.QtSvg import QSvgGenerator

from engine.analysis.results import Results
from engine.text.sentences import tr
from ui.export.offstage import Camera, Offstage
from ui.theme import FAMILY, FONT_FILES

FALLBACK = f'font-family="{FAMILY}, Helvetica, Arial, sans-serif"'
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_figure(path: Path, camera: Camera, results: Results) -> None:
    if path.suffix.lower() == ".png":
        as_picture(camera.image(results)).save(path)
        return
    camera.display(results)
    drawing = camera.on_window_thread(lambda: _svg(camera.stage, results.study.cases.name))
    drawing = drawing.replace(f'font-family="{FAMILY}"', FALLBACK).replace("<defs>", f"<defs>{_font_faces()}", 1)
    path.write_text(_NOT_XML.sub(" ", drawing), encoding="utf-8")


def as_picture(image: QImage) -> Image.Image:
    return Image.frombytes("RGB", (image.width(), image.height()), bytes(image.constBits()), "raw", "BGRX")


def _font_faces() -> str:
    """The text stays text, so the font travels with it."""
    faces = (
        f"@font-face{{font-family:{FAMILY};font-weight:{weight};"
        f"src:url(data:font/otf;base64,{base64.b64encode(path.read_bytes()).decode()})}}"
        for weight, path in FONT_FILES.items()
    )
    return f"<style>{''.join(faces)}</style>"


def _svg(stage: Offstage, title: str) -> str:
    buffer, drawing = QBuffer(), QSvgGenerator()
    drawing.setOutputDevice(buffer)
    drawing.setResolution(stage.logicalDpiX())
    drawing.setSize(QSize(*stage.pixels))
    drawing.setViewBox(QRect(0, 0, *stage.pixels))
    drawing.setTitle(title)
    drawing.setDescription(tr("Drawn by Cutline"))
    stage.draw_on(drawing)
    return bytes(buffer.data().data()).decode()
