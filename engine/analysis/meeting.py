"""The settings that put a decision before other people."""

from dataclasses import dataclass

from engine.options import Option

MEETING_OPTIONS: tuple[Option, ...] = ()


@dataclass(frozen=True, kw_only=True)
class MeetingSettings:
    """Part of `Settings`, and stored under the same names."""

    def __post_init__(self) -> None:
        pass
