"""The fields for a story's logo and its own four colours."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QColor, QIcon, QImageReader, QPixmap
from PySide6.QtWidgets import QColorDialog, QGridLayout

from engine.analysis.brand import Brand
from engine.analysis.work import brand_of
from engine.teaching.story import Shot
from engine.text import numbers
from engine.text.errors import InputError
from engine.text.sentences import paragraph, tr
from ui.dialogs.base import choose_file
from ui.frames.branding import LEAST_CONTRAST, alike_cells, branded, faint_cells, read_logo
from ui.plots.counts import QUADRANTS
from ui.state.store import Store
from ui.teaching.editor.section import Section
from ui.teaching.reel import Reel
from ui.widgets.controls import button, label
from ui.widgets.panel import column, row
from ui.widgets.requests import show_refusal
from ui.wording.outcomes import cell_name

SWATCH = 14


class BrandSection(Section):
    """Unlike the other sections, this one edits the whole story."""

    def __init__(self, store: Store, reel: Reel) -> None:
        super().__init__(store, reel)
        grid, self._swatches = QGridLayout(), {}
        for place, cell in enumerate(QUADRANTS):
            self._swatches[cell] = button("", partial(self._ask_colour, cell), "small", name=f"story_colour_{cell}")
            self._swatches[cell].setMinimumWidth(store.theme.px(60))
            grid.addWidget(self._swatches[cell], *divmod(place, 2))
        grid.setSpacing(4)
        self._logo = button("", self._add_or_remove_logo, "small", name="story_logo")
        self._plain = button(tr("Usual colours"), lambda: self._put(replace(self._brand, colours={})), "small")
        self._warning = label(role="bad", wrap=True)
        self._warning.setObjectName("story_contrast")
        heading = label(tr("Colours and logo of the whole story"), wrap=True)
        self.setLayout(column(heading, grid, self._warning, row(self._logo, self._plain, 1, gap=4), gap=4))

    def show_shot(self, shot: Shot) -> None:
        brand, theme, name = self._brand, self.store.theme, partial(cell_name, shot.results)
        for cell, swatch in self._swatches.items():
            picture = QPixmap(theme.px(SWATCH), theme.px(SWATCH))
            picture.fill(branded(theme, brand).colour(cell))
            swatch.setIcon(QIcon(picture))
            swatch.setText(name(cell).replace("&", "&&"))
        self._logo.setText(tr("Remove the logo") if brand.logo else tr("Add a logo…"))
        self._plain.setVisible(bool(brand.colours))
        faint = (
            tr(
                '"{outcome}" is hard to see: its contrast is {ratio}, and should be {least} or more.',
                outcome=name(cell),
                ratio=numbers.fixed(int(ratio * 10) / 10, 1),
                least=LEAST_CONTRAST,
            )
            for cell, ratio in faint_cells(theme, brand).items()
        )
        alike = (
            tr('"{first}" and "{second}" are hard to tell apart.', first=name(first), second=name(second))
            for first, second in alike_cells(theme, brand)
        )
        self._warning.setText(paragraph(*faint, *alike))
        self._warning.setVisible(bool(self._warning.text()))

    @property
    def _brand(self) -> Brand:
        return brand_of(self.reel.scenes)

    def _put(self, brand: Brand) -> None:
        if scenes := self.reel.scenes:
            self.reel.document.edit_scenes((replace(scenes[0], brand=brand), *scenes[1:]))

    def _ask_colour(self, cell: str) -> None:
        def take(colour: QColor) -> None:
            self._put(replace(self._brand, colours={**self._brand.colours, cell: colour.name()}))

        dialog = QColorDialog(branded(self.store.theme, self._brand).colour(cell), self)
        dialog.colorSelected.connect(take)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _add_or_remove_logo(self) -> None:
        if self._brand.logo:
            self._put(replace(self._brand, logo=""))
        else:
            endings = tuple(f".{kind.toStdString()}" for kind in QImageReader.supportedImageFormats())
            choose_file(self, tr("Add a logo"), {tr("Pictures"): endings}, self._take_logo)

    def _take_logo(self, path: Path) -> None:
        try:
            self._put(replace(self._brand, logo=read_logo(path)))
        except InputError as error:
            show_refusal(self, error)
