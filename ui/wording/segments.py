"""The words of the Segments tab."""

import math
from collections.abc import Mapping

from engine.analysis.results import Results
from engine.counting.outcomes import CELLS
from engine.statistics.model import Model
from engine.statistics.segments import Verdict, is_large_enough
from engine.text import numbers
from engine.text.markup import strong, styled
from engine.text.numbers import count, fixed, percent
from ui.wording.outcomes import cell_name, money
from ui.wording.tables import Row, Table

Verdicts = Mapping[str, Verdict] | None
"""None while they are being worked out."""


def segments_sentence(results: Results, verdicts: Verdicts) -> str:
    segments = results.study.models.segments
    if not segments:
        return "A good average can hide a group that the model fails. These cases have no segments yet."
    if verdicts is None:
        return f"Comparing each of the {len(segments)} segments with the rest…"
    if not verdicts:
        return f"No segment can be judged against the rest: that takes enough {results.words.cases} of both classes."
    aucs = {name: auc.value for name in verdicts if (auc := segments[name].auc)}
    weak = sorted((name for name in verdicts if verdicts[name].is_weak), key=aucs.__getitem__)
    if not weak:
        judged = f"{len(verdicts)} of {len(segments)} could be judged"
        return f"The model ranks {styled('good', 'no segment clearly worse')} than the rest ({judged})."
    worst = verdicts[weak[0]]
    others = f" So it does in {numbers.counted(len(weak) - 1, 'other segment', 'others')}." if weak[1:] else ""
    return (
        f"The model ranks {styled('bad', weak[0])} clearly worse: AUC {strong(fixed(aucs[weak[0]], 2))} against "
        f"{fixed(worst.rest_auc, 2)} for the rest ({numbers.p_value(worst.p_value)}, Holm-corrected).{others}"
    )


def _mark(model: Model, verdict: Verdict | None) -> tuple[str, str]:
    if model.auc is None:
        return "one class", "muted"
    if not is_large_enough(model.sweep.positives, model.sweep.negatives):
        return "too small", "muted"
    return ("weak", "bad") if verdict and verdict.is_weak else ("", "")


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
    columns = ("Size", "Base rate", "AUC", *cells, "Precision", "Recall", "False-pos. rate", "Cost", "Own cheapest")
    return Table(("Segment", "", *columns), rows, text_columns=2)
