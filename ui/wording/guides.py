"""The manual's pages as Markdown. The three guides follow the language, passage by passage."""

import re
from pathlib import Path

from engine.assets import MANUAL
from engine.text.catalogue import speech, translated
from engine.text.sentences import Text

GUIDES = {
    MANUAL / "decide.md": Text("Reach a decision"),
    MANUAL / "teach.md": Text("Teach a class"),
    MANUAL / "explain.md": Text("Make an explainer"),
}
_CODE = "```"


def passages(path: Path) -> list[str]:
    """Split a page at its empty lines. A passage's wrapped lines are joined, so that rewrapping outdates nothing."""
    found = path.read_text(encoding="utf-8").rstrip().split("\n\n")
    return [each if each.startswith(_CODE) else re.sub(r"\n(?! *(\||- |\d+\. )) *", " ", each) for each in found]


def prose_of(guide: Path) -> list[str]:
    """List the passages that have a translation, which are all but the commands."""
    return [each for each in passages(guide) if not each.startswith(_CODE)]


def page(path: Path) -> str:
    if path not in GUIDES:
        return path.read_text(encoding="utf-8")
    return "\n\n".join(map(translated, passages(path)))


def picture_for(path: Path) -> Path:
    """Find the picture that shows the same as an English one in the language in use, if there is one."""
    local = path.parent.parent / speech().language.code / path.name
    return local if local.exists() else path
