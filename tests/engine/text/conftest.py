import pytest

from engine.text import catalogue
from engine.text.languages import open_language


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    catalogue.use(catalogue.ENGLISH)


@pytest.fixture
def speak(tmp_path):
    """Puts the text of a .po file in use, and gives what is wrong with it."""

    def use(po="", code="de", **how):
        (tmp_path / f"{code}.po").write_text(po, encoding="utf-8")
        language, faults = open_language(code, [tmp_path])
        catalogue.use(catalogue.Speech(language, **how))
        return [str(fault) for fault in faults]

    return use
