"""Puts a page together as one HTML file, with its style, font, script and data inside."""

import base64
import gzip
import hashlib
import html
import json
from dataclasses import replace
from pathlib import Path
from string import Template

from engine.analysis.work import Work, brand_of
from engine.assets import ASSETS
from engine.progress import Progress
from engine.teaching.story import Shot
from engine.text.catalogue import speech
from engine.text.errors import InputError
from engine.text.markup import plain
from engine.text.sentences import Text, tr
from ui.export.footage import footage_of
from ui.export.page.scenes import Script, free_view, labels
from ui.export.request import Request
from ui.frames.branding import branded
from ui.theme import FAMILY, FONT_FILES, THEMES, Theme
from ui.wording.frames import caption, headline_of, live

LARGEST = 1_000_000
"""In bytes."""
FOLDER = ASSETS / "page"
SCRIPTS = ("lookup.js", "counts.js", "dots.js", "charts.js", "picture.js", "story.js")
COLOURS = (
    "ground",
    "card",
    "border",
    "ink",
    "muted",
    "good",
    "bad",
    "tp",
    "fp",
    "fn",
    "tn",
    "review",
    "advice",
    "soft",
)


def write_page(path: Path, work: Work, request: Request, theme: str, progress: Progress) -> None:
    shots, free = _shots(work, request, progress)
    everything = [*shots, *filter(None, [free])]
    opening, brand = everything[0], brand_of(work.scenes if shots else ())
    name = request.title or (opening.scene.name if opening.scene.is_title else "")
    title = plain(live(name, opening.results)) or opening.results.study.cases.title
    data = Script(shots, free, progress).written() | {"labels": labels()}
    packed = gzip.compress(json.dumps(data, separators=(",", ":"), allow_nan=False).encode(), mtime=0)
    script = "\n".join(['"use strict";', *(_asset(each) for each in SCRIPTS)])
    texts = {
        "language": speech().language.code.replace("_", "-"),
        "title": title,
        "hint": "" if shots else _hint(),
        "credit": tr("Made with Cutline"),
        "needs_script": tr("To drag the cutoff, open this file in a recent web browser."),
    }
    page = Template(_asset("page.html")).substitute(
        {key: html.escape(text) for key, text in texts.items()},
        logo=f'<img alt="" src="data:image/png;base64,{_base64(brand.png)}">' if brand.logo else "",
        still="".join(f"<p>{html.escape(plain(text))}</p>" for text in map(_told, everything) if text),
        style=_fonts() + _colours(branded(THEMES[theme], brand)) + _asset("page.css"),
        data=_base64(packed),
        script=script,
        digest=_base64(hashlib.sha256(script.encode()).digest()),
    )
    if len(content := page.encode(errors="replace")) >= LARGEST:
        refusal = Text("This page would be over 1 MB. Export fewer scenes, or fewer with their own data or costs.")
        raise InputError("page_too_large", refusal)
    path.write_bytes(content)


def _shots(work: Work, request: Request, progress: Progress) -> tuple[list[Shot], Shot | None]:
    """Return the story's shots, and the view that the reader explores. After a whole story, that has its last dots."""
    if not (request.scenes or request.is_tour(len(work.scenes))):
        return [], free_view(work.results)
    shots = footage_of(work, replace(request, title=""), progress).shots
    if not request.captions:
        shots = [
            each if each.scene.is_title else replace(each, scene=replace(each.scene, caption="")) for each in shots
        ]
    drawn = [each for each in shots if not each.scene.is_title]
    if request.scenes or not drawn:
        return shots, None
    last = next((each for each in reversed(drawn) if "dots" in each.scene.parts), drawn[-1]).results
    has_money = any("cost" in each.scene.parts for each in drawn if each.results.study.cases is last.study.cases)
    piled = last.changed(last.settings.replace(gather=0))
    return shots, free_view(piled, tr("Now try it yourself: drag the cutoff."), has_money)


def _hint() -> str:
    return tr(
        "A model scored each case: the further right, the more suspect. Drag the cutoff, and all past it are flagged."
    )


def _told(shot: Shot) -> str:
    """Return what a scene says, for a preview that runs no script."""
    scene, results = shot.scene, shot.results
    return headline_of(scene, results) if "headline" in scene.parts and not scene.is_title else caption(scene, results)


def _asset(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _fonts() -> str:
    return "".join(
        f"@font-face{{font-family:{FAMILY};font-weight:{weight};"
        f"src:url(data:font/woff2;base64,{_base64((FOLDER / f'{path.stem}.woff2').read_bytes())})}}\n"
        for weight, path in FONT_FILES.items()
    )


def _colours(theme: Theme) -> str:
    tints = (f"--{cell}-tint:{theme.tint(cell, 0.16).name()};" for cell in ("tp", "fp", "fn", "tn"))
    return f":root{{{''.join(f'--{name}:{getattr(theme, name)};' for name in COLOURS)}{''.join(tints)}}}\n"
