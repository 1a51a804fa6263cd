"""Keep only the rows that `where` names, and notice a table that holds every case once for each model."""

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from engine.cases import Cases, Notice, Reading
from engine.files.columns import assignment
from engine.files.errors import Ambiguous, listed, quoted
from engine.files.formats import names
from engine.files.formats.querying import text_sql
from engine.files.formats.table import EMPTY, Column, SourceTable
from engine.files.formats.workspace import Workspace, literal
from engine.files.reading.loading import load_rows
from engine.roles import MOST_MODELS, control
from engine.text.sentences import ByPlace, Text

MOST_STACKED = 50
_ID_CANDIDATES = 12  # the first columns, among which a column of ids is looked for
_MODEL_WORDS = frozenset(
    {"model", "models", "algorithm", "algo", "classifier", "estimator", "learner", "method", "wflow", "config"}
    | {"modell", "modelo"}
)
_TIME_WORDS = frozenset(
    {"date", "time", "timepoint", "day", "week", "month", "quarter", "year", "period", "visit", "wave", "session"}
    | {"datum", "monat", "quartal", "fecha", "mes", "trimestre"}
)
_NUMBER_OR_DATE = re.compile(r"[\d\WTZQW]*\d[\d\WTZ]*|")
_NEARLY_ALL = 0.9


class LongForm(Ambiguous):
    """The table stacks several models' rows. Each of `choices` is a value of `where` that takes one model's."""

    choices: tuple[str, ...] = ()


def narrowed(table: SourceTable, reading: Reading, space: Workspace) -> SourceTable:
    """Return the table with every row that is not wanted as mere spacing, so that the others keep their numbers.

    A row must have one of the values that are given for each column. Capitals and outer spaces do not matter.
    """
    wanted: dict[str, list[str]] = {}
    for condition in reading.where:
        if "=" not in condition or (name := _column_of(condition, table)) is None:
            text = Text(
                "{option} takes a column and a value, such as model=forest, and not {given}. "
                "The columns are {columns}.",
                option=control("where"),
                given=quoted(condition),
                columns=listed(table.names, 30),
            )
            raise Ambiguous("unknown_rows", replace(reading, where=()), text)
        wanted.setdefault(name, []).append(condition)

    def narrow(source: SourceTable) -> SourceTable:
        others = " OR ".join(f"({_meets(source[name], wanted[name])}) IS NOT TRUE" for name in wanted)
        again = source.rewritten
        return replace(
            source,
            is_empty=f"(({source.is_empty}) OR {others})",
            rewritten=(lambda: narrow(again())) if again else None,
        )

    kept = load_rows(narrow(table), {"value": text_sql(table[next(iter(wanted))])}, space).table
    if not space.rows(f"SELECT 1 FROM loaded WHERE kind <> {EMPTY} LIMIT 1"):
        values = space.rows("SELECT DISTINCT value FROM loaded ORDER BY value = '', 1 LIMIT 12")
        text = Text(
            "No row has {conditions}. The column {column} holds values such as {values}.",
            conditions=listed(reading.where),
            column=quoted(next(iter(wanted))),
            values=listed(value for (value,) in values),
        )
        raise Ambiguous("unknown_rows", replace(reading, where=()), text)
    return kept


def as_chosen(
    table: SourceTable, saved: Reading, asked: Reading, space: Workspace, *, are_new: bool
) -> tuple[Reading, tuple[Notice, ...]]:
    """Add the `saved` conditions to those `asked` of a later table, for each column that those leave open.

    One that names a time, or that no row meets, only picked the rows to choose on, and is dropped with a notice.
    Cases that `are_new` may well differ from those, as open loans do from closed ones, so only a model's is kept.
    """
    notices = []
    for name in dict.fromkeys(_column_of(each, table) for each in saved.where):
        if name is None or name in (_column_of(each, table) for each in asked.where):
            continue
        conditions = tuple(each for each in saved.where if _column_of(each, table) == name)
        so_far = narrowed(table, asked, space) if asked.where else table
        load_rows(so_far, {"meets": _meets(table[name], conditions), "value": f"hash({table[name].cell})"}, space)
        groups = "SELECT count(*) FILTER (meets) AS met, count(*) AS n FROM loaded WHERE kind = 0 GROUP BY value"
        [(met, rows, is_even)] = space.rows(f"SELECT sum(met), sum(n), min(n) = max(n) FROM ({groups})")
        if met == rows:
            continue
        is_of_models = is_even or names.says(name, _MODEL_WORDS)
        if met and not _is_about_time(name, conditions) and (is_of_models or not are_new):
            asked = replace(asked, where=asked.where + conditions)
            text = Text(
                "Only the rows with {conditions} were taken, as when this decision was chosen. "
                "That leaves out {others} of {rows} rows.",
                conditions=listed(conditions),
                others=rows - met,
                rows=rows,
            )
        else:
            text = Text(
                "This decision was chosen on the rows with {conditions}. "
                "Here, rows were taken whatever the column {column} holds.",
                conditions=listed(conditions),
                column=quoted(name),
            )
        notices.append(Notice("chosen_rows", text))
    return asked, tuple(notices)


def _is_about_time(column: str, conditions: Iterable[str]) -> bool:
    """As month=March and order_day=2026-03-31 are, and full_time=1 and billing_period=annual are not."""
    has_number = any(re.search(r"\d\d|\w\d|[2-9]", each.partition("=")[2]) for each in conditions)
    return names.says(column, _TIME_WORDS) and (has_number or len(names.words(column)) == 1)


def _column_of(condition: str, table: SourceTable) -> str | None:
    return assignment.exact_name(condition.partition("=")[0], table)


def _meets(column: Column, conditions: Iterable[str]) -> str:
    return " OR ".join(f"{_key(text_sql(column))} = {_key(literal(each.partition('=')[2]))}" for each in conditions)


def _key(sql: str) -> str:
    """2.0 is 2, as in a column that once had a gap."""
    return rf"regexp_replace(lower(trim({sql})), '^(-?[0-9]+)\.0$', '\1')"


def refuse_long_form(table: SourceTable, reading: Reading, space: Workspace) -> None:
    """Refuse to pool the rows where a column is named for models, and nearly every id comes once for each of them."""
    for column in table.columns:
        is_named = names.says(column.name, _MODEL_WORDS) and not names.says(column.name, names.SCORE - _MODEL_WORDS)
        if not is_named or column.name in assignment.taken(reading):
            continue
        others = [each for each in table.columns if each is not column][:_ID_CANDIDATES]
        ids = {f"id{at}": f"hash({text_sql(each)})" for at, each in enumerate(others)}
        load_rows(table, {"model": f"trim({text_sql(column)})", **ids}, space)
        models = space.rows(
            f"SELECT model, count(*) FROM loaded WHERE kind = 0 GROUP BY 1 ORDER BY 1 LIMIT {MOST_STACKED + 1}"
        )
        rows = sum(count for _, count in models)
        if not 2 <= len(models) <= MOST_STACKED or not any(_is_stacked(key, len(models), rows, space) for key in ids):
            continue
        raise _long_form(reading, column.name, [model for model, _ in models])


def may_be_stacked(cases: Cases) -> bool:
    """Whether, for some small number, nearly every id has a multiple of it as its rows and as its positives."""
    if cases.case_ids is None:
        return False
    rows = np.bincount(cases.case_ids)
    common = np.gcd(rows, np.bincount(cases.case_ids[cases.labels], minlength=len(rows)))
    return len(rows) > 2 and any((common % models == 0).mean() >= _NEARLY_ALL for models in range(2, MOST_MODELS + 1))


def refuse_stacked(table: SourceTable, asked: Reading, found: Reading, space: Workspace) -> None:
    """Refuse to pool the rows where each id and outcome comes equally often for each of a few names in any column.

    Months and numbered visits have that shape too, so a column of times or of numbers is not taken for one of models.
    """
    case = ", ".join(text_sql(table[name]) for name in (found.case_id, found.label) if name in table.names)
    for column in table.columns:
        is_used = column.name in assignment.taken(found) or column.name == found.case_id
        if is_used or names.says(column.name, _TIME_WORDS) or len(set(column.head)) > MOST_MODELS:
            continue
        load_rows(table, {"model": f"trim({text_sql(column)})", "id": f"hash({case})"}, space)
        values = space.rows(f"SELECT DISTINCT model FROM loaded WHERE kind = 0 ORDER BY 1 LIMIT {MOST_MODELS + 1}")
        models = [model for (model,) in values]
        if not 2 <= len(models) <= MOST_MODELS or any(_NUMBER_OR_DATE.fullmatch(model or "") for model in models):
            continue
        [(even,)] = space.rows(
            f"SELECT avg(is_even::INT) FROM (SELECT count(*) = {len(models)} AND min(n) = max(n) AS is_even FROM "
            "(SELECT id, count(*) AS n FROM loaded WHERE kind = 0 GROUP BY id, model) GROUP BY id)"
        )
        if even >= _NEARLY_ALL:
            pooling = Text(
                "If they are no models, choose {column} as {option}.",
                column=quoted(found.case_id or ""),
                option=control("case_id"),
            )
            raise _long_form(asked, column.name, models, pooling)


def _long_form(reading: Reading, column: str, models: list[str], *more: Text) -> LongForm:
    choices, option = tuple(f"{column}={model}" for model in models), control("where")
    error = LongForm(
        "long_form",
        reading,
        Text(
            "Each case comes once for each of {values} in the column {column}, so the rows cannot be pooled.",
            values=listed(models),
            column=quoted(column),
        ),
        ByPlace(
            Text("Take one model's rows, as with {option} {example}.", option=option, example=quoted(choices[0])),
            Text("Under {option}, choose one model's rows.", option=option),
        ),
        *more,
    )
    error.choices = choices
    return error


def _is_stacked(key: str, models: int, rows: int, space: Workspace) -> bool:
    [(ids, pairs)] = space.rows(
        f"SELECT count(DISTINCT {key}), count(DISTINCT ({key}, model)) FROM loaded WHERE kind = 0"
    )
    return bool(ids > 2 and pairs >= 0.99 * rows and pairs >= _NEARLY_ALL * models * ids)
