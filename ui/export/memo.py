"""The decision memo: a page to act on, and a page of detail, as vector graphics."""

import textwrap
from dataclasses import replace
from datetime import date
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from engine.analysis.checklist import checklist, fingerprint
from engine.analysis.report import Report, complete
from engine.analysis.results import Results
from engine.progress import Progress
from engine.text.markup import strong
from engine.text.sentences import tr
from ui.export.command import reproducing_command
from ui.export.request import Request
from ui.export.thread import OnWindowThread
from ui.panels.tiles import QUADRANTS, Tile
from ui.plots.cost import CostCurve
from ui.plots.ranking import RatesChart
from ui.state.store import Store
from ui.theme import BODY, BOLD, LARGE, REGULAR, SMALL, STRONG, THEMES
from ui.widgets.canvas import Canvas
from ui.widgets.glyphs import text_width
from ui.widgets.panel import Painted
from ui.widgets.text import set_text
from ui.wording import memo as words
from ui.wording import outcomes, policies, ranking, rates, uncertainty
from ui.wording.compare import policy_table
from ui.wording.tables import Fact, Table

PAPER = replace(THEMES["light"], has_even_digits=False)  # a PDF's even digits could not be copied or searched
WIDTH, HEIGHT, MARGIN = 794, 1123, 54
COMMAND_WIDTH = 84
ROOM = WIDTH - 2 * MARGIN
TOP, BOTTOM = MARGIN + 46.0, HEIGHT - MARGIN / 2
SMALLEST = 9
EVIDENCE = 275  # how far in a checklist item's evidence starts


def write_memo(
    path: Path, results: Results, request: Request, on_window_thread: OnWindowThread, progress: Progress
) -> None:
    results = results.changed(replace(results.settings, hidden=frozenset(), spotlight=None))
    report, cases = complete(results, progress), results.study.cases
    record = {
        tr("Data"): outcomes.named_summary(results),
        tr("Fingerprint"): tr(
            "{fingerprint} (the start of the SHA-256 of the scores and labels)", fingerprint=fingerprint(cases)
        ),
        tr("Model version"): results.settings.model_version or tr("not given"),
    }
    command = reproducing_command(results, request.origin, request.target.name)
    path.write_bytes(on_window_thread(lambda: _as_pdf(report, record, command)))


def _as_pdf(report: Report, record: dict[str, str], command: str) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(96)
    writer.setTitle(tr("Decision memo: {name}", name=report.results.study.cases.name))
    writer.setCreator("Cutline")
    with QPainter(writer) as painter:
        page = Page(writer, painter, report.results, tr("Decision memo"))
        _decision(page, report)
        if page.number == 1:
            page.turn()
        _detail(page, report, record, command)
    return bytes(buffer.data().data())


class Page:
    """Fills from the top down, and goes on to another page rather than cut anything."""

    def __init__(self, writer: QPdfWriter, painter: QPainter, results: Results, title: str) -> None:
        self._writer, self._name = writer, results.study.cases.name
        self.canvas, self.number = Canvas(painter, PAPER, WIDTH, HEIGHT), 1
        self._begin(title)

    def _begin(self, title: str) -> None:
        self.y = TOP
        used = self.canvas.text(MARGIN, MARGIN + 10, title, "ink", 24, BOLD)
        about = f"{self._name} · {date.today().isoformat()}"
        self.canvas.text(WIDTH - MARGIN, MARGIN + 13, about, "muted", align="right", room=ROOM - used - 20)
        self.canvas.line(MARGIN, MARGIN + 32, WIDTH - MARGIN, MARGIN + 32, "ink")

    def turn(self) -> None:
        self._writer.newPage()
        self.number += 1
        self._begin(tr("The detail"))

    def need(self, height: float) -> None:
        if self.y + height > BOTTOM and self.y > TOP:
            self.turn()

    def heading(self, text: str, followed_by: float = 44) -> None:
        self.need(42 + followed_by)
        self.y -= 12 * (self.y == TOP)
        self.canvas.text(MARGIN, self.y + 24, text, "ink", LARGE, STRONG)
        self.y += 42

    def paragraph(self, text: str, size: int = BODY, most: float = 120, indent: float = 0) -> float:
        """Gives its top. One that is higher than `most` is set smaller."""
        while (fitted := set_text(text, PAPER, size, ROOM - indent))[1] > most and size > SMALLEST:
            size -= 1
        self.need(fitted[1])
        top, self.y = self.y, self.y + fitted[1] + 5
        self.canvas.painter.setPen(PAPER.colour("ink"))
        fitted[0].draw(self.canvas.painter, QPointF(MARGIN + indent, top))
        return top

    def entry(self, name: str, text: str, indent: float, x: float = MARGIN) -> None:
        self.need(set_text(text, PAPER, SMALL, ROOM - indent)[1])
        self.canvas.text(x, self.y + 8, name, "ink", SMALL, STRONG, room=MARGIN + indent - x - 8)
        self.paragraph(text, SMALL, BOTTOM - self.y, indent)

    def titled_table(self, title: str, table: Table) -> None:
        """Rows that do not apply are left out."""
        table = replace(table, rows=[row for row in table.rows if row.style != "muted"])
        self.heading(title, 22 * (len(table.rows) + 1))
        self._draw_table(table)

    def _draw_table(self, table: Table) -> None:
        lines = [table.columns, *(row.cells for row in table.rows)]
        widths = [max(text_width(cell, SMALL, STRONG) for cell in cells) + 12 for cells in zip(*lines, strict=True)]
        if sum(widths) > ROOM and table.columns[1] == "":  # the notes give way, rather than any figure be cut
            rows = [replace(row, cells=(row.cells[0], *row.cells[2:])) for row in table.rows]
            self._draw_table(Table((table.columns[0], *table.columns[2:]), rows))
            return
        widths = [width * ROOM / sum(widths) for width in widths]
        for cells, style in zip(lines, ("muted", *(row.style for row in table.rows)), strict=True):
            if style == "strong":
                self.canvas.box(QRectF(MARGIN - 5, self.y, ROOM + 10, 22), PAPER.tint("tp"), 4)
            x, weight = float(MARGIN), STRONG if style in ("strong", "good") else REGULAR
            for place, (cell, width) in enumerate(zip(cells, widths, strict=True)):
                colour = "muted" if 0 < place < table.text_columns else style if style in ("muted", "good") else "ink"
                if place < table.text_columns:
                    self.canvas.text(x, self.y + 11, cell, colour, SMALL, weight, room=width - 6)
                else:
                    self.canvas.text(x + width, self.y + 11, cell, colour, SMALL, weight, "right", width - 6, True)
                x += width
            self.y += 22

    def facts(self, facts: list[Fact]) -> None:
        for fact in facts:
            self.entry(fact.label, f"{strong(fact.value)}    {fact.note}", 170)

    def widget(self, widget: Painted, rect: QRectF) -> None:
        painter, results = self.canvas.painter, widget.store.results
        painter.save()
        painter.translate(rect.topLeft())
        canvas = Canvas(painter, PAPER, rect.width(), rect.height())
        widget.present(results)
        widget.draw_still(canvas, results)
        widget.draw(canvas, results)
        painter.restore()
        widget.deleteLater()


def _decision(page: Page, report: Report) -> None:
    results, canvas = report.results, page.canvas
    page.paragraph(words.policy_sentence(results), 19, 76)
    verdict, colour = words.verdict(results)
    size = min(26, int(26 * ROOM / text_width(verdict, 26, BOLD)))
    canvas.text(MARGIN, page.y + 22, verdict, colour, size, BOLD, room=ROOM)
    page.y += 44
    page.paragraph(words.saving_note(results))
    page.paragraph(words.forecast(results))
    for caution in words.cautions(report):
        top = page.paragraph(caution, SMALL, indent=12)
        canvas.box(QRectF(MARGIN, top, 3, page.y - top - 5), "fp")
    if results.tiers:
        page.titled_table(tr("The three tiers"), policies.tier_table(results))
    else:
        page.titled_table(tr("The choices"), policy_table(results))
    page.heading(tr("The four outcomes, after review") if results.tiers else tr("The four outcomes"), 216)
    curve = tr("Total cost at each cutoff, before any review") if results.tiers else tr("Total cost at each cutoff")
    if not results.settings.has_costs:
        curve = tr("The rates at each cutoff")
    canvas.text(MARGIN + 330, page.y - 18, curve, "ink", LARGE, STRONG)
    store = Store(results, PAPER)
    for index, cell in enumerate(QUADRANTS):
        page.widget(Tile(store, cell), QRectF(MARGIN + index % 2 * 156, page.y + index // 2 * 108, 154, 106))
    chart = CostCurve(store) if results.settings.has_costs else RatesChart(store)
    page.widget(chart, QRectF(MARGIN + 330, page.y, ROOM - 330, 218))
    store.deleteLater()
    page.y += 216
    page.heading(tr("Assumptions"))
    for assumption in words.assumptions(results):
        canvas.dot(MARGIN + 3, page.paragraph(assumption, SMALL, indent=14) + 8, 1.8, "ink")
        page.y -= 3


def _detail(page: Page, report: Report, record: dict[str, str], command: str) -> None:
    results, marks = report.results, checklist(report)
    page.heading(tr("Checklist"))
    for item, (name, evidence) in words.checklist_texts(report).items():
        mark, colour = words.MARKS[marks[item]]
        page.need(set_text(evidence, PAPER, SMALL, ROOM - EVIDENCE)[1])
        page.canvas.line(MARGIN, page.y - 3, WIDTH - MARGIN, page.y - 3, "border")
        page.canvas.text(MARGIN, page.y + 8, str(mark), colour, SMALL, BOLD)
        page.entry(name, evidence, EVIDENCE, x=MARGIN + 66)
        page.y += 3
    if results.tiers:
        page.titled_table(tr("The choices with one cutoff and no reviews"), policy_table(results))
    else:
        page.heading(tr("Figures at this cutoff"))
        page.facts(rates.metric_facts(results)[:4] + ranking.gains_facts(results)[:1])
    page.heading(tr("How sure?"))
    page.facts(uncertainty.interval_facts(results) + uncertainty.resample_facts(results, report.bootstrap)[1:])
    if results.plan.held_out:
        page.paragraph(uncertainty.held_out_sentence(results), SMALL)
    if results.study.models.other:
        page.paragraph(uncertainty.comparison_sentence(results), SMALL)
    if results.settings.has_costs and not results.plan.capacity_price:  # otherwise the cheapest is not on offer
        page.paragraph(policies.sensitivity_sentence(results), SMALL)
    page.heading(tr("Record"))
    for name, text in record.items():
        page.entry(name, text, 110)
    # Broken only between words, so that the lines can be copied and joined.
    lines = textwrap.fill(command, COMMAND_WIDTH, break_on_hyphens=False).replace("\n", "\N{LINE SEPARATOR}")
    page.entry(tr("To reproduce"), lines, 110)
