"""A decision that is saved without its cases. docs/formats.md gives the format."""

import json
import zipfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from engine.analysis.results import Results
from engine.decisions.rules import BySegment
from engine.deployment.given_scores import taking_in_narrowed
from engine.deployment.promise import Promise, promise_of
from engine.files.atomic import replacing
from engine.files.endings import MANIFEST
from engine.files.saved.manifest import VERSION, version_of
from engine.migration import migrate_decision
from engine.release import RELEASE
from engine.stored import from_stored, to_stored
from engine.text.errors import InputError
from engine.text.sentences import ByPlace, Text


class WithoutCases(InputError):
    """The file is sound but holds no cases, so its decision can only be applied and checked."""

    def __init__(self, path: Path, promise: Promise) -> None:
        advice = ByPlace(
            Text("Use it with `cutline apply` or `cutline check`, or name the full saved work."),
            Text("It can be applied to new cases, and checked on new outcomes."),
        )
        cause = Text("{name} was saved without its cases, so it holds only the decision.", name=path.name)
        super().__init__("without_cases", cause, advice)
        self.promise = promise


@dataclass(frozen=True)
class _Stored:
    version: int
    decision: Promise
    saved_by: str = ""  # the number of the release


def save_decision(target: Path, results: Results) -> None:
    save_promise(target, promise_of(results))


def save_promise(target: Path, promise: Promise) -> None:
    stored = to_stored(_Stored(VERSION, promise, RELEASE))
    text = json.dumps(stored, indent=1, default=np.generic.item, allow_nan=False)
    with replacing(target) as draft, zipfile.ZipFile(draft, "w") as archive:
        archive.writestr(zipfile.ZipInfo(MANIFEST), text)


def promise_in(stored: Any) -> Promise | None:
    """Read a decision saved alone. Return None for other saved work, and raise `InputError` if it is unsound."""
    version = version_of(stored)
    if version not in (2, VERSION) or "decision" not in stored:
        return None
    if version == 2:
        migrate_decision(stored["decision"])
    promise = from_stored(_Stored, stored).decision
    for each in filter(None, (promise, promise.as_worked, promise.of_scores)):
        _refuse_unsound(each)
    return replace(promise, rule=taking_in_narrowed(promise.rule))


def _refuse_unsound(promise: Promise) -> None:
    measures = promise.measures
    shares = [each for each in (measures.base_rate, measures.acted, measures.listed) if each]
    shares += [each for each in (measures.recall, measures.precision, measures.auc) if each]
    if not (
        promise.rule.is_in_order
        and promise.reading.score
        and promise.reading.segment == (promise.rule.column if isinstance(promise.rule, BySegment) else None)
        and (promise.gain is None or (promise.reading.amount and promise.of_scores))
        and len(measures.bands) == len(promise.edges) + 1
        and (np.diff(promise.edges) * promise.rule.sign > 0).all()
        and all(each.size > 0 and min(each.variance, each.spread) >= 0 for each in (*shares, measures.saving))
        and all(0 <= each.value <= 1 + 1e-9 for each in shares)
        and all(band.size >= 0 and 0 <= band.rate <= 1 for band in measures.bands)
    ):
        raise InputError("inconsistent_work", Text("Its rule and its figures do not hold together."))
