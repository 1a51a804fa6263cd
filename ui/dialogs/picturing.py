"""The questions before a figure or a clip, beside a preview of it."""

import sys
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSlider, QWidget

from engine.analysis.work import Work
from engine.teaching.story import Story
from engine.text import numbers
from engine.text.errors import InputError
from engine.text.parsing import read_number, read_whole
from engine.text.sentences import Text, tr, tr_as, tr_n
from ui.dialogs.base import Dialog, labelled
from ui.export.camera import format_of, frame_of, story_of
from ui.export.request import PANELS, SHAPES, Request, has_video, read_size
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
    ".srt": Text("Captions (SRT)"),
}
FIGURE_KINDS = {".png": Text("PNG"), ".svg": Text("SVG (vector)")}
MOMENTS = 1000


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


class PictureDialog(Dialog):
    """This dialog sets up a figure, or with `is_clip` a clip. `save` also gets the name of the kind of file."""

    def __init__(
        self,
        parent: QWidget,
        is_clip: bool,
        work: Work,
        theme: str,
        preferences: Preferences,
        save: Callable[[str, Request], None],
        copy: Callable[[Request], None],
    ) -> None:
        super().__init__(parent, tr("Video") if is_clip else tr("Picture"))
        self._is_clip, self._work, self._theme, self._preferences, self._save = is_clip, work, theme, preferences, save
        self._worker, self._story, self._is_tour = Worker(self), Story(), False
        last = preferences.clip_choices if is_clip else preferences.figure_choices
        sizes = {"{} × {}".format(*SHAPES[name]): title for name, title in shape_titles().items()}
        self.panel, self.problem = _box(PANELS, last.get("panel")), label(role="bad", wrap=True)
        self.shape = _box({**sizes, **{size: size for size in OTHER_SIZES}}, None)
        self.shape.setPlaceholderText(tr("Another shape"))
        self.pixels = QLineEdit(last.get("size", next(iter(sizes))))
        usual = ".mp4" if len(work.scenes) > 1 and has_video() else None
        self.kind = _box(CLIP_KINDS if is_clip else FIGURE_KINDS, last.get("kind", usual))
        self.clip = _box(self._sources(), None)
        self.fps = QLineEdit(last.get("fps", numbers.count(Request.fps)))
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
        self.moment.setValue(MOMENTS // 4)
        self.problem.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._lay_out([] if is_clip else [button(tr("Copy"), lambda: self._finish(copy))])
        self.shape.activated.connect(lambda: self.pixels.setText(self.shape.currentData()))
        self.moment.valueChanged.connect(self._show)
        for box in (self.panel, self.kind, self.clip):
            box.currentIndexChanged.connect(self._preview)
        for field in (self.pixels, self.fps, self.seconds, self.title):
            field.textChanged.connect(self._preview)
        for tick in (self.captions, self.transparent):
            tick.toggled.connect(self._preview)
        self.finished.connect(self._worker.stop)
        self._preview()

    def accept(self) -> None:
        self._finish(partial(self._save, self.kind.currentText().partition(" (")[0]))

    def _sources(self) -> dict[str, str]:
        scenes = self._work.scenes
        if not self._is_clip:
            named = enumerate((scene.name[:40] for scene in scenes), start=1)
            titles = {str(at): tr("Scene {number}: {name}", number=at, name=name) for at, name in named}
            return {"": tr("The present view"), **titles}
        tour = {"tour": tr_n("The story of {count} scene", "The story of {count} scenes", len(scenes))}
        sweep = {"sweep": tr("A sweep of the cutoff")}
        return tour | sweep if len(scenes) > 1 else sweep | tour if scenes else sweep

    def _lay_out(self, others: list[QWidget]) -> None:
        rows: list[tuple[str, QWidget]] = [
            (tr("Play") if self._is_clip else tr("Of"), self.clip),
            (tr("Show"), self.panel),
            (tr("Title"), self.title),
            (tr("Shape"), self.shape),
            (tr("Size in pixels"), self.pixels),
            (tr("Kind"), self.kind),
        ]
        if self._is_clip:
            rows += [(tr("Frames a second"), self.fps), (tr("Seconds"), self.seconds)]
        questions = column(labelled(*rows), self.captions, self.transparent, 1)
        shown = column((self.preview, 1), *([self.moment] if self._is_clip else []))
        closing = self.closing_row(self.default_button(tr("Save…")), *others, 1)
        self.fill((row((shown, 2), (questions, 1), gap=18), 1), self.problem, closing)
        self.size_within_parent(940, 440)

    def _request(self) -> Request:
        source, ending = self.clip.currentData(), self.kind.currentData()
        self.transparent.setEnabled(ending not in (".gif", ".mp4", ".srt"))
        self.title.setEnabled(source != "tour")
        self.captions.setEnabled(source not in ("", "sweep"))  # only a scene has a caption
        size = read_size(self.pixels.text())
        alike = (self.shape.findData("{} × {}".format(*each)) for each in (size, SHAPES.get(shape_of(size), size)))
        self.shape.setCurrentIndex(next((index for index in alike if index >= 0), -1))
        seconds = read_number(self.seconds.text(), tr("length")) if self.seconds.text().strip() else None
        toured = self._work.scenes if source == "tour" else ()
        if ending == ".mp4" and getattr(sys, "frozen", False):  # its refusal gives the line for these very frames
            seconds = seconds or Request(Path()).length(toured)
        request = Request(
            Path(f"export{ending}"),
            self.panel.currentData(),
            size,
            read_whole(self.fps.text(), tr_as("frames a second", "rate")),
            seconds,
            source if self._is_clip else None,
            captions=self.captions.isChecked(),
            title=self.title.text().strip() * self.title.isEnabled(),
            transparent=self.transparent.isChecked() and self.transparent.isEnabled(),
            scene=int(source) if source.isdigit() else None,
        )
        self.seconds.setPlaceholderText(numbers.fixed(request.length(toured), 1))
        request.frames(toured)
        return request

    def _preview(self) -> None:
        try:
            request = self._request()
        except InputError as error:
            self._refuse(error)
            return

        def take(story: Story) -> None:
            self._story, self._is_tour = story, request.is_tour(len(self._work.scenes))
            self.preview.reshape(format_of(request, self._theme))
            self._show()

        self.problem.setText("")
        work, known = self._work, self._story
        self._worker.start(lambda progress: story_of(work, request, progress, known), take, self._refuse)

    def _show(self) -> None:
        if self._story.shots:
            story, share = self._story, self.moment.value() / MOMENTS
            self.preview.show_frame(frame_of(story, self._is_tour, share) if self._is_clip else story.shots[0].at_rest)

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
        self._preferences.prefer(**{"clip_choices" if self._is_clip else "figure_choices": chosen})
        super().accept()
        act(request)
