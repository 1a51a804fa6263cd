"""Sliders that invent a data set."""

import weakref
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QBoxLayout, QLabel, QWidget

from engine.analysis.results import Results, start, with_recall
from engine.analysis.work import Sliders
from engine.counting.ledger import ledger_for
from engine.progress import Progress
from engine.teaching.sandbox import AUCS, PAPER, PAPER_CUTOFF, PAPER_PREVALENCE, RATES, SIZES, Sandbox
from engine.text import numbers
from engine.text.sentences import tr
from ui.filing.loader import Loader
from ui.state.document import Document, OpenWork
from ui.widgets.controls import SHARE, Field, Slider, button, form, label, switch
from ui.widgets.flow import flow
from ui.widgets.panel import Panel, column, explain, row
from ui.widgets.table import LiveTable
from ui.widgets.text import note
from ui.wording.rates import diagnostic_facts, metric_name
from ui.wording.tables import Fact, Row, Table

ENOUGH_POSITIVES = 50


def _paper_view(prevalence: float) -> dict[str, Any]:
    """Return the settings that make the sandbox's cases a paper's test."""
    return {"cutoff": PAPER_CUTOFF, "base_rate": prevalence}


class SandboxSliders(QWidget):
    """When one of these sliders moves, `changed` gets its field of `Sliders` as a keyword argument."""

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


class _ShareField(Field):
    """This field edits one of a paper's figures, which is not a setting."""

    def __init__(
        self, owner: Panel, title: str, now: Callable[[], float | None], take: Callable[[float], None]
    ) -> None:
        self._now, self._take = now, take
        super().__init__(owner, "base_rate", SHARE)
        self.setAccessibleName(title)

    def written(self, results: Results) -> str:
        return numbers.short_percent(self._now() or 0)

    def take(self, value: float) -> None:
        self._take(value)


class SandboxPage(Panel):
    def __init__(self, document: Document, loader: Loader) -> None:
        super().__init__(document.store)
        self._document, self._loader, self.recipe = document, loader, Sandbox()
        self.made_with = self.recipe  # the sliders of the cases that show
        self._is_fixed, self._pinned = True, self.recipe.rate
        self._recall: float | None = None
        self._left_at: float | None = None
        self._visit: Callable[[], object] = lambda: None
        self._sliders = SandboxSliders(self._slide)
        self.sliders = self._sliders.by_name
        self.bind(lambda results: self._sliders.show_values(replace(self.recipe, rate=min(self._rate(results), 0.5))))
        fixed = switch(self, tr("Keep the same test"), lambda _: self._is_fixed, self._fix)
        fixed.setObjectName("fixed_test")
        explain(fixed, tr("Unticked, the model is built again for each base rate, and the cutoff keeps the recall."))
        self._pin = button(tr("Pin as before"), self._pin_rate, name="pin")
        self.minds_moves = True
        self._before_paper = self.recipe
        from_paper = switch(self, tr("Use a paper's figures"), lambda _: self._is_paper, self._use_paper)
        from_paper.setObjectName("from_paper")
        new_sample = button(tr("New sample"), lambda: self._invent(seed=self.recipe.seed + 1), "primary")
        sliding, paper = QWidget(), self._paper_fields()
        sliding.setLayout(column(self._sliders, fixed, flow(new_sample, self._pin, gap=8), gap=10))
        self.bind(lambda _: sliding.setHidden(self._is_paper))
        self.bind(lambda _: paper.setHidden(not self._is_paper))
        self.setLayout(
            column(
                from_paper,
                sliding,
                paper,
                note(self.store, self._hint, 52),
                (LiveTable(self, tr("Before and now"), self._table), 1),
                gap=10,
            )
        )
        self.setFocusProxy(self.sliders["rate"])

    @property
    def is_open(self) -> bool:
        """Whether the open work is the one that the sliders make."""
        return self._visit() is self._document.current

    def take_over(self, old: "SandboxPage") -> None:
        """Goes on where a page in other words left off."""
        self.recipe, self.made_with, self._visit = old.recipe, old.made_with, old._visit
        self._is_fixed, self._pinned = old._is_fixed, old._pinned
        self._recall, self._left_at, self._before_paper = old._recall, old._left_at, old._before_paper
        self._pin.setEnabled(self._is_fixed)

    def begin(self, then: Callable[[], object]) -> None:
        def visit(results: Results) -> None:
            opened = OpenWork(results, is_visit=True)
            self._visit, self.made_with = weakref.ref(opened), self.recipe
            self._loader.show(opened, then)

        chosen = _paper_view(PAPER_PREVALENCE) if self._is_paper else {}
        self._loader.run(lambda progress: start(self.recipe.cases(progress), chosen, progress), visit)

    @property
    def _is_paper(self) -> bool:
        return self.recipe.sensitivity is not None

    def _paper_fields(self) -> QWidget:
        def field(name: str, title: str, now: Callable[[], float | None]) -> tuple[str, Field]:
            made = _ShareField(self, title, now, partial(self._type, name))
            made.setObjectName(name)
            return title, made

        fields = QWidget()
        grid = form(
            field("paper_sensitivity", tr("Sensitivity"), lambda: self.recipe.sensitivity),
            field("paper_specificity", tr("Specificity"), lambda: self.recipe.specificity),
            field("prevalence", tr("Prevalence"), lambda: self._rate(self.store.results)),
        )
        grid.setContentsMargins(0, 0, 0, 0)
        fields.setLayout(grid)
        return fields

    def _type(self, name: str, share: float) -> None:
        if name == "prevalence":
            self.store.change(base_rate=share)
        else:
            recipe = replace(self.recipe, **{name.removeprefix("paper_"): round(share, 4)})  # type: ignore[arg-type]
            self._open(recipe, _paper_view(self._rate(self.store.results)))

    def _use_paper(self, on: bool) -> None:
        if on:
            self._before_paper = self.recipe
            self._open(PAPER, _paper_view(PAPER_PREVALENCE))
        else:
            self._open(self._before_paper, {"base_rate": None})

    def _open(self, recipe: Sandbox, chosen: dict[str, Any]) -> None:
        self.recipe, chosen = recipe, self.store.settings.beyond_the_scores() | chosen
        self._loader.run(lambda progress: start(recipe.cases(progress), chosen, progress), partial(self._take, recipe))

    def _rate(self, results: Results) -> float:
        return results.assumptions.base_rate or self.recipe.rate

    def _slide(self, **changed: Any) -> None:
        """A fixed test keeps its cases, and only counts the two classes differently."""
        if self._is_fixed and "rate" in changed:
            self.store.change("base rate", base_rate=None if changed["rate"] == self.recipe.rate else changed["rate"])
        else:
            self._invent(**changed)

    def _fix(self, on: bool) -> None:
        self._is_fixed = on
        self._pin.setEnabled(on)
        if on:
            self._pin_rate()
        else:
            self._invent(rate=min(self._rate(self.store.results), 0.5))

    def _pin_rate(self) -> None:
        self._pinned = self._rate(self.store.results)
        self.present(self.store.results)

    def _invent(self, **changed: Any) -> None:
        self.recipe = recipe = replace(self.recipe, **changed)
        before = self.store.results
        if before.current.cutoff != self._left_at:  # the user has moved it since
            self._recall = before.outcomes.recall
        recall = self._recall if not self._is_fixed and "seed" not in changed else None
        chosen = {**before.settings.beyond_the_scores(), "cutoff": before.settings.cutoff}
        chosen["base_rate"] = before.settings.assumptions.base_rate if self._is_fixed else None

        def invent(progress: Progress) -> Results:
            results = start(recipe.cases(progress), chosen, progress)
            return with_recall(results, recall) if recall else results

        self._loader.run(invent, partial(self._take, recipe))

    def _take(self, recipe: Sandbox, results: Results) -> None:
        self._left_at, self.made_with = results.current.cutoff, recipe
        self._document.revise(results)

    def _hint(self, results: Results) -> str:
        if self._is_paper and results.current.row != results.sweep.row_at(PAPER_CUTOFF):
            cutoff = numbers.cutoff(PAPER_CUTOFF)
            return tr("The paper's test is the cutoff {cutoff}. What other cutoffs do is invented.", cutoff=cutoff)
        if self._is_paper:
            return tr("For the prevalence, type how common the illness is among the people whom you would test.")
        if (few := results.sweep.positives) < ENOUGH_POSITIVES:
            return tr("With so few positives ({count}), luck moves every figure. Try more cases.", count=few)
        if not self._is_fixed:
            return tr("The model is built again, as good as before, and the cutoff moves to keep the recall.")
        return tr("Make the positives rarer. The test stays the same, and so does its recall, yet precision collapses.")

    def _table(self, results: Results) -> Table:
        if not self._is_paper:
            return self._before_and_now(results)
        rates = (
            Fact(metric_name(name), numbers.percent(results.outcomes.metric(name))) for name in ("specificity", "npv")
        )
        facts = (*diagnostic_facts(results.outcomes), *rates)
        return Table(("", tr("Now")), [Row(fact.label, (fact.label, fact.value)) for fact in facts])

    def _before_and_now(self, results: Results) -> Table:
        """Both at the present cutoff, so that only the base rate tells them apart."""
        sides = [results.outcomes]
        if self._is_fixed:
            sides.insert(0, ledger_for(results.sweep, self._pinned, None).outcomes(results.current.row))
        names = {
            "base_rate": tr("Base rate"),
            "recall": tr("Recall"),
            "specificity": tr("Specificity"),
            "precision": tr("Precision"),
        }
        styles = {"precision": "strong"}
        rows = [
            Row(rate, (name, *(numbers.percent(side.metric(rate)) for side in sides)), styles.get(rate, ""))
            for rate, name in names.items()
        ]
        auc = Row("auc", (tr("AUC"), *[numbers.fixed(results.study.main.auc_value, 2)] * len(sides)))
        return Table(("", *(tr("Before"), tr("Now"))[-len(sides) :]), [*rows, auc])
