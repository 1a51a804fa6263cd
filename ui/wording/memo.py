"""The words of the memo's first page, which tells one saving and needs no statistics."""

from dataclasses import replace
from datetime import date
from fractions import Fraction

from engine.analysis.decision import Decision
from engine.analysis.pin_comparison import weigh
from engine.analysis.results import Results
from engine.text import numbers
from engine.text.numbers import DASH, day, percent
from engine.text.sentences import paragraph, tr
from ui.wording import advice, compare, gain
from ui.wording.compare import Choice
from ui.wording.deployment import adjusted_cutoff, the_rest
from ui.wording.operation import costs_assumed
from ui.wording.quantities import a_period, cases_noun, how_many, money
from ui.wording.tables import Fact, Row, Table
from ui.wording.ties import draw_sentence


def default_title(results: Results) -> str:
    return tr("{action} which {cases}?", action=results.settings.memo.action or tr("Flag"), cases=results.words.cases)


def byline(results: Results, today: date) -> str:
    author = results.settings.memo.author
    parts = [tr("Decision memo"), tr("From {author}", author=author) if author else "", day(today)]
    return " · ".join(filter(None, [*parts, tr("Invented data") if results.study.cases.invented else ""]))


def basis(results: Results) -> str:
    """Say where the figures come from."""
    cases, size = results.study.cases, results.sweep.cases
    counted = tr(
        "Counted on {size} past {cases} ({name}).", size=size, cases=cases_noun(results.words, size), name=cases.title
    )
    if cases.reading.label is None:
        return paragraph(counted, tr("A model gave each one its score."))
    columns = tr(
        'The score is the column "{score}", and {positives} are those whose "{label}" is "{value}".',
        score=results.study.model_names[0],
        positives=results.words.positives,
        label=cases.reading.label,
        value=cases.reading.positive,
    )
    return paragraph(counted, columns, the_rest(cases.reading))


def answer(results: Results) -> str:
    """Give the recommendation. The reader of a memo can enter no costs, so it only says that they are missing."""
    if results.recommendation.decision is None and not results.assumptions.requirements:
        return tr("<strong>No cutoff is recommended</strong>, since that takes the costs of both mistakes, or a goal.")
    return advice.recommendation(results)


def saving_note(results: Results) -> str:
    """Give the likely range of the recommendation's saving. A goal's advice names no saving, so that comes first."""
    outlook = results.recommendation.outlook
    if outlook is None:
        return ""
    saving = advice.expectation(results, outlook) if results.plan.goals.deciding else ""
    if outlook.saving <= 0:
        return saving
    likely = tr("Likely range: <strong>{range}</strong> (about 95% sure).", range=advice.likely_range(results, outlook))
    if results.assumptions.period:
        return paragraph(saving, likely)
    size = results.outcomes.cases
    scope = tr("The saving is for every {size} {cases}.", size=size, cases=cases_noun(results.words, size))
    return paragraph(saving, likely, scope)


def spending(results: Results) -> list[Fact]:
    """Give what following the recommendation costs, where it costs anything."""
    outlook = results.recommendation.outlook
    if outlook is None or outlook.decision.spent <= 0:
        return []
    is_action_paid = bool(results.plan.costs.action)
    if outlook.decision.tiers and is_action_paid:
        note = tr("The action, its wrong flags and the reviews. The saving is after this cost.")
    elif outlook.decision.tiers:
        note = tr("The wrong flags and the reviews. The saving is after this cost.")
    elif is_action_paid:
        note = tr("The action and its wrong flags. The saving is after this cost.")
    else:
        note = tr("What the wrong flags cost. The saving is after this cost.")
    spent = _cost(results, outlook.decision.spent)
    return [Fact(a_period(results, tr("Cost of acting")), spent, note)]


def _cost(results: Results, amount: Fraction) -> str:
    """Leave the small change off a large sum."""
    return money(results, round(amount) if abs(amount) >= 1000 else amount)


def departure(results: Results) -> str:
    """Say that the memo's rule is not the recommended one, where that is so, and what it gives up."""
    decision, best = results.decision, results.recommendation.decision
    if best is None or results.recommendation.is_followed_by(decision):
        return ""
    sentences = [tr("<strong>This memo proposes another rule than the recommended one.</strong>")]
    if results.assumptions.has_costs and decision.cost > best.cost:
        extra = a_period(results, _cost(results, decision.cost - best.cost))
        sentences.append(
            tr("On the past {cases} it costs <bad>{extra}</bad> more.", cases=results.words.cases, extra=extra)
        )
    if decision.standing == "loses":
        sentences.append(tr("It costs more than doing nothing."))
    if decision.over_capacity:
        sentences.append(tr("It is {over} over the team's capacity.", over=decision.over_capacity))
    return paragraph(*sentences)


def rule(results: Results) -> str:
    """State the rule for the scores that the user's model gives, whatever has been done to them here."""
    if results.study.gain:
        return gain.rule(results.settings, results.words.case)
    said = results.decision.on_given_scores.sentence(results.settings.memo.action or tr("Flag"), results.words.case)
    return paragraph(said, draw_sentence(results.decision.tied, results.words), adjusted_cutoff(results.settings))


def key_figures(results: Results) -> list[Fact]:
    """Count what the rule does. The outcomes are those after any reviews, in the colours of their dots."""
    words, outcomes = results.words, results.decision.outcomes
    among = tr("of {size} {cases}", size=how_many(outcomes, "cases"), cases=cases_noun(words, outcomes.cases))
    flagged = how_many(results.decision.listed, "flagged")
    facts = [Fact(results.settings.memo.action or tr("Flagged"), flagged, a_period(results, among))]
    total = how_many(outcomes, "positives")
    caught = tr("of {total} {positives}", total=total, positives=words.positives)
    if results.tiers:
        facts.append(Fact(tr("Sent to a person"), numbers.count(results.decision.workload), tr("who decides each one")))
        caught = tr("of {total} {positives}, after review", total=total, positives=words.positives)
    wrong = tr("flagged, but really {is_negative}", is_negative=words.is_negative)
    missed = tr("not flagged, but really {is_positive}", is_positive=words.is_positive)
    return [
        *facts,
        Fact(words.tp, how_many(outcomes, "tp"), caught, "tp"),
        Fact(words.fp, how_many(outcomes, "fp"), wrong, "fp"),
        Fact(words.fn, how_many(outcomes, "fn"), missed, "fn"),
    ]


def passing(results: Results) -> str:
    """Give the share that is not flagged after any reviews, and the rate of positives in it."""
    outcomes, words = results.decision.outcomes, results.words
    passed, cases = outcomes.expected("fn") + outcomes.expected("tn"), outcomes.expected("cases")
    if not passed:
        return tr("Nothing passes unflagged.")
    rate, overall = float(outcomes.expected("fn") / passed), outcomes.base_rate or 0
    rates = [percent(rate), percent(overall)]
    if rates[0] == rates[1] and rate != overall:
        rates = [numbers.short_percent(float(f"{each:.3g}")) for each in (rate, overall)]
    return tr(
        "<strong>{share}</strong> of the {cases} pass unflagged. <strong>{rate}</strong> of those are {positives}, "
        "against {overall} of all.",
        share=percent(float(passed / cases)),
        cases=words.cases,
        rate=rates[0],
        positives=words.positives,
        overall=rates[1],
    )


def options_table(results: Results) -> Table:
    """Set the pinned options, the proposed and recommended rules and doing nothing side by side, by their costs."""
    has_costs = results.assumptions.has_costs
    columns = [tr("Option"), "", tr("Cutoff"), a_period(results, tr("Flagged")), results.words.tp, results.words.fp]
    if has_costs:
        columns.append(a_period(results, tr("Total cost")))
    choices, own = _choices(results)

    def row(choice: Choice) -> Row:
        decision = choice.decision
        if decision is None:
            return Row(choice.key, (choice.name, choice.note, *[DASH] * (len(columns) - 2)), "muted")
        cells = [choice.name, choice.note, compare.cutoffs_cell(choice), how_many(decision.listed, "flagged")]
        cells += [how_many(decision.outcomes, "tp"), how_many(decision.outcomes, "fp")]
        if has_costs:
            cells.append(_cost(results, decision.cost))
        return Row(choice.key, tuple(cells), "strong" if choice is own else "")

    return Table(tuple(columns), list(map(row, choices)), text_columns=2)


def _choices(results: Results) -> tuple[list[Choice], Choice]:
    """Return every row, and the proposed one. Cutoffs are on the scores as they came, like the memo's rule."""
    options = weigh(results)
    choices = [
        replace(choice, cutoffs=(option.pin.cutoff, option.pin.review_cutoff))
        for choice, option in zip(compare.pinned(results, options), options, strict=True)
    ]

    def place(decision: Decision, name: str, remark: str) -> int:
        """Give the decision a row, or add the remark to the row that it already has."""
        act, *review = decision.on_given_scores.cutoffs
        cutoffs, capacity = (act, next(iter(review), None)), results.assumptions.capacity
        for index, choice in enumerate(choices):
            if (
                choice.decision
                and (choice.is_by_segment or decision.is_by_segment)
                and choice.decision.rule != decision.rule
            ):
                continue
            if choice.decision and (choice.cutoffs, choice.decision.plan.assumptions.capacity) == (cutoffs, capacity):
                choices[index] = replace(choice, note=" · ".join(filter(None, (remark, choice.note))))
                return index
        notes = compare.workload_notes(decision, False) if any(decision.tally.last_rows) else []
        choices.append(Choice(name, name, " · ".join(notes), cutoffs, decision))
        return len(choices) - 1

    own = place(results.decision, tr("Proposed here"), tr("proposed here"))
    if best := results.recommendation.decision:
        is_followed = results.recommendation.is_followed_by(results.decision)
        place(results.decision if is_followed else best, tr("Recommended"), tr("recommended"))
    if results.study.gain and (rankings := results.recommendation.rankings) and rankings.by_score.policy.row:
        place(rankings.by_score, tr("By score"), "")
    place(Decision.at(results.plan, None), tr("Do nothing"), "")
    return choices, choices[own]


def options_note(results: Results) -> str:
    """Say how to read the table of options."""
    assumed, outlook, sentences = results.assumptions, results.recommendation.outlook, []
    if assumed.has_costs:
        sentences += [costs_assumed(results), tr("The total cost includes the misses.")]
        if outlook and outlook.saving > 0:
            sentences.append(tr("It is counted on the past, while the saving above is a rounded forecast."))
        if not assumed.currency:
            sentences.append(tr("The costs are in no stated unit."))
        if any(pin.capacity != assumed.capacity for pin in results.settings.options):
            sentences.append(tr("What more capacity would cost is not counted."))
    if results.sweep is not results.study.given.main.sweep:
        sentences.append(tr("These cutoffs are on the scores as they came, and the dots are on the changed scores."))
    return paragraph(*sentences)
