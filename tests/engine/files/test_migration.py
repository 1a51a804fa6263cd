"""What earlier releases stored opens with the figures that they showed.

The release before format 3 wrote the files in `EARLIER`, and the settings and figures below. Never write those files
again, nor the `format-*.cutline` beside this one: they stand for the files that users have.
"""

import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from engine.analysis.assumptions import Assumptions
from engine.analysis.results import start
from engine.analysis.settings import Settings
from engine.cases import Cases
from engine.files.saved.archive import read_work
from engine.files.saved.unsaved import read_record
from engine.files.saved.without_cases import WithoutCases
from engine.migration import migrate_open_work, migrate_recent, migrate_work
from engine.stored import from_stored
from engine.teaching.classroom.handin import LessonRecord
from engine.teaching.classroom.marks import marks_of
from engine.teaching.classroom.syllabus import unit_of, units_in
from engine.teaching.classroom.tasks import Effort
from engine.teaching.course import prepare_lesson
from engine.teaching.lessons import read_lesson
from engine.text.errors import InputError
from engine.text.markup import plain
from ui.wording.lessons import filled

HERE = Path(__file__).parent
EARLIER = HERE.parents[1] / "fixtures" / "earlier"
SCORES, COUNTS = np.repeat([0.9, 0.6, 0.3, 0.1], 2), np.array([30, 10, 20, 30, 8, 92, 2, 208])
VISITS = Cases("visits", SCORES, np.array([True, False] * 4), COUNTS)
LOANS = replace(VISITS, amounts=np.array([200.0, 100, 50, 80, 300, 40, 100, 60]))
OFFER = {"miss_cost": 60, "false_alarm_cost": 15}
LOAN = {"miss_cost": 0, "false_alarm_cost": 0, "miss_amount": 0.6}
ACTION = {"action_cost": 3, "success_share": 0.8}
JUNK = (None, "text", [], [1], {"a": 1}, -1, 1e308, True)

# The stored settings; then the saving that was shown at 0.5, the cost of doing nothing, and the advised cutoff.
SHOWN = {
    "an action": ({**OFFER, "false_alarm_cost": 7, "action_cost": 15, "success_share": 0.8}, 1050, 3600, 0.5),
    "an action and gains": ({"miss_cost": 60, "hit_cost": -5, "pass_cost": -2, "action_cost": 15}, 1570, 2920, 0.5),
    "a success share alone": ({**OFFER, "success_share": 0.8}, 1050, 3600, 0.5),
    "an action and a save share": ({"miss_cost": 60, "action_cost": 15, "save_share": 0.8}, 1050, 3600, 0.5),
    "an action and amounts": ({**LOAN, **ACTION, "false_alarm_amount": 0.05}, 2920, 5760, 0.2),
    "an action and a hit share": ({**LOAN, **ACTION, "hit_amount": 0.1}, 2390, 5760, 0.2),
    "an action in vain": ({**LOAN, **ACTION, "miss_cost": 9, "hit_amount": 0.1, "success_share": 0}, -970, 6300, None),
    "a share": ({**OFFER, "save_share": 0.8}, 1050, 3600, 0.5),
    "a share given at its default": ({**OFFER, "confirmed": ["save_share"]}, -450, 3600, None),
    "a share and a pass cost": ({**OFFER, "hit_cost": 4, "pass_cost": -2, "save_share": 0.8}, 710, 2920, 0.5),
    "a share and amounts": (
        {**LOAN, "false_alarm_cost": 2, "false_alarm_amount": 0.05, "pass_amount": -0.03, "save_share": 0.8},
        *(2348, 5173.2, 0.2),
    ),
    "one cost alone": ({"miss_cost": 60}, 2960, 3600, 0.2),
    "costs given as 1": ({"confirmed": ["false_alarm_cost", "miss_cost"]}, 10, 60, 0.8),
}  # fmt: skip


def opened(stored):
    migrate_open_work(work := {"settings": stored, "scenes": []}, None)
    return start(LOANS if "miss_amount" in stored else VISITS, from_stored(Settings, work["settings"]).flat())


def captions(course):
    return [plain(filled(step.scene.caption, step.results)) for step in course.steps]


def promise_in(path):
    with pytest.raises(WithoutCases) as refusal:
        read_work(path)
    return refusal.value.promise


@pytest.mark.parametrize(("stored", "saving", "doing_nothing", "advised"), SHOWN.values(), ids=SHOWN)
def test_work_shows_the_saving_and_the_advice_that_it_did(stored, saving, doing_nothing, advised):
    results = opened(stored)
    assert (results.decision.saving, results.plan.policies.flag_none.cost) == pytest.approx((saving, doing_nothing))
    assert results.plan.named("recommended").cutoff == advised  # on the score, though the gain may now do better


def test_a_share_with_tiers_pays_for_the_reviews_and_for_their_actions():
    assert opened({**OFFER, "review_cutoff": 0.2, "review_cost": 2, "save_share": 0.8}).decision.saving == 1114


@pytest.mark.parametrize("stored", [{"save_share": 0.8}, {"miss_cost": 1, "save_share": 0.3, "required_recall": 0.8}])
def test_a_default_that_was_only_written_out_and_a_share_with_no_costs_are_dropped(stored):
    assert opened(stored).assumptions == Assumptions()


@pytest.mark.parametrize(
    ("example", "share", "kept"), [("churn", 0.8, None), ("churn", 0.7, 0.7), (None, 0.8, 0.8)], ids=str
)
def test_only_an_examples_own_share_is_dropped(example, share, kept):
    work = {"settings": {**OFFER, "save_share": share}, "scenes": []}
    migrate_work(work, {}, example)
    assert work["settings"]["success_share"] == kept


@pytest.mark.parametrize("path", [EARLIER / "course.cutline", HERE / "format-3.cutline"], ids=["1", "3"])
def test_a_course_keeps_its_captions_its_edition_and_its_marks(work, path):
    stored = work(path)
    [unit] = units_in(stored)
    course = unit.prepare("", lambda *_: None)
    assert (stored.results.decision.saving, unit.edition) == (1050, "84793c47d9ec")
    assert captions(course) == [
        "It costs $1,200 and saves $2,400.",
        "Now it costs $1,950.",
        "At 80.0% it saves $1,050.",
        "You flag 90.",
        "It breaks even at 45.0%.",
        "It costs $28,590.",
    ]
    assert [step.results.assumptions.success_share for step in course.steps] == [None, None, 0.8, 0.8, 0.8, None]
    tries = {
        "1.calculation": (0.833,),
        "2.goal": ({"cutoff": 0.2}, {"cutoff": 0.5}),
        "5.goal": ({"cutoff": 0.5, "save_share": 0.4},),
    }
    record = LessonRecord(efforts={task: Effort(each) for task, each in tries.items()})
    assert [mark.credit for mark in marks_of(course, record)] == [1, 0.5, 1]


def test_a_lesson_keeps_its_captions_and_its_edition():
    lesson = read_lesson(EARLIER / "lesson.toml")
    assert unit_of(lesson).edition == "c2f395d007cd"
    assert captions(prepare_lesson(lesson)) == [
        "At 0.19 it costs $28,590 and saves $15,450.",
        "At 80.0% it saves $2,220.",
        "At 0.39 it saves $2,256, and 320 get it.",
        "It costs $38,280.",
        "At 90.0% it saves $3,471.",
        "At 0.33 it costs $41,230 and saves $2,810.",
    ]


def test_an_earlier_goal_may_be_solved_by_the_cutoff_that_really_saved_most(tmp_path):
    text = (EARLIER / "lesson.toml").read_text(encoding="utf-8").replace(', cutoff = "really_cheapest"', "")
    path = tmp_path / "mine.toml"
    path.write_text(text.replace("save_share = 0.9", 'cutoff = "really_cheapest"').replace("3000", "2000"), "utf-8")
    assert prepare_lesson(read_lesson(path)).steps[2].solution.cutoff == 0.39


def test_a_decision_with_a_share_promises_the_real_saving_that_it_showed():
    promise = promise_in(EARLIER / "decision.cutline")
    assert (promise.policy["saving"], promise.policy["cost"]) == pytest.approx((3890, 9360 - 3890))
    assert promise.tiers["cost"] == pytest.approx(9360 - 4986)
    assert start(LOANS, promise.settings.flat()).decision.saving == pytest.approx(4986)


@pytest.mark.parametrize(("name", "cutoff", "saving"), [("format-2", 0.3, 13380), ("format-3-decision", 0.5, 1050)])
def test_a_decision_of_each_format_opens(name, cutoff, saving):
    promise = promise_in(HERE / f"{name}.cutline")
    assert (promise.rule.cutoffs, promise.policy["saving"]) == ((cutoff,), saving)


def test_a_crash_record_keeps_the_users_share_but_not_the_examples():
    own, visit = read_record(EARLIER / "unsaved.json").works
    every = (own.settings, *(scene.settings for scene in own.scenes))
    assert [start(VISITS, each.flat()).decision.saving for each in every] == [1050, 2400, 1050]
    assert (visit.settings.assumptions.has_action, visit.settings.assumptions.false_alarm_cost) == (False, 15)


@pytest.mark.parametrize("name", ["an action", "an action and a hit share", "one cost alone"])
def test_the_costs_of_a_recent_file_mean_the_same(name):
    stored, saving, _, _ = SHOWN[name]
    migrate_recent(recent := {"path": "a.csv", "capacity": 400, **stored})
    assert (recent.keys(), recent["assumptions"]["capacity"]) == ({"path", "assumptions"}, 400)
    assert start(LOANS if "miss_amount" in stored else VISITS, recent["assumptions"]).decision.saving == saving


def spoiled(stored, path):
    """The stored value with the entry at `path` missing, and then with each kind of junk in its place."""
    for junk in ((), *JUNK):
        table = copy = json.loads(json.dumps(stored))
        *steps, last = (int(step) if step.isdigit() else step for step in path.split("/"))
        for step in steps:
            table = table[step]
        table[last] = junk
        if junk == ():
            del table[last]
        yield json.dumps(copy)


OF_SETTINGS = ("", "/save_share", "/success_share", "/false_alarm_cost", "/hit_amount", "/confirmed", "/view")


@pytest.mark.parametrize(
    ("name", "member", "paths"),
    [
        ("course", "cutline.json", ["name", "scenes", "scenes/3", "scenes/3/settings", "scenes/3/settings/view"]),
        ("course", "cutline.json", [f"settings{each}" for each in OF_SETTINGS]),
        ("course", "details.json", ["scenes/3", "scenes/99", "nowhere", "scenes/3/caption"]),
        ("decision", "cutline.json", [f"decision/settings{each}" for each in OF_SETTINGS]),
        ("decision", "cutline.json", ["decision", "decision/policy", "decision/policy/tp", "decision/measures"]),
    ],
)
def test_damaged_work_opens_or_is_refused_by_name(work, tmp_path, name, member, paths):
    with zipfile.ZipFile(EARLIER / f"{name}.cutline") as archive:
        members = {each: archive.read(each) for each in archive.namelist()}
    stored, target, codes = json.loads(members[member]), tmp_path / "mine.cutline", set()
    if member == "details.json":
        contents = [json.dumps({path: junk}) for path in paths for junk in JUNK]
    else:
        contents = [content for path in paths for content in spoiled(stored, path)]
    for content in contents:
        with zipfile.ZipFile(target, "w") as archive:
            for each, held in (members | {member: content}).items():
                archive.writestr(each, held)
        try:
            work(target)
        except InputError as error:
            assert str(error).startswith("mine.cutline ")
            codes.add(error.code)
    assert codes - {"without_cases"} == {"damaged_work", "unsound_work"}


@pytest.mark.parametrize(
    "path", ["works", "works/0", "works/0/scenes/1", *(f"works/0/settings{x}" for x in OF_SETTINGS)]
)
def test_a_damaged_crash_record_is_passed_over(tmp_path, path):
    found = []
    for content in spoiled(json.loads((EARLIER / "unsaved.json").read_bytes()), path):
        (tmp_path / "unsaved.json").write_text(content, encoding="utf-8")
        found.append(read_record(tmp_path / "unsaved.json"))
    assert None in found


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("save_share = 0.6", 'save_share = "most"', "Step 3.*must be a number"),
        ("save_share = 0.6", "save_share = 6", "Step 3.*success share"),
        ("action_cost = 10", "action_cost = [10]", 'Step 6.*"action_cost" must be a number'),
        ("action_cost = 10", "action_cost = -10", "Step 6.*action cost"),
        ("cutoff = 0.5", "view = 5", 'Step 4.*"view" must be text'),
        ("cutoff = 0.5", 'false_alarm_cost = "x"', 'Step 4.*"false_alarm_cost" must be a number'),
        ("save_share = 0.9", 'save_share = "all"', "Step 3.*must be a number"),
    ],
)
def test_a_mistake_in_an_earlier_lesson_is_named_with_its_step(tmp_path, right, wrong, message):
    path = tmp_path / "mine.toml"
    path.write_text((EARLIER / "lesson.toml").read_text(encoding="utf-8").replace(right, wrong), encoding="utf-8")
    with pytest.raises(InputError, match=message):
        prepare_lesson(read_lesson(path))
