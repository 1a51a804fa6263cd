"""The icon in the form that a system wants, drawn from the one SVG."""

from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from bootstrap.project import ROOT

SIDE = 512


def draw_icon(path: Path) -> None:
    """The kind follows the extension: .png, .ico or .icns."""
    canvas = QImage(SIDE, SIDE, QImage.Format.Format_RGBA8888)
    canvas.fill(0)
    with QPainter(canvas) as painter:
        QSvgRenderer(str(ROOT / "assets" / "icons" / "cutline.svg")).render(painter)
    Image.frombytes("RGBA", (SIDE, SIDE), bytes(canvas.constBits())).save(path)
