"""The models' scores by name. Only here are `model` and `reverse_compare` given their meaning."""

from dataclasses import dataclass
from typing import cast

from engine.analysis.settings import Preparation, Settings
from engine.arrays import Floats
from engine.cases import Cases
from engine.roles import HELD, control
from engine.text.errors import InputError
from engine.text.sentences import Text


@dataclass(frozen=True, eq=False)
class Score:
    """One model's scores, as the source gave them."""

    role: str  # a field of `Reading`
    column: str  # as the source calls it
    values: Floats
    lower_is_positive: bool


@dataclass(frozen=True, eq=False)
class Scores:
    """The scores of every model are kept under their column's name, which is numbered if it is taken."""

    by_name: dict[str, Score]
    chosen: str  # the name of the main model, which the cutoff is for

    @property
    def main(self) -> Score:
        return self.by_name[self.chosen]

    @property
    def compared(self) -> dict[str, Score]:
        return {name: score for name, score in self.by_name.items() if name != self.chosen}


def with_model_named(settings: Settings, cases: Cases) -> Settings:
    """Return the settings with the main model's name, where they gave its place."""
    if settings.preparation.model is None:
        return settings
    return settings.replace(model=scores_of(cases, settings.preparation).chosen)


def scores_of(cases: Cases, preparation: Preparation) -> Scores:
    by_name: dict[str, Score] = {}
    for key, values in cases.columns.items():
        if (role := HELD[key]).holds == "scores":
            column = getattr(cases.reading, role.field) or ("other" if by_name else "score")
            is_lower = cases.reading.lower_is_positive != getattr(cases.reading, role.reversed_by, False)
            name = f"{column} ({len(by_name) + 1})" if column in by_name else column
            by_name[name] = Score(role.field, column, cast(Floats, values), is_lower)
    places = {f"#{place}": name for place, name in enumerate(by_name, 1)}
    asked = preparation.model or "#1"
    if (chosen := asked if asked in by_name else places.get(asked)) is not None:
        return Scores(by_name, chosen)
    if len(by_name) < 2:
        text = Text("There is no second model to swap with. Name its column with {option}.", option=control("compare"))
        raise InputError("nothing_to_swap", text)
    text = Text('There is no model "{name}". Choose from: {known}.', name=asked, known=", ".join(by_name))
    raise InputError("unknown_model", text)
