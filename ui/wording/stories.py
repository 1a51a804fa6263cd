"""What the editor calls the parts of a scene."""

from engine.analysis.dot_counts import dot_counts
from engine.analysis.results import Results
from engine.analysis.work import RATES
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
    if dot_counts(results) == results.outcomes:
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
