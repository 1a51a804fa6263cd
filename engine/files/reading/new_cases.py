"""Read a table of new cases, which has no outcomes, so that a decision can be applied to it."""

from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from engine.cases import Cases, Reading, TableFile
from engine.deployment.promise import Promise
from engine.files.columns import assignment
from engine.files.columns.profiles import TableSample
from engine.files.digest import digesting
from engine.files.reading.assembling import assemble
from engine.files.reading.chosen_rows import refuse_long_form
from engine.files.reading.held import HeldRows
from engine.files.reading.joining import opened_whole
from engine.files.reading.later_columns import (
    as_saved,
    refuse_saved_work,
    require_amounts,
    segment_column,
    with_saved_encoding,
    with_saved_rows,
    with_saved_segments,
)
from engine.files.reading.read import refuse_if_rowless
from engine.progress import Progress, unwatched


def read_new_cases(
    path: Path, promise: Promise, asked: Reading, progress: Progress = unwatched, held: HeldRows | None = None
) -> Cases:
    """Their labels are all False. What is `asked` takes the place of what was saved, and no score is guessed.

    The weights and the amounts stay among the other columns, as they were written. A table that is `held` is read once.
    """
    saved = promise.reading
    refuse_saved_work(path)
    asked = replace(
        with_saved_encoding(saved, asked), score=asked.score or saved.score, label=None, labels=None, id=None
    )
    with digesting(path, progress, is_needed=not held) as digest, ExitStack() as stack:
        asked, of_rows = with_saved_rows(saved, asked, path, progress, are_new=True)
        table, _, space = stack.enter_context(opened_whole(path, asked, progress))
        if not table.columns[0].head:
            refuse_if_rowless(path, table, space)
        survey = TableSample(table, space)
        if promise.gain:
            require_amounts(saved, asked, table)
        else:
            saved, asked = (replace(each, amount=None, negative_amount=None) for each in (saved, asked))
        reading, notices = as_saved(saved, asked, table)
        reading = replace(reading, segment=segment_column(saved, path, table))
        refuse_long_form(table, reading, space)
        cases = assemble(path, replace(table, is_for_list=bool(held)), reading, survey, space, promise)
        cases = with_saved_segments(promise.rule, cases)
        taken = {reading.count, None if reading.predicted else reading.score}
        others = tuple(each.name for each in table.columns if each.name not in taken and each.part_of is None)
        notices = cases.notices + of_rows + notices + assignment.unused_counts(reading, table, survey)
        cases = replace(cases, notices=notices, origin=TableFile(path.absolute(), others, digest()))
        if held:
            held.hold(stack, space, table, reading)
        return cases
