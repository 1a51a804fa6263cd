"""Values within values, as columns: "outer.inner", "outer[1]", and "outer.CLASS" for a class's probability."""

import json
from collections.abc import Iterator
from typing import Any

from engine.files.formats.typed import MOST_CLASSES
from engine.files.formats.workspace import literal

Leaf = tuple[str, str]  # a column's name, and SQL for its value

_DEEPEST = 5


class Number(str):
    """A JSON number as it was written, so that none is rounded."""

    @property
    def is_whole(self) -> bool:
        return self.lstrip("-").isdigit()


def parsed(text: str) -> Any:
    """Parse a text as JSON, or return None if it is not JSON."""
    try:
        return json.loads(text, parse_float=Number, parse_int=Number, parse_constant=Number)
    except (ValueError, RecursionError):
        return None


def leaves(value: object, whole: str, name: str = "", pointer: str = "") -> Iterator[tuple[Leaf, str]]:
    """Yield each plain value within `value` as text. `whole` is SQL for the JSON that `pointer` starts from."""
    leaf = name, f"json_extract_string({whole}, {literal(pointer)})"
    if not isinstance(value, dict | list):
        yield leaf, "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
    elif pointer.count("/") >= _DEEPEST:
        yield leaf, "[...]"
    elif isinstance(value, dict):
        paired = _side_by_side(value) if pointer or name else None
        if paired:
            classes, scores = (_items(whole, f"{pointer}/{_step(key)}", "") for key in paired)
            yield from _by_class(name, classes, scores, zip(value[paired[0]], value[paired[1]], strict=True))
        elif not pointer and (paired := _side_by_side(value)):
            yield from leaves({key: value[key] for key in paired}, whole, paired[1])
        for key, inner in value.items():
            if key not in (paired or ()):
                yield from leaves(inner, whole, f"{name}.{key}" if name else key, f"{pointer}/{_step(key)}")
    elif fields := class_pairs(value):
        classes, scores = (_items(whole, pointer, f"/{_step(str(field))}") for field in fields)
        yield from _by_class(name, classes, scores, ((item[fields[0]], item[fields[1]]) for item in value))
    elif len(value) == 1 and isinstance(value[0], list):
        yield from leaves(value[0], whole, name, f"{pointer}/0")
    elif len(value) <= 2 or not (pointer or name) or are_shares(value):
        for at, inner in enumerate(value):
            yield from leaves(inner, whole, f"{name}[{at}]" if name else _unnamed(inner, at), f"{pointer}/{at}")
    else:
        yield leaf, "[...]"


def _unnamed(value: object, at: int) -> str:
    """In a record that is a list, an object's keys are names enough."""
    return "" if isinstance(value, dict) else f"column {at + 1}"


def are_shares(values: list[Any]) -> bool:
    """Whether they could be one probability a class."""
    if len(values) > MOST_CLASSES or not all(isinstance(value, Number) for value in values):
        return False
    return all(0 <= float(value) <= 1 for value in values) and abs(sum(map(float, values)) - 1) < 0.02


def class_pairs(items: list[Any]) -> tuple[Any, Any] | None:
    """Where each item is a class with its score: the key or place of the class, and that of the score."""
    if not 2 <= len(items) <= MOST_CLASSES or not all(isinstance(item, dict | list) for item in items):
        return None
    records = [item if isinstance(item, dict) else dict(enumerate(item)) for item in items]
    if any(record.keys() != records[0].keys() for record in records):
        return None
    return _class_and_score({key: [record[key] for record in records] for key in records[0]})


def _side_by_side(value: dict[str, Any]) -> tuple[str, str] | None:
    """The keys of a list of classes and of a list of their scores."""
    lists = {key: inner for key, inner in value.items() if isinstance(inner, list) and 2 <= len(inner) <= MOST_CLASSES}
    found = _class_and_score(lists)
    is_sure = found and len(lists[found[0]]) == len(lists[found[1]]) and len(lists) == 2
    return found if found and is_sure and are_shares(lists[found[1]]) else None


def _class_and_score(fields: dict[Any, list[Any]]) -> tuple[Any, Any] | None:
    def is_fraction(value: object) -> bool:
        return isinstance(value, Number) and not value.is_whole

    def is_class(value: object) -> bool:
        return isinstance(value, str | bool) and not is_fraction(value)

    numeric = [key for key, values in fields.items() if all(isinstance(value, Number) for value in values)]
    classes = [key for key, values in fields.items() if all(map(is_class, values)) and len(set(values)) == len(values)]
    classes = [key for key in classes if key not in numeric] or classes
    scores = [key for key in numeric if any(map(is_fraction, fields[key]))] or numeric
    return (classes[0], scores[0]) if len(classes) == len(scores) == 1 and classes != scores else None


def _by_class(name: str, classes: str, scores: str, pairs: Iterator[tuple[Any, Any]]) -> Iterator[tuple[Leaf, str]]:
    for each, score in pairs:
        text = str(each).lower() if isinstance(each, bool) else str(each)
        yield (f"{name}.{text}" if name else text, f"{scores}[list_position({classes}, {literal(text)})]"), str(score)


def _items(whole: str, pointer: str, within: str) -> str:
    items = f"try_cast(json_extract({whole}, {literal(pointer)}) AS JSON[])"
    return f"list_transform({items}, lambda item: json_extract_string(item, {literal(within)}))"


def _step(key: str) -> str:
    return key.replace("~", "~0").replace("/", "~1")
