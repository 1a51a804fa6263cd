"""A story's subtitles, as SubRip, with the figures that each scene comes to rest on."""

import re
import textwrap
from itertools import accumulate, pairwise

from engine.teaching.story import Shot
from engine.text.markup import plain
from ui.export.footage import Footage
from ui.wording.frames import caption, live

LINE = 42
"""A line of narration has at most this many characters, and a subtitle two lines."""


def subtitles(footage: Footage) -> str:
    """Write each scene's narration, or else its caption. The pieces of a narration share its time by their length."""
    start, end = footage.span
    pace, chosen = footage.length / (end - start), footage.request.chosen(len(footage.story.shots))
    edges = [(time - start) * pace for time in (*footage.story.starts[chosen.start : chosen.stop], end)]
    cues: list[str] = []
    for shot, (first, last) in zip(footage.shots, pairwise(edges), strict=True):
        texts = _pieces(shot)
        letters = list(accumulate(map(len, texts), initial=0))
        for text, between in zip(texts, pairwise(letters), strict=True):
            times = " --> ".join(_clock(first + (last - first) * each / letters[-1]) for each in between)
            safe = re.sub(r"<(?=[/A-Za-z])", "<\N{WORD JOINER}", text).replace("-->", "→")  # players read tags
            cues.append(f"{len(cues) + 1}\n{times}\n{safe}\n")
    return "\n".join(cues)


def _pieces(shot: Shot) -> list[str]:
    scene = shot.scene
    if narration := plain(live(scene.narration, shot.results)).strip():
        wrapped = map(_even_lines, re.split(r"(?<=\D[.!?…])\s+|(?<=\d[.!?])\s+(?=[A-Z])|\s*\n\s*", narration))
        return ["\n".join(lines[at : at + 2]) for lines in wrapped for at in range(0, len(lines), 2)]
    lines = [live(scene.name, shot.results)] if scene.is_title else []
    lines.append(caption(scene, shot.results))
    text = "\n".join(line for line in plain("\n".join(lines)).splitlines() if line.strip())
    return [text] if text else []


def _even_lines(sentence: str) -> list[str]:
    """Break a sentence into lines of about one length, so that no word is left alone on the screen."""
    fewest = len(textwrap.wrap(sentence, LINE))
    if fewest < 2:
        return textwrap.wrap(sentence, LINE)
    count = fewest + fewest % 2
    longest_word = min(max(map(len, sentence.split())), LINE)
    widths = range(min(max(len(sentence) // count, longest_word), LINE), LINE + 1)
    return next(lines for width in widths if len(lines := textwrap.wrap(sentence, width)) <= count)


def _clock(seconds: float) -> str:
    whole, thousandths = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02},{thousandths:03}"
