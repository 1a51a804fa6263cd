"""Imports the engine into the caller's process as `cutline._engine`, and `ui` likewise, so the names stay theirs."""

import builtins
import importlib
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

_PACKAGE = Path(__file__).resolve().parent
ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent.parent
"""The application, installed or in a checkout."""
_PREFIX = "cutline._"
_OURS = ("engine", "ui")


def engine(name: str) -> Any:
    """The module `engine.NAME`."""
    return importlib.import_module(f"{_PREFIX}engine.{name}")


def ui(name: str) -> Any:
    """The module `ui.NAME`, which must need no Qt."""
    return importlib.import_module(f"{_PREFIX}ui.{name}")


@contextmanager
def as_value_errors() -> Iterator[None]:
    """Raise the engine's refusals as `ValueError`, in Python's words."""
    try:
        yield
    except engine("text.errors").InputError as error:
        raise ValueError(
            error.text.written("python").replace(engine("source").FROM_PYTHON, "Data from Python")
        ) from None


def _import(
    name: str, own: Mapping[str, object] | None = None, near: Any = None, names: Sequence[str] = (), level: int = 0
) -> ModuleType:
    """What `import` means inside the engine's modules."""
    return builtins.__import__(_PREFIX + name if name.partition(".")[0] in _OURS else name, own, near, names, level)


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = {**vars(builtins), "__import__": _import}
        super().exec_module(module)


class _Finder(MetaPathFinder):
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        parts = name.removeprefix(_PREFIX).split(".")
        if not name.startswith(_PREFIX) or parts[0] not in _OURS:
            return None
        place = ROOT.joinpath(*parts)
        file = place / "__init__.py" if place.is_dir() else place.with_suffix(".py")
        return spec_from_file_location(name, file, loader=_Loader(name, str(file))) if file.is_file() else None


sys.meta_path.insert(0, _Finder())
