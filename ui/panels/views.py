"""Every view, by the name under which saved work, lessons and `--view` know it."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from engine.analysis.results import Results
from engine.analysis.timeline import RATES
from engine.text.sentences import Text, tr
from ui.panels import view_controls as controls
from ui.panels.exhibit import Evidence, View
from ui.panels.policy_tables import PolicyTable, pickable
from ui.panels.segment_presets import presets_table
from ui.plots.benefit import BenefitChart
from ui.plots.calibration import Reliability, RepairCurve
from ui.plots.cost import CostCurve, ResampledCost, bootstrap_of
from ui.plots.live_test import PowerCurve, SavingLine, TrialsChart
from ui.plots.periods import PeriodChart
from ui.plots.ranking import GAINS, PRECISION_RECALL, ROC, RankingCurve, RatesChart, TallyChart
from ui.plots.segments import SegmentRates, shown_segment
from ui.plots.sensitivity import SensitivityChart
from ui.plots.uncertainty import ComparedCosts, IntervalBars, SavingBar
from ui.state.store import Store
from ui.widgets.panel import Panel, column
from ui.widgets.table import LiveTable
from ui.wording import (
    benefit,
    calibration,
    goals,
    live_test,
    methods,
    models,
    periods,
    policies,
    ranking,
    segment_cutoffs,
    segments,
)
from ui.wording import uncertainty as sure
from ui.wording.operation import costs_assumed
from ui.wording.rates import cutoff_facts, money_caught
from ui.wording.tables import Fact, Table

Words = TypeVar("Words")


def _of(write: Callable[[Results], Words]) -> Callable[[Store], Words]:
    return lambda store: write(store.results)


def _chart(make: Callable[..., QWidget], *more: object) -> Evidence:
    return lambda owner: make(owner.store, *more)


def _beyond_the_rates(store: Store) -> list[Fact]:
    """The window has the rates beside every view, so only a frame repeats them."""
    return cutoff_facts(store.results) if store.theme.is_for_export else money_caught(store.results.decision.listed)


def _show_only(store: Store, segment: str) -> None:
    store.change(segment=None if segment == store.settings.display.segment else segment)


def _segment_table(owner: Panel) -> LiveTable:
    name = tr("Counts by segment; a click shows only that segment's dots, and a click on a heading, or S, sorts")
    return LiveTable(owner, name, segments.segment_table, partial(_show_only, owner.store), shown_segment)


def _models_sentence(store: Store) -> str:
    is_waiting = store.results.study.models.compared and not store.has_contest()
    return tr("Comparing the models") if is_waiting else models.models_sentence(store.results)


def _models_table(owner: Panel) -> Panel:
    """No move of the cutoff changes it, so it is bound to a panel that hears of none."""
    store, still = owner.store, Panel(owner.store)
    table = LiveTable(
        still,
        tr("Models; a click or Enter makes one the main model"),
        lambda results: models.models_table(results) if store.has_contest() else Table(()),
        lambda name: store.change(model=name),
        lambda results: results.study.scores.chosen,
    )
    still.setLayout(column((table, 1)))
    return still


def band_table(owner: Panel) -> LiveTable:
    return LiveTable(owner, tr("Bands of scores"), calibration.band_table, picked=calibration.band_of_cutoff)


def tier_table(owner: Panel) -> LiveTable:
    return LiveTable(owner, tr("Tiers"), policies.tier_table)


def is_measured(results: Results) -> bool:
    """Say whether the scores are probabilities, so that their calibration can be measured."""
    return results.study.main.calibration is not None


def _has_costs(results: Results) -> bool:
    return results.assumptions.has_costs


def _calibration(title: Text, evidence: Evidence, has_facts: bool) -> View:
    """Scores that are not probabilities still have a real rate, which the repair's curve shows."""
    return View(
        title=title,
        sentence=_of(calibration.calibration_sentence),
        method=methods.CALIBRATION,
        evidence=(evidence,),
        facts=_of(calibration.calibration_facts) if has_facts else None,
        when=is_measured,
        otherwise=_chart(RepairCurve),
        controls=lambda owner: (controls.shown(owner, lambda now: not is_measured(now), *controls.repair(owner)),),
        note=calibration.repair_offer,
    )


def _segments(title: Text, evidence: Evidence, note: Callable[[Results], str] | None) -> View:
    return View(
        title=title,
        sentence=_of(segments.segments_sentence),
        method=methods.SEGMENTS,
        evidence=(evidence,),
        when=lambda results: results.study.models.segments,
        controls=controls.segments,
        note=note,
    )


def _periods(title: Text, evidence: tuple[Evidence, ...], note: Callable[[Results], str] | None) -> View:
    return View(
        title=title,
        sentence=_of(periods.steadiness_sentence),
        method=methods.PERIODS,
        evidence=evidence,
        when=lambda results: results.study.cases.dates is not None,
        controls=controls.dates,
        note=note,
    )


def _period_table(owner: Panel) -> LiveTable:
    return LiveTable(owner, tr("Counts by period"), periods.period_table)


VIEWS = {
    "outcomes": View(title=Text("Total cost"), under_dots=CostCurve),
    "ranking.rates": View(
        title=Text("Precision, recall and F1"),
        is_for_one_cutoff=True,
        sentence=_of(ranking.rates_sentence),
        under_dots=RatesChart,
        facts=_beyond_the_rates,
    ),
    "ranking.benefit": View(
        title=Text("Decision curve"),
        is_for_one_cutoff=True,
        sentence=_of(benefit.benefit_sentence),
        under_dots=BenefitChart,
        facts=_of(benefit.benefit_facts),
        when=lambda results: results.sweep.has_probabilities,
    ),
    "policies.compare": View(title=Text("Policies"), evidence=(_chart(PolicyTable),)),
    "policies.costs": View(
        title=Text("Assumptions"),
        under_dots=CostCurve,
        facts=_of(policies.costs_facts),
        note=costs_assumed,
    ),
    "policies.goals": View(
        title=Text("Goals"),
        sentence=_of(goals.goals_sentence),
        method=methods.GOALS,
        evidence=(lambda owner: pickable(owner, tr("Goals; a click applies a row"), goals.goal_table),),
        controls=controls.requirements,
    ),
    "policies.tiers": View(
        title=Text("Tiers"),
        is_for_one_cutoff=True,
        sentence=_of(policies.tiers_sentence),
        evidence=(tier_table,),
        controls=controls.tiers,
        note=policies.tiers_note,
    ),
    "ranking.roc": View(
        title=Text("ROC and AUC"),
        sentence=_of(ranking.auc_sentence),
        evidence=(_chart(RankingCurve, ROC),),
        facts=_of(ranking.roc_facts),
    ),
    "ranking.precision-recall": View(
        title=Text("Precision-recall"),
        sentence=_of(ranking.precision_recall_sentence),
        evidence=(_chart(RankingCurve, PRECISION_RECALL),),
        facts=_of(ranking.precision_recall_facts),
    ),
    "ranking.gains": View(
        title=Text("Gains and lift"),
        sentence=_of(ranking.gains_sentence),
        evidence=(_chart(RankingCurve, GAINS),),
        facts=_of(ranking.gains_facts),
        controls=controls.tops,
    ),
    "ranking.pairs": View(
        title=Text("Draw a pair"),
        sentence=_of(ranking.pairs_sentence),
        evidence=(_chart(TallyChart),),
        facts=_of(ranking.pairs_facts),
        when=lambda results: results.study.main.auc,
        controls=controls.pairs,
    ),
    "calibration.reliability": _calibration(Text("Reliability"), _chart(Reliability), has_facts=True),
    "calibration.bands": _calibration(Text("Bands of scores"), band_table, has_facts=False),
    "calibration.distort": View(
        title=Text("Distort"),
        sentence=_of(calibration.distortion_sentence),
        evidence=(_chart(Reliability),),
        facts=_of(calibration.distortion_facts),
        when=lambda results: results.study.can_distort,
        controls=controls.power,
    ),
    "calibration.repair": View(
        title=Text("Repair"),
        sentence=_of(calibration.repair_sentence),
        evidence=(_chart(RepairCurve),),
        facts=_of(calibration.distortion_facts),
        controls=controls.repair,
        note=lambda _: tr("It keeps the order but ties some scores, so the AUC can rise a little."),
    ),
    "sure.saving": View(
        title=Text("Against doing nothing"),
        sentence=lambda store: sure.saving_sentence(store.results) if store.recommendation() else "",
        method=methods.RESAMPLING,
        evidence=(_chart(SavingBar),),
        when=_has_costs,
        controls=controls.costs,
        note=sure.saving_note,
    ),
    "sure.intervals": View(
        title=Text("Intervals"),
        sentence=_of(sure.intervals_sentence),
        method=methods.INTERVALS,
        evidence=(_chart(IntervalBars),),
        facts=_of(sure.interval_facts),
    ),
    "sure.resample": View(
        title=Text("Other samples"),
        sentence=lambda store: sure.resample_sentence(store.results, bootstrap_of(store)),
        method=methods.RESAMPLING,
        evidence=(_chart(ResampledCost),),
        facts=lambda store: sure.other_sample_facts(store.results, bootstrap_of(store)),
        controls=controls.samples,
        note=lambda _: tr("The band holds 95% of the samples' costs, and the green bar 95% of their cheapest cutoffs."),
    ),
    "sure.held-out": View(
        title=Text("Held-out rows"),
        sentence=_of(sure.held_out_sentence),
        method=methods.HELD_OUT,
        evidence=(lambda owner: LiveTable(owner, tr("Validation and test rows"), sure.held_out_table),),
        facts=_of(sure.held_out_facts),
        is_stacked=True,
        when=lambda results: results.study.models.test,
        controls=controls.split,
    ),
    "policies.sensitivity": View(
        title=Text("If costs are off"),
        is_for_one_cutoff=True,
        sentence=_of(policies.sensitivity_sentence),
        evidence=(_chart(SensitivityChart),),
        note=policies.sensitivity_note,
    ),
    "policies.capacity": View(
        title=Text("Capacity"),
        is_for_one_cutoff=True,
        sentence=_of(policies.capacity_sentence),
        evidence=(_chart(CostCurve),),
        facts=_of(policies.capacity_facts),
        controls=controls.capacity,
        note=policies.capacity_note,
    ),
    "live.saving": View(
        title=Text("Break-even"),
        sentence=_of(live_test.saving_sentence),
        evidence=(_chart(SavingLine),),
        facts=_of(live_test.saving_facts),
        when=_has_costs,
        controls=controls.success,
        note=live_test.saving_explanation,
    ),
    "live.plan": View(
        title=Text("Plan the test"),
        sentence=_of(live_test.plan_sentence),
        method=methods.EXPERIMENT,
        evidence=(_chart(PowerCurve),),
        facts=_of(live_test.plan_facts),
        controls=controls.live_test,
    ),
    "live.simulate": View(
        title=Text("Simulate"),
        sentence=_of(live_test.trials_sentence),
        evidence=(_chart(TrialsChart),),
        facts=_of(live_test.trial_facts),
        controls=controls.trials,
    ),
    "segments": _segments(
        Text("Segments"), lambda owner: SegmentRates(owner, partial(_show_only, owner.store)), segments.chart_key
    ),
    "segments.table": _segments(Text("Counts by segment"), _segment_table, None),
    "segments.cutoffs": View(
        title=Text("A cutoff for each"),
        sentence=lambda store: segment_cutoffs.cutoffs_sentence(store.results, not store.theme.is_for_audience),
        evidence=(presets_table,),
        when=lambda results: results.can_part_cutoffs,
        controls=controls.segments,
        note=segment_cutoffs.presets_note,
    ),
    "periods": _periods(
        Text("Over time"), tuple(_chart(PeriodChart, figure) for figure in (*RATES, "cost")), periods.chart_key
    ),
    "periods.table": _periods(Text("Counts by period"), (_period_table,), None),
    "sure.compare": View(
        title=Text("Models"),
        sentence=_models_sentence,
        method=methods.MODELS,
        evidence=(_models_table, _chart(ComparedCosts)),
        when=lambda results: results.study.models.other,
        controls=controls.models,
        note=models.models_note,
    ),
    "sure.rival": View(
        title=Text("The closest rival"),
        sentence=_of(sure.comparison_sentence),
        method=methods.COMPARISON,
        evidence=(_chart(RankingCurve, ROC, True),),
        when=lambda results: results.study.models.other,
        controls=controls.models,
    ),
}
"""In the order of the tabs."""
