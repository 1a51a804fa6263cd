"""What is said about a decision that is checked on later outcomes."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

import numpy as np

from engine.counting.outcomes import rate
from engine.text import numbers
from engine.text.markup import plain
from engine.text.sentences import paragraph, tr
from engine.using.checking import Check
from engine.using.measures import Estimate, Measures
from ui.wording.tables import Row, Table
from ui.wording.using import given_cutoff, money_a_case, rule_sentence

STYLES = {"holds": "good", "worse": "bad", "unclear": "muted"}


def verdict_sentence(found: Check) -> str:
    if found.verdict == "holds":
        return tr("<good>The decision holds:</good> it did about as well as promised, or better.")
    if found.verdict == "unclear":
        return tr(
            "<strong>It is too early to say:</strong> these {cases} show neither that the decision holds nor that "
            "it does worse.",
            cases=found.promise.nouns.cases,
        )
    name, worse = next((name, each) for name, each in found.comparisons.items() if each.verdict == "worse")
    written = partial(money_a_case, found.promise) if name == "saving" else numbers.percent
    fields = {"now": written(worse.actual.value if worse.actual else 0), "then": written(worse.promised.value)}
    words = found.promise.nouns
    if name == "saving":
        return tr(
            "<bad>The decision does worse than promised:</bad> its saving per {case} was {now}, not {then}.",
            case=words.case,
            **fields,
        )
    if name == "recall":
        return tr(
            "<bad>The decision does worse than promised:</bad> it caught {now} of the {positives}, not {then}.",
            positives=words.positives,
            **fields,
        )
    return tr(
        "<bad>The decision does worse than promised:</bad> {now} of its flags were right, not {then}.",
        **fields,
    )


def comparison_table(found: Check) -> Table:
    promise, then, now = found.promise, found.promise.measures, found.measures
    judged = {"holds": tr("holds"), "worse": tr("worse"), "unclear": tr("unclear")}
    sizes = (numbers.count(promise.cases), numbers.count(found.applied.total))
    rows = [Row("cases", (tr("Cases"), *sizes, "", ""))]

    def add(name: str, title: str, written: Callable[[float], str], gap: Callable[[float], str] | None = None) -> None:
        pair: list[Estimate | None] = [getattr(each, name) for each in (then, now)]
        compared = found.comparisons.get(name)
        if found.is_list_only and not compared:
            return
        interval = compared and compared.interval
        reach = numbers.span(*(_signed(gap, end) for end in interval)) if interval and gap else ""
        word = judged[compared.verdict] if compared else tr("changed") if _CHANGES.get(name) in found.changes else ""
        cells = (title, *(written(each.value) if each else numbers.DASH for each in pair), reach, word)
        rows.append(Row(name, cells, "bad" if compared and compared.verdict == "worse" else ""))

    if promise.settings.has_costs:
        money = partial(money_a_case, promise)
        add("saving", tr("Saving per {case}", case=promise.nouns.case), money, money)
    add("recall", tr("Recall: {positives} caught", positives=promise.nouns.positives), numbers.percent, _share)
    add("precision", tr("Precision: flags that were right"), numbers.percent, _share)
    add("acted", tr("Share flagged"), numbers.percent)
    if promise.rule.review_cutoff is not None:
        add("listed", tr("Share flagged or reviewed"), numbers.percent)
    add("base_rate", tr("Base rate"), numbers.percent)
    add("auc", tr("Ranking (AUC)"), numbers.fixed)
    return Table(("", tr("Promised"), tr("Actual"), tr("Difference, 95% range"), tr("Verdict")), rows)


_CHANGES = {"base_rate": "base_rate", "auc": "ranking"}


def _share(value: float) -> str:
    return numbers.percent(round(value, 3) + 0.0)


def _signed(written: Callable[[float], str], value: float) -> str:
    return "+" * (value > 0) + written(value)


def change_sentences(found: Check) -> list[str]:
    then, now, sentences = found.promise.measures, found.measures, []
    if "base_rate" in found.changes:
        sentences.append(
            tr(
                "<strong>The base rate</strong> went from {then} to {now}.",
                then=numbers.percent(then.base_rate.value),
                now=numbers.percent(now.base_rate.value),
            )
        )
    if "ranking" in found.changes and then.auc and now.auc:
        areas = {"then": numbers.fixed(then.auc.value), "now": numbers.fixed(now.auc.value)}
        if now.auc.value < then.auc.value:
            sentence = tr(
                "<strong>The ranking</strong> is weaker: the AUC fell from {then} to {now}. No cutoff mends that.",
                **areas,
            )
        else:
            sentence = tr("<strong>The ranking</strong> is better: the AUC rose from {then} to {now}.", **areas)
        sentences.append(sentence)
    if "calibration" in found.changes:
        sentences.append(
            tr(
                "<strong>The calibration</strong> has moved: a score now goes with another share of {positives}.",
                positives=found.promise.nouns.positives,
            )
        )
    if not sentences and not found.is_list_only:
        return [tr("No clear change shows in the base rate, the ranking or the calibration.")]
    return sentences


def band_table(found: Check) -> Table:
    """The promise's bands, joined into at most five from the lowest scores up."""
    promise = found.promise
    parts = np.array_split(np.arange(len(promise.edges) + 1), min(5, len(promise.edges) + 1))
    order = slice(None, None, int(promise.rule.sign))
    edges = [promise.edges[part[-1]] for part in parts[:-1]][order]
    digits = next(
        (digits for digits in range(2, 17) if len({f"{edge:.{digits}g}" for edge in edges}) == len(edges)), 17
    )
    ends = [numbers.cutoff(float(f"{edge:.{digits}g}")) for edge in edges]
    spans = [tr("All scores")]
    if ends:
        between = (numbers.span(*pair) for pair in pairwise(ends))
        spans = [tr("below {score}", score=ends[0]), *between, tr("above {score}", score=ends[-1])]

    def row(title: str, measures: Measures) -> Row:
        groups = ([measures.bands[at] for at in part] for part in parts[order])
        rates = (rate(sum(b.rate * b.share for b in bands), sum(b.share for b in bands)) for bands in groups)
        return Row(title, (title, *map(numbers.percent, rates)))

    head = tr("Share of {positives}, by score", positives=promise.nouns.positives)
    return Table((head, *spans), [row(tr("Promised"), promise.measures), row(tr("Actual"), found.measures)])


def new_cutoff_sentence(found: Check) -> str:
    best, promise = found.new_cutoff, found.promise
    if best is None:
        return "" if promise.settings.has_costs else tr("The decision has no costs, so no cutoff is the cheapest.")
    if best.gain <= 0 and (over := found.results.decision.over_capacity):
        return tr(
            "The present rule is {over} over the team's capacity on these {cases}. No cutoff that fits it can be "
            "expected to save as much.",
            over=over,
            cases=promise.nouns.cases,
        )
    if best.gain <= 0:
        return tr("A new cutoff cannot be expected to save more than the present one.")
    fields = {
        "cutoff": given_cutoff(best.cutoff),
        "gain": numbers.money(numbers.modest(best.gain), promise.settings.currency),
        "cases": promise.nouns.cases,
    }
    if best.review_cutoff is not None:
        sentence = tr(
            "The cutoff {cutoff}, with reviews as far as {review}, should save about <strong>{gain}</strong> more on "
            "as many {cases}.",
            review=given_cutoff(best.review_cutoff),
            **fields,
        )
    elif best.cutoff is None:
        sentence = tr("Flagging nobody should save about <strong>{gain}</strong> more on as many {cases}.", **fields)
    else:
        sentence = tr(
            "The cutoff {cutoff} should save about <strong>{gain}</strong> more on as many {cases}.", **fields
        )
    return paragraph(sentence, tr("That is an estimate from these {cases} alone.", cases=promise.nouns.cases))


def effect_sentences(found: Check) -> list[str]:
    effect, words = found.effect, found.promise.nouns
    if effect is None:
        return []
    low, high = effect.interval
    seen = tr(
        "The share of {positives} was {control} among the {held} held back, and {treated} among the {acted} treated: "
        "a drop of <strong>{drop}</strong> (95% range: {range}).",
        positives=words.positives,
        control=numbers.percent(effect.control.rate),
        held=effect.control.cases,
        treated=numbers.percent(effect.treated.rate),
        acted=effect.treated.cases,
        drop=numbers.points(round(effect.drop, 3)),
        range=numbers.span(*(numbers.points(round(end, 3)) for end in (low, high))),
    )
    if high < 0:
        meaning = tr("<bad>The action raised that share.</bad>")
    elif low <= 0 or effect.share_saved is None or effect.share_interval is None:
        meaning = tr("That could be chance, so it does not show that the action works.")
    else:
        meaning = tr(
            "<good>The action works:</good> it saved about {share} of the {positives} that it reached ({range}).",
            share=numbers.percent(effect.share_saved),
            positives=words.positives,
            range=numbers.percent_range(effect.share_interval),
        )
    return [
        paragraph(seen, meaning),
        tr("The table leaves out the treated, and lets the control group stand for them."),
    ]


def sections(found: Check) -> list[tuple[str, list[str], Table | None]]:
    """Each heading with its sentences, and any table below them."""
    every = [
        (tr("What changed"), change_sentences(found), band_table(found) if "calibration" in found.changes else None),
        (tr("What the action achieved"), effect_sentences(found), None),
        (tr("What a new cutoff would bring"), list(filter(None, [new_cutoff_sentence(found)])), None),
    ]
    return [section for section in every if section[1]]


def method_sentences(found: Check) -> list[str]:
    sentences = [
        tr(
            '"Worse" means lower than promised by more than a tenth, and by more than chance in both samples explains. '
            '"Holds" means that losing a third of the promise can be ruled out.'
        )
    ]
    if found.promise.flattery > 0 and "saving" in found.comparisons:
        sentences.append(
            tr(
                "Choosing the cutoff on the earlier cases flattered the saving by {amount}, which is allowed for.",
                amount=money_a_case(found.promise, found.promise.flattery),
            )
        )
    if found.effect is None:
        sentences.append(
            tr(
                "If the action changed these outcomes, a success looks like a false alarm. Only a control group tells "
                "them apart."
            )
        )
    return sentences


def review_text(found: Check) -> str:
    lines = [rule_sentence(found.promise), verdict_sentence(found), "", *_aligned(comparison_table(found))]
    for heading, sentences, table in sections(found):
        lines += ["", heading, *(f"  {line}" for line in (*sentences, *(_aligned(table) if table else ())))]
    lines += ["", *method_sentences(found)]
    return plain("\n".join(lines + [tr("Warning: {message}", message=each.message) for each in found.warnings]))


def _aligned(table: Table) -> list[str]:
    cells = [table.columns, *(row.cells for row in table.rows)]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, rest, widths)]).rstrip() for name, *rest in cells]
