"""What a cutoff cost on unseen cases, between doing nothing and the best possible."""

from PySide6.QtCore import QRectF

from engine.analysis.results import Results
from engine.text.sentences import tr
from ui.state.store import Store
from ui.theme import BODY, BOLD
from ui.widgets.canvas import Canvas
from ui.widgets.panel import Painted
from ui.wording.quantities import money

ROW = 38


class Scoreboard(Painted):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._bars: list[tuple[str, str, float, str]] = []
        self.setObjectName("scoreboard")
        self.wish(200, 3 * ROW + 10)

    def show_month(self, month: Results | None) -> None:
        self.setVisible(month is not None)
        if month:
            policies = (
                (tr("Doing nothing"), month.plan.policies.flag_none, "tn"),
                (tr("Your cutoff"), month.current, "ink"),
                (tr("The best possible"), month.plan.policies.workable, "good"),
            )
            self._bars = [(name, money(month, each.cost), float(each.cost), colour) for name, each, colour in policies]
            self.setAccessibleName("; ".join(f"{name} {cost}" for name, cost, _, _ in self._bars))
            self.update()

    def draw(self, canvas: Canvas, results: Results) -> None:
        room, most = canvas.width - 20, max((size for _, _, size, _ in self._bars), default=0) or 1
        for index, (name, cost, size, colour) in enumerate(self._bars):
            y = 15 + index * ROW
            used = canvas.text(10 + room, y, cost, "ink", BODY, BOLD, "right", digits=True)
            canvas.text(10, y, name, "ink", BODY, room=room - used - 6)
            canvas.box(QRectF(10, y + 11, room * max(size, 0) / most, 10), colour, 3)
