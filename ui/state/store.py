"""The one place that holds the state. Input calls it; it tells the visible panels."""

import time
from collections.abc import Callable
from dataclasses import fields
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QObject, QVariantAnimation, Signal
from PySide6.QtGui import QGuiApplication

from engine.analysis.assumptions import Assumptions
from engine.analysis.motion import between, eased
from engine.analysis.recommendation import Recommendation
from engine.analysis.results import Results, carried_over, results_of
from engine.analysis.settings import Preparation, Settings
from engine.analysis.study import Study, prepare, ranked_for
from engine.geometry.stops import Stop
from engine.progress import Progress, unwatched
from engine.text.errors import InputError
from engine.text.numbers import places_of
from ui.state.history import History
from ui.state.worker import Refused, Worker, in_turn, is_working, raise_error
from ui.theme import Theme

QUICK_ROWS = 50_000
"""Up to this many rows, counting again takes less than a frame, and needs no worker."""
GLIDE_MS, FRAME_MS = 260, 16
REST_S = 0.15
"""Slow work on many rows pauses until a dragged cutoff has been still this long."""
_PREPARATION = {field.name for field in fields(Preparation)}
_ASSUMPTIONS = {field.name for field in fields(Assumptions)}

Value = TypeVar("Value")
OnChange = Callable[[Settings], object]
"""Told the settings that a change has replaced."""


class Store(QObject):
    """The store holds the `Results` that are on show, with their undo history and the theme.

    Input never changes a widget directly. It calls `change` or `move`, the store works out new results from the new
    settings, and the visible panels present them. A change that is not valid is refused, and the results stay.

    With more than `QUICK_ROWS` rows, a change that needs a new `Study` is made on a worker, and the old results show
    until it is done.
    """

    changed = Signal()
    stepped = Signal()  # as `changed`, but only once in a drag
    leaving = Signal()  # other data is about to open
    opened = Signal()
    restyled = Signal()

    if not TYPE_CHECKING:  # as in `Panel`
        __getattribute__ = object.__getattribute__

    def __init__(
        self, results: Results, theme: Theme, parent: QObject | None = None, refused: Refused = raise_error
    ) -> None:
        """`refused` hears of a change that makes no sense, perhaps later and from a worker."""
        super().__init__(parent)
        self._refused = refused
        self.results, self.theme = results, theme
        self.home = results.settings  # where Reset goes
        self.history: History[Settings] = History()
        self.followers: dict[Callable[[], None], bool] = {}  # and whether each minds a mere move
        self.pointed: str | None = None  # the tile or metric under the pointer
        self.cutoff_places = 0  # the decimals to keep room for, so that text holds still in a drag
        self.has_motion = True
        self.counter = Worker(self)
        self._waiting: dict[str, Any] = {}  # the change that the counter is working on
        self._from_workers: dict[str, tuple[object, Any]] = {}
        self._workers: dict[str, Worker] = {}
        self._flight: tuple[Results, Settings] | None = None
        self._dragged_at = -REST_S
        self._animation = QVariantAnimation(self)
        self._animation.setStartValue(0.0)
        self._animation.setEndValue(1.0)
        self._animation.valueChanged.connect(self._fly)
        self.show(results)

    @property
    def settings(self) -> Settings:
        return self.results.settings

    @property
    def lit(self) -> str | None:
        return self.pointed or self.settings.display.spotlight

    @property
    def is_busy(self) -> bool:
        return self._flight is not None or is_working(self)

    def open(self, results: Results) -> None:
        """Replace the data set, and forget all that belonged to the last."""
        self.leaving.emit()
        self._flight = None
        for worker in self.findChildren(Worker):
            worker.cancel()
        self._from_workers.clear()
        self.home, self.history = results.settings, History()
        self.show(results)
        self.opened.emit()

    def change(self, gesture: object = None, **chosen: Any) -> None:
        """Set some fields as one step of undo. Nonsense is refused with a message, and changes nothing."""
        self._change(chosen, lambda before: self.history.record(before, gesture))

    def change_quietly(self, **chosen: Any) -> None:
        """A change that is not worth a step of undo, such as opening a tab."""
        self._change(chosen, lambda _before: None)

    def move(self, stop: Stop, gesture: object = None, review: bool = False) -> None:
        """Put a cutoff on a stop. The stop knows its row, so nothing is searched."""
        self.finish_glide()
        cutoff, row = stop
        self._move_to(self.results.moved(cutoff, review), cutoff, None if review else row, gesture)

    def move_in(self, segment: str, cutoff: float | None, gesture: object = None) -> None:
        """Put the cutoff of one segment there, and leave those of the others."""
        self.finish_glide()
        if cutoff != self.results.decision.rule.within(segment).cutoff:
            self._move_to(self.results.moved_in(segment, cutoff), cutoff, None, gesture)

    def _move_to(self, settings: Settings, cutoff: float | None, row: int | None, gesture: object) -> None:
        if not self._is_quick and QGuiApplication.mouseButtons():
            self._dragged_at = time.monotonic()
        before = self.settings
        if settings.cutoffs != before.cutoffs:
            is_same_kind = bool(settings.segment_cutoffs) == bool(before.segment_cutoffs)
            is_new_step = self.history.record(before, gesture)
            places = min(max(self.cutoff_places if gesture else 0, places_of(cutoff or 0)), 4)
            self.show(self.results.changed(settings, row), places, is_move=is_same_kind)
            if is_new_step:
                self.stepped.emit()

    def go_to(self, cutoff: float | None) -> None:
        self.finish_glide()
        self.glide(self.results.moved(cutoff))

    def follow_recommendation(self) -> None:
        """Go to the recommended rule. A pair of cutoffs is found on a worker first."""
        self.finish_glide()

        def go(_: object = None) -> None:
            cheapest = self.results.moved(self.results.plan.policies.workable.cutoff)
            self.glide(self.results.recommended() or cheapest)

        if self.results.recommendation.is_pair or (self.results.recommendation.is_slow and not self._is_quick):
            self._worker("cheapest").start(self.results.recommendation.worked_out, go, self._refuse)
        else:
            go()

    def recommendation(self) -> Recommendation | None:
        """Return the recommendation, or None while a worker is still finding it."""
        lazy = self.results.recommendation
        has_many_models = len(lazy.plan.study.models.compared) > 1
        is_slow = lazy.plan.has_tiers or (lazy.is_slow and (has_many_models or not self._is_quick))
        return self.from_worker("recommendation", lazy, partial(_with_verdicts, lazy)) if is_slow else lazy

    def has_contest(self) -> bool:
        """Say whether there are models to compare, and no worker is still comparing them."""
        if not self.results.study.models.compared:
            return False
        contest = self.results.plan.contest
        return self._is_quick or self.from_worker("contest", contest, contest.worked_out) is not None

    def glide(self, target: Settings, milliseconds: int = GLIDE_MS) -> None:
        """Go to `target` as one step of undo, easing there where motion is on."""
        self.finish_glide()
        target = target.with_notes_of(self.settings)
        is_slow = not (self._is_quick or self.results.study.serves(target)) or self._has_slow_verdict(target)
        if not self.has_motion or is_slow or target == self.settings:
            self.change(**target.flat())
            return
        self.history.record(self.settings)
        self._flight = (self.results, target)
        self._animation.stop()
        self._animation.setDuration(milliseconds)
        self._animation.start()
        self._fly(0.0)  # all that does not ease, such as the tab, is there at once

    def finish_glide(self) -> None:
        self._fly(1.0)

    def undo(self) -> None:
        self._retrace(back=True)

    def redo(self) -> None:
        self._retrace(back=False)

    def reset(self) -> None:
        self.visit(self.home)

    def visit(self, settings: Settings) -> None:
        """Go at once to a whole view that was kept, such as a scene's."""
        self.change(**settings.with_notes_of(self.settings).flat())

    def point(self, spot: str | None) -> None:
        if spot != self.pointed:
            self.pointed = spot
            self._tell()

    def restyle(self, theme: Theme) -> None:
        if theme != self.theme:
            self.theme = theme
            self.restyled.emit()
            self._tell()

    def from_worker(self, name: str, key: object, work: Callable[[Progress], Value]) -> Value | None:
        """The result of `work` for `key`, or None until a worker has it; the panels are told then."""
        if name not in self._from_workers or self._from_workers[name][0] is not key:

            def arrive(value: Value) -> None:
                self._from_workers[name] = (key, value)
                self._tell()

            self._from_workers[name] = (key, None)
            self._worker(name).start(in_turn(work, self._is_dragged), arrive, self._refuse)
        found: Value | None = self._from_workers[name][1]
        return found

    @property
    def _is_quick(self) -> bool:
        return len(self.results.study.cases.scores) <= QUICK_ROWS

    def _is_dragged(self) -> bool:
        return time.monotonic() - self._dragged_at < REST_S

    def _worker(self, name: str) -> Worker:
        if name not in self._workers:
            self._workers[name] = Worker(self)
        return self._workers[name]

    def _retrace(self, back: bool) -> None:
        self.finish_glide()
        steps = self.history.past if back else self.history.future
        if steps and steps[-1] == self.settings:  # a quiet change has come to the same, and must not block the rest
            self.history.step(back, self.settings)
            self._tell()
        elif steps:
            self._change(steps[-1].flat(), lambda before: self.history.step(back, before))

    def _change(self, chosen: dict[str, Any], record: OnChange) -> None:
        self.finish_glide()
        is_recounted = self.results.study.gain and _ASSUMPTIONS & chosen.keys()
        is_judged_again = self.settings.segment_cutoffs and {*_ASSUMPTIONS, "view"} & chosen.keys()
        if is_recounted or is_judged_again or _PREPARATION & chosen.keys():
            chosen = self._waiting = {**self._waiting, **chosen} if self.counter.is_busy else chosen
            self.counter.cancel()
        self._apply(chosen, record, self.results.study)

    def _apply(self, chosen: dict[str, Any], record: OnChange, study: Study) -> None:
        before = self.results
        try:
            settings = before.settings.replace(**chosen)
            if not study.serves(settings):
                count = partial(_recounted, study, settings)
                if not self._is_quick:
                    self.counter.start(count, lambda counted: self._apply(chosen, record, counted), self._refuse)
                    return
                study = count(unwatched)
            if study is before.study:
                results = before.changed(settings)
            else:
                is_kept = "cutoff" in chosen or (study.gain and before.study.gain)
                settings = settings if is_kept else carried_over(settings, before.sweep, study)
                results = results_of(study, settings)
        except InputError as error:
            self._refuse(error)
            return

        def arrive(_: object = None) -> None:
            if self.settings != before.settings:  # a cutoff has moved meanwhile
                self._apply(chosen, record, study)
                return
            if settings != before.settings:
                record(before.settings)
            self.show(results)

        if self._has_slow_verdict(settings) and not results.plan.segment_rules.is_worked_out:
            self.counter.start(results.plan.segment_rules.work_out, arrive, self._refuse)
        else:
            arrive()

    def _has_slow_verdict(self, settings: Settings) -> bool:
        """Say whether the view judges separate cutoffs, on so many cases that their searches belong on a worker."""
        is_judging = settings.display.view.startswith(("sure.", "policies.", "live."))
        return bool(settings.segment_cutoffs) and is_judging and not self._is_quick

    def _fly(self, share: float) -> None:
        if self._flight:
            origin, target = self._flight
            if share >= 1:
                self._flight = None
            settings = target if share >= 1 else between(origin, target, eased(share))
            self._apply(settings.flat(), lambda _before: None, self.results.study)

    def _refuse(self, error: InputError) -> None:
        self._tell()  # the field that held the nonsense shows the real value again
        self._refused(error)

    def show(self, results: Results, places: int = 0, is_move: bool = False) -> None:
        """Show `results` as they are, with room for `places` decimals of the cutoff."""
        self.results = results
        self.cutoff_places = places
        self._tell(is_move)

    def _tell(self, is_move: bool = False) -> None:
        for follow, minds_moves in list(self.followers.items()):
            if (minds_moves or not is_move) and follow in self.followers:  # an earlier one may have hidden it
                follow()
        self.changed.emit()
        if not is_move:
            self.stepped.emit()


def _with_verdicts(recommendation: Recommendation, progress: Progress) -> Recommendation:
    """Work out the recommendation, and what the verdicts that wait for it would ask of the window's thread."""
    plan = recommendation.plan
    _ = plan.goals.every, plan.study.honesty, plan.study.segment_verdicts
    return recommendation.worked_out(progress)


def _recounted(study: Study, settings: Settings, progress: Progress) -> Study:
    counted = ranked_for(prepare(study.cases, settings.preparation, progress, study), settings, progress)
    _ = counted.honesty  # which the window's thread would otherwise judge
    return counted
