"""Write an assignment or the teacher's edits, and open an assignment's lessons. It needs no Qt."""

import json
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from engine.analysis.work import Work
from engine.files.atomic import replacing
from engine.files.saved.archive import save_work
from engine.files.scratch import scratch_folder
from engine.stored import to_stored
from engine.teaching.cards import lessons_among
from engine.teaching.classroom import edits as kept
from engine.teaching.classroom.assignment import COURSE, MANIFEST, VERSION, Assignment, opened, read_assignment
from engine.teaching.classroom.syllabus import Unit, built_in_units, earlier_units, identified, units_in
from engine.text.errors import InputError
from engine.text.sentences import Text
from ui.teaching.courses import open_course


def write_assignment(path: Path, assignment: Assignment, work: Work | None, files: Sequence[Path] = ()) -> None:
    """Write the assignment, with its lesson `files`, and the chosen lessons of `work` without its other columns."""
    with replacing(path) as draft, zipfile.ZipFile(draft, "w") as archive, scratch_folder() as folder:
        archive.writestr(MANIFEST, json.dumps({"version": VERSION, "assignment": to_stored(assignment)}))
        for file in files:
            archive.writestr(file.name, file.read_bytes())
        if work:
            work = replace(work, scenes=identified(work))
            lessons = zip(units_in(work), lessons_among(work.scenes), strict=True)
            chosen = (
                each for unit, (card, steps) in lessons if unit.edition in assignment.lessons for each in (card, *steps)
            )
            if scenes := tuple(filter(None, chosen)):
                save_work(folder / COURSE, replace(work, scenes=scenes), ())
                archive.write(folder / COURSE, COURSE)


def open_assignment(path: Path) -> tuple[Assignment, list[Unit]]:
    assignment = read_assignment(path)
    with opened(path) as archive, scratch_folder() as folder:
        held = (Path(archive.extract(name, folder)) for name in archive.namelist() if name != MANIFEST)
        own = [unit.as_set(assignment.files) for file in held for unit in open_course(file)]
    units = {unit.edition: unit for unit in (*built_in_units(), *earlier_units(), *own)}
    if not assignment.lessons or assignment.lessons.keys() - units.keys():
        raise InputError("newer", Text("A newer Cutline wrote {name}. Update Cutline to open it.", name=path.name))
    return assignment, [units[edition] for edition in assignment.lessons]


def write_edits(folder: Path, edits: kept.Edits) -> None:
    with replacing(folder / kept.FILE) as draft:
        draft.write_text(json.dumps({"version": kept.VERSION, "edits": to_stored(edits)}, indent=1), encoding="utf-8")
