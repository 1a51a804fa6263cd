"""What the user must know about a data set or a result."""

from engine.analysis.data_notices import data_notices
from engine.analysis.results import Results
from engine.analysis.study import Study
from engine.cases import Notice
from engine.skipped import describe_skipped
from engine.statistics.segments import MOST_SEGMENTS, POOL


def study_notices(study: Study) -> list[Notice]:
    """Those that no move of the cutoff changes."""
    cases, sweep, auc = study.cases, study.main.sweep, study.given.main.auc
    notices = []
    if study.preparation.power != 1:
        message = f"These scores are distorted: each is raised to the power {study.preparation.power:g}."
        notices.append(Notice("distorted_scores", message))
    if study.preparation.repaired:
        message = "These scores are repaired by a fit on these same rows, which flatters their calibration."
        notices.append(Notice("repaired_scores", message))
    if auc is None:
        kind, missing = ("positive", "specificity") if sweep.positives else ("negative", "recall")
        message = (
            f"Every case is really {kind}, so AUC and {missing} are undefined and the cheapest cutoff "
            "means little. Check the label column and the positive class."
        )
        notices.append(Notice("one_class", message))
    elif auc.value < 0.5:
        mend = "leave out" if cases.reading.lower_is_positive else "add"
        message = (
            f"The scores seem to run backwards: the AUC is {min(auc.value, 0.499):.3f}, worse than a coin's 0.5. "
            f"Check the positive class, or flip the direction ({mend} --lower-is-positive)."
        )
        notices.append(Notice("reversed_scores", message))
    if cases.skipped:
        notices.append(Notice("skipped_rows", describe_skipped(cases.skipped)))
    if pooled := study.models.pooled:
        message = f'There are more than {MOST_SEGMENTS} segments, so the {pooled:,} smallest are pooled as "{POOL}".'
        notices.append(Notice("pooled_segments", message))
    return [*notices, *data_notices(study), *cases.notices]


def all_notices(results: Results) -> list[Notice]:
    notices = study_notices(results.study)
    if over := results.decision.over_capacity:
        work = "reviews" if results.tiers else "flagged cases"
        message = f"The {work} exceed the capacity of {results.settings.capacity:,} by {over:,}."
        notices.append(Notice("over_capacity", message))
    elif (capacity := results.settings.capacity) is not None and (whole := results.work_with_test_rows or 0) > capacity:
        test, own = results.study.models.test, results.sweep.cases
        assert test
        message = (
            f"The capacity of {capacity:,} is spent on the {own:,} validation cases alone; with the test cases the "
            f"list has {whole:,}. If it is meant for both, set it to {capacity * own // (own + test.sweep.cases):,}."
        )
        notices.append(Notice("capacity_for_validation", message))
    return notices
