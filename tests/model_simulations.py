"""Contests between invented models whose true savings are known."""

import numpy as np
from scipy.stats import norm

from engine.analysis.results import start
from engine.cases import Cases, Reading
from engine.roles import COMPARED, ROLES

COSTS = {"miss_cost": 4, "false_alarm_cost": 1}
BASE_RATE = 0.2


def invent(random, size, skills, rows_each=1):
    """Each model's score is its skill for a positive, plus noise of which half is common to all models."""
    people = size // rows_each
    labels, common = random.random(people) < BASE_RATE, random.normal(size=people)
    scores = [(skill * labels + (common + random.normal(size=people)) / 2**0.5).repeat(rows_each) for skill in skills]
    columns = {ROLES[role].column: each for role, each in zip(COMPARED, scores[1:], strict=False)}
    reading = Reading("m0").comparing([f"m{place}" for place in range(1, len(skills))])
    ids = np.arange(people).repeat(rows_each) if rows_each > 1 else None
    return Cases("invented", scores[0], labels.repeat(rows_each), columns=columns, reading=reading, case_ids=ids)


def contests(samples, size, skills, rows_each=1):
    """Return the means of: the leader's own figure, that allowing for luck, its true saving, whether it was called
    clearly the best, and whether every interval against the main model held the true gap."""
    random, found = np.random.default_rng(0), []
    for _ in range(samples):
        contest = start(invent(random, size, skills, rows_each), COSTS).plan.contest
        truth = {}
        for name, entry in contest.entries.items():
            cutoff = np.inf if entry.best.cutoff is None else entry.best.cutoff
            caught, alarms = BASE_RATE * norm.sf(cutoff - skills[int(name[1:])]), (1 - BASE_RATE) * norm.sf(cutoff)
            truth[name] = size * (4 * caught - alarms)
        ends = {name: contest.interval(entry, contest.main) for name, entry in contest.entries.items()}
        holds = all(low <= truth[name] - truth["m0"] <= high for name, (low, high) in ends.items())
        leader = contest.leader
        found.append(
            (leader.expected, leader.expected - contest.luck, truth[leader.name], not contest.contenders, holds)
        )
    return np.mean(found, axis=0)
