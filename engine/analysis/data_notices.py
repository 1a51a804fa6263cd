"""Signs that the wrong column was read, or the right one the wrong way round."""

from engine.analysis.study import Study
from engine.cases import Notice
from engine.text.sentences import Text


def data_notices(study: Study) -> list[Notice]:
    notices = []
    if study.given.comparison and study.given.comparison.is_reversed:
        text = Text("The two scores run in opposite directions, so the models are not compared.")
        notices.append(Notice("reversed_comparison", text))
    return notices
