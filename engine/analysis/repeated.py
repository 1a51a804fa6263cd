"""This module joins the case ids to a sweep, and tells the user of them."""

from dataclasses import replace

import numpy as np

from engine.arrays import Floats
from engine.cases import NO_CASE_ID, Cases, Notice
from engine.counting.repeats import Repeats, sampled_rows
from engine.counting.sweep import Sweep
from engine.roles import control
from engine.text.sentences import ByPlace, Paragraph, Text


def with_repeats(sweep: Sweep, scores: Floats, cases: Cases) -> Sweep:
    """`sweep` is that of these `scores`, which are of these `cases`."""
    if cases.case_ids is None:
        return sweep
    rows, amounts = sampled_rows(cases.case_ids), cases.real_amounts
    counts, weights = (
        np.ones(len(rows)) if each is None else each[rows].astype(float) for each in (cases.counts, cases.weights)
    )
    repeats = Repeats(
        customers=np.unique(cases.case_ids[rows], return_inverse=True)[1],
        positions=sweep.flagged(sweep.keys.searchsorted(scores[rows] * sweep.sign)),
        labels=cases.labels[rows],
        counts=counts,
        weights=weights,
        amounts=None if amounts is None else amounts[rows],
        cases=sweep.cases,
    )
    return replace(sweep, repeats=repeats)


def repeat_notices(cases: Cases) -> list[Notice]:
    if (ids := cases.case_ids) is None:
        return []
    column, customers = cases.reading.case_id or "case_ids", int(ids.max()) + 1
    said = Text(
        'The {rows} rows have only {ids} different values of "{column}". Rows with one value are taken as one '
        "customer or patient, so they count for less in every interval and test.",
        rows=len(ids),
        ids=customers,
        column=column,
    )
    split = Text("A random split keeps each one's rows together.")
    if cases.dates is not None:
        split = Text("If you hold out the latest rows, they include returning ones, as new rows will.")
    mend = ByPlace(
        Text("If they are unrelated, give {option} {none}.", option=control("case_id"), none=NO_CASE_ID),
        Text("If they are unrelated, clear {option} among the columns.", option=control("case_id")),
    )
    notices = [Notice("repeated_cases", Paragraph((said, mend, split)))]
    if cases.is_test is not None:
        tested, others = (np.bincount(ids[part], minlength=customers) > 0 for part in (cases.is_test, ~cases.is_test))
        if (tested & others).any():
            text = Text(
                'Some values of "{column}" are in both the validation and the test rows, which can flatter the test.',
                column=column,
            )
            notices.append(Notice("ids_in_both_parts", text))
    return notices
