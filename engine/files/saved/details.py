"""Entries that the first release can do without. It refuses unknown ones, so they go in a member that it ignores."""

from dataclasses import fields
from typing import Any

from engine.analysis.meeting import MeetingSettings

DETAILS = "details.json"

_FIRST_KNOWN = {
    "reading": "score label positive negatives count segment split compare sheet lower_is_positive",
    "words": "case cases positives is_positive is_negative tp fp fn tn miss false_alarm",
    "skipped": "reason rows first_rows",
    "scenes": "name settings example sandbox",  # a scene with other data is refused there, rather than misread
}
_CHANGE_NO_COUNT = {
    *("magnify", "gather", "per_thousand", "build", "goal", "confirmed", "required_specificity"),
    *(field.name for field in fields(MeetingSettings)),
}
_FIRST_AXES = ("score", "rank")

Entries = dict[str, Any]


def take_details(manifest: Entries) -> dict[str, Entries]:
    """Move them out of a stored manifest. Each key of the result is a path into it, such as "scenes/0/settings"."""
    details = {}
    for path, entries in _tables(manifest).items():
        if path.endswith("settings"):
            is_later_axis = entries.get("axis", "score") not in _FIRST_AXES
            later = entries.keys() & (_CHANGE_NO_COUNT | ({"axis", "zoom"} if is_later_axis else set()))
        else:
            later = entries.keys() - set(_FIRST_KNOWN[path.partition("/")[0]].split())
        if later:
            details[path] = {name: entries.pop(name) for name in sorted(later)}
    return details


def put_details(manifest: Entries, details: dict[str, Entries]) -> None:
    for path, entries in _tables(manifest).items():
        entries.update(details.get(path, {}))


def _tables(manifest: Entries) -> dict[str, Entries]:
    return {
        **{name: manifest[name] for name in ("reading", "words", "settings")},
        **{f"skipped/{at}": each for at, each in enumerate(manifest["skipped"])},
        **{f"scenes/{at}": each for at, each in enumerate(manifest["scenes"])},
        **{f"scenes/{at}/settings": each["settings"] for at, each in enumerate(manifest["scenes"])},
    }
