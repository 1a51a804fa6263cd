"""The built-in examples, one TOML file each in assets/examples."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from engine.analysis.results import Results, start
from engine.assets import ASSETS
from engine.cases import Cases
from engine.progress import Progress, unwatched
from engine.teaching.generators import Population, from_bands, from_groups, with_amounts
from engine.text.errors import InputError
from engine.text.sentences import Text
from engine.words import Words


@dataclass(frozen=True)
class Example:
    title: str
    about: str
    order: int
    words: dict[str, str]
    settings: dict[str, Any]
    generator: dict[str, Any]

    def cases(self) -> Cases:
        recipe = self.generator
        if "bands" in recipe:
            cases = from_bands(self.title, recipe["seed"], recipe["bands"])
        else:
            groups = [Population(**group) for group in recipe["groups"]]
            cases = from_groups(self.title, recipe["seed"], groups, recipe.get("test_share", 0))
        if "amounts" in recipe:
            cases = with_amounts(cases, recipe["seed"], **recipe["amounts"])
        return replace(cases, words=Words(**self.words))

    def results(self, progress: Progress = unwatched) -> Results:
        return start(self.cases(), self.settings, progress)


@cache
def examples() -> dict[str, Example]:
    found = {
        path.stem: Example(**tomllib.loads(path.read_text(encoding="utf-8")))
        for path in (ASSETS / "examples").glob("*.toml")
    }
    return dict(sorted(found.items(), key=lambda item: item[1].order))


def example_of(cases: Cases) -> str | None:
    return next((name for name, each in examples().items() if each.title == cases.name and cases.invented), None)


def example_named(name: str) -> Example:
    if name not in examples():
        raise InputError(
            "no_such_example",
            Text('There is no example "{name}". Choose one of: {known}.', name=name, known=", ".join(examples())),
        )
    return examples()[name]
