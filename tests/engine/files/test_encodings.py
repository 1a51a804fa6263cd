"""Text that is Unicode, and text in a code page."""

import pytest

from engine.files.formats import decoding

NAMES = {
    "cp1252": ("Ibáñez", "Muñoz"),
    "cp1251": ("Казань", "Москва"),
    "cp932": ("大阪", "東京"),
    "cp1253": ("Αθήνα", "Θεσσαλονίκη"),
}


def table(names):
    return "city,score,label\n" + "".join(f"{names[at % 2]},0.{at}1,{at % 3 % 2}\n" for at in range(80))


@pytest.fixture(autouse=True)
def western_computer(monkeypatch):
    monkeypatch.setattr(decoding, "own_code_page", lambda: "cp1252")


@pytest.mark.parametrize("names", [("Hélène", "Noël"), ("García", "Peña"), ("Jürgen", "Weiß"), ("Conceição", "João")])
def test_western_names_keep_their_letters(read, names):
    assert read(table(names).encode("cp1252"), segment="city").segments.names == names


@pytest.mark.parametrize("page", NAMES)
def test_the_computers_own_code_page_is_guessed_told_and_kept(read, monkeypatch, page):
    monkeypatch.setattr(decoding, "own_code_page", lambda: page)
    cases = read(table(NAMES[page]).encode(page), segment="city")
    assert (cases.segments.names, cases.reading.encoding) == (NAMES[page], page)
    assert [notice.code for notice in cases.notices] == ["guessed_encoding"]


@pytest.mark.parametrize("page", NAMES)
def test_another_code_page_can_be_named(read, refusal, page):
    text = table(NAMES[page]).encode(page)
    cases = read(text, segment="city", encoding=page)
    assert (cases.segments.names, cases.reading.encoding, cases.notices) == (NAMES[page], page, ())
    refusal(text, "utf-8", "--encoding", encoding="utf-8")
    refusal(text, "no encoding", encoding="base64")


@pytest.mark.parametrize("unicode", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("remembered", [None, "cp1251"])
def test_a_remembered_code_page_does_not_garble_unicode(read, unicode, remembered):
    cases = read(table(NAMES["cp1251"]).encode(unicode), segment="city", encoding=remembered)
    assert (cases.segments.names, cases.reading.encoding, cases.notices) == (NAMES["cp1251"], remembered, ())


def test_a_file_that_only_begins_as_unicode(read, refusal):
    text = ("score,label,note\n" + "0.5,1,é\n" * 80_000).encode() + b"0.4,0,\xe9\n"
    refusal(text, "utf-8", "--encoding")
    assert len(read(text, encoding="cp1252").scores) == 80_001
    refusal(b"\xef\xbb\xbf" + text, "utf-8", encoding="cp1252")


@pytest.mark.parametrize(("before", "strays", "after"), [(400, 1, 0), (400, 1, 400), (400, 40_000, 0)])
def test_utf8_with_later_lines_in_a_code_page_is_refused_with_the_line_to_mend(read, refusal, before, strays, after):
    sound, stray = "Müller,0.8,1\n".encode(), "Jäger,0.2,0\n"
    text = b"city,score,label\n" + sound * before + stray.encode("cp1252") * strays + sound * after
    assert refusal(text, "utf-8", f"Retype line {before + 2} ").code == "wrong_encoding"
    mended = text.replace(stray.encode("cp1252"), stray.encode())
    assert set(read(mended, segment="city").segments.names) == {"Müller", "Jäger"}


@pytest.mark.parametrize("names", [("Москва", "Казань"), ("Łukasz", "Michał"), ("大阪", "京都")])
def test_one_stray_byte_garbles_no_other_script(refusal, names):
    rows = table(names).encode().partition(b"\n")[2]
    refusal(table(names).encode() + rows * 4 + b"J\xe4ger,0.2,0\n", "utf-8", "Retype line 402 ")


@pytest.mark.parametrize("names", [("CAFÉ’S", "Noël"), ("SÃO JOÃO", "“IRMÃ”"), ("Fuß…", "Maß")])
def test_western_text_that_is_utf8_in_places_by_chance(read, names):
    assert read(table(names).encode("cp1252"), segment="city").segments.names == names
