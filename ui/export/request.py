"""What to export, and its limits. No Qt here, so nonsense is refused before anything is loaded."""

import importlib.util
import re
import shlex
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from engine.analysis.work import RATES, Scene
from engine.files.lists.dialect import COMMAS, Dialect
from engine.text.errors import InputError
from engine.text.sentences import Text, Verbatim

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
    ".srt": "captions",
    ".cutline": "work",
    ".sql": "rule",
}
PANELS = {
    "all": Text("The whole view"),
    "dots": Text("The dots"),
    "tiles": Text("The four outcomes"),
    "rates": Text("Precision, recall and F1"),
    "cost": Text("The cost curve"),
    "roc": Text("The ROC curve"),
    "precision-recall": Text("The precision-recall curve"),
    "gains": Text("The gains curve"),
    "by-cutoff": Text("The rates at each cutoff"),
    "tab": Text("The open tab"),
}
PANEL_PARTS = {"rates": RATES}
"""Any other panel is the part of its name."""
SHAPES = {"16:9": (1920, 1080), "1:1": (1080, 1080), "9:16": (1080, 1920)}
_SHAPE_NAMES = {"wide": "16:9", "square": "1:1", "tall": "9:16"}
THEME_NAMES = ("light", "dark", "projector")
SIDES = (200, 4096)
MOST_FRAMES = 36_000
"""Ten minutes at 60 a second."""
FASTEST = {".gif": 50}
FASTEST_OTHERWISE = 60
CROSSING_SECONDS = 8.0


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
    captions: bool = True  # burnt into the picture
    title: str = ""  # of a figure or a sweep
    transparent: bool = False
    scene: int | None = None  # counted from 1; by default the present view, or in a tour all
    dialect: Dialect = COMMAS  # of a CSV list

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
        fastest = FASTEST.get(self.suffix, FASTEST_OTHERWISE)
        if not 1 <= self.fps <= fastest:
            raise InputError(
                "bad_rate",
                Text("The rate must be from 1 to {most} frames a second for this kind of clip.", most=fastest),
            )
        if self.seconds is not None:
            self.frames(())
        if self.transparent and self.suffix in (".gif", ".mp4"):
            refusal = Text("Only a PNG, an SVG or a folder of frames can have a transparent background.")
            raise InputError("not_transparent", refusal)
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

    def is_tour(self, scenes: int) -> bool:
        """Whether it plays the scenes, of which there are so many."""
        if self.kind == "captions":
            return True
        return self.kind == "clip" and (self.clip == "tour" or (not self.clip and scenes > 1 and not self.scene))

    def length(self, toured: Sequence[Scene]) -> float:
        """Return the clip's length in seconds. With no scenes, the clip is a sweep of the cutoff."""
        return (sum(scene.seconds for scene in toured) or CROSSING_SECONDS) if self.seconds is None else self.seconds

    def frames(self, toured: Sequence[Scene]) -> int:
        seconds, scenes = self.length(toured), len(toured)
        if not 0 < seconds <= MOST_FRAMES:
            longest = Text(
                "A clip must last more than 0 seconds, and at most {most} at this rate.", most=MOST_FRAMES // self.fps
            )
            raise InputError("bad_length", longest)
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
                Text("The packaged app has no MP4. Export a folder of frames, and then run this in it:"),
                Verbatim(ffmpeg_line(Path(), self.fps, self.frames(()) if self.seconds else 0, self.target.name)),
            )
        if not has_video():
            raise InputError(
                "no_video",
                Text('MP4 needs the optional "video" extra: run `pip install av` with the Python that runs Cutline.'),
                Text("A GIF or a folder of frames needs nothing more."),
            )
        if any(side % 2 for side in self.pixels):
            raise InputError("odd_size", Text("An MP4 needs an even width and height, such as 1920x1080."))


def has_video() -> bool:
    return not getattr(sys, "frozen", False) and importlib.util.find_spec("av") is not None


def frame_pattern(frames: int) -> str:
    return "frame-%04d.png" if frames < 10_000 else "frame-%05d.png"


def ffmpeg_line(folder: Path, fps: int, frames: int, video: str) -> str:
    """Makes an MP4 of a folder of frames."""
    source = str(folder / frame_pattern(frames))
    words = ["ffmpeg", "-framerate", str(fps), "-i", source, "-pix_fmt", "yuv420p", "-crf", "17", video]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def read_size(text: str) -> tuple[int, int]:
    if shape := SHAPES.get(_SHAPE_NAMES.get(text.strip(), text.strip())):
        return shape
    match = re.fullmatch(r"\s*(\d{1,9})\s*[x×X]\s*(\d{1,9})\s*", text)
    if not match:
        raise InputError(
            "not_a_size",
            Text('The size is a width and a height in pixels, such as 1920x1080, and "{text}" is not.', text=text),
            Text("It may also be one of {shapes}.", shapes=", ".join(SHAPES)),
        )
    return int(match[1]), int(match[2])
