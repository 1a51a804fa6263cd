"""The few questions that come before a memo, a figure, a clip or saved work."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLineEdit, QListWidget, QListWidgetItem, QWidget

from engine.analysis.settings import LONGEST_VERSION
from engine.text import numbers
from engine.text.errors import InputError
from engine.text.markup import plain
from engine.text.parsing import read_number, read_whole
from engine.text.sentences import Text, tr, tr_n
from ui.dialogs.base import Dialog, labelled
from ui.export.request import MOST_FRAMES, PANELS, Request, read_size
from ui.state.store import Store
from ui.widgets.controls import button, label
from ui.wording.memo import policy_sentence

SIZES = ("1920 × 1080", "1280 × 720", "960 × 540", "3840 × 2160", "1080 × 1080")
CLIP_KINDS = {".gif": Text("GIF"), ".mp4": Text("MP4 video"), "": Text("Folder of PNG frames")}
FIGURE_KINDS = {".png": Text("PNG"), ".svg": Text("SVG (vector)")}


def _box(choices: Mapping[str, object]) -> QComboBox:
    box = QComboBox()
    for value, title in choices.items():
        box.addItem(str(title), value)
    return box


class MemoDialog(Dialog):
    def __init__(self, parent: QWidget, store: Store, go_on: Callable[[], object]) -> None:
        super().__init__(parent, tr("Decision memo"))
        self._store, self._go_on = store, go_on
        self.version = QLineEdit(store.settings.model_version, placeholderText=tr("optional, such as churn-2026-03"))
        self.version.setMaxLength(LONGEST_VERSION)
        policy = label(plain(policy_sentence(store.results)), "", wrap=True)
        why = label(tr("A cutoff belongs to one version of one model, so the memo records both."), wrap=True)
        best, others = store.results.plan.recommended, []
        if best.row != store.results.current.row and not store.results.tiers:
            others.append(button(tr("Use the cheapest cutoff"), lambda: self._use(best.cutoff)))
        closing = self.closing_row(self.default_button(tr("Save…")), *others, 1)
        self.fill(policy, labelled((tr("Model version"), self.version)), why, closing)
        self.size_within_parent(520, 170)

    def _use(self, cutoff: float | None) -> None:
        self._store.go_to(cutoff)
        self.accept()

    def accept(self) -> None:
        super().accept()
        self._store.change(model_version=self.version.text().strip())
        self._go_on()


class PictureDialog(Dialog):
    """For a figure, or with `is_clip` for a clip. `save` gets the name of the kind of file too."""

    def __init__(
        self,
        parent: QWidget,
        is_clip: bool,
        scenes: int,
        save: Callable[[str, Request], None],
        copy: Callable[[Request], None],
    ) -> None:
        super().__init__(parent, tr("Clip") if is_clip else tr("Figure"))
        self._is_clip, self._scenes, self._save = is_clip, scenes, save
        self.panel, self.pixels = _box(PANELS), _box({size: size for size in SIZES})
        self.problem = label(role="bad", wrap=True)
        self.pixels.setEditable(True)
        self.pixels.setCurrentIndex(is_clip)
        self.kind = _box(CLIP_KINDS if is_clip else FIGURE_KINDS)
        tour = (
            {"tour": tr_n("A tour of the {count} scene", "A tour of the {count} scenes", scenes)} if scenes > 1 else {}
        )
        self.clip = _box({**tour, "sweep": tr("A sweep of the cutoff")})
        self.fps = QLineEdit(numbers.count(Request.fps))
        self.seconds = QLineEdit(placeholderText=tr("automatic; at most {most} frames", most=MOST_FRAMES))
        rows: list[tuple[str, QWidget]] = [
            (tr("Show"), self.panel),
            (tr("Size in pixels"), self.pixels),
            (tr("Kind"), self.kind),
        ]
        rows += [(tr("Play"), self.clip), (tr("Frames a second"), self.fps), (tr("Seconds"), self.seconds)] * is_clip
        others = [] if is_clip else [button(tr("Copy"), lambda: self._finish(copy))]
        self.fill(labelled(*rows), self.problem, self.closing_row(self.default_button(tr("Save…")), *others, 1))
        self.size_within_parent(440, 100)

    def accept(self) -> None:
        self._finish(partial(self._save, self.kind.currentText().partition(" (")[0]))

    def _finish(self, act: Callable[[Request], None]) -> None:
        try:
            request = Request(
                Path(f"export{self.kind.currentData()}"),
                self.panel.currentData(),
                read_size(self.pixels.currentText()),
                read_whole(self.fps.text(), tr("rate")),
                read_number(self.seconds.text(), tr("length")) if self.seconds.text().strip() else None,
                self.clip.currentData(),
            )
            request.frames(self._scenes * (self._is_clip and request.clip == "tour"))
        except InputError as error:
            self.problem.setText(error.text.written("window"))
            return
        super().accept()
        act(request)


class KeepDialog(Dialog):
    """Other columns may be personal, so none is ticked unasked."""

    def __init__(
        self, parent: QWidget, columns: tuple[str, ...], kept: tuple[str, ...], take: Callable[[tuple[str, ...]], None]
    ) -> None:
        super().__init__(parent, tr("Save work"))
        self._take, self.list = take, QListWidget()
        self.list.setAccessibleName(tr("Other columns to keep"))
        for name in columns:
            item = QListWidgetItem(name, self.list)
            item.setCheckState(Qt.CheckState.Checked if name in kept else Qt.CheckState.Unchecked)
        text = tr(
            "The file holds the scores, outcomes, settings and scenes. Tick any other column to keep, such as an id."
        )
        self.fill(label(text, "", wrap=True), (self.list, 1), self.closing_row(self.default_button(tr("Save…"))))
        self.size_within_parent(440, 340)

    def accept(self) -> None:
        super().accept()
        items = map(self.list.item, range(self.list.count()))
        self._take(tuple(item.text() for item in items if item.checkState() == Qt.CheckState.Checked))
