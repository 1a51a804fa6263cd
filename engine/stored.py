"""Dataclasses to and from the plain values of JSON and TOML, checked against their annotations."""

import difflib
import sys
from dataclasses import MISSING, fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from engine.text.errors import InputError

Kind = TypeVar("Kind")
_WANTED = {str: "text in quotes", int: "a whole number", float: "a number", bool: "true or false"}


def to_stored(value: Any) -> Any:
    if is_dataclass(value):
        return {field.name: to_stored(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, tuple | list):
        return [to_stored(item) for item in value]
    return value


def from_stored(kind: type[Kind], stored: Any, where: str = "") -> Kind:
    """Raises an `InputError` that names the entry at fault."""
    values = fields_from_stored(kind, stored, where)
    for field in fields(kind):  # type: ignore[arg-type]
        if field.name not in values and field.default is MISSING and field.default_factory is MISSING:
            raise InputError(f'"{field.name}" is missing{_within(where)}.')
    return kind(**values)


def fields_from_stored(kind: type, stored: Any, where: str = "") -> dict[str, Any]:
    """Some of the fields of a dataclass."""
    _require(isinstance(stored, dict), where or "the content", "a table of names and values")
    hints = {field.name: hint for field, hint in zip(fields(kind), get_type_hints(kind).values(), strict=True)}
    for name in stored:
        if name not in hints:
            close = difflib.get_close_matches(name, hints, 1)
            mend = f'Did you mean "{close[0]}"?' if close else f"Choose from: {', '.join(hints)}."
            raise InputError(f'"{name}" is not a known entry{_within(where)}. {mend}')
    return {name: _value(hints[name], value, name) for name, value in stored.items()}


def _value(hint: Any, stored: Any, name: str) -> Any:
    shape, parts = get_origin(hint), get_args(hint)
    if hint is Any or (stored is None and NoneType in parts):
        return stored
    if shape in (UnionType, Union):
        return _value(parts[0], stored, name)
    if shape is Literal:
        _require(stored in parts, name, f"one of {', '.join(parts)}")
        return stored
    if shape is dict:
        _require(isinstance(stored, dict), name, "a table of names and values")
        return {key: _value(parts[1], item, key) for key, item in stored.items()}
    if shape in (tuple, frozenset):
        size = len(parts) if shape is tuple and parts[-1] is not Ellipsis else None
        _require(
            isinstance(stored, list) and size in (None, len(stored)), name, f"a list of {size}" if size else "a list"
        )
        return shape(_value(parts[0], item, name) for item in stored)
    if isinstance(hint, type) and is_dataclass(hint):
        return from_stored(hint, stored, name)
    is_right = (
        type(stored) in (int, float) and abs(stored) <= sys.float_info.max if hint is float else type(stored) is hint
    )
    _require(is_right, name, _WANTED[hint])
    return stored


def _require(holds: bool, name: str, wanted: str) -> None:
    if not holds:
        raise InputError(f'"{name}" must be {wanted}.')


def _within(where: str) -> str:
    return f' in "{where}"' if where else ""
