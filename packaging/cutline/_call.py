"""Sort a caller's keywords by the engine's own tables of roles and options."""

import difflib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from cutline import _handover
from cutline._private import engine


@dataclass(frozen=True)
class Call:
    arrays: dict[str, _handover.Array]
    reading: dict[str, Any]  # fields of `Reading`
    chosen: dict[str, Any]  # fields of `Settings`
    flags: list[str]  # the same, for the command line


def sorted_call(keywords: Mapping[str, Any]) -> Call:
    """A keyword that is None is not given. Raises `TypeError` for an unknown one, and `ValueError` for nonsense."""
    roles = {role.keyword or field: role for field, role in engine("roles").ROLES.items() if role.keyword is not None}
    options = engine("analysis.options").FLAGS
    reading: dict[str, Any] = {}
    columns, chosen, flags = {}, {}, []
    models = _named_models(keywords.get("compare"), roles)
    for (field, name), values in models.items():
        columns[field], reading[field] = values, name
        flags.append(f"--compare={name}")
    for name, value in keywords.items():
        if name == "compare" and models:
            continue
        if name not in roles and name not in options:
            close = difflib.get_close_matches(name, [*roles, *options], 1)
            raise TypeError(f"There is no option {name!r}." + "".join(f" Did you mean {each!r}?" for each in close))
        if value is None and name not in ("labels", "scores"):
            continue
        declared = roles.get(name) or options[name]
        kind = declared.kind if name in roles else "value" if declared.read else "switch"
        texts = [declared.field] if kind == "column" else [] if kind == "switch" else list(map(_text, _each(value)))
        flags += [f"{declared.control}={text}" for text in texts]
        if kind == "switch" and value:
            flags.append(str(declared.control))
        if kind == "column":
            columns[declared.field] = value
        if kind not in ("values", "switch") and len(texts) != 1:
            raise ValueError(f"{name} must be one value, not {value!r}.")
        if name in roles and declared.choices and texts[0] not in declared.choices:
            raise ValueError(f"{name} must be one of {declared.choices}, not {value!r}.")
        if name in roles:
            reading[declared.field] = (
                bool(value) if kind == "switch" else tuple(texts) if kind == "values" else texts[0]
            )
        else:
            with as_value_errors():
                chosen[name] = bool(value) if kind == "switch" else declared.typed(texts[0])
    arrays = _handover.arrays({"label": columns.pop("label"), **columns})
    names = dict(models.keys())
    return Call({names.get(field, field): array for field, array in arrays.items()}, reading, chosen, flags)


def _named_models(compare: object, roles: Mapping[str, Any]) -> dict[tuple[str, str], Any]:
    """Key each of several compared models by its role and its name. A single, unnamed one needs neither."""
    if not isinstance(compare, Mapping):
        return {}
    taken = {"file", "allow_pickle", *(role.field for role in roles.values())}
    if clash := taken & set(map(str, compare)):
        raise ValueError(f"A compared model cannot be called {min(clash)!r}. Give it another name.")
    with as_value_errors():
        engine("cases").Reading().comparing(list(map(str, compare)))
    fields = engine("roles").COMPARED
    return {(field, str(name)): values for field, (name, values) in zip(fields, compare.items(), strict=False)}


@contextmanager
def as_value_errors() -> Iterator[None]:
    try:
        yield
    except engine("text.errors").InputError as error:
        raise ValueError(error.text.written("python")) from None


def _each(values: object) -> list[object]:
    is_many = (
        isinstance(values, Iterable) and not isinstance(values, str | bytes) and getattr(values, "ndim", None) != 0
    )
    return list(values) if is_many else [values]  # type: ignore[call-overload]


def _text(value: Any) -> str:
    """A float32 keeps its short spelling, as scores do."""
    return str(_handover.scalar(value))
