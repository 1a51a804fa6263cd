"""The report as a dictionary, worked out in the caller's process."""

import json
from collections.abc import Iterable
from typing import Any


def report(labels: Iterable[Any], scores: Iterable[Any], **options: Any) -> dict[str, Any]:
    """What `cutline report --json` prints for these cases. It needs no display, and does not import Qt.

    It takes what `show` takes. Raises `ValueError` for data that cannot be cases, or an option that makes no sense.
    """
    from cutline import _handover
    from cutline._call import as_value_errors, sorted_call
    from cutline._private import engine

    call = sorted_call({"labels": labels, "scores": scores, **options})
    reports = engine("analysis.report")
    with engine("files.scratch").scratch_folder() as folder, as_value_errors():
        path, reading = _handover.save(call.arrays, folder), engine("cases").Reading(**call.reading)
        results = engine("source").Source(path, None, reading, call.chosen).open().results
        found: dict[str, Any] = json.loads(json.dumps(reports.as_json(reports.complete(results))))
    return found
