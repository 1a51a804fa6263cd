"""What could go wrong, for the memo's first page: in words that need no statistics."""

from collections.abc import Collection, Iterable

from engine.analysis.checklist import checklist
from engine.analysis.notices import all_notices
from engine.analysis.recommendation import outlook_of
from engine.analysis.report import Report
from engine.analysis.results import Results
from engine.skipped import A_TOTAL, describe_skipped
from engine.text.numbers import percent, short_percent
from engine.text.sentences import paragraph, tr, tr_n
from ui.wording.periods import change_sentence, steadiness_sentence
from ui.wording.segments import MOST_WITH_FIGURES, named

GRAVE = ("reversed_scores", "one_class", "over_capacity", "late_outcomes")
MOST_NAMED = 8


def risks(report: Report, left_out: Collection[str] = ()) -> list[str]:
    """The gravest first: every problem of the checklist, and every notice but those whose codes are `left_out`."""
    results = report.results
    unwanted = (*left_out, "held_out_differs", "skipped_rows")
    notices = [each for each in all_notices(results) if each.code not in unwanted]
    problems = [
        _shifts(results),
        *(each.written("window") for each in notices if each.code in GRAVE),
        tr("It <bad>loses on the held-out rows</bad>.") if results.decision.fails_on_test_rows else "",
        _unmet(results),
        _segments(results),
        steadiness_sentence(results) if change_sentence(results) else "",
    ]
    dishonest = _calibration(results) if checklist(report.results)["calibration"] == "problem" else ""
    found = [
        *map(_problem, problems),
        _success(results),
        _operation(results),
        _problem(dishonest),
        _lost_cases(results),
        *(each.written("window") for each in notices if each.code not in GRAVE),
        _forecast(results),
    ]
    return list(filter(None, found))


def _problem(text: str) -> str:
    return text and paragraph(tr("<bad>Problem.</bad>"), text)


def _lost_cases(results: Results) -> str:
    """Describe the skipped rows, but for totals: those are no cases, so nothing is lost with them."""
    lost = tuple(group for group in results.study.cases.skipped if group.reason != A_TOTAL)
    return describe_skipped(lost).written("window") if lost else ""


def _shifts(results: Results) -> str:
    held, words = results.plan.tuning.held_out, results.words
    if not (held and held.shifts):
        return ""
    sentences = [tr("The held-out rows differ from the others by more than chance, so these figures may not hold.")]
    for name, gap in held.shifts.items():
        after, before = map(percent, gap.rates)
        change = {"before": before, "after": after, "positives": words.positives, "negatives": words.negatives}
        if name == "base_rate":
            sentences.append(tr("The share of {positives} goes from {before} to {after}.", **change))
        elif name == "recall":
            sentences.append(tr("The share of the {positives} caught goes from {before} to {after}.", **change))
        else:
            sentences.append(tr("The share of the {negatives} flagged goes from {before} to {after}.", **change))
    return paragraph(*sentences)


def _unmet(results: Results) -> str:
    decision, words, sentences = results.decision, results.words, []
    for rate, required in decision.unmet.items():
        value, least = percent(decision.outcomes.metric(rate) or 0), short_percent(required)
        gap = {"value": value, "least": least, "positives": words.positives, "negatives": words.negatives}
        if rate == "recall":
            sentences.append(tr("It catches {value} of the {positives}, short of the {least} required.", **gap))
        elif rate == "precision":
            sentences.append(tr("Of those flagged, {value} are {positives}, short of the {least} required.", **gap))
        else:
            sentences.append(tr("It leaves {value} of the {negatives} alone, short of the {least} required.", **gap))
    return paragraph(*sentences)


def _segments(results: Results) -> str:
    """The findings of `segments.segment_problems`."""
    words, sentences = results.words, []
    nouns = {"positives": words.positives, "negatives": words.negatives}
    if weak := [named(results, name) for name, verdict in results.study.segment_verdicts.items() if verdict.is_weak]:
        sentences.append(
            tr(
                "The model is clearly worse at telling {positives} from {negatives} among {groups}.",
                groups=_named(weak),
                **nouns,
            )
        )
    if groups := _gaps(results, "recall", -1):
        sentences.append(tr("It catches fewer of the {positives} among {groups}.", groups=groups, **nouns))
    elif groups := _gaps(results, "recall", 1):
        sentences.append(tr("It catches more of the {positives} among {groups}.", groups=groups, **nouns))
    if groups := _gaps(results, "false_positive_rate", 1):
        sentences.append(tr("It wrongly flags more of the {negatives} among {groups}.", groups=groups, **nouns))
    elif groups := _gaps(results, "false_positive_rate", -1):
        sentences.append(tr("It wrongly flags fewer of the {negatives} among {groups}.", groups=groups, **nouns))
    return paragraph(*sentences)


def _gaps(results: Results, rate: str, side: int) -> str:
    every = {named(results, name): getattr(each, rate) for name, each in results.segment_gaps.items()}
    gaps = {name: gap for name, gap in every.items() if gap and gap.is_clear and gap.difference * side > 0}
    if len(gaps) > MOST_WITH_FIGURES:
        return _named(gaps)
    return _named(
        tr("{segment} ({own} against {rest})", segment=name, own=percent(gap.rates[0]), rest=percent(gap.rates[1]))
        for name, gap in gaps.items()
    )


def _named(groups: Iterable[str]) -> str:
    names = list(groups)
    if len(names) <= MOST_NAMED:
        return ", ".join(names)
    return tr_n(
        "{names} and {count} more, named in the detail",
        "{names} and {count} more, named in the detail",
        len(names) - MOST_NAMED + 1,
        names=", ".join(names[: MOST_NAMED - 1]),
    )


def _calibration(results: Results) -> str:
    return tr(
        "The scores should not be read as chances: a score of 0.3 need not mean that 30% are {positives}. "
        "The figures here are counted, and do not rely on that.",
        positives=results.words.positives,
    )


def _success(results: Results) -> str:
    """Warn that an action which can fail may fail more often, and say where it stops paying."""
    share, even = results.plan.costs.success, results.decision.break_even_share
    if share == 1 or even is None or not results.assumptions.has_costs:
        return ""
    if even > 1:
        return tr("<strong>It could not pay even if the action always worked.</strong>")
    assumed = tr(
        "<strong>The action may work less often than assumed.</strong> "
        "The figures take it to work on {share} of the {positives} it reaches.",
        share=short_percent(share),
        positives=results.words.positives,
    )
    outlook = outlook_of(results.decision, results.recommendation.today)
    to_beat = outlook.share_to_beat_today or 0
    return paragraph(
        assumed,
        tr("Below {share}, today's policy is cheaper.", share=percent(to_beat)) if even < to_beat <= 1 else "",
        tr("Below {share} it loses.", share=percent(even)) if even > 0 else "",
        tr("Only a live test with a control group shows what the action really saves."),
    )


def _operation(results: Results) -> str:
    rate, positives = results.assumptions.base_rate, results.words.positives
    assumed = tr(
        "The share of {positives}, {rate}, is assumed and not measured. The ranges take it as certain.",
        positives=positives,
        rate=short_percent(rate or 0),
    )
    skewed = tr("One rare, large amount can move the saving beyond its likely range.")
    return paragraph("" if rate is None else assumed, skewed if results.plan.costs.prices.has_shares else "")


def _forecast(results: Results) -> str:
    past = tr(
        "<strong>This is a forecast, not a result.</strong> It comes from past {cases}, and holds only while new ones "
        "are like them.",
        cases=results.words.cases,
    )
    is_in_full = results.assumptions.has_costs and results.plan.costs.success == 1
    return paragraph(past, tr("Every catch counts in full, as a loss avoided.") if is_in_full else "")
