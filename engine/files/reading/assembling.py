"""This module builds the cases from a table whose columns have all been chosen."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Bools, Floats, Ints
from engine.cases import LARGEST_WEIGHT, MOST_CASES, Cases, Reading, Skipped
from engine.files import limits
from engine.files.columns.assignment import untidy_headings
from engine.files.columns.number_styles import Spelling, Style, number_sql
from engine.files.columns.profiles import TableSample
from engine.files.errors import Ambiguous, quoted
from engine.files.formats.querying import text_sql
from engine.files.formats.table import EMPTY, Fault, SourceTable
from engine.files.formats.totals import SURE
from engine.files.formats.workspace import Workspace
from engine.files.reading.case_ids import id_column, numbered, repeating_ids
from engine.files.reading.categories import (
    Truth,
    group_sql,
    predicted_sql,
    split_sql,
    training_notices,
    truth_of,
    unknown_truth,
    used_groups,
)
from engine.files.reading.collect import Output, collect
from engine.files.reading.dates import are_all_standard, date_sql, days_sql, seem_standard
from engine.files.reading.held import cell_names
from engine.files.reading.label_codes import are_all_foreseen, coded_sql
from engine.files.reading.loaded_cells import PACKED, packed_sql
from engine.files.reading.loading import Loaded, load_rows
from engine.files.reading.oddities import refuse_second_header, settle_totals
from engine.files.reading.score_values import as_meant, codes_among, from_confidence
from engine.roles import COLUMN_ROLES, ROLES, control, holding
from engine.skipped import A_TOTAL, NO_SCORE, Reasons
from engine.text.errors import InputError
from engine.text.sentences import Text, Wording

if TYPE_CHECKING:
    from engine.deployment.promise import Promise


def assemble(
    path: Path,
    table: SourceTable,
    reading: Reading,
    survey: TableSample,
    space: Workspace,
    promise: "Promise | None" = None,
) -> Cases:
    """Where `reading` has no label, these are new cases: their labels are all False, and no weight is required.

    Codes such as 999 are skipped. With the `promise` of a decision, scores on another scale are refused.
    """
    is_new = reading.label is None
    ids = id_column(reading, table)
    loaded = _load(table, replace(reading, case_id=ids), survey, space)
    notices = loaded.table.notices + settle_totals(loaded, space, has_label=reading.label is not None)
    truth = unknown_truth(reading, space) if reading.label is None else truth_of(reading, space)
    if not (is_new or (promise and promise.gain)):
        _fill_amounts(reading, truth, space)
    outputs, faults = _outputs_and_faults(loaded, reading, truth, space)
    groups = {role: group_sql(role, reading, space) for role in holding("groups") if getattr(reading, role) is not None}
    outputs |= {role: Output(sql, np.int32) for role, (_, sql) in groups.items()}
    if ids:
        outputs |= repeating_ids(ids, reading, loaded, space)
    if reading.date is not None:
        outputs["date"], undated = days_sql(reading, space)
        faults += undated
    if reading.count is not None:
        _refuse_fractions(reading, space)

    arrays, skipped, row_numbers = collect(loaded, outputs, faults, space, with_places=is_new)
    if "predicted" not in arrays and (code_sql := _screened_sql(promise, arrays) if promise else _codes_sql(arrays)):
        faults.append((code_sql, NO_SCORE))
        arrays, skipped, row_numbers = collect(loaded, outputs, faults, space, with_places=is_new)
    if is_new and "weight" in arrays:
        _fill_weights(arrays)
    if not len(arrays["score"]):
        raise Ambiguous("no_usable_rows", reading, nothing_usable(path, skipped), *_columns_used(reading, table))
    for role in arrays.keys() & holding("scores"):
        arrays[role] = as_meant(arrays[role], table[getattr(reading, role)], loaded.table, space)
    if "predicted" in arrays:
        arrays["score"] = from_confidence(arrays["score"], arrays.pop("predicted"), reading)
    if "split" in arrays:
        _refuse_one_part(arrays["split"], reading)
        notices += training_notices(reading, space)
    settle_sizes(arrays, reading)
    if "case_id" in arrays:
        arrays["case_id"], reading = numbered(arrays["case_id"]), replace(reading, case_id=ids)
        if arrays["case_id"].max() + 1 == len(arrays["score"]) and "count" not in arrays:
            del arrays["case_id"]
    columns = arrays | {role: used_groups(arrays[role], names) for role, (names, _) in groups.items()}
    return Cases(
        path.name or path.resolve().name,
        columns={ROLES[role].column: column for role, column in columns.items()},
        reading=replace(reading, positive=truth.positive, headings=untidy_headings(reading, table)),
        skipped=skipped,
        notices=notices,
        path=path,
        row_numbers=row_numbers,
    )


def _codes_sql(arrays: dict[str, NDArray[Any]]) -> str:
    """SQL for whether any of a row's scores is a code. It is empty where none is."""
    roles = [role for role in holding("scores") if role in arrays]
    return " OR ".join(f""""{role}" = '{code!r}'::DOUBLE""" for role in roles for code in codes_among(arrays[role]))


def _screened_sql(promise: "Promise", arrays: dict[str, NDArray[Any]]) -> str | None:
    """SQL for whether a row's score is a code, if any is. Raises `InputError` for scores on another scale."""
    from engine.deployment.scale import screened

    scores = arrays["score"]
    if not len(scores):
        return None
    sizes = [np.nan_to_num(arrays[role]) for role in ("count", "weight") if role in arrays]
    is_score = screened(promise.of_scores or promise, scores, np.prod(sizes, axis=0) if sizes else None)
    if is_score.all():
        return None
    low, high = float(scores[is_score].min()), float(scores[is_score].max())
    within = np.unique(scores[~is_score & (scores > low) & (scores < high)]).tolist()
    tests = [
        f"score < '{low!r}'::DOUBLE",
        f"score > '{high!r}'::DOUBLE",
        *(f"score = '{each!r}'::DOUBLE" for each in within),
    ]
    return " OR ".join(tests)


def _fill_amounts(reading: Reading, truth: Truth, space: Workspace) -> None:
    """A column of losses is blank for the negatives. Skipping those would leave one class, so they get 0."""
    is_case = " AND ".join(["kind = 0", *(f"NOT ({sql})" for sql, _ in truth.faults)])

    def has_any(role: str, of_class: str) -> bool:
        query = f"SELECT 1 FROM loaded WHERE {is_case} AND {of_class} AND isfinite({role}) AND {role} > 0 LIMIT 1"
        return bool(space.rows(query))

    for role, other in (("amount", f"NOT {truth.is_positive}"), ("negative_amount", truth.is_positive)):
        if getattr(reading, role) is not None and not has_any(role, other) and has_any(role, f"NOT ({other})"):
            space.rows(f"UPDATE loaded SET {role} = 0 WHERE {other} AND isnan({role})")


def _fill_weights(arrays: dict[str, NDArray[Any]]) -> None:
    """The weights of new cases serve only to notice a drift, so an unusable one counts as the average."""
    weights = arrays["weight"]
    is_known = ~np.isnan(weights)
    if weights[is_known].any():
        weights[~is_known] = weights[is_known].mean()
    else:
        del arrays["weight"]


def _load(table: SourceTable, reading: Reading, survey: TableSample, space: Workspace) -> Loaded:
    """Load the rows in the quick ways that the first ones allow, and once more if a later row belies those."""
    columns = {role: table[name] for role in COLUMN_ROLES if (name := getattr(reading, role)) is not None}
    spelling = Spelling(table, survey, space)
    numeric = [role for role in columns if ROLES[role].is_numeric]
    styles = {role: spelling.style(columns[role], is_whole=role == "count") for role in numeric}

    def load(styles: dict[str, Style], is_standard: bool, coded: str | None) -> Loaded:
        cells = {
            role: number_sql(each, styles[role]) if role in styles else text_sql(each) for role, each in columns.items()
        }
        if "case_id" in cells:
            cells["case_id"] = f"hash({cells['case_id']})"
        if "date" in cells:
            cells["date"] = date_sql(cells["date"], is_standard=is_standard)
        if coded:
            cells["label"] = coded
        if not table.is_for_list:
            return load_rows(table, cells, space)
        if len(table.columns) > limits.WIDE:
            cells[PACKED] = packed_sql(table.columns)
            return space.in_little_memory(lambda: load_rows(table, cells, space))
        for column, cell in zip(table.columns, cell_names(table.names, reading).values(), strict=True):
            # Of a new case that cannot be scored, the score is shown as it was written.
            is_score, is_whole = column.name == reading.score, column.part_of is None or column.name == reading.count
            if (reading.predicted or not reading.label) if is_score else is_whole:
                cells.setdefault(cell, text_sql(column))
        return space.in_little_memory(lambda: load_rows(table, cells, space))

    is_standard = "date" in columns and seem_standard(columns["date"])
    coded = coded_sql(columns["label"]) if "label" in columns else None
    hoped = styles, is_standard, coded
    loaded = load(*hoped)
    spoiled = [role for role in numeric if space.rows(f'SELECT 1 FROM loaded WHERE "{role}" IS NULL LIMIT 1')]
    if "score" in spoiled:
        refuse_second_header(loaded.table, reading, space)
    rechecked = styles | {role: spelling.rechecked(columns[role], styles[role]) for role in spoiled}
    found = rechecked, is_standard and are_all_standard(space), coded if coded and are_all_foreseen(space) else None
    return loaded if found == hoped else load(*found)


def _outputs_and_faults(
    loaded: Loaded, reading: Reading, truth: Truth, space: Workspace
) -> tuple[dict[str, Output], list[Fault]]:
    outputs = {"label": Output(truth.is_positive, np.bool_)}
    faults: list[Fault] = [(f"kind = {EMPTY}", None), *loaded.table.kind_faults, (f"kind = {SURE}", A_TOTAL)]

    def add_numbers(role: str) -> None:
        if getattr(reading, role) is not None:
            outputs[role], noun = Output(f'"{role}"', np.float64), ROLES[role].noun or role.replace("_", " ")
            faults.append((f'"{role}" IS NULL', f"{'an' if noun[0] in 'aeiou' else 'a'} {noun} that is not a number"))
            faults.append((f'isnan("{role}")', f"a missing {noun}"))
            faults.append((f'isinf("{role}")', f"an infinite {noun}"))
            if ROLES[role].holds == "sizes":
                faults.append((f'"{role}" < 0', f"a negative {noun}"))

    def add_truths(role: str, sql: str, own_faults: list[Fault]) -> None:
        outputs[role] = Output(sql, np.bool_)
        faults.extend(own_faults)

    add_numbers("score")
    if truth.scored_rows == loaded.rows:  # no row has any fault so far, and the tests are half the collecting
        faults.clear()
    faults += truth.faults
    if reading.predicted is not None:
        add_truths("predicted", *predicted_sql(reading, truth, space))
    for role in holding("scores")[1:]:
        add_numbers(role)
    if reading.split is not None:
        add_truths("split", *split_sql(reading, space))
    add_numbers("count")
    if reading.count is not None:
        faults += [('"count" < 0', "a count that is negative or not a whole number"), ('"count" = 0', None)]
    if reading.label is None and reading.weight is not None:
        usable = f"CASE WHEN weight BETWEEN 0 AND {LARGEST_WEIGHT} THEN weight ELSE 'nan'::DOUBLE END"
        return outputs | {"weight": Output(usable, np.float64)}, faults
    for role in holding("sizes"):
        add_numbers(role)
    return outputs, faults


def _refuse_fractions(reading: Reading, space: Workspace) -> None:
    """Skipping them could drop a whole class, as when only the negatives were sampled."""
    [(least,)] = space.rows('SELECT min("count") FROM loaded WHERE kind = 0 AND "count" <> floor("count")')
    if least is not None:
        raise Ambiguous(
            "fractional_counts",
            reading,
            Text(
                "The column {column} holds fractions, such as {value}, so it does not count cases.",
                column=quoted(reading.count or ""),
                value=least,
            ),
            Text("If it holds sampling weights, name it with {option} instead.", option=control("weight")),
        )


def settle_sizes(arrays: dict[str, NDArray[Any]], reading: Reading) -> None:
    """Refuse weights, amounts and counts that are past their limits, and make the counts whole numbers."""
    for role in holding("sizes"):
        if role in arrays and arrays[role].max() > LARGEST_WEIGHT:
            raise Ambiguous(
                "too_large",
                reading,
                Text(
                    "The column {column} holds a number above {limit}, which is the limit.",
                    column=quoted(getattr(reading, role)),
                    limit=LARGEST_WEIGHT,
                ),
                Text("Check that {option} names the right column.", option=control(role)),
            )
    if "weight" in arrays and not arrays["weight"].any():
        raise Ambiguous(
            "no_weight",
            reading,
            Text("Every weight in the column {column} is 0, so no case counts.", column=quoted(reading.weight or "")),
            Text("Check that {option} names the right column.", option=control("weight")),
        )
    if "count" in arrays:
        arrays["count"] = _whole_counts(arrays["count"])


def _refuse_one_part(is_test: Bools, reading: Reading) -> None:
    if is_test.all() or not is_test.any():
        part = "validation" if is_test.all() else "test"
        raise Ambiguous(
            "empty_split",
            reading,
            Text("No usable row has {value} in the column {column}.", value=part, column=quoted(reading.split or "")),
            Text("Mark both validation and test rows, or leave out {option}.", option=control("split")),
        )


def _whole_counts(counts: Floats) -> Ints:
    if counts.max() > MOST_CASES or counts.sum() > MOST_CASES:
        raise InputError(
            "too_many_cases",
            Text("The counts add up to more than {limit} cases, which is the limit.", limit=MOST_CASES),
            Text("Check that {option} names the column of counts.", option=control("count")),
        )
    return counts.astype(np.int64)


def nothing_usable(path: Path, skipped: tuple[Skipped, ...]) -> Wording:
    if not skipped:
        return Text("{file} has no usable rows: every count is 0.", file=path.name)
    return Text("{file} has no usable rows: {reasons}.", file=path.name, reasons=Reasons(skipped))


def _columns_used(reading: Reading, table: SourceTable) -> tuple[Wording, ...]:
    label, score = quoted(reading.label or ""), quoted(reading.score or "")
    if reading.label is None:
        option = control("score")
        return (
            Text("The score was read from {score}. Name another column with {option}.", score=score, option=option),
        )
    mend = Text(
        "Mend them, or name other columns with {label} and {score}.", label=control("label"), score=control("score")
    )
    if cell := next(filter(None, table[reading.score or ""].head), None):
        used = Text(
            "The label was read from {label} and the score from {score}, which holds {cell}.",
            label=label,
            score=score,
            cell=quoted(cell),
        )
        return used, mend
    return (
        Text("The label was read from {label} and the score from {score}.", label=label, score=score),
        Text("If the scores are formulas, open the file in a spreadsheet program and save it again."),
        mend,
    )
