"""Keep only the rows that `where` names, and notice a table that holds every case once for each model."""

from dataclasses import replace

from engine.cases import Reading
from engine.files.columns import assignment
from engine.files.errors import Ambiguous, listed, quoted
from engine.files.formats import names
from engine.files.formats.querying import text_sql
from engine.files.formats.table import EMPTY, SourceTable
from engine.files.formats.workspace import Workspace, literal
from engine.files.reading.loading import load_rows
from engine.roles import control
from engine.text.sentences import ByPlace, Text

MOST_STACKED = 50
_ID_CANDIDATES = 12  # the first columns, among which a column of ids is looked for
_MODEL_WORDS = frozenset(
    {"model", "models", "algorithm", "algo", "classifier", "estimator", "learner", "method", "wflow", "config"}
    | {"modell", "modelo"}
)


class LongForm(Ambiguous):
    """The table stacks several models' rows. Each of `choices` is a value of `where` that takes one model's."""

    choices: tuple[str, ...] = ()


def narrowed(table: SourceTable, reading: Reading, space: Workspace) -> SourceTable:
    """Return the table with every row that is not wanted as mere spacing, so that the others keep their numbers.

    A row must have one of the values that are given for each column. Capitals and outer spaces do not matter.
    """
    wanted: dict[str, list[str]] = {}
    for condition in reading.where:
        asked, equals, value = condition.partition("=")
        if not equals or (name := assignment.exact_name(asked, table)) is None:
            text = Text(
                "{option} takes a column and a value, such as model=forest, and not {given}. "
                "The columns are {columns}.",
                option=control("where"),
                given=quoted(condition),
                columns=listed(table.names, 30),
            )
            raise Ambiguous("unknown_rows", replace(reading, where=()), text)
        wanted.setdefault(name, []).append(value)

    def is_wanted(source: SourceTable, name: str) -> str:
        return " OR ".join(f"{_key(text_sql(source[name]))} = {_key(literal(value))}" for value in wanted[name])

    def narrow(source: SourceTable) -> SourceTable:
        others = " OR ".join(f"({is_wanted(source, name)}) IS NOT TRUE" for name in wanted)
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
        choices, option = tuple(f"{column.name}={model}" for model, _ in models), control("where")
        error = LongForm(
            "long_form",
            reading,
            Text(
                "Each case comes once for each of {values} in the column {column}, so the rows cannot be pooled.",
                values=listed(model for model, _ in models),
                column=quoted(column.name),
            ),
            ByPlace(
                Text("Take one model's rows, as with {option} {example}.", option=option, example=quoted(choices[0])),
                Text("Under {option}, choose one model's rows.", option=option),
            ),
        )
        error.choices = choices
        raise error


def _is_stacked(key: str, models: int, rows: int, space: Workspace) -> bool:
    [(ids, pairs)] = space.rows(
        f"SELECT count(DISTINCT {key}), count(DISTINCT ({key}, model)) FROM loaded WHERE kind = 0"
    )
    return bool(ids > 2 and pairs >= 0.99 * rows and pairs >= 0.9 * models * ids)
