"""What the window calls the things that the command line names with a flag."""

import re

ROLES = {
    "score": "Score",
    "label": "True outcome",
    "count": "Count of cases",
    "segment": "Segment",
    "split": "Validation or test",
    "compare": "Second score",
}
MEANINGS = {"sheet": "Sheet", "positive": "Positive is", "negative": "Negative is", "lower-is-positive": "Direction"}
_TITLES = ROLES | MEANINGS


def for_the_window(message: str) -> str:
    """The engine's messages give their mends as flags, which mean nothing to someone who double-clicked."""
    message = re.sub(r" \([\w ]+ --[a-z-]+\)", "", message)
    flags = "|".join(_TITLES)
    return re.sub(rf"(with )?--({flags})\b", lambda found: f'{"under " * bool(found[1])}"{_TITLES[found[2]]}"', message)
