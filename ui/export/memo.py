"""The decision memo: a page to act on, and then the detail, as text and vector graphics."""

from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF

from engine.analysis.checklist import checklist, fingerprint
from engine.analysis.report import Report, complete
from engine.analysis.results import Results
from engine.progress import Progress
from engine.text.sentences import tr
from ui.export import blocks
from ui.export.blocks import beside, entry, heading, stack, text, together
from ui.export.command import UNSAVED, reproducing_command
from ui.export.paper import PAPER, Block, Paper, Strip
from ui.export.quoting import CMD, SH, Phrase, Shell, command_lines
from ui.export.request import Request
from ui.export.thread import OnWindowThread
from ui.panels.notices import FOR_THE_OPERATOR
from ui.panels.tiles import Tile
from ui.plots.counts import QUADRANTS
from ui.plots.cost import CostCurve
from ui.plots.ranking import RatesChart
from ui.state.store import Store
from ui.theme import BOLD, SMALL, STRONG
from ui.widgets.canvas import Canvas
from ui.widgets.glyphs import text_width
from ui.wording import memo as words
from ui.wording import memo_detail, memo_page, outcomes, policies, segments, uncertainty
from ui.wording.memo_risks import risks
from ui.wording.tables import Table

TINY = 11
COMMAND_SIZE = 10


@dataclass(frozen=True, eq=False)
class Findings:
    """All that is slow to work out. None of it depends on the user's own words or the paper."""

    report: Report
    fingerprint: str
    against_today: str
    better_policy: str
    options: Table
    policies: Table

    def worded(self, results: Results) -> "Findings":
        return replace(self, report=replace(self.report, results=results))


def findings(results: Results, progress: Progress) -> Findings:
    report = complete(results, progress)
    words.saving_note(results)  # which leaves the saving to expect with the plan
    return Findings(
        report,
        fingerprint(results.study.cases),
        memo_page.against_today(results),
        memo_page.better_policy(report),
        memo_page.options_table(report),
        memo_detail.policies(results),
    )


def write_memo(
    path: Path, results: Results, request: Request, on_window_thread: OnWindowThread, progress: Progress
) -> None:
    results = results.changed(results.settings.replace(memo_title=request.title or results.settings.memo.memo_title))
    found = findings(results, progress)
    path.write_bytes(on_window_thread(lambda: memo_paper(found, request.origin, request.target.name).as_pdf()))


def memo_paper(found: Findings, origin: Path | None, target: str) -> Paper:
    results = found.report.results
    title = results.settings.memo.memo_title or memo_page.default_title(results)
    command = reproducing_command(results, origin, target)
    paper = partial(Paper, size=results.settings.memo.paper, title=title, footer=title)
    for is_roomy in (True, False):
        first = _first_page(found, title, is_roomy)
        if is_one_page := not paper(first).pages[1:]:
            break
    # Where the first page runs over, the detail follows on rather than leave a page nearly empty.
    turn = blocks.new_page() if is_one_page else blocks.gap(26)
    return paper([*first, turn, *_detail(found), *_record(found, command)])


def _first_page(found: Findings, title: str, is_roomy: bool) -> list[Block]:
    """The risks come before the options, so that a long table cannot push a problem off the page."""
    report, results, air = found.report, found.report.results, 28 if is_roomy else 15
    verdict, colour = words.verdict(results)
    main, *others = risks(report, FOR_THE_OPERATOR)
    bars = [_bar(*share) for share in memo_page.shares(results)]
    return [
        text(memo_page.byline(results, date.today()), SMALL, "muted"),
        blocks.title(title, above=4),
        *(text(paragraph, above=8) for paragraph in results.settings.memo.note.splitlines()),
        blocks.boxed(
            text(words.rule(results), 19, leading=1.3),
            blocks.figures(memo_page.key_figures(results), above=air * 0.65, size=26),
            beside(*bars, above=air * 0.7) if bars else stack(),
            above=air * 0.8,
            pad=air * 0.85,
        ),
        text(memo_page.basis(results), TINY, "muted"),
        heading(tr("What it should bring"), air),
        text(verdict, 21, colour, BOLD, above=3, leading=1.3),
        text(words.saving_note(results), above=4),
        text(found.against_today),
        text(found.better_policy),
        heading(tr("The main risk"), air),
        blocks.barred(text(main), "fp"),
        *(blocks.bullet(each, above=6) for each in others),
        heading(tr("The options"), air),
        blocks.table(found.options),
        text(memo_page.options_note(results), TINY, "muted", above=5),
    ]


def _bar(share: float, sentence: str, rest: str) -> Block:
    def draw(canvas: Canvas) -> None:
        canvas.box(QRectF(0, 0, canvas.width, canvas.height), rest)
        canvas.box(QRectF(0, 0, canvas.width * share, canvas.height), "tp")

    return stack(blocks.picture(7, draw), text(sentence, SMALL, above=5))


def _detail(found: Findings) -> list[Block]:
    report, results = found.report, found.report.results
    is_on_offer = results.assumptions.has_costs and (
        results.is_within_limit or not results.plan.policies.capacity_price
    )
    remarks = [
        uncertainty.held_out_sentence(results) if results.plan.tuning.held_out else "",
        uncertainty.comparison_sentence(results) if results.study.models.other else "",
        policies.sensitivity_sentence(results) if is_on_offer else "",
    ]
    return [
        together(
            text(tr("The detail, for whoever checks the figures"), 19, weight=BOLD),
            blocks.rule(4, "ink"),
            _pictures(results),
        ),
        text(words.total_cost(results), SMALL),
        *([heading(tr("The three tiers")), blocks.table(policies.tier_table(results))] if results.tiers else []),
        heading(tr("Assumptions")),
        *map(blocks.bullet, words.assumptions(results)),
        together(heading(tr("The usual policies with one cutoff")), blocks.table(found.policies, TINY)),
        together(heading(tr("How sure?")), blocks.table(memo_detail.sureness(report), TINY)),
        *(text(remark, SMALL) for remark in remarks),
        *_segments(results),
        heading(tr("Checklist")),
        *_checklist(report),
        heading(tr("Methods")),
        *map(blocks.bullet, memo_detail.methods(results)),
    ]


def _pictures(results: Results) -> Block:
    shown = results.changed(results.settings.replace(hidden=frozenset(), spotlight=None))
    has_costs = results.assumptions.has_costs

    def tile(place: int) -> Block:
        return blocks.painted(104, lambda: Tile(Store(shown, PAPER), QUADRANTS[place]), above=2)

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
    return [heading(tr("Segments")), together(about, holds_next=True), blocks.table(segments.rate_table(results), TINY)]


def _checklist(report: Report) -> list[Block]:
    marks, found = checklist(report), []
    room = max(62, *(text_width(str(mark), SMALL, BOLD) + 12 for mark, _ in words.MARKS.values()))
    for item, (name, evidence) in words.checklist_texts(report).items():
        mark, colour = words.MARKS[marks[item]]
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
