"""Puts the editor together. Its transport stands apart, so that the window can give it its whole width."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from engine.teaching.story import Shot, StoryFrame
from engine.text.errors import InputError
from engine.text.sentences import tr
from ui.dialogs.picturing import shape_of, shape_titles
from ui.export.request import SHAPES, Request, read_size
from ui.filing.loader import Loader
from ui.frames.composer import Format
from ui.frames.screen import Screen
from ui.state.preferences import Preferences
from ui.state.store import Store
from ui.teaching.editor.asking import AskingSection
from ui.teaching.editor.branding import BrandSection
from ui.teaching.editor.captions import WordsSection
from ui.teaching.editor.narration import NarrationSection
from ui.teaching.editor.section import Section, chooser, offer
from ui.teaching.editor.staging import DataSection, PictureSection, TimingSection, restaged
from ui.teaching.editor.transport import Transport
from ui.teaching.reel import Reel
from ui.widgets.controls import button, change_role, label
from ui.widgets.panel import Panel, column, row
from ui.widgets.requests import show_refusal

FIELDS_WIDTH = 300


class Editor(Panel):
    """The story editor keeps the chosen scene's results in `draft`. A change to the draft edits only that scene."""

    def __init__(self, reel: Reel, loader: Loader, preferences: Preferences) -> None:
        super().__init__(main := reel.document.store)
        self._reel, self._preferences = reel, preferences
        self.draft = draft = Store(main.results, main.theme, self, partial(show_refusal, self))
        draft.has_motion = False
        self.preview = Screen(Format(SHAPES["16:9"], main.theme))
        self.preview.store = draft
        self.preview.setObjectName("preview")
        self.preview.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.message = label(role="bad", wrap=True)
        self._shot: Shot | None = None
        self._shape = chooser("shape", tr("Shape"), self._reshape)
        self.transport = Transport(reel, self._shape)
        self._narration = NarrationSection(draft, reel)
        self._words = words = WordsSection(draft, reel)
        self._asking = asking = AskingSection(draft, reel)
        self._teach = button(tr("Use it in a lesson…"), self._show_asking, "small", name="scene_teach")
        self._is_teaching = False
        self._timing, staging = (
            TimingSection(draft, reel),
            (DataSection(draft, reel, loader), PictureSection(draft, reel), BrandSection(draft, reel)),
        )
        self._sections: list[Section] = [words, self._timing, self._narration, asking, *staging]
        self._staging = QWidget()
        self._staging.setLayout(column(*staging, gap=12))
        self._unfold = button(tr("Data, picture and timing…"), self._show_staging, "small", name="scene_staging")
        self._is_unfolded = False
        beside = self._timing, self._narration, asking, row(self._unfold, 1), self._staging
        self._fields, inside = QScrollArea(), QWidget()
        inside.setLayout(column(*beside, row(self._teach, 1), 1, gap=12, margins=(0, 0, 6, 0)))
        self._fields.setWidget(inside)
        self._fields.setWidgetResizable(True)
        self._fields.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        middle = column(self.message, (self.preview, 1), words, gap=8)
        self.setLayout(row((middle, 1), self._fields, gap=14, margins=(16, 12, 6, 6)))
        self.setFocusProxy(self.preview)
        self.message.hide()
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.transport.moved.connect(self._show)
        self.preview.released.connect(self._commit)
        self.preview.places_callouts = True
        self.preview.callout_placed.connect(words.place_callout)
        draft.changed.connect(self._drafted)
        reel.changed.connect(self._follow)
        main.opened.connect(self._let_go)
        main.restyled.connect(self._follow)

    def say(self, message: str, role: str = "bad") -> None:
        """The stage, which shows the window's messages, is out of sight."""
        self.message.setText(message)
        change_role(self.message, role)
        self.message.setVisible(bool(message))

    def showEvent(self, event: QShowEvent) -> None:
        self.say("")
        self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        self._shot = None
        self.preview.show_frame(None)
        self.transport.hide()

    def _let_go(self) -> None:
        """Drop the draft's results of cases that are no longer open."""
        self._shot = None
        self.draft.open(self.store.results)

    def _follow(self) -> None:
        if not self.isVisible():
            return
        theme, story, shot = self.store.theme, self._reel.story, self._reel.shot
        pixels = self._pixels()
        offer(self._shape, shape_titles(), shape_of(pixels))
        self.preview.reshape(Format(pixels, theme))
        self._words.room = self.preview.form.room
        self._fit_fields()
        if story is None or shot is None:
            self._shot = None
            return
        if self.transport.follow(story):
            self.say("")
        self._shot = None  # what the draft now says is no edit
        self.draft.restyle(theme)
        if self.draft.results.study.cases is shot.results.study.cases:
            self.draft.show(shot.results)
        else:
            self.draft.open(shot.results)
        self._shot, self.draft.home = shot, shot.scene.settings
        for section in self._sections:
            section.show_shot(shot)
        self._asking.setVisible(self._is_teaching or self._reel.has_lessons)
        self._teach.setVisible(self._asking.isHidden())
        is_step = self._reel.is_in_lesson
        for for_stories in (
            self.transport,
            self._narration,
            self._timing.times,
            self._words.add_callout,
            self._staging,
        ):
            for_stories.setHidden(is_step and not self._is_unfolded)
        self._unfold.setVisible(self._staging.isHidden())
        self._fit_fields()
        self._show()

    def _show_staging(self) -> None:
        self._is_unfolded = True
        self._follow()

    def _show_asking(self) -> None:
        self._is_teaching = True
        self._follow()

    def _fit_fields(self) -> None:
        inside, bar = self._fields.widget(), self._fields.verticalScrollBar()
        assert inside
        needed = inside.minimumSizeHint().width() + bar.sizeHint().width()
        self._fields.setFixedWidth(max(self.store.theme.px(FIELDS_WIDTH), needed))

    def _show(self) -> None:
        story, shot = self._reel.story, self._shot
        if story is None or shot is None:
            return
        frame = self.transport.frame(story)
        if frame is None and self.draft.settings != shot.scene.settings:
            frame = StoryFrame(shot, self.draft.results, places=self.draft.cutoff_places)
        self.preview.show_frame(frame or shot.at_rest)

    def _drafted(self) -> None:
        if self._shot and self.draft.settings != self._shot.scene.settings:
            self.transport.rest()
            self._show()
            if not self.preview.is_held:  # a drag is one edit, at its end
                self._commit()

    def _commit(self) -> None:
        if self._shot and self.draft.settings != self._shot.scene.settings:
            self._reel.know(Shot(self._shot.scene, self.draft.results))
            self._reel.revise(**restaged(self._shot.scene, self.draft.results))

    def _pixels(self) -> tuple[int, int]:
        try:
            return Request(Path(), size=read_size(self._preferences.clip_choices.get("size", "16:9"))).pixels
        except InputError:
            return SHAPES["16:9"]

    def _reshape(self, shape: str) -> None:
        """The clip's dialog starts from the same size."""
        size = "{} × {}".format(*SHAPES[shape])
        self._preferences.prefer(clip_choices={**self._preferences.clip_choices, "size": size})
        self._follow()
