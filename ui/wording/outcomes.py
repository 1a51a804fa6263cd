"""The headline, and the words of the Outcomes tab."""

from fractions import Fraction

from engine.analysis.policy_names import GOALS
from engine.analysis.results import Results
from engine.counting.outcomes import CELLS, Cell, Outcomes
from engine.decisions.policies import Policy
from engine.decisions.segment_cutoffs import each_changed
from engine.teaching.example_names import shown_models
from engine.text import numbers
from engine.text.numbers import count
from engine.text.sentences import filled, paragraph, tr, tr_as, tr_n
from ui.wording.gain import in_money
from ui.wording.quantities import (
    a_period,
    about,
    as_counted,
    cases_noun,
    caught_of_all,
    how_many,
    in_the_period,
    money,
    roughly,
)
from ui.wording.segment_cutoffs import segment_column
from ui.wording.tables import Row, Table
from ui.wording.translated import Translated

TEXTBOOK: Translated[Cell] = Translated(
    lambda: {
        "tp": tr("true positive"),
        "fp": tr("false positive"),
        "fn": tr("false negative"),
        "tn": tr("true negative"),
    }
)


def cutoff_of(results: Results, policy: Policy) -> str:
    return numbers.cutoff(results.plan.policies.shown_cutoff(policy))


def workable_name(results: Results) -> str:
    """Name the cheapest cutoff that the team can work, for its mark on the cost curve."""
    policies = results.plan.policies
    cutoff = cutoff_of(results, policies.workable)
    if policies.tie:
        return tr("part of the tie at {cutoff}", cutoff=cutoff)
    if policies.workable.row != policies.cheapest.row:
        return tr("within capacity {cutoff}", cutoff=cutoff)
    return tr("cheapest {cutoff}", cutoff=cutoff) if policies.workable.row else tr("cheapest: flag nobody")


def default_name(results: Results) -> str:
    default = results.plan.policies.default
    return tr("default {cutoff}", cutoff=cutoff_of(results, default)) if default else ""


def cell_name(results: Results, cell: Cell) -> str:
    return str(getattr(results.words, cell))


def data_summary(results: Results) -> str:
    words, sweep, test = results.words, results.sweep, results.study.models.test
    parts = [
        tr(
            "{total} {cases}, {found} {is_positive}",
            total=sweep.cases,
            cases=cases_noun(words, sweep.cases),
            found=sweep.positives,
            is_positive=words.is_positive,
        )
    ]
    if test:
        parts.append(tr("validation rows; {held} held out", held=test.sweep.cases))
    if results.study.cases.invented:
        parts.append(tr("invented data"))
    return " · ".join([*parts, *filter(None, [columns_used(results)])])


def named_summary(results: Results) -> str:
    return tr("{name}: {summary}", name=results.study.cases.title, summary=data_summary(results))


def columns_used(results: Results) -> str:
    reading = results.study.cases.reading
    if reading.label is None:
        return ""
    parts = [
        tr("score: {column}", column=shown_models(results.study)[0]),
        tr("positive: {column} = {value}", column=reading.label, value=reading.positive),
    ]
    if results.study.plain.given.main.sweep.lower_is_positive:
        parts.append(tr("lower is positive"))
    return " · ".join(parts)


def headline(results: Results) -> str:
    decision, cutoff = results.decision, results.settings.cutoff
    shown = None if cutoff is None else numbers.cutoff(cutoff)
    if cutoff is not None and results.study.gain:
        shown = tr("an expected gain of {cutoff}", cutoff=in_money(cutoff, results.assumptions.currency))
    has_catches = results.ledger.sizes[0] or decision.is_by_segment
    action = (_catching if has_catches else _with_nothing_to_catch)(results, shown)
    over = tr("<bad>{over} over capacity.</bad>", over=decision.over_capacity) if decision.over_capacity else ""
    if decision.tie:
        over = tr("The last {taken} are drawn at random from a tie.", taken=round(decision.tie.taken))
    goal = results.plan.goals.deciding
    if not goal or not (GOALS[goal] or decision.goal):
        return paragraph(action, _consequence(results), over)
    short = tr("<bad>That falls short of the goal.</bad>") if GOALS[goal] in decision.unmet else ""
    return paragraph(your_goal(results, goal), action, short or _consequence(results), over)


def requirement(rate: str, least: float) -> str:
    if rate == "recall":
        return tr("recall ≥ {least}", least=numbers.short_percent(least))
    if rate == "precision":
        return tr("precision ≥ {least}", least=numbers.short_percent(least))
    return tr("specificity ≥ {least}", least=numbers.short_percent(least))


def goal_label(results: Results, goal: str) -> str:
    if rate := GOALS[goal]:
        return requirement(rate, results.plan.assumptions.required(rate))
    return tr("the best F1") if goal == "best_f1" else tr("the best balanced accuracy")


def your_goal(results: Results, goal: str) -> str:
    return tr("Your goal: <strong>{goal}</strong>.", goal=goal_label(results, goal))


def _consequence(results: Results) -> str:
    """In money only where the user gave costs. The saving is left to the recommendation."""
    decision = results.decision
    if not results.assumptions.has_costs:
        if not decision.rows.flagged:
            return ""
        alarms, number = decision.outcomes.fp, about(results, as_counted(decision.outcomes, "fp"))
        return tr_n("That raises {number} false alarm.", "That raises {number} false alarms.", alarms, number=number)
    total = in_the_period(results, abs(decision.cost))
    if decision.cost < 0 and decision.saving < 0:
        return tr("That gains <strong>{total}</strong>, <bad>less than doing nothing</bad>.", total=total)
    if decision.cost < 0:
        return tr("That gains <strong>{total}</strong>.", total=total)
    if decision.saving < 0:
        return tr("That costs <strong>{total}</strong>, <bad>more than doing nothing</bad>.", total=total)
    return tr("That costs <strong>{total}</strong>.", total=total)


def flagged_cases(results: Results, outcomes: Outcomes) -> tuple[str, str]:
    """Return the fields of a sentence's "{flagged} {cases}", such as "about 1,300" and "calls a month"."""
    is_all = outcomes.flagged_share == 1
    number = how_many(outcomes, "flagged") if is_all else about(results, as_counted(outcomes, "flagged"))
    if outcomes.flagged == 1:  # which may take another ending there, as in "1 Kunden"
        return number, a_period(results, filled(tr_as("what is flagged", "{case}"), {"case": results.words.case}))
    return number, a_period(results, cases_noun(results.words, outcomes.flagged))


def _is_everyone(results: Results) -> bool:
    return results.current.row == results.sweep.last_row and results.sweep.cases > 1


def _headline_fields(results: Results, cutoff: str | None) -> dict[str, str]:
    flagged, cases = flagged_cases(results, results.decision.listed)
    values = {"cutoff": cutoff or "", "flagged": flagged, "cases": cases, "positives": results.words.positives}
    return values | {"reviewed": roughly(results, results.tiers.review.expected_cases)} if results.tiers else values


def _catching(results: Results, cutoff: str | None) -> str:
    caught, total = caught_of_all(results)
    values = _headline_fields(results, cutoff) | {"caught": caught, "total": total}
    if results.decision.is_by_segment:
        return tr(
            "With a cutoff for each {column} you flag <strong>{flagged}</strong> {cases} "
            "and catch <tp>{caught} of {total}</tp> {positives}.",
            column=segment_column(results),
            **values,
        )
    if results.tiers and cutoff is None:
        return tr(
            "You act on <strong>{flagged}</strong> {cases}, send <strong>{reviewed}</strong> to a person "
            "and catch <tp>{caught} of {total}</tp> {positives}.",
            **values,
        )
    if results.tiers:
        return tr(
            "At {cutoff} you act on <strong>{flagged}</strong> {cases}, send <strong>{reviewed}</strong> to a person "
            "and catch <tp>{caught} of {total}</tp> {positives}.",
            **values,
        )
    if cutoff is None:
        return tr("You flag <strong>nobody</strong> and catch <tp>0 of {total}</tp> {positives}.", **values)
    if not results.current.row:
        return tr("At {cutoff} you flag <strong>nobody</strong> and catch <tp>0 of {total}</tp> {positives}.", **values)
    if _is_everyone(results):
        return tr(
            "At {cutoff} you flag all <strong>{flagged}</strong> {cases} "
            "and catch <tp>{caught} of {total}</tp> {positives}.",
            **values,
        )
    return tr(
        "At {cutoff} you flag <strong>{flagged}</strong> {cases} and catch <tp>{caught} of {total}</tp> {positives}.",
        **values,
    )


def _with_nothing_to_catch(results: Results, cutoff: str | None) -> str:
    values = _headline_fields(results, cutoff)
    if results.tiers and cutoff is None:
        return tr(
            "You act on <strong>{flagged}</strong> {cases}, send <strong>{reviewed}</strong> to a person, "
            "and there are no {positives} to catch.",
            **values,
        )
    if results.tiers:
        return tr(
            "At {cutoff} you act on <strong>{flagged}</strong> {cases}, send <strong>{reviewed}</strong> to a person, "
            "and there are no {positives} to catch.",
            **values,
        )
    if cutoff is None:
        return tr("You flag <strong>nobody</strong>, and there are no {positives} to catch.", **values)
    if not results.current.row:
        return tr("At {cutoff} you flag <strong>nobody</strong>, and there are no {positives} to catch.", **values)
    if _is_everyone(results):
        return tr(
            "At {cutoff} you flag all <strong>{flagged}</strong> {cases}, and there are no {positives} to catch.",
            **values,
        )
    return tr(
        "At {cutoff} you flag <strong>{flagged}</strong> {cases}, and there are no {positives} to catch.", **values
    )


def longest_headline(results: Results) -> str:
    """About as long as the headline gets in a drag, which is when everyone is flagged."""
    everyone = results.plan.policies.flag_all.cutoff
    own = each_changed(results.settings.segment_cutoffs, lambda _: everyone)
    return headline(results.changed(results.moved(everyone).replace(segment_cutoffs=own)))


def outcome_table(results: Results) -> Table:
    """Tabulate the four outcomes as they stand after any reviews."""
    outcomes, costs, tiers = results.decision.outcomes, results.plan.costs, results.tiers
    lines: list[tuple[str, str, str, str, Fraction]] = [
        (cell, cell_name(results, cell), TEXTBOOK[cell], how_many(outcomes, cell), costs.of_cell(outcomes, cell))
        for cell in CELLS
    ]
    if tiers:
        reviewing = tiers.cost - costs.total(outcomes)
        lines.append(("review", tr("Reviews"), tr("among those above"), count(tiers.review.cases), reviewing))
    width = 4 if results.assumptions.has_costs else 3
    rows = [Row(key, (name, note, cases, money(results, cost))[:width]) for key, name, note, cases, cost in lines]
    return Table(
        (tr("Outcome"), "", a_period(results, tr("Count")), a_period(results, tr("Cost")))[:width], rows, text_columns=2
    )
