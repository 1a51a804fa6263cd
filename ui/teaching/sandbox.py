"""Sliders that invent a data set."""

import weakref
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QBoxLayout, QLabel, QWidget

from engine.analysis.results import Results, start, with_recall
from engine.analysis.work import Sliders
from engine.progress import Progress
from engine.source import beyond_the_scores
from engine.teaching.sandbox import AUCS, RATES, SIZES, Sandbox
from engine.text import numbers
from engine.text.sentences import tr
from ui.filing.loader import Loader
from ui.state.document import Document, OpenWork
from ui.widgets.controls import Slider, button, label, switch
from ui.widgets.panel import Panel, column, row
from ui.widgets.text import Facts, note
from ui.wording.tables import Fact

ENOUGH_POSITIVES = 50


class SandboxSliders(QWidget):
    """`changed` gets a field of `Sliders` by its name."""

    def __init__(self, changed: Callable[..., object], follows_drag: bool = True) -> None:
        super().__init__()
        self.by_name: dict[str, Slider] = {}
        self._changed = changed
        self._shown: dict[str, tuple[QLabel, Callable[[float], str]]] = {}
        self.setLayout(
            column(
                self._slider("size", tr("Cases"), [float(size) for size in SIZES], numbers.count),
                self._slider("rate", tr("How common positives are"), RATES, numbers.short_percent),
                self._slider("auc", tr("How good the model is (AUC)"), AUCS, lambda auc: numbers.fixed(auc, 2)),
                gap=10 if follows_drag else 0,
            )
        )
        for slider in self.by_name.values():
            slider.setTracking(follows_drag)

    def show_values(self, values: Sliders) -> None:
        for name, (shown, write) in self._shown.items():
            shown.setText(write(getattr(values, name)))
            self.by_name[name].show_value(getattr(values, name))

    def _slider(self, name: str, title: str, values: list[float], write: Callable[[float], str]) -> QBoxLayout:
        shown = label("", "title")

        def moved(value: float, _gesture: object) -> None:
            shown.setText(write(value))
            self._changed(**{name: int(value) if name == "size" else value})

        self._shown[name], self.by_name[name] = (shown, write), Slider(title, values, moved)
        self.by_name[name].sliderMoved.connect(lambda index: shown.setText(write(values[index])))
        return column(row((label(title), 1), shown), self.by_name[name], gap=0)


class SandboxPage(Panel):
    def __init__(self, document: Document, loader: Loader) -> None:
        super().__init__(document.store)
        self._document, self._loader, self.recipe, self._holds_recall = document, loader, Sandbox(), True
        self.made_with = self.recipe  # the sliders of the cases that show
        self._recall: float | None = None
        self._left_at: float | None = None
        self._visit: Callable[[], object] = lambda: None
        sliders = SandboxSliders(self._invent)
        sliders.show_values(self.recipe)
        self.sliders = sliders.by_name
        hold = switch(self, tr("Move the cutoff to keep the recall"), lambda _: self._holds_recall, self._hold)
        hint = note(self.store, self._hint, 52)
        self.setLayout(
            column(
                sliders,
                hold,
                row(button(tr("New sample"), lambda: self._invent(seed=self.recipe.seed + 1), "primary"), 1),
                hint,
                (Facts(self.store, _facts), 1),
                gap=10,
            )
        )
        self.setFocusProxy(self.sliders["rate"])

    @property
    def is_open(self) -> bool:
        """Whether the open work is the one that the sliders make."""
        return self._visit() is self._document.current

    def begin(self, then: Callable[[], object]) -> None:
        def visit(results: Results) -> None:
            opened = OpenWork(results, is_visit=True)
            self._visit, self.made_with = weakref.ref(opened), self.recipe
            self._loader.show(opened, then)

        self._loader.run(lambda progress: start(self.recipe.cases(progress), {}, progress), visit)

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

        self._loader.run(invent, partial(self._take, recipe))

    def _take(self, recipe: Sandbox, results: Results) -> None:
        self._left_at, self.made_with = results.current.cutoff, recipe
        self._document.revise(results)

    def _hint(self, results: Results) -> str:
        if (few := results.sweep.positives) < ENOUGH_POSITIVES:
            return tr("With so few positives ({count}), luck moves every figure. Try more cases.", count=few)
        return tr(
            "Make the positives rarer. The model is as good as before, so the AUC stays, yet precision collapses."
        )


def _facts(results: Results) -> list[Fact]:
    auc, outcomes = results.study.main.auc, results.outcomes
    return [
        Fact(tr("AUC of this sample"), numbers.fixed(auc.value if auc else None, 2)),
        Fact(tr("Recall"), numbers.percent(outcomes.recall)),
        Fact(tr("Precision"), numbers.percent(outcomes.precision)),
    ]
