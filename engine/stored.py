"""Dataclasses to and from the values of JSON and TOML, checked against their annotations."""

import difflib
import sys
from dataclasses import MISSING, Field, fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from engine.text.errors import InputError
from engine.text.sentences import Text

Stored = TypeVar("Stored")


def to_stored(value: Any) -> Any:
    """A field that has its default is left out, so a release that lacks the field still reads the rest."""
    if is_dataclass(value):
        held = ((field, getattr(value, field.name)) for field in fields(value))
        return {field.name: to_stored(each) for field, each in held if each != _default(field)}
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, tuple | list):
        return [to_stored(item) for item in value]
    return value


def from_stored(kind: type[Stored], stored: Any, where: str = "") -> Stored:
    """Raises an `InputError` that names the entry at fault."""
    values = fields_from_stored(kind, stored, where)
    for field in fields(kind):  # type: ignore[arg-type]
        if field.name not in values and _default(field) is MISSING:
            within = Text('"{name}" is missing in "{where}".', name=field.name, where=where)
            raise InputError("missing_entry", within if where else Text('"{name}" is missing.', name=field.name))
    return kind(**values)


def fields_from_stored(kind: type, stored: Any, where: str = "") -> dict[str, Any]:
    """Some of the fields of a dataclass."""
    _require(isinstance(stored, dict), _not_a(dict, where or Text("the content")))
    hints = get_type_hints(kind)
    known = [field.name for field in fields(kind)]
    for name in stored:
        if name not in known:
            unknown = Text('"{name}" is not a known entry.', name=name)
            if where:
                unknown = Text('"{name}" is not a known entry in "{where}".', name=name, where=where)
            choices = Text("Choose from: {known}.", known=", ".join(known))
            raise InputError("unknown_entry", unknown, likely_meant(name, known) or choices)
    return {name: _value(hints[name], value, name) for name, value in stored.items()}


def likely_meant(name: str, known: list[str]) -> Text | None:
    close = difflib.get_close_matches(name, known, 1)
    return Text('Did you mean "{name}"?', name=close[0]) if close else None


def _default(field: "Field[Any]") -> Any:
    return field.default if field.default_factory is MISSING else field.default_factory()


def _value(hint: Any, stored: Any, name: str) -> Any:
    shape, parts = get_origin(hint), get_args(hint)
    if hint is Any or (stored is None and NoneType in parts):
        return stored
    if shape in (UnionType, Union):
        return _value(parts[0], stored, name)
    if shape is Literal:
        _require(stored in parts, Text('"{name}" must be one of {known}.', name=name, known=", ".join(parts)))
        return stored
    if shape is dict:
        _require(isinstance(stored, dict), _not_a(dict, name))
        return {key: _value(parts[1], item, key) for key, item in stored.items()}
    if shape is tuple and parts[-1] is not Ellipsis:
        is_right = isinstance(stored, list) and len(stored) == len(parts)
        _require(is_right, Text('"{name}" must be a list of {size}.', name=name, size=len(parts)))
    if shape in (tuple, frozenset):
        _require(isinstance(stored, list), _not_a(list, name))
        return shape(_value(parts[0], item, name) for item in stored)
    if isinstance(hint, type) and is_dataclass(hint):
        return from_stored(hint, stored, name)
    is_number = type(stored) in (int, float) and abs(stored) <= sys.float_info.max
    _require(is_number if hint is float else type(stored) is hint, _not_a(hint, name))
    return stored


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
