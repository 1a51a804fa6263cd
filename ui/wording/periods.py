"""The words for results over time."""

import math

from engine.analysis.results import Results
from engine.analysis.timeline import RATES
from engine.text import numbers
from engine.text.sentences import paragraph, tr
from ui.wording.quantities import how_many, money
from ui.wording.tables import Row, Table


def figure_titles(results: Results) -> dict[str, str]:
    return {
        "base_rate": tr("Base rate"),
        "flag_rate": tr("Share flagged"),
        "precision": tr("Precision"),
        "recall": tr("Recall"),
        "cost": tr("Cost per {case}", case=results.words.case)
        if results.assumptions.has_costs
        else tr("Mistakes per {case}", case=results.words.case),
    }


def late_sentence(late: tuple[str, ...], positives: str) -> str:
    if not late:
        return ""
    return tr(
        "From {period} on there are clearly fewer {positives}, so their outcomes may not have arrived. "
        "They are left out of this verdict.",
        period=late[0],
        positives=positives,
    )


def steadiness_sentence(results: Results) -> str:
    if results.study.cases.dates is None:
        return tr("A model can weaken as time passes. These cases have no dates yet.")
    timeline = results.timeline
    names, late = list(timeline.policies), late_sentence(timeline.late, results.words.positives)
    if len(names) == 1:
        return tr("All the dates lie in {period}. Choose a shorter period to see a change over time.", period=names[0])
    if timeline.change:
        return paragraph(tr("The decision was <bad>not steady</bad>."), change_sentence(results), late)
    if timeline.verdict == "unclear":
        return paragraph(tr("There are <strong>too few cases to tell</strong> whether the decision was steady."), late)
    steady = tr(
        "The decision was <good>steady</good> from {first} to {last}: no rate clearly changed.",
        first=names[0],
        last=names[-1 - len(timeline.late)],
    )
    return paragraph(steady, late)


def change_sentence(results: Results) -> str:
    if results.study.cases.dates is None or (change := results.timeline.change) is None:
        return ""
    fields = {
        "rate": figure_titles(results)[change.rate],
        "period": change.period,
        "value": numbers.percent(change.value),
        "other": numbers.percent(change.otherwise),
    }
    if change.has_lasted:
        return tr("{rate}: {value} from {period} on, against {other} before.", **fields)
    return tr("{rate}: {value} in {period}, against {other} in the other periods.", **fields)


def chart_key(results: Results) -> str:
    if results.study.cases.dates is None:
        return ""
    return tr("The line is each period's figure. If nothing changes, chance keeps 19 of 20 periods within the band.")


def period_table(results: Results) -> Table:
    timeline, titles, rows = results.timeline, figure_titles(results), []
    change, has_costs = timeline.change, results.assumptions.has_costs
    for place, (name, policy) in enumerate(timeline.policies.items()):
        shares = [float(timeline.series[rate].values[place]) for rate in RATES]
        is_changed = change is not None and (name >= change.period if change.has_lasted else name == change.period)
        note, style = (tr("changed"), "bad") if is_changed else ("", "")
        if name in timeline.late:
            note, style = tr("outcomes may be late"), "muted"
        cells = (
            *(name, note, how_many(policy.outcomes, "cases"), how_many(policy.outcomes, "flagged")),
            *(numbers.percent(None if math.isnan(share) else share) for share in shares),
            *([money(results, policy.cost)] if has_costs else []),
        )
        known = (-1 if math.isnan(share) else share for share in shares)
        order = (place, note, policy.outcomes.cases, policy.outcomes.flagged, *known, float(policy.cost))
        rows.append(Row(name, cells, style, order))
    columns = (tr("Period"), "", tr("Cases"), tr("Flagged"), *(titles[rate] for rate in RATES))
    return Table((*columns, tr("Cost")) if has_costs else columns, rows, text_columns=2)
