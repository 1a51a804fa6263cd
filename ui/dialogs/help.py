"""The glossary and the list of keys."""

import html
from collections.abc import Mapping

from PySide6.QtWidgets import QLineEdit, QTextBrowser, QWidget

from engine.text.sentences import tr
from ui.dialogs.base import Dialog
from ui.widgets.panel import row

Entries = Mapping[str, Mapping[str, str]]
"""By heading, the terms and what each means."""


class Reference(Dialog):
    def __init__(self, parent: QWidget, title: str, entries: Entries) -> None:
        super().__init__(parent, title)
        self._entries, self.search, self.page = entries, QLineEdit(placeholderText=tr("Search")), QTextBrowser()
        self.search.setAccessibleName(tr("Search"))
        self.search.textChanged.connect(self._list)
        self.page.setAccessibleName(title)
        self.fill(self.search, (self.page, 1), row(1, self.default_button(tr("Close"))))
        self.size_within_parent(760, 640)
        self._list("")

    def _list(self, wanted: str) -> None:
        rows = []
        for heading, terms in self._entries.items():
            found = [
                f"<tr><td style='white-space:pre'><b>{html.escape(term)}</b></td><td>{html.escape(meaning)}</td></tr>"
                for term, meaning in terms.items()
                if wanted.lower() in f"{term} {meaning}".lower()
            ]
            if found and heading:
                rows.append(f"<tr><td colspan=2><h3>{html.escape(heading)}</h3></td></tr>")
            rows += found
        self.page.setHtml(
            f"<table cellpadding=4>{''.join(rows)}</table>" if rows else html.escape(tr("Nothing matches."))
        )
