"""The fields for a scene's caption and callouts."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QPointF, QSignalBlocker
from PySide6.QtWidgets import QLineEdit, QMenu, QPlainTextEdit, QWidget

from engine.analysis.dot_counts import shown_outcomes
from engine.analysis.work import CURVES, MOST_CALLOUTS, Callout
from engine.counting.outcomes import CELLS
from engine.teaching.story import Shot
from engine.text import numbers, parsing
from engine.text.errors import InputError
from engine.text.markup import plain
from engine.text.sentences import tr
from ui.export.request import SHAPES
from ui.frames.layout import Room
from ui.state.store import Store
from ui.teaching.editor.faults import fault_of
from ui.teaching.editor.section import Section, chooser, named, offer, show_text
from ui.teaching.reel import Reel
from ui.widgets.controls import button, label, literal
from ui.widgets.panel import column, row
from ui.widgets.requests import show_refusal
from ui.wording.frames import live
from ui.wording.stories import dot_figure_names, figure_names, target_names

LONGEST_CAPTION, LONGEST_CALLOUT = 600, 120
SIDES = {"found": None, "above": (0.0, -80.0), "below": (0.0, 80.0), "left": (-180.0, 0.0), "right": (180.0, 0.0)}
"""The places of a callout that the keys can choose, as offsets from its target."""


class CalloutRow(QWidget):
    def __init__(self, reel: Reel, index: int) -> None:
        super().__init__()
        self._reel, self._index, self.text, self.at = reel, index, QLineEdit(), QLineEdit()
        named(self.text, f"callout_{index}", tr("The callout's text"))
        named(self.at, f"callout_at_{index}", tr("The score that it points at"))
        self.text.setMaxLength(LONGEST_CALLOUT)
        self.text.textEdited.connect(lambda text: self._revise(text=text))
        self.at.setPlaceholderText(tr("at the cutoff"))
        self.at.editingFinished.connect(self._placed)
        self.on = chooser(f"callout_on_{index}", tr("What it points at"), lambda on: self._revise(on=on))
        self.side = chooser(f"callout_side_{index}", tr("Where it stands"), self._put_beside)
        self.side.setToolTip(tr("You can also drag the callout in the frame."))
        remove = button("×", self._put, "small", tr("Remove the callout"))
        self.setLayout(
            row((self.text, 5), label(tr("points at")), (self.on, 5), (self.at, 2), self.side, remove, gap=6)
        )

    def show_shot(self, shot: Shot) -> None:
        callout = shot.scene.callouts[self._index]
        show_text(self.text, callout.text)
        show_text(self.at, "" if callout.at is None else numbers.cutoff(callout.at))
        offer(self.on, target_names(shot.results), callout.on)
        self.at.setVisible(callout.on.startswith("case.") or callout.on in CURVES)
        sides = tr("Automatic"), tr("Above it"), tr("Below it"), tr("To its left"), tr("To its right")
        titles = dict(zip(SIDES, sides, strict=True))
        side = next((name for name, offset in SIDES.items() if offset == callout.offset), "dragged")
        offer(self.side, {**titles, side: titles.get(side, tr("As dragged"))}, side)

    def _put_beside(self, side: str) -> None:
        if side in SIDES:
            self._revise(offset=SIDES[side])

    def _placed(self) -> None:
        try:
            text = self.at.text().strip()
            self._revise(at=parsing.read_number(text, tr("score")) if text else None)
        except InputError as error:
            show_refusal(self, error)

    def _revise(self, **changes: Any) -> None:
        scene = self._reel.scene
        if scene and self._index < len(scene.callouts):
            self._put(replace(scene.callouts[self._index], **changes))

    def _put(self, *instead: Callout) -> None:
        """What a callout points at is shown too."""
        if scene := self._reel.scene:
            callouts = (*scene.callouts[: self._index], *instead, *scene.callouts[self._index + 1 :])
            is_aimed = instead and instead[0].on != scene.callouts[self._index].on
            show = (*scene.parts, instead[0].part) if is_aimed and instead[0].part not in scene.parts else scene.show
            self._reel.revise(("callout", self._index, len(callouts)), callouts=callouts, show=show)


class WordsSection(Section):
    def __init__(self, store: Store, reel: Reel) -> None:
        super().__init__(store, reel)
        self.caption, self.problem = QPlainTextEdit(), label(role="bad", wrap=True)
        named(self.caption, "caption", tr("Caption"))
        self.problem.setObjectName("scene_problem")
        self.caption.setTabChangesFocus(True)
        self.caption.setPlaceholderText(
            tr("An inserted number stays live, and two stars on each side make words bold.")
        )
        self.caption.textChanged.connect(self._typed)
        insert, menu = button(tr("Insert a number"), lambda: None, "small", name="scene_insert"), QMenu(self)
        menu.aboutToShow.connect(partial(self._list_figures, menu))
        insert.setMenu(menu)
        self.add_callout = button(tr("Add a callout"), self._add_callout, "small")
        self._rows = [CalloutRow(reel, index) for index in range(MOST_CALLOUTS)]
        self.room = Room(*SHAPES["16:9"])
        top = row(label(tr("Caption"), "title"), 1, insert, self.add_callout, gap=6)
        self.setLayout(column(top, self.caption, *self._rows, 1, self.problem, gap=4))

    def show_shot(self, shot: Shot) -> None:
        scene = shot.scene
        self.caption.setFixedHeight(self.store.theme.px(58))
        if self.caption.toPlainText() != scene.caption:
            with QSignalBlocker(self.caption):
                self.caption.setPlainText(scene.caption)
        self.add_callout.setEnabled(len(scene.callouts) < MOST_CALLOUTS and not scene.is_title)
        most = max(len(each.callouts) for each in (scene, *self.reel.scenes))
        for index, each in enumerate(self._rows):
            policy = each.sizePolicy()
            policy.setRetainSizeWhenHidden(index < most)  # so that the frame holds still while the story plays
            each.setSizePolicy(policy)
            each.setVisible(index < len(scene.callouts) and not scene.is_title)
            if index < len(scene.callouts):
                each.show_shot(shot)
        self.problem.setText(fault_of(shot, self.room))

    def place_callout(self, callout: Callout, offset: QPointF) -> None:
        if scene := self.reel.scene:
            placed = replace(callout, offset=(round(offset.x(), 0), round(offset.y(), 0)))
            self.reel.revise(callouts=tuple(placed if each == callout else each for each in scene.callouts))

    def _typed(self) -> None:
        text, scene = self.caption.toPlainText(), self.reel.scene
        if scene and len(text) > max(LONGEST_CAPTION, len(scene.caption)):
            self.reel.changed.emit()
            self.problem.setText(tr("A caption can have at most {most} characters.", most=LONGEST_CAPTION))
        else:
            self.reel.revise("caption", caption=text)

    def _list_figures(self, menu: QMenu) -> None:
        menu.clear()
        results = self.store.results
        prices = {"miss_cost": tr("A miss"), "false_alarm_cost": tr("A false alarm")}
        for names in (dot_figure_names(results), figure_names(results), prices):
            menu.addSeparator()
            for name, title in names.items():
                value = plain(live(f"{{{name}}}", results))
                menu.addAction(literal(f"{title}\t{value}"), partial(self._insert, f"{{{name}}}"))
        menu.addSeparator()
        nouns = menu.addMenu(tr("A count with its noun, for one or many"))
        forms = "|".join(re.sub(r"[{}|]", "", noun) for noun in (results.words.case, results.words.cases))
        for name in ("flagged", *CELLS):
            text = f"{{{name}}} {{{name}|{forms}}}"
            title = f"{figure_names(results)[name]}\t{plain(live(text, results))}"
            nouns.addAction(literal(title), partial(self._insert, text))

    def _insert(self, text: str) -> None:
        self.caption.insertPlainText(text)
        self.caption.setFocus()

    def _add_callout(self) -> None:
        if shot := self.reel.shot:
            scene = shot.scene
            shown = [on for on in target_names(shot.results) if Callout("", on).part in scene.parts]
            counts = shown_outcomes(shot.results)
            idle = {
                *(each.on for each in scene.callouts),
                *(f"pile.{cell}" for cell in CELLS if not counts.count(cell)),
            }
            on = next((on for on in shown if on not in idle), "cutoff")
            self.reel.revise(callouts=(*scene.callouts, Callout(tr("Look here"), on)))
            field = self._rows[len(scene.callouts)].text
            field.setFocus()
            field.selectAll()
