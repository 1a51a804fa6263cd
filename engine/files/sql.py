"""This module writes a decision's rule as one SQL expression, which runs alike in SQLite and DuckDB."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import Any
from unicodedata import normalize

import numpy as np

from engine.cases import Reading
from engine.decisions.gain import MARGIN, Gain
from engine.decisions.rules import EVERYONE, BySegment
from engine.decisions.segment_cutoffs import loose_name
from engine.deployment.promise import Promise
from engine.deployment.scale import usual_codes
from engine.files.reading.categories import BLANK_SEGMENT
from engine.files.reading.score_values import ROUNDING
from engine.roles import COLUMN_ROLES
from engine.text.errors import InputError
from engine.text.numbers import in_full
from engine.text.sentences import Text

LARGEST = 1e308
"""Neither an infinity nor a NaN lies within this of 0, in any database."""
GAIN_SLACK = 1e-11
"""Logarithms differ in their last bit between programs, so a gain may fall short by this share and still pass."""


def expression(promise: Promise) -> str:
    """Return SQL that gives 'act', 'review' or 'ignore' for a row. A row that `apply` skips gives 'ignore'."""
    if promise.reading.predicted:
        raise InputError(
            "no_sql",
            Text("This decision reads the confidence in a predicted class, which its SQL cannot do."),
            Text("Choose the cutoff on a column with the positive class's score."),
        )
    promise = replace(promise, reading=_as_headed(promise.reading))
    lines = [f"WHEN ({_is_usable(promise)}) IS NOT TRUE THEN 'ignore'"]
    if isinstance(rule := promise.rule, BySegment):
        for segment, cutoff in rule.named.items():
            lines.append(f"WHEN {_is_in(promise, rule, segment)} THEN")
            lines.append(f"  CASE WHEN {_passes(promise, cutoff)} THEN 'act' ELSE 'ignore' END")
    for cutoff, action in zip(rule.cutoffs, ("act", "review"), strict=False):
        lines.append(f"WHEN {_passes(promise, cutoff)} THEN '{action}'")
    return "\n  ".join(("CASE", *lines, "ELSE 'ignore'")) + "\nEND"


def _as_headed(reading: Reading) -> Reading:
    """Name the columns as the table did, with any double spaces and line breaks."""
    headings = {" ".join(each.split()): each for each in reading.headings}
    found: dict[str, Any] = {
        role: headings[name] for role in COLUMN_ROLES if (name := getattr(reading, role)) in headings
    }
    return replace(reading, **found)


def _is_usable(promise: Promise) -> str:
    reading, scale = promise.reading, promise.of_scores or promise
    score = _name(reading.score)
    if scale.are_probabilities:
        tests = [f"{score} > -1", f"{score} < 2"]
    else:
        tests = [f"{score} BETWEEN {_number(-LARGEST)} AND {_number(LARGEST)}"]
        if codes := usual_codes(scale):
            tests.append(f"{score} NOT IN ({', '.join(map(str, codes))})")
    if promise.gain:
        amounts = filter(None, (reading.amount, reading.negative_amount))
        tests += [f"{_name(amount)} BETWEEN 0 AND {_number(LARGEST)}" for amount in amounts]
    return " AND ".join(tests)


def _is_in(promise: Promise, rule: BySegment, segment: str) -> str:
    """A name is read as `name_for` reads it, without its stray spaces. A database writes a truth as 'true' or as 1.

    SQLite lowers only A to Z, so a name with other letters is listed in its usual spellings.
    """
    cell = f"trim(coalesce(CAST({_name(promise.reading.segment)} AS VARCHAR), ''))"
    if " " in segment:
        cell = f"replace(replace({cell}, '  ', ' '), '  ', ' ')"
    others = {BLANK_SEGMENT: [""], "true": ["true", "1"], "false": ["false", "0"]}.get(segment.lower(), [])
    others = [each for each in others if rule.name_for(each) not in rule.named]
    if len(rule.names_like(segment)) > 1:
        return f"{cell} IN ({', '.join(map(_text, [segment, *others]))})"
    plain = loose_name(segment)
    usual = (segment, plain, plain.upper(), plain.title(), f"{plain}.0", normalize("NFD", plain))
    spellings = [*(each for each in usual if loose_name(each) == plain), *others]
    lowered = (_text(each.lower()) if each.isascii() else f"lower({_text(each)})" for each in spellings)
    return f"lower({cell}) IN ({', '.join(dict.fromkeys(lowered))})"


def _passes(promise: Promise, cutoff: float | None) -> str:
    if cutoff is None or abs(cutoff) == EVERYONE:
        return "FALSE" if cutoff is None else "TRUE"
    if gain := promise.gain:
        slack = GAIN_SLACK * (abs(cutoff) + abs(gain.worth[0]) + abs(gain.waste[0]))
        return f"{_gain(promise, gain)}\n    >= {_number(cutoff)} - {_number(float(f'{slack:.0e}'))}"
    return _score_passes(promise, float(cutoff))


def _score_passes(promise: Promise, cutoff: float) -> str:
    """Cutline reads a float32 as it prints, so 0.699999988 is 0.7. Only the one nearest the cutoff can change sides."""
    score, sign, is_lower = _name(promise.reading.score), promise.rule.sign, promise.rule.lower_is_positive
    if promise.are_probabilities and cutoff == (1 if is_lower else 0):
        cutoff += sign * ROUNDING
    test = f"{score} {'<=' if is_lower else '>='} {_number(cutoff)}"
    if abs(cutoff) >= 2**24:
        return test
    single = np.float32(cutoff)
    should_pass = float(str(single)) * sign <= cutoff * sign
    widened = {float(single), float(f"{single:.9g}")} - {cutoff}
    if not (strays := sorted(each for each in widened if (each * sign <= cutoff * sign) != should_pass)):
        return test
    listed = ", ".join(map(_number, strays))
    return f"{test} OR {score} IN ({listed})" if should_pass else f"{test} AND {score} NOT IN ({listed})"


def _gain(promise: Promise, gain: Gain) -> str:
    """This is the formula of `Gain`, as (worth + waste) × p − waste, so that p is written once."""
    reading = promise.reading
    score, amount = _name(reading.score), _name(reading.amount)
    negative_amount = _name(reading.negative_amount or reading.amount)
    intercept, first, second, third = map(_number, gain.coefficients)
    terms = [f"{first} * {score}"]
    if gain.of_probabilities:
        low, high = _number(MARGIN), _number(1 - MARGIN)
        within = f"CASE WHEN {score} < {low} THEN {low} WHEN {score} > {high} THEN {high} ELSE {score} END"
        terms = [f"{first} * ln({within})", f"{second} * ln(1e0 - {within})"]
    log_odds = "\n      + ".join((intercept, *terms, f"{third} * ln(1e0 + {amount})"))
    worth = f"({_number(gain.worth[0])} + {_number(gain.worth[1])} * {amount})"
    waste = f"({_number(gain.waste[0])} + {_number(gain.waste[1])} * {negative_amount})"
    return f"({worth} + {waste})\n    / (1e0 + exp(-(\n      {log_odds})))\n    - {waste}"


def _number(value: float) -> str:
    """Write a double. Without an exponent, DuckDB would read a decimal and might compare it as a float32.

    SQLite can misread a decimal that lies nearly midway between two doubles, so such a one gets all its digits.
    """
    text = repr(float(value))
    if abs(Fraction(text) - Fraction(value)) > Fraction(math.ulp(value)) * Fraction(495, 1000):
        text = in_full(value)
    return text if "e" in text else f"{text.removesuffix('.0')}e0"


def _text(value: str) -> str:
    return "'" + value.replace("'", "''") + "'"


def _name(column: str | None) -> str:
    assert column is not None
    return '"' + column.replace('"', '""') + '"'
