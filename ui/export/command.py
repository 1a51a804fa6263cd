"""The command that reproduces a result."""

import shlex
import subprocess
import sys
from pathlib import Path

from engine.analysis.options import FLAGS
from engine.analysis.results import Results
from engine.analysis.settings import ASSUMED, COSTS, Settings
from engine.roles import ROLES
from engine.teaching.examples import example_of, examples
from engine.text.numbers import exactly
from engine.text.sentences import flag


def reproducing_command(results: Results, origin: Path | None, target: str) -> str:
    """The command that writes `target` from the same data and choices. `origin` is the file that was opened."""
    cases, chosen = results.study.cases, results.settings
    example = example_of(cases)
    brought: Settings | None = Settings()
    if cases.path and cases.path.suffix not in ("", ".npz"):
        words = [cases.path.name]
        for field, role in ROLES.items():
            value = getattr(cases.reading, field)
            if role.kind == "switch":
                words += [str(role.control)] * (value and field != "lower_is_positive")
            else:
                values = value if role.kind == "values" else filter(None, [value])
                words += [word for each in values for word in _option(str(role.control), each)]
    elif example and not origin:
        words, brought = ["--example", example], Settings(**examples()[example].settings)
    else:  # saved work may hold any settings, so all are spelled out
        is_saved = origin is not None and cases.path is None
        words, brought = [origin.name if origin and is_saved else "YOUR-SAVED-WORK.cutline"], None
    words += ["--lower-is-positive"] * (cases.reading.lower_is_positive and brought is not None)
    for name, option in FLAGS.items():
        value = getattr(chosen, name)
        if option.read is None:
            words += [flag(name)] * value
        elif name in ASSUMED:  # to spell out a default would be to give it
            is_brought = brought is not None and name in brought.given and value == getattr(brought, name)
            is_needed = name in chosen.given or (brought is not None and value != getattr(brought, name))
            if (is_needed and not is_brought) or (brought is None and name in COSTS and chosen.has_costs):
                words += _option(flag(name), exactly(value))
        elif name == "cutoff" and chosen.goal and results.decision.goal == chosen.goal:
            words += _option(flag(name), chosen.goal)
        elif name == "cutoff" or (name != "view" and (brought is None or value != getattr(brought, name))):
            words += _option(
                flag(name), "none" if value is None else value if isinstance(value, str) else exactly(value)
            )
    words = ["cutline", "export", *words, "--to", target]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def _option(name: str, value: str) -> list[str]:
    return [f"{name}={value}"] if value.startswith("-") else [name, value]
