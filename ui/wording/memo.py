"""The words of the decision memo."""

from fractions import Fraction

from engine.analysis.checklist import Mark, checklist
from engine.analysis.goals import GOALS
from engine.analysis.notices import all_notices, describe_shifts
from engine.analysis.report import Report
from engine.analysis.results import Results
from engine.text import numbers
from engine.text.markup import plain
from engine.text.sentences import Text, paragraph, tr, tr_n
from ui.wording import advice, calibration, goals, live_test, policies, segments, uncertainty
from ui.wording.outcomes import cases_noun, goal_label, money
from ui.wording.uncertainty import money_range

COLOURS = {"saves": "good", "loses": "bad"}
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
    decision, goal = results.decision, results.plan.goal
    if goal and (GOALS[goal] or decision.goal):
        text, colour = _of_the_goal(results, goal)
    elif decision.bottom_line is None:
        text, colour = tr("No verdict, since no costs were given"), "ink"
    else:
        text, colour = _in_money(results, decision.bottom_line), COLOURS.get(decision.standing, "ink")
    if decision.over_capacity:
        return " · ".join((text, tr("{over} over capacity", over=decision.over_capacity))), "bad"
    return text, "ink" if colour == "good" and decision.unmet else colour


def _of_the_goal(results: Results, goal: str) -> tuple[str, str]:
    decision, label, held = results.decision, goal_label(results, goal), results.plan.held_out
    if GOALS[goal] in decision.unmet:
        return tr("Falls short of the goal: {goal}", goal=label), "bad"
    if decision.goal == "guaranteed_recall" and not (held and held.shifts):
        return tr("Meets the goal, 95% sure: {goal}", goal=label), "good"
    return tr("Meets the goal on these rows: {goal}", goal=label), "ink"


def _in_money(results: Results, saving: Fraction) -> str:
    amount, share = money(results, abs(saving)), numbers.short_percent(results.settings.save_share)
    if not saving:
        return tr("Costs the same as doing nothing")
    if results.settings.has_share and saving < 0:
        return tr("Really loses {amount} at {share} success", amount=amount, share=share)
    if saving < 0:
        return tr("Loses {amount} against doing nothing", amount=amount)
    if results.decision.standing == "unsure":
        return tr("Saves {amount} here, but that may not hold", amount=amount)
    if results.settings.has_share:
        return tr("Really saves {amount} at {share} success", amount=amount, share=share)
    return tr("Saves {amount} against doing nothing", amount=amount)


def saving_note(results: Results) -> str:
    """How far the largest line can be relied on."""
    decision = results.decision
    of_goal = goals.reliance(results, decision.goal) if results.plan.goal and decision.goal else ""
    if decision.bottom_line is None:
        return paragraph(of_goal or uncertainty.intervals_sentence(results), _recall_on_test_rows(results))
    cost, baseline = money(results, decision.cost), money(results, results.plan.flag_none.cost)
    interval = money_range(results, decision.bottom_interval)
    if results.settings.has_share:
        figures = tr(
            "On paper it costs {cost}, against {baseline} for doing nothing. At {share} success the real saving is "
            "{saving} (95% interval: <strong>{range}</strong>).",
            cost=cost,
            baseline=baseline,
            share=numbers.short_percent(results.settings.save_share),
            saving=money(results, decision.bottom_line),
            range=interval,
        )
    else:
        figures = tr(
            "It costs {cost}, against {baseline} for doing nothing. "
            "95% interval of the saving: <strong>{range}</strong>.",
            cost=cost,
            baseline=baseline,
            range=interval,
        )
    return paragraph(of_goal, figures, _tuning(results), _saving_on_test_rows(results), advice.doubt(decision))


def _tuning(results: Results) -> str:
    decision = results.decision
    if not decision.is_tuned or (results.plan.goal and decision.goal):
        return ""
    if decision.expected is None:
        return tr("It was tuned on these same rows, which flatters it.")
    if decision.expected <= 0:
        return tr("It was tuned on these same rows: <strong>expect no saving</strong> on new ones.")
    return tr(
        "It was tuned on these same rows: expect about <strong>{about}</strong> on as many new ones.",
        about=money(results, numbers.modest(decision.expected)),
    )


def _saving_on_test_rows(results: Results) -> str:
    tested = results.decision.on_test_rows
    if tested is None or tested.bottom_line is None:
        return ""
    size, cases = tested.outcomes.cases, cases_noun(results.words, tested.outcomes.cases)
    saving, interval = money(results, tested.bottom_line), money_range(results, tested.bottom_interval)
    if results.settings.has_share:
        return tr(
            "On {size} held-out {cases} the real saving is <strong>{saving}</strong> (95% interval: {range}).",
            size=size,
            cases=cases,
            saving=saving,
            range=interval,
        )
    return tr(
        "On {size} held-out {cases} the saving is <strong>{saving}</strong> (95% interval: {range}).",
        size=size,
        cases=cases,
        saving=saving,
        range=interval,
    )


def _recall_on_test_rows(results: Results) -> str:
    tested = results.decision.on_test_rows
    if tested is None:
        return ""
    return tr(
        "On {size} held-out {cases} its recall is <strong>{recall}</strong> and its precision {precision}.",
        size=tested.outcomes.cases,
        cases=cases_noun(results.words, tested.outcomes.cases),
        recall=numbers.percent(tested.outcomes.recall),
        precision=numbers.percent(tested.outcomes.precision),
    )


def forecast(results: Results) -> str:
    if not results.settings.has_costs:
        return tr("<strong>This is a forecast, not a result.</strong> It comes from past cases.")
    if results.settings.has_share:
        return tr(
            "<strong>This is a forecast, not a result.</strong> It comes from past cases and an assumed share of "
            "successes. Only a live test with a control group shows what the action really saves."
        )
    return tr(
        "<strong>This is a forecast, not a result.</strong> It comes from past cases, and takes every catch for a "
        "success. Only a live test with a control group shows what the action really saves."
    )


def cautions(report: Report) -> list[str]:
    """What a manager must not miss: a better policy, any warning, and every problem of the checklist."""
    results, best = report.results, report.cheapest_tiers
    found = []
    if not report.is_recommended:
        has_pair = best is not None and results.settings.has_costs
        found.append(policies.cheapest_tiers_sentence(results, best) if has_pair else advice.recommendation(results))
    if not results.plan.goal and results.decision.unmet:
        found.append(
            paragraph(tr("The policy above does not meet all your requirements."), advice.shortfall(results.decision))
        )
    problem = tr("<bad>Problem.</bad>")
    found += [
        paragraph(problem if notice.code == "held_out_differs" else "", notice.message)
        for notice in all_notices(results)
    ]
    if checklist(report)["calibration"] == "problem":
        found.append(paragraph(problem, calibration.calibration_sentence(results)))
    if served_worse := segments.segment_problems(results):
        found.append(paragraph(problem, served_worse))
    return found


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
    if chosen.has_costs:
        found.append(_success(results))
    if results.study.cases.invented:
        found.append(tr("The data is invented."))
    return found


def _costs_assumed(results: Results) -> str:
    chosen, words = results.settings, results.words
    if not chosen.has_costs:
        return tr("No costs were given. Wherever a cost is shown, each mistake just counts as 1.")
    mistakes = (
        tr("{mistake} costs {cost}.", mistake=name, cost=money(results, cost))
        for name, cost in ((words.miss, chosen.miss_cost), (words.false_alarm, chosen.false_alarm_cost))
    )
    if not chosen.hit_cost and not chosen.pass_cost:
        return paragraph(*mistakes, "" if chosen.has_share else tr("Right decisions cost nothing."))
    hit, skip = money(results, chosen.hit_cost), money(results, chosen.pass_cost)
    return paragraph(*mistakes, tr("A catch costs {hit}, and rightly skipping {skip}.", hit=hit, skip=skip))


def _success(results: Results) -> str:
    chosen = results.settings
    if not chosen.has_share:
        return paragraph(tr("Every catch is a success."), plain(live_test.break_even_sentence(results)))
    share = tr(
        "Every flag costs {cost}, and the action works on {share} of the {positives} it reaches.",
        cost=money(results, results.plan.costs.alarm_price),
        share=numbers.short_percent(chosen.save_share),
        positives=results.words.positives,
    )
    even = results.decision.break_even_share
    if even is None or even > 1:
        return share
    return paragraph(share, tr("Below {share} it loses.", share=numbers.percent(even)))


def _choice(report: Report) -> str:
    results = report.results
    plan, decision, test = results.plan, results.decision, results.study.models.test
    if plan.held_out and plan.held_out.shifts:
        return str(describe_shifts(plan.held_out))
    if decision.unmet:
        return plain(advice.shortfall(decision))
    if decision.fails_on_test_rows:
        return tr("It saves on the validation rows, but loses on the held-out ones.")
    if plan.advised is None:
        return tr("Neither costs nor a goal were given to choose it by.")
    if not report.is_recommended:
        return tr("Page 1 recommends another policy.")
    if decision.standing == "loses" and not plan.goal:
        return tr("It is the cheapest on paper, but really loses.")
    if test is None:
        return tr("It is the best on these rows, but none were held out.")
    return tr_n(
        "It is the best on the validation rows; {count} test row had no say.",
        "It is the best on the validation rows; {count} test rows had no say.",
        test.sweep.cases,
    )


def _baseline(results: Results) -> str:
    decision = results.decision
    if decision.bottom_line is None:
        return tr("Without costs, it cannot be weighed against doing nothing.")
    cost = tr("Doing nothing costs {cost}.", cost=money(results, results.plan.flag_none.cost))
    if decision.standing == "loses":
        return paragraph(cost, tr("This policy does {loss} worse.", loss=money(results, -decision.bottom_line)))
    return paragraph(cost, tr("This policy may do no better.") if decision.standing == "unsure" else "")


def checklist_texts(report: Report) -> dict[str, tuple[str, str]]:
    """For each item, its name and the evidence for its mark."""
    results = report.results
    chosen, models = results.settings, results.study.models
    capacity = tr("No capacity was given.") if chosen.capacity is None else policies.capacity_sentence(results)
    grouped = segments.segments_sentence(results) if models.segments else tr("No segments were given.")
    sized = live_test.plan_sentence(results) if results.experiment and chosen.has_share else ""
    return {
        "baseline": (tr("A baseline on the same data"), _baseline(results)),
        "matrix": (tr("The four outcomes"), tr("They are counted above.")),
        "costs": (
            tr("Both costs written down"),
            tr("They are under Assumptions.") if chosen.has_costs else tr("None were given."),
        ),
        "cutoff": (tr("Cutoff chosen on validation rows"), _choice(report)),
        "capacity": (tr("The team's capacity"), plain(capacity)),
        "calibration": (tr("Calibration"), plain(calibration.calibration_sentence(results))),
        "segments": (tr("Key segments"), plain(grouped)),
        "live_test": (
            tr("A planned live test"),
            paragraph(plain(sized), tr("The data cannot show that a test is arranged.")),
        ),
        "version": (
            tr("The model's version recorded"),
            tr("It is under Record.") if chosen.model_version else tr("None was given."),
        ),
    }
