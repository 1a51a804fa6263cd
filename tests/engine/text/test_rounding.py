"""Numbers are rounded and spelled as exact decimal arithmetic would do it."""

import math
from decimal import Decimal
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from engine.text import numbers

ANY = st.floats(allow_nan=False, allow_infinity=False)
HALVES = st.builds(lambda whole, places: float(f"{whole}5e-{places}"), st.integers(0, 10**13), st.integers(1, 7))
NEAR_HALVES = HALVES | st.builds(math.nextafter, HALVES, st.sampled_from([0, math.inf]))


def half_up(value, places):
    return Fraction(math.floor(Fraction(repr(value)) * 10**places + Fraction(1, 2)), 10**places)


@settings(max_examples=500)
@given(NEAR_HALVES | st.floats(0, 1e18), st.integers(0, 6))
def test_a_half_rounds_up_and_all_else_to_the_nearest(value, places):
    shown = numbers.fixed(value, places)
    assert Fraction(shown.replace(",", "")) == half_up(value, places)
    assert len(shown.partition(".")[2]) == places


def test_every_share_of_4000_cases_has_its_percentage_from_school():
    for part in range(2, 3998):
        assert Fraction(numbers.percent(part / 4000)[:-1]) == 100 * half_up(part / 4000, 3)
    assert [numbers.percent(part / 4000) for part in (0, 1, 3998, 4000)] == ["0.0%", "0.03%", "99.95%", "100.0%"]


@settings(max_examples=500)
@given(ANY | HALVES, st.integers(0, 20))
def test_an_exact_number_has_its_shortest_digits_and_then_only_zeros(value, places):
    shortest, shown = Decimal(repr(value)), numbers.for_programs(value, places)
    assert Decimal(shown) == shortest
    assert numbers.places_of(value) == max(-shortest.normalize().as_tuple().exponent, 0)
    assert "e" in shown or len(shown.partition(".")[2]) == max(places, numbers.places_of(value))
