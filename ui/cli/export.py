"""`cutline export`: any file that the window can write."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from engine.analysis.work import Work
from engine.files.endings import is_saved_work
from engine.files.inputs import note_inputs
from engine.files.reading.held import HeldRows
from engine.source import Source
from engine.text.errors import InputError
from engine.text.parsing import read_number
from engine.text.sentences import Text, tr
from ui.cli import worksheet
from ui.cli.arguments import add_dialect, add_source, opening_of
from ui.cli.display import require_drawing
from ui.cli.terminal import CLEAR_LINE, counter, on_this_thread, tell
from ui.export.request import PANELS, THEME_NAMES, Request, read_rate, read_scenes, read_size


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source(parser, is_required=True)
    group = parser.add_argument_group(tr("export"))
    kinds = tr(
        "memo .pdf; list .csv .xlsx; figure .png .svg; clip .gif .mp4 or a folder; subtitles .srt; work .cutline"
    )
    group.add_argument(
        "--to", type=Path, required=True, metavar="FILE", help=f"{kinds}; {tr('rule .sql')}; {tr('page .html')}"
    )
    group.add_argument("--panel", choices=PANELS, default="all", help=tr("what a figure or clip shows"))
    group.add_argument("--theme", choices=THEME_NAMES, default=THEME_NAMES[0])
    group.add_argument("--size", metavar="WIDTHxHEIGHT", help=tr("pixels, 16:9, 1:1 or 9:16 (16:9; GIF 1280x720)"))
    group.add_argument("--fps", default="25", metavar="N", help=tr("frames a second, such as 29.97 (25)"))
    group.add_argument("--seconds", metavar="X", help=tr("the length of a clip"))
    group.add_argument("--clip", choices=("sweep", "tour"), help=tr("by default a tour, if there are scenes"))
    group.add_argument("--scene", metavar="N", help=tr("one scene, or some, such as 4-5"))
    group.add_argument("--each-scene", action="store_true", help=tr("a clip or a picture for each scene"))
    group.add_argument("--slides", action="store_true", help=tr("the scenes as the pages of a .pdf"))
    voices = group.add_mutually_exclusive_group()
    voices.add_argument("--voice", type=Path, metavar="FILE", help=tr("a recording, as the sound of an .mp4"))
    voices.add_argument("--no-voice", action="store_true", help=tr("leave the story's recording out"))
    group.add_argument("--title", default="", metavar="TEXT", help=tr("a line above a figure or a sweep"))
    group.add_argument("--no-captions", action="store_true", help=tr("leave the captions out of the picture"))
    group.add_argument("--transparent", action="store_true", help=tr("no ground, in a PNG, an SVG or frames"))
    group.add_argument("--keep", action="append", metavar="COLUMN", help=tr("another column to put in saved work"))
    group.add_argument("--without-cases", action="store_true", help=tr("save only the decision, to hand it over"))
    add_dialect(parser)
    worksheet.add_arguments(parser)


def request_of(options: argparse.Namespace) -> Request:
    return Request(
        options.to,
        options.panel,
        read_size(options.size) if options.size else None,
        read_rate(options.fps, tr("rate ({option})", option="--fps")),
        read_number(options.seconds, tr("length ({option})", option="--seconds")) if options.seconds else None,
        options.clip or ("tour" if options.voice else None),
        keep=options.keep and tuple(name for name in options.keep if name),
        origin=options.file,
        dialect=options.dialect,
        captions=not options.no_captions,
        title=options.title,
        transparent=options.transparent,
        scenes=read_scenes(options.scene) if options.scene else None,
        is_slides=options.slides,
        is_split=options.each_scene,
        has_voice=not options.no_voice,
    )


def run(options: argparse.Namespace) -> int:
    from ui.export.run import export, written

    request = request_of(options)
    note_inputs(*(Path(each) for each in (options.file, options.lesson) if each))
    if request.kind in ("memo", "figure", "clip", "slides", "page"):
        require_drawing()
    if options.voice and (request.suffix not in (".mp4", ".srt", ".cutline") or request.clip == "sweep"):
        refusal = Text("A recording goes with a story's MP4, its subtitles or its saved work.")
        raise InputError("bad_arguments", refusal)
    if not request.is_slides and worksheet.write_if_asked(options):
        return 0
    if options.lesson and request.kind == "memo":
        tell(tr("This is a decision memo on the lesson's cases. For its tasks, add {option}.", option="--worksheet"))
    if options.without_cases and (request.kind != "work" or request.keep):
        raise InputError(
            "bad_arguments",
            Text("{option} is for a .cutline file, and keeps no columns.", option="--without-cases"),
        )
    if request.kind == "rule":
        return _write_rule(opening_of(options), request)
    if request.kind == "list":
        work = _write_list(opening_of(options), request)
    elif options.without_cases:
        from engine.files.saved.without_cases import save_decision

        save_decision(request.target, (work := opening_of(options).open()).results)
    else:
        source = opening_of(options)
        work = _with_voice(source.open(), options.voice, request)
        has_cutoff = source.chosen.keys() & {"cutoff", "review_cutoff", "segment_cutoffs", "rank_by"} or (
            source.path and is_saved_work(source.path)
        )
        if request.kind == "memo" and not has_cutoff and (advised := work.results.recommended()):
            work = replace(work, results=work.results.changed(advised))
        export(work, request, options.theme, on_this_thread, counter)
    print(f"{CLEAR_LINE * sys.stderr.isatty()}{written(work, request)}", file=sys.stderr)
    return 0


def _with_voice(work: Work, voice: Path | None, request: Request) -> Work:
    """Give the work the recording that was asked for. Saved work takes only one that can be read."""
    if voice and request.kind == "work":
        from ui.export.recording import read_recording

        read_recording(voice, counter)
    return replace(work, voice=(voice or work.voice) if request.has_voice else None)


def _write_rule(source: Source, request: Request) -> int:
    """Write the SQL, which needs no cases."""
    from engine.deployment.promise import promise_of
    from engine.files.saved.without_cases import WithoutCases
    from ui.export.run import write_rule
    from ui.wording.sql import undrawn_sentence

    try:
        promise = promise_of(source.open().results)
    except WithoutCases as alone:
        if source.chosen or source.reading.lower_is_positive:
            raise
        promise = alone.promise
    write_rule(request.target, promise)
    print(
        *filter(None, (tr("Wrote {path}", path=request.target), undrawn_sentence(promise))), sep="\n", file=sys.stderr
    )
    return 0


def _write_list(source: Source, request: Request) -> Work:
    """Read the cases and write their list in one pass over the table."""
    from engine.files.lists.selection import contents_of
    from engine.files.lists.writing import write_contents

    with HeldRows() as held:
        work = source.open(counter, held, is_read_once=True)
        write_contents(
            request.target, contents_of(work.results, request.which), counter, held=held, dialect=request.dialect
        )
    return work
