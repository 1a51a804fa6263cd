"""The row of the Compare tab, which chooses what is compared."""

from functools import partial

from engine.analysis.results import Results
from ui.panels.views import VIEWS
from ui.state.store import Store
from ui.widgets.controls import button
from ui.widgets.panel import Panel, row

SUBJECTS = ("segments", "segments.table", "segments.cutoffs", "periods", "periods.table", "sure.compare", "sure.rival")


def comparable(results: Results) -> list[str]:
    """List the views of this tab for which the cases have the columns."""
    return [name for name in SUBJECTS if VIEWS[name].when(results)]


class Subjects(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._buttons = {name: button(str(VIEWS[name].title), partial(self._turn, name), "small") for name in SUBJECTS}
        for each in self._buttons.values():
            each.setCheckable(True)
        self.setLayout(row(*self._buttons.values(), 1, gap=4))

    def present(self, results: Results) -> None:
        offered = comparable(results)
        for name, each in self._buttons.items():
            each.setVisible(name in offered and len(offered) > 1)
            each.setChecked(name == results.display.view)

    def _turn(self, name: str) -> None:
        self.store.change_quietly(view=name)
        self.present(self.store.results)
