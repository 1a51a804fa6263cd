"""The words of the Live test tab."""

from engine.analysis.results import Results
from engine.text import numbers
from engine.text.markup import strong, styled
from engine.text.numbers import DASH, count, percent, points, short_percent
from ui.wording.outcomes import money
from ui.wording.tables import Fact

NO_EFFECT = "There is no effect to test: the action must save some of the flagged positives."


def saving_sentence(results: Results) -> str:
    if not results.outcomes.flagged:
        return "Nobody is flagged, so nothing is spent and nothing is saved."
    left, share = results.real_saving.left, short_percent(results.settings.save_share)
    outcome = styled("good", f"saves {money(results, left)}") if left >= 0 else ""
    outcome = outcome or styled("bad", f"loses {money(results, -left)}")
    return f"If the action works on {share} of the {results.words.positives} it reaches, this policy really {outcome}."


def saving_explanation(results: Results) -> str:
    free = "a free success" if not results.settings.hit_cost else "a success"
    forecast = "Reviews aside, the saving" if results.tiers else "The headline's saving"
    return (
        f"A forecast is not a result. {forecast} of {money(results, results.current.saving)} takes every "
        f"catch for {free}. Really you pay for every flagged {results.words.case}, and the action works on only some."
    )


def saving_facts(results: Results) -> list[Fact]:
    real, chosen, outcomes = results.real_saving, results.settings, results.outcomes
    miss, action = money(results, chosen.miss_cost), money(results, chosen.false_alarm_cost)
    even = real.break_even_share
    reachable = even is not None and even <= 1
    return [
        Fact(
            "Losses avoided",
            money(results, real.avoided),
            f"{short_percent(chosen.save_share)} × {outcomes.tp:,} caught × {miss}",
        ),
        Fact("Spent on the action", money(results, real.spent), f"{outcomes.flagged:,} flagged × {action}"),
        Fact("Break-even share", percent(even), "below this it loses" if reachable else "no share would pay"),
    ]


def plan_sentence(results: Results) -> str:
    experiment = results.experiment
    if experiment is None:
        return NO_EFFECT
    weeks = f", which takes {strong(numbers.counted(experiment.weeks, 'week', 'weeks'))}" if experiment.weeks else ""
    return (
        f"To see whether the action works, treat {strong(count(experiment.per_group))} flagged {results.words.cases} "
        f"and leave another {experiment.per_group:,} alone, chosen at random{weeks}."
    )


def plan_facts(results: Results) -> list[Fact]:
    experiment, chosen = results.experiment, results.settings
    if experiment is None:
        return []
    rates = f"{percent(experiment.control_rate)} / {percent(experiment.treated_rate)}"
    pace = f"enrolling {chosen.capacity:,} a week, both groups together" if chosen.capacity else "enter a capacity"
    return [
        Fact("Control / treated", rates, f"the expected share of {results.words.positives} in each group"),
        Fact(
            "Cases in each group",
            count(experiment.per_group),
            f"two-sided at 5%, power {short_percent(chosen.test_power)}",
        ),
        Fact("Weeks", count(experiment.weeks) if experiment.weeks else DASH, pace),
    ]


def trials_sentence(results: Results) -> str:
    experiment, trials = results.experiment, results.trials
    if experiment is None:
        return NO_EFFECT
    truth = f"a true effect of {points(experiment.effect)}"
    if not trials:
        return f"Even a well-planned test is noisy. Run a {strong('simulated')} one, with {truth} built in."
    found = sum(trial.found_effect for trial in trials)
    return (
        f"{strong('Simulated')}, not measured: with {truth}, {strong(f'{found:,} of {len(trials):,}')} tests found it."
    )


def trial_facts(results: Results) -> list[Fact]:
    if not results.trials:
        return [Fact("Last simulated test", DASH)]
    trial = results.trials[-1]
    rates = f"control {percent(trial.control_rate)}, treated {percent(trial.treated_rate)}"
    verdict = ("found it", "good") if trial.found_effect else ("missed it", "bad")
    interval = f"95% interval: {numbers.fixed(100 * trial.interval[0], 1)} to {points(trial.interval[1])}"
    return [Fact("Last simulated test", points(trial.effect), rates), Fact("Verdict", verdict[0], interval, verdict[1])]
