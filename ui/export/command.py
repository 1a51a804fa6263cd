"""The command that reproduces a result."""

from pathlib import Path, PureWindowsPath
from typing import Any

from engine.analysis.assumptions import AMOUNT_SHARES
from engine.analysis.memo_words import PARAGRAPH_MARK
from engine.analysis.options import FLAGS
from engine.analysis.pins import typed_pins
from engine.analysis.results import Results
from engine.analysis.settings import Settings
from engine.cases import Cases
from engine.decisions.segment_cutoffs import typed_segment_cutoffs
from engine.roles import ROLES
from engine.source import FROM_PYTHON
from engine.teaching.examples import example_of, examples
from engine.text.catalogue import speech
from engine.text.conventions import is_english
from engine.text.numbers import for_programs
from engine.text.sentences import flag
from engine.words import Words
from ui.export.quoting import Phrase

UNSAVED = "YOUR-SAVED-WORK.cutline"


def reproducing_command(results: Results, origin: Path | None, target: str) -> list[Phrase]:
    """The command that writes `target` from the same data and choices. `origin` is the file that was opened or saved.

    It names files without their folders, which are nobody else's business.
    """
    cases = results.study.cases
    example = example_of(cases)
    brought: Settings | None = Settings()
    if cases.path and _is_enough(cases, origin):
        source, columns = [_file(cases.path.name)], _columns(cases)
    elif example and not origin:
        source, columns, brought = ["--example", example], [], Settings.of(**examples()[example].settings)
    else:  # saved work may hold any settings, so all are spelled out
        is_saved = origin is not None and origin != cases.path and origin.suffix.lower() == ".cutline"
        source, columns, brought = [_file(origin.name) if origin and is_saved else UNSAVED], [], None
    direction = [[flag("lower_is_positive")]] if cases.reading.lower_is_positive and brought is not None else []
    return [
        ["cutline", "export", *source],
        *columns,
        *direction,
        *_choices(results, brought),
        *_words(),
        _option("--to", target),
    ]


def _words() -> list[Phrase]:
    now = speech()
    language = [] if is_english(now.language.code) else [_option(flag("language"), now.language.code)]
    return language + ([[flag("clinical_words")]] if now.is_clinical else [])


def _is_enough(cases: Cases, origin: Path | None) -> bool:
    """Whether the table will do. Pasted cells do not last, and only saved work holds the user's nouns."""
    assert cases.path
    if cases.path.name == FROM_PYTHON or (origin and origin.suffix.lower() == ".cutline" and cases.words != Words()):
        return False
    return bool(cases.path.suffix or cases.path.is_dir() or (origin and origin.name == cases.path.name))


def _columns(cases: Cases) -> list[Phrase]:
    phrases: list[Phrase] = []
    for field, role in ROLES.items():
        value = getattr(cases.reading, field)
        if role.kind == "switch":
            phrases += [[str(role.control)]] if value and field != "lower_is_positive" else []
        elif role.metavar == "FILE":  # saved work may come from either kind of system
            phrases += [_option(str(role.control), PureWindowsPath(value).name)] if value else []
        else:
            values = value if role.kind == "values" else filter(None, [value])
            phrases += [_option(str(role.control), each) for each in values]
    return phrases


def _choices(results: Results, brought: Settings | None) -> list[Phrase]:
    chosen, before, goal = results.settings.flat(), brought.flat() if brought else None, results.assumptions.goal
    phrases: list[Phrase] = []
    for name, option in FLAGS.items():
        value: Any = chosen.get(name)  # `swapped` is only another way to give the model
        if option.read is None:
            phrases += [[flag(name)]] if value else []
        elif name == "cutoff" and goal and results.decision.goal == goal:
            phrases.append(_option(flag(name), goal))
        elif name == "segment_cutoffs":
            phrases += [_option(flag(name), typed_segment_cutoffs(value))] if value or before is None else []
        elif name in AMOUNT_SHARES and results.assumptions.miss_amount is None:
            continue
        elif name == "false_alarm_amount" and results.study.cases.negative_amounts is not None:
            phrases.append(_option(flag(name), _typed(value)))
        elif name == "cutoff" or (name != "view" and (before is None or value != before[name])):
            phrases.append(_option(flag(name), typed_pins(value) if name == "options" else _typed(value)))
    return phrases


def _typed(value: str | float | None) -> str:
    if isinstance(value, str):
        return value.replace("\n", f" {PARAGRAPH_MARK} ")
    return "none" if value is None else for_programs(value)


def _file(name: str) -> str:
    return f"./{name}" if name.startswith("-") else name


def _option(name: str, value: str) -> Phrase:
    return [f"{name}={value}"] if value.startswith("-") else [name, value]
