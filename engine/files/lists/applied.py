"""The list of new cases that a decision flags."""

import numpy as np

from engine.decisions.rules import IGNORE
from engine.deployment import control
from engine.deployment.applying import Applied
from engine.files.lists.contents import Contents, OwnColumn
from engine.files.lists.selection import TIERS


def contents_of_applied(applied: Applied) -> Contents:
    cases = applied.cases
    # A confidence was turned into the positive class's score, and stays among the source's columns as it is.
    is_turned = cases.reading.predicted is not None
    name = "score in use" if is_turned else cases.reading.score or "score"
    columns = [OwnColumn(name, cases.scores.__getitem__, is_from_source=not is_turned)]
    if applied.counts is not None:
        columns.append(OwnColumn(cases.reading.count or "count", applied.counts.__getitem__, is_from_source=True))
    ranked_by = len(columns) if applied.promise.gain else 0
    if applied.promise.gain:
        columns.append(OwnColumn("expected gain", applied.ranked.__getitem__))
    columns.append(OwnColumn("tier", applied.tiers.__getitem__, TIERS))
    if applied.promise.settings.assumptions.capacity is not None:
        columns.append(OwnColumn("capacity", applied.is_reached.__getitem__, ("beyond", "within")))
    if applied.control_share:
        columns.append(OwnColumn(control.COLUMN, applied.groups.__getitem__, control.GROUPS))
    return Contents(
        cases,
        lambda start, stop: np.flatnonzero(applied.tiers[start:stop] != IGNORE),
        tuple(columns),
        ranked_by=ranked_by,
        lower_is_positive=applied.promise.rule.lower_is_positive,
        is_source_first=True,
        has_unscored=True,
    )
