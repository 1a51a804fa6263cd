"""The commands for teachers."""

from types import ModuleType

from ui.cli import grade, lessons

COMMANDS: dict[str, ModuleType] = {"lessons": lessons, "grade": grade}
