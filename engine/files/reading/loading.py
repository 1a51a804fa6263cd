"""One pass over the file, which leaves the columns in use in a DuckDB table called `loaded`."""

from dataclasses import dataclass

from engine.cases import Reading
from engine.files import limits
from engine.files.errors import Ambiguous, quoted
from engine.files.formats.querying import UNTIDY
from engine.files.formats.table import SourceTable
from engine.files.formats.workspace import Workspace
from engine.roles import control
from engine.text.sentences import Text, tr


@dataclass(frozen=True)
class Loaded:
    """Each row of the SQL table `loaded` is the user's row `table.first_row + rowid`, with a `kind` and its roles."""

    table: SourceTable  # mended, if it had to be
    rows: int


def load_rows(table: SourceTable, roles: dict[str, str], space: Workspace) -> Loaded:
    """`roles` gives the SQL for each loaded column."""
    columns = ", ".join(f'{sql} AS "{role}"' for role, sql in roles.items())

    def attempt(source: SourceTable) -> Loaded:
        [(rows,)] = space.rows(
            f"CREATE OR REPLACE TABLE loaded AS SELECT {columns}, {source.kind} AS kind FROM {source.source}",
            tr("Reading the rows"),
        )
        limits.check_rows(rows)
        return Loaded(source, rows)

    if table.rewritten is None:
        return attempt(table)
    if table.expected_rows is not None:
        try:
            if (loaded := attempt(table)).rows == table.expected_rows:
                return loaded
            space.rows("DROP TABLE loaded")
        except UNTIDY:
            pass
    return attempt(table.rewritten())


def spellings(role: str, reading: Reading, space: Workspace, counted: str = "true") -> dict[str, int]:
    """Count, for each different text of a loaded column, its rows that meet the SQL `counted`."""
    doing = tr("Counting the values")
    # A look at the top spares grouping a whole column of identifiers.
    [(early,)] = space.rows(
        f'SELECT count(DISTINCT "{role}") FROM loaded WHERE rowid < {20 * limits.MOST_VALUES}', doing
    )
    if early <= limits.MOST_VALUES:
        found = space.rows(
            f'SELECT "{role}", count(*) FILTER (kind = 0 AND {counted}) '
            f"FROM loaded GROUP BY 1 ORDER BY 1 LIMIT {limits.MOST_VALUES + 1}",
            doing,
        )
        if len(found) <= limits.MOST_VALUES:
            return dict(found)
    raise Ambiguous(
        "too_many_values",
        reading,
        Text(
            "The column {column} has more than {limit} different values, which is the limit.",
            column=quoted(getattr(reading, role)),
            limit=limits.MOST_VALUES,
        ),
        Text("Name a column with fewer with {option}.", option=control(role)),
    )
