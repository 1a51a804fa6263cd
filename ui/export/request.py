"""What to export, and its limits. No Qt here, so nonsense is refused before anything is loaded."""

import importlib.util
import math
import re
import shlex
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Literal

from engine.analysis.work import RATES, Scene
from engine.files.lists.dialect import COMMAS, Dialect
from engine.text.errors import InputError
from engine.text.parsing import read_number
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
    ".html": "page",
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
    fps: Fraction = Fraction(25)
    seconds: float | None = None
    clip: Literal["sweep", "tour"] | None = None  # by default a tour, if there are scenes to tour
    which: Which = "flagged"
    with_source: bool = True  # the source's other columns, in a list
    keep: tuple[str, ...] | None = None  # the source's other columns, in saved work; by default those already kept
    origin: Path | None = None  # the file that was opened
    captions: bool = True  # burnt into the picture
    title: str = ""  # of a figure or a sweep
    transparent: bool = False
    scenes: tuple[int, int] | None = None  # the first and the last, from 1; by default the present view, or else all
    dialect: Dialect = COMMAS  # of a CSV list
    is_slides: bool = False  # a PDF has a page for each scene, in the place of the memo
    is_split: bool = False  # each scene gets a file of its own
    has_voice: bool = True  # if the story has a recording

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
        if self.transparent and (self.suffix in (".gif", ".mp4") or self.is_slides):
            refusal = Text("Only a PNG, an SVG or a folder of frames can have a transparent background.")
            raise InputError("not_transparent", refusal)
        self._check_scenes()
        if self.suffix == ".mp4":
            self._check_video()

    @property
    def suffix(self) -> str:
        return self.target.suffix.lower()

    @property
    def kind(self) -> str:
        return "slides" if self.is_slides else KINDS[self.suffix]

    @property
    def is_by_scene(self) -> bool:
        return self.is_slides or self.is_split

    @property
    def pixels(self) -> tuple[int, int]:
        return self.size or ((1280, 720) if self.suffix == ".gif" else (1920, 1080))

    def is_tour(self, scenes: int) -> bool:
        """Whether it plays the scenes, of which there are so many."""
        if self.kind == "captions":
            return True
        has_story = scenes > (0 if self.kind == "page" else 1) or self.is_split or self.scenes is not None
        return self.kind in ("clip", "page") and (self.clip == "tour" or (not self.clip and has_story))

    def chosen(self, scenes: int) -> range:
        """Return the indices of the scenes to export, among so many."""
        for number in self.scenes or ():
            if not 1 <= number <= scenes:
                refusal = Text("There is no scene {number}: this has {count}.", number=number, count=scenes)
                raise InputError("no_such_scene", refusal)
        first, last = self.scenes or (1, scenes)
        return range(first - 1, last)

    def parts(self, scenes: int) -> list["Request"]:
        """Return a request for each file. The file of a single scene has the scene's number in its name."""
        if not self.is_split:
            return [self]
        digits, target = max(len(str(scenes)), 2), self.target
        names = {at + 1: f"{target.stem}-{at + 1:0{digits}}{target.suffix}" for at in self.chosen(scenes)}
        return [
            replace(self, target=target.parent / name, scenes=(at, at), is_split=False) for at, name in names.items()
        ]

    def span(self, toured: Sequence[Scene], spoken: float = 0) -> tuple[float, float]:
        """Return the times in the story at which a clip starts and ends. With no scenes, it is a sweep of the cutoff.

        The story's last scene stays until its recording, which lasts `spoken` seconds, is over.
        """
        if not toured:
            return 0, CROSSING_SECONDS
        chosen = self.chosen(len(toured))
        start, end = (sum(scene.seconds for scene in toured[:edge]) for edge in (chosen.start, chosen.stop))
        return start, max(end, spoken) if chosen.stop == len(toured) else end

    def length(self, toured: Sequence[Scene], spoken: float = 0) -> float:
        """Return the clip's length in seconds."""
        start, end = self.span(toured, spoken)
        return end - start if self.seconds is None else self.seconds

    def frames(self, toured: Sequence[Scene], spoken: float = 0) -> range:
        """Number a clip's frames as they are in the whole story, so that clips of its parts join without a seam."""
        seconds, fewest = self.length(toured, spoken), 2 * len(self.chosen(len(toured))) if toured else 2
        if not 0 < seconds <= MOST_FRAMES:
            longest = Text(
                "A clip must last more than 0 seconds, and at most {most} at this rate.", most=MOST_FRAMES // self.fps
            )
            raise InputError("bad_length", longest)
        if not fewest <= seconds * self.fps <= MOST_FRAMES:
            raise InputError(
                "bad_length",
                Text(
                    "A clip must have from {low} to {high} frames, and {seconds} seconds "
                    "at {rate} a second are {frames}.",
                    low=fewest,
                    high=MOST_FRAMES,
                    seconds=float(seconds),
                    rate=round(float(self.fps), 3),
                    frames=round(seconds * self.fps),
                ),
                Text("Change the length or the rate."),
            )
        if self.seconds is not None:
            return range(round(seconds * self.fps))
        return range(*(math.ceil((time - 1e-7) * self.fps) for time in self.span(toured, spoken)))

    def _check_scenes(self) -> None:
        if self.is_slides and self.suffix != ".pdf":
            raise InputError("slides_not_pdf", Text("Slides are a PDF. Give them a name that ends in .pdf."))
        if self.is_split and self.kind not in ("clip", "figure"):
            raise InputError("not_split", Text("Only clips and pictures can have a file for each scene."))
        is_of_one = self.kind == "figure" or (self.kind == "clip" and self.clip == "sweep")
        if is_of_one and self.scenes and self.scenes[0] != self.scenes[1] and not self.is_split:
            refusal = Text("A picture or a sweep shows one scene. Name one, or ask for a file for each.")
            raise InputError("several_scenes", refusal)

    def _check_video(self) -> None:
        if getattr(sys, "frozen", False):
            raise InputError(
                "no_video",
                Text("The packaged app has no MP4. Export a folder of frames, and then run this in it:"),
                Verbatim(ffmpeg_line(Path(), self.fps, len(self.frames(())) if self.seconds else 0, self.target.name)),
            )
        require_video(Text("An MP4 cannot be made here, but a GIF or a folder of frames can."))
        if any(side % 2 for side in self.pixels):
            raise InputError("odd_size", Text("An MP4 needs an even width and height, such as 1920x1080."))


def has_video(module: str = "av") -> bool:
    """Say whether a module of the video extra is installed."""
    return not getattr(sys, "frozen", False) and importlib.util.find_spec(module) is not None


def require_video(without: Text, module: str = "av") -> None:
    """Refuse unless a module of the video extra is installed. `without` says what cannot be done."""
    if not has_video(module):
        advice = Text('Add the "video" extra: run `pip install av miniaudio` with the Python that runs Cutline.')
        if getattr(sys, "frozen", False):
            advice = Text('The packaged app has no sound. Install Cutline with pip, and its "video" extra.')
        raise InputError("no_video", without, advice)


def frame_pattern(frames: int) -> str:
    return "frame-%04d.png" if frames < 10_000 else "frame-%05d.png"


def ffmpeg_line(folder: Path, fps: Fraction, frames: int, video: str) -> str:
    """Makes an MP4 of a folder of frames."""
    source = str(folder / frame_pattern(frames))
    words = ["ffmpeg", "-framerate", str(fps), "-i", source, "-pix_fmt", "yuv420p", "-crf", "17", video]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def read_scenes(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?", text)
    if not match or int(match[1]) > int(match[2] or match[1]):
        refusal = Text(
            'Name one scene, such as 4, or the first and the last, such as 4-5. "{text}" is neither.', text=text
        )
        raise InputError("not_scenes", refusal)
    return int(match[1]), int(match[2] or match[1])


def read_rate(text: str, what: str) -> Fraction:
    """Read frames a second. Television's 23.976, 29.97 and 59.94 are short for 1000/1001 of a whole number."""
    if exact := re.fullmatch(r"\s*(\d{1,6})/([1-9]\d{0,3})\s*", text):
        return Fraction(int(exact[1]), int(exact[2]))
    rate = Fraction(read_number(text, what))
    television = (Fraction(1000 * whole, 1001) for whole in (24, 30, 48, 60))
    return next((each for each in television if abs(each - rate) < 0.005), round(rate, 3))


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
