"""The names of an example's segments and models. They are its data, so they change language only where shown."""

from engine.analysis.study import Study
from engine.cases import Cases
from engine.text.catalogue import translated_as

NAME_IN_AN_EXAMPLE = "name in an example"
MODELS = "current model", "older model"
CLUES = "Temperature", "Age", "Swab"


def shown_name(cases: Cases, name: str) -> str:
    """A user's own stays as it is, even where it is spelled like an example's."""
    return translated_as(NAME_IN_AN_EXAMPLE, name) if cases.invented else name


def shown_models(study: Study) -> list[str]:
    """Name the main model, and then the compared one."""
    return [name and shown_name(study.cases, name) for name in study.model_names]
