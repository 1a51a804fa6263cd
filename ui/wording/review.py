"""What is said about a decision that is checked on later outcomes."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

import numpy as np

from engine.counting.outcomes import rate
from engine.decisions.rules import spelled
from engine.deployment.checking import Check
from engine.deployment.comparing import MATTERS, PromiseComparison
from engine.deployment.measures import Measures
from engine.text import numbers
from engine.text.markup import plain
from engine.text.sentences import paragraph, tr
from ui.wording.deployment import rule_sentence, the_rest
from ui.wording.tables import Row, Table


def style(found: Check) -> str:
    return {"holds": "good", "worse": "bad", "unclear": "muted"}[found.verdict]


def acted_question(found: Check) -> str:
    return paragraph(
        tr("Were the flagged {cases} acted on before these outcomes came in?", cases=found.promise.nouns.cases),
        tr("An action that works makes a right flag look like a wrong one, so the check needs to know."),
    )


def verdict_sentence(found: Check) -> str:
    if broken := found.worse_periods:
        first = found.periods[broken[0]]
        shortfall = next(name for name, each in first.comparisons.items() if each.verdict == "worse")
        lead = tr("<bad>The decision did worse than promised in {period}.</bad>", period=broken[0])
        again = tr("It was also worse in {periods}.", periods=", ".join(broken[1:])) if broken[1:] else ""
        return paragraph(lead, _shortfall(first, shortfall), again)
    if found.is_quieter:
        return tr(
            "<strong>There were fewer {positives} than promised,</strong> so the decision saved less, and the total "
            "cost was lower too. If some outcomes have not arrived yet, check again when they have.",
            positives=found.promise.nouns.positives,
        )
    if found.verdict == "holds" and found.coverage == "passed":
        return tr(
            "<good>The decision holds:</good> it flags about as many as promised, and those that pass turn out about "
            "as well, or better."
        )
    if found.verdict == "holds":
        return tr("<good>The decision holds:</good> within chance, it did about as well as promised, or better.")
    worse = [name for name, each in found.comparisons.items() if each.verdict == "worse"]
    if not worse:
        return _why_unclear(found)
    lead = tr("<bad>The decision does worse than promised.</bad>")
    if found.is_mixed:
        lead = tr("<strong>It is too early to say:</strong> the saving holds, but one rate is lower than promised.")
    return paragraph(lead, _shortfall(found, "passed_rate" if "passed_rate" in worse else worse[0]))


def _why_unclear(found: Check) -> str:
    words = found.promise.nouns
    if found.coverage == "no_positives":
        return tr(
            "<strong>It is too early to say:</strong> there are no {positives} among these outcomes, so they may not "
            "have arrived yet.",
            positives=words.positives,
        )
    if found.coverage == "positives":
        return tr(
            "<strong>These outcomes cannot show that it holds:</strong> only the {positives} have one, so no false "
            "alarm can show.",
            positives=words.positives,
        )
    if found.coverage == "passed_only":
        return tr(
            "<strong>These outcomes cannot show that it holds:</strong> almost none of these {cases} is flagged, so "
            "the flagged ones seem to be missing.",
            cases=words.cases,
        )
    if found.depends_on_the_action:
        return tr(
            "<strong>It depends on whether the flags were acted on.</strong> If nobody acted, the decision does worse "
            "than promised."
        )
    if found.is_masked and found.was_acted_on:
        return tr(
            "<strong>These outcomes cannot show what it saved:</strong> with no control group, an action that worked "
            "looks the same as a weaker model."
        )
    if [name for name, each in found.comparisons.items() if each.verdict != "holds"] == ["success"]:
        return tr(
            "<strong>It is too early to say:</strong> the flags are as good as promised, but the action's success "
            "rate is not yet clear."
        )
    return tr(
        "<strong>It is too early to say:</strong> these {cases} show neither that the decision holds nor that "
        "it does worse.",
        cases=words.cases,
    )


def _as_told(found: Check) -> dict[str, PromiseComparison]:
    """Return the comparisons with the saving that the memo said to expect, in the place of the one that was counted."""
    if (saving := found.comparisons.get("saving")) is None:
        return found.comparisons
    less = found.promise.optimism
    interval = saving.interval and (saving.interval[0] + less, saving.interval[1] + less)
    return {**found.comparisons, "saving": replace(saving, promised=saving.promised - less, interval=interval)}


def _shortfall(found: Check, name: str) -> str:
    compared, written, positives = _as_told(found)[name], _writer(found, name), found.promise.nouns.positives
    fields = {"now": written(compared.actual or 0), "then": written(compared.promised)}
    if name == "saving":
        return tr("The saving was {now}, not {then}.", **fields)
    if name == "recall":
        return tr("It caught {now} of the {positives}, not {then}.", positives=positives, **fields)
    if name == "missed":
        return tr(
            "It missed {now} {positives}, not {then}, and no action explains that.", positives=positives, **fields
        )
    if name == "flag_rate":
        return tr("It flagged {now} of the {cases}, not {then}.", cases=found.promise.nouns.cases, **fields)
    if name == "passed_rate":
        return tr(
            "Among those that passed, the share of {positives} was {now}, not {then}.", positives=positives, **fields
        )
    if name == "success":
        return tr("The action's success rate was {now}, not {then}.", **fields)
    return tr("{now} of its flags were right, not {then}.", **fields)


def _writer(found: Check, name: str) -> Callable[[float], str]:
    """Counts and money are measured a case, and shown for as many cases as the later table has."""
    size, currency = float(found.results.outcomes.expected("cases")), found.promise.settings.assumptions.currency
    if name == "saving":
        return lambda value: numbers.rough_money(value * size, currency)
    if name in ("acted", "listed", "caught", "missed"):
        return lambda value: numbers.count(round(value * size))
    return numbers.fixed if name == "auc" else _share


def comparison_table(found: Check) -> Table:
    chosen, words = found.promise.settings, found.promise.nouns
    saving = tr("Saving if the action always works")
    if chosen.assumptions.success_share is not None:
        saving = tr("Saving at {share} success", share=numbers.short_percent(chosen.assumptions.costs.success))
    titles = {
        "acted": tr("Flagged"),
        "listed": tr("Flagged or reviewed"),
        "flag_rate": tr("Share flagged"),
        "passed_rate": tr("Share of {positives} among those that passed", positives=words.positives),
        "caught": words.tp,
        "missed": words.fn,
        "saving": saving,
        "success": tr("Success rate"),
        "recall": tr("Recall: {positives} caught", positives=words.positives),
        "precision": tr("Precision: flags that were right"),
        "base_rate": tr("Share of {positives}", positives=words.positives),
        "auc": tr("Ranking (AUC)"),
    }
    counted: list[str] = []
    if found.coverage in ("all", "no_positives"):
        counted += ["acted", "listed"] if found.results.tiers else ["acted"]
    if found.coverage == "all" and not found.is_masked:
        counted += ["caught", "missed", "base_rate", "auc"]
    then, now, rows = _values(found.promise.measures), _values(found.measures), []
    for name, title in titles.items():
        written = _writer(found, name)
        pair: tuple[float | None, float | None]
        if compared := _as_told(found).get(name):
            pair, ends = (compared.promised, compared.actual), compared.interval
            rest = numbers.span(*(_signed(written, end) for end in ends)) if ends else "", _judged(name, compared)
        elif name in counted:
            pair, rest = (then[name], now[name]), ("", tr("changed") if _CHANGES.get(name) in found.changes else "")
        else:
            continue
        is_bad = compared and compared.verdict == "worse" and style(found) == "bad"
        values = (numbers.DASH if each is None else written(each) for each in pair)
        rows.append(Row(name, (title, *values, *rest), "bad" if is_bad else ""))
    size = numbers.counted(found.results.outcomes.cases, words.case, words.cases)
    head = tr("For these {cases}", cases=size)
    return Table((head, tr("Promised"), tr("Actual"), tr("Difference, 95% range"), tr("Verdict")), rows)


_CHANGES = {"base_rate": "base_rate", "auc": "ranking"}


def _values(measures: Measures) -> dict[str, float | None]:
    positives, recall = measures.base_rate.value, measures.recall.value if measures.recall else 0
    return {
        "acted": measures.acted.value,
        "listed": measures.listed.value,
        "caught": positives * recall,
        "missed": positives * (1 - recall),
        "base_rate": positives,
        "auc": measures.auc.value if measures.auc else None,
    }


def _judged(name: str, compared: PromiseComparison) -> str:
    lost = (compared.promised - (compared.actual or 0)) * (-1 if name in ("missed", "flag_rate", "passed_rate") else 1)
    if compared.verdict == "holds" and lost > MATTERS * abs(compared.promised):
        return tr("may be luck")
    return {"holds": tr("holds"), "worse": tr("worse"), "unclear": tr("unclear")}[compared.verdict]


def _share(value: float) -> str:
    return numbers.percent(round(value, 3) + 0.0)


def _signed(written: Callable[[float], str], value: float) -> str:
    return ("+" if value > 0 else "−" if value < 0 else "") + written(abs(value))


def change_sentences(found: Check) -> list[str]:
    then, now, sentences = found.promise.measures, found.measures, []
    if "base_rate" in found.changes:
        sentences.append(
            tr(
                "<strong>The base rate</strong> went from {then} to {now}.",
                then=numbers.percent(then.base_rate.value),
                now=numbers.percent(now.base_rate.value),
            )
        )
    if "ranking" in found.changes and then.auc and now.auc:
        areas = {"then": numbers.fixed(then.auc.value), "now": numbers.fixed(now.auc.value)}
        if now.auc.value < then.auc.value:
            sentence = tr(
                "<strong>The ranking</strong> is weaker: the AUC fell from {then} to {now}. No cutoff mends that.",
                **areas,
            )
        else:
            sentence = tr("<strong>The ranking</strong> is better: the AUC rose from {then} to {now}.", **areas)
        sentences.append(sentence)
    if "calibration" in found.changes:
        sentences.append(
            tr(
                "<strong>The calibration</strong> has moved: a score now goes with another share of {positives}.",
                positives=found.promise.nouns.positives,
            )
        )
    if found.shows_the_model and not sentences:
        return [tr("No clear change shows in the base rate, the ranking or the calibration.")]
    return sentences


def period_table(found: Check) -> Table:
    """Show each period's verdict. A figure is left out where these outcomes cannot show it."""
    verdicts, rows = {"holds": tr("holds"), "worse": tr("worse"), "unclear": tr("unclear")}, []
    for name, each in found.periods.items():
        verdict = verdicts[each.verdict]
        if each.is_late:
            verdict = tr("outcomes may be late")
        elif each.is_quieter:
            verdict = tr("fewer {positives}", positives=found.promise.nouns.positives)
        worked = each.tie or each.results.decision.tally
        outcomes, is_seen = worked.outcomes, each.coverage in ("all", "no_positives")
        precision = outcomes.precision if is_seen or each.coverage == "flagged" else None
        shares = (outcomes.base_rate, precision, outcomes.recall) if is_seen else (None, precision, None)
        cost = numbers.rough_money(float(worked.cost), each.results.assumptions.currency)
        cells = (
            *(name, numbers.count(outcomes.cases)),
            numbers.DASH if each.coverage in ("passed_only", "positives") else numbers.count(outcomes.flagged),
            *map(numbers.percent, shares),
            cost if each.results.assumptions.has_costs and is_seen and not each.is_masked else numbers.DASH,
        )
        rows.append(Row(name, (*cells, verdict), "bad" if each.verdict == "worse" else ""))
    titles = tr("Cases"), tr("Flagged"), tr("Base rate"), tr("Precision"), tr("Recall"), tr("Cost"), tr("Verdict")
    return Table((tr("Period"), *titles), rows)


def band_table(found: Check) -> Table:
    """The promise's bands, joined into at most five from the lowest scores up."""
    promise = found.promise
    parts = np.array_split(np.arange(len(promise.edges) + 1), min(5, len(promise.edges) + 1))
    order = slice(None, None, int(promise.rule.sign))
    edges = [promise.edges[part[-1]] for part in parts[:-1]][order]
    digits = next(
        (digits for digits in range(2, 17) if len({f"{edge:.{digits}g}" for edge in edges}) == len(edges)), 17
    )
    ends = [numbers.cutoff(float(f"{edge:.{digits}g}")) for edge in edges]
    spans = [tr("All scores")]
    if ends:
        between = (numbers.span(*pair) for pair in pairwise(ends))
        spans = [tr("below {score}", score=ends[0]), *between, tr("above {score}", score=ends[-1])]

    def row(title: str, measures: Measures) -> Row:
        groups = ([measures.bands[at] for at in part] for part in parts[order])
        rates = (rate(sum(b.rate * b.share for b in bands), sum(b.share for b in bands)) for bands in groups)
        return Row(title, (title, *map(numbers.percent, rates)))

    head = tr("Share of {positives}, by score", positives=promise.nouns.positives)
    return Table((head, *spans), [row(tr("Promised"), promise.measures), row(tr("Actual"), found.measures)])


def new_cutoff_sentence(found: Check) -> str:
    best, promise = found.new_cutoff, found.promise
    if best is None:
        lacks_costs = found.shows_the_model and not promise.settings.assumptions.has_costs
        return tr("The decision has no costs, so no cutoff is the cheapest.") if lacks_costs else ""
    if best.gain <= 0 and not found.tie and (over := found.results.decision.over_capacity):
        return tr(
            "The present rule is {over} over the team's capacity on these {cases}. No cutoff that fits it can be "
            "expected to save as much.",
            over=over,
            cases=promise.nouns.cases,
        )
    if best.gain <= 0:
        return tr("A new cutoff cannot be expected to save more than the present one.")
    fields = {
        "cutoff": spelled(best.cutoff),
        "gain": numbers.money(numbers.modest(best.gain), promise.settings.assumptions.currency),
        "cases": promise.nouns.cases,
    }
    if best.review_cutoff is not None:
        sentence = tr(
            "The cutoff {cutoff}, with reviews as far as {review}, should save about <strong>{gain}</strong> more on "
            "as many {cases}.",
            review=spelled(best.review_cutoff),
            **fields,
        )
    elif best.cutoff is None:
        sentence = tr("Flagging nobody should save about <strong>{gain}</strong> more on as many {cases}.", **fields)
    else:
        sentence = tr(
            "The cutoff {cutoff} should save about <strong>{gain}</strong> more on as many {cases}.", **fields
        )
    return paragraph(sentence, tr("That is an estimate from these {cases} alone.", cases=promise.nouns.cases))


def effect_sentences(found: Check) -> list[str]:
    effect, words = found.effect, found.promise.nouns
    if effect is None:
        return _without_control(found) if found.is_masked and found.coverage != "positives" else []
    low, high = effect.interval
    seen = tr(
        "The share of {positives} was {control} among the {held} held back, and {treated} among the {acted} treated: "
        "a drop of <strong>{drop}</strong> (95% range: {range}).",
        positives=words.positives,
        control=numbers.percent(effect.control.rate),
        held=effect.control.cases,
        treated=numbers.percent(effect.treated.rate),
        acted=effect.treated.cases,
        drop=numbers.points(round(effect.drop, 3)),
        range=numbers.span(*(numbers.points(round(end, 3)) for end in (low, high))),
    )
    if high < 0:
        meaning = tr("<bad>The action raised that share.</bad>")
    elif low <= 0 or effect.share_saved is None or effect.share_interval is None:
        meaning = tr("That could be chance, so it does not show that the action works.")
    else:
        meaning = tr(
            "<good>The action works:</good> it saved about {share} of the {positives} that it reached ({range}).",
            share=numbers.percent(effect.share_saved),
            positives=words.positives,
            range=numbers.percent_range(effect.share_interval),
        )
    return [
        paragraph(seen, meaning),
        tr("The table leaves out the treated, and lets the control group stand for them."),
    ]


def _without_control(found: Check) -> list[str]:
    then, now, chosen = found.promise.measures.precision, found.measures.precision, found.promise.settings
    if not (then and now) or found.results.tiers:
        return []
    positives = found.promise.nouns.positives
    seen = tr(
        "Of those flagged, {now} turned out to be {positives}. With no action, {then} were expected.",
        now=numbers.percent(now.value),
        then=numbers.percent(then.value),
        positives=positives,
    )
    if (implied := found.implied_success) is None or found.verdict == "worse":
        return [seen]
    share, (low, high) = implied
    if low <= 0:
        meaning = tr("That does not show that the action works.")
    else:
        meaning = tr(
            "<strong>If the model is as good as before,</strong> the action saved about <strong>{share}</strong> of "
            "the flagged {positives} (likely {range}).",
            share=numbers.percent(share),
            positives=positives,
            range=numbers.percent_range((low, high)),
        )
    assumed = tr(
        "The decision assumed a success rate of {share}.", share=numbers.short_percent(chosen.assumptions.costs.success)
    )
    return [paragraph(seen, meaning, assumed if chosen.assumptions.has_action else "")]


def next_step(found: Check) -> str:
    success, cases = found.comparisons.get("success"), found.promise.nouns.cases
    if success and success.verdict == "worse":
        return tr("Choose the cutoff again, with the success rate that was measured.")
    if found.coverage == "no_positives":
        return tr("Check again once the outcomes have arrived. If they have, see that the right value is positive.")
    if found.coverage == "positives":
        return tr("Add the other {cases} with their outcomes, and check again.", cases=cases)
    if found.verdict == "worse" and not found.shows_the_model:
        return tr("Choose the cutoff again on newer {cases}, and tell whoever looks after the model.", cases=cases)
    if found.coverage == "passed_only":
        return tr("Add the flagged {cases} with their scores, and check again. They need no outcomes.", cases=cases)
    if found.is_masked and found.was_acted_on is None:
        return tr("First find out whether the flagged {cases} were acted on.", cases=cases)
    if found.is_masked:
        return tr("Hold back a control group when you write a list. Later, choose that list for the check.")
    if found.verdict == "holds":
        return tr("Keep the decision, and check it again on later {cases}.", cases=cases)
    if found.verdict == "unclear":
        return tr("Keep the decision for now, and check it again on more {cases}.", cases=cases)
    if found.changes or any(found.periods[name].changes for name in found.worse_periods):
        judged = [each for each in found.periods.values() if not each.is_late]
        if found.worse_periods and judged[-1].verdict == "holds":
            return tr(
                "Find out what happened in {periods}. The decision has held again since, so keep it for now.",
                periods=", ".join(found.worse_periods),
            )
        if "ranking" in found.changes and not judged and found.new_cutoff and found.new_cutoff.gain <= 0:
            return tr("Tell whoever looks after the model, since a new cutoff would not help.")
        return tr("Choose the cutoff again on newer {cases}, and tell whoever looks after the model.", cases=cases)
    return tr(
        "Bad luck alone gives this verdict about one time in 30. Check later {cases} before you change the decision.",
        cases=cases,
    )


def _over_time(found: Check) -> list[str]:
    if len(found.periods) < 2:  # one period is the whole
        return []
    method = tr("Each period is set against the promise, allowing for the luck of looking at several.")
    first = found.periods[found.worse_periods[0]] if found.worse_periods else None
    changes = paragraph(*change_sentences(first)) if first and first.changes else ""
    named = changes and tr("In {period}: {changes}", period=found.worse_periods[0], changes=changes)
    return list(filter(None, [method, named]))


def sections(found: Check) -> list[tuple[str, list[str], Table | None]]:
    """Return each heading of the review with its sentences, and any table below them."""
    every = [
        (tr("What to do"), [next_step(found)], None),
        (tr("Over time"), _over_time(found), period_table(found) if found.periods else None),
        (tr("What changed"), change_sentences(found), band_table(found) if "calibration" in found.changes else None),
        (tr("What the action achieved"), effect_sentences(found), None),
        (tr("What a new cutoff would bring"), list(filter(None, [new_cutoff_sentence(found)])), None),
    ]
    return [section for section in every if section[1]]


def method_sentences(found: Check) -> list[str]:
    return list(filter(None, [the_rest(found.applied.cases.reading), *_how_it_is_judged(found)]))


def _how_it_is_judged(found: Check) -> list[str]:
    cases = found.promise.nouns.cases
    if not found.comparisons:
        return []
    if found.is_masked:
        return [
            tr("Only the misses are judged, since an action on the flagged {cases} cannot change them.", cases=cases)
        ]
    if found.coverage in ("passed", "passed_only"):
        return [
            tr(
                "The flagged {cases} have no outcomes, so the precision and the saving cannot be seen. "
                "A control group, which is let through at random, would show them.",
                cases=cases,
            )
        ]
    sentences = [
        tr(
            '"Worse" means lower than promised by more than a tenth, and by more than chance in both samples explains. '
            '"Holds" means that losing a third of the promise can be ruled out.'
        )
    ]
    if found.promise.optimism > 0 and "saving" in found.comparisons:
        sentences.append(
            tr(
                "Choosing the cutoff on the earlier cases flattered the saving by {amount}, which is allowed for.",
                amount=_writer(found, "saving")(found.promise.optimism),
            )
        )
    if found.tie:
        sentences.append(
            tr(
                "The figures are the means of all draws from the tie, where the team takes as large a share of the "
                "{cases} as was promised.",
                cases=cases,
            )
        )
    if found.may_be_masked and found.was_acted_on is None:
        sentences.append(tr("If the flagged {cases} were acted on, the model did better than this shows.", cases=cases))
    elif found.may_be_masked:
        sentences.append(tr("The flagged {cases} are taken to have been left alone.", cases=cases))
    if found.may_be_masked and found.promise.settings.assumptions.has_action:
        sentences.append(tr("The action's success rate is assumed. Only a control group can show it."))
    return sentences


def review_text(found: Check) -> str:
    lines, compared = [rule_sentence(found.promise), verdict_sentence(found)], comparison_table(found)
    if compared.rows:
        lines += ["", *_aligned(compared)]
    for heading, sentences, table in sections(found):
        lines += ["", heading, *(f"  {line}" for line in (*sentences, *(_aligned(table) if table else ())))]
    lines += ["", *method_sentences(found)]
    return plain("\n".join(lines + [tr("Warning: {message}", message=each.message) for each in found.warnings]))


def _aligned(table: Table) -> list[str]:
    cells = [table.columns, *(row.cells for row in table.rows)]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, rest, widths)]).rstrip() for name, *rest in cells]
