"""JSON that holds a table in some other shape than one record after another, rewritten as JSON Lines."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from engine.files import limits
from engine.files.formats.nested import Number, are_shares, class_pairs, parsed
from engine.files.formats.workspace import Workspace
from engine.text.errors import InputError
from engine.text.sentences import Text, tr

AS_RECORDS = Text('Write one object a case, as an array or one a line; in pandas, to_json(orient="records").')


def not_records() -> InputError:
    return InputError("not_records", Text("The JSON is not a list of records."), AS_RECORDS)


def is_header(item: object) -> bool:
    return isinstance(item, list) and len(item) > 1 and all(type(name) is str for name in item)


def is_batch(item: object) -> bool:
    """A list of records, and not one case's list of classes."""
    if not isinstance(item, list) or not item:
        return False
    if (pair := class_pairs(item)) and are_shares([each[pair[1]] for each in item]):
        return all(isinstance(each[pair[0]], Number) for each in item)
    return all(isinstance(each, dict) for each in item) or all(isinstance(each, list) for each in item)


def are_columns(items: list[Any]) -> bool:
    """A few long lists of one length, such as the labels and then the scores."""
    sizes = {len(item) if isinstance(item, list) and not is_batch(item) else 0 for item in items}
    return 1 < len(items) <= 5 and len(sizes) == 1 and sizes.pop() > 20


def as_lines(path: Path, space: Workspace, *, by_line: bool = False) -> Path:
    if path.stat().st_size > limits.MOST_JSON_BYTES:
        problem = Text("JSON of this shape is read only up to {limit} MB.", limit=limits.MOST_JSON_BYTES / 10**6)
        raise InputError("too_large", problem, AS_RECORDS)
    space.progress(tr("Checking the rows"), None)
    text = path.read_text(encoding="utf-8")
    document = [parsed(line) for line in text.split("\n") if line.strip()] if by_line else parsed(text)
    if document is None:
        raise InputError("damaged_file", Text("The JSON is damaged or cut short. Copy or export it again."))
    copy = space.new_file("records.jsonl")
    with copy.open("w", encoding="utf-8", newline="") as out:
        for done, record in enumerate(_records(document)):
            if done % 1024 == 0:
                space.progress(tr("Checking the rows"), None)
            out.write(_written(record) + "\n")
    return copy


def _records(document: Any) -> Iterator[Any]:
    if isinstance(document, list):
        if are_columns(document):
            return map(list, zip(*document, strict=True))
        if document and is_header(document[0]):
            return _named(document[0], document[1:])
        return (record for item in document for record in (_records(item) if is_batch(item) else [item]))
    if not isinstance(document, dict):
        raise not_records()
    if is_header(document.get("columns")) and isinstance(document.get("data"), list):
        return _named(document["columns"], document["data"])
    if "schema" in document and isinstance(document.get("data"), list):
        return _records(document["data"])
    inner = {key: value for key, value in document.items() if isinstance(value, dict | list) and value}
    lists = {key: value for key, value in inner.items() if isinstance(value, list)}
    if len(lists) > 1 and len({len(value) for value in lists.values()}) == 1:
        return _named(list(lists), [list(row) for row in zip(*lists.values(), strict=True)])
    tables = [value for value in lists.values() if is_batch(value)]
    if len(tables) == 1 or len(inner) == 1:
        return _records(tables[0] if tables else next(iter(inner.values())))
    if inner and not lists:
        return _by_keys(inner)
    raise not_records()


def _named(names: list[str], rows: list[Any]) -> Iterator[Any]:
    """A row of another length is null, to be reported as broken."""
    if len(set(names)) < len(names):
        raise not_records()
    for row in rows:
        yield dict(zip(names, row, strict=True)) if isinstance(row, list) and len(row) == len(names) else None


def _by_keys(outer: dict[str, Any]) -> Iterator[Any]:
    """Objects within an object: by column and then by case, or the reverse."""
    inner = list(dict.fromkeys(key for values in outer.values() for key in values))
    numbered = [all(key.lstrip("-").isdigit() for key in keys) for keys in (outer, inner)]
    if numbered[0] if numbered[0] != numbered[1] else len(outer) > len(inner):
        return ({"index": key, **values} for key, values in outer.items())
    return ({"index": key, **{name: values.get(key) for name, values in outer.items()}} for key in inner)


def _written(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f"{json.dumps(key)}:{_written(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(_written, value)) + "]"
    return value if isinstance(value, Number) else json.dumps(value)
