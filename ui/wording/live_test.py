"""The words of the Live test tab."""

from engine.analysis.results import Results
from engine.text import numbers
from engine.text.numbers import DASH, count, percent, points, short_percent
from engine.text.sentences import Text, paragraph, tr, tr_n
from ui.wording.outcomes import money
from ui.wording.tables import Fact

NO_EFFECT = Text("There is no effect to test: the action must save some of the flagged positives.")


def saving_sentence(results: Results) -> str:
    if not results.outcomes.flagged:
        return tr("Nobody is flagged, so nothing is spent and nothing is saved.")
    left, share = results.real_saving.left, short_percent(results.settings.save_share)
    positives, amount = results.words.positives, money(results, abs(left))
    if left >= 0:
        return tr(
            "If the action works on {share} of the {positives} it reaches, "
            "this policy really <good>saves {amount}</good>.",
            share=share,
            positives=positives,
            amount=amount,
        )
    return tr(
        "If the action works on {share} of the {positives} it reaches, this policy really <bad>loses {amount}</bad>.",
        share=share,
        positives=positives,
        amount=amount,
    )


def saving_explanation(results: Results) -> str:
    return paragraph(
        tr("A forecast is not a result."),
        _what_the_forecast_assumes(results),
        tr("Really you pay for every flagged {case}, and the action works on only some.", case=results.words.case),
    )


def _what_the_forecast_assumes(results: Results) -> str:
    saving, is_free = money(results, results.current.saving), not results.settings.hit_cost
    if results.tiers and is_free:
        return tr("Reviews aside, the saving of {saving} takes every catch for a free success.", saving=saving)
    if results.tiers:
        return tr("Reviews aside, the saving of {saving} takes every catch for a success.", saving=saving)
    if is_free:
        return tr("The headline's saving of {saving} takes every catch for a free success.", saving=saving)
    return tr("The headline's saving of {saving} takes every catch for a success.", saving=saving)


def saving_facts(results: Results) -> list[Fact]:
    real, chosen, outcomes = results.real_saving, results.settings, results.outcomes
    miss, action = money(results, chosen.miss_cost), money(results, chosen.false_alarm_cost)
    even = real.break_even_share
    reachable = even is not None and even <= 1
    return [
        Fact(
            tr("Losses avoided"),
            money(results, real.avoided),
            tr(
                "{share} × {caught} caught × {cost}",
                share=short_percent(chosen.save_share),
                caught=outcomes.tp,
                cost=miss,
            ),
        ),
        Fact(
            tr("Spent on the action"),
            money(results, real.spent),
            tr("{flagged} flagged × {cost}", flagged=outcomes.flagged, cost=action),
        ),
        Fact(
            tr("Break-even share"), percent(even), tr("below this it loses") if reachable else tr("no share would pay")
        ),
    ]


def plan_sentence(results: Results) -> str:
    experiment = results.experiment
    if experiment is None:
        return str(NO_EFFECT)
    size, cases = experiment.per_group, results.words.cases
    if not experiment.weeks:
        return tr(
            "To see whether the action works, treat <strong>{size}</strong> flagged {cases} "
            "and leave another {size} alone, chosen at random.",
            size=size,
            cases=cases,
        )
    return tr_n(
        "To see whether the action works, treat <strong>{size}</strong> flagged {cases} "
        "and leave another {size} alone, chosen at random, which takes <strong>{count} week</strong>.",
        "To see whether the action works, treat <strong>{size}</strong> flagged {cases} "
        "and leave another {size} alone, chosen at random, which takes <strong>{count} weeks</strong>.",
        experiment.weeks,
        size=size,
        cases=cases,
    )


def plan_facts(results: Results) -> list[Fact]:
    experiment, chosen = results.experiment, results.settings
    if experiment is None:
        return []
    rates = f"{percent(experiment.control_rate)} / {percent(experiment.treated_rate)}"
    pace = (
        tr("enrolling {capacity} a week, both groups together", capacity=chosen.capacity)
        if chosen.capacity
        else tr("enter a capacity")
    )
    return [
        Fact(
            tr("Control / treated"),
            rates,
            tr("the expected share of {positives} in each group", positives=results.words.positives),
        ),
        Fact(
            tr("Cases in each group"),
            count(experiment.per_group),
            tr("two-sided at 5%, power {power}", power=short_percent(chosen.test_power)),
        ),
        Fact(tr("Weeks"), count(experiment.weeks) if experiment.weeks else DASH, pace),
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
