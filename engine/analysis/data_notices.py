"""These notices warn that the wrong column may have been read, or the right one the wrong way round."""

import math

from engine.analysis.study import Study
from engine.cases import Notice
from engine.counting.sweep import Sweep
from engine.roles import control
from engine.text.sentences import ByPlace, Paragraph, Plural, Text, Wording

_LEAST_ORDERS = 200
"""With fewer ways to order the labels than this, a perfect order may well be luck."""


def data_notices(study: Study) -> list[Notice]:
    if study.cases.invented:
        return []
    found = {
        "constant_scores": _constant(study),
        "label_is_prediction": _label_is_prediction(study),
        "stray_scores": _strays(study.given.main.sweep),
        "reversed_comparison": _reversed_comparison(study),
    }
    return [Notice(code, text) for code, text in found.items() if text]


def _constant(study: Study) -> Wording | None:
    sweep = study.given.main.sweep
    if sweep.last_row > 1 or sweep.cases < 2:
        return None
    return Text(
        "Every case has the score {score}, so no cutoff can tell them apart. If the scores are formulas that "
        "were never calculated, open the file in a spreadsheet program and save it again.",
        score=sweep.score(1),
    )


def _label_is_prediction(study: Study) -> Wording | None:
    sweep = study.given.main.sweep
    rarer = min(sweep.positives, sweep.negatives)
    if math.comb(sweep.cases, min(rarer, 10)) < _LEAST_ORDERS or not _is_one_cut(sweep):
        return None
    return Text(
        'One cutoff gives the column "{column}" exactly, so it may be the model\'s own prediction and not what '
        "really happened. Check it, or name another column with {option}.",
        column=study.cases.reading.label or "label",
        option=control("label"),
    )


def _is_one_cut(sweep: Sweep) -> bool:
    """Either class may come first. Rounding may have left a few cases of both at the score of the cut."""
    for first, second in ((sweep.tp, sweep.fp), (sweep.fp, sweep.tp)):
        clean = int(second.searchsorted(0, "right")) - 1
        if first[clean] == first[-1]:
            return True
        tied = first[clean + 1] - first[clean] + second[clean + 1]
        if first[clean] and first[clean + 1] == first[-1] and 20 * tied <= sweep.cases:
            return True
    return False


def _strays(sweep: Sweep) -> Wording | None:
    """A few scores above 1 among probabilities: totals in any language, or codes for a missing value."""
    low, high = sorted((0.0, sweep.sign))
    start, end = int(sweep.keys.searchsorted(low)), int(sweep.keys.searchsorted(high, "right"))
    outside = sweep.cases - int(sweep.tp[end] + sweep.fp[end] - sweep.tp[start] - sweep.fp[start])
    nearest = [abs(sweep.score(row) - 0.5) for row in (start, end + 1) if 1 <= row <= sweep.last_row]
    if not outside or 10 * outside > sweep.cases or end - start < 10 or min(nearest) < 1:
        return None
    return Plural(
        "{count} score lies far outside 0 to 1, unlike all the others. Check that it is not a total or a code.",
        "{count} scores lie far outside 0 to 1, unlike all the others. Check that they are not totals or codes.",
        outside,
    )


def _reversed_comparison(study: Study) -> Wording | None:
    name = next((name for name, each in study.given.comparisons.items() if each.is_reversed), None)
    if name is None:
        return None
    first, second = study.scores.main, study.scores.by_name[name]
    option = control("reverse_compare")
    problem = Text(
        'The scores "{first}" and "{second}" run in opposite directions, so neither is called better.',
        first=first.column,
        second=second.column,
    )
    if first.lower_is_positive != second.lower_is_positive:
        mend = ByPlace(Text("Leave out {option}.", option=option), Text("Untick {option}.", option=option))
    else:
        mend = ByPlace(
            Text("Turn the second score round with {option}.", option=option),
            Text("To compare them, tick {option} among the columns.", option=option),
        )
    return Paragraph((problem, mend))
