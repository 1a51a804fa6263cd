"""The fields for a scene's name, timing, data and picture."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QLocale, QSignalBlocker
from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QAbstractSpinBox, QCheckBox, QDoubleSpinBox, QGridLayout, QLineEdit, QWidget

from engine.analysis.results import Results
from engine.analysis.work import CURVES, LONGEST_SECONDS, Scene, Sliders
from engine.teaching.classroom.hiding import CURVE_VIEWS
from engine.teaching.examples import examples
from engine.teaching.lessons import FIGURE
from engine.teaching.story import Shot, at_cheapest, has_one_cutoff, open_data
from engine.text import numbers
from engine.text.catalogue import translated
from engine.text.sentences import tr
from ui.dialogs.base import labelled
from ui.filing.loader import Loader
from ui.panels.cutoff_fields import CutoffField
from ui.panels.dot_actions import dots_button
from ui.state.store import Store
from ui.teaching.editor.section import Section, chooser, named, offer, show_text
from ui.teaching.editor.withholding import Withholding
from ui.teaching.reel import Reel, view_titles
from ui.teaching.sandbox import SandboxSliders
from ui.teaching.scenes import LONGEST_NAME
from ui.widgets.controls import MONEY, SHARE, WHOLE, Field, button, label
from ui.widgets.panel import column, row
from ui.wording.stories import part_names, spot_names

OWN, SANDBOX = "own data", "the sandbox"
_COSTS = ("miss_cost", "false_alarm_cost")


class _Seconds(QDoubleSpinBox):
    """This field for seconds shows the language's decimal mark, and accepts a point or a comma."""

    def __init__(self) -> None:
        super().__init__(decimals=1, singleStep=0.5, maximum=LONGEST_SECONDS)
        has_comma = "," in numbers.fixed(0.5, 1)
        self.setLocale(QLocale(QLocale.Language.German) if has_comma else QLocale.c())  # both write the digits 0 to 9

    def validate(self, text: str, place: int, /) -> tuple[QValidator.State, str, int]:
        mark = self.locale().decimalPoint()
        return super().validate(text.replace(",", mark).replace(".", mark), place)


class _SceneCutoff(CutoffField):
    """This field takes the word "cheapest" as well as a number."""

    def __init__(self, owner: Section, follow: Callable[[bool], None]) -> None:
        super().__init__(owner)
        self._follow = follow

    def _commit(self) -> None:
        if self.isModified() and self.text().strip().lower() in ("cheapest", tr("Cheapest").lower()):
            self.setText(self.written(self.store.results))
            self._follow(True)
        super()._commit()


def restaged(scene: Scene, results: Results) -> dict[str, Any]:
    """Return the fields of a scene whose settings were edited. It stays at the cheapest until its cutoff is moved."""
    is_cheapest = scene.is_cheapest and results.settings.cutoffs == scene.settings.cutoffs
    return {"settings": (at_cheapest(results) if is_cheapest else results).settings, "is_cheapest": is_cheapest}


class TimingSection(Section):
    def __init__(self, store: Store, reel: Reel) -> None:
        super().__init__(store, reel)
        self._name, self._card = QLineEdit(), QCheckBox(tr("Title card"))
        named(self._name, "name", tr("The scene's name"))
        self._name.setMaxLength(LONGEST_NAME)
        self._name.textEdited.connect(lambda name: reel.revise("name", name=name))
        reel.wants_title.connect(self._offer_name)
        self._card.clicked.connect(lambda on: reel.revise(is_title=on))
        self._seconds = {"move": self._spin("move", tr("Transition")), "hold": self._spin("hold", tr("Hold"))}
        times = (each for spin in self._seconds.values() for each in (label(spin.accessibleName()), spin))
        self.times = QWidget()
        self.times.setLayout(row(*times, label(tr("seconds")), gap=6))
        self.setLayout(column(row((self._name, 1), self._card, gap=4), self.times))

    def show_shot(self, shot: Shot) -> None:
        show_text(self._name, shot.scene.name)
        self._card.setChecked(shot.scene.is_title)
        for name, spin in self._seconds.items():
            with QSignalBlocker(spin):
                spin.setValue(getattr(shot.scene, name))

    def _offer_name(self) -> None:
        self._name.setFocus()
        self._name.selectAll()

    def _spin(self, name: str, title: str) -> QDoubleSpinBox:
        spin = _Seconds()
        named(spin, name, title)
        spin.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        spin.setKeyboardTracking(False)
        spin.valueChanged.connect(lambda seconds: self.reel.revise(name, **{name: seconds}))
        return spin


class DataSection(Section):
    def __init__(self, store: Store, reel: Reel, loader: Loader) -> None:
        super().__init__(store, reel)
        self._loader, self._data = loader, chooser("data", tr("Data"), self._switch)
        self._sliders = SandboxSliders(self._slide, follows_drag=False)
        cutoff, costs = (
            _SceneCutoff(self, self._follow_cheapest),
            [Field(self, name, MONEY, width=62) for name in _COSTS],
        )
        capacity = Field(self, "capacity", WHOLE, tr("no limit"), 96)
        base_rate = Field(self, "base_rate", SHARE, tr("as in the data"), 96)
        self._cheapest = QCheckBox(tr("Cheapest"))
        self._cheapest.setToolTip(tr("Keep the cutoff at the cheapest, whatever the costs."))
        self._cheapest.clicked.connect(self._follow_cheapest)
        for field in (cutoff, *costs, capacity, base_rate):
            field.setObjectName(f"scene_{field.objectName()}")
        dots = dots_button(store, name="scene_dots")
        self.setLayout(
            column(
                row(label(tr("Data")), (self._data, 1)),
                self._sliders,
                row(label(tr("Cutoff")), cutoff, self._cheapest, 1, gap=6),
                row(label(tr("A miss")), costs[0], 1, label(tr("A false alarm")), costs[1], gap=4),
                row(label(tr("Team's capacity")), capacity, 1, gap=6),
                row(label(tr("Base rate")), base_rate, 1, dots, gap=6),
            )
        )

    def show_shot(self, shot: Shot) -> None:
        scene, own = shot.scene, self.reel.document.current.cases.title
        self.setHidden(scene.is_title and not FIGURE.search(scene.name + scene.caption))
        titles = {
            OWN: tr("{name} (open)", name=own),
            **{name: translated(each.title) for name, each in examples().items()},
        }
        offer(self._data, {**titles, SANDBOX: tr("Sandbox")}, scene.example or (SANDBOX if scene.sandbox else OWN))
        self._sliders.setVisible(scene.sandbox is not None)
        self._sliders.show_values(scene.sandbox or Sliders())
        self._cheapest.setEnabled(has_one_cutoff(shot.results))
        self._cheapest.setChecked(scene.is_cheapest and has_one_cutoff(shot.results))

    def _follow_cheapest(self, on: bool) -> None:
        results = self.store.results
        self.reel.revise(is_cheapest=on, settings=(at_cheapest(results) if on else results).settings)

    def _switch(self, name: str) -> None:
        """Other data starts from its own settings, since cutoffs and costs do not carry over."""
        scene, data = self.reel.scene, Sliders() if name == SANDBOX else name
        if scene is None or name == (scene.example or (SANDBOX if scene.sandbox else OWN)):
            return

        def take(results: Results) -> None:
            if self.reel.scene is scene:
                look = {key: scene.settings.value(key) for key in ("hidden", "view", "spotlight", "build", "gather")}
                self.reel.know(Shot(replace(scene, **chosen), results))
                self.reel.revise(settings=results.settings.replace(**look), **chosen)

        chosen: dict[str, Any] = {"example": None if name in (OWN, SANDBOX) else name}
        chosen["sandbox"] = data if name == SANDBOX else None
        if name == OWN:
            take(self.reel.document.current.results)
        else:
            self._loader.run(partial(open_data, data), take)

    def _slide(self, **changed: Any) -> None:
        if (scene := self.reel.scene) and scene.sandbox:
            if "auc" in changed:  # a paper's rates would overrule it
                changed |= {"sensitivity": None, "specificity": None}
            self.reel.revise("sandbox", sandbox=replace(scene.sandbox, **changed))


class PictureSection(Section):
    def __init__(self, store: Store, reel: Reel) -> None:
        super().__init__(store, reel)
        self._ticks, grid = (
            {name: QCheckBox(title) for name, title in part_names().items() if name != "tab"},
            QGridLayout(),
        )
        self._money = QCheckBox(tr("Money"))
        self._money.setToolTip(tr("Show the costs and the capacity."))
        self._money.clicked.connect(lambda on: reel.revise(money=on))
        for name, tick in self._ticks.items():
            tick.clicked.connect(partial(self._ticked, name))
        boxes: list[QWidget] = [*self._ticks.values(), self._money]
        grid.setSpacing(0)
        for place, box in enumerate(boxes):
            grid.addWidget(box, *reversed(divmod(place, (len(boxes) + 1) // 2)))
        self._spot = chooser("spotlight", tr("Spotlight"), lambda spot: store.change(spotlight=spot))
        self._view = chooser("view", tr("Other view"), self._turn)
        self._view.view().setMinimumWidth(store.theme.px(260))
        only = button(tr("Only the dots"), lambda: reel.revise(show=("dots",)), "small")
        form = labelled((tr("Spotlight"), self._spot), (tr("Other view"), self._view))
        self._traced, self._withholding = QCheckBox(tr("Draw curves behind the cutoff")), Withholding(reel)
        self._traced.setToolTip(tr("A curve shows only where the cutoff has been since the scene before."))
        self._traced.clicked.connect(lambda on: reel.revise(is_traced=on))
        self._traced.setObjectName("scene_traced")
        heading = row(label(tr("Show, in the order ticked")), 1, only)
        self.setLayout(column(heading, grid, self._traced, self._withholding, form, gap=4))

    def show_shot(self, shot: Shot) -> None:
        scene = shot.scene
        self.setHidden(scene.is_title)
        for name, tick in self._ticks.items():
            tick.setChecked(name in scene.parts)
        self._money.setChecked(scene.money)
        self._traced.setChecked(scene.is_traced)
        self._traced.setEnabled(not set(CURVES).isdisjoint(scene.parts))
        self._withholding.show_scene(scene)
        offer(self._spot, spot_names(shot.results), scene.settings.display.spotlight)
        shown = scene.settings.display.view if "tab" in scene.parts else ""
        ticked = {"outcomes", *CURVE_VIEWS.values()} - {shown}
        views = {name: title for name, title in view_titles().items() if name not in ticked}
        offer(self._view, {"": tr("Nothing"), **views}, shown)

    def _ticked(self, name: str, _checked: bool = False) -> None:
        if scene := self.reel.scene:
            others = (part for part in scene.parts if part != name)
            self.reel.revise(show=(*others, name) if self._ticks[name].isChecked() else tuple(others))

    def _turn(self, view: str) -> None:
        """A view takes the whole width under the dots."""
        if (scene := self.reel.scene) and view:
            show = (*(part for part in scene.parts if part in ("headline", "dots")), "tab")
            self.reel.revise(show=show, settings=scene.settings.replace(view=view))
        elif scene and "tab" in scene.parts:
            self.reel.revise(show=tuple(part for part in scene.parts if part != "tab"))
