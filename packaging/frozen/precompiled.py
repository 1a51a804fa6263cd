"""The methods of Cutline's dataclasses, compiled when the app is built, as its modules are.

Python would compile about a thousand of them at each start, which is an eighth of the time to the first paint.
"""

import dataclasses
import marshal
from importlib import import_module
from pathlib import Path
from types import CodeType
from typing import Any

FILE = "dataclasses.marshal"


def use(compiled: dict[str, CodeType]) -> None:
    """Have `dataclasses` look up the code for each source text that it writes, and add any that is missing."""

    def run(text: str, *namespaces: dict[str, Any]) -> None:
        if text not in compiled:
            compiled[text] = compile(text, "<dataclass>", "exec")
        exec(compiled[text], *namespaces)

    vars(dataclasses)["exec"] = run


def load(folder: Path) -> None:
    use(marshal.loads((folder / FILE).read_bytes()))


def write(folder: Path) -> None:
    """Call this in a new process, since only a first import defines the classes."""
    compiled: dict[str, CodeType] = {}
    use(compiled)
    import_module("ui.shell.app")
    (folder / FILE).write_bytes(marshal.dumps(compiled))
