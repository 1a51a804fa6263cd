"""The words around the dots."""

from engine.analysis.results import Results
from engine.counting.outcomes import Cell, Outcomes
from engine.geometry.axis import Axis
from engine.geometry.dot_settings import COLOURED, SPLIT
from engine.geometry.dots import Piles
from engine.geometry.gather import Gathering
from engine.text import numbers
from engine.text.sentences import tr, tr_n
from engine.words import Words
from ui.wording.outcomes import TEXTBOOK, cell_name
from ui.wording.quantities import assumptions

LONGEST_LINE = 10
"""Letters, beyond which the name of a class is broken."""


def class_nouns(words: Words) -> tuple[str, str]:
    """Where only the positives have been named, the negatives are the others."""
    if words.negatives != Words.negatives:
        return words.positives, words.negatives
    if words.positives == Words.positives:
        return tr("positives"), tr("negatives")
    return words.positives, tr("other {cases}", cases=words.cases)


def class_headings(words: Words) -> list[str]:
    """A noun with capitals of its own, such as "eBooks", is left as it was typed."""
    return [noun[:1].upper() + noun[1:] if noun.partition(" ")[0].islower() else noun for noun in class_nouns(words)]


def flag_headings(results: Results) -> list[str]:
    if results.tiers:
        return [tr("Not flagged, after review"), tr("Flagged, after review")]
    return [tr("Not flagged"), tr("Flagged")]


def in_two_lines(name: str, is_too_wide: bool = False) -> list[str]:
    spaces = [index for index, letter in enumerate(name) if letter == " "]
    if (len(name) <= LONGEST_LINE and not is_too_wide) or not spaces:
        return [name]
    middle = min(spaces, key=lambda index: abs(2 * index - len(name)))
    return [name[:middle], name[middle + 1 :]]


def dot_text(results: Results, score: float, cell: Cell, is_one_case: bool) -> str:
    """Describe a dot, without giving away anything that the build-up has yet to show."""
    chosen, noun = results.settings, class_nouns(results.words)[cell in ("fp", "tn")]
    if is_one_case:
        parts = [tr("Score {score}", score=numbers.exactly(score)), tr("one of the {nouns}", nouns=noun)]
    else:
        parts = [tr("Scores around {score}", score=numbers.general(score, 4)), tr("some of the {nouns}", nouns=noun)]
    parts.append(tr("{outcome} ({term})", outcome=cell_name(results, cell), term=TEXTBOOK[cell]))
    return " · ".join(parts[: 1 + (chosen.display.build >= SPLIT) + (chosen.display.build >= COLOURED)])


def pile_legend(results: Results, dots: Piles, axis: Axis, with_tips: bool) -> str:
    words, (above, below) = results.words, (pile.per_dot for pile in dots.piles)
    is_crowd = dots.is_crowd and results.display.build >= SPLIT
    parts = [tr("Everyone stands at their score") if is_crowd else one_dot(words, above)]
    if above != below:
        rare = class_nouns(words)[below < above]
        parts = [
            tr("<bad>The {nouns} are magnified ×{times}</bad>", nouns=rare, times=dots.magnification),
            tr_n(
                "1 dot = {count} {case} above the line, {below} below",
                "1 dot = {count} {cases} above the line, {below} below",
                above,
                case=words.case,
                cases=words.cases,
                below=below,
            ),
        ]
    if axis.stretch:
        parts.append(tr("the axis is stretched at both ends"))
    is_by_gain = results.study.gain and axis.kind != "rank"
    if beyond := results.ledger.outcomes(axis.visible_rows[0]).flagged if is_by_gain else 0:
        parts.append(tr("{count} more lie off to the right", count=beyond))
    if assumed := assumptions(results):
        parts.append(assumed)
    elif with_tips and min(above, below) > 1 and not beyond:
        parts.append(tr("scroll to zoom"))
    return " · ".join(parts)


def block_legend(words: Words, blocks: Gathering) -> str:
    if blocks.out_of is None:
        return one_dot(words, blocks.per_dot)
    return " · ".join(
        [tr("Out of every {total} {cases}", total=blocks.out_of, cases=words.cases), one_dot(words, blocks.per_dot)]
    )


def block_count(told: int, true: int) -> str:
    """Rounding must not make an outcome that happens read as one that never does."""
    return tr("under 1") if true and not told else numbers.count(told)


def block_moral(words: Words, told: Outcomes, out_of: int | None, spot: str | None = None) -> list[str]:
    """What the two flagged blocks say together, or the positives' two if they are lit; the longest wording first."""
    if spot in ("recall", "fn"):
        counts = {"total": told.positives, "caught": told.tp}
        short = tr("{positives} caught: {caught} of {total}", positives=class_headings(words)[0], **counts)
        whole = tr("Of the {total} {positives}, {caught} are caught.", positives=class_nouns(words)[0], **counts)
        return [whole, short] if told.tp > 1 else [short]
    if not told.flagged:
        return []
    values = {"flagged": told.flagged, "caught": told.tp, "positives": class_nouns(words)[0]}
    short = tr("{positives} among the {flagged} flagged: {caught}", **values | {"positives": class_headings(words)[0]})
    if told.tp < 2:
        return [short]
    if out_of is None:
        return [tr("Of the {flagged} flagged, {caught} are {positives}.", **values)]
    return [
        tr("Out of every {total} {cases}, {flagged} are flagged, and {caught} of those are {positives}.",
           total=out_of, cases=words.cases, **values),
        tr("Flagged: {flagged} in {total}, of which {caught} are {positives}.", total=out_of, **values),
    ]  # fmt: skip


def more_beyond_edge(hidden: int, nouns: str, per_dot: int, upward: bool, seen: int | None = None) -> list[str]:
    """Say how many dots lie beyond the edge, in several wordings with the longest first."""
    arrow, values = "↑" if upward else "↓", {"more": numbers.count(hidden), "nouns": nouns}
    if per_dot > 1:
        values["more"] = tr("about {number}", number=numbers.rough(hidden))
    texts = ([tr("{more} more {nouns}", **values)] if hidden > 1 else []) + [tr("{more} more", **values)]
    if seen and hidden >= 2 * seen:
        texts.insert(0, tr("{more} more {nouns}, {times} times what you see", times=round(hidden / seen), **values))
    return [f"{arrow} {text}" for text in texts]


def to_a_person(count: int) -> str:
    return tr_n("{count} goes to a person", "{count} go to a person", count)


def one_dot(words: Words, per_dot: int) -> str:
    return tr_n("1 dot = {count} {case}", "1 dot = {count} {cases}", per_dot, case=words.case, cases=words.cases)
