"""This module does the slow work on a data set, which is to sort, count and measure it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from engine.analysis.assumptions import Assumptions
from engine.analysis.options import OPTIONS
from engine.analysis.repeated import with_repeats
from engine.analysis.scores import Score, Scores, scores_of
from engine.analysis.settings import Preparation, Settings
from engine.arrays import Bools, Floats, Ints
from engine.cases import Cases
from engine.counting.building import build_sweep
from engine.counting.ledger import ledger_for
from engine.counting.sweep import Sweep
from engine.decisions.gain import Gain
from engine.decisions.gain_fit import GainFit, fit_gain
from engine.progress import Progress, unwatched
from engine.roles import HELD, control
from engine.statistics.calibration import Repair, fit_repair
from engine.statistics.comparison import AucComparison, Scored, compare
from engine.statistics.grouping import POOL, Grouping, group
from engine.statistics.honesty import Honesty
from engine.statistics.model import Model, measure
from engine.statistics.periods import USUAL_PERIOD, by_period, distinct_days, earlier_rows, periods_covered
from engine.statistics.segments import MOST_SEGMENTS, Verdict, judge_segments
from engine.statistics.steadiness import late_periods
from engine.text.errors import InputError
from engine.text.sentences import Text, tr


@dataclass(frozen=True, eq=False)
class Models:
    """Every `Model` of a study. A `Model` is one column of scores, counted and measured on one set of rows.

    `main`, `test` and `segments` are all of the chosen scores, so a power or a repair changes them together. With a
    split, `test` is of the test rows and everything else is of the validation rows.

    `compared` holds the other scores' models by their names in `Scores`. No power or repair touches them, and
    `comparisons` tests each one's AUC against the main one's as given. A view with room for only one shows `other`.
    """

    main: Model
    test: Model | None
    segments: Grouping[Model]
    compared: dict[str, Model]
    comparisons: dict[str, AucComparison]
    gain: Gain | None = None  # with it, the main model's scores are the cases' expected gains

    @property
    def rival(self) -> str:
        """The name of the compared model with the highest AUC. It is empty if there is none."""
        return max(self.compared, key=lambda name: self.compared[name].auc_value or 0, default="")

    @property
    def other(self) -> Model | None:
        return self.compared.get(self.rival)

    @property
    def comparison(self) -> AucComparison | None:
        return self.comparisons.get(self.rival)

    def each(self, change: Callable[[Model], Model]) -> "Models":
        """Return these models with `change` applied to every table of the main one."""
        segments = replace(self.segments, models={name: change(model) for name, model in self.segments.items()})
        return replace(self, main=change(self.main), test=self.test and change(self.test), segments=segments)


@dataclass(frozen=True, eq=False)
class Study:
    """A study holds cases that are sorted and counted under one `Preparation`, with all that no cost or cutoff changes.

    The scores pass through three stages: as they were given, raised to a power, and repaired by an isotonic fit. The
    study keeps a `Model` of each stage, which is its `Sweep` with the AUC and the calibration.

    Ranking by expected gain puts the cases in another order, so it is a study of its own, whose scores as given are
    the gains. It alone depends on the costs and the base rate. It keeps the study of the model's scores as `plain`.

    Making a study is the slow step, so large data takes it on a worker. Each `Plan` then shares the study.
    """

    cases: Cases
    preparation: Preparation
    given: Models  # of the scores as they came
    unrepaired: Model  # after the power, before the repair
    repair: Repair
    models: Models  # what the user sees
    of_scores: "Study | None" = None  # where this one is of the gains
    _last_by_gain: dict[Gain, Models] = field(default_factory=dict, init=False, repr=False)
    _segments_by_period: dict[str, dict[str, dict[str, Sweep]]] = field(default_factory=dict, init=False, repr=False)
    _periods: dict[str, tuple[Grouping[Sweep], tuple[str, ...]]] = field(default_factory=dict, init=False, repr=False)

    @property
    def gain(self) -> Gain | None:
        return self.models.gain

    @property
    def plain(self) -> "Study":
        return self.of_scores or self

    @cached_property
    def ranked(self) -> Floats:
        """What the cases are ordered by: each row's score as it came, or its expected gain."""
        scores = self.scores.main.values
        return self.gain.of(self.cases, scores) if self.gain else scores

    @cached_property
    def gain_fit(self) -> GainFit:
        if self.of_scores:
            return self.of_scores.gain_fit
        cases = self.cases.without_extras().with_columns(scores=self.scores.main.values, case_ids=self.cases.case_ids)
        in_use = validation_counts(self.cases, self.preparation)
        counts = cases.counts if in_use is None else in_use
        return fit_gain(cases, counts, self.given.main.sweep.within_unit, self.preparation.seed)

    def gain_under(self, assumptions: Assumptions) -> Gain:
        ledger = ledger_for(self.plain.given.main.sweep, assumptions.base_rate, None)
        return self.gain_fit.gain(assumptions.costs.prices, ledger)

    def serves(self, settings: Settings) -> bool:
        """Whether these settings need no new count."""
        if settings.preparation != self.preparation:
            return False
        if self.cases.dates is not None and (settings.assumptions.period or USUAL_PERIOD) not in self._periods:
            return False
        return not self.gain or (settings.assumptions.has_costs and self.gain == self.gain_under(settings.assumptions))

    def periods(self, period: str | None, progress: Progress = unwatched) -> Grouping[Sweep]:
        """The scores in use, counted in each period. The held-out rows are among them."""
        return self._counted_by(period, progress)[0]

    def late_periods(self, period: str | None) -> tuple[str, ...]:
        """The latest periods, where their outcomes may not have arrived."""
        return self._counted_by(period, unwatched)[1]

    def periods_covered(self, period: str | None) -> Fraction:
        """How many periods the rows stand for. Without dates, they are one."""
        return periods_covered(self._days, period) if period and self.cases.dates is not None else Fraction(1)

    @cached_property
    def _days(self) -> Ints:
        assert self.cases.dates is not None
        return distinct_days(self.cases.dates)

    def _counted_by(self, period: str | None, progress: Progress) -> tuple[Grouping[Sweep], tuple[str, ...]]:
        cases, period = self.cases, period or USUAL_PERIOD
        if cases.dates is None:
            return Grouping(), ()

        def count(rows: Ints) -> Sweep:
            progress(tr("Counting"), None)
            part = cases.without_extras().with_columns(scores=self.ranked, case_ids=cases.case_ids).take(rows)
            return self._table_of(part)

        if period not in self._periods:
            periods = by_period(cases.reading.date or "date", cases.dates, period, count)
            self._periods[period] = periods, late_periods(periods, self.main.sweep)
        return self._periods[period]

    @property
    def main(self) -> Model:
        return self.models.main

    @cached_property
    def scores(self) -> Scores:
        return scores_of(self.cases, self.preparation)

    @property
    def model_names(self) -> tuple[str, str]:
        """The main model's column, then its rival's, which is empty if there is none."""
        rival = self.scores.by_name.get(self.given.rival)
        return self.scores.main.column, rival.column if rival else ""

    def as_given(self, cutoff: float | None) -> float | None:
        """The cutoff that makes the same split of the scores as they came, before any power or repair."""
        given, sweep = self.given.main.sweep, self.main.sweep
        if given is sweep:
            return cutoff
        return given.cutoff_for(given.row_within(sweep.outcomes(sweep.row_at(cutoff)).flagged))

    @property
    def honesty(self) -> Honesty | None:
        """Whether the scores in use are honest probabilities. A repair is judged only on rows that did not fit it."""
        if self.main.calibration is None:
            return None
        if self.preparation.repaired:
            return self.honesty_on_test_rows or "unclear"
        return self.main.calibration.verdict

    @property
    def honesty_on_test_rows(self) -> Honesty | None:
        test = self.models.test
        return test.calibration.verdict if test and test.calibration else None

    @cached_property
    def segment_verdicts(self) -> dict[str, Verdict]:
        return judge_segments(self.main.sweep, self.models.segments)

    @cached_property
    def test_segments(self) -> dict[str, Sweep]:
        """Count each segment's test rows, on the scores in use. The pooled ones stay together."""
        test = _split(self.cases, self.preparation)[1]
        assert test
        return self._by_segment(test.with_columns(scores=scores_of(test, self.preparation).main.values))

    def segments_by_period(self, period: str | None) -> dict[str, dict[str, Sweep]]:
        """Count each segment's rows in each period."""
        if (period := period or USUAL_PERIOD) not in self._segments_by_period:
            periods, cases = self.periods(period), self.cases.with_columns(scores=self.ranked)
            found = {name: self._by_segment(cases.take(periods.rows(name))) for name in periods}
            self._segments_by_period[period] = found
        return self._segments_by_period[period]

    def _by_segment(self, cases: Cases) -> dict[str, Sweep]:
        assert cases.segments
        own, codes, plain = self.models.segments, cases.segments.codes, cases.without_extras()
        names = np.array([name if name in own else POOL if own.pooled else name for name in cases.segments.names])
        present = dict.fromkeys(names[np.unique(codes)].tolist())
        return {name: self._table_of(plain.take((names == name)[codes])) for name in present}

    def _table_of(self, part: Cases) -> Sweep:
        """Count some rows, whose scores are the main ones as given, on the scores in use."""
        chosen, is_lower = self.preparation, self.given.main.sweep.lower_is_positive
        table = build_sweep(part.scores, part.labels, part.counts, is_lower, part.weights, part.real_amounts)
        table = with_repeats(table, part.scores, part)
        table = table.rescored(lambda scores: scores**chosen.power, is_lower) if chosen.power != 1 else table
        return table.rescored(self.repair, False) if chosen.repaired else table

    @property
    def calibration_error_at_most(self) -> float | None:
        """Bound the calibration error of the scores in use. Only rows that did not fit a repair can bound its error."""
        judge = self.models.test if self.preparation.repaired else self.main
        return judge.calibration.error_at_most if judge and judge.calibration else None

    @property
    def can_distort(self) -> bool:
        return all(model.sweep.has_probabilities for model in (self.given.main, self.given.test) if model)


def prepare(
    cases: Cases,
    preparation: Preparation,
    progress: Progress = unwatched,
    earlier: Study | None = None,
    most_segments: int = MOST_SEGMENTS,
) -> Study:
    """Count `cases` as `preparation` says. An `earlier` study of them saves sorting the same rows again.

    This is the study of the scores. `ranked_for` derives that of the gains from it.
    """
    preparation, earlier = replace(preparation, rank_by="score"), earlier and earlier.plain
    if earlier and earlier.preparation == preparation:
        return earlier
    if earlier and _rows_in_use(earlier.preparation) == _rows_in_use(preparation):
        given = earlier.given
    else:
        given = _count(cases, preparation, progress, most_segments)

    def watched(change: Callable[[Model], Model]) -> Callable[[Model], Model]:
        def step(model: Model) -> Model:
            progress(tr("Counting"), None)
            return change(model)

        return step

    def raised(model: Model) -> Model:
        if not model.sweep.within_unit:
            raise InputError(
                "power_needs_probabilities",
                Text("Only scores between 0 and 1 can be raised to a power. Leave the power at 1."),
            )
        return model.rescored(lambda scores: scores**preparation.power, model.sweep.lower_is_positive)

    models = given.each(watched(raised)) if preparation.power != 1 else given
    unrepaired, repair = models.main, fit_repair(models.main.every_cutoff)
    if preparation.repaired:
        models = models.each(watched(lambda model: model.rescored(repair, lower_is_positive=False)))
    models = models.each(watched(lambda model: model.with_step(preparation.step)))
    compared = {name: model.with_step(preparation.step) for name, model in models.compared.items()}
    return Study(cases, preparation, given, unrepaired, repair, replace(models, compared=compared))


def ranked_for(study: Study, settings: Settings, progress: Progress = unwatched) -> Study:
    """Return the study of the same rows in the order, and by the period, that the settings ask for."""
    if not settings.preparation.is_by_gain:
        study = study.plain
    elif not study.serves(settings):
        study = ranked_by_gain(study, settings.assumptions, progress)
    study.periods(settings.assumptions.period, progress)
    return study


def ranked_by_gain(study: Study, assumptions: Assumptions, progress: Progress = unwatched) -> Study:
    """Count the cases by their expected gain. The step is one of scores, so it is not applied to money."""
    plain = study.plain
    if plain.cases.amounts is None:
        refusal = Text(
            "Ranking by expected gain needs a column of amounts. Name it with {amount}.", amount=control("amount")
        )
        raise InputError("gain_needs_amounts", refusal)
    if plain.cases.amounts_tell_outcomes:
        refusal = Text(
            "Only one class has amounts, so they give the outcomes away. Ranking by expected gain needs amounts "
            "that are known beforehand."
        )
        raise InputError("gain_needs_amounts", refusal)
    if not assumptions.has_costs:
        refusal = Text(
            "Ranking by expected gain needs to know what a wrong flag costs. Give {action} or {false_alarm}.",
            action=OPTIONS["action_cost"].control,
            false_alarm=OPTIONS["false_alarm_cost"].control,
        )
        raise InputError("gain_needs_costs", refusal)
    gain, preparation = plain.gain_under(assumptions), replace(plain.preparation, power=1, repaired=False)
    if (models := plain._last_by_gain.get(gain)) is None:
        plain._last_by_gain.clear()
        progress(tr("Counting"), None)
        cases = with_gains(plain.cases, gain, plain.scores.main.values)
        counted = _count(cases, replace(preparation, model=None), progress, MOST_SEGMENTS)
        models = replace(counted, compared=plain.models.compared, comparisons=plain.models.comparisons, gain=gain)
        plain._last_by_gain[gain] = models
    repair, plain = fit_repair(models.main.every_cutoff), prepare(plain.cases, preparation, progress, plain)
    return Study(plain.cases, replace(preparation, rank_by="gain"), models, models.main, repair, models, plain)


def with_gains(cases: Cases, gain: Gain, scores: Floats) -> Cases:
    """Return the cases with their expected gains as their only scores."""
    others = {name: None for name in cases.columns if HELD[name].holds == "scores"}
    changed = cases.with_columns(**{**others, "scores": gain.of(cases, scores)})
    return replace(changed, reading=replace(cases.reading, lower_is_positive=False))


def _rows_in_use(preparation: Preparation) -> object:
    return preparation.model, preparation.test_share, preparation.test_share and preparation.seed


def _count(cases: Cases, preparation: Preparation, progress: Progress, most_segments: int) -> Models:
    if cases.negative_amounts is not None and cases.amounts is None:
        refusal = Text(
            "{option} needs a column of amounts. Name it with {amount}.",
            option=control("negative_amount"),
            amount=control("amount"),
        )
        raise InputError("no_amounts", refusal)
    cases, test = _split(cases, preparation)
    scores = scores_of(cases, preparation)

    def model(part: Cases, score: Score) -> Model:
        progress(tr("Counting"), None)
        is_lower = score.lower_is_positive
        sweep = build_sweep(score.values, part.labels, part.counts, is_lower, part.weights, part.real_amounts)
        return measure(with_repeats(sweep, score.values, part))

    def model_of_rows(rows: Ints) -> Model:
        part = cases.without_extras().with_columns(scores=scores.main.values, case_ids=cases.case_ids).take(rows)
        return model(part, replace(scores.main, values=part.scores))

    main, segments = model(cases, scores.main), Grouping[Model]()
    if cases.segments:
        segments = group(cases.reading.segment or "segment", cases.segments, cases.counts, most_segments, model_of_rows)
    compared, comparisons, first = {}, {}, Scored(main.sweep, scores.main.values, cases.labels)
    for name, score in scores.compared.items():
        compared[name] = model(cases, score)
        progress(tr("Comparing the models"), None)
        second = Scored(compared[name].sweep, score.values, cases.labels)
        comparisons[name] = compare(first, second, cases.counts, cases.weights, cases.case_ids)
    comparisons = {name: each.among(len(scores.by_name)) for name, each in comparisons.items()}
    tested = model(test, scores_of(test, preparation).main) if test else None
    if not all(each.sweep.weighted.cases for each in (main, tested) if each):
        raise InputError(
            "no_weight",
            Text("The validation rows or the test rows all have a weight of 0.")
            if tested
            else Text("Every weight is 0, or too small to count."),
        )
    return Models(main, tested, segments, compared, comparisons)


def validation_counts(cases: Cases, preparation: Preparation) -> Bools | Ints | None:
    """How many of each row's cases are validation cases, as a truth value where a row is one. None: no split."""
    if cases.is_test is not None:
        if preparation.test_share:
            raise InputError(
                "split_twice", Text("These rows are already split by a column. Leave out the random split.")
            )
        return ~cases.is_test if cases.counts is None else np.where(cases.is_test, 0, cases.counts)
    if not preparation.test_share:
        return None
    if cases.dates is not None:
        stays = earlier_rows(cases.dates, cases.counts, preparation.test_share)
        return stays if cases.counts is None else np.where(stays, cases.counts, 0)
    if (ids := cases.case_ids) is not None:
        stays = (np.random.RandomState(preparation.seed).random_sample(ids.max() + 1) >= preparation.test_share)[ids]
        return stays if cases.counts is None else np.where(stays, cases.counts, 0)
    if cases.counts is None:
        return np.random.RandomState(preparation.seed).random_sample(len(cases.scores)) >= preparation.test_share
    return cases.counts - np.random.default_rng(preparation.seed).binomial(cases.counts, preparation.test_share)


def _split(cases: Cases, preparation: Preparation) -> tuple[Cases, Cases | None]:
    in_use = validation_counts(cases, preparation)
    if in_use is None:
        return cases, None
    if cases.counts is None:
        parts = [cases.take(in_use), cases.take(~in_use)]
    else:
        shares = (in_use.astype(np.int64, copy=False), cases.counts - in_use)
        parts = [cases.with_columns(counts=share).take(share > 0) for share in shares]
    if preparation.test_share and cases.dates is not None:
        mend = Text("Every row has the same date, so none is the latest.")
    elif preparation.test_share:
        mend = Text("There are too few cases for this random split. Try another share or seed.")
    else:
        mend = Text('The split column needs both the value "validation" and the value "test".')
    for problem, part in zip(
        (Text("There are no validation rows."), Text("There are no test rows.")), parts, strict=True
    ):
        if not len(part.scores):
            raise InputError("empty_split", problem, mend)
    return parts[0], parts[1]
