"""A notice in saved work is worded again in the reader's language, and nothing that a file holds can crash it."""

import json
import zipfile
from functools import reduce

import pytest

from engine.analysis.work import Work
from engine.cases import Notice
from engine.files.errors import listed
from engine.files.saved.archive import read_work, save_work
from engine.files.saved.stored_notices import StoredNotice, restored_notice, stored_notice
from engine.roles import control
from engine.source import Source
from engine.stored import from_stored, to_stored
from engine.text.catalogue import Speech, speaking
from engine.text.languages import open_language
from engine.text.sentences import ByPlace, Paragraph, Plural, Text
from ui.wording.languages import SHIPPED

ONE = "{count} id is repeated within a file, so its rows could not be paired."
MANY = "{count} ids are repeated within a file, so their rows could not be paired."
NAME_IT = "Name the column of what really happened with {option}."


@pytest.fixture(scope="module")
def german():
    return Speech(open_language("de", [SHIPPED])[0])


def through_a_file(notice):
    return restored_notice(from_stored(StoredNotice, json.loads(json.dumps(to_stored(stored_notice(notice))))))


@pytest.mark.parametrize(
    "text",
    [
        Plural(ONE, MANY, 1),
        Plural(ONE, MANY, 1200),
        Text("The true outcome could be any of {columns}.", columns=listed(["{columns}", "1.5", "<b>"])),
        Paragraph((Text("{size} rows", size=1234.5), Text(NAME_IT, option=control("label")))),
        ByPlace(Text(NAME_IT, option=control("label")), Text("Add the control group's outcomes.")),
    ],
)
@pytest.mark.parametrize("place", ["command line", "window", "python"])
def test_it_reads_as_it_did_in_any_language_and_place_after_two_saves(german, text, place):
    restored, english = through_a_file(through_a_file(Notice("code", text))), text.written(place)
    assert restored.written(place) == english
    with speaking(german):
        assert restored.written(place) == text.written(place) != english


def test_saved_work_made_in_one_language_warns_in_another(german, tmp_path):
    (tmp_path / "cases.csv").write_bytes("name,score,label\nMuñoz,0.9,1\nZoë,0.2,0\n".encode("cp1252"))
    with speaking(german):
        results = Source(tmp_path / "cases.csv").open().results
        save_work(tmp_path / "work.cutline", Work(results, ()))
    [before], [after] = results.study.cases.notices, read_work(tmp_path / "work.cutline")[0].notices
    with zipfile.ZipFile(tmp_path / "work.cutline") as archive:
        [stored] = json.loads(archive.read("cutline.json"))["notices"]
    assert (after.code, after.message) == (before.code, before.message) == (stored["code"], stored["message"])
    with speaking(german):
        assert after.message == before.message != stored["message"]


def test_an_earlier_notice_shows_its_message_as_it_is(german):
    message = "2 ids are repeated within a file, so their rows could not be paired. {count}"
    with speaking(german):
        assert through_a_file(restored_notice(StoredNotice("repeated_ids", message))).message == message


def nested(template, depth):
    return reduce(lambda inner, _: {"template": template, "values": {"a": inner}}, range(depth), "x")


@pytest.mark.parametrize(
    "text",
    [
        7,
        [],
        {"template": 7, "values": {}},
        {"template": "{missing}", "values": {}},
        {"template": "{a}", "values": {"a": None}},
        {"template": "{a}", "values": {"a": float("nan")}},
        {"template": ONE, "many": MANY, "values": {"count": 10**400}},
        {"template": ONE, "many": MANY, "values": {"count": "2"}},
        {"template": ONE, "many": MANY, "values": {"count": True}},
        {"sentences": [None]},
        {"control": 7, "title": "x"},
        nested("{a}", 500),
        nested("{a}" * 100, 7),
    ],
)
def test_an_unsound_text_gives_way_to_the_message(german, text):
    notice = restored_notice(StoredNotice("code", "The message.", text))
    assert notice.message == "The message."
    with speaking(german):
        assert notice.written("window") == "The message."


def test_a_translation_may_ask_for_a_value_that_the_file_lacks(german):
    notice = restored_notice(StoredNotice("code", "The message.", {"template": ONE, "values": {}}))
    with speaking(german):
        assert notice.message == "The message."


def test_a_template_is_never_run_as_a_format():
    text = {"template": "{a.__class__} {a!r} %s {a}", "values": {"a": "{a}"}}
    assert restored_notice(StoredNotice("code", "", text)).message == "{a.__class__} {a!r} %s {a}"
