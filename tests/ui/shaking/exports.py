"""Errands that write a file, which must say what the window says."""

import base64
import csv
import gzip
import re

from pypdf import PdfReader
from PySide6.QtWidgets import QFileDialog, QWidget

from engine.text.markup import plain
from engine.text.sentences import tr
from tests.ui.shaking.direct import own_cases, sizes_of
from tests.ui.shaking.errands import errand
from ui.dialogs.memo import MemoDialog
from ui.wording.advice import recommendation


def _written(hands, command, suffix):
    """Gives the file, or None if the command is off or says why it refuses."""
    app = hands.app
    if app.window.presenter.is_playing:  # the window would move on while the file is written
        return None
    app.window.menus.run(command)
    app.activate()
    if isinstance(app.top(), MemoDialog):
        app.click(tr("Save…"))
    if not app.all(QFileDialog):
        return None
    app.name_file(path := hands.new_path(suffix))
    assert path.exists() or app.messages
    return path if path.exists() else None


def _digits(text):
    return re.findall(r"\d(?:[\d.,]*\d)?", text)


@errand
def memo(hands, app):
    """Its first page has the window's advice and the counts of the tiles."""
    if path := _written(hands, "memo", ".pdf"):
        told = _digits(PdfReader(path).pages[0].extract_text())
        tiles = [tile for cell in ("tp", "fp", "fn") for tile in app.all(QWidget, f"tile_{cell}")]
        shown = [_digits(tile.accessibleDescription())[0] for tile in tiles]
        if app.store.results.recommendation.decision:
            shown += _digits(plain(recommendation(app.store.results)))
        assert not {*shown} - {*told}


@errand
def past_list(hands, app):
    """It has every case that the rule lists, but for those that are held out or left in a tie."""
    if path := _written(hands, "list", ".csv"):
        results = app.store.results
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = {int(row["row"]) for row in csv.DictReader(file)}
        listed = {*results.study.cases.source_rows[own_cases(results)[2] & (sizes_of(results) > 0)]}
        assert rows < listed if results.decision.tie else rows == listed


@errand
def page(hands, app):
    """It holds the work's figures, and not the folder of its table."""
    if app.store.results.sweep.cases <= 5000 and (path := _written(hands, "page", ".html")):
        text = path.read_text(encoding="utf-8")
        data = gzip.decompress(base64.b64decode(re.search(r'id="data"[^>]*>([^<]*)', text)[1])).decode()
        assert data.startswith("{") and hands.folder.parent.name not in text + data
