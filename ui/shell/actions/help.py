"""The Help menu."""

from functools import partial

from PySide6.QtGui import QKeySequence

from engine.release import RELEASE
from engine.text.sentences import Text, tr
from ui.shell.actions.action import Action, Menu
from ui.shell.parts import Parts
from ui.wording.glossary import GLOSSARY
from ui.wording.keys import key_groups


def _guides(parts: Parts) -> None:
    """Open the guide to the mode that is in use."""
    from ui.dialogs.guides import Guides

    Guides(parts.window, {"lessons": 1, "sandbox": 1, "scenes": 2}.get(parts.side.showing or "", 0))


def _glossary(parts: Parts) -> None:
    from ui.dialogs.help import Reference

    Reference(parts.window, tr("Glossary"), {"": GLOSSARY}).open()


def _keys(others: tuple[Menu, ...], parts: Parts) -> None:
    from ui.dialogs.help import Reference

    own = {
        action.shortcuts[0].toString(QKeySequence.SequenceFormat.NativeText): action.title(parts)
        .replace("&", "")
        .rstrip("…")
        for menu in (*others, help_menu(others))
        for action in menu.actions()
        if action.keys
    }
    Reference(parts.window, tr("Keys"), key_groups(own, parts.presenter.keys, parts.presenter.is_on)).open()


def help_menu(others: tuple[Menu, ...]) -> Menu:
    """It lists the keys of the `others`."""
    glossary = Action("glossary", Text("&Glossary"), _glossary, ("F1",))
    guides = Action("guides", Text("G&uides to Cutline {release}", release=RELEASE), _guides, ("Shift+F1",))
    return Menu(Text("&Help"), (guides, glossary, Action("keys", Text("&Keys"), partial(_keys, others), ("?",))))
