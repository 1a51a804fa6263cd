"""Turn a user's file into cases."""

from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from engine.cases import Cases, Reading, TableFile
from engine.files.columns import assignment
from engine.files.columns.classes import choose_classes
from engine.files.columns.confidence import confidence_scale
from engine.files.columns.profiles import TableSample
from engine.files.digest import digesting
from engine.files.errors import Ambiguous
from engine.files.formats.querying import text_sql
from engine.files.formats.table import EMPTY, SourceTable
from engine.files.formats.workspace import Workspace
from engine.files.reading.assembling import assemble, nothing_usable
from engine.files.reading.categories import refuse_only_positives
from engine.files.reading.chosen_rows import may_be_stacked, refuse_long_form, refuse_stacked
from engine.files.reading.grouped import missed_count
from engine.files.reading.held import HeldRows
from engine.files.reading.joining import opened_whole
from engine.files.reading.loading import load_rows, spellings
from engine.files.reading.oddities import refuse_second_header
from engine.progress import Progress, unwatched
from engine.roles import control
from engine.text.errors import InputError
from engine.text.sentences import Text

_GLANCE = 4096  # rows that nearly always show that the scores are ordinary


def read_cases(
    path: Path,
    reading: Reading,
    progress: Progress = unwatched,
    held: HeldRows | None = None,
    *,
    is_read_once: bool = False,
) -> Cases:
    """Read every row of the file as a case, or count it as skipped.

    Raises `Ambiguous` where the user must choose, and `InputError` for any other bad input.
    Reading again with the result's `reading` gives the same cases, and so do the rows in any other order.
    """
    with digesting(path, progress, reading.labels, is_needed=not is_read_once) as digest, ExitStack() as stack:
        is_for_figures = is_read_once and not held and not reading.labels
        table, asked, space = stack.enter_context(opened_whole(path, reading, progress, is_for_figures=is_for_figures))
        if not table.columns[0].head:
            refuse_if_rowless(path, table, space)
        survey = TableSample(table, space)
        if len(table.columns) == 1 and not survey[table.names[0]].is_numeric:
            raise InputError(
                "one_column",
                Text("The file has only one column, and a score and a label are both needed."),
                Text("Part the columns with commas, semicolons, tabs or spaces."),
            )
        asked = assignment.with_exact_names(asked, table)
        refuse_long_form(table, asked, space)
        table = replace(table, is_for_list=bool(held))
        cases = _cases(path, table, asked, survey, space)
        if count := missed_count(table, cases, survey, space):
            cases = _cases(path, table, replace(asked, count=count), survey, space)
        if asked.case_id is None and may_be_stacked(cases):
            refuse_stacked(table, asked, cases.reading, space)
        if held and "score" not in space.columns_of("loaded"):  # a look has replaced the rows that a list needs
            assemble(path, table, cases.reading, survey, space)
        refuse_only_positives(cases)
        reading = cases.reading
        unused = assignment.unused_counts(reading, table, survey) or assignment.unused_weights(reading, table, survey)
        notices = cases.notices + unused
        if reading.predicted is None and len(table.columns) > 2 and could_be_confidences(cases):
            notices += assignment.unturned_confidence(reading, survey)
        used = assignment.taken(reading) - {reading.predicted}
        others = tuple(each.name for each in table.columns if each.name not in used and each.part_of is None)
        cases = replace(cases, notices=notices, origin=TableFile(path.absolute(), others, digest()))
        if held:
            held.hold(stack, space, table, reading)
        return cases


def _cases(path: Path, table: SourceTable, asked: Reading, survey: TableSample, space: Workspace) -> Cases:
    """By the columns' names where those are plain and the values bear them out, and otherwise by the survey."""
    if asked.reverse_compare and asked.compare is None:
        text = Text("There is no second score to turn round. Name its column with {option}.", option=control("compare"))
        raise Ambiguous("nothing_to_turn", replace(asked, reverse_compare=False), text)
    plain, cases = assignment.plainly_named(asked, table), None
    if plain == asked:
        return assemble(path, table, asked, survey, space)
    if plain:
        try:
            cases = assemble(path, table, plain, survey, space)
        except Ambiguous:
            pass  # it may be the wrong question
        else:
            if _is_ordinary(cases, table):
                return cases
    try:
        reading, notices = assignment.with_label(asked, survey)
        reading = _with_score(reading, table, survey, space)
    except Ambiguous:
        refuse_second_header(table, Reading(), space)  # which would have mixed the columns
        raise
    if cases is None or reading != plain:
        cases = assemble(path, table, reading, survey, space)
    return replace(cases, notices=cases.notices + notices)


def _is_ordinary(cases: Cases, table: SourceTable) -> bool:
    """Whether the scores are mostly readable, and neither a hard prediction, a confidence nor the label's source."""
    if sum(each.rows for each in cases.skipped) > len(cases.scores) or could_be_confidences(cases):
        return False
    if len(table.columns) == 2:
        return cases.scores.min() < 0 or cases.scores.max() > 1 or _has_fractions(cases)
    is_called_score = (cases.reading.score or "").lower() == "score"
    is_in_range = is_called_score or (cases.scores.min() >= 0 and cases.scores.max() <= 1)
    is_graded = _has_fractions(cases) or (is_called_score and cases.scores.max() > 2)
    return is_in_range and is_graded and _classes_overlap(cases)


def _has_fractions(cases: Cases) -> bool:
    return any((scores != scores.round()).any() for scores in (cases.scores[:_GLANCE], cases.scores))


def _classes_overlap(cases: Cases) -> bool:
    for rows in (slice(_GLANCE), slice(None)):
        scores, labels = cases.scores[rows], cases.labels[rows]
        ours, theirs = scores[labels], scores[~labels]
        if len(ours) and len(theirs) and ours.min() < theirs.max() and theirs.min() < ours.max():
            return True
    return False


def could_be_confidences(cases: Cases) -> bool:
    has_more_classes = cases.reading.against_rest or bool(cases.reading.negatives)
    ranges = ((scores.min(), scores.max()) for scores in (cases.scores[:_GLANCE], cases.scores))
    return all(confidence_scale(low, high, 20 if has_more_classes else 2) for low, high in ranges)


def refuse_if_rowless(path: Path, table: SourceTable, space: Workspace) -> None:
    skipped = load_rows(table, {"first": text_sql(table.columns[0])}, space).table.skipped
    if space.rows(f"SELECT 1 FROM loaded WHERE kind <> {EMPTY} LIMIT 1"):
        return
    if skipped:
        mend = Text(
            "Give each row one cell for each name in the header, and put quotes around cells that hold the "
            "delimiter, such as numbers with decimal commas."
        )
        raise InputError("no_usable_rows", nothing_usable(path, skipped), mend)
    raise InputError(
        "empty_file", Text("{file} has no rows of data: the table is empty. Export the cases again.", file=path.name)
    )


def _with_score(reading: Reading, table: SourceTable, survey: TableSample, space: Workspace) -> Reading:
    """The score may depend on the positive class, so a doubt about that is raised first."""
    try:
        return assignment.with_score(reading, table, survey)
    except Ambiguous as error:
        load_rows(table, {"label": text_sql(table[reading.label or ""])}, space)
        values = assignment.label_values(spellings("label", reading, space), reading)
        if not values or (error.code.startswith("confidence") and not _names_classes(reading, survey)):
            raise
    classes = choose_classes(values, reading)
    return assignment.with_score(replace(reading, positive=classes.positive), table, survey, classes)


def _names_classes(reading: Reading, survey: TableSample) -> bool:
    """Whether some column may be named for a class, and so be the score once the positive one is known."""
    keys = survey[reading.label or ""].values
    return any(column.is_probability and key in column.words for column in survey.profiles for key in keys)
