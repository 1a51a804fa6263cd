"""The table of roles: what each column of a user's table is for, and the other choices in reading it.

Each row of `ROLES` is a field of `Reading`, a flag, a Python keyword and a control of the import dialog. If the row
says what its column `holds`, that column is also read, checked, split, fingerprinted and saved with the cases.

So a new column of scores, sizes or groups is one row here, and code finds it in `Cases.columns`. Counts and truths
each mean something of their own, so a new one also needs its rule in `files/reading/assembling.py`.
"""

from dataclasses import dataclass, replace
from typing import Literal

from engine.text.sentences import Control, Text, Wording

Content = Literal["scores", "truths", "counts", "sizes", "groups", "ids", "dates"]
"""Scores are finite, counts are whole and above 0, sizes are 0 or more, and groups are `Categories`.
Ids are numbers from 0 that stand in for the source's own. Dates are days, counted from 1970."""
DTYPES: dict[Content | None, str] = {
    "scores": "<f8",
    "truths": "?",
    "counts": "<i8",
    "sizes": "<f8",
    "groups": "<i4",
    "ids": "<i4",
    "dates": "<i4",
}


@dataclass(frozen=True)
class Role:
    field: str  # of `Reading`
    kind: Literal["column", "value", "values", "switch"]
    title: Wording  # in the dialog
    help: Wording
    name: str = ""  # of its flag, where that is not the field's
    keyword: str | None = ""  # in Python, where that is not the field's name; None: it is only for files
    metavar: str = "COLUMN"
    choices: tuple[str, ...] = ()  # the only values that it may have
    holds: Content | None = None  # None: the cases keep no column for it
    column: str = ""  # its name in `Cases.columns` and in saved work, so it may not be renamed
    noun: str = ""  # in the reasons for skipping a row, where that is not the field's name
    reversed_by: str = ""  # the switch that turns these scores against the main ones
    is_extra: bool = False  # it adds an analysis, and is no part of the fingerprint or of a saved decision

    @property
    def is_numeric(self) -> bool:
        return self.holds in ("scores", "counts", "sizes")

    @property
    def control(self) -> Control:
        return Control(self.name or self.field, self.title)


ROLES = {
    role.field: role
    for role in (
        Role("score", "column", Text("Score"), Text("the column of scores"), keyword="scores",
             holds="scores", column="scores"),
        Role("label", "column", Text("True outcome"), Text("the column of true outcomes"), keyword="labels",
             holds="truths", column="labels"),
        Role("count", "column", Text("Count of cases"), Text("a column that says how many cases each row stands for"),
             keyword="counts", holds="counts", column="counts"),
        Role("weight", "column", Text("Sampling weight"),
             Text("a column of sampling weights, 0 or more; fractions are fine"), keyword="weights",
             holds="sizes", column="weights"),
        Role("amount", "column", Text("Amount at stake"), Text("a column of what is at stake in each case, 0 or more"),
             keyword="amounts", holds="sizes", column="amounts"),
        Role("negative_amount", "column", Text("Amount if negative"),
             Text("a column of what is at stake if the case is negative, such as a loan's margin"),
             keyword="negative_amounts", holds="sizes", column="negative_amounts", noun="second amount"),
        Role("segment", "column", Text("Segment"), Text("a column of groups to score apart"), keyword="segments",
             holds="groups", column="segments", is_extra=True),
        Role("split", "column", Text("Validation or test"), Text('a column with "validation" or "train", and "test"'),
             holds="truths", column="is_test", is_extra=True),
        Role("compare", "column", Text("Second score"), Text("another model's column of scores; repeat it for more"),
             holds="scores", column="other_scores", noun="score to compare", reversed_by="reverse_compare",
             is_extra=True),
        Role("case_id", "column", Text("Same customer or patient"),
             Text('the column whose rows with one value are one customer or patient, or "none"'),
             keyword="case_ids", holds="ids", column="case_ids", is_extra=True),
        Role("date", "column", Text("Date"), Text("a column of dates, for results by period"), keyword="dates",
             holds="dates", column="dates", is_extra=True),
        Role("predicted", "column", Text("Predicted class"),
             Text("the column of predicted classes, where the score is the confidence in that class")),
        Role("positive", "value", Text("Positive is"), Text("the label that counts as positive"), metavar="VALUE"),
        Role("negatives", "values", Text("Negative is"), Text("a label that counts as negative"), name="negative",
             metavar="VALUE"),
        Role("against_rest", "switch", Text("All other values are negative"),
             Text("count every label but the positive one as negative")),
        Role("where", "values", Text("Only the rows with"), Text("take only the rows with this value in this column"),
             metavar="COLUMN=VALUE"),
        Role("labels", "value", Text("File of outcomes"), Text("a second table, which holds the true outcomes"),
             keyword=None, metavar="FILE"),
        Role("id", "value", Text("Match rows by"), Text("the column that names each case in both tables"),
             keyword=None),
        Role("no_outcome", "value", Text("Cases with no outcome"),
             Text("whether a case with no outcome counts as negative, or is skipped"), metavar="{negative,skip}",
             choices=("negative", "skip")),
        Role("encoding", "value", Text("Encoding"), Text("the encoding of a text file, such as cp1251"), keyword=None,
             metavar="NAME"),
        Role("sheet", "value", Text("Sheet"), Text("the sheet of a workbook"), keyword=None, metavar="NAME"),
        Role("lower_is_positive", "switch", Text("Direction"), Text("flag low scores, not high ones")),
        Role("reverse_compare", "switch", Text("Turn the second score round"),
             Text("the compared models' scores run the other way")),
    )
}  # fmt: skip
MOST_MODELS = 12
COMPARED = ("compare", *(f"compare_{place}" for place in range(2, MOST_MODELS)))
"""The roles of the compared models. All but the first are filled by repeating its flag, and have none of their own."""
OFFERED = tuple(ROLES)
"""The roles that have a flag, a keyword and a control."""
ROLES |= {
    field: replace(ROLES["compare"], field=field, name="compare", keyword=None, column=f"other_scores_{place}")
    for place, field in enumerate(COMPARED[1:], 2)
}
COLUMN_ROLES = tuple(field for field, role in ROLES.items() if role.kind == "column")
HELD = {role.column: role for role in ROLES.values() if role.holds}
"""The roles whose columns the cases hold, by the names of those columns."""


def holding(content: Content) -> list[str]:
    """List the fields of the roles whose columns hold this kind of value."""
    return [role.field for role in HELD.values() if role.holds == content]


def control(field: str) -> Control:
    """Name a role's control, for a message that tells the user what to set."""
    return ROLES[field].control
