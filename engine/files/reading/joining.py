"""Scores in one table and outcomes in another, paired by an id. A row with no sure partner is reported."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from engine.cases import Notice, Reading
from engine.files.columns import roles
from engine.files.columns.profiles import Survey
from engine.files.errors import Unclear, listed, quoted
from engine.files.formats.detecting import in_plain_words, open_table, opened
from engine.files.formats.querying import text_sql
from engine.files.formats.table import EMPTY, Column, Table, named_columns
from engine.files.formats.totals import SURE
from engine.files.formats.workspace import Workspace, literal
from engine.files.reading.loading import load_rows
from engine.progress import Progress
from engine.roles import control
from engine.text.sentences import ByPlace, Plural, Text, Wording, tr
from engine.text.spelling import MISSING

_SHOWN = 5


@contextmanager
def opened_whole(
    path: Path, reading: Reading, progress: Progress, *, may_ask: bool = True
) -> Iterator[tuple[Table, Reading, Workspace]]:
    """The table, with the columns of the file of outcomes if there is one, and the reading with that settled."""
    with opened(path, reading, progress, may_ask=may_ask) as (table, space):
        if reading.labels is not None:
            table, reading = _joined(table, replace(reading, sheet=table.sheet), Path(reading.labels).absolute(), space)
        elif reading.id is not None:
            text = Text(
                "{id} pairs the rows of two files. Name the second with {labels}.",
                id=control("id"),
                labels=control("labels"),
            )
            raise Unclear("id_without_labels", replace(reading, id=None), text)
        yield table, reading, space


def _joined(scored: Table, reading: Reading, path: Path, space: Workspace) -> tuple[Table, Reading]:
    reading = replace(reading, labels=str(path))
    with in_plain_words(path):
        try:
            outcomes = open_table(path, Reading(), space)
        except Unclear as error:
            alone = Text("Save the outcomes in {file} as a CSV file in UTF-8.", file=path.name)
            raise Unclear(error.code, reading, error.text.sentences[0], alone) from None
        own_id, their_id = _id_columns(scored, outcomes, reading)
        reading, notices = _with_label(replace(reading, id=own_id.name), their_id, outcomes, space)
        label = outcomes[reading.label or ""]
        added = [
            label,
            *(each for each in outcomes.columns if each.name not in (*scored.names, label.name, their_id.name)),
        ]
        outcomes = _store("outcomes", outcomes, their_id, added, "o", space)
    scored = _store("scored", scored, own_id, list(scored.columns), "s", space)
    is_case = f"key <> '' AND (kind = 0 OR kind > {SURE})"
    space.rows(
        f"""CREATE TABLE joined AS SELECT scored.*, theirs.* EXCLUDE (key, kind), own.times AS own_times FROM scored
        LEFT JOIN (SELECT key, count(*) AS times FROM scored WHERE {is_case} GROUP BY 1) own USING (key)
        LEFT JOIN (SELECT key, count(*) AS times, any_value(COLUMNS(* EXCLUDE (key))) FROM outcomes
            WHERE {is_case} GROUP BY 1) theirs USING (key)
        ORDER BY scored.rowid""",
        tr("Pairing the rows"),
    )
    if not space.rows("SELECT 1 FROM joined WHERE times > 0 LIMIT 1"):
        raise Unclear(
            "no_matching_ids",
            reading,
            Text("No id in the column {column} is in both files.", column=quoted(own_id.name)),
            Text("Write the ids alike in both, or name another column with {option}.", option=control("id")),
        )
    cells = [f"s{at}" for at in range(len(scored.columns))] + [f"o{at}" for at in range(len(added))]
    texts = ", ".join(f"coalesce({cell}::VARCHAR, '')" for cell in cells)
    heads = space.rows(f"SELECT {texts} FROM joined WHERE kind <> {EMPTY} LIMIT 200")
    # The label keeps its name, so a column of that name among the scores gets another.
    unique = [each.name for each in named_columns([label.name, *scored.names], [""] * len(cells), [])][1:]
    columns = tuple(
        replace(column, name=name, cell=cell, head=tuple(row[at] for row in heads))
        for at, (column, name, cell) in enumerate(
            zip((*scored.columns, *added), (*unique, *(each.name for each in added)), cells, strict=True)
        )
    )
    faults = (
        *scored.kind_faults,
        (f"kind <> {SURE} AND key = ''", "a missing id"),
        (f"kind <> {SURE} AND times IS NULL", "an id that has no outcome"),
        ("own_times > 1 OR times > 1", "a repeated id"),
    )
    notices = (*scored.notices, *outcomes.notices, *notices, *_unpaired(is_case, space))
    joined = replace(scored, columns=columns, source="joined", is_empty=f"kind = {EMPTY}", total_kind="kind")
    return replace(joined, faults=faults, notices=notices, expected_rows=None, rewritten=None), reading


def _id_columns(scored: Table, outcomes: Table, reading: Reading) -> tuple[Column, Column]:
    own, theirs = (roles.exact_name(reading.id or "", table) for table in (scored, outcomes))
    if own and theirs:
        return scored[own], outcomes[theirs]
    shared = [name for name in scored.names if roles.exact_name(name, outcomes)]
    text: Wording
    if not shared:
        text = Text("The two files have no column in common. Give the column of ids the same name in both.")
    else:
        text = ByPlace(
            Text(
                "Name the column of ids with {option}. Both files have {columns}.",
                option=control("id"),
                columns=listed(shared),
            ),
            Text("Under {option}, choose the column that names each case in both files.", option=control("id")),
        )
    raise Unclear("which_id", replace(reading, id=None), text)


def _with_label(reading: Reading, key: Column, outcomes: Table, space: Workspace) -> tuple[Reading, tuple[Notice, ...]]:
    """The label is looked for among the outcomes alone."""
    try:
        asked = roles.with_exact_names(Reading(label=reading.label, positive=reading.positive, id=key.name), outcomes)
        found, notices = roles.with_label(asked, Survey(outcomes, space))
    except Unclear as error:
        sentences = (each for each in error.text.sentences if each.values.get("option") != control("labels"))
        raise Unclear(error.code, replace(reading, label=None), *sentences) from None
    return replace(reading, label=found.label), notices


def _store(name: str, table: Table, key: Column, columns: list[Column], prefix: str, space: Workspace) -> Table:
    """Ids are compared as text, but 7.0 is 7, as in a column that once had a gap."""
    text = rf"regexp_replace(trim({text_sql(key)}), '^(-?[0-9]+)\.0$', '\1')"
    missing = ", ".join(map(literal, sorted(MISSING)))
    loaded = {"key": f"CASE WHEN list_contains([{missing}], lower({text})) THEN '' ELSE {text} END"}
    table = load_rows(table, loaded | {f"{prefix}{at}": column.cell for at, column in enumerate(columns)}, space).table
    space.rows(f"ALTER TABLE loaded RENAME TO {name}")
    return table


def _unpaired(is_case: str, space: Workspace) -> list[Notice]:
    def ids(rows: str) -> tuple[int, object]:
        found = space.rows(
            f"SELECT key, count(*) OVER () FROM (SELECT DISTINCT key FROM {rows}) ORDER BY 1 LIMIT {_SHOWN}"
        )
        return found[0][1] if found else 0, listed(key for key, _ in found)

    notices = []
    unscored = f"SELECT key FROM outcomes WHERE {is_case} EXCEPT SELECT key FROM scored"
    count, some = ids(f"(({unscored}) UNION SELECT key FROM joined WHERE {is_case} AND times IS NULL)")
    if count:
        text = Plural(
            "{count} id is in only one of the two files, and was left out: {ids}.",
            "{count} ids are in only one of the two files, and were left out, such as {ids}.",
            count,
            ids=some,
        )
        notices.append(Notice("unmatched_ids", text))
    count, some = ids("joined WHERE own_times > 1 OR times > 1")
    if count:
        text = Plural(
            "{count} id is repeated within a file, so its rows could not be paired: {ids}.",
            "{count} ids are repeated within a file, so their rows could not be paired, such as {ids}.",
            count,
            ids=some,
        )
        notices.append(Notice("repeated_ids", text))
    return notices
