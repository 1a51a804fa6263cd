"""Numbers written for people. `engine.text.parsing` reads them back."""

import math
from datetime import date
from decimal import ROUND_FLOOR, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from engine.text.catalogue import speech, translated

DASH = "–"
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


def _rounded(value: float, places: int, shift: int = 0) -> str:
    """Half up, as at school: 81.65 becomes 81.7. Well away from a half, a float's own rounding is the same."""
    value = float(value)
    units = value * 10.0 ** (places + shift)
    if 0 <= units < 1e11 and not 0.499 < units % 1 < 0.501:
        return f"{value * 10**shift:,.{places}f}"
    exact = Decimal(repr(value)).scaleb(shift).quantize(Decimal(1).scaleb(-places), context=_ROUNDING)
    return f"{exact:,f}"


def local(english: str) -> str:
    """Digits with English's point and commas, as the language in use writes them."""
    conventions = speech().language.conventions
    return english.translate(conventions.marks) if conventions else english


def decimal_mark() -> str:
    return local(".")


def as_percent(english: str) -> str:
    conventions = speech().language.conventions
    return english.translate(conventions.marks).join(conventions.percent) if conventions else f"{english}%"


def day(value: date) -> str:
    conventions = speech().language.conventions
    if conventions is None:
        return value.isoformat()
    from babel.dates import format_date

    return format_date(value, "medium", conventions.locale)


def count(value: float) -> str:
    """A number of cases. One that a tie splits pro rata keeps a decimal."""
    if isinstance(value, int):
        return local(f"{value:,}")
    return local(f"{round(value):,}" if abs(value - round(value)) < 0.05 else f"{value:,.1f}")


def counted(value: int, one: str, many: str) -> str:
    return f"{count(value)} {one if value == 1 else many}"


def percent(share: float | None) -> str:
    """One decimal, or more where that would show a false 0% or 100%."""
    return DASH if share is None else as_percent(_hundredths(share))


@lru_cache(maxsize=16)  # one move writes a rate in several places
def _hundredths(share: float) -> str:
    for places in range(1, 7):
        shown = _rounded(share, places, shift=2)
        if shown.rstrip("0") not in ("0.", "-0.", "100.") or share in (0, 1):
            break
    return shown.replace("-", "−")


def short_percent(share: float) -> str:
    """A share that someone chose, with no padding."""
    return as_percent(f"{Decimal(repr(float(share))).scaleb(2).normalize():f}")


def points(share: float) -> str:
    """Write a share as percentage points, without the digits of a rounding error."""
    return translated("{number} points").replace("{number}", local(_hundredths(round(share, 6) + 0.0)))


def fixed(value: float | None, places: int = 3) -> str:
    return DASH if value is None else local(_rounded(value, places)).replace("-", "−")


def ratio(value: float | None) -> str:
    """Write a likelihood ratio, which may be undefined, infinite or very small."""
    if value is None:
        return DASH
    return "∞" if value == float("inf") else rough(value, 2 if value < 1 else 3)


def rough(value: float, digits: int = 3) -> str:
    return local(f"{Decimal(f'{value:.{digits}g}'):,f}")


def general(value: float, digits: int = 6) -> str:
    """Write a number of any size for a message."""
    return local(f"{value:.{digits}g}")


def span(low: str, high: str) -> str:
    return translated("{low} to {high}").replace("{low}", low).replace("{high}", high)


def percent_range(interval: tuple[float, float] | None) -> str:
    if interval is None:
        return DASH
    low, high = interval
    return percent(low) if low == high else span(percent(low), percent(high))


def p_value(value: float) -> str:
    return f"p < {fixed(0.001)}" if value < 0.001 else f"p = {fixed(value)}"


def exactly(value: float, places: int = 0) -> str:
    """The shortest text that reads back as `value`, padded to at least `places` decimals."""
    return local(for_programs(value, places))


def in_full(value: float) -> str:
    """Write all 17 digits of a double, for a program that rounds shorter ones wrongly."""
    return f"{value:.17g}"


def for_programs(value: float, places: int = 0) -> str:
    """`exactly`, but the same in every language: for a command, code or a stored file."""
    shortest = repr(float(value) + 0.0)
    if "e" not in shortest:
        whole, _, decimals = shortest.partition(".")
        return f"{whole}.{decimals.rstrip('0').ljust(places, '0')}".rstrip(".")
    number = Decimal(shortest).normalize()
    if not -7 < number.adjusted() < 16:
        return f"{number:e}".replace("e+", "e")
    return f"{number:.{max(places, places_of(value))}f}"


def places_of(value: float) -> int:
    digits, _, power = repr(float(value)).partition("e")
    return max(0, len(digits.partition(".")[2].rstrip("0")) - int(power or 0))


_shortest = lru_cache(maxsize=8)(for_programs)  # one move writes the same cutoff in many places


def cutoff(value: float | None) -> str:
    """A cutoff has one spelling everywhere: the shortest that reads back as it. It is never padded."""
    return translated("nobody") if value is None else local(_shortest(value))


def money(amount: float | Fraction, currency: str) -> str:
    size = abs(signed := float(amount))
    if size.is_integer() or size >= 1e7:
        digits = local(f"{abs(round(amount)):,}")
    else:
        digits = fixed(size, 2) if size >= 0.1 else rough(size, 2)
    return _with_currency(digits, currency, signed < 0)


def rough_money(amount: float, currency: str) -> str:
    """Write an estimate of money to three significant digits."""
    return money(float(f"{amount:.3g}"), currency)


def modest(amount: float, digits: int = 3) -> float:
    """An estimate cut down to so many digits, and from 10 up to a whole number, so that rounding never flatters it."""
    value = Context(prec=digits, rounding=ROUND_FLOOR).create_decimal(repr(round(amount, 9)))
    return float(math.floor(value) if abs(value) >= 10 else value)


def short_money(amount: float, currency: str) -> str:
    """Write money briefly for an axis, as in $30k."""
    size = abs(amount)
    thousands = min(int(math.log10(size) // 3), 4) if size >= 1000 else 0
    units = (translated("{number}k"), translated("{number}M"), translated("{number}bn"), translated("{number}tn"))
    digits = ("{number}", *units)[thousands].replace("{number}", general(size / 1000**thousands))
    return _with_currency(digits, "" if len(currency) > 2 else currency, amount < 0)


def typed_money(amount: float, currency: str) -> str:
    """Write money for a field, without rounding it."""
    return _with_currency(exactly(abs(amount), 2 if currency and amount % 1 else 0), currency, amount < 0)


def _with_currency(digits: str, currency: str, negative: bool) -> str:
    conventions = speech().language.conventions
    if currency[-1:].isalpha():
        text = f"{digits}\N{NO-BREAK SPACE}{currency}"
    elif currency and conventions:
        text = digits.join(part.replace("¤", currency) for part in conventions.money)
    else:
        text = f"{currency}{digits}"
    return f"−{text}" if negative else text
