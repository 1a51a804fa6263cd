"""Each shipped catalogue has every text, with the right fields, and the script keeps it so."""

import json
import re
import tomllib

import pytest

import translate
from engine.assets import ASSETS
from engine.text.checking import fault_in
from engine.text.clinical import TERMS, in_clinical_words
from engine.text.po import read_po_file
from tests.made_up import made_up, texts
from texts import catalogues
from texts.extraction import PROSE, strings_of
from ui.wording.languages import SHIPPED


def test_each_shipped_catalogue_is_whole():
    for path in SHIPPED.glob("*.po"):
        assert [str(fault) for fault in read_po_file(path).faults] == []
        missing = catalogues.missing(texts(), catalogues.known_in(path, texts()))
        assert not missing, f"See `python packaging/translate.py missing {path.stem}`."


def test_every_text_can_be_translated():
    for entry, file in texts():
        assert fault_in(entry.context, entry.english, tuple(map(made_up, entry.english))) is None, (file, entry)


def test_no_sentence_of_a_built_in_file_is_overlooked():
    for path in ASSETS.rglob("*.toml"):
        entries = strings_of(tomllib.loads(path.read_text(encoding="utf-8")))
        assert {name for name, value in entries if " " in value} <= {*PROSE, "code", "segment", "name"}, path


def test_clinical_words_keep_the_articles_and_the_fields():
    for entry, _ in texts()[1:]:
        clinical = in_clinical_words(entry.english[-1], TERMS)
        assert re.findall(r"\{.*?\}", clinical) == re.findall(r"\{.*?\}", entry.english[-1])
        assert not re.search(r"\b[Aa]n (sensitivity|PPV|prevalence|threshold)", clinical)
        assert not re.search(r"\b(threshold|sensitivity|prevalence)\b.{0,20}\b(called|or) (the )?\1", clinical)


@pytest.fixture
def script(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(translate, "all_texts", texts)

    def run(action, *more, records=None):
        (tmp_path / "part.json").write_text(json.dumps(records), encoding="utf-8")
        files = [str(tmp_path / "part.json")] * (records is not None)
        code = translate.main([action, "de", *files, *more, "--folder", str(tmp_path)])
        out, err = capsys.readouterr()
        return json.loads(out) if out else (code, err)

    return run


def test_parts_are_translated_apart_and_merged(script, tmp_path):
    parts = [script("missing", "--part", f"{part}/2") for part in (1, 2)]
    assert parts[0] + parts[1] == script("missing")
    for part, left in zip(parts, (parts[1], []), strict=True):
        for record in part:
            english = record["english"]
            record["translation"] = made_up(english) if isinstance(english, str) else list(map(made_up, english))
        assert script("merge", records=part) == (0, f"{len(left)} missing.\n")
        assert script("missing") == left
    assert "\n#:" not in (tmp_path / "de.po").read_text(encoding="utf-8")


def test_a_translation_with_other_fields_is_not_merged(script):
    code, said = script("merge", records=[{"english": "{low} to {high}", "translation": "{low} bis {hoch}"}])
    assert (code, "fields" in said, f"{len(texts())} missing" in said) == (1, True, True)
