"""`cutline grade`: mark a folder of hand-ins."""

import argparse
import json
import sys
from pathlib import Path

from engine.text.sentences import tr
from ui.cli import collector


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help=tr("the folder of hand-ins"))
    parser.add_argument(
        "--to", type=Path, metavar="FILE", help=tr("also write an .xlsx workbook, or a .csv for Moodle or Canvas")
    )
    parser.add_argument("--roster", type=Path, metavar="FILE", help=tr("the class list, as a CSV or one name a line"))
    parser.add_argument("--json", action="store_true", help=tr("print JSON instead of a summary"))
    course = tr("a course or a lesson file that was handed out, unless it is in the folder")
    parser.add_argument("--course", type=Path, action="append", default=[], metavar="FILE", help=course)


def run(options: argparse.Namespace) -> int:
    from engine.files.inputs import note_inputs
    from engine.teaching.classroom.gradebook import as_json
    from engine.teaching.classroom.roster import read_roster
    from ui.teaching.courses import grade_folder, open_course
    from ui.teaching.gradebook.workbook import SUFFIX, check_target, write_gradebook
    from ui.wording import gradebook as words

    if options.to:
        check_target(options.to)
    if options.roster:
        note_inputs(options.roster)
    units = [unit for path in options.course for unit in open_course(path)]
    roster = read_roster(options.roster) if options.roster else None
    word = words.worded if options.to and options.to.suffix.lower() == SUFFIX else None
    with collector.sparing_the_old():
        book = grade_folder(options.folder, units, roster=roster, word=word)
    if options.to:
        write_gradebook(options.to, book)
        if left_out := words.left_out(book, options.to.suffix):
            print(left_out, file=sys.stderr)
    if options.json:
        print(json.dumps(as_json(book), indent=2))
        return 0
    print(words.summary(book))
    for sheet in (words.grades(book), words.changes(book), words.misconceptions(book), words.files(book)):
        lines = [[_printable(words.shown(cell)) for cell in cells] for cells in (sheet.columns, *sheet.rows)]
        widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
        if sheet.rows:
            print("", *("  ".join(map(str.ljust, cells, widths)).rstrip() for cells in lines), sep="\n")
    print(f"\n{words.caution()}")
    return 0


def _printable(text: str) -> str:
    """A file's name must not steer the terminal."""
    return "".join(each if each.isprintable() else " " for each in text)
