"""This module writes the SQL that interprets the texts of the label, split and segment columns."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from engine.cases import Cases, Categories, Notice, Reading
from engine.files.columns.classes import NO, YES, Classes, choose_classes, fold, is_understood, named_values, tally
from engine.files.errors import Ambiguous, listed, quoted
from engine.files.formats.table import Fault
from engine.files.formats.workspace import Workspace
from engine.files.reading.collect import among_sql, mapped_sql
from engine.files.reading.loading import spellings
from engine.roles import control
from engine.text.sentences import ByPlace, Text

BLANK_SEGMENT = "(blank)"
_PARTS = ("validation", "valid", "val"), ("train", "training"), ("test", "testing")


@dataclass(frozen=True)
class Truth:
    positive: str | None  # as the file spells it
    is_positive: str  # SQL
    faults: list[Fault]
    classes: Classes | None = None
    has_more_classes: bool = False
    scored_rows: int | None = None  # those of the kind of a case that have a finite score, where they were counted


def truth_of(reading: Reading, space: Workspace) -> Truth:
    # A repeated header or a footer has no score, and so brings no third value.
    return truth_among(spellings("label", reading, space, counted="isfinite(score)"), reading)


def truth_among(texts: dict[str, int], reading: Reading) -> Truth:
    """Sort the label's texts into classes, given how many rows with a score each has."""
    keys = {text: fold(text) for text in texts}
    named = {fold(text) for text in named_values(reading)}
    values = tally({text: rows for text, rows in texts.items() if rows or keys[text] in named}, named)
    is_blank_negative = reading.no_outcome == "negative"
    if not values:
        return Truth(reading.positive, "false", [("false" if is_blank_negative else "true", "a missing label")])
    if is_blank_negative and reading.positive is None and len(values) == 1 and not is_understood(values):
        reading = replace(reading, positive=next(iter(values.values())).spelling)
    classes = choose_classes(values, reading)
    is_positive = among_sql("label", [text for text in texts if keys[text] in classes.positives])
    is_negative = among_sql("label", [text for text in texts if keys[text] in classes.negatives])
    is_missing = among_sql("label", [text for text in texts if keys[text] not in values])
    faults: list[Fault] = [("false" if is_blank_negative else is_missing, "a missing label")]
    if values.keys() - classes.positives - classes.negatives:
        is_neither = f"NOT {is_positive} AND NOT {is_negative} AND NOT {is_missing}"
        faults.append((is_neither, "a label that is neither positive nor negative"))
    positive = reading.positive if reading.positive in texts else classes.positive
    has_more_classes = len(values) > 2 and not is_understood(values)
    return Truth(positive, is_positive, faults, classes, has_more_classes, sum(texts.values()))


def refuse_only_positives(cases: Cases) -> None:
    """Where only the positives have an outcome, only the user knows whether the others are negative or unknown."""
    if cases.reading.no_outcome is None and cases.lists_only_positives:
        raise Ambiguous(
            "only_positives",
            cases.reading,
            Text(
                "The outcomes hold {positives} positive and {negatives} negative, and {missing} more have none.",
                positives=int(cases.labels.sum()),
                negatives=int((~cases.labels).sum()),
                missing=cases.without_outcome,
            ),
            ByPlace(
                Text(
                    "If only the positives are recorded, give {option} negative. "
                    "If the other outcomes are not known, give {option} skip.",
                    option=control("no_outcome"),
                ),
                Text("Under {option}, say whether the others are negative or not known.", option=control("no_outcome")),
            ),
        )


def unknown_truth(reading: Reading, space: Workspace) -> Truth:
    """Stand in for the labels of cases without outcomes. The classes serve only to read predicted ones."""
    if reading.predicted is None:
        return Truth(reading.positive, "false", [])
    positive = fold(reading.positive or "1")
    said = tally(
        {text: rows for text, rows in spellings("predicted", reading, space, "isfinite(score)").items() if rows}
    )
    negatives = frozenset(map(fold, reading.negatives))
    if not negatives and is_understood([positive]):
        negatives = frozenset({"0" if positive in YES else "1"})
        positive = "1" if positive in YES else "0"
    elif not negatives and len(said.keys() - {positive}) == 1:
        negatives = frozenset(said.keys() - {positive})
    return Truth(reading.positive, "false", [], Classes(positive, frozenset({positive}), negatives))


def predicted_sql(reading: Reading, truth: Truth, space: Workspace) -> tuple[str, list[Fault]]:
    """SQL for whether the positive class was predicted, and the column's faults."""
    if truth.classes is None:
        return "false", []
    texts = spellings("predicted", reading, space, counted="isfinite(score)")
    positives, negatives = truth.classes.positives | {fold(truth.classes.positive)}, truth.classes.negatives
    values = tally({text: rows for text, rows in texts.items() if rows}, positives | negatives)
    if truth.has_more_classes or (len(values) > 2 and not is_understood(values)):
        raise Ambiguous(
            "confidence_of_many",
            reading,
            Text("With more than two classes, the confidence in one does not give the probability of another."),
            Text("Export the positive class's probability, and leave out {option}.", option=control("predicted")),
        )
    if is_understood(positives | negatives):
        positives, negatives = (YES, NO) if positives <= YES else (NO, YES)
    keys = {text: key for text in texts if (key := fold(text)) in values}
    # A model whose classes were never named calls them LABEL_0 and LABEL_1.
    keys = {text: key if key in positives | negatives else key.removeprefix("label_") for text, key in keys.items()}
    if set(keys.values()) - positives - negatives:
        raise Ambiguous(
            "unknown_prediction",
            reading,
            Text(
                "The column {column} holds {values}, which are not the classes of the label.",
                column=quoted(reading.predicted or ""),
                values=listed(value.spelling for value in values.values()),
            ),
            Text("Write the classes alike in both, or name another column with {option}.", option=control("predicted")),
        )
    is_positive = among_sql("predicted", [text for text, key in keys.items() if key in positives])
    return is_positive, [(f"NOT {among_sql('predicted', list(keys))}", "a missing predicted class")]


def split_sql(reading: Reading, space: Workspace) -> tuple[str, list[Fault]]:
    """SQL for whether a row is a test row, and the split's faults."""
    texts = spellings("split", reading, space)
    validation, training, test = ([text for text in texts if fold(text) in part] for part in _PARTS)
    if not validation and all(text in training + test or not text.strip() or text == reading.split for text in texts):
        validation = training
    if not validation or not test:
        raise Ambiguous(
            "unknown_split",
            reading,
            Text(
                '{option} needs "validation" or "train", and "test", but {column} holds {values}.',
                option=control("split"),
                column=quoted(reading.split or ""),
                values=listed(texts),
            ),
            Text("Rename the values, or name another column."),
        )
    is_neither = f"NOT {among_sql('split', validation + test)}"
    return among_sql("split", test), [(is_neither, "a split that is neither validation nor test")]


def training_notices(reading: Reading, space: Workspace) -> tuple[Notice, ...]:
    """Warn where the training rows stand in for validation rows."""
    if reading.split is None or any(fold(text) in _PARTS[0] for text in spellings("split", reading, space)):
        return ()
    text = Text(
        "The cutoff is chosen on the train rows. If the model learned from them, they flatter it, "
        "so go by the test rows."
    )
    return (Notice("chosen_on_training_rows", text),)


def group_sql(role: str, reading: Reading, space: Workspace) -> tuple[list[str], str]:
    """The names of a column's groups, and SQL for a row's index among them."""
    names, codes = named_groups(spellings(role, reading, space))
    return names, mapped_sql(role, codes, space)


def named_groups(texts: Iterable[str]) -> tuple[list[str], dict[str, int]]:
    """Return the names of the groups that these texts spell, and each text's index among them."""
    name_of = {text: " ".join(text.split()) or BLANK_SEGMENT for text in texts}
    codes = {name: code for code, name in enumerate(sorted(set(name_of.values())))}
    return list(codes), {text: codes[name] for text, name in name_of.items()}


def used_groups(codes: NDArray[np.int32], names: list[str]) -> Categories:
    """Leave out the names that only skipped rows have."""
    used = np.zeros(len(names), np.bool_)
    used[codes] = True
    codes = codes if used.all() else (np.cumsum(used, dtype=np.int32) - 1)[codes]
    return Categories(codes, tuple(compress(names, used)))
