"""The words of the decision memo."""

from engine.analysis.checklist import Mark
from engine.analysis.notices import all_notices
from engine.analysis.report import Report
from engine.analysis.results import Results
from engine.text import numbers
from engine.text.markup import plain, strong, styled
from ui.wording import calibration, policies, segments
from ui.wording.outcomes import OPTIMISTIC, money
from ui.wording.uncertainty import money_range

FORECAST = (
    f"{strong('This is a forecast, not a result.')} It comes from past cases, and takes every catch for a success. "
    "Only a live test with a control group shows what the action really saves."
)
MARKS: dict[Mark, tuple[str, str]] = {
    "done": ("Checked", "good"),
    "problem": ("Problem", "bad"),
    "open": ("Open", "muted"),
}


def policy_sentence(results: Results) -> str:
    words, outcomes, tiers = results.words, results.outcomes, results.tiers
    act, review = (_scoring(results, cutoff) for cutoff in (results.settings.cutoff, results.settings.review_cutoff))
    rule = f"Flag every {words.case} that scores {act}" if act else "Flag nobody"
    if review:
        rule += f", and send the others that score {review} to a person"
    listed = f"{strong(f'{outcomes.flagged:,}')} of {outcomes.cases:,} {words.cases}"
    listed += f", sends {strong(f'{tiers.review.cases:,}')} to review" if tiers else ""
    caught = styled("tp", f"{results.decision.outcomes.tp:,} of {outcomes.positives:,}")
    return f"{rule}. That flags {listed} and catches {caught} {words.positives}."


def _scoring(results: Results, cutoff: float | None) -> str:
    """A rule for the scores that the user's model gives, whatever has been done to them here."""
    given, sweep = results.as_given(cutoff), results.study.given.main.sweep
    if given is None:
        return ""
    rule = f"{strong(numbers.cutoff(given))} {'or less' if sweep.lower_is_positive else 'or more'}"
    change = "repaired" if results.settings.repaired else "distorted"
    return rule if sweep is results.sweep else f"{rule} ({numbers.cutoff(cutoff)} once {change})"


def saving_note(report: Report) -> str:
    results = report.results
    decision, held = results.decision, results.plan.held_out
    against = f"It costs {money(results, decision.cost)}, against {money(results, results.plan.flag_none.cost)}."
    if held and report.is_recommended and not results.tiers:
        honest = (
            f"{strong(money(results, held.test.saving))} (95% interval: {money_range(results, held.saving_interval)})"
        )
        rows = f"{held.test.outcomes.cases:,} held-out {results.words.cases}"
        return f"{against} That is {OPTIMISTIC}. On {rows} it saves {honest}."
    interval = f"95% interval of the saving: {strong(money_range(results, results.decision.interval))}."
    if report.is_recommended and decision.saving:
        interval += " Both are optimistic: the cutoff was tuned on these same rows."
    if held and (pair := results.held_out_tiers):
        rows = f"{held.test.outcomes.cases:,} held-out {results.words.cases}"
        interval += f" On {rows} it saves {strong(money(results, pair.saving))}."
    return f"{against} {interval}"


def caution(report: Report) -> str:
    """What a manager must not miss: a better policy, and any warning."""
    results, best = report.results, report.cheapest_tiers
    warnings = [notice.message for notice in all_notices(results)]
    if not report.is_recommended:
        warnings.insert(
            0, policies.cheapest_tiers_sentence(results, best) if best else policies.recommendation(results)
        )
    return " ".join(warnings)


def assumptions(results: Results) -> list[str]:
    chosen, words = results.settings, results.words
    miss, alarm = money(results, chosen.miss_cost), money(results, chosen.false_alarm_cost)
    right = "Right decisions cost nothing."
    if chosen.hit_cost or chosen.pass_cost:
        right = (
            f"A catch costs {money(results, chosen.hit_cost)}, and rightly skipping {money(results, chosen.pass_cost)}."
        )
    found = [f"{words.miss} costs {miss}. {words.false_alarm} costs {alarm}. {right}"]
    if chosen.capacity is not None:
        found.append(
            f"The team can {'review' if results.tiers else 'handle'} {chosen.capacity:,} of these {words.cases}."
        )
    if results.tiers:
        found.append(f"A review costs {money(results, chosen.review_cost)}, and is always right.")
    if chosen.step:
        found.append(f"Cutoffs were tried in steps of {numbers.exactly(chosen.step)}.")
    found.append(f"Future {words.cases} are like these, independent of each other, and scored by the same model.")
    even, success = results.real_saving.break_even_share, "Every catch is a success."
    if even is not None:
        needs = f"must save {numbers.percent(even)} of the {words.positives} it reaches to pay for itself"
        success += f" If each flag costs {alarm}, the action {needs if even <= 1 else 'never pays'}."
    found.append(success)
    return found + ["The data is invented."] * results.study.cases.invented


def checklist_texts(report: Report, marks: dict[str, Mark]) -> dict[str, tuple[str, str]]:
    """For each item, its name and the evidence for its mark."""
    results = report.results
    chosen, models = results.settings, results.study.models
    if not report.is_recommended:
        choice = "This is not the cheapest cutoff for these costs."
    elif models.test:
        choice = f"It is the cheapest on the validation rows; {models.test.sweep.cases:,} test rows had no say."
    else:
        choice = "It is the cheapest on these rows, but none were held out."
    capacity = "No capacity was given." if chosen.capacity is None else policies.capacity_sentence(results)
    grouped = segments.segments_sentence(results, report.verdicts) if models.segments else "No segments were given."
    sized = ""
    if results.experiment:
        share = numbers.short_percent(chosen.save_share)
        sized = f"If the action saves {share}, two groups of {results.experiment.per_group:,} would show it. "
    return {
        "baseline": (
            "A baseline on the same data",
            f"Doing nothing costs {money(results, results.plan.flag_none.cost)}.",
        ),
        "matrix": ("The four outcomes", "They are on the first page."),
        "costs": (
            "Both costs written down",
            "They are under Assumptions." if marks["costs"] == "done" else "Each mistake was left at the default of 1.",
        ),
        "cutoff": ("Cutoff from costs, on validation rows", choice),
        "capacity": ("The team's capacity", plain(capacity)),
        "calibration": ("Calibration", plain(calibration.calibration_sentence(results))),
        "segments": ("Key segments", plain(grouped)),
        "live_test": ("A planned live test", f"{sized}The data cannot show that a test is arranged."),
        "version": (
            "The model's version recorded",
            "It is under Record." if chosen.model_version else "None was given.",
        ),
    }
