"""Tables whose columns have types: Parquet, and the numpy archives that `cutline.show` writes."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from duckdb.sqltypes import DuckDBPyType
from numpy.typing import NDArray

from engine.files import limits
from engine.files.formats.table import FLOAT_LISTS, Column, SourceTable, named_columns
from engine.files.formats.workspace import Workspace, literal
from engine.text.errors import InputError
from engine.text.sentences import Text, tr

HALF = "HALF"
"""The type of a float16 column, which DuckDB hands over as a float32."""
MOST_CLASSES = 100


def open_parquet(parts: list[Path], space: Workspace, *, is_partitioned: bool = False) -> SourceTable:
    """If `is_partitioned`, folders named `key=value` give columns."""
    files = f"[{', '.join(map(space.file, parts))}]"
    source = f"read_parquet({files}, hive_partitioning = {is_partitioned}, union_by_name = {len(parts) > 1})"
    limits.check_rows(space.rows(f"SELECT sum(num_rows) FROM parquet_file_metadata({files})")[0][0])
    relation = space.database.sql(f"FROM {source}")
    source += f" AS parquet({', '.join(f'c{at}' for at in range(len(relation.columns)))})"

    def of_floats(whole: Column) -> Iterator[Column]:
        """A list is taken apart if it is a pair, or one probability a class. It stays where parts do not hold it."""
        cell = whole.cell
        found = space.rows(f"SELECT len({cell}), list_sum({cell}) FROM {source} WHERE len({cell}) > 0 LIMIT 1")
        size, total = found[0] if found else (2, None)
        width = 2 if size <= 2 else size if size <= MOST_CLASSES and abs((total or 0) - 1) < 0.01 else 0
        longer = f"SELECT 1 FROM {source} WHERE len({cell}) > {width} LIMIT 1"
        if stays := not width or (not space.is_for_figures and space.rows(longer)):
            yield whole
        for at in range(width):
            part = f"(CASE WHEN len({cell}) <= {width} THEN {cell}[{at + 1}] END)"
            yield Column(f"{whole.name}[{at}]", part, (), whole.type[:-2], part_of=whole.name if stays else None)

    fields = [
        field
        for at, (name, kind) in enumerate(zip(relation.columns, relation.types, strict=True))
        for field in _flattened(name, f"c{at}", kind, of_floats)
    ]
    leaves = space.rows(f"SELECT name FROM parquet_schema({files}) WHERE logical_type ILIKE 'float16%'")
    halves = {name for (name,) in leaves}
    for at, field in enumerate(fields):
        leaf = "element" if field.name.endswith("]") else field.name.rpartition(".")[2]
        if field.type == "FLOAT" and halves & {field.name, leaf}:
            fields[at] = replace(field, type=HALF)
    return _table(source, fields, space)


def open_arrays(path: Path, space: Workspace) -> SourceTable:
    """Each array is a column. Text comes as codes, with its values in a second array "NAME.values"."""
    try:
        with np.load(path, allow_pickle=False) as archive:
            arrays = {}
            for name in archive.files:
                space.progress(tr("Reading"), None)
                arrays[name] = archive[name]
    except ValueError:
        arrays = {}
    columns = {name: array for name, array in arrays.items() if not name.endswith(".values")}
    shapes = {np.shape(array) for array in columns.values()}
    if len(shapes) != 1 or len(shape := shapes.pop()) != 1:
        raise InputError(
            "not_a_table",
            Text("{file} is not a table: its arrays must be flat, of one length, and not pickled.", file=path.name),
        )
    limits.check_rows(shape[0])
    space.database.register("arrays", {f"c{at}": _widened(array) for at, array in enumerate(columns.values())})
    fields = []
    for at, (name, kind) in enumerate(zip(columns, space.database.sql("FROM arrays").types, strict=True)):
        if (values := arrays.get(f"{name}.values")) is None:
            fields.append(Column(name, f"c{at}", (), str(kind)))
        else:
            texts = ", ".join(literal(str(value)) for value in values)
            fields.append(Column(name, f"([{texts}]::VARCHAR[])[c{at}::BIGINT + 1]", ()))
    return _table("arrays", fields, space)


def as_shown(halves: NDArray[Any]) -> NDArray[np.float64]:
    """Turn each float16 into the double nearest to its shortest decimal: 0.9, not 0.89990234375."""
    bits = np.ascontiguousarray(halves, np.float16).view(np.uint16)
    used = np.flatnonzero(np.bincount(bits)).astype(np.uint16)
    shown = np.zeros(2**16)
    shown[used] = [float(str(half)) for half in used.view(np.float16)]
    return shown[bits]


def _widened(array: NDArray[Any]) -> NDArray[Any]:
    return as_shown(array) if array.dtype == np.float16 else array


def _flattened(
    name: str, cell: str, kind: DuckDBPyType, of_floats: Callable[[Column], Iterator[Column]]
) -> Iterator[Column]:
    """A struct's fields, and the class probabilities of a list, as columns of their own."""
    if kind.id == "struct":
        for at, (field, inner) in enumerate(kind.children):
            if isinstance(inner, DuckDBPyType):
                yield from _flattened(f"{name}.{field}", f"struct_extract_at({cell}, {at + 1})", inner, of_floats)
    elif str(kind) in FLOAT_LISTS:
        yield from of_floats(Column(name, cell, (), str(kind)))
    elif kind.id in ("list", "map") and ("STRUCT" in str(kind) or kind.id == "map"):
        yield Column(name, f"to_json({cell})", ())
    else:
        yield Column(name, cell, (), str(kind))


def _table(source: str, fields: list[Column], space: Workspace) -> SourceTable:
    limits.check_columns(len(fields))
    cells = [field.cell for field in fields]
    texts = [field.start_sql(500) for field in fields]
    rows = max(50, min(limits.SAMPLE_ROWS, 100_000 // len(cells)))
    parts = [
        space.rows(f"SELECT {', '.join(texts[at : at + limits.WIDE])} FROM {source} LIMIT {rows}")
        for at in range(0, len(texts), limits.WIDE)  # all at once, thousands of columns would take gigabytes
    ]
    head = [tuple(chain(*row)) for row in zip(*parts, strict=True)]
    named = named_columns((field.name for field in fields), cells, head, [field.type for field in fields])
    columns = (replace(column, part_of=field.part_of) for column, field in zip(named, fields, strict=True))
    return SourceTable(tuple(columns), source)
