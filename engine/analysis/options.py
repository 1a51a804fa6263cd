"""Every setting that has a flag or a range."""

from collections.abc import Mapping

from engine.analysis.memo_words import MEMO_OPTIONS
from engine.analysis.pins import EXAMPLE, read_pins
from engine.analysis.policy_names import NAMES
from engine.cases import MOST_CASES
from engine.decisions import segment_cutoffs
from engine.geometry.dot_settings import DOT_OPTIONS
from engine.option_spec import FINITE, SHARE, Constraint, Option, between, or_none, read_text
from engine.roles import control
from engine.statistics.pairs import MOST_PAIRS
from engine.text.errors import InputError
from engine.text.parsing import Name, read_cutoff, read_number, read_score, read_whole
from engine.text.sentences import Text

CHEAPEST = "cheapest"
LARGEST_COST = 1e15
SMALLEST_COST = 1e-12
MOST_DRAWS = 1000


def _read_cutoff(text: str, what: Name) -> float | str | None:
    name = text.strip().lower().replace("-", "_")
    if name in NAMES:
        return name
    try:
        return read_cutoff(text, what)
    except InputError as error:
        names = Text("It may also be the name of a policy or goal: {names}.", names=", ".join(NAMES))
        raise InputError(error.code, error.text, names) from None


def _is_cost(value: float) -> bool:
    return value == 0 or SMALLEST_COST <= abs(value) <= LARGEST_COST


_SIZES = {"low": SMALLEST_COST, "high": LARGEST_COST}
_COST = Constraint(_is_cost, Text("It must be 0 or a number with a size from {low} to {high}.", **_SIZES))
_PRICE = Constraint(
    lambda value: value >= 0 and _is_cost(value),
    Text("It must be 0 or a number with a size from {low} to {high}, not negative.", **_SIZES),
)
_PROPORTION = Constraint(lambda value: 0 <= value <= 1, Text("It must be between 0 and 1 (100%)."))

OF_THE_OPERATION = (
    Option("base_rate", Text("base rate"), Text("the positives' share in the real operation, such as 3%"),
           Constraint(lambda value: 1e-9 <= value <= 1 - 1e-9, Text("It must be above 0 and below 1 (100%).")),
           or_none(read_number)),
    Option("volume", Text("volume"), Text("how many cases the operation has in a period"),
           between(1, MOST_CASES), or_none(read_whole)),
    Option("period", Text("period"),
           Text("day, week, month, quarter or year; with no volume or dates, the one that the rows cover"),
           read=or_none(lambda text, what: read_text(text, what).lower())),
    Option("miss_amount", Text("share of the amount that a miss costs"),
           Text("the share of its {amount} that a false negative also costs (1)", amount=control("amount")), _COST,
           or_none(read_number)),
    Option("false_alarm_amount", Text("share of the amount that a false alarm costs"),
           Text("the same for a false positive (0)"), _COST),
    Option("hit_amount", Text("share of the amount that a hit costs"), Text("the same for a true positive (0)"), _COST),
    Option("pass_amount", Text("share of the amount that a pass costs"), Text("the same for a true negative (0)"),
           _COST),
    Option("action_cost", Text("action cost"),
           Text("what acting on any flag costs, on top of the other costs"), _PRICE,
           or_none(read_number)),
    Option("success_share", Text("success share"),
           Text("the share of flagged positives whom that action saves (1)"), _PROPORTION, or_none(read_number)),
)  # fmt: skip
OF_THE_DECISION = (
    Option("cutoff", Text("cutoff"),
           Text('flag the cases that score at least this; or "nobody"; or a policy or goal: {names}',
                names=", ".join(NAMES)),
           FINITE, _read_cutoff),
    Option("rank_by", Text("ranking"),
           Text("score, or gain to order the cases by what flagging each should save; the cutoff is then in money"),
           read=lambda text, what: read_text(text, what).lower()),
    Option("step", Text("step"), Text("search only the multiples of this, such as 0.01"),
           Constraint(lambda value: value > 0, Text("It must be a number above 0, such as 0.01.")),
           or_none(read_score)),
    Option("miss_cost", Text("miss cost"), Text("the cost of a false negative"), _COST, or_none(read_number)),
    Option("false_alarm_cost", Text("false alarm cost"), Text("the cost of a false positive"), _COST,
           or_none(read_number)),
    Option("hit_cost", Text("hit cost"), Text("the cost of a true positive; negative for a gain"), _COST),
    Option("pass_cost", Text("pass cost"), Text("the cost of a true negative; negative for a gain"), _COST),
    *OF_THE_OPERATION,
    Option("capacity", Text("capacity"), Text("how many cases the team can handle, in a period if there is one"),
           Constraint(lambda value: value >= 0, Text("It must be a number of cases, and so not negative.")),
           or_none(read_whole)),
    Option("review_cutoff", Text("review cutoff"), Text("send the cases from this score up to the cutoff to a person"),
           FINITE, or_none(read_score)),
    Option("segment_cutoffs", Text("cutoffs of the segments"),
           Text('a cutoff for each segment, such as "{example}"; or a search: {names}',
                example=segment_cutoffs.EXAMPLE, names=", ".join(segment_cutoffs.SEARCHES)),
           read=segment_cutoffs.read_segment_cutoffs),
    Option("review_cost", Text("review cost"), Text("the cost of one review"), _PRICE),
    Option("power", Text("power"), Text("distort the scores by raising them to this power"), between(0.01, 100)),
    Option("currency", Text("currency"), Text("a sign or a code, such as $ or EUR"), read=read_text),
)  # fmt: skip
OF_THE_QUESTIONS = (
    Option("required_recall", Text("required recall"),
           Text("for the best precision at this recall, and its guarantee (0.8)"), SHARE, or_none(read_number)),
    Option("required_precision", Text("required precision"), Text("for the best recall at this precision (0.5)"),
           SHARE, or_none(read_number)),
    Option("required_specificity", Text("required specificity"),
           Text("for the best recall at this specificity (0.95)"), SHARE, or_none(read_number)),
    Option("top_share", Text("top share"), Text("for capture and lift (0.1)"), SHARE),
    Option("top_k", Text("length of the top list"), Text("for precision at k (100)"),
           Constraint(lambda value: value >= 1, Text("It must be 1 or more.")), read_whole),
    Option("repaired", Text("repair"), Text("apply the isotonic repair to the scores"), read=None),
    Option("model", Text("main model"),
           Text("make this {compare} column the main model", compare=control("compare")), read=or_none(read_text)),
    Option("swapped", Text("swap"),
           Text("make the first {compare} model the main one", compare=control("compare")), read=None),
    Option("test_share", Text("share of test rows"),
           Text("hold out this share of the rows: the latest if there are dates, or else at random"),
           Constraint(lambda value: 0 < value < 1, Text("It must be above 0 and below 1 (100%).")),
           or_none(read_number)),
    Option("seed", Text("seed"), Text("for the random split, the bootstrap and simulations (0)"),
           between(0, 2**32 - 1), read_whole),
    Option("test_power", Text("power of the test"), Text("the power that the live test should have (0.8)"),
           Constraint(lambda value: 0.5 <= value < 1, Text("It must be at least 0.5 (50%) and below 1."))),
    Option("options", Text("pinned options"), Text('policies to compare, such as "{example}"', example=EXAMPLE),
           read=read_pins),
    *MEMO_OPTIONS,
    *DOT_OPTIONS,
    Option("view", Text("view"), Text("the tab to open, such as ranking.roc"), read=read_text),
    Option("pairs", Text("number of pairs"), None, between(0, MOST_PAIRS)),
    Option("samples", Text("number of samples"), None, between(0, MOST_DRAWS)),
    Option("trials", Text("number of trials"), None, between(0, MOST_DRAWS)),
)  # fmt: skip
OPTIONS = {option.name: option for option in (*OF_THE_DECISION, *OF_THE_QUESTIONS)}
FLAGS = {name: option for name, option in OPTIONS.items() if option.help}
"""Those that the command line and the Python functions take."""


def check_ranges(values: Mapping[str, object]) -> None:
    """Refuse any of these settings that makes no sense, whatever the others are."""
    for name, value in values.items():
        if name in OPTIONS:
            OPTIONS[name].check(value)
