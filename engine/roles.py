"""The fields of `Reading`, declared once for the command line, the import dialog and the Python functions."""

from dataclasses import dataclass
from typing import Literal

from engine.text.sentences import Control, Text, Wording


@dataclass(frozen=True)
class Role:
    field: str  # of `Reading`
    kind: Literal["column", "value", "values", "switch"]
    title: Wording  # in the dialog
    help: Wording
    name: str = ""  # of its flag, where that is not the field's
    keyword: str | None = ""  # in Python, where that is not the field's name; None: it is only for files
    metavar: str = "COLUMN"
    is_numeric: bool = False
    choices: tuple[str, ...] = ()  # the only values that it may have

    @property
    def control(self) -> Control:
        return Control(self.name or self.field, self.title)


ROLES = {
    role.field: role
    for role in (
        Role("score", "column", Text("Score"), Text("the column of scores"), keyword="scores", is_numeric=True),
        Role("label", "column", Text("True outcome"), Text("the column of true outcomes"), keyword="labels"),
        Role("count", "column", Text("Count of cases"), Text("a column that says how many cases each row stands for"),
             keyword="counts", is_numeric=True),
        Role("weight", "column", Text("Sampling weight"),
             Text("a column of sampling weights, 0 or more; fractions are fine"), keyword="weights", is_numeric=True),
        Role("amount", "column", Text("Amount at stake"), Text("a column of what is at stake in each case, 0 or more"),
             keyword="amounts", is_numeric=True),
        Role("segment", "column", Text("Segment"), Text("a column of groups to score apart"), keyword="segments"),
        Role("split", "column", Text("Validation or test"), Text('a column with the values "validation" and "test"')),
        Role("compare", "column", Text("Second score"), Text("a second model's column of scores"), is_numeric=True),
        Role("predicted", "column", Text("Predicted class"),
             Text("the column of predicted classes, where the score is the confidence in that class")),
        Role("positive", "value", Text("Positive is"), Text("the label that counts as positive"), metavar="VALUE"),
        Role("negatives", "values", Text("Negative is"), Text("a label that counts as negative"), name="negative",
             metavar="VALUE"),
        Role("against_rest", "switch", Text("All other values are negative"),
             Text("count every label but the positive one as negative")),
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
             Text("the second model's scores run the other way")),
    )
}  # fmt: skip
COLUMN_ROLES = tuple(field for field, role in ROLES.items() if role.kind == "column")


def control(field: str) -> Control:
    """For a message that tells the user what to set."""
    return ROLES[field].control
