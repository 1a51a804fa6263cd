"""What to export, and its limits. No Qt here, so nonsense is refused before anything is loaded."""

import importlib.util
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from engine.text.errors import InputError
from engine.text.sentences import Text

Which = Literal["flagged", "tp", "fp", "fn", "tn"]

KINDS = {
    ".pdf": "memo",
    ".csv": "list",
    ".xlsx": "list",
    ".png": "figure",
    ".svg": "figure",
    ".gif": "clip",
    ".mp4": "clip",
    "": "clip",  # a folder of PNG frames
    ".cutline": "work",
}
PANELS = {
    "all": Text("The whole view"),
    "dots": Text("The dots"),
    "tiles": Text("The four outcomes"),
    "rates": Text("Precision, recall and F1"),
    "cost": Text("The cost curve"),
    "tab": Text("The open tab"),
}
THEME_NAMES = ("light", "dark", "projector")
SIDES = (200, 4096)
MOST_FRAMES = 3600
FASTEST = {".gif": 50}
FASTEST_OTHERWISE = 60
CROSSING_SECONDS, SCENE_SECONDS = 8.0, 4.0


@dataclass(frozen=True)
class Request:
    target: Path
    panel: str = "all"
    size: tuple[int, int] | None = None  # in pixels; by default 1920×1080, or 1280×720 for a GIF
    fps: int = 25
    seconds: float | None = None
    clip: Literal["sweep", "tour"] | None = None  # by default a tour, if there are scenes to tour
    which: Which = "flagged"
    with_source: bool = True  # the source's other columns, in a list
    keep: tuple[str, ...] | None = None  # the source's other columns, in saved work; by default those already kept
    origin: Path | None = None  # the file that was opened

    def __post_init__(self) -> None:
        if self.suffix not in KINDS:
            raise InputError(
                "unknown_ending",
                Text(
                    'Cutline cannot write "{ending}". End the name in {known}, or name a folder for frames.',
                    ending=self.suffix,
                    known=", ".join(filter(None, KINDS)),
                ),
            )
        if not all(SIDES[0] <= side <= SIDES[1] for side in self.pixels):
            raise InputError(
                "bad_size",
                Text("Each side of the size must be from {low} to {high} pixels.", low=SIDES[0], high=SIDES[1]),
            )
        if not 1 <= self.fps <= (fastest := FASTEST.get(self.suffix, FASTEST_OTHERWISE)):
            raise InputError(
                "bad_rate",
                Text("The rate must be from 1 to {most} frames a second for this kind of clip.", most=fastest),
            )
        if self.seconds is not None:
            self.frames(0)
        if self.suffix == ".mp4":
            self._check_video()

    @property
    def suffix(self) -> str:
        return self.target.suffix.lower()

    @property
    def kind(self) -> str:
        return KINDS[self.suffix]

    @property
    def pixels(self) -> tuple[int, int]:
        return self.size or ((1280, 720) if self.suffix == ".gif" else (1920, 1080))

    def frames(self, scenes: int) -> int:
        """For a tour of so many scenes, or with none for a sweep."""
        seconds = (scenes * SCENE_SECONDS or CROSSING_SECONDS) if self.seconds is None else self.seconds
        if not max(2, 2 * scenes) <= seconds * self.fps <= MOST_FRAMES:
            raise InputError(
                "bad_length",
                Text(
                    "A clip must have from {low} to {high} frames, and {seconds} seconds "
                    "at {rate} a second are {frames}.",
                    low=max(2, 2 * scenes),
                    high=MOST_FRAMES,
                    seconds=float(seconds),
                    rate=self.fps,
                    frames=round(seconds * self.fps),
                ),
                Text("Change the length or the rate."),
            )
        return round(seconds * self.fps)

    def _check_video(self) -> None:
        if getattr(sys, "frozen", False):
            raise InputError(
                "no_video",
                Text('The packaged app has no MP4. Export a GIF, or install Cutline with its "video" extra.'),
            )
        if importlib.util.find_spec("av") is None:
            raise InputError(
                "no_video",
                Text('MP4 needs the optional "video" extra: run `pip install av` with the Python that runs Cutline.'),
                Text("A GIF or a folder of frames needs nothing more."),
            )
        if any(side % 2 for side in self.pixels):
            raise InputError("odd_size", Text("An MP4 needs an even width and height, such as 1920x1080."))


def read_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,9})\s*[x×X]\s*(\d{1,9})\s*", text)
    if not match:
        raise InputError(
            "not_a_size",
            Text('The size is a width and a height in pixels, such as 1920x1080, and "{text}" is not.', text=text),
        )
    return int(match[1]), int(match[2])
