"""The words of the Live test tab."""

from engine.analysis.decision import Decision
from engine.analysis.results import FEW_CASES, Results
from engine.decisions.experiment import WEEKS, real_saving, weekly_intake
from engine.text import numbers
from engine.text.numbers import DASH, count, percent, points, short_percent
from engine.text.sentences import Text, paragraph, tr, tr_n
from ui.wording.outcomes import cutoff_of
from ui.wording.quantities import a_period, cases_noun, in_the_period, money, price_of, rough_money
from ui.wording.tables import Fact

NO_EFFECT = Text("There is no effect to test: the action must save some of the flagged positives.")


def saving_sentence(results: Results) -> str:
    chosen, decision = results.settings, results.decision
    if not chosen.has_costs:
        return tr("<strong>No costs are set</strong>, so there is no saying whether the action pays.")
    if not decision.policy.row and not results.tiers:
        return paragraph(tr("Nobody is flagged, so nothing is spent and nothing is saved."), _better(results))
    if not chosen.knows_success:
        return break_even_sentence(results) or tr("Nothing is caught, so the action has nobody to save.")
    share, positives = short_percent(chosen.share), results.words.positives
    amount = in_the_period(results, abs(decision.real_saving))
    if decision.real_saving < 0:
        outcome = tr(
            "If the action works on {share} of the {positives} it reaches, "
            "this policy really <bad>loses {amount}</bad>.",
            share=share,
            positives=positives,
            amount=amount,
        )
    else:
        outcome = tr(
            "If the action works on {share} of the {positives} it reaches, "
            "this policy really saves <strong>{amount}</strong>.",
            share=share,
            positives=positives,
            amount=amount,
        )
    return paragraph(outcome, _better(results))


def _better(results: Results) -> str:
    plan = results.plan
    if not results.settings.knows_success or results.tiers:
        return ""
    best = Decision(plan, plan.really_cheapest, None)
    if best.real_saving <= results.decision.real_saving:
        return ""
    if not best.policy.row:
        return tr("No cutoff pays at that share.")
    return tr(
        "A cutoff of <strong>{cutoff}</strong> saves most on these rows: {amount}.",
        cutoff=cutoff_of(results, best.policy),
        amount=rough_money(results, best.real_saving),
    )


def break_even_sentence(results: Results) -> str:
    """It needs no share."""
    even, cost = results.decision.break_even_share, price_of(results, results.plan.costs.acting_on_catch)
    if even is None:
        return ""
    if even > 1 and results.settings.has_action:
        return tr("At {cost} a flag, this policy could not pay even if the action always worked.", cost=cost)
    if even > 1:
        return tr(
            "A right flag is counted as free. If it too cost {cost}, as a false alarm does, this policy could not pay.",
            cost=cost,
        )
    return tr(
        "If every flag costs {cost}, the action must work on <strong>{share}</strong> of the {positives} it reaches "
        "to pay for itself.",
        cost=cost,
        share=percent(even),
        positives=results.words.positives,
    )


def saving_explanation(results: Results) -> str:
    if not results.settings.has_costs:
        return tr("Enter what a miss and a false alarm cost, and then the share on whom the action works.")
    if results.settings.has_action:
        return paragraph(tr("A forecast is not a result."), tr("Every figure already allows for this share."))
    return paragraph(
        tr("A forecast is not a result."),
        tr(
            "The saving on paper, {saving}, takes every catch for a free success.",
            saving=money(results, results.decision.saving),
        ),
        tr("Where a flag means an action, you pay for each one, and it works on only some."),
    )


def saving_facts(results: Results) -> list[Fact]:
    if not results.settings.has_costs:
        return []
    decision, costs, share = results.decision, results.plan.costs, results.settings.share
    outcomes = decision.outcomes
    avoided = real_saving(outcomes, costs, share).avoided
    worth, action = price_of(results, costs.at_stake), price_of(results, costs.acting_on_catch)
    if costs.at_stake.fixed and costs.at_stake.share:
        worth = f"({worth})"
    if results.tiers:
        spent = tr("{flagged} flagged × {cost}, and the reviews", flagged=outcomes.flagged, cost=action)
    else:
        spent = tr("{flagged} flagged × {cost}", flagged=outcomes.flagged, cost=action)
    left = tr("at {share} success", share=short_percent(share))
    if not results.settings.knows_success:
        left = tr("supposing {share} success", share=short_percent(share))
    return [
        Fact(
            tr("Losses avoided"),
            money(results, avoided),
            tr("{share} × {caught} caught × {cost}", share=short_percent(share), caught=outcomes.tp, cost=worth),
        ),
        Fact(tr("Spent on the action"), money(results, avoided - decision.real_saving), spent),
        Fact(tr("Real saving"), money(results, decision.real_saving), left),
        _break_even_fact(decision.break_even_share),
    ]


def _break_even_fact(even: float | None) -> Fact:
    label = tr("Break-even share")
    if even is None:
        return Fact(label, DASH, tr("no share would pay"))
    if even > 1:
        return Fact(label, tr("out of reach"), tr("it loses even if it always works"))
    return Fact(label, percent(even), tr("below this it loses"))


def plan_sentence(results: Results) -> str:
    experiment, chosen = results.experiment, results.settings
    if experiment is None:
        return str(NO_EFFECT)
    share, size, to_pay = short_percent(chosen.share), experiment.per_group, experiment.paying_group
    is_set = chosen.has_action or "save_share" in chosen.given
    supposed = "" if is_set else tr("No share is set, so this supposes {share}.", share=share)
    tiers = tr("The test leaves out the reviewed cases.") if results.tiers else ""
    if chosen.knows_success and to_pay:
        pays = tr(
            "To show that the action <strong>pays</strong> at {share} success, treat <strong>{size}</strong> flagged "
            "{cases} and leave another {size} alone, chosen at random.",
            share=share,
            size=to_pay,
            cases=cases_noun(results.words, to_pay),
        )
        works = tr("Two groups of {size} would show only that it works.", size=size) if size < to_pay else ""
        return paragraph(pays, _duration(results, experiment.weeks_to_pay), works, _roughness(to_pay), tiers)
    works = tr(
        "To show only that the action works, treat <strong>{size}</strong> flagged {cases} "
        "and leave another {size} alone, chosen at random.",
        size=size,
        cases=cases_noun(results.words, size),
    )
    if chosen.knows_success:
        pays = tr("At {share} success acting on this list does not pay, so no test can show that it does.", share=share)
    else:
        pays = tr("A test of whether the action pays needs both costs and the share that you expect it to save.")
    return paragraph(pays, works, _duration(results, experiment.weeks), _roughness(size), supposed, tiers)


def _roughness(size: int) -> str:
    return tr("So small a size is only a rough guide.") if size < FEW_CASES else ""


def _duration(results: Results, weeks: int | None) -> str:
    if not weeks:
        return ""
    if results.settings.period:
        return tr_n("That takes {count} week.", "That takes {count} weeks.", weeks)
    return tr_n(
        "That takes {count} week, if the capacity is a week's.",
        "That takes {count} weeks, if the capacity is a week's.",
        weeks,
    )


def capacity_title(results: Results) -> str:
    return a_period(results, tr("Capacity")) if results.settings.period else tr("Capacity a week")


def plan_facts(results: Results) -> list[Fact]:
    experiment, chosen = results.experiment, results.settings
    if experiment is None:
        return []

    def groups(label: str, size: int, weeks: int | None) -> Fact:
        if not weeks:
            return Fact(label, count(size), tr("in each group; enter a period or a capacity for the weeks"))
        intake = weekly_intake(results.outcomes, chosen.capacity, chosen.period) * WEEKS[chosen.period or "week"]
        pace = a_period(results, count(round(intake))) if chosen.period else tr("{what} a week", what=chosen.capacity)
        note = tr_n("in each group; {count} week at {pace}", "in each group; {count} weeks at {pace}", weeks, pace=pace)
        return Fact(label, count(size), note)

    if chosen.knows_success and experiment.paying_group:
        pays = groups(tr("To show that it pays"), experiment.paying_group, experiment.weeks_to_pay)
    else:
        why = tr("it does not pay at this share") if chosen.knows_success else tr("enter the costs and the share")
        pays = Fact(tr("To show that it pays"), DASH, why)
    return [
        pays,
        groups(tr("To show that it works"), experiment.per_group, experiment.weeks),
        Fact(
            tr("Control / treated"),
            f"{percent(experiment.control_rate)} / {percent(experiment.treated_rate)}",
            tr("the expected share of {positives} in each group", positives=results.words.positives),
        ),
    ]


def trials_sentence(results: Results) -> str:
    experiment, trials = results.experiment, results.trials
    if experiment is None:
        return str(NO_EFFECT)
    effect = points(experiment.effect)
    if not trials:
        return tr(
            "Even a well-planned test is noisy. "
            "Run a <strong>simulated</strong> one, with a true effect of {effect} built in.",
            effect=effect,
        )
    return tr(
        "<strong>Simulated</strong>, not measured: "
        "with a true effect of {effect}, <strong>{found} of {total}</strong> tests found it.",
        effect=effect,
        found=sum(trial.found_effect for trial in trials),
        total=len(trials),
    )


def trial_facts(results: Results) -> list[Fact]:
    if not results.trials:
        return [Fact(tr("Last simulated test"), DASH)]
    trial = results.trials[-1]
    rates = tr(
        "control {control}, treated {treated}", control=percent(trial.control_rate), treated=percent(trial.treated_rate)
    )
    verdict, style = (tr("found it"), "good") if trial.found_effect else (tr("missed it"), "bad")
    low, high = trial.interval
    interval = tr("95% interval: {range}", range=numbers.span(numbers.fixed(100 * low, 1), points(high)))
    return [Fact(tr("Last simulated test"), points(trial.effect), rates), Fact(tr("Verdict"), verdict, interval, style)]
