"""The charts of a page. A curve joins the states of the reader's track, so it tells no more than they do."""

from collections.abc import Iterable

import numpy as np

from engine.geometry.scales import Scale, cost_scale
from engine.text.sentences import tr
from ui.export.page.figures import Json, column, for_each, rounded
from ui.export.page.states import States
from ui.plots.cost import is_backed
from ui.plots.ranking import GAINS, PRECISION_RECALL, ROC, RatesChart
from ui.plots.rulers import Ruler, cost_ruler, share_ruler
from ui.wording.outcomes import default_name, workable_name
from ui.wording.quantities import a_period, money

LENGTH = 110
"""In units: the side of a chart for which its ticks are chosen."""
_KINDS = {"roc": ROC, "precision-recall": PRECISION_RECALL, "gains": GAINS}


def chart(states: States, name: str, costs: Scale | None) -> Json:
    """Describe one of `CURVES`, with every place as a share of the chart's side. Without an `x` it shares the axis.

    `costs` is the scale on which a story holds the cost curve still.
    """
    if name == "cost":
        return {"key": name, **_cost(states, costs)}
    outcomes = [each.decision.outcomes for each in states.results]
    if name == "by-cutoff":
        names = {"f1": tr("F1"), "recall": tr("recall"), "precision": tr("precision")}
        curves = [
            {"key": key, "name": names[key], "colour": colour, "y": column(rounded(o.metric(key) for o in outcomes))}
            for key, colour in RatesChart.COLOURS
        ]
        return {"key": name, "y": _side(share_ruler(tr("rate"))), "curves": curves}
    kind = _KINDS[name]
    x, y = (column(rounded(getattr(each, rate) for each in outcomes)) for rate in (kind.x, kind.y))
    across, up = (_side(share_ruler(str(title))) for title in (kind.x_title, kind.y_title))
    return {"key": name, "x": across, "y": up, "curves": [{"colour": "ink", "x": x, "y": y}]}


def _cost(states: States, scale: Scale | None) -> Json:
    first, handle = states.results[0], states.handles[0]
    policies = first.plan.policies
    costs, nothing = [float(each.decision.cost) for each in states.results], float(policies.flag_none.cost)
    scale = scale or cost_scale(nothing, np.array(costs))
    side, values = _side(cost_ruler(scale, first)), for_each(states, lambda each: money(each, each.decision.cost))
    named = (
        ("default", policies.default, default_name(first), "muted"),
        ("cheapest", policies.workable, workable_name(first), "good" if is_backed(first) else "muted"),
    )
    return {
        "y": side | {"title": a_period(first, side["title"])},
        "curves": [{"colour": "ink", "y": column(_shares(costs, scale)), "values": values}],
        "level": {"y": _shares([nothing], scale)[0], "label": f"{tr('do nothing')} · {money(first, nothing)}"},
        "marks": [
            {"key": key, "state": states.index[(policy.cutoff,)], "label": label, "colour": colour}
            for key, policy, label, colour in named
            if policy and handle.segment is None and (policy.cutoff,) in states.index
        ],
    }


def _side(ruler: Ruler) -> Json:
    ticks = ruler.ticks(LENGTH)
    places = _shares((value for value, _ in ticks), ruler.scale)
    return {"title": ruler.title, "ticks": [(place, text) for place, (_, text) in zip(places, ticks, strict=True)]}


def _shares(values: Iterable[float], scale: Scale) -> list[float | None]:
    return rounded(min((value - scale.low) / (scale.high - scale.low), 9) for value in values)
