"""What an app keeps of Babel's data gives the same answers as all of it."""

from datetime import date

from babel import localedata
from babel.dates import format_date

from bundle.locales import write_trimmed
from engine.text.conventions import conventions_of, own_name

CODES = ["de", "de_AT", "es", "es_MX", "es_419", "pt_BR", "zh_Hant_TW", "sw", "th", "nb"]


def answers():
    conventions = (vars(conventions_of.__wrapped__(code)) for code in CODES)
    return [*conventions, *map(own_name, CODES), *(format_date(date(2026, 3, 4), "medium", code) for code in CODES)]


def test_the_trimmed_data_answers_as_the_whole(tmp_path, monkeypatch):
    whole = answers()
    write_trimmed(tmp_path)
    monkeypatch.setattr(localedata, "_dirname", str(tmp_path / "locale-data"))
    monkeypatch.setattr(localedata, "_cache", {})
    assert answers() == whole
    assert sum(path.stat().st_size for path in tmp_path.rglob("*.dat")) < 2_500_000
