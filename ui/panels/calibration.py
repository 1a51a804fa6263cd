"""The Calibration tab: can the scores be read as probabilities?"""

from engine.analysis.results import Results
from engine.text.sentences import Text, tr
from ui.panels.view import Tab, View
from ui.plots.calibration import Reliability, RepairCurve
from ui.state.store import Store
from ui.widgets.controls import NUMBER, Field, Slider, button, form, switch
from ui.widgets.panel import column, explain, row
from ui.widgets.requests import run_command
from ui.widgets.table import LiveTable
from ui.widgets.text import Facts, note
from ui.wording import calibration as words
from ui.wording import methods

POWERS = sorted({round(4 ** (step / 30), 2) for step in range(-30, 31)})
SLIDE_MS = 700


def _is_measured(results: Results) -> bool:
    return results.study.main.calibration is not None


def _or_repair(view: View) -> View:
    """Scores that are not probabilities still have a real rate, which the repair shows."""
    store = view.store
    hint = tr("The curve gives the real rate at each score. The repair uses it to turn the scores into probabilities.")
    turn = button(tr("Turn them into probabilities"), lambda: store.change(repaired=True), "primary")
    beside = column(note(store, lambda _: hint, 54), row(turn, 1), 1)
    return view.fill((RepairCurve(store), 1), (beside, 1), when=lambda results: not _is_measured(results))


def reliability(store: Store) -> View:
    view = View(store, words.calibration_sentence)
    explain(view.sentence, str(methods.CALIBRATION))
    return _or_repair(view.fill((Reliability(store), 1), (Facts(store, words.calibration_facts), 1), when=_is_measured))


def bands(store: Store) -> View:
    view = View(store, words.calibration_sentence)
    table = LiveTable(view, tr("Bands of scores"), words.band_table, picked=words.band_of_cutoff)
    return _or_repair(view.fill(table, when=_is_measured))


def distort(store: Store) -> View:
    def slide_to(power: float) -> None:
        store.finish_glide()
        store.glide(store.settings.replace(power=power), SLIDE_MS)

    view = View(store, words.distortion_sentence)
    slider = Slider(tr("Power"), POWERS, lambda power, gesture: store.change(gesture, power=power))
    view.bind(lambda results: slider.show_value(results.settings.preparation.power))
    controls = column(
        button(tr("Square the scores"), lambda: slide_to(2), "primary"),
        button(tr("Put them back"), lambda: slide_to(1)),
        form((tr("Power"), Field(view, "power", NUMBER))),
        slider,
        1,
    )
    facts = Facts(store, words.distortion_facts)
    view.fill(controls, (Reliability(store), 4), (facts, 3), when=lambda results: results.study.can_distort)
    example = button(tr("Try it on the churn example"), lambda: run_command(view, "example.churn"))
    return view.offer(example, when=lambda results: not results.study.can_distort)


def repair(store: Store) -> View:
    view = View(store, words.repair_sentence)
    on = switch(
        view,
        tr("Repair the scores"),
        lambda now: now.settings.preparation.repaired,
        lambda on: store.change(repaired=on),
    )
    on.setObjectName("repaired")
    hint = note(store, lambda _: tr("It keeps the order but ties some scores, so the AUC can rise a little."), 64)
    return view.fill(column(on, hint, 1), (RepairCurve(store), 4), (Facts(store, words.distortion_facts), 3))


TAB = Tab(
    Text("Calibration"),
    {
        "calibration.reliability": (Text("Reliability"), reliability),
        "calibration.bands": (Text("Table"), bands),
        "calibration.distort": (Text("Distort"), distort),
        "calibration.repair": (Text("Repair"), repair),
    },
)
