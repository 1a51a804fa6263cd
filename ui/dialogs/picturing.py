"""The questions before a figure, a clip or slides, beside a preview of it."""

import sys
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSlider, QWidget

from engine.analysis.work import Work
from engine.teaching.story import Story
from engine.text import numbers
from engine.text.errors import InputError
from engine.text.parsing import read_number
from engine.text.sentences import Text, tr, tr_as, tr_n
from ui.dialogs.base import Dialog, labelled
from ui.export.camera import format_of
from ui.export.footage import Footage, footage_of
from ui.export.request import PANELS, SHAPES, Request, has_video, read_rate, read_scenes, read_size
from ui.frames.screen import Screen
from ui.state.preferences import Preferences
from ui.state.worker import Worker
from ui.widgets.controls import button, label
from ui.widgets.panel import column, row

OTHER_SIZES = ("1280 × 720", "960 × 540", "3840 × 2160")
CLIP_KINDS = {
    ".gif": Text("GIF"),
    ".mp4": Text("MP4 video"),
    "": Text("Folder of PNG frames"),
    ".srt": Text("Subtitles (SRT)"),
}
FIGURE_KINDS = {".png": Text("PNG"), ".svg": Text("SVG (vector)")}
MOMENTS = 1000
Purpose = Literal["figure", "clip", "slides"]
_KINDS = {"figure": FIGURE_KINDS, "clip": CLIP_KINDS, "slides": {".pdf": Text("PDF")}}


def shape_titles() -> dict[str, str]:
    return {"16:9": tr("Wide 16:9"), "1:1": tr("Square 1:1"), "9:16": tr("Tall 9:16")}


def shape_of(size: tuple[int, int]) -> str:
    """Name the shape of a size. The name is empty if the size has none of the named shapes."""
    return next((name for name, (width, height) in SHAPES.items() if width * size[1] == height * size[0]), "")


def _box(choices: Mapping[str, object], chosen: str | None) -> QComboBox:
    box = QComboBox()
    for value, title in choices.items():
        box.addItem(str(title), value)
    box.setCurrentIndex(max(box.findData(chosen), 0))
    return box


def _typed(field: QLineEdit) -> str:
    return field.text().strip() if field.isEnabled() else ""


def _is_on(tick: QCheckBox) -> bool:
    return tick.isChecked() and tick.isEnabled()


class PictureDialog(Dialog):
    """This dialog sets up a figure, a clip or slides. `save` also gets the name of the kind of file."""

    def __init__(
        self,
        parent: QWidget,
        purpose: Purpose,
        work: Work,
        theme: str,
        preferences: Preferences,
        save: Callable[[str, Request], None],
        copy: Callable[[Request], None],
    ) -> None:
        super().__init__(parent, {"figure": tr("Picture"), "clip": tr("Video"), "slides": tr("Slides")}[purpose])
        self._purpose, self._work, self._theme, self._preferences, self._save = purpose, work, theme, preferences, save
        self._worker, self._footage = Worker(self), Footage(Story(), Request(Path()))
        last = {"figure": preferences.figure_choices, "clip": preferences.clip_choices}.get(purpose, {})
        sizes = {"{} × {}".format(*SHAPES[name]): title for name, title in shape_titles().items()}
        self.panel, self.problem = _box(PANELS, last.get("panel")), label(role="bad", wrap=True)
        self.shape = _box({**sizes, **{size: size for size in OTHER_SIZES}}, None)
        self.shape.setPlaceholderText(tr("Another shape"))
        self.pixels = QLineEdit(last.get("size", next(iter(sizes))))
        usual = ".mp4" if len(work.scenes) > 1 and has_video() else None
        self.kind = _box(_KINDS[purpose], usual if usual and work.voice else last.get("kind", usual))
        self.clip = _box(self._sources(), None)
        self.fps = QLineEdit(last.get("fps", numbers.count(int(Request.fps))))
        self.scenes = QLineEdit(placeholderText=tr("all, or such as 4-5"))
        self.split, self.voice = QCheckBox(tr("A file for each scene")), QCheckBox(tr("With the recording"))
        self.voice.setChecked(True)
        self.seconds, self.title = QLineEdit(), QLineEdit(placeholderText=tr("optional"), maxLength=200)
        self.captions, self.transparent = (
            QCheckBox(tr("Captions in the picture")),
            QCheckBox(tr("Transparent background")),
        )
        self.captions.setChecked(last.get("captions") != "no")
        self.transparent.setChecked(last.get("transparent") == "yes")
        self.preview, self.moment = Screen(format_of(Request(Path("a.png")), theme)), QSlider(Qt.Orientation.Horizontal)
        self.moment.setAccessibleName(tr("The moment that the preview shows"))
        self.moment.setRange(0, MOMENTS - 1)
        self.moment.setValue(MOMENTS // 4 if purpose == "clip" else 0)
        self._is_moment_chosen = False
        self.problem.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._lay_out([button(tr("Copy"), lambda: self._finish(copy))] if purpose == "figure" else [])
        self.shape.activated.connect(lambda: self.pixels.setText(self.shape.currentData()))
        self.moment.valueChanged.connect(self._choose_moment)
        for box in (self.panel, self.kind, self.clip):
            box.currentIndexChanged.connect(self._preview)
        for field in (self.pixels, self.fps, self.seconds, self.title, self.scenes):
            field.textChanged.connect(self._preview)
        for tick in (self.captions, self.transparent, self.split, self.voice):
            tick.toggled.connect(self._preview)
        self.finished.connect(self._worker.stop)
        self._preview()

    def accept(self) -> None:
        self._finish(partial(self._save, self.kind.currentText().partition(" (")[0]))

    def _sources(self) -> dict[str, str]:
        scenes = self._work.scenes
        if self._purpose == "figure":
            named = enumerate((scene.name[:40] for scene in scenes), start=1)
            titles = {str(at): tr("Scene {number}: {name}", number=at, name=name) for at, name in named}
            return {"": tr("The present view"), **titles}
        tour = {"tour": tr_n("The story of {count} scene", "The story of {count} scenes", len(scenes))}
        sweep = {"sweep": tr("A sweep of the cutoff")}
        if self._purpose == "slides":
            return tour
        return tour | sweep if len(scenes) > 1 or (scenes and self._work.voice) else sweep | tour if scenes else sweep

    def _lay_out(self, others: list[QWidget]) -> None:
        is_clip, is_slides, is_figure = (self._purpose == each for each in ("clip", "slides", "figure"))
        rows: list[tuple[bool, str, QWidget]] = [
            (not is_slides, tr("Play") if is_clip else tr("Of"), self.clip),
            (not is_figure and bool(self._work.scenes), tr("Scenes"), self.scenes),
            (True, tr("Show"), self.panel),
            (not is_slides, tr("Title"), self.title),
            (True, tr("Shape"), self.shape),
            (not is_slides, tr("Size in pixels"), self.pixels),
            (not is_slides, tr("Kind"), self.kind),
            (is_clip, tr("Frames a second"), self.fps),
            (is_clip, tr("Seconds"), self.seconds),
        ]
        ticks = {
            self.voice: is_clip and self._work.voice is not None,
            self.split: is_clip and len(self._work.scenes) > 1,
            self.captions: True,
            self.transparent: not is_slides,
        }
        fields = labelled(*((title, field) for is_asked, title, field in rows if is_asked))
        questions = column(fields, *(tick for tick, is_asked in ticks.items() if is_asked), 1)
        shown = column((self.preview, 1), *([] if is_figure else [self.moment]))
        closing = self.closing_row(self.default_button(tr("Save…")), *others, 1)
        self.fill((row((shown, 2), (questions, 1), gap=18), 1), self.problem, closing)
        self.size_within_parent(940, 440)

    def _request(self) -> Request:
        source, ending = self.clip.currentData(), self.kind.currentData()
        self.transparent.setEnabled(ending not in (".gif", ".mp4", ".srt"))
        self.title.setEnabled(source != "tour")
        self.captions.setEnabled(source not in ("", "sweep"))  # only a scene has a caption
        self.scenes.setEnabled(source == "tour")
        self.split.setEnabled(source == "tour" and ending != ".srt")
        self.voice.setEnabled(source == "tour" and ending in (".mp4", ".srt"))
        self.seconds.setEnabled(not (self._work.voice and _is_on(self.voice)))
        scenes = _typed(self.scenes) or (source if source.isdigit() else "")
        size = read_size(self.pixels.text())
        alike = (self.shape.findData("{} × {}".format(*each)) for each in (size, SHAPES.get(shape_of(size), size)))
        self.shape.setCurrentIndex(next((index for index in alike if index >= 0), -1))
        seconds = read_number(self.seconds.text(), tr("length")) if _typed(self.seconds) else None
        chosen = read_scenes(scenes) if scenes else None
        toured = self._work.scenes if source == "tour" else ()
        if ending == ".mp4" and getattr(sys, "frozen", False):  # its refusal gives the line for these very frames
            seconds = seconds or Request(Path(), scenes=chosen).length(toured)
        request = Request(
            Path(f"export{ending}"),
            self.panel.currentData(),
            size,
            read_rate(self.fps.text(), tr_as("frames a second", "rate")),
            seconds,
            source if self._purpose == "clip" else None,
            captions=self.captions.isChecked(),
            title=_typed(self.title),
            transparent=_is_on(self.transparent),
            scenes=chosen,
            is_slides=self._purpose == "slides",
            is_split=_is_on(self.split),
            has_voice=_is_on(self.voice),
        )
        if self._purpose == "clip":
            for part in request.parts(len(toured)):
                part.frames(toured)
        return request

    def _preview(self) -> None:
        try:
            request = self._request()
        except InputError as error:
            self._refuse(error)
            return

        def take(footage: Footage) -> None:
            self._footage = footage
            self.seconds.setPlaceholderText(numbers.fixed(footage.length, 1))
            self.preview.reshape(format_of(request, self._theme))
            self._show()

        self.problem.setText("")
        work, known = self._work, self._footage.story
        self._worker.start(lambda progress: footage_of(work, request, progress, known), take, self._refuse)

    def _choose_moment(self) -> None:
        self._is_moment_chosen = True
        self._show()

    def _show(self) -> None:
        """Until the user chooses a moment, a story shows a scene at rest, and never a fade between two."""
        footage, share = self._footage, self.moment.value() / MOMENTS
        if footage.story.shots:
            frame = footage.glimpse(share)
            self.preview.show_frame(frame.shot.at_rest if footage.is_tour and not self._is_moment_chosen else frame)

    def _refuse(self, error: InputError) -> None:
        self.problem.setText(error.text.written("window"))

    def _finish(self, act: Callable[[Request], None]) -> None:
        try:
            request = self._request()
        except InputError as error:
            self._refuse(error)
            return
        chosen = {
            "panel": request.panel,
            "size": self.pixels.text(),
            "kind": request.suffix,
            "fps": self.fps.text(),
            "captions": "yes" if request.captions else "no",
            "transparent": "yes" if self.transparent.isChecked() else "no",
        }
        if self._purpose != "slides":
            self._preferences.prefer(**{f"{self._purpose}_choices": chosen})
        super().accept()
        act(request)
