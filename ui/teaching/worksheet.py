"""Lessons on paper: the cases, the tasks with room to answer, and for the teacher the key."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from string import ascii_uppercase

from engine.analysis.results import Results
from engine.counting.choices import Choices
from engine.counting.outcomes import CELLS
from engine.geometry.dot_settings import CUT
from engine.teaching.classroom.hiding import concealed
from engine.teaching.classroom.tasks import locked, outcome_of
from engine.teaching.course import Course, PreparedStep
from engine.teaching.drawn import shuffled, student_key
from engine.teaching.example_names import shown_name
from engine.text import numbers
from engine.text.markup import plain, strong
from engine.text.sentences import paragraph, tr
from ui.export import blocks
from ui.export.paper import PAPER, Block, Paper
from ui.plots.board import Plot
from ui.plots.calibration import Reliability
from ui.plots.cases import CasesPlot
from ui.plots.cost import CostCurve
from ui.plots.ranking import GAINS, PRECISION_RECALL, ROC, RankingCurve
from ui.plots.shapes import Mark, Point
from ui.state.store import Store
from ui.theme import SMALL
from ui.widgets.panel import Painted
from ui.wording.lessons import filled, written
from ui.wording.marking import accepted_among, accepted_cutoffs, accepted_figures
from ui.wording.outcomes import cell_name
from ui.wording.segment_cutoffs import cutoff_table, lane_rates, preset_table, presets_of
from ui.wording.tables import Row, Table
from ui.wording.tries import given, right_figure

MOST_LISTED, LISTED_COLUMNS, PRINTED_CUTOFFS = 60, 4, 12
DOTS_SIZE = (670, 200)
CHART_HEIGHT = 190
CHARTS: dict[str, Callable[[Store], Painted]] = {
    "ranking.roc": partial(RankingCurve, kind=ROC),
    "ranking.precision-recall": partial(RankingCurve, kind=PRECISION_RECALL),
    "ranking.gains": partial(RankingCurve, kind=GAINS),
    "calibration.reliability": Reliability,
}
"""By view."""

Sheet = tuple[Course, str]
"""With its edition, so that its answers are in the order of the student's screen."""


class _UnmarkedCostCurve(CostCurve):
    """This cost curve has no marked points, which would give away the cheapest cutoff and its cost."""

    def plot(self, results: Results, width: float) -> Plot:
        plot = super().plot(results, width)
        return replace(plot, shapes=[shape for shape in plot.shapes if not isinstance(shape, Point)])

    def marks(self, results: Results) -> Sequence[Mark]:
        return ()


def worksheet(sheets: Sequence[Sheet], with_key: bool) -> Paper:
    content = [block for course, edition in sheets for block in _sheet(course, edition, with_key)]
    return Paper(content[1:], title=sheets[0][0].lesson.title, footer=tr("Answer key") if with_key else "")


def _sheet(course: Course, edition: str, with_key: bool) -> Iterator[Block]:
    lesson, earlier, listed = course.lesson, None, None
    yield blocks.new_page()
    yield blocks.title(lesson.title)
    yield blocks.text(tr("Answer key") if with_key else "", colour="good")
    yield blocks.text(tr("Name or number: {student}", student=lesson.student or "_" * 40))
    for index, step in enumerate(course.steps):
        results, scene = step.results, step.scene
        scores = results.study.cases, results.study.scores.chosen
        is_listed, is_new = results.sweep.cases <= MOST_LISTED, scores != earlier
        lines = _lines(results) if is_listed else None
        if lines and lines != listed:
            yield _cases(results, lines)
        has_moved = index > 0 and scene.settings.cutoff != course.steps[index - 1].scene.settings.cutoff
        earlier, listed = scores, lines
        parts = [blocks.heading(f"{index + 1}. {plain(filled(scene.name, results))}", above=14)]
        parts.append(blocks.text(filled(scene.caption, results), above=3))
        evidence = [] if is_listed else list(_evidence(step, is_new))
        if is_listed or (has_moved and not evidence):
            parts += _cutoff(step)
        parts += [*evidence, *_chart(step)]
        seed = (student_key(lesson.student), edition, index)
        yield blocks.together(*parts, *_tasks(step, seed, with_key, is_listed))


def _lines(results: Results) -> list[tuple[str, str]]:
    """List each case's score and what it really is, the most suspect first."""
    sweep, words, lines = results.sweep, results.words, []
    for row in range(1, sweep.last_row + 1):
        score = numbers.exactly(sweep.score(row), 2)
        lines += [(score, strong(words.is_positive))] * int(sweep.tp[row] - sweep.tp[row - 1])
        lines += [(score, words.is_negative)] * int(sweep.fp[row] - sweep.fp[row - 1])
    return lines


def _cases(results: Results, lines: Sequence[tuple[str, str]]) -> Block:
    height = -(-len(lines) // LISTED_COLUMNS)
    columns = (
        blocks.table(Table((tr("Score"), tr("Really")), [Row("", each) for each in lines[start : start + height]], 2))
        for start in range(0, len(lines), height)
    )
    if results.sweep.lower_is_positive:
        rule = tr("The cases are in order, the most suspect first. One whose score is at most the cutoff is flagged.")
    else:
        rule = tr("The cases are in order, the most suspect first. One whose score reaches the cutoff is flagged.")
    return blocks.stack(blocks.text(rule, SMALL, "muted"), blocks.beside(*columns, above=6))


def _cutoff(step: PreparedStep) -> Iterator[Block]:
    """Say where the handle stands on the screen, if a task may rest on that and the step's words do not say it."""
    scene, results = step.scene, step.results
    asked = [each.ask for each in (scene.question, scene.calculation, scene.writing) if each]
    if asked and results.display.build >= CUT and "{cutoff}" not in " ".join((scene.caption, *asked)):
        at = tr("The cutoff is {cutoff}.", cutoff=written(results, "cutoff"))
        yield blocks.text(tr("Nobody is flagged.") if results.settings.cutoff is None else at, above=3)


def _evidence(step: PreparedStep, is_new: bool) -> Iterator[Block]:
    """Yield the figures that stand in for cases that are too many to list."""
    results, scene = step.results, step.scene
    if results.display.view == "segments.cutoffs":
        yield blocks.table(preset_table(results, presets_of(results)))
    elif results.shows_lanes and not scene.goal:
        yield blocks.table(cutoff_table(results, results.decision.rule))
    elif is_new:
        yield blocks.painted(DOTS_SIZE[1], partial(_dots, results))
    if scene.calculation and "tiles" not in concealed(scene):
        yield _counts([results])


def _chart(step: PreparedStep) -> Iterator[Block]:
    """That of the step's view, unless it waits for the answer; or the cost curve, where a goal is sought on it."""
    scene, view = step.scene, step.results.display.view
    make = None if "view" in concealed(scene) else CHARTS.get(view)
    if (
        view == "outcomes"
        and _asks_for_a_cutoff(step)
        and "cost" not in {*scene.settings.display.hidden, *scene.conceal}
    ):
        make = _UnmarkedCostCurve
    if make:
        yield blocks.painted(CHART_HEIGHT, lambda: make(Store(step.results, PAPER)))


def _asks_for_a_cutoff(step: PreparedStep) -> bool:
    return step.scene.goal is not None and step.scene.goal.solution.keys() <= {"cutoff"}


def _dots(results: Results) -> CasesPlot:
    plot = CasesPlot(Store(results, PAPER))
    plot.setFixedSize(*DOTS_SIZE)
    return plot


def _counts(at: Sequence[Results]) -> Block:
    columns = (tr("Cutoff"), *(cell_name(at[0], cell) for cell in CELLS))
    return blocks.table(
        Table(columns, [Row("", tuple(written(each, name) for name in ("cutoff", *CELLS))) for each in at])
    )


def _spread(choices: Choices) -> Iterator[float | None]:
    """Yield cutoffs whose recalls are evenly spaced."""
    for part in range(1, PRINTED_CUTOFFS, 2):
        place = int(choices.tp.searchsorted(choices.sweep.positives * part / PRINTED_CUTOFFS))
        yield choices.cutoff_for(choices.row(min(place, choices.last)))


def _choices(step: PreparedStep) -> list[Results]:
    """A few cutoffs to choose among, of which one at least meets the goal."""
    assert step.solution
    results = step.results
    cutoffs = {step.solution.cutoff, *_spread(results.plan.choices)}
    return sorted((results.changed(results.moved(each)) for each in cutoffs), key=lambda each: each.current.row)


def _lane(step: PreparedStep, segment: str) -> Block:
    """Tabulate a segment's figures at a few cutoffs, among which is that of the goal's solution."""
    assert step.solution
    results = step.results
    solved = results.changed(step.solution).by_segment[segment]
    choices = results.study.models.segments[segment].choices
    cutoffs = {solved.cutoff, *_spread(choices)}
    policies = (results.changed(results.moved_in(segment, each)).by_segment[segment] for each in cutoffs)
    rows = [
        Row("", (numbers.cutoff(each.cutoff), numbers.count(each.outcomes.flagged), *map(numbers.percent, rates)))
        for each in sorted(policies, key=lambda each: each.row)
        for rates in [lane_rates(each.outcomes).values()]
    ]
    name = shown_name(results.study.cases, segment)
    return blocks.table(Table((name, tr("Flagged"), tr("Share"), tr("Recall"), tr("Precision")), rows))


def _leads(step: PreparedStep, seed: tuple[object, ...], with_key: bool) -> Iterator[Block]:
    """List the questions to tick. Only the key has their answers, which the teacher reads out when asked."""
    inquiry = step.scene.inquiry
    assert inquiry
    how = tr("Tick {count} of these, and your teacher reads out the answers.", count=inquiry.most)
    yield blocks.text(how, SMALL, "muted", above=2)
    for place in shuffled(len(inquiry.leads), *seed, "inquiry"):
        lead, found = inquiry.leads[place], step.findings[place]
        yield blocks.text(f"{'[×]' if with_key and lead.is_telling else '[  ]'}  {filled(lead.ask, found)}", above=3)
        if with_key:
            yield blocks.text(plain(f"{filled(lead.finding, found)} ({filled(lead.note, found)})"), SMALL, "good")


def _tasks(step: PreparedStep, seed: tuple[object, ...], with_key: bool, is_listed: bool) -> Iterator[Block]:
    scene, results = step.scene, step.results

    def asking(text: str) -> Block:
        return blocks.text(strong(plain(filled(text, results))), above=4)

    def answer(key: str, why: str, accepted: str = "") -> Block:
        if with_key:
            return blocks.text(
                paragraph(tr("Answer: {answer}.", answer=key), accepted, plain(why)), colour="good", above=4
            )
        return blocks.text(tr("Answer: {answer}", answer="_" * 22), colour="muted", above=16, align=1)

    if scene.inquiry:
        yield asking(scene.inquiry.ask)
        yield from _leads(step, seed, with_key)
    if scene.question:
        offered = [scene.question.answers[index] for index in shuffled(len(scene.question.answers), *seed)]
        lettered = list(zip(ascii_uppercase, offered, strict=False))
        yield asking(scene.question.ask)
        yield from (blocks.text(f"{letter}.  {filled(each.text, results)}", above=2) for letter, each in lettered)
        yield from (answer(letter, filled(each.feedback, results)) for letter, each in lettered if each.right)
    if asked := scene.calculation:
        yield asking(asked.ask)
        yield answer(right_figure(step), filled(asked.done, results), accepted_figures(step))
    if scene.writing:
        yield asking(scene.writing.ask)
        yield from (blocks.text("_" * 80, colour="muted", above=16) for _ in range(3))
    if (goal := scene.goal) and step.solution:
        yield asking(goal.ask)
        if "segment_cutoffs" in goal.solution:
            yield blocks.text(tr("Choose a cutoff for each segment."), SMALL, "muted", above=2)
            yield blocks.beside(*(_lane(step, name) for name in results.by_segment))
            solved = outcome_of(step, attempt := locked(step, step.solution))
            accepted = tr("Accept any others that meet the goal.")
            yield answer(given(step, "goal", attempt), filled(goal.done, solved), accepted)
            return
        if not _asks_for_a_cutoff(step):
            yield blocks.text(tr("This one needs the program."), SMALL, "muted")
            return
        offered_cutoffs = [] if is_listed else _choices(step)
        how = tr("Write down a cutoff that does it.") if is_listed else tr("Choose one of these cutoffs.")
        yield blocks.text(how, SMALL, "muted", above=2)
        if offered_cutoffs:
            yield _counts(offered_cutoffs)
        solved = outcome_of(step, locked(step, step.solution))
        accepted = accepted_cutoffs(step) if is_listed else accepted_among(step, offered_cutoffs)
        yield answer(written(solved, "cutoff"), filled(goal.done, solved), accepted)
