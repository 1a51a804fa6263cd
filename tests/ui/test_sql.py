"""The rule as SQL, run in SQLite and DuckDB beside `apply`."""

import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pytest

import cutline

SCORE, GROUP = 'risk "new" ; --', "shop's"
COSTS = {"miss_cost": 60, "false_alarm_cost": 15}
GAIN = {"amount": "amount", "action_cost": 25, "rank_by": "gain"}
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def invent(seed, places=None):
    random = np.random.RandomState(seed)
    chance = random.beta(1, 3, 1500)
    return pd.DataFrame(
        {
            "label": random.rand(1500) < chance,
            SCORE: chance if places is None else chance.round(places),
            "amount": random.lognormal(4, 1, 1500).round(2),
            "margin": random.randint(0, 50, 1500),
            GROUP: random.choice(["North", " North ", "King's  Road", None], 1500),
            "member": random.rand(1500) < 0.5,
        }
    )


def in_databases(sql, rows):
    query = f"SELECT (\n{sql}\n) FROM cases"
    with closing(sqlite3.connect(":memory:")) as lite, duckdb.connect() as duck:
        rows.to_sql("cases", lite)
        duck.register("cases", rows)
        return [[action for (action,) in each.execute(query).fetchall()] for each in (lite, duck)]


def assert_as_applied(decision, rows):
    actions = np.select([decision.apply(rows), decision.apply(rows, reviewed=True)], ["act", "review"], "ignore")
    assert in_databases(decision.sql(), rows) == [actions.tolist()] * 2
    return set(actions)


@pytest.mark.parametrize(("places", "kind"), [(None, np.float64), (2, np.float32), (None, np.float32)])
@pytest.mark.parametrize(
    "options",
    [
        COSTS,
        {"cutoff": 0.7, "review_cutoff": 0.1},
        {"cutoff": 0.1, "review_cutoff": 0.3, "lower_is_positive": True},
        {"cutoff": 0.09, "power": 2},
        {"repaired": True, **COSTS},
        {"segment": GROUP, "segment_cutoffs": "cheapest", **COSTS},
        {"segment": "member", "segment_cutoffs": "equal_recall", **COSTS},
        {"segment": GROUP, "segment_cutoffs": "North: 0.7", "cutoff": 0.2},
        GAIN,
        {**GAIN, "negative_amount": "margin", "capacity": 100},
    ],
)
def test_it_flags_what_apply_flags(options, places, kind):
    past, new = (invent(seed, places).astype({SCORE: kind}) for seed in (0, 1))
    decision = cutline.decide(past, label="label", score=SCORE, **options)
    new.loc[:6, SCORE] = np.array([np.nan, np.inf, -np.inf, 999, -1, 0, 1], kind)
    new.loc[7:9, "amount"] = [np.nan, -5, 0]
    assert assert_as_applied(decision, pd.concat([past, new], ignore_index=True)) >= {"act", "ignore"}


@pytest.mark.parametrize("options", [{"cutoff": 30}, {"cutoff": 30, "lower_is_positive": True}, GAIN])
def test_codes_among_points_are_ignored(options):
    rows = invent(0)
    rows[SCORE] = (rows[SCORE] * 100).round()
    decision = cutline.decide(rows, label="label", score=SCORE, **options)
    rows.loc[:3, SCORE] = [999, -1, np.nan, np.inf]
    assert assert_as_applied(decision, rows) == {"act", "ignore"}


@pytest.mark.parametrize(("cutoff", "action"), [("none", "ignore"), (0, "act")])
def test_nobody_and_everyone(cutoff, action):
    rows = invent(0)
    decision = cutline.decide(rows, label="label", score=SCORE, cutoff=cutoff)
    rows.loc[0, SCORE] = -1e-8
    assert assert_as_applied(decision, rows) == {action}


def test_a_tie_is_flagged_whole_and_the_file_says_so(run):
    rows = invent(0, 0)
    rows.rename(columns={SCORE: "score"}).to_csv("t.csv", index=False)
    flags = ["--score", "score", "--label", "label", "--miss-cost", 60, "--false-alarm-cost", 15, "--capacity", 50]
    run("export", "t.csv", *flags, "--cutoff", "recommended", "--without-cases", "--to", "d.cutline")
    assert run("export", "d.cutline", "--to", "rule.sql") == ""
    sql = Path("rule.sql").read_text(encoding="utf-8")
    assert "draws nothing at random" in sql and "capacity of 50" in sql
    counts = [each.count("act") for each in in_databases(sql, rows.rename(columns={SCORE: "score"}))]
    assert counts == [rows[SCORE].sum()] * 2


def test_the_comments_give_the_version_and_the_date_and_hold_names_as_text():
    decision = cutline.decide(invent(0), label="label", score=SCORE, cutoff=0.3, model_version="v7 */ 'b'")
    sql = decision.sql(score='risk "new"\n; --')
    assert in_databases(sql, pd.DataFrame({'risk "new"\n; --': [0.3, 0.2]})) == [["act", "ignore"]] * 2
    comments = sql.partition("\nCASE\n")[0].splitlines()
    assert comments[:2] == ["-- Model version: v7 */ 'b'", f"-- Written by Cutline on {date.today()}."]
    assert comments[2] == '-- Flag each case whose "risk "new" ; --" is 0.3 or more.'
    assert all(line.startswith("-- ") for line in comments)


@pytest.mark.parametrize("alone", [(), ("--without-cases",)])
@pytest.mark.parametrize("name", ["churn  score", "churn\nscore", " churn score "])
def test_columns_are_named_as_the_table_spaces_them(run, name, alone):
    rows = invent(0).rename(columns={SCORE: name, "member": "is  member"})
    rows.to_csv("t.csv", index=False)
    flags = ["--score", "churn score", "--label", "label", "--segment", "is member", "--segment-cutoffs", "True: 0.2"]
    run("export", "t.csv", *flags, "--cutoff", 0.3, *alone, "--to", "d.cutline")
    run("export", "d.cutline", "--to", "rule.sql")
    actions = np.where(rows[name] >= np.where(rows["is  member"], 0.2, 0.3), "act", "ignore").tolist()
    assert in_databases(Path("rule.sql").read_text(encoding="utf-8"), rows) == [actions] * 2
    renamed = cutline.load("d.cutline").sql(score="churn score")
    assert in_databases(renamed, rows.rename(columns={name: "churn score"})) == [actions] * 2
    assert assert_as_applied(cutline.decide(rows, label="label", score=name, cutoff=0.3), rows) == {"act", "ignore"}


def test_the_window_exports_it(app, tmp_path):
    app.window.menus.run("sql")
    app.name_file(tmp_path / "rule.sql")
    sql = (tmp_path / "rule.sql").read_text(encoding="utf-8")
    assert in_databases(sql, pd.DataFrame({"score": [0.5, 0.49]})) == [["act", "ignore"]] * 2
