"""Writes a GIF as its frames arrive. Pillow's own writer would hold them all."""

from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from ui.theme import Theme

INKS = ("ink", "muted", "good", "bad", "tp", "fp", "fn", "tn", "review")
SHADES = 20
UNCHANGED = 255
"""The transparent index."""
Indices = NDArray[np.uint8]


class Palette:
    """One palette serves a whole clip, so nothing flickers. It has the first frame's main colours and shades of each
    ink.

    Pillow's own lookup rounds, and would turn the white cards grey.
    """

    def __init__(self, first: Image.Image, theme: Theme) -> None:
        shades = [theme.tint(ink, step / SHADES) for ink in INKS for step in range(1, SHADES + 1)]
        shades += [theme.tint("tn", 0.09), theme.colour("ground"), theme.colour("card")]
        counted = sorted(first.getcolors(first.width * first.height) or [], reverse=True)
        common = [colour for _, colour in counted[: UNCHANGED - len(shades)]]
        self.colours = np.array([*common, *((each.red(), each.green(), each.blue()) for each in shades)], np.int32)
        self._nearest = np.full(2**24, UNCHANGED, np.uint8)  # filled in as colours turn up

    def indices(self, picture: Image.Image) -> Indices:
        packed = np.frombuffer(picture.tobytes("raw", "BGRX"), "<u4").reshape(picture.height, -1) & 0xFFFFFF
        new = np.unique(packed[self._nearest[packed] == UNCHANGED])
        for part in np.array_split(new, len(new) // 4096 + 1):
            channels = (part[:, None] >> np.array([16, 8, 0]) & 255)[:, None]
            self._nearest[part] = ((channels - self.colours) ** 2).sum(axis=2).argmin(axis=1)
        return np.asarray(self._nearest[packed])

    def header(self, size: tuple[int, int]) -> list[bytes]:
        blank = Image.new("P", size)
        blank.putpalette(self.colours.astype(np.uint8).tobytes().ljust(768, b"\0"))
        return GifImagePlugin.getheader(blank, info={"loop": 0, "optimize": False})[0]


def write_gif(path: Path, frames: Iterator[Image.Image], fps: Fraction, theme: Theme) -> None:
    """Write the frames as a GIF, in which each carries only the pixels that have changed."""
    shown = palette = last = None
    with path.open("wb") as file:
        for index, picture in enumerate(frames):
            if palette is None:
                palette = Palette(picture, theme)
                file.writelines(palette.header(picture.size))
            if picture is last:
                changes = np.full((1, 1), UNCHANGED, np.uint8)
            else:
                pixels = palette.indices(picture)
                changes = pixels if shown is None else np.where(pixels == shown, np.uint8(UNCHANGED), pixels)
                shown, last = pixels, picture
            box = Image.fromarray(changes != UNCHANGED).getbbox() or (0, 0, 1, 1)
            hundredths = round(100 * (index + 1) / fps) - round(100 * index / fps)
            options = {"duration": 10 * hundredths, "transparency": UNCHANGED, "disposal": 1}
            file.writelines(GifImagePlugin.getdata(Image.fromarray(changes).crop(box), box[:2], **options))
        file.write(b";")
