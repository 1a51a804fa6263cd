"""Tables whose columns have types: Parquet, and the numpy archives that `cutline.show` writes."""

from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from duckdb.sqltypes import DuckDBPyType
from numpy.typing import NDArray

from engine.files import limits
from engine.files.formats.table import SourceTable, named_columns
from engine.files.formats.workspace import Workspace, literal
from engine.text.errors import InputError
from engine.text.sentences import Text, tr

_Field = tuple[str, str, str]  # its name, SQL and type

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

    def classes_in(cell: str) -> int:
        """A longer list is taken apart only where it is one probability a class."""
        found = space.rows(f"SELECT len({cell}), list_sum({cell}) FROM {source} WHERE len({cell}) > 0 LIMIT 1")
        return next((size for size, total in found if 2 < size <= MOST_CLASSES and abs((total or 0) - 1) < 0.01), 2)

    fields = [
        field
        for at, (name, kind) in enumerate(zip(relation.columns, relation.types, strict=True))
        for field in _flattened(name, f"c{at}", kind, classes_in)
    ]
    leaves = space.rows(f"SELECT name FROM parquet_schema({files}) WHERE logical_type ILIKE 'float16%'")
    halves = {name for (name,) in leaves}
    for at, (name, cell, kind) in enumerate(fields):
        leaf = "element" if name.endswith("]") else name.rpartition(".")[2]
        if kind == "FLOAT" and halves & {name, leaf}:
            fields[at] = name, cell, HALF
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
            fields.append((name, f"c{at}", str(kind)))
        else:
            texts = ", ".join(literal(str(value)) for value in values)
            fields.append((name, f"([{texts}]::VARCHAR[])[c{at}::BIGINT + 1]", "VARCHAR"))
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


def _flattened(name: str, cell: str, kind: DuckDBPyType, classes_in: Callable[[str], int]) -> Iterator[_Field]:
    """A struct's fields, and the class probabilities of a list, as columns of their own."""
    if kind.id == "struct":
        for at, (field, inner) in enumerate(kind.children):
            if isinstance(inner, DuckDBPyType):
                yield from _flattened(f"{name}.{field}", f"struct_extract_at({cell}, {at + 1})", inner, classes_in)
    elif str(kind) in ("FLOAT[]", "DOUBLE[]"):
        width = classes_in(cell)
        for at in range(width):
            yield f"{name}[{at}]", f"(CASE WHEN len({cell}) <= {width} THEN {cell}[{at + 1}] END)", str(kind)[:-2]
    elif kind.id in ("list", "map") and ("STRUCT" in str(kind) or kind.id == "map"):
        yield name, f"to_json({cell})", "VARCHAR"
    else:
        yield name, cell, str(kind)


def _table(source: str, fields: list[_Field], space: Workspace) -> SourceTable:
    limits.check_columns(len(fields))
    names, cells, types = (list(part) for part in zip(*fields, strict=True))
    texts = [f"coalesce(left({cell}::VARCHAR, 500), '')" for cell in cells]
    rows = max(50, min(limits.SAMPLE_ROWS, 100_000 // len(cells)))
    parts = [
        space.rows(f"SELECT {', '.join(texts[at : at + limits.WIDE])} FROM {source} LIMIT {rows}")
        for at in range(0, len(texts), limits.WIDE)  # all at once, thousands of columns would take gigabytes
    ]
    head = [tuple(chain(*row)) for row in zip(*parts, strict=True)]
    return SourceTable(named_columns(names, cells, head, types), source)
