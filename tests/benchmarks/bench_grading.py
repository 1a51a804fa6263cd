"""`cutline grade` on 3,000 simulated hand-ins of every built-in lesson, with and without the workbook.

Run from the project's root: PYTHONPATH=. .venv/bin/python tests/benchmarks/bench_grading.py
"""

import json
import random
import sys
import tempfile
from pathlib import Path

from processes import in_turns, run
from targets import Targets

STUDENTS = 3000
MOST_SECONDS, MOST_MEGABYTES = 142 / 5, 1200 / 3  # a fifth and a third of what the first release took


def tries_at(step, task, chance):
    """Return up to two wrong tries, and then the right one. One student in ten gives up before that."""
    from engine.teaching.classroom.tasks import answer_of, locked

    wrong = range(chance.choice((0, 0, 0, 1, 1, 2)))
    if task == "question":
        rights = [answer.right for answer in step.scene.question.answers]
        return [
            *(chance.choice([at for at, right in enumerate(rights) if not right]) for _ in wrong),
            rights.index(True),
        ]
    if task == "calculation":
        return [*(round(answer_of(step) * chance.uniform(0.3, 0.9), 3) for _ in wrong), answer_of(step)]
    if task == "inquiry":
        return chance.sample(range(len(step.scene.inquiry.leads)), step.scene.inquiry.most)
    if task == "writing":
        return ["Because the two mistakes do not cost the same."]
    right = locked(step, step.solution)
    lowest = int(100 * (step.solution.review_cutoff or 0)) + 1
    return [*({**right, "cutoff": chance.randrange(lowest, 100) / 100} for _ in wrong), right]


def write_hand_ins(folder, students):
    from engine.progress import unwatched
    from engine.teaching.classroom.handin import HandIn, LessonRecord, encoded, now
    from engine.teaching.classroom.matching import begun
    from engine.teaching.classroom.syllabus import built_in_units
    from engine.teaching.classroom.tasks import task_id

    chance, courses = random.Random(0), {unit: unit.prepare("", unwatched) for unit in built_in_units()}
    for number in range(students):
        name, records = f"student {number}", {}
        for unit, shared in courses.items():
            course, efforts = unit.play(name, unwatched, True, {}) if unit.is_personal else shared, {}
            for index, step in enumerate(course.steps):
                for task in step.scene.tasks:
                    effort = begun(step.scene, index, task)
                    for attempt in tries_at(step, task, chance)[: -1 if chance.random() < 0.1 else None]:
                        effort = effort.tried(step, task, attempt, False)
                    efforts[task_id(index, task)] = effort
            records[unit.edition] = LessonRecord(unit.name, unit.title, efforts, frozenset(range(unit.steps)), name)
        (folder / f"{number}.handin").write_bytes(encoded(HandIn(name, now(), records)))


def main():
    targets = Targets()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name, "handed-in")
        folder.mkdir()
        run(__file__, folder, str(STUDENTS))  # in a process of its own, since a child's peak starts from its parent's
        grade = ["main.py", "grade", folder, "--json"]
        runs = in_turns(1, grade, [*grade, "--to", Path(name, "grades.xlsx")])
    for title, each in zip(("The marks", "With the workbook"), runs, strict=True):
        marked = json.loads(each.output)
        assert len(marked["students"]) == STUDENTS and not marked["remarks"]
        print(f"{title}: {each}")
        targets.at_most("seconds of processor time", each.processor_seconds, MOST_SECONDS)
        targets.at_most("megabytes", each.peak / 1e6, MOST_MEGABYTES)
    return targets.missed


if __name__ == "__main__":
    sys.exit(write_hand_ins(Path(sys.argv[1]), int(sys.argv[2])) if sys.argv[1:] else bool(main()))
