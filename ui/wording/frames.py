"""The words of a story's frames, and its subtitles."""

import re
from dataclasses import dataclass

from engine.analysis.dot_counts import dot_counts, shown_outcomes
from engine.analysis.results import Results
from engine.analysis.work import RATES, Callout, Scene
from engine.counting.outcomes import MADE_OF, Cell
from engine.geometry.gather import Gathering
from engine.teaching.example_names import shown_name
from engine.teaching.figures import COUNTS
from engine.teaching.lessons import FIGURE
from engine.text import numbers
from engine.text.errors import InputError
from engine.text.markup import strong
from engine.text.sentences import paragraph, tr
from ui.wording.dots import block_count
from ui.wording.lessons import agreeing, filled_figure
from ui.wording.operation import costs_assumed
from ui.wording.outcomes import cell_name, flagged_cases, headline
from ui.wording.quantities import a_period, assumptions, caught_of_all, how_many, money, price_of
from ui.wording.rates import metric_name
from ui.wording.segment_cutoffs import rule_name


@dataclass(frozen=True)
class Term:
    """A term is a named number in a formula. A term with no name is an operator, such as +."""

    text: str
    name: str = ""
    source: str = ""  # the cell or the rate that it comes from
    colour: str = "tn"

    @property
    def part(self) -> str:
        return self.source if self.source in RATES else "tiles"


def live(text: str, results: Results) -> str:
    """With each {figure} and **this** in bold, since a colour would mean an outcome. A mistyped figure stays."""

    def figure(match: re.Match[str]) -> str:
        if (name := match[1].removeprefix("dots.")) != match[1] and name in COUNTS:
            told = getattr(dot_counts(results), name) or min(getattr(shown_outcomes(results), name), 1)  # "under 1"
            return agreeing(match, told) if "|" in match[0] else _as_the_dots(results, name)
        try:
            return filled_figure(match, results)
        except InputError:
            return match[0]

    def stressed(match: re.Match[str]) -> str:
        return figure(match) if "|" in match[0] else strong(figure(match))

    pieces = re.split(r"\*\*(.+?)\*\*", text.strip(), flags=re.DOTALL)
    pieces[::2] = (FIGURE.sub(stressed, piece) for piece in pieces[::2])
    pieces[1::2] = (strong(FIGURE.sub(figure, piece)) for piece in pieces[1::2])
    return "".join(pieces)


def _as_the_dots(results: Results, name: str) -> str:
    counts, true = dot_counts(results), shown_outcomes(results)
    return how_many(true, name) if counts == true else block_count(getattr(counts, name), getattr(true, name))


def share_of_the_blocks(scene: Scene, results: Results, cell: Cell) -> str:
    """What ties a tile's count to the smaller one among dots that are gathered out of every 1,000."""
    total = dot_counts(results).cases
    if "dots" not in scene.parts or results.display.segment or total == results.outcomes.cases:
        return ""
    return tr("{count} in {total}", count=_as_the_dots(results, cell), total=total)


def callout_text(callout: Callout, results: Results) -> str:
    """One that points at the dots counts as they do."""

    def of_the_dots(match: re.Match[str]) -> str:
        return f"{{dots.{match[0][1:]}" if callout.part == "dots" and match[1] in COUNTS else match[0]

    return live(FIGURE.sub(of_the_dots, callout.text), results)


def whole_of(results: Results, blocks: Gathering) -> list[str]:
    """What the larger counts in a caption or a headline are counts of."""
    whole = tr("{count} {cases} in all", count=sum(blocks.cases), cases=results.words.cases)
    return [whole] if blocks.out_of else []


def capacity_key(capacity: int) -> str:
    return tr("capacity: at most {count} can be flagged", count=capacity)


def caption(scene: Scene, results: Results) -> str:
    return re.sub(r"\n\s*\n", "\n", live(scene.caption, results))


def headline_of(scene: Scene, results: Results) -> str:
    if scene.money:
        return headline(results)
    flagged, cases = flagged_cases(results, results.decision.listed)
    caught, total = caught_of_all(results)
    sentence = tr(
        "You flag <strong>{flagged}</strong> {cases} and catch <tp>{caught} of {total}</tp> {positives}.",
        flagged=flagged,
        cases=cases,
        caught=caught,
        total=total,
        positives=results.words.positives,
    )
    tiers = results.tiers
    reviews = tr("That counts the reviews of <strong>{sent}</strong> more.", sent=tiers.review.cases) if tiers else ""
    return paragraph(sentence, reviews)


def caveats(results: Results, has_dots: bool = True) -> list[str]:
    """How the dots differ from the plain data."""
    chosen = results.settings
    found = (
        chosen.preparation.power != 1
        and tr("<bad>Distorted: scores to the power {power}</bad>", power=float(chosen.preparation.power)),
        chosen.preparation.is_by_gain and tr("Ranked by expected gain"),
        chosen.preparation.repaired and tr("<bad>Repaired on these rows</bad>"),
        has_dots
        and chosen.display.segment
        and tr(
            "<bad>Dots of {segment} only</bad>", segment=shown_name(results.study.cases, chosen.display.segment)[:24]
        ),
        results.study.cases.invented and tr("invented data"),
    )
    return [each for each in found if isinstance(each, str) and each]


def caveats_without_dots(results: Results, names_cutoff: bool) -> str:
    cutoff = results.settings.cutoff
    named = tr("flag nobody") if cutoff is None else tr("cutoff {cutoff}", cutoff=numbers.cutoff(cutoff))
    if results.decision.is_by_segment:
        named = rule_name(results)
    if tiers := results.tiers:
        named = " · ".join((named, tr("review {cutoff}", cutoff=numbers.cutoff(tiers.review_cutoff))))
    return " · ".join(
        filter(None, (named if names_cutoff else "", assumptions(results), *caveats(results, has_dots=False)))
    )


def cost_title(results: Results) -> str:
    return a_period(results, tr("Total cost"))


def prices(results: Results) -> str:
    if not results.assumptions.has_costs:
        return ""
    each, words = results.plan.costs.each, results.words
    return tr(
        "{miss}: {miss_cost} · {false_alarm}: {false_alarm_cost}",
        miss=words.miss,
        miss_cost=price_of(results, each["fn"]),
        false_alarm=words.false_alarm,
        false_alarm_cost=price_of(results, each["fp"]),
    )


def inputs_of_costs(results: Results) -> str:
    """Name every price that a total rests on, for a frame, which has no drawer to look them up in."""
    if not results.assumptions.has_costs:
        return ""
    review = tr("A review costs {cost}, and is always right.", cost=money(results, results.assumptions.review_cost))
    return paragraph(costs_assumed(results), review if results.tiers else "")


def formula(results: Results, name: str) -> tuple[list[Term], list[Term]]:
    """What stands above the line of a rate's fraction, and below it."""
    outcomes, plus, times = results.decision.outcomes, Term("+"), Term("×")

    def counted(cell: Cell) -> Term:
        return Term(how_many(outcomes, cell), cell_name(results, cell), cell, cell)

    def rate(which: str) -> Term:
        return Term(numbers.percent(outcomes.metric(which)), metric_name(which), which, "tn")

    if name == "accuracy":
        everyone = Term(numbers.count(outcomes.cases), tr("All {cases}", cases=results.words.cases))
        return [counted("tp"), plus, counted("tn")], [everyone]
    if name != "f1":
        right, wrong = map(counted, MADE_OF[name])
        return [right], [right, plus, wrong]
    if not outcomes.tp:  # the two rates are 0 or undefined, and would make 0 / 0
        return [counted("tp")], [Term(numbers.exactly((outcomes.fp + outcomes.fn) / 2), tr("Half the mistakes"))]
    precision, recall = rate("precision"), rate("recall")
    return [Term("2"), times, precision, times, recall], [precision, plus, recall]
