"""Sliders that invent a data set."""

import weakref
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QBoxLayout

from engine.analysis.results import Results, start, with_recall
from engine.progress import Progress
from engine.source import beyond_the_scores
from engine.teaching.sandbox import AUCS, RATES, SIZES, Sandbox
from engine.text import numbers
from ui.widgets.controls import Slider, button, label, switch
from ui.widgets.panel import Panel, column, row
from ui.widgets.text import Facts, note
from ui.wording.tables import Fact

if TYPE_CHECKING:
    from ui.shell.window import Window

ENOUGH_POSITIVES = 50
HINT = "Make the positives rarer. The model is as good as before, so the AUC stays, yet precision collapses."
ONE_DATA_SET = "Scenes do not keep these sliders. They all play on the cases that are open now."


class SandboxPage(Panel):
    def __init__(self, window: "Window") -> None:
        super().__init__(window.store)
        self._window, self.recipe, self._holds_recall = window, Sandbox(), True
        self._recall: float | None = None
        self._left_at: float | None = None
        self._made: Callable[[], object] = lambda: None
        self.sliders: dict[str, Slider] = {}
        hold = switch(self, "Move the cutoff to keep the recall", lambda _: self._holds_recall, self._hold)
        hint = note(self.store, self._hint, 52)
        window.documents.scenes_changed.connect(lambda: hint.present(self.store.results))
        self.setLayout(
            column(
                self._slider("size", "Cases", [float(size) for size in SIZES], numbers.count),
                self._slider("rate", "How common positives are", RATES, numbers.short_percent),
                self._slider("auc", "How good the model is (AUC)", AUCS, "{:.2f}".format),
                hold,
                row(button("New sample", lambda: self._invent(seed=self.recipe.seed + 1), "primary"), 1),
                hint,
                (Facts(self.store, _facts), 1),
                gap=10,
            )
        )
        self.setFocusProxy(self.sliders["rate"])

    @property
    def has_the_stage(self) -> bool:
        """Whether the open cases are the ones that the sliders made."""
        return self._made() is self.store.results.study.cases

    def begin(self) -> None:
        self._window.documents.clear()
        self._window.loader.run(lambda progress: start(self.recipe.cases(progress), {}, progress), self._open)

    def _slider(self, name: str, title: str, values: list[float], write: Callable[[float], str]) -> QBoxLayout:
        shown = label(write(getattr(self.recipe, name)), "title")

        def moved(value: float, _gesture: object) -> None:
            shown.setText(write(value))
            self._invent(**{name: int(value) if name == "size" else value})

        slider = self.sliders[name] = Slider(title, values, moved)
        slider.show_value(getattr(self.recipe, name))
        return column(row((label(title), 1), shown), slider, gap=0)

    def _hold(self, on: bool) -> None:
        self._holds_recall = on

    def _invent(self, **changed: Any) -> None:
        self.recipe = recipe = replace(self.recipe, **changed)
        before = self.store.results
        if before.current.cutoff != self._left_at:  # the user has moved it since
            self._recall = before.outcomes.recall
        recall = self._recall if self._holds_recall and "seed" not in changed else None
        chosen = {**beyond_the_scores(before.settings), "cutoff": before.settings.cutoff}

        def invent(progress: Progress) -> Results:
            results = start(recipe.cases(progress), chosen, progress)
            return with_recall(results, recall) if recall else results

        self._window.loader.run(invent, self._take)

    def _take(self, results: Results) -> None:
        self._left_at = results.current.cutoff
        self._open(results)

    def _open(self, results: Results) -> None:
        self._made = weakref.ref(results.study.cases)
        self.store.open(results)

    def _hint(self, results: Results) -> str:
        if results.sweep.positives < ENOUGH_POSITIVES:
            return f"With so few positives ({results.sweep.positives}), luck moves every figure. Try more cases."
        return ONE_DATA_SET if self._window.documents.scenes else HINT


def _facts(results: Results) -> list[Fact]:
    auc, outcomes = results.study.main.auc, results.outcomes
    return [
        Fact("AUC of this sample", numbers.fixed(auc.value if auc else None, 2)),
        Fact("Recall", numbers.percent(outcomes.recall)),
        Fact("Precision", numbers.percent(outcomes.precision)),
    ]
