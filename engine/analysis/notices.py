"""What the user must know about a data set or a result."""

from engine.analysis.data_notices import data_notices
from engine.analysis.held_out import HeldOut
from engine.analysis.options import OPTIONS
from engine.analysis.repeated import repeat_notices
from engine.analysis.results import Results
from engine.analysis.study import Study
from engine.cases import Notice
from engine.roles import control
from engine.skipped import describe_skipped
from engine.statistics.grouping import POOL
from engine.statistics.ranking import runs_backwards
from engine.statistics.segments import MOST_SEGMENTS
from engine.text.numbers import fixed, percent, rough
from engine.text.sentences import ByPlace, Paragraph, Plural, Text

UNLAWFUL = Text(
    "Separate cutoffs by a protected trait, such as race, sex or age, are unlawful in many settings. "
    "Cutline never recommends separate cutoffs."
)
FEWEST_TO_TEST_DIRECTION = 20
"""Fewer cases could hardly show that scores run backwards, so any sign of it is passed on as a doubt."""


def study_notices(study: Study) -> list[Notice]:
    """Return the notices that do not depend on the cutoff."""
    study = study.plain
    cases, notices = study.cases, []
    if (power := study.preparation.power) != 1:
        text = Text("These scores are distorted: each is raised to the power {power}.", power=float(power))
        notices.append(Notice("distorted_scores", text))
    if study.preparation.repaired:
        text = Text("These scores are repaired by a fit on these same rows, which flatters their calibration.")
        notices.append(Notice("repaired_scores", text))
    notices += _ranking_notices(study)
    if cases.skipped:
        notices.append(Notice("skipped_rows", describe_skipped(cases.skipped)))
    if pooled := study.models.segments.pooled:
        text = Plural(
            'There are more than {most} segments, so the smallest is pooled as "{pool}".',
            'There are more than {most} segments, so the {count} smallest are pooled as "{pool}".',
            pooled,
            most=MOST_SEGMENTS,
            pool=POOL,
        )
        notices.append(Notice("pooled_segments", text))
    return [*notices, *repeat_notices(cases), *data_notices(study), *cases.notices]


def _ranking_notices(study: Study) -> list[Notice]:
    sweep, auc = study.given.main.sweep, study.given.main.auc
    if auc is None:
        if sweep.weighted.positives:
            fault = Text(
                "Every case is really positive, so AUC and specificity are undefined and the cheapest cutoff "
                "means little."
            )
        else:
            fault = Text(
                "Every case is really negative, so AUC and recall are undefined and the cheapest cutoff means little."
            )
        return [Notice("one_class", Paragraph((fault, Text("Check the label column and the positive class."))))]
    shown = fixed(min(auc.value, 0.499))
    if runs_backwards(auc, sweep):
        fault = Text("The scores seem to run backwards: the AUC is {auc}, worse than a coin's 0.5.", auc=shown)
    elif auc.value < 0.5 and sweep.cases < FEWEST_TO_TEST_DIRECTION:
        fault = Text(
            "The scores may run backwards: the AUC is {auc}, though on so few cases that may be luck.", auc=shown
        )
    else:
        return []
    switch = control("lower_is_positive")
    if study.cases.reading.lower_is_positive:
        mend = Text("Check the positive class, or flip the direction (leave out {switch}).", switch=switch)
    else:
        mend = Text("Check the positive class, or flip the direction (add {switch}).", switch=switch)
    advice = ByPlace(
        mend, Text("Check that the positives are those that you want to catch. If they are, flip the direction.")
    )
    return [Notice("reversed_scores", Paragraph((fault, advice)))]


def all_notices(results: Results) -> list[Notice]:
    notices = [*study_notices(results.study), *_operation_notices(results), *_capacity_notices(results)]
    if results.decision.is_by_segment:
        notices.append(Notice("separate_cutoffs", UNLAWFUL))
    if late := results.study.late_periods(results.assumptions.period):
        text = Text(
            "From {period} on there are clearly fewer {positives} than such scores had before, so their outcomes may "
            "not have arrived. Do not choose a cutoff from those rows: leave them out, or wait for the outcomes.",
            period=late[0],
            positives=results.words.positives,
        )
        notices.append(Notice("late_outcomes", text))
    if (held := results.plan.tuning.held_out) and held.shifts:
        notices.append(Notice("held_out_differs", describe_shifts(held)))
    return notices


def _operation_notices(results: Results) -> list[Notice]:
    chosen, notices = results.settings, []
    if results.sweep.amounts and not results.plan.costs.prices.alarm:
        text = Text(
            "A false alarm costs nothing here, so the cheapest policy flags nearly everyone. Set {option}.",
            option=OPTIONS["false_alarm_cost"].control,
        )
        notices.append(Notice("free_false_alarms", text))
    if results.sweep.weights and not chosen.assumptions.volume and 10 * results.ledger.cases < results.sweep.cases:
        text = Text(
            "The weights add up to only {total}, and so do the counts. For real numbers of cases, set {option}.",
            total=rough(results.ledger.cases),
            option=OPTIONS["volume"].control,
        )
        notices.append(Notice("small_weights", text))
    return notices


def _capacity_notices(results: Results) -> list[Notice]:
    capacity = results.assumptions.capacity
    if over := results.decision.over_capacity:
        if results.tiers:
            text = Text("The reviews exceed the capacity of {capacity} by {over}.", capacity=capacity, over=over)
        else:
            text = Text("The flagged cases exceed the capacity of {capacity} by {over}.", capacity=capacity, over=over)
        return [Notice("over_capacity", text)]
    return []


def describe_shifts(held: HeldOut) -> Paragraph:
    sentences = [Text("The held-out rows differ from the others by more than chance, so these figures may not hold.")]
    for name, gap in held.shifts.items():
        after, before = map(percent, gap.rates)
        if name == "base_rate":
            sentences.append(Text("The base rate goes from {before} to {after}.", before=before, after=after))
        elif name == "recall":
            sentences.append(Text("Recall goes from {before} to {after}.", before=before, after=after))
        else:
            sentences.append(Text("The false-positive rate goes from {before} to {after}.", before=before, after=after))
    return Paragraph(tuple(sentences))
