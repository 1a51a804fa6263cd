"""The readable report: every tab's sentence and figures as plain text."""

import textwrap

from engine.analysis.notices import all_notices
from engine.analysis.report import Report
from engine.analysis.results import Results
from engine.text.markup import plain
from engine.text.sentences import paragraph, tr
from ui.wording import (
    advice,
    calibration,
    gain,
    goals,
    live_test,
    outcomes,
    periods,
    policies,
    ranking,
    rates,
    segments,
    uncertainty,
)
from ui.wording.compare import policy_table
from ui.wording.models import models_note, models_sentence, models_table
from ui.wording.quantities import assumptions
from ui.wording.segment_cutoffs import cutoff_table, cutoffs_sentence, preset_table, presets_of
from ui.wording.tables import Fact, Table

WIDTH = 100
Part = str | Table | list[Fact]


def sections(report: Report) -> dict[str, list[Part]]:
    results = report.results
    models = results.study.models
    chosen, priced = results.settings, results.assumptions.has_costs
    decision: list[Part] = [policy_table(results), gain.comparison(results)]
    decision += [gain.explanation(results), gain.table(results), gain.formula(results)]
    if chosen.assumptions.capacity is not None:
        decision += [policies.capacity_sentence(results), policies.capacity_facts(results) if priced else []]
    decision.append(goals.goal_table(results))
    if priced:
        decision += [policies.costs_facts(results), policies.sensitivity_sentence(results)]
    if results.tiers:
        decision += [policies.tiers_sentence(results), policies.tier_table(results), policies.review_limit(results)]
    sureness: list[Part] = [
        uncertainty.intervals_sentence(results),
        uncertainty.interval_facts(results) + uncertainty.resample_facts(results, report.bootstrap),
    ]
    if models.test:
        sureness += [
            uncertainty.held_out_sentence(results),
            uncertainty.held_out_table(results),
            uncertainty.held_out_facts(results),
        ]
    if models.other:
        sureness += [models_sentence(results), models_table(results), models_note(results)]
        sureness.append(uncertainty.comparison_sentence(results) if priced else "")
    by_segment: list[Part] = [
        segments.segments_sentence(results),
        segments.rate_table(results),
        segments.interval_table(results),
        segments.segment_table(results),
    ]
    if results.decision.is_by_segment:
        cutoffs = cutoff_table(results, results.decision.rule)
        by_segment[:0] = [cutoffs, cutoffs_sentence(results), preset_table(results, presets_of(results))]
    over_time: list[Part] = []
    if results.study.cases.dates is not None:
        over_time = [periods.steadiness_sentence(results), periods.period_table(results)]
    return {
        tr("Outcomes"): [outcomes.outcome_table(results), rates.metric_facts(results)],
        tr("Policies"): decision,
        tr("Ranking"): [
            ranking.auc_sentence(results),
            ranking.roc_facts(results)[:1] + ranking.precision_recall_facts(results)[:1] + ranking.gains_facts(results),
        ],
        tr("Calibration"): [
            calibration.calibration_sentence(results),
            calibration.calibration_facts(results),
            calibration.band_table(results),
        ],
        **({tr("Segments"): by_segment} if models.segments else {}),
        **({tr("Over time"): over_time} if over_time else {}),
        tr("How sure?"): sureness,
        tr("Live test"): [
            live_test.saving_sentence(results),
            live_test.saving_facts(results) if results.experiment else [],
            live_test.plan_sentence(results),
        ],
    }


def as_text(report: Report) -> str:
    results = report.results
    blocks = [_text(text) for text in (outcomes.named_summary(results), assumptions(results)) if text]
    blocks.append(_text(advice.recommendation(results)))
    blocks.append(_text(paragraph(_departure(results), outcomes.headline(results))))
    blocks += [_text(tr("Warning: {message}", message=notice.message)) for notice in all_notices(results)]
    for title, parts in sections(report).items():
        blocks += [f"{title}\n{'-' * len(title)}", *filter(None, map(_text, parts))]
    return "\n\n".join(blocks)


def _departure(results: Results) -> str:
    """Keep the figures and warnings of another cutoff from being read as those of the recommendation above them."""
    if results.recommendation.decision is None or results.recommendation.is_followed_by(results.decision):
        return ""
    return tr(
        "The rest of this report is for another cutoff. For the recommended one, give {option}.",
        option="--cutoff recommended",
    )


def _text(part: Part) -> str:
    if isinstance(part, str):
        return textwrap.fill(plain(part), WIDTH, break_on_hyphens=False)
    if isinstance(part, Table):
        lines = [part.columns, *(row.cells for row in part.rows)] if part.rows else []
        return _columns(lines, range(part.text_columns))
    return _columns([(fact.label, fact.value, fact.note) for fact in part], range(0, 3, 2))


def _columns(lines: list[tuple[str, ...]], text_columns: range) -> str:
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if index in text_columns else cell.rjust(width)
            for index, (cell, width) in enumerate(zip(line, widths, strict=True))
        ).rstrip()
        for line in lines
    )
