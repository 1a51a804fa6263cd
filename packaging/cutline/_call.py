"""Sort a caller's keywords by the engine's own tables of roles and options."""

import difflib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cutline import _handover
from cutline._private import as_value_errors, engine


@dataclass(frozen=True)
class Call:
    """The cases are either a frame, whose columns `reading` names, or arrays that are named for their roles."""

    frame: Any
    arrays: dict[str, _handover.Array]
    reading: dict[str, Any]  # fields of `Reading`
    chosen: dict[str, Any]  # fields of `Settings`
    flags: list[str]  # the same, for the command line

    @property
    def rows(self) -> int:
        return len(self.arrays["score"] if self.frame is None else self.frame)

    def save(self, folder: Path) -> Path:
        """Write the cases as a table. The reader tells its kind from its contents."""
        path: Path = folder / engine("source").FROM_PYTHON
        if self.frame is None:
            _handover.save(self.arrays, path)
        else:
            _handover.save_frame(self.frame, path)
        return path

    @contextmanager
    def handed_over(self) -> Iterator[tuple[Path, Any]]:
        """Yield a temporary table of the cases and its `Reading`. Within, a refusal becomes a `ValueError`."""
        with engine("files.scratch").scratch_folder() as folder, as_value_errors():
            yield self.save(folder), engine("cases").Reading(**self.reading)


def is_frame(data: object) -> bool:
    return hasattr(type(data), "columns")


def call_with_outcomes(labels: Any, scores: Any, options: Mapping[str, Any]) -> Call:
    """`labels` is a frame of the cases, if there are no `scores`."""
    if scores is None and is_frame(labels):
        return sorted_call({}, options, labels)
    call = sorted_call({"labels": labels, "scores": scores}, options)
    if not call.rows:
        raise ValueError("labels and scores are empty. Give at least one case.")
    return call


def sorted_call(required: Mapping[str, Any], optional: Mapping[str, Any], frame: Any = None) -> Call:
    """An optional keyword that is None is not given. A role goes by the name of its flag, or by its keyword.

    Raises `TypeError` for an unknown keyword, and `ValueError` for nonsense.
    """
    usable = [role for role in engine("roles").ROLES.values() if role.keyword is not None]
    roles = {name: role for role in usable for name in (role.control.name, role.keyword or role.field)}
    options = engine("analysis.options").FLAGS
    columns, reading, chosen, flags = {}, dict[str, Any](), {}, []
    if models := _named_models(optional.get("compare"), frame):
        optional = {name: value for name, value in optional.items() if name != "compare"}
        reading |= dict(zip(engine("roles").COMPARED, models, strict=False))
        flags += [f"--compare={name}" for name in models]
    for name, value in (*required.items(), *optional.items()):
        if name not in roles and name not in options:
            close = difflib.get_close_matches(name, [*roles, *options], 1)
            raise TypeError(f"There is no option {name!r}." + "".join(f" Did you mean {each!r}?" for each in close))
        if value is None and name not in required:
            continue
        declared = roles.get(name) or options[name]
        if name in roles and declared.field in reading:
            raise TypeError(f"{name} is given twice. To name columns, give a frame alone, with no scores after it.")
        kind = declared.kind if name in roles else "value" if declared.read else "switch"
        if kind == "column" and frame is None:
            columns[declared.field], value = value, declared.field
        elif kind == "column" and not isinstance(value, str | int):
            raise ValueError(f"With a frame, {name} must be the name of one of its columns.")
        texts = [] if kind == "switch" else list(map(_text, _each(value)))
        flags += [f"{declared.control}={text}" for text in texts]
        if kind == "switch" and value:
            flags.append(str(declared.control))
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
    named = {field: reading[field] for field in engine("roles").COMPARED[: len(models)] if frame is None}
    arrays = _handover.arrays(columns | {field: models[name] for field, name in named.items()})
    return Call(frame, {named.get(field, field): array for field, array in arrays.items()}, reading, chosen, flags)


def _named_models(compare: object, frame: Any) -> dict[str, Any]:
    """Several compared models are a list of a frame's columns, or else their scores by name."""
    if frame is not None:
        models = dict.fromkeys(map(str, compare)) if isinstance(compare, list | tuple) else {}
    else:
        models = {str(name): scores for name, scores in compare.items()} if isinstance(compare, Mapping) else {}
        if clash := models.keys() & {"file", "allow_pickle", *engine("roles").COLUMN_ROLES}:
            raise ValueError(f"A compared model cannot be called {min(clash)!r}. Give it another name.")
    with as_value_errors():
        engine("cases").Reading().comparing(list(models))
    return models


def _each(values: object) -> list[object]:
    is_many = (
        isinstance(values, Iterable) and not isinstance(values, str | bytes) and getattr(values, "ndim", None) != 0
    )
    return list(values) if is_many else [values]  # type: ignore[call-overload]


def _text(value: Any) -> str:
    """A float32 keeps its short spelling, as scores do."""
    return str(_handover.scalar(value))
