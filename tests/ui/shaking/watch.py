"""What must hold after every act, whichever it was."""

import numpy as np
import pytest
from PySide6.QtWidgets import QDialog, QWidget

from engine.counting.outcomes import CELLS
from engine.source import Source
from engine.text.sentences import tr
from tests.ui.shaking.direct import counts_and_amounts, number_in


def notes_of(settings):
    return settings.options, settings.memo


class Watch:
    def __init__(self, app):
        self.app, self.document = app, app.window.document
        self._asked_about, self._saved, self._tries, self._was_asking = set(), None, {}, False
        self._note()

    def check(self, allowed):
        """`allowed` names what the act was meant to change, of "scenes", "options" and "answers"."""
        self._counts()
        self._nothing_is_lost(allowed)
        self._saved_work_opens()
        self._note()

    def _counts(self):
        app, window = self.app, self.app.window
        stores = {app.store, window.presenter.audience.shown, *([window.editor.draft] if window.editor else [])}
        for store in stores:
            counts, amounts = counts_and_amounts(store.results)
            outcomes = store.results.decision.outcomes
            assert [float(outcomes.expected(cell)) for cell in CELLS] == pytest.approx(counts)
            assert [float(outcomes.amount(cell)) for cell in CELLS] == pytest.approx(amounts)
            if store is app.store:
                self._tiles(counts)
        for field in app.all(QWidget, "cutoff"):
            text, cutoff = field.accessibleDescription(), app.store.settings.cutoff
            assert (text if cutoff is None else number_in(text)) == (tr("nobody") if cutoff is None else cutoff)

    def _tiles(self, counts):
        is_rounded = not np.allclose(counts, np.round(counts), 0, 1e-6)
        for cell, count in zip(CELLS, counts, strict=True):
            for tile in self.app.all(QWidget, f"tile_{cell}"):
                assert number_in(tile.accessibleDescription()) == pytest.approx(count, abs=1 if is_rounded else 1e-6)

    def _nothing_is_lost(self, allowed):
        document, side = self.document, self.app.window.side
        dropped = self._works - {*document.everything} - self._asked_about
        assert not [work.name for work in dropped if work.is_modified], "unsaved work went with no question"
        if document.current is self._work:
            if "scenes" not in allowed and "scenes" not in (self._page, side.showing):
                assert document.scenes == self._scenes
            if "options" not in allowed and not self._was_asking:
                assert notes_of(self.app.store.settings) == self._meeting
        if "answers" not in allowed and not self._was_asking:
            now = self._count_tries()
            assert all(now.get(task, 0) >= tries for task, tries in self._tries.items()), "an answer was forgotten"

    def _saved_work_opens(self):
        work = self.document.current
        if work.saved is not self._saved and work.saved and not work.is_modified:
            stored = Source(work.saved.path).open()
            assert stored.scenes == work.scenes
            assert notes_of(stored.results.settings) == notes_of(work.results.settings)
            assert np.array_equal(stored.results.study.cases.scores, work.cases.scores)
            assert stored.results.decision.outcomes == work.results.decision.outcomes
            assert stored.results.decision.cost == work.results.decision.cost
        self._saved = work.saved

    def _count_tries(self):
        if "lessons" not in vars(self.app.window.side):
            return {}
        journal = self.app.window.side.lessons.journal
        return {
            (journal.student, edition, task): len(effort.tries)
            for edition, record in journal.records.items()
            for task, effort in record.efforts.items()
        } | {task: tries for task, tries in self._tries.items() if task[0] != journal.student}

    def _note(self):
        app, document = self.app, self.document
        self._work, self._scenes, self._meeting = document.current, document.scenes, notes_of(app.store.settings)
        self._works, self._page = {*document.everything}, app.window.side.showing
        self._tries = {} if self._was_asking else self._count_tries()
        self._was_asking = bool(app.all(QDialog))
        if app.top().windowTitle() == tr("Unsaved work"):
            self._asked_about |= self._works
        elif not self._was_asking and not app.window.activity.is_busy:
            self._asked_about.clear()
