"""Turn a user's file into cases."""

from dataclasses import replace
from pathlib import Path

import duckdb

from engine.cases import Cases, Reading
from engine.errors import InputError
from engine.files.errors import Unclear
from engine.progress import Progress, unwatched


def read_cases(path: Path, reading: Reading, progress: Progress = unwatched) -> Cases:
    """Read a clean CSV or Parquet file."""
    progress("Reading", None)
    if not path.is_file() or not path.stat().st_size:
        raise InputError(f"{path.name} is missing or empty.")
    reading = replace(
        reading,
        score=reading.score or "score",
        label=reading.label or "label",
        positive=reading.positive or "1",
    )
    with duckdb.connect() as db:
        table = db.read_parquet(str(path)) if path.suffix == ".parquet" else db.read_csv(str(path))
        for name in (reading.score, reading.label):
            if name not in table.columns:
                columns = ", ".join(table.columns)
                raise Unclear(
                    f"There is no column {name}. Give --score and --label from: {columns}.", reading
                )
        score = duckdb.ColumnExpression(reading.score or "").cast("varchar").cast("double")
        label = duckdb.ColumnExpression(reading.label or "").cast("varchar")
        found = table.select(
            score.alias("s"), (label == duckdb.ConstantExpression(reading.positive)).alias("y")
        ).fetchnumpy()
    return Cases(path.name, found["s"], found["y"], reading=reading, path=path)  # type: ignore[arg-type]
