"""The words of the Segments tab."""

import math
from collections.abc import Mapping

from engine.analysis.results import Results
from engine.counting.outcomes import CELLS
from engine.statistics.model import Model
from engine.statistics.segments import Verdict, is_large_enough
from engine.text import numbers
from engine.text.numbers import count, fixed, percent
from engine.text.sentences import paragraph, tr, tr_n
from ui.wording.outcomes import cell_name, money
from ui.wording.tables import Row, Table

Verdicts = Mapping[str, Verdict] | None
"""None while they are being worked out."""


def segments_sentence(results: Results, verdicts: Verdicts) -> str:
    segments = results.study.models.segments
    if not segments:
        return tr("A good average can hide a group that the model fails. These cases have no segments yet.")
    if verdicts is None:
        return tr("Comparing each of the {total} segments with the rest…", total=len(segments))
    if not verdicts:
        return tr(
            "No segment can be judged against the rest: that takes enough {cases} of both classes.",
            cases=results.words.cases,
        )
    aucs = {name: auc.value for name in verdicts if (auc := segments[name].auc)}
    weak = sorted((name for name in verdicts if verdicts[name].is_weak), key=aucs.__getitem__)
    if not weak:
        return tr(
            "The model ranks <good>no segment clearly worse</good> than the rest "
            "({judged} of {total} could be judged).",
            judged=len(verdicts),
            total=len(segments),
        )
    worst, *others = weak
    found = tr(
        "The model ranks <bad>{segment}</bad> clearly worse: "
        "AUC <strong>{auc}</strong> against {rest} for the rest ({p_value}, Holm-corrected).",
        segment=worst,
        auc=fixed(aucs[worst], 2),
        rest=fixed(verdicts[worst].rest_auc, 2),
        p_value=numbers.p_value(verdicts[worst].p_value),
    )
    if not others:
        return found
    return paragraph(found, tr_n("So it does in {count} other segment.", "So it does in {count} others.", len(others)))


def _mark(model: Model, verdict: Verdict | None) -> tuple[str, str]:
    if model.auc is None:
        return tr("one class"), "muted"
    if not is_large_enough(model.sweep.positives, model.sweep.negatives):
        return tr("too small"), "muted"
    return (tr("weak"), "bad") if verdict and verdict.is_weak else ("", "")


def segment_table(results: Results, verdicts: Verdicts) -> Table:
    rows = []
    for name, model in results.study.models.segments.items():
        policy, own = results.by_segment[name], results.plan.cheapest_by_segment[name]
        outcomes, auc = policy.outcomes, model.auc_value
        mark, style = _mark(model, (verdicts or {}).get(name))
        rates = (outcomes.precision, outcomes.recall, outcomes.false_positive_rate)
        figures: list[tuple[float | None, str]] = [
            (outcomes.cases, count(outcomes.cases)),
            (outcomes.base_rate, percent(outcomes.base_rate)),
            (auc, fixed(auc, 2)),
            *((outcomes.count(cell), count(outcomes.count(cell))) for cell in CELLS),
            *((rate, percent(rate)) for rate in rates),
            (float(policy.cost), money(results, policy.cost)),
            (own.cutoff, numbers.cutoff(own.cutoff)),
        ]
        values = [math.inf if value is None else value for value, _ in figures]
        order: tuple[float | str, ...] = (name.casefold(), mark, *values)
        rows.append(Row(name, (name, mark, *(text for _, text in figures)), style, order))
    cells = (cell_name(results, cell) for cell in CELLS)
    columns = (
        tr("Size"),
        tr("Base rate"),
        tr("AUC"),
        *cells,
        tr("Precision"),
        tr("Recall"),
        tr("False-pos. rate"),
        tr("Cost"),
        tr("Own cheapest"),
    )
    return Table((tr("Segment"), "", *columns), rows, text_columns=2)
