"""How a locale writes numbers and dates. Babel is asked once for each, and never for English."""

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel import Locale

_DIRECTION = "\u200e\u200f\u061c"


@dataclass(frozen=True, eq=False)
class Conventions:
    locale: str
    decimal: str
    marks: dict[int, str]  # for `str.translate`, from English's point and comma
    percent: tuple[str, str]  # before the digits, and after
    money: tuple[str, str]  # likewise, with ¤ for the currency


def locale_named(code: str) -> "Locale | None":
    """The nearest that Babel knows: fr for fr_XX."""
    from babel import Locale, localedata

    return next((Locale.parse(each) for each in wider(code) if each.isascii() and localedata.exists(each)), None)


def wider(code: str) -> list[str]:
    """pt_BR, then pt. Qt names a script too, so es_Latn_MX must lead to es_MX."""
    parts = code.split("_")
    without_script = [f"{parts[0]}_{parts[2]}"] if len(parts) > 2 else []
    return [code, *without_script, *("_".join(parts[:count]) for count in range(len(parts) - 1, 0, -1))]


def is_english(code: str) -> bool:
    return wider(code)[-1] == "en"


@cache
def conventions_of(code: str) -> Conventions | None:
    """Return how a locale writes numbers, or None if as in English. Digits are 0 to 9, in groups of three."""
    locale = None if is_english(code) else locale_named(code)
    if locale is None:
        return None
    symbols = locale.number_symbols["latn"]
    percent, money = locale.percent_formats[None], locale.currency_formats["standard"]
    return Conventions(
        str(locale),
        symbols["decimal"],
        {ord("."): symbols["decimal"], ord(","): symbols["group"]},
        _around(percent.prefix[0], percent.suffix[0]),
        _around(money.prefix[0], money.suffix[0]),
    )


def _around(before: str, after: str) -> tuple[str, str]:
    """Without marks of direction, since all is laid out from left to right."""
    return before.strip(_DIRECTION), after.strip(_DIRECTION)


def own_name(code: str) -> str:
    if code == "en":
        return "English"
    locale = locale_named(code)
    name = (locale and locale.get_display_name()) or code
    return name[0].upper() + name[1:]
