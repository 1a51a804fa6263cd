"""This module recognises a table of counts, as `GROUP BY score, label` gives it."""

from engine.cases import Cases
from engine.files.columns.assignment import likely_count
from engine.files.columns.profiles import TableSample
from engine.files.formats.querying import rows_of, text_sql
from engine.files.formats.table import SourceTable
from engine.files.formats.workspace import Workspace

_LEAST_PAIRS = 5
_ROWS_TO_PROBE = 20_000


def missed_count(table: SourceTable, cases: Cases, survey: TableSample, space: Workspace) -> str | None:
    """Return the column of counts, if the rows were read as single cases but are groups.

    Several groups differ only in their label and count, and none only in the count. Among single cases, ties across
    the classes would come with ties within them.
    """
    if (count := likely_count(cases.reading, table, survey)) is None:
        return None
    score, label = (text_sql(table[name or ""]) for name in (cases.reading.score, cases.reading.label))
    others = ", ".join(text_sql(each) for each in table.columns if each.name not in (count, cases.reading.label))
    probed = f"hash({score}) % {len(cases.scores) // _ROWS_TO_PROBE + 1} = 0 AND {table.kind} = 0"

    def query(source: str) -> str:
        groups = f"SELECT count(*) AS n, count(DISTINCT {label}) AS labels FROM {source} WHERE {probed}"
        test = f"bool_and(n = labels) AND count_if(labels > 1) >= {_LEAST_PAIRS}"
        return f"SELECT {test} FROM ({groups} GROUP BY hash({others}))"

    return count if rows_of(table, query, space) == [(True,)] else None
