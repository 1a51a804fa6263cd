"""The few questions that come before a memo, a figure, a clip or saved work."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLineEdit, QListWidget, QListWidgetItem, QWidget

from engine.analysis.settings import LONGEST_VERSION
from engine.text.errors import InputError
from engine.text.markup import plain
from engine.text.parsing import read_number, read_whole
from ui.dialogs.base import Dialog, labelled
from ui.export.request import MOST_FRAMES, PANELS, Request, read_size
from ui.widgets.controls import button, label
from ui.wording.memo import policy_sentence

if TYPE_CHECKING:
    from ui.shell.window import Window

SIZES = ("1920 × 1080", "1280 × 720", "960 × 540", "3840 × 2160", "1080 × 1080")
CLIP_KINDS = {".gif": "GIF", ".mp4": "MP4 video", "": "Folder of PNG frames"}


def _box(choices: dict[Any, str]) -> QComboBox:
    box = QComboBox()
    for value, title in choices.items():
        box.addItem(title, value)
    return box


class MemoDialog(Dialog):
    def __init__(self, window: "Window") -> None:
        super().__init__(window, "Decision memo")
        self._window, store = window, window.store
        self.version = QLineEdit(store.settings.model_version, placeholderText="optional, such as churn-2026-03")
        self.version.setMaxLength(LONGEST_VERSION)
        policy = label(plain(policy_sentence(store.results)), "", wrap=True)
        why = label("A cutoff belongs to one version of one model, so the memo records both.", wrap=True)
        best, others = store.results.plan.recommended, []
        if best.row != store.results.current.row and not store.results.tiers:
            others.append(button("Use the cheapest cutoff", lambda: self._use(best.cutoff)))
        self.fill(
            policy,
            labelled(("Model version", self.version)),
            why,
            self.closing_row(self.default_button("Save…"), *others, 1),
        )
        self.size_within_parent(520, 170)

    def _use(self, cutoff: float | None) -> None:
        self._window.store.go_to(cutoff)
        self.accept()

    def accept(self) -> None:
        super().accept()
        exporter = self._window.exporter
        self._window.store.change(model_version=self.version.text().strip())
        exporter.choose("PDF (*.pdf)", " memo.pdf", lambda path: exporter.write(Request(path)))


class PictureDialog(Dialog):
    """For a figure, or with `is_clip` for a clip."""

    def __init__(self, window: "Window", is_clip: bool) -> None:
        super().__init__(window, "Clip" if is_clip else "Figure")
        self._exporter, self._is_clip, scenes = window.exporter, is_clip, len(window.documents.scenes)
        self._scenes = scenes
        self.panel, self.pixels, self.problem = (
            _box(PANELS),
            _box({size: size for size in SIZES}),
            label(role="bad", wrap=True),
        )
        self.pixels.setEditable(True)
        self.pixels.setCurrentIndex(is_clip)
        self.kind = _box(CLIP_KINDS if is_clip else {".png": "PNG", ".svg": "SVG (vector)"})
        tour = {"tour": f"A tour of the {scenes} scenes"} if scenes > 1 else {}
        self.clip = _box({**tour, "sweep": "A sweep of the cutoff"})
        self.fps, self.seconds = (
            QLineEdit("25"),
            QLineEdit(placeholderText=f"automatic; at most {MOST_FRAMES:,} frames"),
        )
        rows: list[tuple[str, QWidget]] = [("Show", self.panel), ("Size in pixels", self.pixels), ("Kind", self.kind)]
        rows += [("Play", self.clip), ("Frames a second", self.fps), ("Seconds", self.seconds)] * is_clip
        others = [] if is_clip else [button("Copy", lambda: self._finish(self._exporter.copy))]
        self.fill(labelled(*rows), self.problem, self.closing_row(self.default_button("Save…"), *others, 1))
        self.size_within_parent(440, 100)

    def accept(self) -> None:
        def choose(request: Request) -> None:
            kinds = f"{self.kind.currentText().partition(' (')[0]} (*{request.suffix})"
            ending = request.suffix or " frames"
            self._exporter.choose(kinds, ending, lambda path: self._exporter.write(replace(request, target=path)))

        self._finish(choose)

    def _finish(self, act: Callable[[Request], None]) -> None:
        try:
            request = Request(
                Path(f"export{self.kind.currentData()}"),
                self.panel.currentData(),
                read_size(self.pixels.currentText()),
                read_whole(self.fps.text(), "rate"),
                read_number(self.seconds.text(), "length") if self.seconds.text().strip() else None,
                self.clip.currentData(),
            )
            request.frames(self._scenes * (self._is_clip and request.clip == "tour"))
        except InputError as error:
            self.problem.setText(str(error))
            return
        super().accept()
        act(request)


class KeepDialog(Dialog):
    """Other columns may be personal, so none is ticked unasked."""

    def __init__(
        self, window: "Window", columns: tuple[str, ...], kept: tuple[str, ...], take: Callable[[tuple[str, ...]], None]
    ) -> None:
        super().__init__(window, "Save work")
        self._take, self.list = take, QListWidget()
        self.list.setAccessibleName("Other columns to keep")
        for name in columns:
            item = QListWidgetItem(name, self.list)
            item.setCheckState(Qt.CheckState.Checked if name in kept else Qt.CheckState.Unchecked)
        text = "The file holds the scores, outcomes, settings and scenes. Tick any other column to keep, such as an id."
        self.fill(label(text, "", wrap=True), (self.list, 1), self.closing_row(self.default_button("Save…")))
        self.size_within_parent(440, 340)

    def accept(self) -> None:
        super().accept()
        items = map(self.list.item, range(self.list.count()))
        self._take(tuple(item.text() for item in items if item.checkState() == Qt.CheckState.Checked))
