"""The words around the dots."""

from engine.analysis.results import Results
from engine.counting.outcomes import Cell
from engine.geometry.dots import Dots
from engine.text import numbers
from ui.wording.outcomes import TEXTBOOK, cell_name


def dot_text(results: Results, row: int, cell: Cell) -> str:
    truth = results.words.is_positive if cell in ("tp", "fn") else results.words.is_negative
    score = numbers.exactly(results.sweep.score(row))
    return f"Score {score} · really {truth} · {cell_name(results, cell)} ({TEXTBOOK[cell]})"


def legend(results: Results, dots: Dots, with_tips: bool) -> str:
    words, above, below = results.words, dots.positives.per_dot, dots.negatives.per_dot
    text = f"1 dot = {numbers.counted(below, words.case, words.cases)}"
    if above != below:
        text = f"1 dot = {numbers.counted(above, words.case, words.cases)} above the line, {below:,} below"
    if not with_tips:
        return text
    if max(above, below) > 1:
        text += " · scroll to zoom"
    return text + (" · piled up? Try Rank" if dots.are_piled and results.settings.axis == "score" else "")
