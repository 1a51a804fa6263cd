"""What the window should show, counted case by case, and how to read what it does show."""

import numpy as np

from engine.statistics.periods import earlier_rows, periods_covered
from engine.text.catalogue import speech
from engine.text.conventions import is_english


def main_model(results):
    """Its scores as they came, and whether a lower one means positive."""
    cases, name = results.study.cases, results.settings.preparation.model or "#1"
    reading = cases.reading
    names = [reading.score or "score", *(reading.compared or ["other"])]
    place = names.index(name) if name in names else int(name[1:]) - 1
    columns = [column for key, column in cases.columns.items() if "scores" in key]
    return columns[place], reading.lower_is_positive != (place > 0 and reading.reverse_compare)


def as_used(results, scores, amounts):
    """After the power and the repair, or as expected gains. The `amounts` are those if positive and if negative."""
    chosen = results.settings.preparation
    if results.study.gain:
        return results.study.gain(scores, *amounts)
    scores = scores**chosen.power if chosen.power != 1 else scores
    return results.study.repair(scores) if chosen.repaired else scores


def sign_of(results):
    is_turned = results.settings.preparation.repaired or results.study.gain
    return -1 if main_model(results)[1] and not is_turned else 1


def passing(results, scores, cutoff):
    return np.zeros(len(scores), bool) if cutoff is None else scores * sign_of(results) >= cutoff * sign_of(results)


def tiers_of(results, scores, segments):
    """Which cases are acted on, and which are acted on or reviewed. `segments` has each one's name."""
    chosen = results.settings
    acted = passing(results, scores, chosen.cutoff)
    for own in chosen.segment_cutoffs:
        acted = np.where(segments == own.segment, passing(results, scores, own.cutoff), acted)
    return acted, acted | passing(results, scores, chosen.review_cutoff)


def cells_of(acted, listed, labels):
    """A review finds every positive, and clears every negative. A case that may be drawn is acted on in part."""
    return listed * labels, acted * ~labels, (1 - listed) * labels, (1 - acted) * ~labels


def own_cases(results):
    """The scores in use of the work's own cases, and their two tiers."""
    cases = results.study.cases
    scores = as_used(results, main_model(results)[0], None if cases.amounts is None else cases.both_amounts)
    return scores, *tiers_of(results, scores, cases.segments and np.array(cases.segments.names)[cases.segments.codes])


def sizes_of(results):
    """How many of the operation's cases each row stands for."""
    cases, chosen, assumed = results.study.cases, results.settings.preparation, results.assumptions
    sizes = np.ones(len(cases.scores))
    for factor in (cases.counts, cases.weights):
        sizes = sizes if factor is None else sizes * factor
    has_capacity = any(each.capacity is not None for each in (assumed, *results.settings.options))
    volume, is_test = assumed.volume or ((assumed.period or has_capacity) and sizes.sum()), cases.is_test
    if assumed.period and cases.dates is not None and not assumed.volume:
        volume /= float(periods_covered(np.unique(cases.dates), assumed.period))
    if chosen.test_share and cases.dates is not None:
        is_test = ~earlier_rows(cases.dates, cases.counts, chosen.test_share)
    elif chosen.test_share:
        is_test = np.random.RandomState(chosen.seed).random_sample(len(sizes)) < chosen.test_share
    sizes = sizes if is_test is None else sizes * ~is_test
    volume, positives, negatives = volume or sizes.sum(), sizes[cases.labels].sum(), sizes[~cases.labels].sum()
    if assumed.base_rate is not None and positives and negatives:
        sizes = sizes * np.where(cases.labels, assumed.base_rate / positives, (1 - assumed.base_rate) / negatives)
    return sizes * (volume / sizes.sum())


def counts_and_amounts(results):
    """Of the four outcomes, in the operation. A draw from a tie takes as much of it as fills the capacity."""
    cases, sizes, (scores, acted, listed) = results.study.cases, sizes_of(results), own_cases(results)
    if results.decision.tie:
        keys = scores * sign_of(results)
        is_tied = keys == keys[acted & (sizes > 0)].min()
        share = (results.assumptions.capacity - sizes[acted & ~is_tied].sum()) / sizes[is_tied].sum()
        assert 0 < share < 1
        acted = listed = np.where(is_tied, share, acted)
    cells, amounts = cells_of(acted, listed, cases.labels), sizes * (0 if cases.amounts is None else cases.real_amounts)
    return [sizes @ cell for cell in cells], [amounts @ cell for cell in cells]


def number_in(text):
    """Spanish and German both swap the point and the comma."""
    word = text.split()[0].replace("−", "-")
    if is_english(speech().language.code):
        return float(word.replace(",", ""))
    return float(word.replace(".", "").replace(",", "."))
