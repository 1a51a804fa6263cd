"""The menu of the Export button."""

from pathlib import Path

from engine.counting.outcomes import Cell
from engine.text.sentences import Text
from ui.export.request import Request
from ui.shell.actions.action import Action, Menu


def _browse(cell: Cell, text: Text) -> Action:
    return Action(f"browse.{cell}", text, lambda p: p.exporter.browse(cell))


_CELLS: dict[Cell, Text] = {
    "tp": Text("True positives"),
    "fp": Text("False positives"),
    "fn": Text("False negatives"),
    "tn": Text("True negatives"),
}
MENU = Menu(Text("Export"), (
    Action("memo", Text("Decision &memo…"), lambda p: p.exporter.ask_memo(), ("Ctrl+E",)),
    Action("list", Text("&List of flagged past cases…"), lambda p: p.exporter.ask_list("flagged"),
           ("Ctrl+Shift+E",)),
    Action("sql", Text("&Rule for a database (SQL)…"), lambda p: p.exporter.ask_rule()),
    None,
    Action("figure", Text("&Picture…"), lambda p: p.exporter.ask_picture("figure")),
    Action("copy", Text("C&opy the view"), lambda p: p.exporter.copy(Request(Path("view.png"))), ("Ctrl+Shift+C",)),
    Action("clip", Text("&Video or GIF…"), lambda p: p.exporter.ask_picture("clip")),
    Action("slides", Text("&Slides (PDF)…"), lambda p: p.exporter.ask_picture("slides")),
    Action("page", Text("&Web page that drags…"), lambda p: p.exporter.ask_page()),
), "export", by_key=tuple(_browse(*each) for each in _CELLS.items()))  # fmt: skip
