"""This module reads a column of dates. The whole column settles whether the day or the month comes first."""

import re

import numpy as np

from engine.cases import Reading
from engine.files.errors import Ambiguous, quoted
from engine.files.formats.table import Column, Fault
from engine.files.formats.workspace import Workspace, literal
from engine.files.reading.collect import Output, among_sql, mapped_sql
from engine.files.reading.loading import spellings
from engine.roles import control
from engine.text.sentences import Text

REFUSALS = ("not_dates", "day_or_month")
_STANDARD = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:.*)?")
_YEARS = 1901, 2200
_EPOCH, _NO_DAY = "DATE '1970-01-01'", "DATE 'infinity'"
_UNREAD = "a missing or unreadable date"
_IN_ONE_ORDER = [
    *("%Y-%m-%d", "%Y%m%d", "%Y-%m", "%b-%Y", "%B-%Y"),
    *(f"{start}-{year}" for start in ("%d-%b", "%d-%B", "%b-%d", "%B-%d") for year in ("%y", "%Y")),
]
_DAY_NUMBER = r"DATE '1899-12-30' + try_cast(regexp_extract(text, '^([2-6]\d{4})([.,]\d+)?$', 1) AS INTEGER)"
"""A spreadsheet writes a date that has lost its format as its number of days."""
_MEND = Text("Write the dates as year-month-day, such as 2026-03-31.")


def seem_standard(column: Column) -> bool:
    """Say whether the first cells are written as 2026-03-31, with or without a time. A cast then reads them all."""
    cells = [cell for cell in column.head if re.search("[0-9]", cell)]
    return bool(cells) and all(map(_STANDARD.fullmatch, cells))


def date_sql(text: str, *, is_standard: bool) -> str:
    """Return SQL for what is loaded of a date: its day, or else its text without the time, so that texts are few.

    The day is NULL where the cell may be a date in another form, and infinite where it has no digit.
    """
    if is_standard:
        day = f"CASE WHEN strlen({text}) = 10 OR contains({text}, ':') THEN try_cast({text} AS DATE) END"
        return f"coalesce({day}, CASE WHEN NOT regexp_matches({text}, '[0-9]') THEN {_NO_DAY} END)"
    return rf"CASE WHEN contains({text}, ':') THEN regexp_replace({text}, '[T\s,]+\d\d?:\d\d.*', '') ELSE {text} END"


def are_all_standard(space: Workspace) -> bool:
    """Say whether the cast settled every loaded date. It takes 31/03/26 12:00 for one in the year 31."""
    is_settled = f""""date" BETWEEN DATE '{_YEARS[0]}-01-01' AND DATE '{_YEARS[1]}-12-31' OR "date" = {_NO_DAY}"""
    return not space.rows(f"SELECT 1 FROM loaded WHERE ({is_settled}) IS NOT TRUE LIMIT 1")


def days_sql(reading: Reading, space: Workspace) -> tuple[Output, list[Fault]]:
    """Return each row's day, counted from 1970, and the faults of the rows that have none."""
    if space.rows('SELECT typeof("date") FROM loaded LIMIT 1') == [("DATE",)]:
        return Output(f""""date" - {_EPOCH}""", np.int32), [(f'"date" = {_NO_DAY}', _UNREAD)]
    texts = list(spellings("date", reading, space))
    parted = r"regexp_replace(trim(text), '[-/.,\s]+', '-', 'g')"

    def day(start: str) -> str:
        read = f"try_strptime({parted}, {[f'{start}-%y', f'{start}-%Y', *_IN_ONE_ORDER]})::DATE"
        read = f"coalesce({_DAY_NUMBER}, {read})"
        return f"CASE WHEN year({read}) BETWEEN {_YEARS[0]} AND {_YEARS[1]} THEN {read} - {_EPOCH} END"

    each = f"SELECT unnest([{', '.join(map(literal, texts))}]) AS text"
    found = space.rows(f"SELECT text, {day('%d-%m')}, {day('%m-%d')} FROM ({each})")
    day_first, month_first = ({row[0]: row[at] for row in found if row[at] is not None} for at in (1, 2))
    column, days = quoted(reading.date or ""), max(day_first, month_first, key=len)
    if not days or 2 * len(days) < len(texts) - 3:
        cell = quoted(next((text for text in texts if text.strip() and text not in days), ""))
        cause = Text("The column {column} holds {cell}, which cannot be read as a date.", column=column, cell=cell)
        other = Text("Check that {option} names the right column.", option=control("date"))
        raise Ambiguous("not_dates", reading, cause, _MEND, other)
    is_settled = day_first.keys() < month_first.keys() or month_first.keys() < day_first.keys()
    if day_first != month_first and not is_settled:
        cause = Text(
            "The column {column} does not settle whether the day or the month comes first in {cell}.",
            column=column,
            cell=quoted(next(text for text in texts if day_first.get(text) != month_first.get(text))),
        )
        raise Ambiguous("day_or_month", reading, cause, _MEND)
    unread = [text for text in texts if text not in days]
    faults: list[Fault] = [(among_sql("date", unread), _UNREAD)] if unread else []
    return Output(mapped_sql("date", {text: days.get(text, 0) for text in texts}, space), np.int32), faults
