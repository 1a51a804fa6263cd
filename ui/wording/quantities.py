"""Counts and money in the operation's terms, and what was assumed to get them."""

from fractions import Fraction

from engine.analysis.results import Results
from engine.counting.outcomes import Cell, Outcomes
from engine.decisions.costs import Price
from engine.text import numbers
from engine.text.sentences import paragraph, tr, tr_n
from engine.words import Words

WHOLE_CASES = 10
"""An expected count below this keeps its fraction."""


def money(results: Results, amount: float | Fraction) -> str:
    """Write a sum of money. That of an estimate, or under a moving price, loses its small change."""
    is_rounded = (results.ledger.is_estimate or results.is_repricing) and abs(float(amount)) >= 100
    return numbers.money(round(amount) if is_rounded else amount, results.assumptions.currency)


def cost_of_cell(results: Results, outcomes: Outcomes, cell: Cell) -> str:
    """Write what one outcome costs. With no currency, a word tells it from a count."""
    cost = money(results, results.plan.costs.of_cell(outcomes, cell))
    return cost if results.assumptions.currency else tr("cost {amount}", amount=cost)


def price_of(results: Results, price: Price, is_short: bool = False) -> str:
    fixed, share = numbers.money(price.fixed, results.assumptions.currency), numbers.short_percent(float(price.share))
    if not price.share:
        return fixed
    if not price.fixed:
        return tr("{share} of the amount", share=share)
    if is_short:
        return f"{fixed} + {share}"
    return tr("{cost} plus {share} of the amount", cost=fixed, share=share)


def cases_noun(words: Words, number: int) -> str:
    """The data's own noun, in the form that the language in use gives it after `number`."""
    return tr_n("{case}", "{cases}", number, case=words.case, cases=words.cases)


def how_many(outcomes: Outcomes, name: str) -> str:
    """A count such as "tp" or "flagged". Rounding must not make what happens now and then read as never."""
    whole = getattr(outcomes, name)
    if whole > WHOLE_CASES or (expected := outcomes.expected(name)) == whole:
        return numbers.count(whole)
    return numbers.rough(float(expected), 2)


def as_counted(outcomes: Outcomes, name: str) -> Fraction:
    """The count that the tiles and tables show, so that a sentence never rounds it the other way."""
    whole: int = getattr(outcomes, name)
    return Fraction(whole) if whole > WHOLE_CASES else outcomes.expected(name)


def longest_count(results: Results, cases: int | None = None) -> str:
    """Return a text as wide as the count of any outcome at any cutoff, or of any among so many `cases`."""
    most = numbers.count(max(results.outcomes.positives, results.outcomes.negatives) if cases is None else cases)
    return max(most, "0.00", key=len) if results.ledger.is_estimate else most


def roughly(results: Results, number: float | Fraction) -> str:
    """Observed cases exactly, and expected ones to three digits."""
    if not results.ledger.is_estimate:
        return numbers.count(int(number))
    return numbers.rough(float(number), 3 if number >= 100 else 2)


def caught_of_all(results: Results) -> tuple[str, str]:
    """Write the caught and all the positives `roughly`, or with more digits where the first would read as all.

    The total says "about" where it is rounder than the tiles' sum.
    """
    part, whole = results.decision.outcomes.expected("tp"), results.outcomes.expected("positives")
    caught, total = roughly(results, part), roughly(results, whole)
    if part != whole and caught == total:
        finer = ((numbers.rough(float(part), digits), numbers.rough(float(whole), digits)) for digits in range(3, 16))
        caught, total = next((each for each in finer if each[0] != each[1]), (caught, total))
    return caught, total if total == how_many(results.outcomes, "positives") else tr("about {number}", number=total)


def about(results: Results, number: float | Fraction) -> str:
    text = roughly(results, number)
    return tr("about {number}", number=text) if results.ledger.is_estimate and number else text


def rough_money(results: Results, amount: float | Fraction) -> str:
    """Write money for a sentence: exactly for the observed cases, and to three digits for expected ones."""
    if not results.ledger.is_estimate:
        return money(results, amount)
    return numbers.rough_money(float(amount), results.assumptions.currency)


def a_period(results: Results, what: str) -> str:
    """ "calls" as "calls a month", where there is a period."""
    match results.assumptions.period:
        case "day":
            return tr("{what} a day", what=what)
        case "week":
            return tr("{what} a week", what=what)
        case "month":
            return tr("{what} a month", what=what)
        case "quarter":
            return tr("{what} a quarter", what=what)
        case "year":
            return tr("{what} a year", what=what)
    return what


def in_the_period(results: Results, value: float | Fraction, noun: str | None = None) -> str:
    """ "about 1,300 calls a month"; with no `noun` it is money, "about $52,000 a month"."""
    if noun is not None:
        return a_period(results, tr("{number} {cases}", number=about(results, value), cases=noun))
    text = rough_money(results, value)
    return a_period(results, tr("about {number}", number=text) if results.ledger.is_estimate and value else text)


def assumptions(results: Results) -> str:
    """What was assumed, and how many observed cases stand behind it. Empty where the figures are just the rows'."""
    chosen, words, sweep = results.settings, results.words, results.sweep
    if not (results.ledger.is_estimate or chosen.assumptions.period):
        return ""
    total = results.outcomes.cases
    size = tr("{number} {cases}", number=how_many(results.outcomes, "cases"), cases=cases_noun(words, total))
    if chosen.assumptions.base_rate is None:
        assumed = tr("Assumes {cases}.", cases=a_period(results, size))
    else:
        rate = numbers.short_percent(chosen.assumptions.base_rate)
        assumed = tr(
            "Assumes {cases}, {rate} of them {positives}.",
            cases=a_period(results, size),
            rate=rate,
            positives=words.positives,
        )
    seen = {"total": sweep.cases, "cases": cases_noun(words, sweep.cases), "found": sweep.positives}
    if sweep.weights:
        rests = tr("Rests on {total} weighted {cases}, {found} {is_positive}.", **seen, is_positive=words.is_positive)
    else:
        rests = tr("Rests on {total} observed {cases}, {found} {is_positive}.", **seen, is_positive=words.is_positive)
    return paragraph(assumed, rests)
