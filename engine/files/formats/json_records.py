"""JSON Lines, and a JSON array of records. Values are read as text, so that none is rounded."""

import json
from collections.abc import Iterator
from pathlib import Path

from engine.files import limits
from engine.files.formats.decoding import decoded_text
from engine.files.formats.table import Table, named_columns
from engine.files.formats.workspace import Workspace, literal
from engine.text.errors import InputError

_Key = tuple[str, str]  # a column's name, and the JSON pointer to its value

_NESTED = "[...]"  # in the sample, for a value that is not taken apart
_NOT_RECORDS = (
    "The JSON is not a list of records. Write one object a case, as an array or one a line; "
    'in pandas, to_json(orient="records").'
)


def open_json(path: Path, head: bytes, space: Workspace) -> Table:
    """`head` is the start of the text. Lines are numbered as in the file, other records from 1."""
    is_array = head.startswith(b"[")
    is_lines = not is_array and head.splitlines()[0].strip() != b"{"
    file = space.file(decoded_text(path, space, has_a_row_a_line=is_lines).path)
    if is_lines:
        # As one column of text, blank and broken lines keep their places.
        source = (
            f"read_csv({file}, columns = {{json: 'VARCHAR'}}, delim = '\x01', quote = '', escape = '', "
            "new_line = '\\n', header = false, auto_detect = false, compression = 'none', "
            "hive_partitioning = false)"
        )
    else:
        source = (
            f"read_json_objects({file}, format = '{'array' if is_array else 'unstructured'}', "
            "compression = 'uncompressed', hive_partitioning = false)"
        )
    records: list[dict[_Key, str]] = []
    keys: dict[_Key, None] = {}
    for (text,) in space.rows(f"SELECT json FROM {source} LIMIT {limits.SAMPLE_ROWS}"):
        space.progress("Finding the columns", None)
        if isinstance(record := _parsed(text or ""), dict | list):
            records.append(dict(_flattened(record, "", "")))
            keys |= dict.fromkeys(records[-1])
            if len(records) * len(keys) > 200_000 and len(records) >= 50:
                break
    if len(records) == 1 and not is_array and any(key[1].count("/") > 1 or records[0][key] == _NESTED for key in keys):
        raise InputError(_NOT_RECORDS)
    if not keys:
        is_empty = is_array and head[1:].lstrip().startswith(b"]")
        raise InputError(f"{path.name} is empty. Export the cases again." if is_empty else _NOT_RECORDS)
    limits.check_columns(len(keys))
    cells = [f"json_extract_string(record, {literal(pointer)})" for _, pointer in keys]
    sample = [tuple(record.get(key, "") for key in keys) for record in records]
    return Table(
        named_columns((name for name, _ in keys), cells, sample),
        f"(SELECT json, CASE WHEN json_valid(json) THEN json END AS record FROM {source})",
        is_empty="CASE WHEN record IS NULL THEN coalesce(trim(json, ' \t'), '') = '' ELSE false END",
        is_broken="record IS NULL",
    )


def _parsed(text: str) -> object:
    try:
        return json.loads(text, parse_float=str, parse_int=str, parse_constant=str)
    except (ValueError, RecursionError):
        return None


def _flattened(value: object, name: str, pointer: str) -> Iterator[tuple[_Key, str]]:
    """Nested values as "outer.inner" and "outer[1]". A longer list stays one column of JSON."""
    is_deep = pointer.count("/") > 3
    if isinstance(value, dict) and not is_deep:
        for key, inner in value.items():
            step = key.replace("~", "~0").replace("/", "~1")
            yield from _flattened(inner, f"{name}.{key}" if name else key, f"{pointer}/{step}")
    elif isinstance(value, list) and not is_deep and (len(value) <= 2 or not pointer):
        for at, inner in enumerate(value):
            yield from _flattened(inner, f"{name}[{at}]" if name else "", f"{pointer}/{at}")
    elif isinstance(value, dict | list):
        yield (name, pointer), _NESTED
    else:
        yield (
            (name, pointer),
            "" if value is None else str(value).lower() if value in (True, False) else str(value),
        )
