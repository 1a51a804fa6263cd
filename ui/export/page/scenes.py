"""All that a page's script looks up: its scenes, and the parts that they show."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from engine.analysis.notices import all_notices
from engine.analysis.results import Results
from engine.analysis.work import CURVES, RATES, Callout, Scene
from engine.cases import Cases
from engine.geometry.dot_settings import COLOURED, CUT, SPLIT
from engine.progress import Progress
from engine.teaching.lessons import FIGURE
from engine.teaching.story import Shot
from engine.text.catalogue import speech
from engine.text.sentences import paragraph, tr, tr_n
from ui.export.page import charts, dots, figures
from ui.export.page.figures import Json, for_each, prose
from ui.export.page.states import MOST_COMBINED, Ladders, States, advised, has_small_segments, kind_of, states_from
from ui.export.page.stops import FEWEST_CASES
from ui.frames.callouts import LABEL_SIZE
from ui.panels.rates import CLINICAL_RATES, shown_rates
from ui.plots.cases import lit_cells
from ui.plots.score_axis import axis_title, written_ticks
from ui.wording import frames as words
from ui.wording.advice import recommendation, use_label
from ui.wording.dots import class_headings
from ui.wording.outcomes import data_summary
from ui.wording.quantities import assumptions
from ui.wording.rates import cost_caveat

MOST_STATES = 6000
"""In a whole page. A story with many sets of assumptions has fewer stops for each."""
PUBLIC_NOTICES = (
    *("one_class", "reversed_scores", "constant_scores", "label_is_prediction"),
    *("late_outcomes", "pooled_segments", "separate_cutoffs"),
)
"""These warnings quote no row or cell."""
WHOLE_VIEW = ("headline", "dots", "tiles", *RATES, "cost")


def free_view(results: Results, caption: str = "", has_money: bool = True) -> Shot:
    """Return a shot that hides nothing, with the recommendation if it has money."""
    settings = results.settings.replace(hidden=frozenset(), spotlight=None, build=COLOURED, view="outcomes")
    show = WHOLE_VIEW if has_money else WHOLE_VIEW[:-1]
    scene = Scene("", settings, caption=caption, show=show, money=has_money, withheld=frozenset({"curves.default"}))
    return Shot(scene, results.changed(settings))


class Script:
    """This gathers a page's scenes. Each part is written once, and a scene names its place in `parts`."""

    def __init__(self, shots: Sequence[Shot], free: Shot | None, progress: Progress) -> None:
        """`free` is the last scene, in which the reader explores."""
        self._shots, self._free, self._progress = [*shots, *filter(None, [free])], free, progress
        self._advised = advised(free.results) if free else None
        self._starts: dict[object, list[Results]] = {}
        for shot in self._shots:
            if not shot.scene.is_title:
                self._starts.setdefault(kind_of(shot.results), []).append(shot.results)
        self._ladders = Ladders([each for starts in self._starts.values() for each in starts], self._advised)
        if free and self._advised:
            self._starts[kind_of(free.results)].append(self._advised)
        self._states: dict[object, States] = {}
        self._parts: list[object] = []
        self._data_sets: dict[Cases, int] = {}
        self._places: dict[object, int] = {}

    def written(self) -> Json:
        scenes = []
        for index, shot in enumerate(self._shots):
            self._progress(tr("Working out every cutoff"), index / len(self._shots))
            scene = _title_card(shot) if shot.scene.is_title else self._scene(shot)
            scenes.append(scene | {"step": tr("Scene {number} of {count}", number=index + 1, count=len(self._shots))})
        return {"scenes": scenes, "parts": self._parts}

    def _scene(self, shot: Shot) -> Json:
        scene, results, kind = shot.scene, shot.results, kind_of(shot.results)
        if kind not in self._states:
            most = MOST_STATES // len(self._starts)
            self._states[kind] = states_from(self._starts[kind], self._ladders, most, self._progress)
        states, shown, display = self._states[kind], _shown(shot), results.display
        told = set(shown) - scene.withheld

        def part(key: object, write: Callable[[], object]) -> int:
            if (kind, key) not in self._places:
                self._progress(tr("Working out every cutoff"), None)
                self._places[kind, key] = len(self._parts)
                self._parts.append(write())
            return self._places[kind, key]

        def rate(name: str) -> int:
            return part(name, lambda: figures.rate(states, name))

        def chart(name: str) -> int:
            scale = shot.continuity.cost_scale if name == "cost" else None
            return part((name, scale), lambda: charts.chart(states, name, scale))

        found: Json = {
            "board": part("board", lambda: _board(states)),
            "state": states.of(results),
            "data": self._data_sets.setdefault(results.study.cases, len(self._data_sets)),
            "headline": part(("headline", scene.money), lambda: _headlines(states, scene)),
            "showsHeadline": "headline" in shown,
            "caption": _live(states, shot, scene.caption, lambda each: words.caption(scene, each)),
            "callouts": [_callout(states, shot, each) for each in scene.callouts if each.part in told],
            "rates": [rate(name) for name in _rates(shot, shown)],
            "charts": [chart(name) for name in shown if name in CURVES],
            "spotlight": display.spotlight,
            "build": {"split": display.build >= SPLIT, "cut": display.build >= CUT, "coloured": display.build > CUT},
            "withheld": sorted(scene.withheld | (set() if scene.money else {"dots.capacity"})),
            "trail": _trail(states, shot),
            "notices": _notices(results),
            "foot": [prose(each) for each in _foot(states, shot, told, shot is self._free) if each],
            "seconds": min(scene.move, 2.5),
        }
        if "tiles" in shown:
            found["tiles"] = part(("tiles", scene.money), lambda: figures.tiles(states, scene.money))
        if "dots" in shown:
            found["lanes"] = part(dots.look_of(results), lambda: dots.lanes(states, results))
        if shot is self._free and scene.money and (results.assumptions.has_costs or results.plan.goals.deciding):
            found["advice"] = {"text": prose(recommendation(results))}
            if self._advised and (state := states.of(self._advised)) is not None:
                found["advice"] |= {"state": state, "label": use_label(results)}
        return found


def labels() -> Json:
    spots = ("tp", "fp", "fn", "tn", *RATES, *CLINICAL_RATES, "cost")
    return {
        "back": tr("Back"),
        "next": tr("Next"),
        "again": tr("Start again"),
        "reset": tr("Put the cutoff back"),
        "inUse": tr("✓ In use"),
        "lit": {spot: lit_cells(spot) for spot in spots},
    }


def _title_card(shot: Shot) -> Json:
    title, caption = words.live(shot.scene.name, shot.results), words.caption(shot.scene, shot.results)
    return {"title": prose(title), "caption": [prose(caption)]}


def _shown(shot: Shot) -> tuple[str, ...]:
    """A page has no tabs, so the dots and the tiles stand in for one."""
    parts = shot.scene.parts
    return tuple(dict.fromkeys((*parts, "dots", "tiles"))) if "tab" in parts else parts


def _rates(shot: Shot, shown: tuple[str, ...]) -> tuple[str, ...]:
    if speech().is_clinical and set(RATES) <= set(shown):
        return shown_rates(CLINICAL_RATES, shot.results.settings)
    return tuple(name for name in RATES if name in shown)


def _board(states: States) -> Json:
    """The board is what a drag needs: the handles, their tracks, and the axis."""
    first = states.results[0]
    axis, full = first.axis, None if first.tiers or first.decision.is_by_segment else first.plan.policies.full_list
    found: Json = {
        "handles": figures.handles(states),
        "tracks": states.tracks,
        "axis": axis_title(axis),
        "ticks": [[(round(place, 3), text) for place, text in sorted(written_ticks(axis, most))] for most in (5, 11)],
        "classes": class_headings(first.words),
    }
    if len(states.handles) > MOST_COMBINED:
        found["note"] = prose(tr("One cutoff moves at a time: when you take another, the last goes back."))
    if full and 0 <= (place := axis.place(full.cutoff, full.row)) <= 1:
        label = tr("capacity {count}", count=first.assumptions.capacity)
        return found | {"capacity": {"x": round(place, 3), "label": label}}
    return found


def _headlines(states: States, scene: Scene) -> list[object]:
    return for_each(states, lambda each: prose(words.headline_of(scene, each)))


def _live(states: States, shot: Shot, text: str, write: Callable[[Results], str]) -> list[object]:
    """Write a text of a scene for every state, each under the scene's own display."""
    if not FIGURE.search(text):
        return [prose(write(shot.results))]
    display = shot.results.display
    return for_each(states, lambda each: prose(write(replace(each, settings=replace(each.settings, display=display)))))


def _callout(states: States, shot: Shot, callout: Callout) -> Json:
    found: Json = {
        "on": callout.on,
        "text": _live(states, shot, callout.text, lambda r: words.callout_text(callout, r)),
    }
    if callout.offset:  # in the label's own ems, since a page has no frame
        found["offset"] = [round(length / LABEL_SIZE, 2) for length in callout.offset]
    if callout.on.startswith("case."):
        found["share"] = dots.case_of(states, shot.results, callout)
    elif callout.at is not None and callout.part in CURVES:
        row, stops = shot.results.sweep.row_at(callout.at), states.handles[0].stops
        found["stop"] = min(range(len(stops)), key=lambda index: abs(stops[index][1] - row))
    return found


def _notices(results: Results) -> list[str]:
    found = [each.written("window") for each in all_notices(results) if each.code in PUBLIC_NOTICES]
    if skipped := sum(group.rows for group in results.study.cases.skipped):
        found.append(tr_n("{count} row of the data was skipped.", "{count} rows of the data were skipped.", skipped))
    return found


def _trail(states: States, shot: Shot) -> list[int] | None:
    """Return the first and the last of the stops between which a traced curve is drawn."""
    if shot.continuity.trail is None or len(states.handles) > 1:
        return None
    low, high = shot.continuity.trail
    nobody = -math.inf * shot.results.sweep.sign
    cutoffs = (nobody if cutoff is None else cutoff for cutoff, _ in states.handles[0].stops)
    visited = [index for index, cutoff in enumerate(cutoffs) if low <= cutoff <= high]
    return [visited[0], visited[-1]]


def _foot(states: States, shot: Shot, told: set[str], is_free: bool) -> list[str]:
    """Say what the figures rest on, since a page has no drawer to look that up in."""
    results, scene = shot.results, shot.scene
    if "notes" in scene.withheld:
        return []
    caveats = words.caveats(results, has_dots=False)
    if is_free:
        caveats = [data_summary(results), *(each for each in caveats if each != tr("invented data"))]
    has_legend = "dots" in told and not results.decision.is_by_segment
    has_prices = scene.money and "cost" in told and "curves.prices" not in scene.withheld
    prices = words.inputs_of_costs(results) or cost_caveat(results)
    is_grouped = "dots" in told and not results.study.cases.invented
    grouped = tr(
        "To keep single cases private, the cutoff moves past {fewest} or more at a time, and the dots in between "
        "are spread evenly.",
        fewest=FEWEST_CASES,
    )
    has_curve = len(states.handles) > 1 and not told.isdisjoint(CURVES)
    small = tr("A segment of fewer than {fewest} cases keeps its cutoff, and is not drawn.", fewest=FEWEST_CASES)
    return [
        small if has_small_segments(results) else "",
        tr("The curve is that of the cutoff that you last moved.") if has_curve else "",
        paragraph(prices if has_prices else "", "" if has_legend else assumptions(results)),
        " · ".join(caveats),
        grouped if is_grouped else "",
    ]
