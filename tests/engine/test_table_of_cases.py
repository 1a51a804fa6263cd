"""The table of cases, its scores by name and its groupings; and that a new column role is one row."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from engine.analysis.checklist import fingerprint
from engine.analysis.settings import Preparation
from engine.analysis.study import prepare
from engine.cases import Cases, Categories, Reading
from engine.files.reading.read import read_cases
from engine.text.errors import InputError

ROOT = Path(__file__).parents[2]
SCORES, LABELS = np.array([0.9, 0.7, 0.4, 0.2]), np.array([True, False, True, False])
TABLE = """score,label,part,old,new
0.9,1,validation,0.8,10
0.8,0,test,0.3,20
0.7,1,test,0.6,30
0.2,0,validation,0.1,40
0.5,1,validation,0.5,inf
"""
JOB = """
import argparse, json, sys
from pathlib import Path
from engine.files.saved.archive import save_work
from engine.roles import OFFERED
from engine.source import Source
from ui.cli.arguments import add_columns, reading_of

parser = argparse.ArgumentParser()
add_columns(parser, OFFERED)
save_work(Path("work.cutline"), Source(Path("table.csv"), reading=reading_of(parser.parse_args())).open())
study = Source(Path("work.cutline")).open().results.study
column = study.cases.take(study.cases.is_test).columns["added"]
print(json.dumps({
    "source": study.cases.reading.added_role,
    "test rows": [column.names[code] for code in column.codes] if hasattr(column, "codes") else column.tolist(),
    "skipped": [each.reason for each in study.cases.skipped],
    "compared": {name: model.auc.value for name, model in study.models.compared.items()},
}))
"""


@pytest.mark.parametrize(
    ("holds", "test_rows", "skipped", "compared"),
    [
        ("sizes", [20, 30], ["an infinite added role"], {"old": 1}),
        ("scores", [20, 30], ["an infinite added role"], {"old": 1, "new": 0}),
        ("groups", ["20", "30"], [], {"old": 1}),
    ],
)
def test_a_new_column_role_is_one_row(tmp_path, holds, test_rows, skipped, compared):
    shutil.copytree(ROOT / "engine", tmp_path / "engine")
    shutil.copytree(ROOT / "ui", tmp_path / "ui")
    roles, before = tmp_path / "engine" / "roles.py", '        Role("predicted"'
    row = f'        Role("added_role", "column", Text("Added"), Text("more"), holds="{holds}", column="added"),\n'
    roles.write_text(roles.read_text("utf-8").replace(before, row + before), "utf-8")
    (tmp_path / "table.csv").write_text(TABLE)
    flags = ["--split", "part", "--compare", "old", "--added-role", "new"]
    done = subprocess.run([sys.executable, "-c", JOB, *flags], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {
        "source": "new",
        "test rows": test_rows,
        "skipped": skipped,
        "compared": compared,
    }


def test_a_misspelled_column_is_refused():
    with pytest.raises(TypeError, match="amonts"):
        Cases("", SCORES, LABELS, amonts=SCORES)


def test_only_the_extras_are_left_out_of_the_fingerprint():
    cases = Cases("", SCORES, LABELS)
    assert fingerprint(cases.with_columns(other_scores=SCORES, is_test=LABELS)) == fingerprint(cases)
    assert fingerprint(cases.with_columns(amounts=SCORES)) != fingerprint(cases)


@pytest.mark.parametrize(("chosen", "rival"), [("p", "p (2)"), ("p (2)", "p")])
def test_a_column_that_is_compared_with_itself_keeps_both_directions(chosen, rival):
    cases = Cases("", SCORES, LABELS, other_scores=SCORES, reading=Reading("p", compare="p", reverse_compare=True))
    study, aucs = prepare(cases, Preparation(model=chosen)), {"p": 0.75, "p (2)": 0.25}
    assert (study.scores.chosen, study.main.auc.value) == (chosen, aucs[chosen])
    assert {name: model.auc.value for name, model in study.models.compared.items()} == {rival: aucs[rival]}


def test_a_grouping_knows_its_column_and_each_groups_rows_and_model():
    regions = Categories(np.array([1, 0, 1, 1], np.int32), ("north", "south", "unused"))
    cases = Cases("", SCORES, LABELS, segments=regions, reading=Reading(segment="region"))
    grouping = prepare(cases, Preparation(power=2)).models.segments
    assert grouping.column == "region"
    found = [(name, grouping.rows(name).tolist(), model.sweep.positives) for name, model in grouping.items()]
    assert found == [("south", [0, 2, 3], 2), ("north", [1], 0)]


def test_a_label_that_is_read_twice_beside_segments_is_refused_in_words(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("score,label,Churned,region\n0.9,,1,north\n0.2,,0,south\n0.4,,1,south\n0.6,,0,north\n")
    with pytest.raises(InputError, match="4 with a missing label"):
        read_cases(path, Reading(score="score", segment="region"))
