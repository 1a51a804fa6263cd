"""What the editor calls the parts of a scene."""

from engine.analysis.dot_counts import dot_counts
from engine.analysis.results import Results
from engine.analysis.work import CURVES, DETAILS, RATES
from engine.counting.outcomes import CELLS
from engine.text.sentences import tr
from ui.wording.outcomes import cell_name
from ui.wording.rates import DIAGNOSTIC, metric_name


def part_names() -> dict[str, str]:
    return {
        "headline": tr("Headline"),
        "dots": tr("Dots"),
        "tiles": tr("Four outcomes"),
        **{name: metric_name(name) for name in RATES[:-1]},
        "accuracy": tr("Accuracy"),
        "cost": tr("Cost curve"),
        "roc": tr("ROC curve"),
        "precision-recall": tr("Precision-recall"),
        "gains": tr("Gains curve"),
        "by-cutoff": tr("Rates by cutoff"),
        "tab": tr("Other view"),
    }


def withheld_names(results: Results, parts: tuple[str, ...]) -> dict[str, str]:
    """Name what a scene with these panels can withhold: the panels themselves, and then their details."""
    panels, shown = part_names(), set(parts)
    names = {part: tr("All of: {panel}", panel=panels[part]) for part in parts if part in panels}
    kinds = {
        "dots": ("dots" in shown, panels["dots"]),
        "tiles": ("tiles" in shown, panels["tiles"]),
        "rates": (not shown.isdisjoint(RATES), tr("Rates")),
        "curves": (not shown.isdisjoint((*CURVES, "tab")), tr("Curves")),
        "tab": ("tab" in shown, panels["tab"]),
    }
    details = _detail_names(results)
    for kind, (is_shown, title) in kinds.items():
        for name in DETAILS[kind] if is_shown else ():
            if kind != "curves" or not shown.isdisjoint((*_CURVES_WITH.get(name, ("cost",)), "tab")):
                names[f"{kind}.{name}"] = tr("{panel}: {detail}", panel=title, detail=details[name])
    return {**names, "notes": tr("The notes at the foot")}


_CURVES_WITH = {
    **dict.fromkeys(("title", "cutoff"), CURVES),
    **dict.fromkeys(("precision", "recall", "f1"), ("by-cutoff",)),
    "random": ("roc", "precision-recall", "gains"),
    "top": ("gains",),
}
"""The curves that have each detail. The other details are the cost curve's."""


def _detail_names(results: Results) -> dict[str, str]:
    return {
        **{cell: cell_name(results, cell) for cell in CELLS},
        **{name: metric_name(name) for name in RATES},
        "cutoff": tr("The cutoff"),
        "sides": tr("The words beside the cutoff"),
        "classes": tr("The names of the two piles"),
        "axis": tr("The axis"),
        "counts": tr("The counts of the blocks"),
        "sentence": tr("The sentence"),
        "capacity": tr("The capacity"),
        "edges": tr("The counts beyond the edges"),
        "legend": tr("The legend"),
        "headings": tr("The headings"),
        "terms": tr("The textbook's terms"),
        "costs": tr("The costs"),
        "question": tr("The question"),
        "working": tr("The numbers in the fraction"),
        "value": tr("The value"),
        "aside": tr("The remark beside the value"),
        "title": tr("The title"),
        "total": tr("Total cost"),
        "prices": tr("The prices of the mistakes"),
        "cheapest": tr("The cheapest point"),
        "default": tr("The default cutoff"),
        "nothing": tr("The cost of doing nothing"),
        "options": tr("The pinned options"),
        "random": tr("The line of random guesses"),
        "top": tr("The top share"),
        "figures": tr("The figures"),
        "footnote": tr("The footnote"),
    }


def spot_names(results: Results) -> dict[str | None, str]:
    parts = part_names()
    return {
        None: tr("Nothing"),
        **{cell: cell_name(results, cell) for cell in CELLS},
        **{name: parts[name] for name in RATES},
        "cost": tr("The mistakes"),
    }


def target_names(results: Results) -> dict[str, str]:
    words, parts = results.words, part_names()
    return {
        **{f"pile.{cell}": tr("Pile: {outcome}", outcome=cell_name(results, cell)) for cell in CELLS},
        "case.positive": tr("A case: really {truth}", truth=words.is_positive),
        "case.negative": tr("A case: really {truth}", truth=words.is_negative),
        "cutoff": tr("The cutoff"),
        **{f"tile.{cell}": tr("Tile: {outcome}", outcome=cell_name(results, cell)) for cell in CELLS},
        **{name: parts[name] for name in (*RATES, "cost")},
        "cheapest": tr("The cheapest point"),
        **{name: parts[name] for name in ("roc", "precision-recall", "gains", "by-cutoff")},
    }


def _diagnostic_names() -> dict[str, str]:
    return {
        "specificity": tr("Specificity"),
        "npv": tr("NPV"),
        **{name: str(each) for name, each in DIAGNOSTIC.items()},
    }


def figure_names(results: Results) -> dict[str, str]:
    parts = part_names()
    gaps = {
        "flag_rate_gap": tr("Gap in the share flagged"),
        "recall_gap": tr("Gap in recall"),
        "precision_gap": tr("Gap in precision"),
    }
    return {
        "cutoff": tr("Cutoff"),
        "flagged": tr("Flagged"),
        **{cell: cell_name(results, cell) for cell in CELLS},
        **{name: parts[name] for name in RATES},
        "cost": tr("Total cost"),
        "saving": tr("Saving"),
        "cases": tr("Cases"),
        "positives": tr("Positives"),
        "base_rate": tr("Base rate"),
        **_diagnostic_names(),
        **(gaps if results.study.models.segments else {}),
        "auc": tr("AUC"),
        "cheapest.cutoff": tr("The cheapest cutoff"),
        "cheapest.cost": tr("The cheapest cost"),
        "flag_none.accuracy": tr("The accuracy of doing nothing"),
    }


def dot_figure_names(results: Results) -> dict[str, str]:
    """Name the counts among the dots, if the dots count another way than the whole."""
    if dot_counts(results) == results.decision.listed:
        return {}
    names = figure_names(results)
    return {f"dots.{name}": tr("Among the dots: {count}", count=names[name]) for name in (*CELLS, "flagged", "cases")}


def asked_figure_names(results: Results) -> dict[str, str]:
    """Name the figures that a learner can be asked to work out, or to reach."""
    usual = figure_names(results)
    return {
        **{name: usual[name] for name in (*RATES, "flagged", *CELLS, "cost", "saving")},
        **_diagnostic_names(),
        "false_positive_rate": tr("False-positive rate"),
        "balanced_accuracy": tr("Balanced accuracy"),
        "extra_cost": tr("Cost above the cheapest"),
        "formula.cutoff": tr("The formula's cutoff"),
    }
