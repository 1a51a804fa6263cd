"""An independent answer for every value of the report's JSON: plain loops, scikit-learn and SciPy.

Nothing here imports the engine. To cover a new key, add a function under `@oracle("its.path")`. It takes the
`Table` and gives the value, a part of the JSON, or a function that judges what is found.
"""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np
from scipy import optimize, stats
from sklearn import metrics

from tests.report.matching import near, one_of
from tests.report.tables import BLANK_LINES, SKILL

Z = stats.norm.ppf(0.975)
ORACLES = []


def oracle(path, needs=None):
    """`needs` is the option without which the key is absent."""

    def register(answer):
        ORACLES.append((tuple(path.split(".")), needs, answer))
        return answer

    return register


def share(part, whole):
    return Fraction(part) / whole if whole else None


# Policies


def policy(sample, cutoff, is_given=False):
    tp, fp, fn, tn = sample.counts(cutoff)
    recall, specificity = share(tp, tp + fn), share(tn, tn + fp)
    has_mcc = all((tp + fp, fn + tn, tp + fn, fp + tn))
    return {
        "cutoff": cutoff if is_given else same_split(sample, cutoff),
        "flagged": tp + fp, "tp": tp, "fp": fp, "fn": fn, "tn": tn,
        "precision": share(tp, tp + fp),
        "recall": recall,
        "f1": share(2 * tp, 2 * tp + fp + fn),
        "specificity": specificity,
        "npv": share(tn, tn + fn),
        "lr_positive": recall / (1 - specificity) if recall is not None and fp else None,
        "lr_negative": (1 - recall) / specificity if recall is not None and tn else None,
        "chance_before": share(tp + fn, sample.size),
        "chance_after_positive": share(tp, tp + fp),
        "chance_after_negative": share(fn, fn + tn),
        "rows": {"tp": tp, "fp": fp, "fn": fn, "tn": tn},
        "accuracy": share(tp + tn, sample.size),
        "balanced_accuracy": None if None in (recall, specificity) else (recall + specificity) / 2,
        "mcc": stats.pearsonr(sample.flags(cutoff) * 1.0, sample.labels * 1.0).statistic if has_mcc else None,
        "cost": sample.cost(cutoff),
        "saving": sample.cost(None) - sample.cost(cutoff),
    }  # fmt: skip


def same_split(sample, cutoff):
    """A cutoff that was searched for flags the same cases, on the step or else with no needless decimal."""

    def is_right(found):
        if found is None or sample.counts(found) != sample.counts(cutoff):
            return False
        if sample.option("step"):
            return Fraction(str(found)) % sample.exact("step") == 0
        unit = Fraction(10, 10 ** len(str(float(found)).partition(".")[2]))
        shorter = (float((Fraction(str(found)) // unit + up) * unit) for up in (0, 1))
        return found == int(found) or all(sample.counts(other) != sample.counts(cutoff) for other in shorter)

    return is_right if sample.flagged(cutoff) else None


def best(sample, merit, is_allowed):
    """The policy with the highest merit; of equals, the one that flags fewest."""
    allowed = [cutoff for cutoff in sample.cutoffs if is_allowed(*sample.counts(cutoff))]
    return policy(sample, max(allowed, key=lambda cutoff: merit(*sample.counts(cutoff)))) if allowed else None


def decided(table, sample):
    """The policy of `sample` at the report's own cutoff, which the validation cases alone decide."""
    main = table.sample
    is_given = isinstance(main.options.get("cutoff"), float)
    return {**policy(sample, main.cutoff), "cutoff": main.cutoff if is_given else same_split(main, main.cutoff)}


@oracle("at_cutoff")
def at_cutoff(table):
    return decided(table, table.sample)


@oracle("at_cutoff.net_benefit")
def net_benefit(table):
    sample, cutoff = table.sample, table.sample.cutoff
    if not sample.has_probabilities:
        return None
    if table.options.get("cutoff") == "cheapest":  # its spelling, and so its odds, are the search's
        return lambda found: found <= sample.positives / sample.size
    tp, fp, _, _ = sample.counts(cutoff)
    return (tp - fp * (cutoff or 0) / (1 - (cutoff or 0))) / sample.size


@oracle("operation")
def operation(table):
    return {"base_rate": table.sample.positives / table.sample.size, "volume": table.sample.size, "period": None}


@oracle("policies")
def policies(table):
    sample, capacity = table.sample, table.options.get("capacity")
    formula = share(sample.alarm, sample.alarm + sample.worth)
    has_formula = sample.has_probabilities and formula is not None
    return {
        "flag_none": policy(sample, None),
        "flag_all": policy(sample, sample.cutoffs[-1]),
        "default": policy(sample, 0.5, is_given=True) if sample.has_probabilities else None,
        "formula": policy(sample, float(formula), is_given=True) if has_formula else None,
        "cheapest": policy(sample, sample.cheapest()),
        "within_capacity": None if capacity is None else policy(sample, sample.cheapest(capacity)),
    }


@oracle("recommendation")
def recommendation(table):
    """The saving to expect is below the tuned one, by no more than the luck of the cases."""
    sample = table.sample
    if "miss_cost" not in table.options:
        return None
    act, review = sample.cheapest_pair if sample.has_tiers else (sample.recommended, sample.recommended)
    each = sample.savings(act, review)
    return {
        "cutoff": lambda found: sample.counts(found) == sample.counts(act),
        "review_cutoff": (lambda found: sample.counts(found) == sample.counts(review)) if sample.has_tiers else None,
        "goal": None,
        "against": "nothing",
        "expected_saving": lambda found: -3 * np.linalg.norm(each) <= found - each.sum() <= 1e-9,
    }


@oracle("goals")
def goals(table):
    sample = table.sample
    recall, precision = sample.exact("required_recall"), sample.exact("required_precision")
    return {
        "best_f1": best(sample, lambda tp, fp, fn, tn: share(2 * tp, 2 * tp + fp + fn), lambda *_: sample.positives),
        "best_balanced_accuracy": best(
            sample,
            lambda tp, fp, fn, tn: share(tp, tp + fn) + share(tn, tn + fp),
            lambda *_: 0 < sample.positives < sample.size,
        ),
        "best_precision_at_recall": best(
            sample, lambda tp, fp, *_: (share(tp, tp + fp), tp), lambda tp, fp, fn, tn: tp and tp >= recall * (tp + fn)
        ),
        "best_recall_at_precision": best(
            sample, lambda tp, fp, *_: (tp, -fp), lambda tp, fp, *_: tp and tp >= precision * (tp + fp)
        ),
    }


@oracle("sensitivity")
def sensitivity(table):
    sample = table.sample
    least = sample.cost(sample.cheapest())
    return {
        "cost_ratio": share(sample.worth, sample.alarm),
        "step_price": least - min(map(sample.cost, sample.every_cutoff)),
        "capacity_price": sample.cost(sample.cheapest(sample.option("capacity"))) - least,
    }


@oracle("sensitivity.safe_ratios")
def safe_ratios(table):
    """Two linear programs: `ratio × tp − fp` must be 95% of that of every other cutoff, or of those that fit."""
    sample, room = table.sample, math.inf if table.sample.has_tiers else table.options.get("capacity", math.inf)
    if rarer_class(sample) < 20:
        return None
    tp, fp, _, _ = sample.counts(sample.cutoff)
    rivals = [cutoff for cutoff in sample.cutoffs if tp + fp > room or sample.flagged(cutoff) <= room]
    catches, alarms, _, _ = np.array([sample.counts(cutoff) for cutoff in rivals]).T
    bounds = (95 * catches - 100 * tp)[:, None], 95 * alarms - 100 * fp
    low, high = (optimize.linprog([way], *bounds) for way in (1, -1))
    if not low.success or (high.success and not high.x[0]):
        return None
    return [low.x[0], high.x[0] if high.success else None]


def pair(sample, act, review):
    acted, seen = sample.flags(act), sample.flags(review)
    tiers = {"act": acted, "review": seen & ~acted, "ignore": ~seen}
    return {
        "cutoff": lambda found: sample.counts(found) == sample.counts(act),
        "review_cutoff": lambda found: sample.counts(found) == sample.counts(review),
        "cost": sample.pair_cost(act, review),
        **{
            name: {"cases": int(rows.sum()), "positives": int(sample.labels[rows].sum())}
            for name, rows in tiers.items()
        },
    }


@oracle("tiers", needs="review_cutoff")
def tiers(table):
    sample = table.sample
    return {**pair(sample, *sample.decision), "cheapest": pair(sample, *sample.cheapest_pair)}


# Ranking and calibration


def placements(sample):
    """DeLong's components: for each case, the share of the other class that it is ranked rightly against."""
    positive, negative = sample.suspicion[sample.labels], sample.suspicion[~sample.labels]
    below = stats.rankdata(np.concatenate([positive, negative]))
    beats = (below[: len(positive)] - stats.rankdata(positive)) / len(negative)
    return beats, 1 - (below[len(positive) :] - stats.rankdata(negative)) / len(positive)


def variance_of(components):
    return sum(side.var(ddof=1) / len(side) for side in components)


def rarer_class(sample):
    return min(sample.positives, sample.size - sample.positives)


def auc_of(sample):
    return metrics.roc_auc_score(sample.labels, sample.suspicion) if rarer_class(sample) else None


def auc(sample):
    """With many cases, any sound interval is near the normal one on DeLong's variance."""
    value = auc_of(sample)
    if rarer_class(sample) < 50:
        return {
            "auc": value,
            "auc_interval": value and (lambda found: not found or 0 <= found[0] <= value <= found[1] <= 1),
        }
    margin = Z * math.sqrt(variance_of(placements(sample)))
    return {"auc": value, "auc_interval": near((value - margin, value + margin), 0.15 * margin)}


def top(sample, size):
    size = left = min(size, sample.size)
    found = 0.0
    for score in sample.every_cutoff[1:]:
        tied = sample.labels[sample.scores == score]
        found, left = found + min(left, len(tied)) * tied.mean(), max(0, left - len(tied))
    capture = found / sample.positives if sample.positives else None
    lift = capture and capture / (size / sample.size)
    return {"cases": float(size), "positives": found, "precision": found / size, "capture": capture, "lift": lift}


@oracle("ranking")
def ranking(table):
    sample = table.sample
    average = metrics.average_precision_score(sample.labels, sample.suspicion) if sample.positives else None
    return {
        **auc(sample),
        "average_precision": average,
        "capture_top_10": top(sample, 0.1 * sample.size)["capture"],
        "top_share": top(sample, sample.option("top_share") * sample.size),
        "top_k": top(sample, sample.option("top_k")),
    }


def wilson(successes, trials, level=0.95):
    return list(stats.binomtest(successes, trials).proportion_ci(level, method="wilson")) if trials else None


def levels(table):
    """A tuned cutoff's rates take 2.33 standard errors."""
    is_tuned, wider = cutoff_is_tuned(table), 2 * stats.norm.cdf(2.33) - 1
    if table.sample.decision[0] == 0.5 or is_tuned is False:
        return [0.95]
    return [wider] if is_tuned is True and not table.sample.has_tiers else [0.95, wider]


@oracle("calibration")
def calibration(table):
    sample, bands = table.sample, []
    if not sample.has_probabilities:
        return None
    for tenth in range(10):
        low, high = tenth / 10, (tenth + 1) / 10
        band = sample.where((sample.scores >= low) & ((sample.scores < high) | (tenth == 9)))
        figures = {"cases": band.size, "positives": band.positives, "expected": band.scores.sum()}
        bands.append({"low": low, "high": high, **figures, "interval": wilson(band.positives, band.size)})
    error = sum(abs(band["expected"] - band["positives"]) for band in bands) / sample.size
    arms = [np.abs(np.multiply(band["interval"] or 0, band["cases"]) - band["positives"]).max() for band in bands]
    return {
        "error": error,
        "error_at_most": min(error + np.linalg.norm(arms) / sample.size, 1),
        "brier": metrics.brier_score_loss(sample.labels, sample.scores, pos_label=True),
        "expected_positives": sample.scores.sum(),
        "bands": bands,
    }


@oracle("comparison", needs="compare")
def comparison(table):
    sample, rival = table.sample, table.sample.rival
    gaps = [own - other for own, other in zip(placements(sample), placements(rival), strict=True)]
    z = (auc_of(sample) - auc_of(rival)) / math.sqrt(variance_of(gaps))
    return {**auc(rival), "z": z, "p_value": 2 * stats.norm.sf(abs(z)), "cheapest": policy(rival, rival.cheapest())}


# How sure?


def saving_interval(sample, act, review):
    """Near an ordinary bootstrap's. The slack of a few cases' worth allows for a prior where catches are few."""
    each, cases = np.unique(sample.savings(act, review), return_counts=True)
    totals = np.random.default_rng(1).multinomial(sample.size, cases / sample.size, 20_000) @ each
    low, high = np.quantile(totals, (0.025, 0.975))
    return near((low, high), 0.06 * (high - low) + 4 * float(max(sample.worth, sample.alarm)))


@oracle("uncertainty")
def uncertainty(table):
    """With tiers, the rates are those before the reviews or after them."""
    sample = table.sample
    catches, alarms = [sample.counts(cutoff)[0] for cutoff in sample.decision], sample.counts(sample.cutoff)[1]
    _, _, fn, tn = sample.counts(sample.cutoff)
    flags_nobody = sample.cutoff is None
    return {
        "specificity_interval": [1, 1] if flags_nobody else wilson(tn, tn + alarms),
        "npv_interval": wilson(tn, tn + fn),
        "precision_interval": one_of(*(wilson(tp, tp + alarms, level) for tp in catches for level in levels(table))),
        "recall_interval": [0, 0]
        if flags_nobody
        else one_of(*(wilson(tp, sample.positives, level) for tp in catches for level in levels(table))),
        "saving_interval": saving_interval(sample, *sample.decision),
    }


@oracle("uncertainty.cutoff_is_tuned")
def cutoff_is_tuned(table):
    """True of what the search for the cheapest found, and false of a cutoff that no search would find."""
    sample = table.sample
    searched = [sample.cheapest(), sample.recommended, *(sample.cheapest_pair if sample.has_tiers else ())]
    lists = {sample.flagged(cutoff) for cutoff in sample.decision} - {0, sample.size}
    if lists & set(map(sample.flagged, searched)):
        return True
    return one_of(True, False) if lists & {goal["flagged"] for goal in goals(table).values() if goal} else False


@oracle("uncertainty.cheapest_cutoff_range")
def cheapest_cutoff_range(table):
    """It holds the middle half of an ordinary bootstrap's cheapest cutoffs, and ends at none that is plainly dear."""
    sample = table.sample
    counts = np.array([sample.counts(cutoff)[:2] for cutoff in sample.cutoffs])
    steps, flagged = np.diff(counts, axis=0, prepend=0), counts.sum(axis=1)
    drawn = np.random.default_rng(1).poisson(steps, (1000, *steps.shape)).cumsum(axis=1)
    savings = drawn @ [float(sample.worth), -float(sample.alarm)]

    def holds(found, capacity):
        within = np.where(flagged <= (sample.size if capacity is None else capacity), savings, -np.inf)
        fewest, most = np.quantile(flagged[within.argmax(axis=1)], (0.25, 0.75), method="nearest")
        cheapest = sample.cheapest(capacity)
        gaps = [sample.savings(cheapest, cheapest) - sample.savings(end, end) for end in found]
        is_wide_enough = sample.flagged(found[0]) >= most and sample.flagged(found[1]) <= fewest
        return is_wide_enough and all(gap.sum() <= 6 * np.linalg.norm(gap) for gap in gaps)

    return lambda found: holds(found, None) or holds(found, sample.option("capacity"))


@oracle("held_out", needs="split")
def held_out(table):
    sample, test, cutoff = table.sample, table.test, table.sample.recommended
    return {
        "validation": policy(sample, cutoff),
        "test": {**policy(test, cutoff), "cutoff": same_split(sample, cutoff)},
        "gap_per_case": test.cost(cutoff) / test.size - sample.cost(cutoff) / sample.size,
        "saving_interval": saving_interval(test, cutoff, cutoff),
    }


# Segments


def parts_of(sample):
    return {name: sample.where(sample.segments == name) for name in SKILL}


def against_rest(sample):
    """Where a segment is weak, the one that stands out most is taken out, and the others may then prove weak."""
    first = against_all_others(sample)
    if len(first) < 3 or not any(verdict["is_weak"] for verdict in first.values()):
        return first
    aucs = {name: auc_of(part) for name, part in parts_of(sample).items() if name in first}
    odd = max(aucs, key=lambda name: abs(aucs[name] - np.mean(list(aucs.values()))))
    later = against_rest(sample.where(sample.segments != odd))
    return first | {
        name: each if each["is_weak"] else {**first[name], "is_weak": False} for name, each in later.items()
    }


def against_all_others(sample):
    """For each segment that can be judged. The rest's AUC is that of its cases, or a mean over its segments."""
    parts = {name: part for name, part in parts_of(sample).items() if rarer_class(part) >= 20}
    own = {name: (auc_of(part), variance_of(placements(part))) for name, part in parts.items()}
    rests, tests = {}, {}
    for name, (value, variance) in own.items():
        rest, others = sample.where(sample.segments != name), np.array([own[other] for other in own if other != name])
        mean = others[:, 0].mean(), others[:, 1].sum() / len(others) ** 2
        estimates = (auc_of(rest), variance_of(placements(rest))), mean
        rests[name] = [estimate for estimate, _ in estimates]
        tests[name] = [stats.norm.cdf(value, estimate, math.sqrt(variance + spread)) for estimate, spread in estimates]
    ordered = np.sort(list(tests.values()), axis=0)
    holm = np.minimum(1, np.maximum.accumulate(ordered * np.arange(len(own), 0, -1)[:, None]))

    def verdict(name):
        adjusted = [holm[ordered[:, way].searchsorted(p), way] for way, p in enumerate(tests[name])]
        return {
            "rest_auc": lambda found: min(rests[name]) - 0.015 <= found <= max(rests[name]) + 0.015,
            "p_value": lambda found: min(adjusted) ** 1.3 / 2 <= found <= min(1, 2 * max(adjusted) ** 0.7),
            "is_weak": bool(adjusted[0] < 0.05 and rests[name][0] - own[name][0] >= 0.02),
        }

    return {name: verdict(name) for name in own}


@oracle("segments", needs="segment")
def segments(table):
    verdicts = against_rest(table.sample)
    return {
        name: {
            "cases": part.size,
            "positives": part.positives,
            **auc(part),
            "at_cutoff": decided(table, part),
            "cheapest": policy(part, part.cheapest()),
            "against_rest": verdicts.get(name),
        }
        for name, part in parts_of(table.sample).items()
    }


# The live test


@oracle("live_test.break_even_share")
def break_even_share(table):
    """The saving is a straight line in the success share, so two points give its zero."""

    def saving(success):
        sample = replace(table.sample, options={**table.options, "success_share": success})
        return sample.cost(None) - sample.pair_cost(*table.sample.decision)

    return share(-saving(0), saving(1) - saving(0))


@oracle("live_test.experiment")
def experiment(table):
    """The groups are the smallest at which the test has the power that was asked for."""
    sample, capacity = table.sample, table.options.get("capacity")
    tp, fp, _, _ = sample.counts(sample.cutoff)
    if not tp or "success_share" not in table.options:
        return None
    control = tp / (tp + fp)
    treated = control * (1 - sample.option("success_share"))
    sizes, mean = np.arange(1, 20_000), (control + treated) / 2
    spread = np.sqrt((control * (1 - control) + treated * (1 - treated)) / sizes)
    power = stats.norm.sf(Z * np.sqrt(2 * mean * (1 - mean) / sizes), control - treated, spread)
    size = int(sizes[power >= sample.option("test_power")][0])
    weeks = math.ceil(2 * size / capacity) if capacity else None
    return {"control_rate": control, "treated_rate": treated, "per_group": size, "weeks": weeks}


# What was read


@oracle("cases")
def cases(table):
    return table.sample.size


@oracle("positives")
def positives(table):
    return table.sample.positives


@oracle("skipped")
def skipped(table):
    return len(BLANK_LINES) * table.blanks


@oracle("skipped_rows")
def skipped_rows(table):
    return [{"reason": "a missing score", "rows": len(BLANK_LINES), "first_rows": BLANK_LINES}] * table.blanks


@oracle("columns")
def columns(table):
    options = table.options
    return {
        "score": "p",
        "label": "y",
        "positive": "1",
        "negatives": lambda found: found == ([str(options["negative"])] if "negative" in options else []),
        "lower_is_positive": options.get("lower_is_positive", False),
        **{role: options.get(role) for role in ("count", "segment", "split", "compare", "sheet")},
    }


def warnings_due(table):
    """For each code, None where it is not due, and otherwise the figures that its message must give."""
    sample, capacity = table.sample, table.options.get("capacity", math.inf)
    act, review = sample.decision
    own = sample.flagged(review) - sample.flagged(act) if sample.has_tiers else sample.flagged(act)
    return {
        "over_capacity": [capacity, own - capacity] if own > capacity else None,
        "skipped_rows": list(BLANK_LINES) if table.blanks else None,
        "one_class": None if rarer_class(sample) else [],
        "reversed_scores": [] if (auc_of(sample) or 1) < 0.5 else None,
        "distorted_scores": [sample.option("power")] if "power" in table.options else None,
    }


@oracle("warnings")
def warnings(table):
    due = warnings_due(table)

    def are_right(found):
        messages = {warning["code"]: warning["message"] for warning in found}
        return all(
            code not in messages
            if figures is None
            else code in messages and all(f"{figure:,}" in messages[code] for figure in figures)
            for code, figures in due.items()
        )

    return are_right
