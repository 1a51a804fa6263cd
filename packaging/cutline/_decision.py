"""A decision in the caller's process: choosing it, opening it, and what can be done with it."""

import json
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cutline import _notebook
from cutline._private import as_value_errors, engine, ui

if TYPE_CHECKING:  # numpy is not needed to start the command line
    import numpy as np
    from numpy.typing import NDArray

    from cutline._call import Call

_PLACING = {"cutoff", "review_cutoff", "segment_cutoffs"}
_WARNED = ("score_shift", "other_segments", "chosen_rows")
_UNUSABLE = "Cases with a missing or unusable value are not flagged. There are {:,}."
_APPLY_SETTINGS = ("capacity", "seed")


class Decision:
    """A decision is a rule for flagging cases, with the costs behind it and what it promises.

    Get one from `decide` or `load`. It prints as its sentence, and a notebook shows its picture too.

    >>> decision = cutline.decide(past, label="left", score="risk", cutoff=0.3)
    >>> print(decision)
    Flag each case whose "risk" is 0.3 or more.
    """

    def __init__(self, promise: Any, work: Any = None) -> None:
        self._promise, self._work = promise, work

    @property
    def cutoff(self) -> float | None:
        """The cutoff on the model's own scores, or in money for a rule by expected gain. None flags nobody.

        >>> cutline.decide(labels, scores, cutoff=0.3).cutoff
        0.3
        """
        cutoff = self._promise.rule.cutoff
        return None if cutoff is None else float(cutoff)

    @property
    def sentence(self) -> str:
        """The rule in words and, given costs and the cases, the saving to expect.

        >>> cutline.decide(labels, scores, cutoff=0.3, action="Call").sentence
        'Call each case whose "score" is 0.3 or more.'
        """
        said = ui("wording.deployment").decision_sentence(self._promise, self._work and self._work.results)
        return str(engine("text.markup").plain(said))

    def report(self) -> dict[str, Any]:
        """Return what `cutline report --json` prints for this decision, which must have its cases.

        >>> decision.report()["at_cutoff"]["tp"]
        3
        """
        if self._work is None:
            raise ValueError("This decision was saved without its cases, so it has no report.")
        return _report_of(self._work)

    def save(self, path: str | PathLike[str], *, without_cases: bool = False) -> None:
        """Write a .cutline file, for `load`, the window and the command line.

        It holds the columns that the decision uses, and no others. `without_cases` leaves those out too.

        >>> decision.save("calls.cutline", without_cases=True)
        """
        target = Path(path)
        if target.suffix.lower() != ".cutline":
            raise ValueError(f"The name must end in .cutline, and {target.name!r} does not.")
        with as_value_errors():
            if without_cases or self._work is None:
                engine("files.saved.without_cases").save_promise(target, self._promise)
            else:
                engine("files.saved.archive").save_work(target, self._work)

    def apply(self, scores: Iterable[Any], *, reviewed: bool = False, **options: Any) -> "NDArray[np.bool_]":
        """Return whether each new case is flagged, in their order, as `cutline apply` would have it.

        Give the model's own scores, with `amount` or `segment` if the rule needs them. Or give a frame with the
        decision's columns, and name any that differs, as in `score="p"`. `capacity` and `seed` change a draw from a
        tie. With `reviewed`, the cases that go to a person are True too.

        A missing score, or a code such as 999, is not flagged and gives a warning. So does a drift of the scores.
        Raises `ValueError` for scores on another scale.

        >>> decision.apply([0.95, 0.05]).tolist()
        [True, False]
        """
        import numpy as np

        from cutline._call import is_frame, sorted_call

        is_table = is_frame(scores) and (len(scores.columns) > 1 or "score" in options)  # type: ignore[attr-defined]
        call = sorted_call({} if is_table else {"scores": scores}, options, scores if is_table else None)
        _refuse_settings(call, _APPLY_SETTINGS)
        flags = np.zeros(call.rows, np.bool_)
        if not call.rows:
            return flags
        with call.handed_over() as (path, asked):
            promise = replace(self._reading_from(call), settings=self._promise.settings.replace(**call.chosen))
            try:
                cases = engine("files.reading.new_cases").read_new_cases(path, promise, asked)
            except engine("text.errors").InputError as error:
                if error.code != "no_usable_rows":
                    raise
                warnings.warn(_UNUSABLE.format(call.rows), stacklevel=2)
                return flags
            applied = engine("deployment.applying").Applied(promise, cases, seed=promise.settings.preparation.seed)
            flags[cases.source_rows - 1] = applied.tiers <= int(reviewed)
        for warning in _warnings_of(applied):
            warnings.warn(warning, stacklevel=2)
        return flags

    def check(
        self,
        labels: Iterable[Any],
        scores: Iterable[Any] | None = None,
        *,
        acted: bool | None = None,
        control: str | None = None,
        **options: Any,
    ) -> dict[str, Any]:
        """Return what `cutline check --json` prints for later cases and their outcomes.

        Give labels and scores, or a frame with the decision's columns. `acted` says whether the flagged cases were
        acted on, and `control` names a frame's column that marks a control group.

        >>> decision.check(past, acted=False)["verdict"] in ("holds", "unclear", "worse")
        True
        """
        from cutline._call import call_with_outcomes

        call = call_with_outcomes(labels, scores, options)
        _refuse_settings(call, ("base_rate",))
        if control is not None and call.frame is None:
            raise ValueError("control names a column, so give the cases as a frame.")
        promise, checking = self._reading_from(call), engine("deployment.checking")
        with call.handed_over() as (path, asked):
            reader = engine("files.reading.later_cases")
            cases, everyone = reader.read_outcomes(path, promise, replace(asked, segment=control))
            found = checking.check(promise, cases, was_acted_on=acted, everyone=everyone, **call.chosen)
            return _as_printed(checking.as_json(found))

    def sql(self, **columns: str) -> str:
        """Return the rule as one SQL expression that gives 'act', 'review' or 'ignore', after some comment lines.

        Name any column that the database calls otherwise: `score`, `amount`, `negative_amount` or `segment`.

        >>> import sqlite3
        >>> query = f"SELECT {decision.sql(score='p')} FROM (SELECT 0.95 AS p)"
        >>> database = sqlite3.connect(":memory:")
        >>> database.execute(query).fetchone()
        ('act',)
        >>> database.close()
        """
        reading = self._promise.reading
        for role in columns:
            if role not in ("score", "amount", "negative_amount", "segment") or not getattr(reading, role):
                raise TypeError(f"This decision has no column for {role!r}.")
        headings = tuple(each for each in reading.headings if " ".join(each.split()) not in columns.values())
        reading = replace(reading, headings=headings, **columns)
        with as_value_errors():
            return str(ui("wording.sql").sql_text(replace(self._promise, reading=reading)))

    def __repr__(self) -> str:
        return self.sentence

    def _repr_html_(self) -> str:
        results = self._work and self._work.results
        models = ui("wording.models").models_table(results) if results and results.study.models.compared else None
        rows = [models.columns, *(row.cells for row in models.rows)] if models else []
        return _notebook.as_html(self.sentence, self._picture, rows)

    @cached_property
    def _picture(self) -> bytes | str:
        return _notebook.picture(self.save) if self._work else ""

    def _reading_from(self, call: "Call") -> Any:
        """Return the promise with its columns named as this call names them."""
        reading = self._promise.reading
        if reading.segment:
            if call.frame is None and "segment" not in call.reading:
                raise ValueError(
                    f'This decision has a cutoff for each "{reading.segment}". Give segments, one for each score.'
                )
            reading = replace(reading, segment=call.reading.get("segment", reading.segment))
        if call.frame is None:
            reading = replace(reading, predicted=None)
        return replace(self._promise, reading=reading)


def decide(labels: Iterable[Any], scores: Iterable[Any] | None = None, **options: Any) -> Decision:
    """Choose a cutoff for these cases: the recommended one for the costs, unless `cutoff` gives a number or a goal.

    Give the true labels and the scores as lists, arrays or series, and any other column likewise, as in `amount=`.
    Or give a pandas or polars frame, and name its columns. Every option is a flag of the command line, with
    underscores. Raises `ValueError` for data that cannot be cases, or with neither costs nor a cutoff.

    >>> cutline.decide(labels, scores, miss_cost=60, false_alarm_cost=15).cutoff
    0.4
    >>> cutline.decide(past, label="left", score="risk", miss_cost=60, false_alarm_cost=15).cutoff
    0.4
    """
    from cutline._call import call_with_outcomes

    call = call_with_outcomes(labels, scores, options)
    if not call.chosen.keys() & _PLACING:
        call.chosen["cutoff"] = "cheapest" if "rank_by" in call.chosen else "recommended"
    return _decision_of(_work_of(call))


def load(path: str | PathLike[str]) -> Decision:
    """Open the decision in a .cutline file, with or without its cases. Raises `ValueError` for any other file.

    >>> decision.save("calls.cutline")
    >>> cutline.load("calls.cutline").cutoff
    0.4
    """
    with as_value_errors():
        return Decision(*engine("source").open_with_work(Path(path)))


def report(labels: Iterable[Any], scores: Iterable[Any] | None = None, **options: Any) -> dict[str, Any]:
    """Return what `cutline report --json` prints for these cases. It takes what `decide` takes.

    >>> cutline.report(labels, scores, miss_cost=60, false_alarm_cost=15)["recommendation"]["cutoff"]
    0.4
    """
    from cutline._call import call_with_outcomes

    return _report_of(_work_of(call_with_outcomes(labels, scores, options)))


def apply(
    decision: Decision | str | PathLike[str], scores: Iterable[Any], *, reviewed: bool = False, **options: Any
) -> "NDArray[np.bool_]":
    """Return whether a decision, or the one in a .cutline file, flags each new case. See `Decision.apply`.

    >>> decision.save("calls.cutline")
    >>> cutline.apply("calls.cutline", [0.95, 0.05]).tolist()
    [True, False]
    """
    return (decision if isinstance(decision, Decision) else load(decision)).apply(scores, reviewed=reviewed, **options)


def _warnings_of(applied: Any) -> Iterator[str]:
    skipped = applied.cases.skipped
    if codes := sum(group.rows for group in skipped if group.reason == engine("skipped").NO_SCORE):
        yield f"Codes in place of a score are not flagged. There are {codes:,}."
    if unusable := sum(group.rows for group in skipped) - codes:
        yield _UNUSABLE.format(unusable)
    yield from (each.text.written("python") for each in applied.warnings if each.code in _WARNED)


def _work_of(call: "Call") -> Any:
    if call.frame is None:
        with as_value_errors():
            reading = engine("cases").Reading(**call.reading)
            if cases := engine("files.reading.clean_arrays").clean_cases(call.arrays, reading):
                return engine("source").Source(chosen=call.chosen).of_cases(cases)
    with call.handed_over() as (path, reading):
        return engine("source").Source(path, None, reading, call.chosen).open()


def _decision_of(work: Any) -> Decision:
    with as_value_errors():
        return Decision(engine("deployment.promise").promise_of(work.results), work)


def _report_of(work: Any) -> dict[str, Any]:
    reports = engine("analysis.report")
    with as_value_errors():
        return _as_printed(reports.as_json(reports.complete(work.results)))


def _as_printed(found: dict[str, Any]) -> dict[str, Any]:
    printed: dict[str, Any] = json.loads(json.dumps(found))
    return printed


def _refuse_settings(call: "Call", allowed: tuple[str, ...]) -> None:
    if others := sorted(call.chosen.keys() - allowed):
        raise TypeError(f"{others[0]} is part of the decision. To change it, call decide again.")
