"""Tables whose columns have types: Parquet, and the numpy archives that `cutline.show` writes."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from duckdb.sqltypes import DuckDBPyType

from engine.files import limits
from engine.files.formats.table import Table, named_columns
from engine.files.formats.workspace import Workspace, literal
from engine.text.errors import InputError

_Field = tuple[str, str, str]  # its name, SQL and type


def open_parquet(path: Path, space: Workspace) -> Table:
    source = f"read_parquet({space.file(path)}, hive_partitioning = false)"
    limits.check_rows(space.rows(f"SELECT sum(num_rows) FROM parquet_file_metadata({space.file(path)})")[0][0])
    relation = space.database.sql(f"FROM {source}")
    fields = [
        field
        for at, (name, kind) in enumerate(zip(relation.columns, relation.types, strict=True))
        for field in _flattened(name, f"c{at}", kind)
    ]
    aliases = ", ".join(f"c{at}" for at in range(len(relation.columns)))
    return _table(f"{source} AS parquet({aliases})", fields, space)


def open_arrays(path: Path, space: Workspace) -> Table:
    """Each array is a column. Text comes as codes, with its values in a second array "NAME.values"."""
    try:
        with np.load(path, allow_pickle=False) as archive:
            arrays = {}
            for name in archive.files:
                space.progress("Reading", None)
                arrays[name] = archive[name]
    except ValueError:
        arrays = {}
    columns = {name: array for name, array in arrays.items() if not name.endswith(".values")}
    shapes = {np.shape(array) for array in columns.values()}
    if len(shapes) != 1 or len(shape := shapes.pop()) != 1:
        raise InputError(f"{path.name} is not a table: its arrays must be flat, of one length, and not pickled.")
    limits.check_rows(shape[0])
    space.database.register("arrays", {f"c{at}": array for at, array in enumerate(columns.values())})
    fields = []
    for at, (name, kind) in enumerate(zip(columns, space.database.sql("FROM arrays").types, strict=True)):
        if (values := arrays.get(f"{name}.values")) is None:
            fields.append((name, f"c{at}", str(kind)))
        else:
            texts = ", ".join(literal(str(value)) for value in values)
            fields.append((name, f"([{texts}]::VARCHAR[])[c{at}::BIGINT + 1]", "VARCHAR"))
    return _table("arrays", fields, space)


def _flattened(name: str, cell: str, kind: DuckDBPyType) -> Iterator[_Field]:
    """A struct's fields, and the two class probabilities of a list, as columns of their own."""
    if kind.id == "struct":
        for at, (field, inner) in enumerate(kind.children):
            if isinstance(inner, DuckDBPyType):
                yield from _flattened(f"{name}.{field}", f"struct_extract_at({cell}, {at + 1})", inner)
    elif str(kind) in ("FLOAT[]", "DOUBLE[]"):
        for at in range(2):
            yield f"{name}[{at}]", f"(CASE WHEN len({cell}) <= 2 THEN {cell}[{at + 1}] END)", str(kind)[:-2]
    else:
        yield name, cell, str(kind)


def _table(source: str, fields: list[_Field], space: Workspace) -> Table:
    limits.check_columns(len(fields))
    names, cells, types = (list(part) for part in zip(*fields, strict=True))
    texts = ", ".join(f"coalesce(left({cell}::VARCHAR, 500), '')" for cell in cells)
    rows = max(50, min(limits.SAMPLE_ROWS, 100_000 // len(cells)))
    sample = space.rows(f"SELECT {texts} FROM {source} LIMIT {rows}")
    return Table(named_columns(names, cells, sample, types), source)
