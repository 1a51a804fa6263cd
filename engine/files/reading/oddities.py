"""This module finds rows that only look like cases, such as totals and the header of a second table."""

from engine.cases import FIRST_ROWS, Notice, Reading
from engine.files.errors import quoted
from engine.files.formats.header_rows import has_number
from engine.files.formats.querying import rows_of, text_sql
from engine.files.formats.table import SourceTable
from engine.files.formats.totals import GAPPED, LEADING, POSSIBLE, SURE, gap_sql, total_sql, wordy_sql
from engine.files.formats.workspace import Workspace, literal
from engine.files.reading.loading import Loaded
from engine.roles import COLUMN_ROLES
from engine.skipped import row_numbers
from engine.text.errors import InputError
from engine.text.sentences import Plural, Text


def settle_totals(loaded: Loaded, space: Workspace, *, has_label: bool) -> tuple[Notice, ...]:
    """Give each row that is headed by a word such as "Total" the kind `SURE` or 0, by its values.

    The word may be a name, so it is a total only if something else sets it apart from every case.
    """
    table, doubtful = loaded.table, f"kind > {SURE}"
    if table.total_kind == "0" or not space.rows(f"SELECT 1 FROM loaded WHERE {doubtful} LIMIT 1"):
        return ()
    if has_label:
        classes = f"SELECT label FROM loaded WHERE {total_sql(['label'])} > {SURE} GROUP BY 1 HAVING count(*) > 1"
        space.rows(f"UPDATE loaded SET kind = 0 WHERE {doubtful} AND label IN ({classes})")  # such as "total loss"
    [(cases, doubts)] = space.rows(f"SELECT count_if(kind = 0), count_if({doubtful}) FROM loaded")
    kept = []
    if doubts <= cases:  # or else the word is a name
        signs = _signs_of_a_total(table, space, has_label=has_label)
        space.rows(f"UPDATE loaded SET kind = {SURE} WHERE {doubtful} AND ({' OR '.join(signs)})")
        kept = space.rows(f"SELECT rowid, count(*) OVER () FROM loaded WHERE {doubtful} ORDER BY 1 LIMIT {FIRST_ROWS}")
    space.rows(f"UPDATE loaded SET kind = 0 WHERE {doubtful}")
    if not kept:
        return ()
    text = Plural(
        'Row {rows} has a word such as "Total", but was read as a case. If it is a total, delete it.',
        'Rows {rows} have a word such as "Total", but were read as cases. If they are totals, delete them.',
        kept[0][1],
        rows=row_numbers(tuple(row + table.first_row for row, _ in kept), kept[0][1]),
    )
    return (Notice("possible_totals", text),)


def _signs_of_a_total(table: SourceTable, space: Workspace, *, has_label: bool) -> list[str]:
    """SQL for each thing that a loaded row may have and that no case has."""
    scores = "FROM loaded WHERE kind = 0 AND isfinite(score)"
    signs = [
        f"score > 1 AND isfinite(score) AND (SELECT bool_and(score BETWEEN 0 AND 1) {scores})",
        f"(SELECT count(*) > 2 AND min(score) >= 0 {scores}) AND score > (SELECT max(score) {scores}) "
        f"AND abs(score / (SELECT sum(score) {scores}) - 1) < 1e-6",
    ]
    if has_label:
        is_no_class = "coalesce(try_cast(label AS DOUBLE) NOT IN (-1, 0, 1), label <> '' AND label < 'A')"
        signs.append(f"{is_no_class} AND label NOT IN (SELECT label FROM loaded WHERE kind = 0)")
    cells = [column.cell for column in table.columns]
    for sign, sql in ((GAPPED, gap_sql(cells)), (LEADING, wordy_sql(cells[0]))):
        has_it = f"kind > {POSSIBLE} AND (kind - {POSSIBLE}) & {sign} > 0"
        alike = f"SELECT 1 FROM {table.source} WHERE ({sql}) AND {table.kind} = 0 LIMIT 1"
        if space.rows(f"SELECT 1 FROM loaded WHERE {has_it} LIMIT 1") and not space.rows(alike):
            signs.append(has_it)
    return signs


def refuse_second_header(table: SourceTable, reading: Reading, space: Workspace) -> None:
    """Where files were joined, a header that only repeats is skipped. One in another order spoils all below it.

    Once the score is chosen, only the columns in use matter.
    """
    if not table.has_header_line:
        return
    columns = [column for column in table.columns if column.part_of is None]
    headings = [column.name.casefold() for column in columns]
    given = [table[name] for role in COLUMN_ROLES if (name := getattr(reading, role)) in table.names]
    used = [at for at, column in enumerate(columns) if any(column.name in (each.name, each.part_of) for each in given)]
    used = used if reading.score else list(range(len(columns)))
    cells = [f"lower(trim({text_sql(column)}))" for column in columns]
    is_heading = " OR ".join(f"list_contains([{', '.join(map(literal, headings))}], {cells[at]})" for at in used[:4])
    score = table[reading.score] if reading.score in table.names else columns[0]
    is_text = f"{table[score.part_of or score.name].cell} >= 'A'"

    def query(source: str) -> str:
        rows = f"{source} WHERE CASE WHEN {is_text} THEN {is_heading} END"
        return f"SELECT DISTINCT {', '.join(cells)} FROM {rows} ORDER BY ALL LIMIT 100"

    for row in rows_of(table, query, space):
        moved = [at for at in used if row[at] != headings[at] and (row[at] in headings or headings[at] in row)]
        if moved and len(set(row) & set(headings)) > 1 and not has_number(list(row)):
            raise InputError(
                "second_header",
                Text(
                    "The file has a second header with its columns in another order: {found} stands under {column}.",
                    found=quoted(row[moved[0]]),
                    column=quoted(columns[moved[0]].name),
                ),
                Text("Give the joined tables the same order of columns, or open them one at a time."),
            )
