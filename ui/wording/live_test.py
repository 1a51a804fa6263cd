"""The words of the live test."""

from engine.analysis.results import FEW_CASES, Results
from engine.decisions.experiment import WEEKS, weekly_intake
from engine.text import numbers
from engine.text.markup import styled
from engine.text.numbers import DASH, count, percent, points, short_percent
from engine.text.sentences import paragraph, tr, tr_n
from ui.wording.quantities import a_period, cases_noun, money, price_of
from ui.wording.tables import Fact


def saving_sentence(results: Results) -> str:
    decision, even, positives = results.decision, results.decision.break_even_share, results.words.positives
    if not results.assumptions.has_costs:
        return tr("<strong>No costs are set</strong>, so there is no saying whether the action pays.")
    if not any(decision.tally.last_rows):
        return tr("Nobody is flagged, so nothing is spent and nothing is saved.")
    if even is None:
        return tr("Nothing is caught, so the action has nobody to save.")
    if even > 1:
        return tr("At this cutoff the action <bad>could not pay</bad> even if it always worked.")
    needed = tr(
        "To pay for itself at this cutoff, the action must work on <strong>{share}</strong> of the {positives} it "
        "reaches.",
        share=percent(even),
        positives=positives,
    )
    if (success := results.assumptions.success_share) is None:
        return needed
    expected = styled("bad" if decision.saving < 0 else "strong", short_percent(success))
    return paragraph(needed, tr("You expect {share}.", share=expected))


def saving_explanation(results: Results) -> str:
    if not results.assumptions.has_costs:
        return tr("Enter what a miss and a false alarm cost, and then the share on whom the action works.")
    if results.assumptions.success_share is None:
        return paragraph(
            tr("A forecast is not a result."),
            tr("If the action can fail, enter its success rate. Until then every catch counts in full."),
        )
    return paragraph(tr("A forecast is not a result."), tr("Every figure already allows for this share."))


def saving_facts(results: Results) -> list[Fact]:
    if not results.assumptions.has_costs:
        return []
    decision, costs = results.decision, results.plan.costs
    outcomes, share, worth = decision.outcomes, short_percent(costs.success), price_of(results, costs.at_stake)
    if costs.at_stake.fixed and costs.at_stake.share:
        worth = f"({worth})"
    spent = tr("{flagged} flagged, {wrong} of them in vain", flagged=outcomes.flagged, wrong=outcomes.fp)
    return [
        Fact(
            tr("Losses avoided"),
            money(results, decision.saving + decision.spent),
            tr("{share} × {caught} caught × {cost}", share=share, caught=outcomes.tp, cost=worth),
        ),
        Fact(tr("Spent on the flags"), money(results, decision.spent), spent),
        Fact(tr("Saving on these rows"), money(results, decision.saving), tr("at {share} success", share=share)),
        _break_even_fact(decision.break_even_share),
    ]


def _why_no_test(results: Results) -> str:
    if results.assumptions.success_share is None:
        return tr("To plan a live test, enter the share of the flagged positives on whom the action should work.")
    return tr("There is no effect to test: the action must save some of the flagged positives.")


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
        return _why_no_test(results)
    share, size, to_pay = short_percent(results.plan.costs.success), experiment.per_group, experiment.paying_group
    tiers = tr("The test leaves out the reviewed cases.") if results.tiers else ""
    if chosen.assumptions.has_costs and to_pay:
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
    if chosen.assumptions.has_costs:
        pays = tr("At {share} success acting on this list does not pay, so no test can show that it does.", share=share)
    else:
        pays = tr("A test of whether the action pays needs the costs.")
    return paragraph(pays, works, _duration(results, experiment.weeks), _roughness(size), tiers)


def _roughness(size: int) -> str:
    return tr("So small a size is only a rough guide.") if size < FEW_CASES else ""


def _duration(results: Results, weeks: int | None) -> str:
    if not weeks:
        return ""
    if results.assumptions.period:
        return tr_n("That takes {count} week.", "That takes {count} weeks.", weeks)
    return tr_n(
        "That takes {count} week, if the capacity is a week's.",
        "That takes {count} weeks, if the capacity is a week's.",
        weeks,
    )


def plan_facts(results: Results) -> list[Fact]:
    experiment, chosen = results.experiment, results.settings
    if experiment is None:
        return []

    def groups(label: str, size: int, weeks: int | None) -> Fact:
        if not weeks:
            return Fact(label, count(size), tr("in each group; enter a period or a capacity for the weeks"))
        intake = (
            weekly_intake(results.outcomes, chosen.assumptions.capacity, chosen.assumptions.period)
            * WEEKS[chosen.assumptions.period or "week"]
        )
        pace = (
            a_period(results, count(round(intake)))
            if chosen.assumptions.period
            else tr("{what} a week", what=chosen.assumptions.capacity)
        )
        note = tr_n("in each group; {count} week at {pace}", "in each group; {count} weeks at {pace}", weeks, pace=pace)
        return Fact(label, count(size), note)

    if chosen.assumptions.has_costs and experiment.paying_group:
        pays = groups(tr("To show that it pays"), experiment.paying_group, experiment.weeks_to_pay)
    else:
        why = tr("it does not pay at this share") if chosen.assumptions.has_costs else tr("enter the costs")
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
        return _why_no_test(results)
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
