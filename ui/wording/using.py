"""What is said about a saved decision, and about the new cases that it is applied to."""

from typing import TYPE_CHECKING

from engine.cases import Cases
from engine.text import numbers
from engine.text.markup import plain
from engine.text.sentences import paragraph, tr, tr_n
from engine.using.applying import Applied
from engine.using.promise import Promise
from engine.using.rule import EVERYONE
from ui.wording.tables import Fact

if TYPE_CHECKING:
    from engine.files.lists.writing import Written


def given_cutoff(value: float | None) -> str:
    """One that was worked back through a power has digits that nobody chose."""
    if value is None:
        return numbers.cutoff(None)
    exact = numbers.cutoff(value)
    return exact if len(exact) < 15 else numbers.cutoff(float(f"{value:.12g}"))


def rule_sentence(promise: Promise, cases: Cases | None = None) -> str:
    """With later `cases`, it names the score as their table does."""
    score = (cases or promise).reading.score
    rule, chosen = promise.rule, promise.settings
    fields = {"case": promise.nouns.case, "score": score, "cutoff": given_cutoff(rule.cutoff)}
    fields["action"] = chosen.action or tr("Flag")
    if rule.cutoff is None:
        has_tiers = rule.review_cutoff is not None
        acting = tr("{action} no {case} outright.", **fields) if has_tiers else tr("{action} no {case}.", **fields)
    elif abs(rule.cutoff) == EVERYONE:
        return tr("{action} every {case}.", **fields)
    elif rule.lower_is_positive:
        acting = tr('{action} each {case} whose "{score}" is <strong>{cutoff} or less</strong>.', **fields)
    else:
        acting = tr('{action} each {case} whose "{score}" is <strong>{cutoff} or more</strong>.', **fields)
    if rule.review_cutoff is None:
        reviewing = ""
    elif abs(rule.review_cutoff) == EVERYONE:
        reviewing = tr("Send all the others to a person.")
    elif rule.lower_is_positive:
        reviewing = tr("Send the others up to {cutoff} to a person.", cutoff=given_cutoff(rule.review_cutoff))
    else:
        reviewing = tr("Send the others down to {cutoff} to a person.", cutoff=given_cutoff(rule.review_cutoff))
    changed = ""
    if chosen.power != 1 or chosen.repaired:
        changed = tr("On the adjusted scores, that is the cutoff {cutoff}.", cutoff=numbers.cutoff(chosen.cutoff))
    return paragraph(acting, changed, reviewing)


def origin_sentence(promise: Promise) -> str:
    cases = numbers.counted(promise.cases, promise.nouns.case, promise.nouns.cases)
    version = promise.settings.model_version
    return paragraph(
        tr("It was chosen on {cases} in {name}.", cases=cases, name=promise.name),
        version and tr("The model's version was {version}.", version=version),
    )


def _money_a_case(promise: Promise, amount: float) -> str:
    return numbers.money(float(f"{amount:.3g}") if abs(amount) < 0.1 else round(amount, 2), promise.settings.currency)


def promised_facts(promise: Promise) -> list[Fact]:
    measures, chosen = promise.measures, promise.settings
    facts = [
        Fact(tr("Flagged"), numbers.percent(measures.acted.value)),
        Fact(tr("Precision"), numbers.percent(measures.precision.value if measures.precision else None)),
        Fact(tr("Recall"), numbers.percent(measures.recall.value if measures.recall else None)),
        Fact(tr("Base rate"), numbers.percent(measures.base_rate.value)),
    ]
    if chosen.has_costs:
        name = tr("Saving per {case}", case=promise.nouns.case)
        facts.append(Fact(name, _money_a_case(promise, measures.saving.value)))
    if chosen.capacity is not None:
        facts.append(Fact(tr("Capacity"), numbers.count(chosen.capacity)))
    return facts


def applied_sentence(applied: Applied) -> str:
    words = applied.promise.nouns
    flagged = tr_n(
        "<strong>{count}</strong> of {cases} is flagged, against about {expected} expected.",
        "<strong>{count}</strong> of {cases} are flagged, against about {expected} expected.",
        applied.flagged,
        cases=numbers.counted(applied.total, words.case, words.cases),
        expected=round(applied.expected),
    )
    if applied.promise.rule.review_cutoff is None:
        return flagged
    more = applied.to_review
    return paragraph(flagged, tr_n("{count} more goes to a person.", "{count} more go to a person.", more))


def spare_sentence(applied: Applied) -> str:
    if not applied.spare_capacity:
        return ""
    return tr(
        "The team has room for {spare} more within its capacity of {capacity}, but no others pass the cutoff.",
        spare=applied.spare_capacity,
        capacity=applied.promise.settings.capacity,
    )


def control_sentence(applied: Applied) -> str:
    if not applied.control_share:
        return ""
    return tr_n(
        '{count} is held back at random, and marked "control" in the list. Leave it alone.',
        '{count} are held back at random, and marked "control" in the list. Leave them alone.',
        applied.held_back,
    )


def skipped_sentence(written: "Written | None") -> str:
    """Where the rows went that could not be scored."""
    if written and written.second_file:
        return tr("The rows that could not be scored are in {path}, with the reasons.", path=written.second_file)
    if written and written.second_sheet:
        return tr(
            'The rows that could not be scored are on the sheet "{name}", with the reasons.', name=written.second_sheet
        )
    return ""


def applied_text(applied: Applied, written: "Written | None" = None) -> str:
    lines = [rule_sentence(applied.promise, applied.cases), applied_sentence(applied)]
    lines += [spare_sentence(applied), control_sentence(applied)]
    lines += [tr("Warning: {message}", message=each.message) for each in applied.warnings]
    lines.append(skipped_sentence(written))
    return plain("\n".join(filter(None, lines)))
