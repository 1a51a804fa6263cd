"""Dataclasses to and from the values of JSON and TOML, checked against their annotations."""

import difflib
import inspect
import sys
from collections import defaultdict
from collections.abc import Callable
from dataclasses import MISSING, Field, dataclass, fields, is_dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Self, TypeVar, Union, get_args, get_origin, get_type_hints

from engine.text.errors import InputError
from engine.text.sentences import Text

Stored = TypeVar("Stored")


@dataclass(frozen=True)
class Flat:
    """A dataclass with parts, whose fields are named and stored as if they were its own.

    A part is a field that holds a dataclass. Every field of either has a default.
    """

    @classmethod
    def of(cls, **values: Any) -> Self:
        return cls().replace(**values)

    def replace(self, **values: Any) -> Self:
        """A copy with these values. A part that has none of them stays the very same object."""
        owners, by_part = _owners(type(self)), defaultdict[str, dict[str, Any]](dict)
        for name in values.keys() & owners.keys():
            by_part[owners[name]][name] = values.pop(name)
        for part in filter(by_part.__contains__, _parts(type(self))):
            held, own = getattr(self, part), by_part[part]
            if any(value is not getattr(held, name) for name, value in own.items()):
                values[part] = replace(held, **own)
        return replace(self, **values)

    def value(self, name: str) -> Any:
        part = _owners(type(self)).get(name)
        return getattr(getattr(self, part) if part else self, name)

    def flat(self) -> dict[str, Any]:
        values = values_of(self)
        for part in _parts(type(self)):
            values |= values_of(values.pop(part))
        return values


def values_of(value: Any) -> dict[str, Any]:
    return {name: getattr(value, name) for name in _names(type(value))}


def to_stored(value: Any) -> Any:
    """Plain lists and dictionaries, without the fields that have their defaults."""
    if is_dataclass(value):
        held, entries = value.flat() if isinstance(value, Flat) else values_of(value), _entries(type(value))
        return {name: to_stored(each) for name, each in held.items() if each != entries[name][1]}
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, tuple | list):
        return [to_stored(item) for item in value]
    return value


def from_stored(kind: type[Stored], stored: Any, where: str = "") -> Stored:
    """Raises an `InputError` that names the entry at fault."""
    if inspect.isabstract(kind) and isinstance(stored, dict):  # it stands for the first subclass with these entries
        kinds = kind.__subclasses__()
        kind = next((each for each in kinds if stored.keys() <= _entries(each).keys()), kinds[-1])
    values = fields_from_stored(kind, stored, where)
    for name, (_, default) in _entries(kind).items():
        if name not in values and default is MISSING:
            within = Text('"{name}" is missing in "{where}".', name=name, where=where)
            raise InputError("missing_entry", within if where else Text('"{name}" is missing.', name=name))
    return kind.of(**values) if issubclass(kind, Flat) else kind(**values)


def fields_from_stored(kind: type, stored: Any, where: str = "") -> dict[str, Any]:
    _require_kind(isinstance(stored, dict), dict, where or Text("the content"))
    entries = _entries(kind)
    for name in stored:
        if name not in entries:
            known = list(entries)
            unknown = Text('"{name}" is not a known entry.', name=name)
            if where:
                unknown = Text('"{name}" is not a known entry in "{where}".', name=name, where=where)
            choices = Text("Choose from: {known}.", known=", ".join(known))
            raise InputError("unknown_entry", unknown, likely_meant(name, known) or choices)
    return {name: _value(entries[name][0], value, name) for name, value in stored.items()}


def likely_meant(name: str, known: list[str]) -> Text | None:
    close = difflib.get_close_matches(name, known, 1)
    return Text('Did you mean "{name}"?', name=close[0]) if close else None


def _remembered(work: Callable[[type], Stored]) -> Callable[[type], Stored]:
    """This is `cache`, whose own annotation does not take a class for hashable."""
    return cache(work)


@_remembered
def _names(kind: type) -> tuple[str, ...]:
    return tuple(each.name for each in fields(kind))


@_remembered
def _owners(kind: type) -> dict[str, str]:
    """The part of a `Flat` that holds each name."""
    return {name: part for part, names in _parts(kind).items() for name in names}


@_remembered
def _parts(kind: type) -> dict[str, tuple[str, ...]]:
    """The names in each part of a `Flat`. Any other dataclass has no parts."""
    hints = get_type_hints(kind) if issubclass(kind, Flat) else {}
    return {name: _names(hint) for name, hint in hints.items() if isinstance(hint, type) and is_dataclass(hint)}


@_remembered
def _entries(kind: type) -> dict[str, tuple[Any, Any]]:
    """Return the type and the default of each stored entry."""
    hints = get_type_hints(kind)
    entries: dict[str, tuple[Any, Any]] = {}
    for field in fields(kind):
        hint = hints[field.name]
        entries |= _entries(hint) if field.name in _parts(kind) else {field.name: (hint, _default(field))}
    return entries


def _default(field: "Field[Any]") -> Any:
    return field.default if field.default_factory is MISSING else field.default_factory()


def _value(hint: Any, stored: Any, name: str) -> Any:
    if hint is Any or (type(stored) is hint and hint is not float):
        return stored
    shape, parts = get_origin(hint), get_args(hint)
    if stored is None and NoneType in parts:
        return stored
    if shape in (UnionType, Union):
        return _value(parts[0], stored, name)
    if shape is Literal:
        _require(stored in parts, Text('"{name}" must be one of {known}.', name=name, known=", ".join(parts)))
        return stored
    if shape is dict:
        _require_kind(isinstance(stored, dict), dict, name)
        return {key: _value(parts[1], item, key) for key, item in stored.items()}
    if shape is tuple and parts[-1] is not Ellipsis:
        is_right = isinstance(stored, list) and len(stored) == len(parts)
        _require(is_right, Text('"{name}" must be a list of {size}.', name=name, size=len(parts)))
    if shape in (tuple, frozenset):
        _require_kind(isinstance(stored, list), list, name)
        return shape(_value(parts[0], item, name) for item in stored)
    if isinstance(hint, type) and is_dataclass(hint):
        return from_stored(hint, stored, name)
    is_number = type(stored) in (int, float) and abs(stored) <= sys.float_info.max
    _require_kind(is_number and hint is float, hint, name)
    return stored


def _require_kind(holds: bool, kind: type, name: object) -> None:
    if not holds:
        raise InputError("wrong_kind", _not_a(kind, name))


def _not_a(kind: type, name: object) -> Text:
    return {
        str: Text('"{name}" must be text in quotes.', name=name),
        int: Text('"{name}" must be a whole number.', name=name),
        float: Text('"{name}" must be a number.', name=name),
        bool: Text('"{name}" must be true or false.', name=name),
        list: Text('"{name}" must be a list.', name=name),
        dict: Text('"{name}" must be a table of names and values.', name=name),
    }[kind]


def _require(holds: bool, fault: Text) -> None:
    if not holds:
        raise InputError("wrong_kind", fault)
