"""The checks before a decision, each marked only from what these results really show."""

import hashlib
from typing import Literal

from engine.analysis.report import Report
from engine.cases import Cases
from engine.decisions.costs import Costs

Mark = Literal["done", "problem", "open"]


def checklist(report: Report) -> dict[str, Mark]:
    results = report.results
    chosen, models, calibration = results.settings, results.study.models, results.study.main.calibration
    has_costs = chosen.costs != Costs() or bool(chosen.currency)
    is_judged = calibration and not chosen.repaired and (calibration.is_close or calibration.is_clearly_off)
    return {
        "baseline": _mark(True, results.decision.saving < 0),
        "matrix": "done",
        "costs": _mark(has_costs),
        "cutoff": _mark(has_costs and models.test is not None and report.is_recommended),
        "capacity": _mark(chosen.capacity is not None, results.decision.over_capacity > 0),
        "calibration": _mark(bool(is_judged), bool(calibration and calibration.is_clearly_off)),
        "segments": _mark(bool(report.verdicts), any(verdict.is_weak for verdict in report.verdicts.values())),
        "live_test": "open",  # no data set can show that one has been arranged
        "version": _mark(bool(chosen.model_version)),
    }


def _mark(was_checked: bool, went_badly: bool = False) -> Mark:
    return "open" if not was_checked else "problem" if went_badly else "done"


def fingerprint(cases: Cases) -> str:
    """The start of the SHA-256 of the scores, labels and counts, so the same cases match in any file format."""
    digest = hashlib.sha256()
    for column, kind in ((cases.scores, "<f8"), (cases.labels, "u1"), (cases.counts, "<i8")):
        if column is not None:
            digest.update(column.astype(kind, order="C", copy=False).data)
    return digest.hexdigest()[:16]
