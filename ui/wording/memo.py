"""The words of the decision memo."""

from engine.analysis.checklist import Mark
from engine.analysis.notices import all_notices
from engine.analysis.report import Report
from engine.analysis.results import Results
from engine.text import numbers
from engine.text.markup import plain
from engine.text.sentences import Text, paragraph, tr, tr_n
from ui.wording import calibration, policies, segments
from ui.wording.outcomes import money
from ui.wording.uncertainty import money_range

FORECAST = Text(
    "<strong>This is a forecast, not a result.</strong> It comes from past cases, and takes every catch for a success. "
    "Only a live test with a control group shows what the action really saves."
)
MARKS: dict[Mark, tuple[Text, str]] = {
    "done": (Text("Checked"), "good"),
    "problem": (Text("Problem"), "bad"),
    "open": (Text("Open"), "muted"),
}


def policy_sentence(results: Results) -> str:
    return paragraph(_rule(results), _effect(results))


def _rule(results: Results) -> str:
    case = results.words.case
    act, review = (_scoring(results, cutoff) for cutoff in (results.settings.cutoff, results.settings.review_cutoff))
    if act and review:
        return tr(
            "Flag every {case} that scores {act}, and send the others that score {review} to a person.",
            case=case,
            act=act,
            review=review,
        )
    if review:
        return tr("Flag nobody, and send the others that score {review} to a person.", review=review)
    return tr("Flag every {case} that scores {act}.", case=case, act=act) if act else tr("Flag nobody.")


def _effect(results: Results) -> str:
    words, outcomes, caught = results.words, results.outcomes, results.decision.outcomes.tp
    if results.tiers:
        return tr(
            "That flags <strong>{flagged}</strong> of {size} {cases}, sends <strong>{reviewed}</strong> to review "
            "and catches <tp>{caught} of {total}</tp> {positives}.",
            flagged=outcomes.flagged,
            size=outcomes.cases,
            cases=words.cases,
            reviewed=results.tiers.review.cases,
            caught=caught,
            total=outcomes.positives,
            positives=words.positives,
        )
    return tr(
        "That flags <strong>{flagged}</strong> of {size} {cases} and catches <tp>{caught} of {total}</tp> {positives}.",
        flagged=outcomes.flagged,
        size=outcomes.cases,
        cases=words.cases,
        caught=caught,
        total=outcomes.positives,
        positives=words.positives,
    )


def _scoring(results: Results, cutoff: float | None) -> str:
    """The range of the scores that the user's model gives, whatever has been done to them here."""
    given, sweep = results.as_given(cutoff), results.study.given.main.sweep
    if given is None:
        return ""
    if sweep.lower_is_positive:
        scores = tr("<strong>{cutoff}</strong> or less", cutoff=numbers.cutoff(given))
    else:
        scores = tr("<strong>{cutoff}</strong> or more", cutoff=numbers.cutoff(given))
    if sweep is results.sweep:
        return scores
    if results.settings.repaired:
        return tr("{scores} ({cutoff} once repaired)", scores=scores, cutoff=numbers.cutoff(cutoff))
    return tr("{scores} ({cutoff} once distorted)", scores=scores, cutoff=numbers.cutoff(cutoff))


def verdict(results: Results) -> tuple[str, str]:
    """The memo's largest line, and its colour."""
    saving, over = results.decision.saving, results.decision.over_capacity
    amount = money(results, abs(saving))
    if saving < 0 and over:
        text = tr("Loses {amount} against doing nothing, but is {over} over capacity", amount=amount, over=over)
    elif saving < 0:
        text = tr("Loses {amount} against doing nothing", amount=amount)
    elif over:
        text = tr("Saves {amount} against doing nothing, but is {over} over capacity", amount=amount, over=over)
    else:
        text = tr("Saves {amount} against doing nothing", amount=amount)
    return text, "ink" if not saving else "bad" if saving < 0 or over else "good"


def saving_note(report: Report) -> str:
    results = report.results
    decision, held, cases = results.decision, results.plan.held_out, results.words.cases
    against = tr(
        "It costs {cost}, against {baseline}.",
        cost=money(results, decision.cost),
        baseline=money(results, results.plan.flag_none.cost),
    )
    if held and report.is_recommended and not results.tiers:
        honest = tr(
            "On {size} held-out {cases} it saves <strong>{saving}</strong> (95% interval: {range}).",
            size=held.test.outcomes.cases,
            cases=cases,
            saving=money(results, held.test.saving),
            range=money_range(results, held.saving_interval),
        )
        return paragraph(against, tr("That is optimistic, since it was tuned on these same rows."), honest)
    sentences = [
        against,
        tr("95% interval of the saving: <strong>{range}</strong>.", range=money_range(results, decision.interval)),
    ]
    if report.is_recommended and decision.saving:
        sentences.append(tr("Both are optimistic: the cutoff was tuned on these same rows."))
    if held and (pair := results.held_out_tiers):
        sentences.append(
            tr(
                "On {size} held-out {cases} it saves <strong>{saving}</strong>.",
                size=held.test.outcomes.cases,
                cases=cases,
                saving=money(results, pair.saving),
            )
        )
    return paragraph(*sentences)


def caution(report: Report) -> str:
    """What a manager must not miss: a better policy, and any warning."""
    results, best = report.results, report.cheapest_tiers
    warnings = [notice.message for notice in all_notices(results)]
    if not report.is_recommended:
        warnings.insert(
            0, policies.cheapest_tiers_sentence(results, best) if best else policies.recommendation(results)
        )
    return paragraph(*warnings)


def assumptions(results: Results) -> list[str]:
    chosen, cases = results.settings, results.words.cases
    found = [_costs_assumed(results)]
    if chosen.capacity is not None and results.tiers:
        found.append(tr("The team can review {capacity} of these {cases}.", capacity=chosen.capacity, cases=cases))
    elif chosen.capacity is not None:
        found.append(tr("The team can handle {capacity} of these {cases}.", capacity=chosen.capacity, cases=cases))
    if results.tiers:
        found.append(tr("A review costs {cost}, and is always right.", cost=money(results, chosen.review_cost)))
    if chosen.step:
        found.append(tr("Cutoffs were tried in steps of {step}.", step=numbers.exactly(chosen.step)))
    found.append(
        tr("Future {cases} are like these, independent of each other, and scored by the same model.", cases=cases)
    )
    found.append(paragraph(tr("Every catch is a success."), _break_even(results)))
    if results.study.cases.invented:
        found.append(tr("The data is invented."))
    return found


def _costs_assumed(results: Results) -> str:
    chosen, words = results.settings, results.words
    mistakes = (
        tr("{mistake} costs {cost}.", mistake=name, cost=money(results, cost))
        for name, cost in ((words.miss, chosen.miss_cost), (words.false_alarm, chosen.false_alarm_cost))
    )
    if not chosen.hit_cost and not chosen.pass_cost:
        return paragraph(*mistakes, tr("Right decisions cost nothing."))
    hit, skip = money(results, chosen.hit_cost), money(results, chosen.pass_cost)
    return paragraph(*mistakes, tr("A catch costs {hit}, and rightly skipping {skip}.", hit=hit, skip=skip))


def _break_even(results: Results) -> str:
    even, cost = results.real_saving.break_even_share, money(results, results.settings.false_alarm_cost)
    if even is None:
        return ""
    if even > 1:
        return tr("If each flag costs {cost}, the action never pays.", cost=cost)
    return tr(
        "If each flag costs {cost}, the action must save {share} of the {positives} it reaches to pay for itself.",
        cost=cost,
        share=numbers.percent(even),
        positives=results.words.positives,
    )


def checklist_texts(report: Report, marks: dict[str, Mark]) -> dict[str, tuple[str, str]]:
    """For each item, its name and the evidence for its mark."""
    results = report.results
    chosen, models = results.settings, results.study.models
    if not report.is_recommended:
        choice = tr("This is not the cheapest cutoff for these costs.")
    elif models.test:
        choice = tr_n(
            "It is the cheapest on the validation rows; {count} test row had no say.",
            "It is the cheapest on the validation rows; {count} test rows had no say.",
            models.test.sweep.cases,
        )
    else:
        choice = tr("It is the cheapest on these rows, but none were held out.")
    capacity = tr("No capacity was given.") if chosen.capacity is None else policies.capacity_sentence(results)
    grouped = segments.segments_sentence(results, report.verdicts) if models.segments else tr("No segments were given.")
    sized = ""
    if results.experiment:
        share = numbers.short_percent(chosen.save_share)
        sized = tr(
            "If the action saves {share}, two groups of {size} would show it.",
            share=share,
            size=results.experiment.per_group,
        )
    return {
        "baseline": (
            tr("A baseline on the same data"),
            tr("Doing nothing costs {cost}.", cost=money(results, results.plan.flag_none.cost)),
        ),
        "matrix": (tr("The four outcomes"), tr("They are on the first page.")),
        "costs": (
            tr("Both costs written down"),
            tr("They are under Assumptions.")
            if marks["costs"] == "done"
            else tr("Each mistake was left at the default of 1."),
        ),
        "cutoff": (tr("Cutoff from costs, on validation rows"), choice),
        "capacity": (tr("The team's capacity"), plain(capacity)),
        "calibration": (tr("Calibration"), plain(calibration.calibration_sentence(results))),
        "segments": (tr("Key segments"), plain(grouped)),
        "live_test": (tr("A planned live test"), paragraph(sized, tr("The data cannot show that a test is arranged."))),
        "version": (
            tr("The model's version recorded"),
            tr("It is under Record.") if chosen.model_version else tr("None was given."),
        ),
    }
