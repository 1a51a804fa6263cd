"""The headline, the tiles and the rates of a page, written out for every state."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from engine.analysis.results import Results
from engine.counting.outcomes import MADE_OF, Cell
from engine.teaching.example_names import shown_name
from engine.text import numbers
from engine.text.markup import spans
from engine.text.sentences import tr
from ui.export.page.states import Handle, States
from ui.plots.counts import QUADRANTS
from ui.wording.dots import class_headings, flag_headings, to_a_person
from ui.wording.outcomes import TEXTBOOK, cell_name
from ui.wording.quantities import cost_of_cell, how_many
from ui.wording.rates import metric_name, metric_questions, rate_text
from ui.wording.segment_cutoffs import lane_rates

Json = dict[str, Any]
LINE = 52
"""About so many letters fit under a rate's bar."""
BEYOND = 0.012
"""A stop that is out of view stands this far past the end of the axis."""


def column(values: Iterable[object]) -> list[object]:
    """A column has a value for each state, or only one if that holds for all."""
    found = list(values)
    return found[:1] if all(each == found[0] for each in found) else found


def for_each(states: States, write: Callable[[Results], object]) -> list[object]:
    return column(map(write, states.results))


def prose(sentence: str) -> list[tuple[str, str]]:
    """Split a sentence into styles and texts. The script sets the texts as text, so none is ever read as HTML."""
    return [(style, text) for style, text in spans(sentence) if text]


def rounded(values: Iterable[float | None], places: int = 3) -> list[float | None]:
    return [None if value is None else round(float(value), places) + 0.0 for value in values]


def places_of(handle: Handle, results: Results) -> list[float]:
    """Return the position of each stop along the axis, from 0 to 1."""
    places = (1 + BEYOND if stop[0] is None else results.axis.place(*stop) for stop in handle.stops)
    return [round(min(max(place, -BEYOND), 1 + BEYOND), 4) for place in places]


def handles(states: States) -> list[Json]:
    first = states.results[0]

    def written(place: int, handle: Handle) -> Json:
        labels = [numbers.cutoff(cutoff) for cutoff, _ in handle.stops]
        index = {cutoff: index for index, (cutoff, _) in enumerate(handle.stops)}
        found = {
            "name": tr("Cutoff"),
            "labels": labels,
            "places": places_of(handle, first),
            "stop": column(index[held[place]] for held in states.index),
            "track": column(tracks[place] for tracks in states.tracks_from),
            "before": [tr("not flagged")],
            "after": tr("flagged →"),
        }
        if handle.is_review:
            labels = [tr("review {cutoff}", cutoff=each) for each in labels]
            return found | {"name": tr("review cutoff"), "labels": labels, "isReview": True}
        if first.tiers:
            sent = for_each(states, lambda each: to_a_person(each.three_ways.review.cases))
            return found | {"before": sent, "after": tr("act →")}
        if handle.segment is not None:
            name = shown_name(first.study.cases, handle.segment)
            rates = for_each(states, lambda each: _rates_in(each, handle))
            return found | {"name": tr("Cutoff of {segment}", segment=name), "segment": name, "rates": rates}
        return found

    return [written(*each) for each in enumerate(states.handles)]


def _rates_in(results: Results, handle: Handle) -> str:
    cutoff = results.decision.rule.within(handle.segment or "").cutoff
    rates = lane_rates(handle.ledger.outcomes(handle.ledger.sweep.row_at(cutoff)))
    return " · ".join(f"{name} {numbers.percent(value)}" for name, value in rates.items())


def tiles(states: States, has_money: bool) -> Json:
    first = states.results[0]

    def tile(cell: Cell) -> Json:
        is_priced = has_money and first.assumptions.has_costs and first.plan.costs.each[cell]
        return {
            "cell": cell,
            "name": cell_name(first, cell),
            "term": TEXTBOOK[cell],
            "count": for_each(states, lambda each: how_many(each.decision.outcomes, cell)),
            "cost": for_each(
                states, lambda each: cost_of_cell(each, each.decision.outcomes, cell) if is_priced else ""
            ),
        }

    return {"columns": flag_headings(first), "rows": class_headings(first.words), "cells": list(map(tile, QUADRANTS))}


def rate(states: States, name: str) -> Json:
    texts = [rate_text(each, name) for each in states.results]
    colours: Sequence[str] = ("ink", "tn") if name in ("f1", "accuracy") else MADE_OF[name]
    arithmetic = column("" if name in ("f1", "accuracy") else text.arithmetic for text in texts)
    questions, room = metric_questions(states.results[0].words, name), LINE - max(len(str(each)) for each in arithmetic)
    return {
        "key": name,
        "name": metric_name(name),
        "question": next((each for each in questions if len(each) <= room), questions[-1]),
        "colours": colours,
        "value": column(text.value for text in texts),
        "share": column(rounded(each.decision.outcomes.metric(name) or 0 for each in states.results)),
        "arithmetic": arithmetic,
        "aside": column("".join(text.asides[:1]) for text in texts),
    }
