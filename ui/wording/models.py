"""The words for the contest between several models."""

from engine.analysis.contest import Contest, Entry
from engine.analysis.results import Results
from engine.teaching.example_names import shown_name
from engine.text import numbers
from engine.text.sentences import paragraph, tr, tr_n
from ui.wording.quantities import a_period, money
from ui.wording.tables import Row, Table
from ui.wording.uncertainty import comparison_sentence, money_range


def name_of(results: Results, entry: Entry) -> str:
    return shown_name(results.study.cases, entry.name)


def models_sentence(results: Results) -> str:
    """Say which model should save the most, and whether its lead is beyond chance. With no costs, the AUC decides."""
    comparison = results.study.models.comparison
    if not results.assumptions.has_costs or comparison is None or comparison.is_reversed:
        return comparison_sentence(results)
    contest = results.plan.contest
    leader = contest.leader
    if leader.expected <= 0:
        return tr("With these costs, <strong>no model should save anything</strong>.")
    name = name_of(results, leader)
    if not contest.beats_nothing:
        return tr("{model} leads, but even its saving <strong>could be chance</strong>.", model=name)
    saving = a_period(results, money(results, contest.saving_of(leader)))
    if not contest.contenders:
        return tr("<good>{model}</good> should save clearly the most: about {saving}.", model=name, saving=saving)
    return paragraph(
        tr_n(
            "<strong>{model}</strong> leads, but {count} other model could be as good: {others}.",
            "<strong>{model}</strong> leads, but {count} other models could be as good: {others}.",
            len(contest.contenders),
            model=name,
            others=", ".join(name_of(results, each) for each in contest.contenders),
        ),
        tr("Allowing for the luck of picking the best, it should save about {saving}.", saving=saving),
    )


def better_model(results: Results) -> str:
    """Name the model that should save the most, if the main one is clearly behind it."""
    if not (results.study.models.compared and results.assumptions.has_costs):
        return ""
    contest = results.plan.contest
    return "" if contest.main in (contest.leader, *contest.contenders) else models_sentence(results)


def models_table(results: Results) -> Table:
    contest = results.plan.contest
    if not results.assumptions.has_costs:
        rows = [_row(results, contest, each) for each in contest.entries.values()]
        return Table((tr("Model"), tr("AUC")), rows)
    rows = [
        _row(
            results,
            contest,
            each,
            numbers.cutoff(each.best.cutoff),
            money(results, contest.saving_of(each)),
            tr("main model") if each is contest.main else money_range(results, contest.interval(each, contest.main)),
        )
        for each in contest.entries.values()
    ]
    return Table((tr("Model"), tr("Best cutoff"), tr("Should save"), tr("Against the main model"), tr("AUC")), rows)


def models_note(results: Results) -> str:
    if not (results.study.models.compared and results.assumptions.has_costs):
        return ""
    return tr("Each model has one cutoff on its own score. A range that includes 0 means that the gap could be chance.")


def _row(results: Results, contest: Contest, entry: Entry, *figures: str) -> Row:
    cells = (name_of(results, entry), *figures, numbers.fixed(entry.model.auc_value))
    return Row(entry.name, cells, "strong" if entry is contest.main else "")
