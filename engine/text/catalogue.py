"""The translations in use. With none, every text is the English that the source holds."""

import gettext

_translations = gettext.NullTranslations()


def use(translations: gettext.NullTranslations) -> None:
    global _translations
    _translations = translations


def translated(english: str) -> str:
    return _translations.gettext(english)


def translated_n(one: str, many: str, count: int) -> str:
    return _translations.ngettext(one, many, count)
