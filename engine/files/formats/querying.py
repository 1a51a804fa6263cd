"""This module runs SQL queries on a table's rows where the row numbers do not matter."""

from collections.abc import Callable
from typing import Any

import duckdb

from engine.files.formats.table import Column, SourceTable
from engine.files.formats.workspace import Workspace
from engine.text.sentences import tr

UNTIDY = (duckdb.InvalidInputException, duckdb.NotImplementedException)
"""What a ragged row or a stray quote raises. Rewriting the text finds and reports them."""


def text_sql(column: Column) -> str:
    return f"coalesce({column.cell}::VARCHAR, '')"


def rows_of(table: SourceTable, query: Callable[[str], str], space: Workspace) -> list[tuple[Any, ...]]:
    """Run the SQL that `query` makes from the table's source."""
    doing = tr("Looking at the columns")
    if table.rewritten is None:
        return space.rows(query(table.source), doing)
    if table.expected_rows is not None:
        try:
            return space.rows(query(table.source), doing)
        except UNTIDY:
            pass
    return space.rows(query(table.rewritten().source), doing)
