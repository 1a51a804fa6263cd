"""A lesson's text, with the engine's figures filled in."""

import re

from engine.analysis.results import Results
from engine.teaching.figures import Unit, Value
from engine.teaching.lessons import FIGURE
from engine.teaching.quantities import quantity
from engine.text import numbers
from engine.text.markup import strong
from engine.text.sentences import tr
from ui.wording.outcomes import money


def written(results: Results, name: str) -> str:
    return in_unit(results, *quantity(results, name))


def in_unit(results: Results, value: Value, unit: Unit) -> str:
    if isinstance(value, str):
        return value
    if unit == "cutoff":
        return numbers.cutoff(None if value is None else float(value))
    if value is None:
        return tr("undefined")
    if unit == "money":
        return money(results, value)
    if unit == "number":
        decimals = numbers.fixed(float(value), 2)[-2:]
        return numbers.fixed(float(value), len(decimals.rstrip("0")))
    return {"count": numbers.count, "share": numbers.percent, "points": numbers.points}[unit](float(value))


def filled(text: str, results: Results, emphasis: bool = True) -> str:
    """With each {figure} as it is now, and **this** emphasized."""
    if emphasis:
        text = re.sub(r"\*\*(.+?)\*\*", lambda match: strong(match[1]), text, flags=re.DOTALL)
    return FIGURE.sub(lambda match: written(results, match[1]), text)
