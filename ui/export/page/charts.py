"""The charts of a page. A curve joins the states of the reader's track, so it tells no more than they do."""

from collections.abc import Iterable

import numpy as np

from engine.geometry.scales import Scale, cost_scale
from engine.text import numbers
from engine.text.sentences import tr
from ui.export.page.figures import Json, column, for_each, places_of, rounded
from ui.export.page.states import States
from ui.plots.ranking import GAINS, PRECISION_RECALL, ROC
from ui.plots.rulers import Ruler, cost_ruler, share_ruler
from ui.wording.quantities import a_period, money

LENGTH = 110
"""In units: the side of a chart for which its ticks are chosen."""
_KINDS = {"roc": ROC, "precision-recall": PRECISION_RECALL, "gains": GAINS}


def chart(states: States, name: str) -> Json:
    """Describe one of `CURVES`, with every place as a share of the chart's side. Without an `x` it shares the axis."""
    if name == "cost":
        return {"key": name, **_cost(states)}
    outcomes = [each.decision.outcomes for each in states.results]
    if name == "by-cutoff":
        looks = (("f1", tr("F1"), "muted"), ("recall", tr("recall"), "review"), ("precision", tr("precision"), "ink"))
        curves = [
            {"name": label, "colour": colour, "y": column(rounded(each.metric(rate) for each in outcomes))}
            for rate, label, colour in looks
        ]
        return {"key": name, "y": _side(share_ruler(tr("rate"))), "curves": curves}
    kind = _KINDS[name]
    x, y = (column(rounded(getattr(each, rate) for each in outcomes)) for rate in (kind.x, kind.y))
    across, up = (_side(share_ruler(str(title))) for title in (kind.x_title, kind.y_title))
    return {"key": name, "x": across, "y": up, "curves": [{"colour": "ink", "x": x, "y": y}]}


def _cost(states: States) -> Json:
    first = states.results[0]
    policies = first.plan.policies
    costs, nothing = [float(each.decision.cost) for each in states.results], float(policies.flag_none.cost)
    scale = cost_scale(nothing, np.array(costs))
    side, values = _side(cost_ruler(scale, first)), for_each(states, lambda each: money(each, each.decision.cost))
    found: Json = {
        "y": side | {"title": a_period(first, side["title"])},
        "curves": [{"colour": "ink", "y": column(_shares(costs, scale)), "values": values}],
        "level": {"y": _shares([nothing], scale)[0], "label": f"{tr('do nothing')} · {money(first, nothing)}"},
    }
    if len(states.handles) == 1 and states.handles[0].segment is None:
        best, handle = policies.workable, states.handles[0]
        cutoff = numbers.cutoff(best.cutoff)
        label = tr("cheapest {cutoff}", cutoff=cutoff) if best.row else tr("cheapest: flag nobody")
        if policies.tie or best.row != policies.cheapest.row:
            label = tr("within capacity {cutoff}", cutoff=cutoff)
        state = states.index[(best.cutoff,)]
        is_backed = first.assumptions.has_costs and not first.plan.goals.deciding
        found["best"] = {
            "x": places_of(handle, first)[states.tracks[0].index(state)],
            "y": _shares([costs[state]], scale)[0],
            "label": label,
            "colour": "good" if is_backed else "muted",
        }
    return found


def _side(ruler: Ruler) -> Json:
    ticks = ruler.ticks(LENGTH)
    places = _shares((value for value, _ in ticks), ruler.scale)
    return {"title": ruler.title, "ticks": [(place, text) for place, (_, text) in zip(places, ticks, strict=True)]}


def _shares(values: Iterable[float], scale: Scale) -> list[float | None]:
    return rounded(min((value - scale.low) / (scale.high - scale.low), 9) for value in values)
