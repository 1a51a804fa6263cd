"""`cutline export` for a lesson on paper."""

import argparse
import sys

from engine.progress import unwatched
from engine.text.errors import InputError
from engine.text.sentences import Text, tr


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(tr("worksheet"))
    group.add_argument("--worksheet", action="store_true", help=tr("print a lesson or a course as a .pdf to fill in"))
    group.add_argument("--student", action="append", metavar="NAME", help=tr("whose worksheet; repeat it for a class"))
    group.add_argument("--key", action="store_true", help=tr("print the worksheet with its answers"))


def write_if_asked(options: argparse.Namespace) -> bool:
    is_asked = options.worksheet or options.student or options.key
    if not (is_asked or options.lesson):
        return False
    from engine.teaching.lessons import lesson_named

    lesson, is_pdf = lesson_named(options.lesson) if options.lesson else None, options.to.suffix.lower() == ".pdf"
    if not (is_asked or (lesson and lesson.cases and is_pdf)):
        return False
    from engine.files.atomic import replacing
    from engine.files.endings import is_saved_work
    from engine.teaching.classroom.handin import tidy_name
    from engine.teaching.classroom.syllabus import unit_of
    from ui.qt import application
    from ui.state.troubles import Troubles
    from ui.teaching.courses import open_course
    from ui.teaching.journal import Journal
    from ui.teaching.worksheet import worksheet

    if not is_pdf:
        raise InputError("worksheet_not_pdf", Text("A worksheet is a PDF. Give it a name that ends in .pdf."))
    is_course = options.file and is_saved_work(options.file)
    units = [unit_of(lesson)] if lesson else open_course(options.file) if is_course else []
    if not units:
        raise InputError("no_lessons", Text("A worksheet needs a lesson, or saved work that holds lessons."))
    students = [tidy_name(name) for name in options.student or [""]]
    if any(unit.is_personal for unit in units) and not all(students):
        refusal = Text("Each student has cases of their own. Name the student with {option}.", option="--student")
        raise InputError("no_student", refusal)
    application(offscreen=True)
    journal = Journal({}, Troubles())
    if refused := next(filter(None, (journal.refusal(unit.edition) for unit in units)), None):
        raise refused
    sheets = [(unit.prepare(student, unwatched), unit.edition) for student in students for unit in units]
    content = worksheet(sheets, options.key).as_pdf()
    with replacing(options.to) as draft:
        draft.write_bytes(content)
    print(tr("Wrote {path}.", path=options.to), file=sys.stderr)
    return True
