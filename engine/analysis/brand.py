"""A story's own look: a logo, and colours for the four outcomes."""

import base64
import binascii
import re
from dataclasses import dataclass, field
from functools import cached_property

from engine.counting.outcomes import CELLS
from engine.option_spec import check_name
from engine.text.errors import InputError
from engine.text.sentences import Text

LOGO_PIXELS = (480, 160)
"""A logo is kept at no more than this width and height."""
_PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


@dataclass(frozen=True)
class Brand:
    """An outcome that has no colour here keeps that of the theme."""

    colours: dict[str, str] = field(default_factory=dict, hash=False)  # as #rrggbb, by the names of `CELLS`
    logo: str = ""  # a PNG, in base64

    def __post_init__(self) -> None:
        for cell, colour in self.colours.items():
            check_name(Text("outcome"), cell, CELLS)
            if not re.fullmatch(r"#[0-9a-fA-F]{6}", colour):
                raise InputError("bad_colour", Text("Write a colour as # and six digits, such as #0a69ab."))
        if self.logo and not (self.png.startswith(_PNG) and self._has_room):
            width, height = LOGO_PIXELS
            refusal = Text("A logo must be a PNG of at most {width} × {height} pixels.", width=width, height=height)
            raise InputError("bad_logo", refusal)

    @cached_property
    def png(self) -> bytes:
        try:
            return base64.b64decode(self.logo.encode(), validate=True)
        except (binascii.Error, UnicodeError):
            return b""

    @property
    def _has_room(self) -> bool:
        sides = (int.from_bytes(self.png[start : start + 4]) for start in (len(_PNG), len(_PNG) + 4))
        return all(0 < side <= most for side, most in zip(sides, LOGO_PIXELS, strict=True))
