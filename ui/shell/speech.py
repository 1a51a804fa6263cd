"""Puts the window's language and vocabulary in use."""

import logging

from PySide6.QtCore import QLocale

from engine.text.catalogue import SOURCE, Speech, speech, use
from engine.text.conventions import wider
from engine.text.errors import InputError
from engine.text.languages import nearest, open_language
from engine.text.sentences import Wording
from ui.qt import follow_language
from ui.state import preferences
from ui.wording.languages import about_faults, folders


def system_languages() -> list[str]:
    return QLocale.system().uiLanguages()


def code_for(preferred: str) -> str:
    """With no preference, the system's language. A preferred one takes the system's region, if it is spoken there."""
    system = system_languages()
    regional = [tag for tag in system if preferred in wider(tag.replace("-", "_"))]
    return nearest([*regional, *filter(None, [preferred]), *system], folders(preferences.folder())) or "en"


def speak(preferred: str, is_clinical: bool) -> InputError | None:
    """The files are read afresh, so a teacher sees a correction by choosing the language again."""
    language, faults = open_language(code_for(preferred), folders(preferences.folder()))
    _use(Speech(language, is_clinical, is_typed_locally=True))
    return _named(faults)


def speak_at_start(chosen: preferences.Preferences) -> InputError | None:
    """A flag on the command line wins, for this launch."""
    asked = speech()
    is_clinical = asked.is_clinical or chosen.has_clinical_words
    if asked.language is SOURCE:
        return speak(chosen.language, is_clinical)
    _use(Speech(asked.language, is_clinical, is_typed_locally=True))
    return None


def _use(chosen: Speech) -> None:
    use(chosen)
    follow_language()


def _named(faults: list[Wording]) -> InputError | None:
    for fault in faults:
        logging.warning("%s", fault)
    return InputError("broken_translation", about_faults(faults)) if faults else None
