"""Scores in one table and outcomes in another, paired by an id. A row with no sure partner is reported."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from engine.cases import FIRST_ROWS, LISTED, Notice, Reading
from engine.files.columns import assignment
from engine.files.columns.profiles import TableSample
from engine.files.errors import Ambiguous, listed, quoted
from engine.files.formats.detecting import in_plain_words, open_table, opened
from engine.files.formats.querying import text_sql
from engine.files.formats.table import EMPTY, Column, SourceTable, named_columns
from engine.files.formats.totals import SURE
from engine.files.formats.workspace import Workspace, literal
from engine.files.reading.chosen_rows import narrowed
from engine.files.reading.loading import load_rows
from engine.progress import Progress
from engine.roles import control
from engine.skipped import row_numbers
from engine.text.sentences import ByPlace, Paragraph, Plural, Text, Wording, tr
from engine.text.spelling import MISSING

_LOOSE_KEY = r"regexp_replace(lower(regexp_replace(key, '^=\"|[''\"]', '', 'g')), '^\+?0*([0-9]+)$', '\1')"
"""An id without what spreadsheets add or drop: quotes and apostrophes, capitals, a plus sign and leading zeros."""
IF_ONLY_POSITIVES = ByPlace(
    Text("If the file lists only the positives, give {rest} negative.", rest=control("no_outcome")),
    Text("If the file lists only the positives, choose negative under {rest}.", rest=control("no_outcome")),
)
_IS_CASE = f"key <> '' AND (kind = 0 OR kind > {SURE})"


@contextmanager
def opened_whole(
    path: Path, reading: Reading, progress: Progress, *, may_ask: bool = True, is_for_figures: bool = False
) -> Iterator[tuple[SourceTable, Reading, Workspace]]:
    """The table, with the columns of the file of outcomes if there is one, and the reading with that settled."""
    with opened(path, reading, progress, may_ask=may_ask, is_for_figures=is_for_figures) as (table, space):
        if reading.where:
            table = narrowed(table, replace(reading, sheet=table.sheet), space)
        if reading.labels is not None:
            table, reading = _joined(table, replace(reading, sheet=table.sheet), Path(reading.labels).absolute(), space)
        elif reading.id is not None:
            text = Text(
                "{id} pairs the rows of two files. Name the second with {labels}.",
                id=control("id"),
                labels=control("labels"),
            )
            raise Ambiguous("id_without_labels", replace(reading, id=None), text)
        yield table, reading, space


def open_outcomes(path: Path, scored: SourceTable, key: str | None, space: Workspace) -> SourceTable:
    """Open the file of outcomes. A list of ids can look like columns parted by blanks, but for its header."""
    outcomes = open_table(path, Reading(id=key), space)
    whole = assignment.exact_name(" ".join(outcomes.names), scored) if len(outcomes.names) > 1 else None
    return open_table(path, Reading(id=whole), space) if whole else outcomes


def _joined(scored: SourceTable, reading: Reading, path: Path, space: Workspace) -> tuple[SourceTable, Reading]:
    reading = replace(reading, labels=str(path))
    with in_plain_words(path):
        try:
            outcomes = open_outcomes(path, scored, reading.id, space)
        except Ambiguous as error:
            alone = Text("Save the outcomes in {file} as a CSV file in UTF-8.", file=path.name)
            raise Ambiguous(error.code, reading, error.text.sentences[0], alone) from None
        own_id, their_id = _id_columns(scored, outcomes, reading)
        reading, notices = _with_label(replace(reading, id=own_id.name), their_id, outcomes, space)
        label = Column(LISTED, "'1'", ()) if reading.label == LISTED else outcomes[reading.label or ""]
        added = [
            label,
            *(each for each in outcomes.columns if each.name not in (*scored.names, label.name, their_id.name)),
        ]
        outcomes = _store("outcomes", outcomes, their_id, added, "o", space)
    scored = _store("scored", scored, own_id, list(scored.columns), "s", space)
    _loosen_ids(space)
    outcome = r"regexp_replace(lower(trim(coalesce(o0::VARCHAR, ''))), '[.,]0+$', '')"
    space.rows(  # `times` counts an id's different outcomes, so that one which is listed twice is no conflict
        f"""CREATE TABLE joined AS SELECT scored.*, theirs.* EXCLUDE (key, kind), own.times AS own_times FROM scored
        LEFT JOIN (SELECT key, count(*) AS times FROM scored WHERE {_IS_CASE} GROUP BY 1) own USING (key)
        LEFT JOIN (SELECT key, 1 + (min({outcome}) <> max({outcome}))::INTEGER AS times,
            any_value(COLUMNS(* EXCLUDE (key))) FROM outcomes WHERE {_IS_CASE} GROUP BY 1) theirs USING (key)
        ORDER BY scored.rowid""",
        tr("Pairing the rows"),
    )
    if not space.rows("SELECT 1 FROM joined WHERE times > 0 LIMIT 1"):
        raise Ambiguous(
            "no_matching_ids",
            reading,
            Text("No id in the column {column} is in both files.", column=quoted(own_id.name)),
            Text("Write the ids alike in both, or name another column with {option}.", option=control("id")),
        )
    _refuse_repeats(reading, space)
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
    faults = [*scored.kind_faults, (f"kind <> {SURE} AND key = ''", "a missing id")]
    if reading.no_outcome != "negative":
        faults.append((f"kind <> {SURE} AND times IS NULL", "an id that has no outcome"))
    faults.append(("own_times > 1 OR times > 1", "a repeated id"))
    notices = (*scored.notices, *outcomes.notices, *notices, *_unpaired(reading, outcomes.first_row, space))
    joined = replace(scored, columns=columns, source="joined", is_empty=f"kind = {EMPTY}", total_kind="kind")
    return replace(joined, faults=tuple(faults), notices=notices, expected_rows=None, rewritten=None), reading


def _id_columns(scored: SourceTable, outcomes: SourceTable, reading: Reading) -> tuple[Column, Column]:
    own, theirs = (assignment.exact_name(reading.id or "", table) for table in (scored, outcomes))
    if own and theirs:
        return scored[own], outcomes[theirs]
    shared = [name for name in scored.names if assignment.exact_name(name, outcomes)]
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
    raise Ambiguous("which_id", replace(reading, id=None), text)


def _with_label(
    reading: Reading, key: Column, outcomes: SourceTable, space: Workspace
) -> tuple[Reading, tuple[Notice, ...]]:
    """The label is looked for among the outcomes alone. A file that has none may be a list of the positives."""
    as_list = replace(reading, label=LISTED, positive="1", negatives=(), against_rest=False)
    if reading.label == LISTED:
        return as_list, ()
    try:
        asked = assignment.with_exact_names(
            Reading(label=reading.label, positive=reading.positive, id=key.name), outcomes
        )
        found, notices = assignment.with_label(asked, TableSample(outcomes, space))
    except Ambiguous as error:
        if error.code == "no_label" and reading.no_outcome == "negative":
            return as_list, ()
        sentences = [each for each in error.text.sentences if each.values.get("option") != control("labels")]
        if error.code == "no_label":
            sentences.append(IF_ONLY_POSITIVES)
        raise Ambiguous(error.code, replace(reading, label=None), *sentences) from None
    return replace(reading, label=found.label), notices


def _store(
    name: str, table: SourceTable, key: Column, columns: list[Column], prefix: str, space: Workspace
) -> SourceTable:
    """Ids are compared as text, but 7.0 is 7, as in a column that once had a gap."""
    text = rf"regexp_replace(trim({text_sql(key)}), '^(-?[0-9]+)\.0$', '\1')"
    missing = ", ".join(map(literal, sorted(MISSING)))
    loaded = {"key": f"CASE WHEN list_contains([{missing}], lower({text})) THEN '' ELSE {text} END"}
    table = load_rows(table, loaded | {f"{prefix}{at}": column.cell for at, column in enumerate(columns)}, space).table
    space.rows(f"ALTER TABLE loaded RENAME TO {name}")
    return table


def _loosen_ids(space: Workspace) -> None:
    """Where some ids find no partner, compare them all loosely, unless that would merge two ids of one file."""
    if not all(
        space.rows(f"SELECT 1 FROM (SELECT key FROM {own} WHERE {_IS_CASE}) ANTI JOIN {other} USING (key) LIMIT 1")
        for own, other in (("outcomes", "scored"), ("scored", "outcomes"))
    ):
        return
    space.rows(
        "CREATE TABLE ambiguous AS "
        + " UNION ".join(
            f"SELECT {_LOOSE_KEY} AS loose FROM {name} GROUP BY 1 HAVING min(key) <> max(key)"
            for name in ("scored", "outcomes")
        )
    )
    for name in ("scored", "outcomes"):
        space.rows(
            f"UPDATE {name} SET key = {_LOOSE_KEY} "
            f"WHERE key <> {_LOOSE_KEY} AND {_LOOSE_KEY} NOT IN (SELECT loose FROM ambiguous)"
        )


def _refuse_repeats(reading: Reading, space: Workspace) -> None:
    """Where most paired rows share their id, the column does not name cases, and the rest are no fair sample."""
    [(paired, repeated)] = space.rows(
        f"SELECT count(*), count_if(own_times > 1 OR times > 1) FROM joined WHERE {_IS_CASE} AND times > 0"
    )
    if paired and repeated > paired / 2:
        raise Ambiguous(
            "id_not_unique",
            reading,
            Text(
                "The column {column} does not tell the cases apart: {repeated} of {rows} rows share their id.",
                column=quoted(reading.id or ""),
                repeated=repeated,
                rows=paired,
            ),
            Text(
                "Give {option} a column that differs for each case. If that takes two columns, join them into one.",
                option=control("id"),
            ),
        )


def _unpaired(reading: Reading, first_outcome: int, space: Workspace) -> list[Notice]:
    """An id may be an email address, so the warnings give only counts and row numbers."""
    [(without_outcome, repeated)] = space.rows(
        "SELECT count(DISTINCT key) FILTER (times IS NULL), count(DISTINCT key) FILTER (own_times > 1 OR times > 1) "
        f"FROM joined WHERE {_IS_CASE}"
    )
    unscored = space.rows(
        f"SELECT at_row, count(*) OVER () FROM (SELECT rowid AS at_row, key FROM outcomes WHERE {_IS_CASE}) "
        f"ANTI JOIN scored USING (key) ORDER BY 1 LIMIT {FIRST_ROWS}"
    )
    sentences = []
    if without_outcome and reading.no_outcome != "negative":
        sentences.append(
            Plural(
                "{count} id is in only one of the two files, and was left out.",
                "{count} ids are in only one of the two files, and were left out.",
                without_outcome,
            )
        )
    if unscored:
        count = unscored[0][1]
        sentences.append(
            Plural(
                "{count} outcome has no score, and was left out: row {rows} of the file of outcomes.",
                "{count} outcomes have no score, and were left out: rows {rows} of the file of outcomes.",
                count,
                rows=row_numbers(tuple(row + first_outcome for row, _ in unscored), count),
            )
        )
    notices = [Notice("unmatched_ids", Paragraph(tuple(sentences)))] if sentences else []
    if repeated:
        text = Plural(
            "{count} id is repeated within a file, so its rows could not be paired.",
            "{count} ids are repeated within a file, so their rows could not be paired.",
            repeated,
        )
        notices.append(Notice("repeated_ids", text))
    return notices
