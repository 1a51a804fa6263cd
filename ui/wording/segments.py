"""The words for comparing segments."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from engine.analysis.results import Results
from engine.counting.outcomes import CELLS
from engine.statistics.evidence import RateName
from engine.statistics.gaps import Gap
from engine.statistics.intervals import Interval
from engine.teaching.example_names import shown_name
from engine.text import numbers
from engine.text.markup import styled
from engine.text.numbers import DASH, count, fixed, percent, percent_range, rough
from engine.text.sentences import paragraph, tr, tr_n
from ui.wording.outcomes import cell_name
from ui.wording.quantities import how_many, money
from ui.wording.tables import Row, Table

RATES: tuple[RateName, ...] = ("flag_rate", "recall", "false_positive_rate")
MOST_WITH_FIGURES = 3
"""A sentence about more segments than this only names them."""


def named(results: Results, segment: str) -> str:
    """Name a segment with its column, as in "region = North". An example's segments have no column."""
    cases = results.study.cases
    name = shown_name(cases, segment)
    return f"{cases.reading.segment} = {name}" if cases.reading.segment else name


def segments_sentence(results: Results) -> str:
    segments, verdicts = results.study.models.segments, results.study.segment_verdicts
    if not segments:
        return tr("A good average can hide a group that the model fails. These cases have no segments yet.")
    if len(segments) == 1:
        return tr("There is only one segment, and so nothing to compare it with.")
    if problems := segment_problems(results):
        return problems
    if not verdicts:
        found = tr("There are <strong>too few cases to tell</strong> whether the model serves the segments alike.")
        return paragraph(found, _flag_rates(results))
    found = tr("No segment is clearly ranked worse, and the error rates show <strong>no clear gap</strong>.")
    left = len(segments) - len(verdicts)
    small = tr_n("{count} segment is too small to judge.", "{count} segments are too small to judge.", left)
    return paragraph(found, small if left else "", _flag_rates(results))


def chart_key(results: Results) -> str:
    if not results.study.models.segments:
        return ""
    return tr(
        "A dot is a segment's figure, its bar the 95% interval, and the tick the rest's. "
        "Red is clearly worse. Scales start at 0."
    )


def segment_problems(results: Results) -> str:
    """Every segment that the model ranks worse, or whose errors are out of line."""
    gaps = [(named(results, name), each) for name, each in results.segment_gaps.items()]
    recalls = {name: each.recall for name, each in gaps if each.recall and each.recall.is_clear}
    alarms = {name: gap for name, each in gaps if (gap := each.false_positive_rate) and gap.is_clear}
    missed = {name: gap for name, gap in recalls.items() if gap.difference < 0}
    bothered = {name: gap for name, gap in alarms.items() if gap.difference > 0}
    sentences = [_weak(results)]
    if missed:
        sentences.append(tr("Recall is <bad>lower</bad> than the rest's for {segments}.", segments=_against(missed)))
    elif recalls:
        sentences.append(tr("Recall is <bad>higher</bad> than the rest's for {segments}.", segments=_against(recalls)))
    if bothered:
        sentences.append(
            tr("The false-positive rate is <bad>higher</bad> for {segments}.", segments=_against(bothered))
        )
    elif alarms:
        sentences.append(tr("The false-positive rate is <bad>lower</bad> for {segments}.", segments=_against(alarms)))
    if len({*(missed or recalls), *(bothered or alarms)}) > 1:
        sentences.append(tr("The rest leaves out any segment that differs more."))
    return paragraph(*sentences)


def _weak(results: Results) -> str:
    segments, verdicts = results.study.models.segments, results.study.segment_verdicts
    weak = [
        tr(
            "<bad>{segment}</bad> (AUC {auc} against {rest})",
            segment=named(results, name),
            auc=fixed(segments[name].auc_value, 2),
            rest=fixed(verdict.rest_auc, 2),
        )
        for name, verdict in verdicts.items()
        if verdict.is_weak
    ]
    if len(weak) > MOST_WITH_FIGURES:
        weak = [styled("bad", named(results, name)) for name, verdict in verdicts.items() if verdict.is_weak]
    return tr("The model ranks clearly worse within {segments}.", segments=_listed(weak)) if weak else ""


def _against(gaps: dict[str, Gap]) -> str:
    if len(gaps) > MOST_WITH_FIGURES:
        return _listed(gaps)
    return _listed(
        tr("{segment} ({own} against {rest})", segment=name, own=percent(gap.rates[0]), rest=percent(gap.rates[1]))
        for name, gap in gaps.items()
    )


def _listed(items: Iterable[str]) -> str:
    return ", ".join(items)


def _flag_rates(results: Results) -> str:
    """The ratio that is furthest from 1, of those that are clear."""
    gaps = {named(results, name): each.flag_rate for name, each in results.segment_gaps.items() if each.flag_rate}
    ratios = {name: gap.ratio for name, gap in gaps.items() if gap.is_clear and gap.ratio}
    if not ratios:
        return ""
    name = max(ratios, key=lambda each: abs(math.log(ratios[each])))
    return tr("{segment} is flagged {ratio} times as often as the rest.", segment=name, ratio=rough(ratios[name], 2))


@dataclass(frozen=True)
class SegmentEstimate:
    """One dot of the picture, with its interval."""

    value: float | None
    interval: Interval | None
    rest: float | None  # what it is judged against
    style: str  # "bad" where it is clearly worse, "strong" where it clearly differs otherwise


def estimates(results: Results, name: str) -> list[SegmentEstimate]:
    """List the AUC and then the `RATES`."""
    auc, verdict = results.study.models.segments[name].auc, results.study.segment_verdicts.get(name)
    style = "bad" if verdict and verdict.is_weak else ""
    found = [
        SegmentEstimate(
            auc.value if auc else None, auc.interval if auc else None, verdict.rest_auc if verdict else None, style
        )
    ]
    evidence = results.by_segment[name].evidence
    for rate, worse in zip(RATES, (0, -1, 1), strict=True):
        share, gap = evidence.share(rate), getattr(results.segment_gaps[name], rate)
        style = "" if not (gap and gap.is_clear) else "bad" if gap.difference * worse > 0 else "strong"
        found.append(SegmentEstimate(share.value, share.interval, gap and gap.other.value, style))
    return found


def _mark(results: Results, name: str) -> tuple[str, str]:
    verdict, gaps = results.study.segment_verdicts.get(name), results.segment_gaps[name]
    if verdict and verdict.is_weak:
        return tr("weak"), "bad"
    if gaps.recall and gaps.recall.is_clear and gaps.recall.difference < 0:
        return tr("more misses"), "bad"
    if (alarms := gaps.false_positive_rate) and alarms.is_clear and alarms.difference > 0:
        return tr("more false alarms"), "bad"
    if results.study.models.segments[name].auc is None:
        return tr("one class"), "muted"
    return ("", "") if verdict else (tr("too small"), "muted")


def _ratio(gap: Gap | None) -> str:
    return DASH if gap is None or gap.ratio is None else tr("{ratio}×", ratio=fixed(gap.ratio, 2))


def rate_table(results: Results) -> Table:
    rows = []
    for place, (name, policy) in enumerate(results.by_segment.items()):
        (mark, style), outcomes = _mark(results, name), policy.outcomes
        auc, flags = results.study.models.segments[name].auc_value, results.segment_gaps[name].flag_rate
        figures = (fixed(auc, 2), percent(outcomes.flagged_share), _ratio(flags))
        errors = (percent(outcomes.recall), percent(outcomes.false_positive_rate))
        values = (
            auc,
            outcomes.flagged_share,
            flags.ratio if flags else None,
            outcomes.recall,
            outcomes.false_positive_rate,
        )
        order: tuple[float | str, ...] = (
            place,
            mark,
            outcomes.cases,
            *(math.inf if value is None else value for value in values),
        )
        rows.append(
            Row(
                name,
                (shown_name(results.study.cases, name), mark, count(outcomes.cases), *figures, *errors),
                style,
                order,
            )
        )
    columns = (tr("Size"), tr("AUC"), tr("Flag rate"), tr("Flag ratio"), tr("Recall"), tr("False-positive rate"))
    return Table((tr("Segment"), "", *columns), rows, text_columns=2)


def interval_table(results: Results) -> Table:
    rows = []
    for name in results.by_segment:
        (auc, flags, *errors), gap = estimates(results, name), results.segment_gaps[name].flag_rate
        auc_span, ratio_span = (
            numbers.span(fixed(ends[0], 2), fixed(ends[1], 2)) if ends else DASH
            for ends in (auc.interval, gap.ratio_interval if gap else None)
        )
        spans = (percent_range(each.interval) for each in errors)
        rows.append(
            Row(
                name,
                (shown_name(results.study.cases, name), auc_span, percent_range(flags.interval), ratio_span, *spans),
            )
        )
    columns = (tr("AUC"), tr("Flag rate"), tr("Flag ratio"), tr("Recall"), tr("False-positive rate"))
    return Table((tr("95% intervals"), *columns), rows)


def segment_table(results: Results) -> Table:
    rows, has_costs = [], results.assumptions.has_costs
    for place, (name, policy) in enumerate(results.by_segment.items()):
        outcomes, own = policy.outcomes, results.plan.policies.cheapest_by_segment[name]
        figures: list[tuple[float | None, str]] = [
            (outcomes.base_rate, percent(outcomes.base_rate)),
            *((outcomes.count(cell), how_many(outcomes, cell)) for cell in CELLS),
            (outcomes.precision, percent(outcomes.precision)),
        ]
        if has_costs:
            figures += [(float(policy.cost), money(results, policy.cost)), (own.cutoff, numbers.cutoff(own.cutoff))]
        order = (place, *(math.inf if value is None else value for value, _ in figures))
        rows.append(Row(name, (shown_name(results.study.cases, name), *(text for _, text in figures)), "", order))
    columns = (tr("Segment"), tr("Base rate"), *(cell_name(results, cell) for cell in CELLS), tr("Precision"))
    return Table((*columns, tr("Cost"), tr("Own cheapest")) if has_costs else columns, rows)
