"""The ways of showing the dots, as data for their keys and for the Dots button."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from PySide6.QtWidgets import QMenu, QPushButton

from engine.analysis.dot_counts import shown_ledger
from engine.geometry.axis import WHOLE
from engine.geometry.dot_settings import COLOURED, CUT, PLAIN, SPLIT, AxisKind
from engine.geometry.dots import magnification
from engine.geometry.gather import natural_total
from engine.text.sentences import tr
from ui.plots.cases import CasesPlot
from ui.state.store import Store
from ui.widgets.controls import button

FLIGHT_MS = 1100
STEP_MS = 700
ZOOM_STEP = 2


@dataclass(frozen=True)
class DotChoice:
    name: str
    text: Callable[[], str]  # some hold a figure of the open data
    run: Callable[[], object]
    is_checked: Callable[[], bool]
    is_enabled: Callable[[], bool] = lambda: True
    key: str | None = None
    group: str = ""  # a menu puts a separator between groups


def dot_choices(store: Store) -> list[DotChoice]:
    def axis(kind: AxisKind, text: Callable[[], str]) -> DotChoice:
        def is_checked() -> bool:
            shown = store.settings.display.axis
            return kind == (shown if shown != "logit" or store.results.sweep.within_unit else "score")

        return DotChoice(
            f"{kind}_axis",
            text,
            lambda: store.change(axis=kind, zoom=WHOLE),
            is_checked,
            lambda: kind != "logit" or store.results.sweep.within_unit,
            group="axis",
        )

    def gathering(name: str, per_thousand: bool, text: Callable[[], str], key: str) -> DotChoice:
        return DotChoice(
            name,
            text,
            lambda: toggle_gathering(store, per_thousand),
            lambda: store.settings.display.gathered > 0 and store.settings.display.per_thousand == per_thousand,
            key=key,
            group="gather",
        )

    def step(name: str, build: int, text: Callable[[], str]) -> DotChoice:
        return DotChoice(
            f"build.{name}",
            text,
            lambda: _build(store, build),
            lambda: round(store.settings.display.build) == build,
            group="build",
        )

    return [
        axis("score", lambda: tr("&Score axis")),
        axis("logit", lambda: tr("Score axis with stretched &ends")),
        axis("rank", lambda: tr("&Rank axis")),
        DotChoice(
            "magnify",
            lambda: magnify_text(store),
            lambda: store.change(magnify=not store.settings.display.magnify),
            lambda: store.settings.display.magnify and can_magnify(store),
            lambda: can_magnify(store),
            group="axis",
        ),
        gathering("gather", False, lambda: tr("Gather into the &four outcomes"), "Ctrl+U"),
        gathering(
            "gather_per_thousand",
            True,
            lambda: tr("Gather o&ut of every {total}", total=natural_total(shown_ledger(store.results))),
            "Ctrl+Shift+U",
        ),
        step("plain", PLAIN, lambda: tr("Step &1: plain dots by score")),
        step("split", SPLIT, lambda: tr("Step &2: split by what really happened")),
        step("cutoff", CUT, lambda: tr("Step &3: add the cutoff")),
        step("colours", COLOURED, lambda: tr("Step &4: colour the four outcomes")),
    ]


def dots_button(store: Store, plot: CasesPlot | None = None, name: str = "axis") -> QPushButton:
    """With a `plot`, the menu also zooms it."""
    tip = tr("Choose the axis, gather the dots, or build the picture up step by step.")
    made = button(tr("Dots…"), lambda: None, "small", tip, name)
    menu = QMenu(made)

    def fill() -> None:
        menu.clear()
        for _, choices in groupby(dot_choices(store), lambda choice: choice.group):
            menu.addSeparator()
            for choice in (each for each in choices if each.is_enabled()):
                action = menu.addAction(choice.text(), choice.run)
                action.setCheckable(True)
                action.setChecked(choice.is_checked())
        if plot and not store.settings.display.gathered:
            menu.addSeparator()
            menu.addAction(tr("Zoom &in"), lambda: plot.zoom_by(ZOOM_STEP))
            menu.addAction(tr("Zoom &out"), lambda: plot.zoom_by(1 / ZOOM_STEP))
            menu.addAction(tr("Show the &whole axis"), lambda: store.change(zoom=WHOLE))

    menu.aboutToShow.connect(fill)
    made.setMenu(menu)
    return made


def can_magnify(store: Store) -> bool:
    chosen = store.settings
    return (
        not chosen.display.gathered and chosen.display.build >= SPLIT and magnification(shown_ledger(store.results)) > 1
    )


def magnify_text(store: Store) -> str:
    times = magnification(shown_ledger(store.results))
    return tr("Magnify the rare class ×{times}", times=times) if times > 1 else tr("Magnify the rare class")


def toggle_gathering(store: Store, per_thousand: bool) -> None:
    """Dots that are gathered the other way are counted afresh, and stay gathered."""
    store.finish_glide()
    chosen = store.settings
    if chosen.display.gathered and chosen.display.per_thousand == per_thousand:
        _glide(store, FLIGHT_MS, gather=0)
    else:
        _glide(store, FLIGHT_MS, gather=1, per_thousand=per_thousand, build=COLOURED)


def build_further(store: Store) -> None:
    """The next step of the build-up, or after the last one the first."""
    store.finish_glide()
    _build(store, (int(store.settings.display.build) + 1) % (COLOURED + 1))


def _build(store: Store, step: int) -> None:
    _glide(store, STEP_MS, build=step, gather=0)


def _glide(store: Store, milliseconds: int, **chosen: Any) -> None:
    store.finish_glide()
    store.glide(store.settings.replace(**chosen), milliseconds)
