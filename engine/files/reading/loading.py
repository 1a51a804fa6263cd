"""One pass over the file, which leaves the columns in use in a DuckDB table called `loaded`."""

from dataclasses import dataclass

import duckdb

from engine.cases import Reading
from engine.files import limits
from engine.files.errors import Unclear, quoted
from engine.files.formats.table import Column, Table
from engine.files.formats.workspace import Workspace


@dataclass(frozen=True)
class Loaded:
    """`loaded` has the row `table.first_row + rowid`, with `is_empty`, `is_broken` and one column a role."""

    table: Table  # mended, if it had to be
    rows: int


def text_sql(column: Column) -> str:
    return f"coalesce({column.cell}::VARCHAR, '')"


def load_rows(table: Table, roles: dict[str, str], space: Workspace) -> Loaded:
    """`roles` gives the SQL for each loaded column."""
    columns = ", ".join(f'{sql} AS "{role}"' for role, sql in roles.items())

    def attempt(source: Table) -> Loaded:
        [(rows,)] = space.rows(
            f"CREATE OR REPLACE TABLE loaded AS SELECT {columns}, {source.is_empty} AS is_empty, "
            f"{source.is_broken} AS is_broken FROM {source.source}",
            "Reading the rows",
        )
        limits.check_rows(rows)
        if source.total_at is not None:
            space.rows(f"UPDATE loaded SET is_broken = true WHERE rowid = {source.total_at}")
        return Loaded(source, rows)

    if table.rewritten is None:
        return attempt(table)
    if table.expected_rows is not None:
        try:
            if (loaded := attempt(table)).rows == table.expected_rows:
                return loaded
            space.rows("DROP TABLE loaded")
        except (duckdb.InvalidInputException, duckdb.NotImplementedException):
            pass  # a ragged row or a stray quote, which mending finds and reports
    return attempt(table.rewritten())


def spellings(role: str, reading: Reading, space: Workspace, counted: str = "true") -> dict[str, int]:
    """Each different text of a loaded column, with its number of rows that meet the SQL `counted`."""
    doing = "Counting the values"
    # A look at the top spares grouping a whole column of identifiers.
    [(early,)] = space.rows(
        f'SELECT count(DISTINCT "{role}") FROM loaded WHERE rowid < {20 * limits.MOST_VALUES}', doing
    )
    if early <= limits.MOST_VALUES:
        found = space.rows(
            f'SELECT "{role}", count(*) FILTER (NOT is_empty AND NOT is_broken AND {counted}) '
            f"FROM loaded GROUP BY 1 ORDER BY 1 LIMIT {limits.MOST_VALUES + 1}",
            doing,
        )
        if len(found) <= limits.MOST_VALUES:
            return dict(found)
    raise Unclear(
        f"The column {quoted(getattr(reading, role))} has more than {limits.MOST_VALUES:,} different values, "
        f"which is the limit for a {role}. Name a column with fewer with --{role}.",
        reading,
    )
