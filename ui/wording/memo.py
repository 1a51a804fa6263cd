"""What the decision memo claims: its rule, its verdict, its assumptions and its checklist."""

from engine.analysis.checklist import Mark
from engine.analysis.notices import describe_shifts
from engine.analysis.policy_names import GOALS
from engine.analysis.recommendation import outlook_of
from engine.analysis.report import Report
from engine.analysis.results import Results
from engine.analysis.weighing import difference, today_of, weigh
from engine.decimals import as_decimal
from engine.decisions.costs import Price
from engine.text import numbers
from engine.text.markup import plain
from engine.text.sentences import Text, paragraph, tr, tr_n
from ui.wording import advice, calibration, goals, live_test, policies, quantities, segments
from ui.wording.outcomes import goal_label
from ui.wording.quantities import a_period, cases_noun, in_the_period, money, price_of
from ui.wording.uncertainty import money_range
from ui.wording.using import adjusted_cutoff

COLOURS = {"saves": "good", "loses": "bad"}
MARKS: dict[Mark, tuple[Text, str]] = {
    "done": (Text("Checked"), "good"),
    "problem": (Text("Problem"), "bad"),
    "open": (Text("Open"), "muted"),
}


def policy_sentence(results: Results) -> str:
    return paragraph(rule(results), _effect(results))


def success_question(results: Results) -> str:
    return tr(
        "Can the action fail? Then enter on what share of the flagged {positives} it works. Without that, the memo "
        "overstates the saving.",
        positives=results.words.positives,
    )


def rule(results: Results) -> str:
    """The rule for the scores that the user's model gives, whatever has been done to them here."""
    said = results.decision.on_given_scores.sentence(results.settings.memo.action or tr("Flag"), results.words.case)
    return paragraph(said, adjusted_cutoff(results.settings))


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


def verdict(results: Results) -> tuple[str, str]:
    """The memo's largest line, and its colour."""
    decision, goal = results.decision, results.plan.goals.deciding
    if goal and (GOALS[goal] or decision.goal):
        text, colour = _of_the_goal(results, goal)
    elif not results.assumptions.has_costs:
        text, colour = tr("No verdict, since no costs were given"), "ink"
    else:
        text, colour = _in_money(results), COLOURS.get(decision.standing, "ink")
    if decision.over_capacity:
        return " · ".join((text, tr("{over} over capacity", over=decision.over_capacity))), "bad"
    return text, "ink" if colour == "good" and (decision.unmet or _is_a_step_back(results)) else colour


def _is_a_step_back(results: Results) -> bool:
    today = None if results.plan.goals.deciding else today_of(weigh(results))
    return today is not None and difference(results.decision, today.decision) < 0


def _of_the_goal(results: Results, goal: str) -> tuple[str, str]:
    decision, label, held = results.decision, goal_label(results, goal), results.plan.tuning.held_out
    if GOALS[goal] in decision.unmet:
        return tr("Falls short of the goal: {goal}", goal=label), "bad"
    if decision.goal == "guaranteed_recall" and not (held and held.shifts):
        return tr("Meets the goal, 95% sure: {goal}", goal=label), "good"
    return tr("Meets the goal on these rows: {goal}", goal=label), "ink"


def _in_money(results: Results) -> str:
    return plain(advice.expectation(results, outlook_of(results.decision, results.recommendation.today)))


def saving_note(results: Results) -> str:
    """How far the largest line can be relied on, for someone who knows none of the terms."""
    decision, goal = results.decision, results.plan.goals.deciding
    of_goal = paragraph(
        _aim(results, goal) if goal and (GOALS[goal] or decision.goal) else "",
        goals.reliance(results, decision.goal) if goal and decision.goal else "",
    )
    if not results.assumptions.has_costs:
        return paragraph(of_goal, _likely_catch(results), _catch_on_test_rows(results))
    if decision.policy.cutoff is None and not decision.tiers:
        return paragraph(of_goal, tr("Doing nothing costs {cost}.", cost=in_the_period(results, decision.cost)))
    saving = tr("It saves {saving} against doing nothing.", saving=in_the_period(results, decision.saving))
    if decision.saving < 0:
        saving = tr("It loses {loss} against doing nothing.", loss=in_the_period(results, -decision.saving))
    span = a_period(results, money_range(results, decision.interval))
    likely = tr("Allowing for luck, the saving is likely <strong>{range}</strong> (95% sure).", range=span)
    if results.plan.costs.prices.has_shares:
        likely = tr("Allowing for luck, the saving is likely <strong>{range}</strong> (about 95% sure).", range=span)
    return paragraph(
        of_goal,
        saving if of_goal else "",
        likely,
        _saving_on_test_rows(results),
        advice.doubt(decision),
    )


def _aim(results: Results, goal: str) -> str:
    words, rate = results.words, GOALS[goal]
    if rate is None:
        return tr("The goal is a balance between misses and false alarms, whatever they cost.")
    least = numbers.short_percent(results.plan.assumptions.required(rate))
    if rate == "recall":
        return tr("The goal is to catch at least {least} of the {positives}.", least=least, positives=words.positives)
    if rate == "precision":
        return tr(
            "The goal is for at least {least} of those flagged to be {positives}.",
            least=least,
            positives=words.positives,
        )
    return tr("The goal is to leave at least {least} of the {negatives} alone.", least=least, negatives=words.negatives)


def _likely_catch(results: Results) -> str:
    if results.recall_interval is None or not results.outcomes.flagged:
        return ""
    share, positives = numbers.percent_range(results.recall_interval), results.words.positives
    if results.tiers:
        return tr(
            "Allowing for luck, it catches <strong>{share}</strong> of the {positives} before any review (95% sure).",
            share=share,
            positives=positives,
        )
    likely = tr(
        "Allowing for luck, it catches <strong>{share}</strong> of the {positives} (95% sure).",
        share=share,
        positives=positives,
    )
    if results.decision.goal == "guaranteed_recall":  # its two-sided interval would seem to take the guarantee back
        return ""
    is_flattered = results.decision.is_tuned and not results.plan.goals.deciding
    return paragraph(likely, tr("It was tuned on these same rows, which flatters it.") if is_flattered else "")


def _saving_on_test_rows(results: Results) -> str:
    tested = results.decision.on_test_rows
    if tested is None:
        return ""
    size = tested.rows.cases
    return tr(
        "On {size} held-out {cases}, which had no say in the choice, the saving is <strong>{saving}</strong> "
        "(likely {range}).",
        size=size,
        cases=cases_noun(results.words, size),
        saving=in_the_period(results, tested.saving),
        range=money_range(results, tested.interval),
    )


def _catch_on_test_rows(results: Results) -> str:
    tested = results.decision.on_test_rows
    if tested is None or tested.outcomes.recall is None:
        return ""
    size = tested.rows.cases
    return tr(
        "On {size} held-out {cases}, which had no say in the choice, it catches <strong>{share}</strong> of the "
        "{positives}.",
        size=size,
        cases=cases_noun(results.words, size),
        share=numbers.percent(tested.outcomes.recall),
        positives=results.words.positives,
    )


def total_cost(results: Results) -> str:
    """How the tiles' costs lead to the first page's saving."""
    if not results.assumptions.has_costs:
        return ""
    decision = results.decision
    cost, baseline = money(results, decision.cost), money(results, results.plan.policies.flag_none.cost)
    rounded = tr("The counts are rounded, and the money comes from the unrounded ones.") * results.ledger.is_estimate
    total = tr("In all it costs {cost}, against {baseline} for doing nothing.", cost=cost, baseline=baseline)
    return paragraph(total, rounded)


def assumptions(results: Results) -> list[str]:
    chosen, cases = results.settings, results.words.cases
    limited = a_period(results, cases)
    found = [costs_assumed(results)]
    found += filter(None, [quantities.assumptions(results)])
    if chosen.assumptions.capacity is not None and results.tiers:
        found.append(
            tr("The team can review {capacity} of these {cases}.", capacity=chosen.assumptions.capacity, cases=limited)
        )
    elif chosen.assumptions.capacity is not None:
        found.append(
            tr("The team can handle {capacity} of these {cases}.", capacity=chosen.assumptions.capacity, cases=limited)
        )
    if results.tiers:
        found.append(
            tr("A review costs {cost}, and is always right.", cost=money(results, chosen.assumptions.review_cost))
        )
    if chosen.preparation.step:
        found.append(tr("Cutoffs were tried in steps of {step}.", step=numbers.exactly(chosen.preparation.step)))
    found.append(
        tr("Future {cases} are like these, independent of each other, and scored by the same model.", cases=cases)
    )
    if chosen.assumptions.has_costs:
        found.append(_success(results))
    if results.study.cases.invented:
        found.append(tr("The data is invented."))
    return found


def costs_assumed(results: Results) -> str:
    chosen, words = results.settings, results.words
    if not chosen.assumptions.has_costs:
        return tr("No costs were given. Wherever a cost is shown, each mistake just counts as 1.")
    each: dict[str, str] = {cell: price_of(results, price) for cell, price in results.plan.costs.each.items()}
    mistakes = (
        tr("{mistake} costs {cost}.", mistake=name, cost=each[cell])
        for name, cell in ((words.miss, "fn"), (words.false_alarm, "fp"))
    )
    if not results.plan.costs.each["tp"] and not results.plan.costs.each["tn"]:
        return paragraph(*mistakes, tr("Right decisions cost nothing."))
    return paragraph(
        *mistakes, tr("A catch costs {hit}, and rightly skipping {skip}.", hit=each["tp"], skip=each["tn"])
    )


def _success(results: Results) -> str:
    chosen = results.settings
    if not chosen.assumptions.has_action:
        return tr("The action always works.")
    return tr(
        "Every flag costs {cost}, and the action works on {share} of the {positives} it reaches.",
        cost=price_of(results, Price(as_decimal(results.plan.costs.action))),
        share=numbers.short_percent(results.plan.costs.success),
        positives=results.words.positives,
    )


def _choice(report: Report) -> str:
    results = report.results
    plan, decision, test = results.plan, results.decision, results.study.models.test
    if plan.tuning.held_out and plan.tuning.held_out.shifts:
        return str(describe_shifts(plan.tuning.held_out))
    if decision.unmet:
        return plain(advice.shortfall(decision))
    if decision.fails_on_test_rows:
        return tr("It saves on the validation rows, but loses on the held-out ones.")
    if results.recommendation.decision is None:
        return tr("Neither costs nor a goal were given to choose it by.")
    if not report.is_recommended:
        return tr("Page 1 recommends another policy.")
    if test is None:
        return tr("It is the best on these rows, but none were held out.")
    return tr_n(
        "It is the best on the validation rows; {count} test row had no say.",
        "It is the best on the validation rows; {count} test rows had no say.",
        test.sweep.cases,
    )


def _baseline(results: Results) -> str:
    decision = results.decision
    if not results.assumptions.has_costs:
        return tr("Without costs, it cannot be weighed against doing nothing.")
    cost = tr("Doing nothing costs {cost}.", cost=money(results, results.plan.policies.flag_none.cost))
    if decision.standing == "loses":
        return paragraph(cost, tr("This policy does {loss} worse.", loss=money(results, -decision.saving)))
    return paragraph(cost, tr("This policy may do no better.") if decision.standing == "unsure" else "")


def checklist_texts(report: Report) -> dict[str, tuple[str, str]]:
    """For each item, its name and the evidence for its mark."""
    results = report.results
    chosen, models = results.settings, results.study.models
    capacity = (
        tr("No capacity was given.") if chosen.assumptions.capacity is None else policies.capacity_sentence(results)
    )
    grouped = segments.segments_sentence(results) if models.segments else tr("No segments were given.")
    grouped = tr("The gaps are under Segments.") if segments.segment_problems(results) else grouped
    sized = live_test.plan_sentence(results) if results.experiment else ""
    return {
        "baseline": (tr("A baseline on the same data"), _baseline(results)),
        "matrix": (tr("The four outcomes"), tr("They are counted above.")),
        "costs": (
            tr("Both costs written down"),
            tr("They are under Assumptions.") if chosen.assumptions.has_costs else tr("None were given."),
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
            tr("It is under Record.") if chosen.memo.model_version else tr("None was given."),
        ),
    }
