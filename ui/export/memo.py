"""The decision memo: a page to act on, and then the detail, as text and vector graphics."""

from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF

from engine.analysis.checklist import checklist, fingerprint
from engine.analysis.report import Report, complete
from engine.analysis.results import Results
from engine.analysis.settings import Display
from engine.geometry.dots import opening_axis, zoom_on_gains
from engine.progress import Progress
from engine.text.sentences import paragraph, tr
from ui.export import blocks
from ui.export.blocks import beside, entry, heading, stack, text, together
from ui.export.command import UNSAVED, reproducing_command
from ui.export.paper import PAPER, Block, Paper, Strip
from ui.export.quoting import CMD, SH, Phrase, Shell, command_lines
from ui.export.request import Request
from ui.export.thread import OnWindowThread
from ui.panels.notices import FOR_THE_OPERATOR
from ui.plots.cases import CasesPlot
from ui.plots.cost import CostCurve
from ui.plots.counts import QUADRANTS, TileDrawing
from ui.plots.ranking import RatesChart
from ui.state.store import Store
from ui.theme import BOLD, LARGE, SMALL, STRONG
from ui.widgets.canvas import Canvas
from ui.widgets.glyphs import text_width
from ui.wording import gain, memo_detail, outcomes, periods, policies, segments, uncertainty
from ui.wording import memo as words
from ui.wording.dots import pile_legend
from ui.wording.memo_risks import risks
from ui.wording.models import models_note, models_sentence, models_table
from ui.wording.questions import MARKS
from ui.wording.segment_cutoffs import cutoff_table
from ui.wording.tables import Table

TINY = 11
LEGEND_HEIGHT = 16
SPACINGS = (24, 250), (20, 215), (16, 190), (12, 165), (9, 140)
"""The air above a heading and the height of the dots. The first page takes the first of these that fits."""
COMMAND_SIZE = 10


@dataclass(frozen=True, eq=False)
class Findings:
    """The memo's slow figures are worked out once. None depends on the user's own words or on the paper."""

    report: Report
    fingerprint: str
    options: Table
    policies: Table

    def worded(self, results: Results) -> "Findings":
        return replace(self, report=replace(self.report, results=results))


def findings(results: Results, progress: Progress) -> Findings:
    report = complete(results, progress)
    return Findings(
        report, fingerprint(results.study.cases), words.options_table(results), memo_detail.every_policy(results)
    )


def write_memo(
    path: Path, results: Results, request: Request, on_window_thread: OnWindowThread, progress: Progress
) -> None:
    results = results.changed(results.settings.replace(memo_title=request.title or results.settings.memo.memo_title))
    found = findings(results, progress)
    path.write_bytes(on_window_thread(lambda: memo_paper(found, request.origin, request.target.name).as_pdf()))


def memo_paper(found: Findings, origin: Path | None, target: str) -> Paper:
    results = found.report.results
    title = results.settings.memo.memo_title or words.default_title(results)
    command = reproducing_command(results, origin, target)
    paper = partial(Paper, size=results.settings.memo.paper, title=title, footer=title)
    for air, dots_height in SPACINGS:
        first = _first_page(found, title, air, dots_height)
        if is_one_page := not paper(first).pages[1:]:
            break
    # Where the first page runs over, the detail follows on rather than leave a page nearly empty.
    turn = blocks.new_page() if is_one_page else blocks.gap(26)
    return paper([*first, turn, *_detail(found), *_record(found, command)])


def _first_page(found: Findings, title: str, air: float, dots_height: float) -> list[Block]:
    """The risks come before the options, so that a long table cannot push a problem off the page."""
    results = found.report.results
    departure = words.departure(results)
    return [
        text(words.byline(results, date.today()), SMALL, "muted"),
        blocks.title(title, above=4),
        *(text(line, above=8) for line in results.settings.memo.note.splitlines()),
        blocks.boxed(_answer(results), above=air * 0.7, pad=air * 0.4 + 9),
        blocks.barred(text(departure, above=air * 0.6), "bad"),
        heading(tr("The proposed rule") if departure else tr("The rule"), air),
        text(words.rule(results), LARGE, above=2),
        *(
            [text(gain.explanation(results), SMALL), blocks.table(gain.table(results), above=2)]
            if results.study.gain
            else []
        ),
        blocks.figures(words.key_figures(results), above=air * 0.45),
        text(words.passing(results), above=air * 0.45),
        _dots(results, dots_height, air * 0.6),
        heading(tr("The risks"), air),
        *(blocks.bullet(risk, above=air * 0.2) for risk in risks(found.report, FOR_THE_OPERATOR)),
        heading(tr("The options"), air),
        blocks.table(found.options, above=0),
        text(paragraph(words.options_note(results), words.basis(results)), TINY, "muted", above=5),
    ]


def _answer(results: Results) -> Block:
    """Set the recommendation beside what it costs."""
    advised = stack(text(words.answer(results), 19, leading=1.3), text(words.saving_note(results), SMALL))
    spending = words.spending(results)
    return beside(advised, blocks.figures(spending), shares=(70, 30)) if spending else advised


def _dots(results: Results, height: float, above: float) -> Block:
    """Draw every case in piles along the whole axis, whatever view the window has.

    No one line shows a cutoff for each segment, so a table of those takes the picture's place.
    """
    if results.decision.is_by_segment:
        return blocks.table(cutoff_table(results, results.decision.on_given_scores), above=above)
    zoom = zoom_on_gains(results.sweep) if results.study.gain else (0.0, 1.0)
    shown = results.changed(replace(results.settings, display=Display(axis=opening_axis(results.sweep), zoom=zoom)))

    def draw(canvas: Canvas) -> None:
        plot = CasesPlot(Store(shown, PAPER))
        canvas.height = height - LEGEND_HEIGHT
        plot.resize(int(canvas.width), int(canvas.height))
        plot.draw_still(canvas, shown)
        plot.draw(canvas, shown)
        legend = pile_legend(shown, plot.dots.dots, plot.dots.axis, False)
        for line in text(legend, TINY, "muted")(canvas.width):
            line.draw(canvas, 0, canvas.height)
            canvas.height += line.height
        plot.deleteLater()

    return blocks.picture(height, draw, above)


def _models(results: Results) -> list[Block]:
    if not results.study.models.compared:
        return []
    table, note = blocks.table(models_table(results), TINY), text(models_note(results), TINY)
    return [together(heading(tr("Models")), text(models_sentence(results), SMALL), table, note)]


def _detail(found: Findings) -> list[Block]:
    report, results = found.report, found.report.results
    is_on_offer = results.assumptions.has_costs and (
        results.is_within_limit or not results.plan.policies.capacity_price
    )
    remarks = [
        gain.comparison(results),
        gain.formula(results),
        uncertainty.held_out_sentence(results) if results.plan.tuning.held_out else "",
        uncertainty.comparison_sentence(results)
        if results.study.models.other and results.assumptions.has_costs
        else "",
        policies.sensitivity_sentence(results) if is_on_offer else "",
    ]
    return [
        together(
            text(tr("The detail, for whoever checks the figures"), 19, weight=BOLD),
            blocks.rule(4, "ink"),
            _pictures(results),
        ),
        text(memo_detail.total_cost(results), SMALL),
        *([heading(tr("The three tiers")), blocks.table(policies.tier_table(results))] if results.tiers else []),
        heading(tr("Assumptions")),
        *map(blocks.bullet, memo_detail.assumptions(results)),
        together(heading(tr("The policies, as counted on these rows")), blocks.table(found.policies, TINY)),
        together(heading(tr("How sure?")), blocks.table(memo_detail.sureness(report), TINY)),
        *(text(remark, SMALL) for remark in remarks),
        *_models(results),
        *_segments(results),
        *_periods(results),
        heading(tr("Checklist")),
        *_checklist(report),
        heading(tr("Methods")),
        *map(blocks.bullet, memo_detail.methods(results)),
    ]


def _pictures(results: Results) -> Block:
    shown = results.changed(results.settings.replace(hidden=frozenset(), spotlight=None))
    has_costs = results.assumptions.has_costs

    def tile(place: int) -> Block:
        def draw(canvas: Canvas) -> None:
            box = QRectF(1, 1, canvas.width - 2, canvas.height - 2)
            drawing = TileDrawing(box, shown, QUADRANTS[place], spot=None, is_priced=True)
            drawing.draw_still(canvas)
            drawing.draw(canvas, *drawing.texts(shown))

        return blocks.picture(104, draw, above=2)

    curve = tr("Total cost at each cutoff, before any review") if results.tiers else tr("Total cost at each cutoff")
    return beside(
        stack(
            heading(tr("The four outcomes, after review") if results.tiers else tr("The four outcomes")),
            beside(tile(0), tile(1), between=2, above=6),
            beside(tile(2), tile(3), between=2, above=2),
        ),
        stack(
            heading(curve if has_costs else tr("The rates at each cutoff")),
            blocks.painted(212, lambda: (CostCurve if has_costs else RatesChart)(Store(shown, PAPER))),
        ),
        shares=(46, 54),
        between=18,
        above=12,
    )


def _segments(results: Results) -> list[Block]:
    if not results.study.models.segments:
        return []
    about = text(segments.segments_sentence(results), SMALL)
    return [
        heading(tr("Segments")),
        together(about, holds_next=True),
        blocks.table(memo_detail.segment_rates(results), TINY),
    ]


def _periods(results: Results) -> list[Block]:
    if results.study.cases.dates is None:
        return []
    about = together(text(periods.steadiness_sentence(results), SMALL), holds_next=True)
    return [heading(tr("Over time")), about, blocks.table(periods.period_table(results), TINY)]


def _checklist(report: Report) -> list[Block]:
    texts, found = memo_detail.checklist_texts(report), []
    room = max(62, *(text_width(str(mark), SMALL, BOLD) + 12 for mark, _ in MARKS.values()))
    for item, state in checklist(report.results).items():
        (name, evidence), (mark, colour) = texts[item], MARKS[state]
        cells = text(str(mark), SMALL, colour, BOLD), text(name, SMALL, weight=STRONG), text(evidence, SMALL)
        found += [blocks.rule(4), entry(*cells, widths=(room, 196))]
    return found


def _record(found: Findings, command: list[Phrase]) -> list[Block]:
    results = found.report.results
    record = {
        tr("Data"): outcomes.named_summary(results),
        tr("Fingerprint"): tr("{fingerprint} (the start of the SHA-256 of the cases)", fingerprint=found.fingerprint),
        tr("Model version"): results.settings.memo.model_version or tr("not given"),
    }
    how = tr("To make this memo again, paste its command in the folder that holds the data.")
    if UNSAVED in command[0]:
        how = tr("To make this memo again, save the work as {name} and paste the command beside it.", name=UNSAVED)
    return [
        heading(tr("Record")),
        *(entry(text(name, SMALL, weight=STRONG), text(said, SMALL), widths=(96,)) for name, said in record.items()),
        together(text(how, SMALL, above=8), holds_next=True),
        _command(tr("On macOS or Linux"), command, SH),
        _command(tr("In the Command Prompt of Windows"), command, CMD),
    ]


def _command(where: str, command: list[Phrase], shell: Shell) -> Block:
    """Its lines are never wrapped, and no page break comes between them."""

    def line(said: str) -> Block:
        return blocks.picture(
            COMMAND_SIZE * 1.5,
            lambda canvas: canvas.text(0, canvas.height / 2, said, size=COMMAND_SIZE, room=canvas.width, digits=True),
            above=0,
        )

    def lines(width: float) -> list[Strip]:
        broken = command_lines(command, shell, lambda said: text_width(said, COMMAND_SIZE) <= width)
        return stack(*map(line, broken))(width)

    return together(text(where, TINY, "muted"), blocks.boxed(lines, above=2, pad=8))
