"""The dots of a page, laid out once for a phone and once for a wider screen. The script scales the nearer layout."""

from engine.analysis.results import Results
from engine.analysis.work import Callout
from engine.counting.outcomes import CELLS, Outcomes
from engine.geometry.dot_columns import class_counts
from engine.geometry.dot_settings import SPLIT
from engine.geometry.dots import Area, Piles, lay_out
from engine.geometry.flight import Piled
from engine.geometry.gather import Flagged, Gathering, gather
from ui.export.page.figures import Json, column, places_of, prose, rounded
from ui.export.page.states import Handle, States
from ui.plots.swarm import is_magnified
from ui.wording.dots import block_count, block_legend, class_nouns, more_beyond_edge, one_dot, pile_legend
from ui.wording.outcomes import cell_name
from ui.wording.quantities import assumptions

ROOMS = (Area(330, 170), Area(740, 260))
ROOMS_OF_A_LANE = (Area(330, 70), Area(740, 80))


def look_of(results: Results) -> tuple[bool, ...]:
    """Return a key that is equal for displays whose dots lie alike."""
    display = results.display
    return display.build >= SPLIT, display.gathered > 0.5, display.per_thousand, is_magnified(display)


def lanes(states: States, results: Results) -> list[Json]:
    """Lay out the dots as the display of `results` says: in one lane, or in one for each segment that has a handle."""
    if states.handles[0].segment is None:
        flagged = [(each.decision.outcomes.tp, each.decision.outcomes.fp) for each in states.results]
        return [_lane(states, results, list(range(len(states.handles))), flagged, ROOMS)]
    found = []
    for place, handle in enumerate(states.handles):
        at_stops = _flagged_at_stops(handle)
        flagged = [at_stops[held[place]] for held in states.index]
        found.append(_lane(states, results, [place], flagged, ROOMS_OF_A_LANE))
    return found


def case_of(states: States, results: Results, callout: Callout) -> float:
    """Return the share of its class that ranks above the case that a callout points at, as of the nearest stop."""
    handle, side = states.handles[0], int(callout.on == "case.negative")
    row = results.sweep.row_at(results.settings.cutoff if callout.at is None else callout.at)
    cutoff, _ = min(handle.ladder.stops, key=lambda stop: abs(stop[1] - row))
    counts = class_counts(handle.ledger)[side]
    return round(int(counts[handle.ledger.sweep.row_at(cutoff)]) / max(int(counts[-1]), 1), 4)


def _flagged_at_stops(handle: Handle) -> dict[float | None, Flagged]:
    above, below = class_counts(handle.ledger)
    rows = {cutoff: handle.ledger.sweep.row_at(cutoff) for cutoff, _ in handle.stops}
    return {cutoff: (int(above[row]), int(below[row])) for cutoff, row in rows.items()}


def _lane(states: States, results: Results, own: list[int], flagged: list[Flagged], rooms: tuple[Area, ...]) -> Json:
    handles, (is_split, is_gathered, per_thousand, magnify) = [states.handles[each] for each in own], look_of(results)
    ledger, layouts = handles[0].ledger, []
    between = () if results.study.cases.invented else handles[0].ladder.stops
    for room in rooms:
        if is_gathered and handles[0].segment is None:
            layout = _blocks(gather(ledger, room, per_thousand), states, results, flagged)
        else:
            piles = lay_out(results.axis, room, ledger, magnify, between)
            layout = _piles(piles, handles, results, flagged, is_split)
        layouts.append({"width": room.width, "height": room.height, **layout})
    cases = [int(counts[-1]) for counts in class_counts(ledger)]
    return {"handles": own, "cases": cases, "flagged": column(flagged), "layouts": layouts}


def _piles(piles: Piles, handles: list[Handle], results: Results, flagged: list[Flagged], is_split: bool) -> Json:
    piled, width = Piled(piles), piles.room.width

    def lines(handle: Handle) -> list[float | None]:
        stops = zip(places_of(handle, results), _flagged_at_stops(handle).values(), strict=True)
        return rounded(piles.between(place * width, counts) / width for place, counts in stops)

    def beyond_edge(side: int) -> list[object]:
        pile, noun = piles.piles[side], class_nouns(results.words)[side]
        if not (is_split and pile.runs_off):
            return [["", ""]]
        return column([_more(each, noun, pile.per_dot, not side) for each in pile.beyond_edge(counts[side])]
                      for counts in flagged)  # fmt: skip

    classes = []
    for flock in piled.split(int(is_split)).flocks:
        seen = flock.opacity > 0
        x, y, opacity = (rounded(each[seen].tolist(), 1) for each in (flock.x, flock.y, flock.opacity))
        ranks = flock.ranks[seen].tolist()
        steps = [rank - before for rank, before in zip(ranks, [0, *ranks], strict=False)]  # which pack much smaller
        classes.append({"x": x, "y": y, "opacity": column(opacity), "steps": steps})
    legend = pile_legend(results, piles, results.axis, with_tips=False)
    if handles[0].segment is not None:
        legend = one_dot(results.words, piles.piles[0].per_dot)
    hidden = int((piled.plain_heights - piles.room.rows(piles.pitch)).clip(0).sum()) * piles.piles[0].per_dot
    unsplit = [[_more(hidden, results.words.cases, piles.piles[0].per_dot, True), ""]]
    return {
        "pitch": piles.pitch,
        "line": piles.line,
        "classes": classes,
        "lines": list(map(lines, handles)),
        "beyond": [beyond_edge(0) if is_split else unsplit, beyond_edge(1)],
        "spills": rounded(max(piles.column_x[pile.heights > pile.rows], default=0) / width for pile in piles.piles),
        "legend": prose(legend),
    }


def _more(hidden: int, nouns: str, per_dot: int, upward: bool) -> str:
    return more_beyond_edge(hidden, nouns, per_dot, upward)[-1] if hidden else ""


def _blocks(blocks: Gathering, states: States, results: Results, flagged: list[Flagged]) -> Json:
    """The places are those of a block to the left of a divider at 0, nearest first. One to the right mirrors it."""
    handle, width = states.handles[0], blocks.room.width
    places = dict(zip((cutoff for cutoff, _ in handle.stops), places_of(handle, results), strict=True))
    dividers = (
        blocks.divider(counts, places[held[0]] * width) for counts, held in zip(flagged, states.index, strict=True)
    )

    def counts(tp: int, fp: int) -> list[str]:
        told, true = blocks.counts((tp, fp)), Outcomes(tp, fp, blocks.cases[0] - tp, blocks.cases[1] - fp)
        return [block_count(told.count(cell), true.count(cell)) for cell in CELLS]

    slots = (blocks.places(side, (0, 0), 0) for side in (0, 1))
    return {
        "pitch": blocks.pitch,
        "line": blocks.line,
        "classes": [{"x": x.tolist(), "y": y.tolist()} for x, y in slots],
        "divider": column(rounded(each / width for each in dividers)),
        "flaggedDots": column(map(blocks.flagged_dots, flagged)),
        "counts": column(counts(*each) for each in flagged),
        "names": [cell_name(results, cell) for cell in CELLS],
        "reach": [rows * blocks.pitch + blocks.room.gap for rows in blocks.rows],
        "legend": prose(" · ".join(filter(None, (block_legend(results.words, blocks), assumptions(results))))),
    }
