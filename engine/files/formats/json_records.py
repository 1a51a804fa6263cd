"""JSON Lines, and a JSON array of records. Values are read as text, so that none is rounded."""

import re
from pathlib import Path

from engine.cases import Notice, Reading
from engine.files import limits
from engine.files.errors import empty_file
from engine.files.formats.decoding import decoded_text
from engine.files.formats.json_documents import are_columns, as_lines, is_batch, is_header, not_records
from engine.files.formats.nested import Leaf, leaves, parsed
from engine.files.formats.table import SourceTable, named_columns
from engine.files.formats.workspace import Workspace
from engine.roles import COLUMN_ROLES
from engine.text.sentences import Text, tr

_PEEK = 2**21  # characters
_MOST_CELLS = 200_000


def open_json(path: Path, head: bytes, reading: Reading, space: Workspace) -> SourceTable:
    """`head` is the start of the text. Lines are numbered as in the file, other records from 1."""
    if re.match(rb"\[\s*\]", head):
        raise empty_file(path.name)
    decoded = decoded_text(path, reading, space, has_a_row_a_line=bool(re.search(rb"[}\]]\s*\n\s*[{\[]", head)))
    with decoded.path.open(encoding="utf-8") as file:
        start = file.read(_PEEK).strip()
    first, _, rest = start.partition("\n")
    if rest and (first.strip().endswith(("}", "]")) and rest.lstrip().startswith(("{", "["))):
        is_nested = (is_batch(item := parsed(first)) and isinstance(item[0], dict)) or (
            is_header(item) and not is_header(parsed(rest.lstrip().partition("\n")[0]))
        )
        source = _lines(as_lines(decoded.path, space, by_line=True) if is_nested else decoded.path, space)
    elif start.startswith("["):
        source = _objects(decoded.path, "array", space)
        items = [parsed(text or "") for (text,) in space.rows(f"SELECT json FROM {source} LIMIT 6")]
        if items and (is_batch(items[0]) or are_columns(items) or (is_header(items[0]) and not is_header(items[-1]))):
            source = _lines(as_lines(decoded.path, space), space)
    elif re.search(r"\}\s*\{", start) and parsed(start) is None:
        source = _objects(decoded.path, "unstructured", space) if first.strip() == "{" else _lines(decoded.path, space)
    elif isinstance(lone := parsed(start), dict) and not any(isinstance(each, dict | list) for each in lone.values()):
        source = _objects(decoded.path, "unstructured", space)
    else:
        source = _lines(as_lines(decoded.path, space), space)
    return decoded.told(_table(source, reading, space))


def _lines(path: Path, space: Workspace) -> str:
    """As one column of text, blank and broken lines keep their places."""
    return (
        f"read_csv({space.file(path)}, columns = {{json: 'VARCHAR'}}, delim = '\x01', quote = '', escape = '', "
        "new_line = '\\n', header = false, auto_detect = false, compression = 'none', hive_partitioning = false)"
    )


def _objects(path: Path, shape: str, space: Workspace) -> str:
    return (
        f"read_json_objects({space.file(path)}, format = '{shape}', "
        "compression = 'uncompressed', hive_partitioning = false)"
    )


def _table(source: str, reading: Reading, space: Workspace) -> SourceTable:
    """The columns are those of the first records, of a sample that no order changes, and then the rare ones."""
    head = _flat_records(f"SELECT json FROM {source} LIMIT {limits.SAMPLE_ROWS}", space)
    sample = []
    if len(head) >= 50:
        sample = _flat_records(f"SELECT json FROM {source} ORDER BY hash(json) LIMIT {limits.SAMPLE_ROWS}", space)
    keys = list(dict.fromkeys(key for record in head + sample for key in record))
    if not keys:
        raise not_records()
    limits.check_columns(len(keys))
    asked = {getattr(reading, role) for role in COLUMN_ROLES} | {each.partition("=")[0] for each in reading.where}
    if sample and not (space.is_for_figures and asked <= {None, *(name for name, _ in keys)}):
        keys = _with_rare_keys(keys, source, space)
    too_many = Text(
        "The records have more than {limit} different keys, which is the limit. The rest are left out.",
        limit=limits.MOST_COLUMNS,
    )
    notices = (Notice("too_many_keys", too_many),) if len(keys) > limits.MOST_COLUMNS else ()
    del keys[limits.MOST_COLUMNS :]
    rows = [tuple(record.get(key, "") for key in keys) for record in head if record]
    return SourceTable(
        named_columns((name for name, _ in keys), [cell for _, cell in keys], rows),
        f"(SELECT json, CASE WHEN json_valid(json) AND json <> 'null' THEN json END AS record FROM {source})",
        is_empty="CASE WHEN record IS NULL THEN coalesce(trim(json, ' \t'), '') = '' ELSE false END",
        faults=(("record IS NULL", "broken JSON"),),
        notices=notices,
    )


def _with_rare_keys(known: list[Leaf], source: str, space: Workspace) -> list[Leaf]:
    """Add the keys of one record for each place that holds a value anywhere, until there are too many."""
    shape = "hash(json_keys(json), json_keys(json, '$.**'))"  # quick, and it leaves few records to take apart
    shapes = f"SELECT min(json) AS record FROM {source} WHERE json_valid(json) GROUP BY {shape}"
    places = (
        f"SELECT min(record) AS record FROM ({shapes}), json_tree(record) "
        "WHERE type <> 'NULL' GROUP BY fullkey, atom IS NULL"
    )
    keys = dict.fromkeys(known)
    for (text,) in space.rows(f"SELECT DISTINCT record FROM ({places}) ORDER BY 1", tr("Finding the columns")):
        keys |= dict.fromkeys(_flat(text, space))
        if len(keys) > limits.MOST_COLUMNS:
            break
    return list(keys)


def _flat(text: str | None, space: Workspace) -> dict[Leaf, str]:
    space.progress(tr("Finding the columns"), None)
    record = parsed(text or "")
    return dict(leaves(record, "record")) if isinstance(record, dict | list) else {}


def _flat_records(query: str, space: Workspace) -> list[dict[Leaf, str]]:
    records: list[dict[Leaf, str]] = []
    keys: set[Leaf] = set()
    for (text,) in space.rows(query):
        records.append(_flat(text, space))
        keys.update(records[-1])
        if len(records) * len(keys) > _MOST_CELLS and len(records) >= 50:
            break
    return records
