"""What the window should show, counted case by case, and how to read what it does show."""

import numpy as np

from engine.text.catalogue import speech
from engine.text.conventions import is_english


def is_second(chosen, reading):
    return chosen.preparation.model is not None and chosen.preparation.model in ("#2", reading.compare)


def as_used(results, scores):
    """After the power and the repair."""
    chosen = results.settings
    scores = scores**chosen.preparation.power if chosen.preparation.power != 1 else scores
    return results.study.repair(scores) if chosen.preparation.repaired else scores


def passing(results, scores, cutoff):
    chosen, reading = results.settings, results.study.cases.reading
    if cutoff is None:
        return np.zeros(len(scores), bool)
    is_lower = (
        reading.lower_is_positive != (is_second(chosen, reading) and reading.reverse_compare)
        and not chosen.preparation.repaired
    )
    return scores <= cutoff if is_lower else scores >= cutoff


def cells_of(results, scores, labels, segments=None):
    """A review finds every positive, and clears every negative."""
    chosen, scores = results.settings, as_used(results, scores)
    acted = passing(results, scores, chosen.cutoff)
    for own in chosen.segment_cutoffs:
        if segments and own.segment in segments.names:
            is_inside = segments.codes == segments.names.index(own.segment)
            acted = np.where(is_inside, passing(results, scores, own.cutoff), acted)
    found = acted | passing(results, scores, chosen.review_cutoff)
    return found & labels, acted & ~labels, ~found & labels, ~acted & ~labels


def counts_and_amounts(results):
    """Of the four outcomes, in the operation."""
    cases, chosen = results.study.cases, results.settings
    sizes = np.ones(len(cases.scores))
    for factor in (cases.counts, cases.weights):
        sizes = sizes if factor is None else sizes * factor
    volume, is_test = chosen.assumptions.volume or (chosen.assumptions.period and sizes.sum()), cases.is_test
    if chosen.preparation.test_share:
        is_test = (
            np.random.RandomState(chosen.preparation.seed).random_sample(len(sizes)) < chosen.preparation.test_share
        )
    sizes = sizes if is_test is None else sizes * ~is_test
    volume, positives, negatives = volume or sizes.sum(), sizes[cases.labels].sum(), sizes[~cases.labels].sum()
    if chosen.assumptions.base_rate is not None and positives and negatives:
        sizes = sizes * np.where(
            cases.labels, chosen.assumptions.base_rate / positives, (1 - chosen.assumptions.base_rate) / negatives
        )
    sizes = sizes * (volume / sizes.sum())
    scores = cases.columns["other_scores"] if is_second(chosen, cases.reading) else cases.scores
    cells = cells_of(results, scores, cases.labels, cases.segments)
    amounts = sizes * (0 if cases.amounts is None else cases.amounts)
    return [sizes[cell].sum() for cell in cells], [amounts[cell].sum() for cell in cells]


def number_in(text):
    """Spanish and German both swap the point and the comma."""
    word = text.split()[0].replace("−", "-")
    if is_english(speech().language.code):
        return float(word.replace(",", ""))
    return float(word.replace(".", "").replace(",", "."))
