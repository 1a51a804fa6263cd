"""The words for a capacity that is filled at random from a tie."""

from engine.decisions.rules import spelled
from engine.decisions.ties import Tied
from engine.text.sentences import tr
from engine.words import Words


def draw_sentence(tied: Tied | None, words: Words) -> str:
    if tied is None:
        return ""
    return tr(
        "Of the {tied} {cases} that score {score}, take <strong>{taken} at random</strong> to fill the capacity.",
        tied=round(tied.cases),
        cases=words.cases,
        score=spelled(tied.score),
        taken=round(tied.taken),
    )


def draw_note(tied: Tied) -> str:
    return tr("{taken} of {tied} tied, at random", taken=round(tied.taken), tied=round(tied.cases))
