"""Every state that a reader can drag a page into, each with its results.

A *handle* is one cutoff of the rule: the only one, either of the two tiers', or a segment's. A *state* has a stop for
each handle. A *track* lists the states that one handle passes through from left to right while the others stay put.
With one or two handles every combination is a state. With more there would be too many, so when a reader takes a
handle, the others go back to where the page opened or to the recommendation.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.analysis.results import Results
from engine.analysis.settings import Settings
from engine.counting.ledger import Ledger
from engine.geometry.stops import Stop
from engine.progress import Progress
from engine.text.errors import InputError
from engine.text.sentences import Text, tr
from ui.export.page.stops import FEWEST_CASES, FINEST, Cutoff, Ladder, ladder_of

MOST_STATES = 1500
"""For one set of assumptions."""
FEWEST_RUNGS = 14
MOST_COMBINED = 2
"""Up to this many handles move independently."""

Held = tuple[Cutoff, ...]
"""The cutoff of each handle."""


@dataclass(frozen=True, eq=False)
class Handle:
    segment: str | None
    is_review: bool
    ledger: Ledger  # of the cases that it cuts
    ladder: Ladder
    stops: list[Stop]

    def moved(self, results: Results, cutoff: Cutoff) -> Settings:
        return results.moved(cutoff, self.is_review) if self.segment is None else results.moved_in(self.segment, cutoff)


@dataclass(eq=False)
class States:
    handles: list[Handle]
    results: list[Results] = field(default_factory=list)
    tracks: list[list[int]] = field(default_factory=list)
    tracks_from: list[list[int]] = field(default_factory=list)  # for each state, the track of each handle
    index: dict[Held, int] = field(default_factory=dict)

    def of(self, results: Results) -> int | None:
        return self.index.get(held_by(results.settings, segments_of(self.results[0])))


def segments_of(results: Results) -> list[str]:
    """List the segments that have a handle each. One with only a few real cases has none, as it would show them."""
    if not results.decision.is_by_segment:
        return []
    fewest = 0 if results.study.cases.invented else FEWEST_CASES
    if found := [name for name, ledger in results.plan.ledgers.segments.items() if ledger.sweep.cases >= fewest]:
        return found
    refusal = Text("Every segment has fewer than {fewest} cases, so a page would show single cases.", fewest=fewest)
    raise InputError("segments_too_small", refusal)


def has_small_segments(results: Results) -> bool:
    return 0 < len(segments_of(results)) < len(results.plan.ledgers.segments)


def held_by(settings: Settings, segments: Sequence[str]) -> Held:
    if segments:
        own = {each.segment: each.cutoff for each in settings.segment_cutoffs}
        return tuple(own.get(name, settings.cutoff) for name in segments)
    return (settings.cutoff,) if settings.review_cutoff is None else (settings.cutoff, settings.review_cutoff)


def kind_of(results: Results) -> object:
    """Return a key that is equal for results that differ only in what a drag can change."""
    rule = results.settings.cutoffs if results.decision.is_by_segment else results.tiers is None
    return results.sweep, results.assumptions, results.display.axis, results.display.zoom, rule


def advised(results: Results) -> Results | None:
    """Return the results of the recommendation, if there is one and the page's handles can reach it."""
    settings = results.recommended()
    if settings is None or results.recommendation.changes_ranking or has_small_segments(results):
        return None
    if results.tiers and settings.review_cutoff is None:  # the pair has no reviews, so the two handles meet
        if settings.cutoff is None:
            return None
        settings = settings.with_cutoffs(settings.cutoff, settings.cutoff)
    return results.changed(settings)


class Ladders:
    """The scenes of one data set share their stops, so that two scenes together tell no more than one."""

    def __init__(self, shown: Sequence[Results], recommended: Results | None) -> None:
        self._shown, self._recommended = shown, recommended
        self._found: dict[object, Ladder] = {}

    def of(self, results: Results, segment: str | None, ledger: Ledger) -> Ladder:
        if ledger.sweep not in self._found:
            alike = [each for each in self._shown if each.sweep is results.sweep]
            names = [] if segment is None else [segment]
            chosen = {cutoff for each in alike for cutoff in held_by(each.settings, names)}
            best = {each.plan.policies.workable.cutoff for each in alike if each.tiers is None}
            if self._recommended and self._recommended.sweep is results.sweep:
                best |= {*held_by(self._recommended.settings, names)}
            axes = {(each.display.axis, each.display.zoom): each.axis for each in alike}.values()
            private = None if results.study.cases.invented else ledger.sweep
            self._found[ledger.sweep] = ladder_of(axes, results.plan.choices, chosen, best, private)
        return self._found[ledger.sweep]


def states_from(starts: Sequence[Results], ladders: Ladders, most: int, progress: Progress) -> States:
    """Work out about `most` states that a drag can reach from the `starts`, which are all of one kind.

    A start is left out if one of its cutoffs is no stop, as a recommendation may be among few real cases.
    """
    first, segments = starts[0], segments_of(starts[0])
    states = States(_handles(first, ladders, min(most, MOST_STATES)))
    origins: list[Results] = []

    def reach(settings: Settings, origin: Results) -> int:
        held = held_by(settings, segments)
        if held not in states.index:
            states.index[held] = len(states.results)
            states.results.append(first.changed(settings))
            origins.append(states.results[-1] if len(held) <= MOST_COMBINED else origin)
        return states.index[held]

    for start in starts:
        cutoffs = zip(held_by(start.settings, segments), states.handles, strict=True)
        if all(cutoff in handle.ladder.fixed for cutoff, handle in cutoffs):
            reach(start.settings, start)
    known: dict[object, int] = {}
    for origin in origins:  # which grows as states are reached
        held, own = held_by(origin.settings, segments), []
        for place, handle in enumerate(states.handles):
            if (key := (place, held[:place], held[place + 1 :])) not in known:
                progress(tr("Working out every cutoff"), None)
                known[key] = len(states.tracks)
                states.tracks.append([reach(handle.moved(origin, cutoff), origin) for cutoff, _ in handle.stops])
            own.append(known[key])
        states.tracks_from.append(own)
    return states


def _handles(results: Results, ladders: Ladders, most: int) -> list[Handle]:
    parts: list[tuple[str | None, bool, Ledger]]
    if segments := segments_of(results):
        parts = [(name, False, results.plan.ledgers.segments[name]) for name in segments]
        rungs = math.isqrt(most) if len(parts) == MOST_COMBINED else most // (2 * len(parts))
    else:
        parts = [(None, is_review, results.ledger) for is_review in (False, True)[: 2 if results.tiers else 1]]
        rungs = math.isqrt(2 * most) if results.tiers else most  # the two never cross, which halves the pairs
    handles = []
    for segment, is_review, ledger in parts:
        ladder = ladders.of(results, segment, ledger)
        stops = ladder.rungs(results.axis, min(max(round(1.25 * rungs), FEWEST_RUNGS), FINEST))
        handles.append(Handle(segment, is_review, ledger, ladder, stops[:-1] if is_review else stops))
    return handles
