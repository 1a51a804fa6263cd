"""The commands for teachers."""

from types import ModuleType

from ui.cli import lessons

COMMANDS: dict[str, ModuleType] = {"lessons": lessons}
