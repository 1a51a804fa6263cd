"""A data set counted and measured: the slow work, done once and off the window's thread."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.analysis.settings import Preparation
from engine.arrays import Bools, Floats, Ints
from engine.cases import Cases, Segments
from engine.counting.building import build_sweep
from engine.progress import Progress, unwatched
from engine.roles import control
from engine.statistics.calibration import Repair, fit_repair
from engine.statistics.comparison import Comparison, compare
from engine.statistics.honesty import Honesty
from engine.statistics.model import Model, measure
from engine.statistics.segments import Verdict, group_rows, judge_segments
from engine.text.errors import InputError
from engine.text.sentences import Text, tr


@dataclass(frozen=True, eq=False)
class Models:
    """With a split, all but `test` are of the validation rows."""

    main: Model
    test: Model | None
    segments: dict[str, Model]
    pooled: int  # how many small segments became "other"
    other: Model | None  # the compared model, whose scores are never changed
    comparison: Comparison | None

    def each(self, change: Callable[[Model], Model]) -> "Models":
        """With `change` applied to every table of the main model."""
        segments = {name: change(model) for name, model in self.segments.items()}
        return replace(self, main=change(self.main), test=self.test and change(self.test), segments=segments)


@dataclass(frozen=True, eq=False)
class Study:
    """Cases that are sorted and counted under one `Preparation`, with all that no cost and no cutoff changes."""

    cases: Cases
    preparation: Preparation
    given: Models  # of the scores as they came
    unrepaired: Model  # after the power, before the repair
    repair: Repair
    models: Models  # what the user sees

    @property
    def main(self) -> Model:
        return self.models.main

    @property
    def model_names(self) -> tuple[str, str]:
        """The main model's column, then the compared one's."""
        names = (self.cases.reading.score or "score", self.cases.reading.compare or "other")
        return (names[1], names[0]) if self.preparation.swapped else names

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

    @property
    def calibration_error_at_most(self) -> float | None:
        """Bound the calibration error of the scores in use. Only rows that did not fit a repair can bound its error."""
        judge = self.models.test if self.preparation.repaired else self.main
        return judge.calibration.error_at_most if judge and judge.calibration else None

    @property
    def can_distort(self) -> bool:
        return all(model.sweep.has_probabilities for model in (self.given.main, self.given.test) if model)


def prepare(
    cases: Cases, preparation: Preparation, progress: Progress = unwatched, earlier: Study | None = None
) -> Study:
    """Count `cases` as `preparation` says. An `earlier` study of them saves sorting the same rows again."""
    if earlier and _rows_in_use(earlier.preparation) == _rows_in_use(preparation):
        given = earlier.given
    else:
        given = _count(cases, preparation, progress)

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
    models = replace(models, other=models.other and models.other.with_step(preparation.step))
    return Study(cases, preparation, given, unrepaired, repair, models)


def _rows_in_use(preparation: Preparation) -> object:
    return preparation.swapped, preparation.test_share, preparation.test_share and preparation.seed


def _count(cases: Cases, preparation: Preparation, progress: Progress) -> Models:
    if preparation.swapped:
        if cases.other_scores is None:
            raise InputError(
                "nothing_to_swap",
                Text(
                    "There is no second model to swap with. Name its column with {option}.", option=control("compare")
                ),
            )
        cases = replace(cases, scores=cases.other_scores, other_scores=cases.scores)
    cases, test = _split(cases, preparation)

    def model(part: Cases, scores: Floats, *, is_main: bool = True) -> Model:
        progress(tr("Counting"), None)
        is_turned = part.reading.reverse_compare and is_main == preparation.swapped
        is_lower = part.reading.lower_is_positive != is_turned
        return measure(build_sweep(scores, part.labels, part.counts, is_lower, part.weights, part.amounts))

    main = model(cases, cases.scores)
    segments, pooled = {}, 0
    if cases.segments:
        groups, pooled = group_rows(cases.segments, cases.counts)
        for name, rows in groups.items():
            part = _take(replace(cases, segments=None, other_scores=None), rows)
            segments[name] = model(part, part.scores)
    other = comparison = None
    if cases.other_scores is not None:
        other = model(cases, cases.other_scores, is_main=False)
        progress(tr("Comparing the models"), None)
        pair = (main.sweep, cases.scores), (other.sweep, cases.other_scores)
        comparison = compare(*pair, cases.labels, cases.counts, cases.weights)
    tested = model(test, test.scores) if test else None
    if not all(each.sweep.weighted.cases for each in (main, tested) if each):
        raise InputError(
            "no_weight",
            Text("The validation rows or the test rows all have a weight of 0.")
            if tested
            else Text("Every weight is 0, or too small to count."),
        )
    return Models(main, tested, segments, pooled, other, comparison)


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
    if cases.counts is None:
        return np.random.RandomState(preparation.seed).random_sample(len(cases.scores)) >= preparation.test_share
    return cases.counts - np.random.default_rng(preparation.seed).binomial(cases.counts, preparation.test_share)


def _split(cases: Cases, preparation: Preparation) -> tuple[Cases, Cases | None]:
    """The validation rows and the test rows."""
    in_use = validation_counts(cases, preparation)
    if in_use is None:
        return cases, None
    if cases.counts is None:
        parts = [_take(cases, in_use), _take(cases, ~in_use)]
    else:
        shares = (in_use.astype(np.int64, copy=False), cases.counts - in_use)
        parts = [_take(replace(cases, counts=share), share > 0) for share in shares]
    if preparation.test_share:
        mend = Text("There are too few cases for this random split. Try another share or seed.")
    else:
        mend = Text('The split column needs both the value "validation" and the value "test".')
    for problem, part in zip(
        (Text("There are no validation rows."), Text("There are no test rows.")), parts, strict=True
    ):
        if not len(part.scores):
            raise InputError("empty_split", problem, mend)
    return parts[0], parts[1]


def _take(cases: Cases, rows: Bools | Ints) -> Cases:
    return replace(
        cases,
        scores=cases.scores[rows],
        labels=cases.labels[rows],
        counts=None if cases.counts is None else cases.counts[rows],
        segments=cases.segments and Segments(cases.segments.codes[rows], cases.segments.names),
        is_test=None,
        other_scores=None if cases.other_scores is None else cases.other_scores[rows],
        weights=None if cases.weights is None else cases.weights[rows],
        amounts=None if cases.amounts is None else cases.amounts[rows],
    )
