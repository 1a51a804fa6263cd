"""What is said about a saved decision, and about the new cases that it is applied to."""

from typing import TYPE_CHECKING

from engine.analysis.recommendation import outlook_of
from engine.analysis.results import Results
from engine.analysis.settings import Settings
from engine.cases import Cases, Reading
from engine.decisions.rules import spelled
from engine.deployment.applying import Applied
from engine.deployment.promise import Promise
from engine.text import numbers
from engine.text.markup import plain
from engine.text.sentences import paragraph, tr, tr_n
from ui.wording import gain
from ui.wording.advice import expectation, shortfall
from ui.wording.models import better_model
from ui.wording.tables import Fact

if TYPE_CHECKING:
    from engine.files.lists.writing import Written


def rule_sentence(promise: Promise, cases: Cases | None = None) -> str:
    """Word a decision's rule. With later `cases`, the score is named as their table names it."""
    settings, score = promise.settings, (cases or promise).reading.score
    if promise.gain:
        return gain.rule(settings, promise.nouns.case)
    rule = promise.rule.sentence(settings.memo.action or tr("Flag"), promise.nouns.case, score)
    draw = tr("Where the capacity ends among equal scores, fill it from them at random.") if promise.tied else ""
    return paragraph(rule, draw, adjusted_cutoff(settings))


def decision_sentence(promise: Promise, results: Results | None) -> str:
    """Word a decision's rule and, given its `results` and costs, the saving to expect."""
    if results is None or not results.assumptions.has_costs:
        return rule_sentence(promise)
    outlook = outlook_of(results.decision, results.recommendation.today)
    expected = expectation(results, outlook)
    return paragraph(rule_sentence(promise), expected, shortfall(results.decision), better_model(results))


def adjusted_cutoff(settings: Settings) -> str:
    """What the window shows in the place of the rule's cutoff, after a power or a repair."""
    if settings.segment_cutoffs or (settings.preparation.power == 1 and not settings.preparation.repaired):
        return ""
    return tr("On the adjusted scores, that is the cutoff {cutoff}.", cutoff=numbers.cutoff(settings.cutoff))


def origin_sentence(promise: Promise, *, with_version: bool = True) -> str:
    cases = numbers.counted(promise.cases, promise.nouns.case, promise.nouns.cases)
    version = promise.settings.memo.model_version if with_version else ""
    return paragraph(
        tr("It was chosen on {cases} in {name}.", cases=cases, name=promise.name),
        version and tr("The model's version was {version}.", version=version),
    )


def _money_a_case(promise: Promise, amount: float) -> str:
    return numbers.money(
        float(f"{amount:.3g}") if abs(amount) < 0.1 else round(amount, 2), promise.settings.assumptions.currency
    )


def promised_facts(promise: Promise) -> list[Fact]:
    measures, chosen = promise.as_worked.measures, promise.settings
    facts = [
        Fact(tr("Flagged"), numbers.percent(measures.acted.value)),
        Fact(tr("Precision"), numbers.percent(measures.precision.value if measures.precision else None)),
        Fact(tr("Recall"), numbers.percent(measures.recall.value if measures.recall else None)),
        Fact(tr("Base rate"), numbers.percent(measures.base_rate.value)),
    ]
    if chosen.assumptions.has_costs:
        name = tr("Saving per {case}", case=promise.nouns.case)
        facts.append(Fact(name, _money_a_case(promise, measures.saving.value - promise.optimism)))
    if chosen.assumptions.capacity is not None:
        facts.append(Fact(tr("Capacity"), numbers.count(chosen.assumptions.capacity)))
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
    if draw := applied.draw:
        drawn = tr(
            "The capacity ends among the {tied} that score {score}, so {taken} of them were drawn at random.",
            tied=draw.tied,
            score=spelled(draw.key * applied.promise.rule.sign),
            taken=draw.taken,
        )
        return paragraph(flagged, drawn)
    if not applied.promise.rule.has_reviews:
        return flagged
    more = applied.to_review
    return paragraph(flagged, tr_n("{count} more goes to a person.", "{count} more go to a person.", more))


def forecast_sentence(applied: Applied) -> str:
    if not (applied.flagged and applied.forecast):
        return ""
    return tr(
        "About {number} of the flagged should prove to be {positives} (likely {range}). That assumes that a score "
        "means what it did when the decision was saved, and that no action changes the outcome.",
        number=round(applied.forecast.positives),
        positives=applied.promise.nouns.positives,
        range=numbers.span(*(numbers.count(round(end)) for end in applied.forecast.interval)),
    )


def spare_sentence(applied: Applied) -> str:
    if not applied.spare_capacity:
        return ""
    return tr(
        "The team has room for {spare} more within its capacity of {capacity}, but no others pass the cutoff.",
        spare=applied.spare_capacity,
        capacity=applied.promise.settings.assumptions.capacity,
    )


def control_sentence(applied: Applied) -> str:
    if not applied.control_share:
        return ""
    return tr_n(
        '{count} is held back at random, and marked "control" in the list. Leave it alone.',
        '{count} are held back at random, and marked "control" in the list. Leave them alone.',
        applied.held_back,
    )


def chance_sentence(applied: Applied) -> str:
    if (chance := applied.chance_to_show) is None:
        return ""
    return tr(
        "With {held} held back, this list alone has about a {chance} chance of showing that the action works, "
        "if it works as assumed.",
        held=applied.held_back,
        chance=numbers.short_percent(min(max(round(chance * 20), 1), 19) / 20),
    )


def skipped_sentence(written: "Written | None") -> str:
    if written and written.second_file:
        return tr("The rows that could not be scored are in {path}, with the reasons.", path=written.second_file)
    if written and written.second_sheet:
        return tr(
            'The rows that could not be scored are on the sheet "{name}", with the reasons.', name=written.second_sheet
        )
    return ""


def applied_text(applied: Applied, written: "Written | None" = None) -> str:
    lines = [rule_sentence(applied.promise, applied.cases), applied_sentence(applied)]
    lines += [forecast_sentence(applied), spare_sentence(applied), control_sentence(applied)]
    lines += [tr("Warning: {message}", message=each.message) for each in applied.warnings]
    lines.append(skipped_sentence(written))
    return plain("\n".join(filter(None, lines)))


def the_rest(reading: Reading) -> str:
    """Say what became of the cases that have no outcome, unless they were skipped, which a warning says."""
    return tr("Cases with no outcome are counted as negative.") if reading.no_outcome == "negative" else ""
