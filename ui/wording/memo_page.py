"""The rest of the memo's first page: its title, its large figures and its options."""

from dataclasses import replace
from datetime import date
from fractions import Fraction

from engine.analysis.decision import Decision
from engine.analysis.report import Report
from engine.analysis.results import Results
from engine.analysis.weighing import Weighed, difference, interval_against, intervals, pin_of, today_of, weigh
from engine.statistics.intervals import Interval
from engine.text.numbers import DASH, day, percent
from engine.text.sentences import paragraph, tr
from ui.wording import advice, compare
from ui.wording.compare import PINNED, Choice
from ui.wording.memo import costs_assumed
from ui.wording.quantities import (
    a_period,
    about,
    as_counted,
    assumptions,
    cases_noun,
    how_many,
    in_the_period,
    money,
    roughly,
)
from ui.wording.tables import Fact, Row, Table


def default_title(results: Results) -> str:
    return tr("{action} which {cases}?", action=results.settings.memo.action or tr("Flag"), cases=results.words.cases)


def byline(results: Results, today: date) -> str:
    author = results.settings.memo.author
    parts = [tr("Decision memo"), tr("From {author}", author=author) if author else "", day(today)]
    return " · ".join(filter(None, [*parts, tr("Invented data") * results.study.cases.invented]))


def basis(results: Results) -> str:
    """Where the figures come from."""
    cases, size = results.study.cases, results.sweep.cases
    counted = tr(
        "Counted on {size} past {cases} ({name}).", size=size, cases=cases_noun(results.words, size), name=cases.title
    )
    counted = assumptions(results) or counted
    if cases.reading.label is None:
        return paragraph(counted, tr("A model gave each one its score."))
    columns = tr(
        'The score is the column "{score}", and {positives} are those whose "{label}" is "{value}".',
        score=results.study.model_names[0],
        positives=results.words.positives,
        label=cases.reading.label,
        value=cases.reading.positive,
    )
    return paragraph(counted, columns)


def key_figures(results: Results) -> list[Fact]:
    """After any reviews."""
    words, outcomes, tiers = results.words, results.decision.outcomes, results.tiers
    among = tr("of {size} {cases}", size=how_many(outcomes, "cases"), cases=cases_noun(words, outcomes.cases))
    flagged = about(results, as_counted(results.outcomes, "flagged"))
    facts = [Fact(results.settings.memo.action or tr("Flagged"), flagged, a_period(results, among))]
    total = roughly(results, outcomes.expected("positives"))
    caught = a_period(results, tr("of {total} {positives}", total=total, positives=words.positives))
    if tiers:
        facts.append(
            Fact(tr("Sent to a person"), about(results, tiers.review.expected_cases), tr("who decides each one"))
        )
        caught = tr("of {total} {positives}, after review", total=total, positives=words.positives)
    wrong = tr("flagged, but really {is_negative}", is_negative=words.is_negative)
    return [
        *facts,
        Fact(words.tp, about(results, outcomes.expected("tp")), caught, "tp"),
        Fact(words.fp, about(results, as_counted(outcomes, "fp")), wrong),
    ]


def shares(results: Results) -> list[tuple[float, str, str]]:
    """Precision and recall without their names: each with its sentence, and the colour of the rest."""
    outcomes, positives, found = results.decision.outcomes, results.words.positives, []
    if outcomes.precision is not None:
        share = percent(outcomes.precision)
        right = tr("<tp>{share}</tp> of those flagged are {positives}.", share=share, positives=positives)
        if results.tiers:
            right = tr(
                "After review, <tp>{share}</tp> of those flagged are {positives}.", share=share, positives=positives
            )
        found.append((outcomes.precision, right, "fp"))
    if outcomes.recall is not None and found:
        share = percent(outcomes.recall)
        caught = tr("<tp>{share}</tp> of all the {positives} are caught.", share=share, positives=positives)
        found.append((outcomes.recall, caught, "fn"))
    return found


def against_today(results: Results) -> str:
    options = weigh(results)
    today = today_of(options)
    if today is None:
        return ""
    name = next(option.pin.name for option in options if option.pin.is_today)
    interval = interval_against(results, today)
    if interval is None or interval == (0, 0):
        return tr('It has the same cutoff as today\'s policy, "{name}".', name=name)
    gain, likely = difference(results.decision, today.decision), compare.range_cell(results, interval, True)
    values = {"name": name, "range": likely, "positives": results.words.positives}
    if not results.assumptions.has_costs and gain < 0:
        said = tr(
            'It catches <strong>{gap} fewer</strong> of the {positives} than today\'s policy, "{name}" '
            "(likely {range}).",
            gap=about(results, -gain),
            **values,
        )
    elif not results.assumptions.has_costs:
        said = tr(
            'It catches <strong>{gap} more</strong> of the {positives} than today\'s policy, "{name}" '
            "(likely {range}).",
            gap=about(results, gain),
            **values,
        )
    elif gain < 0:
        said = tr(
            'It does <bad>{gap}</bad> worse than today\'s policy, "{name}" (likely {range}).',
            gap=in_the_period(results, -gain),
            **values,
        )
    else:
        said = tr(
            'It does <strong>{gap}</strong> better than today\'s policy, "{name}" (likely {range}).',
            gap=in_the_period(results, gain),
            **values,
        )
    work = tr(
        "It flags {flagged}, against {before}.",
        flagged=about(results, as_counted(results.outcomes, "flagged")),
        before=about(results, as_counted(today.outcomes, "flagged")),
    )
    return paragraph(said, tr("That gap could be luck.") if interval[0] <= 0 <= interval[1] and gain else "", work)


def options_table(report: Report) -> Table:
    """The pinned options, this memo's policy, and the few others that a reader would ask about."""
    results = report.results
    chosen, options = results.settings, weigh(results)
    today, ranges = today_of(options), {PINNED + name: each for name, each in intervals(options).items()}
    choices, own = _choices(report, options)
    ranges.setdefault(own, interval_against(results, today))
    has_ranges = bool(today or (options and chosen.assumptions.has_costs))
    columns = [tr("Option"), "", tr("Cutoff"), a_period(results, tr("Flagged")), results.words.tp]
    columns += [a_period(results, tr("Saving"))] if chosen.assumptions.has_costs else [results.words.fp]
    columns += [compare.against_title(results)] * bool(today) + [tr("Likely range")] * has_ranges

    def row(choice: Choice, interval: Interval | None) -> Row:
        decision = choice.decision
        if decision is None:
            return Row(choice.key, (choice.name, choice.note, *[DASH] * (len(columns) - 2)), "muted")
        cells = [choice.name, choice.note, compare.cutoffs_cell(choice), *_figures(results, decision)]
        cells += [compare.against(results, decision, today.decision)] if today else []
        cells += [compare.range_cell(results, interval, bool(today))] * has_ranges
        return Row(choice.key, tuple(cells), "strong" * (choice.key == own))

    return Table(tuple(columns), [row(choice, ranges.get(choice.key)) for choice in choices], text_columns=2)


def _choices(report: Report, options: list[Weighed]) -> tuple[list[Choice], str]:
    """With the key of this memo's policy. Their cutoffs are on the scores as they came, like the memo's rule."""
    results, pair = report.results, report.cheapest_tiers
    present, proposed = pin_of(results), tr("proposed here")
    choices = [
        replace(choice, cutoffs=(option.pin.cutoff, option.pin.review_cutoff))
        for choice, option in zip(compare.pinned(results, options), options, strict=True)
    ]
    same = (replace(option.pin, name=present.name, is_today=False) == present for option in options)
    own = next((index for index, is_same in enumerate(same) if is_same), None)
    if own is None:
        own, note = len(choices), " · ".join(compare.workload_notes(results.decision, False))
        cutoffs = present.cutoff, present.review_cutoff
        choices.append(Choice("current", tr("Proposed here"), note, cutoffs, results.decision))
    else:
        choices[own] = replace(choices[own], note=" · ".join(filter(None, (proposed, choices[own].note))))
    if pair and results.assumptions.has_costs and not report.is_recommended:
        best = results.changed(results.settings.replace(cutoff=pair.cutoff, review_cutoff=pair.review_cutoff))
        pin, note = pin_of(best), " · ".join(compare.workload_notes(best.decision, False))
        choices.append(Choice("pair", tr("The cheapest pair"), note, (pin.cutoff, pin.review_cutoff), best.decision))
    for choice in sorted(compare.standard(results), key=lambda each: not each.is_advised):
        choice = replace(choice, cutoffs=(results.study.as_given(choice.cutoffs[0]), None))
        is_wanted = choice.key == "flag_none" or (choice.key == "flag_all" and not options)
        if choice.is_advised and not is_wanted and not results.tiers:
            name = tr("Meets the goal") if results.plan.goals.deciding else tr("Saves most")
            if not results.plan.goals.deciding and any(option.pin.review_cutoff is not None for option in options):
                name = tr("Saves most with no reviews")
            is_limited = results.assumptions.capacity is not None and not results.plan.goals.deciding
            choice, is_wanted = replace(choice, name=name, note=tr("within the capacity") * is_limited), True
        if is_wanted and all(each.cutoffs != choice.cutoffs for each in choices if each.decision):
            choices.append(choice)
    return choices, choices[own].key


def _figures(results: Results, decision: Decision) -> list[str]:
    outcomes = decision.outcomes
    last = how_many(outcomes, "fp") if not results.assumptions.has_costs else money(results, decision.saving)
    return [how_many(decision.policy.outcomes, "flagged"), how_many(outcomes, "tp"), last]


def options_note(results: Results) -> str:
    """How to read the table."""
    pins = results.settings.options
    capacities = {pin.capacity for pin in pins} | {results.assumptions.capacity}
    is_priced = results.assumptions.has_costs
    likely = ""
    if any(pin.is_today for pin in pins):
        likely = tr("The likely range is of the gap to today's policy, and is about 95% sure.")
    elif pins and is_priced:
        likely = tr("The likely range is of the saving, and is about 95% sure.")
    return paragraph(
        tr("Savings are against doing nothing.") * is_priced,
        costs_assumed(results) if is_priced else "",
        tr("These costs are in no stated unit, and nor are the savings.")
        * (is_priced and not results.assumptions.currency),
        likely,
        tr("What more capacity would cost is not counted.") * (is_priced and len(capacities) > 1),
    )


def better_policy(report: Report) -> str:
    """What the figures recommend, where that is not this memo's policy."""
    results, best = report.results, report.results.recommendation.decision
    if best is None:
        return advice.recommendation(results)
    its = _better_option(results, best.saving if results.assumptions.has_costs else None)
    if report.is_recommended:
        return its
    other = advice.recommendation(results)
    is_changed = results.sweep is not results.study.given.main.sweep
    scale = tr("That is on the changed scores. The options below are on the scores as they came.") * is_changed
    return paragraph(tr("<strong>The figures point to another policy.</strong>"), other, its, scale)


def _better_option(results: Results, best: Fraction | None) -> str:
    """A search keeps to the present capacity, tiers and step, and a pinned option need not."""
    if best is None or results.plan.goals.deciding:
        return ""
    workable = {
        option.pin.name: option.results.decision.saving
        for option in weigh(results)
        if option.results and not option.results.decision.over_capacity
    }
    name = max(workable, key=workable.__getitem__, default=None)
    if name is None or workable[name] <= best:
        return ""
    return tr(
        'The option "{name}" saves more on these rows: {saving} in all.',
        name=name,
        saving=in_the_period(results, workable[name]),
    )
