"""Within a menu, each item has a key letter of its own, in every built-in language."""

import re

import pytest

from engine.text.catalogue import Speech, speaking
from engine.text.languages import open_language
from engine.text.sentences import Wording
from ui.shell.actions.action import Menu
from ui.shell.menus import MENUS
from ui.wording.languages import folders


def clashes(entries):
    texts = [str(each.text) for each in entries if each and isinstance(each.text, Wording)]
    letters = {text: found[1].lower() for text in texts if (found := re.search(r"&(\w)", text))}
    yield from (text for text, letter in letters.items() if list(letters.values()).count(letter) > 1)
    for each in entries:
        if isinstance(each, Menu):
            yield from clashes(each.entries)


@pytest.mark.parametrize(("code", "first"), [("en", "&File"), ("de", "&Datei"), ("es", "&Archivo")])
def test_no_two_items_of_a_menu_share_a_key_letter(code, first, tmp_path):
    language, _ = open_language(code, folders(tmp_path))
    with speaking(Speech(language)):
        assert str(MENUS[0].text) == first
        assert list(clashes(MENUS)) == []
