"""Each shipped catalogue has every text, with the right fields, and the script keeps it so."""

import json
import re
import tomllib
from collections import defaultdict
from functools import cache

import pytest

import translate
from engine.assets import ASSETS
from engine.text.clinical import TERMS, in_clinical_words
from engine.text.nouns import FORM, NOUN, noun_from
from engine.text.po import read_po_file
from engine.text.validation import fault_in
from tests.made_up import made_up, texts
from texts import catalogues
from texts.extraction import PROSE, strings_of
from ui.wording.languages import SHIPPED

NAME = re.compile(r"[A-Za-z][\w ]{1,30}…?")
FOREIGN = ("In SPSS", "The class list needs a column")  # they name things of other programs


def test_each_shipped_catalogue_is_whole():
    for path in SHIPPED.glob("*.po"):
        assert [str(fault) for fault in read_po_file(path).faults] == []
        missing = catalogues.missing(texts(), catalogues.known_in(path, texts()))
        assert not missing, f"See `python packaging/translate.py missing {path.stem}`."


@cache
def translations(code):
    """By the English of each, without a menu's key letter, a noun's forms or a button's key."""
    found = defaultdict(set)
    for (context, english), forms in catalogues.known_in(SHIPPED / f"{code}.po", texts()).items():
        if context != "clinical":
            found[re.sub(r"&| \(F\d\)", "", english)].add(re.sub(r"&| \(F\d\)| \| .*", "", forms[-1]))
    return found


@pytest.mark.parametrize("code", ["de", "es"])
def test_a_text_calls_a_control_what_the_control_calls_itself(code):
    known = translations(code)
    names = "|".join(map(re.escape, sorted((each for each in known if NAME.fullmatch(each)), key=len, reverse=True)))
    naming = re.compile(rf'(?:(?<=[a-z,] )|(?<=Tick )|(?<=\w "))(?=[A-Z]|[^"]*…")({names})(?!\w)')
    named = [(text, name) for text in known if not text.startswith(FOREIGN) for name in naming.findall(text)]
    named = [(text, name) for text, name in named if name not in ("ROC curve", "Brier score")]  # capitals of their own
    assert {"Draw a pair", "Repair the scores", "A miss", "Show me", "Record", "in another file…"} <= {
        name for _, name in named
    }
    wrong = [(text, name) for text, name in named if not any(a in b for a in known[name] for b in known[text])]
    assert wrong == []


@pytest.mark.parametrize("code", ["de", "es"])
def test_each_form_that_a_sentence_asks_for_is_in_every_examples_noun(code):
    known = catalogues.known_in(SHIPPED / f"{code}.po", texts())
    asked = {pair for (context, _), forms in known.items() if not context for pair in FORM.findall(" ".join(forms))}
    nouns = [(context.split()[2], noun_from(forms[0])) for (context, _), forms in known.items() if NOUN in context]
    wanted = [(noun, form) for field, noun in nouns for name, form in asked if name == field != "is_positive"]
    assert len(wanted) > 100
    assert [(noun, form) for noun, form in wanted if form not in noun.forms] == []


@pytest.mark.parametrize(
    ("code", "wrong"),
    [
        (
            "de",
            r"\b([Dd]ie|eine|einer|keine|dieser|\w+(ere|ste|che)|für der|erreicht ein) \**PPW\b(?!-)|Präzision|Recall",
        ),
        ("es", r"\b([Ll]a|una|esta|misma|la mejor|de el|a el) \**VPP|VPP (med|mínim|perfect|exigid)i?a|[Pp]recisión"),
    ],
)
def test_ppv_takes_its_own_gender(code, wrong):
    records = catalogues.clinical(texts(), catalogues.known_in(SHIPPED / f"{code}.po", texts()))
    made = (str(record["translation"]).replace("der mittlere", "") for record in records)
    assert [text for text in made if re.search(wrong, text)] == []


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
