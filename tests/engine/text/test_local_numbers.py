"""Numbers are shown and typed as the language has them, and what is shown reads back."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.text import numbers, parsing
from engine.text.catalogue import Language, Speech, in_english, speaking
from engine.text.conventions import conventions_of
from engine.text.errors import InputError

CODES = ["en", "de", "es", "es_MX", "fr", "de_CH", "tr", "pt_BR", "hi", "ar"]


def window_in(code, is_typed_locally=True):
    return speaking(Speech(Language(code, conventions=conventions_of(code)), is_typed_locally=is_typed_locally))


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("en", "$38,280|−$0.25|0.19|34.5%|3,000|2026-03-04"),
        ("de", "38.280 $|−0,25 $|0,19|34,5 %|3.000|04.03.2026"),
        ("es", "38.280 $|−0,25 $|0,19|34,5 %|3.000|4 mar 2026"),
        ("es_Latn_MX", "$38,280|−$0.25|0.19|34.5%|3,000|4 mar 2026"),
    ],
)
def test_what_is_shown(code, shown):
    with window_in(code):
        money = [numbers.money(amount, "$") for amount in (38280, -0.25)]
        rest = [numbers.cutoff(0.19), numbers.percent(0.345), numbers.count(3000), numbers.day(date(2026, 3, 4))]
        assert "|".join(money + rest).replace("\N{NO-BREAK SPACE}", " ") == shown
        assert numbers.for_programs(1234.5) == "1234.5"
        with in_english():
            assert numbers.cutoff(0.19) == "0.19"


@pytest.mark.parametrize("code", CODES)
@given(value=st.floats(-1e18, 1e18) | st.integers(0, 10**6).map(lambda n: n / 1000), whole=st.integers(0, 10**12))
def test_what_is_shown_reads_back(code, value, whole):
    with window_in(code):
        assert parsing.read_cutoff(numbers.cutoff(value), "x") == value
        assert parsing.read_number(numbers.exactly(value), "x") == value
        assert parsing.read_whole(numbers.count(whole), "x") == whole
        assert parsing.read_share(numbers.short_percent(whole / 10**12), "x") == whole / 10**12
        for currency in ("", "$", "CHF", "R$"):
            assert parsing.read_number(numbers.typed_money(value, currency), "x", currency) == value
            assert parsing.read_number(numbers.money(whole, currency), "x", currency) == whole


@pytest.mark.parametrize(
    ("typed", "value"), [("1.200", 1200), ("1.200,50 €", 1200.5), ("0,19", 0.19), ("0.19", 0.19), ("1,200.50", 1200.5)]
)
def test_german_typing(typed, value):
    with window_in("de"):
        assert parsing.read_number(typed, "x") == value


@pytest.mark.parametrize(
    ("read", "typed", "advice"),
    [
        (parsing.read_number, "1,200", "1200 or 1,2,"),
        (parsing.read_whole, "3,000", "3000 or 3,"),
        (parsing.read_score, "1.125", "1125 or 1,125,"),
    ],
)
def test_what_a_german_may_mean_two_ways_is_refused(read, typed, advice):
    with window_in("de"), pytest.raises(InputError, match=advice):
        read(typed, "x")


def test_a_command_means_the_same_in_every_language_or_is_refused():
    with window_in("de", is_typed_locally=False):
        assert [parsing.read_number(each, "x") for each in ("1.125", "0,19", "0.19")] == [1.125, 0.19, 0.19]
        with pytest.raises(InputError, match="two ways"):
            parsing.read_number("1,500", "x")
