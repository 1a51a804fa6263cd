"""Writes one export. It runs off the window's thread, and hands each piece of drawing back to that thread."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from engine.analysis.work import Work
from engine.cases import SavedFile
from engine.deployment.promise import Promise, promise_of
from engine.files.atomic import replacing
from engine.files.inputs import saving_over
from engine.progress import Progress
from engine.text.errors import InputError
from engine.text.sentences import Text, paragraph, tr
from ui.export.request import Request, ffmpeg_line
from ui.export.thread import OnWindowThread

if TYPE_CHECKING:
    from ui.export.camera import Camera
    from ui.export.footage import Footage


def written(work: Work, request: Request) -> str:
    is_partial = request.kind == "list" and work.results.study.models.test is not None
    if is_partial:
        return tr("Wrote {path}. Like the tiles, it leaves out the test rows.", path=request.target)
    if request.kind == "rule" and work.results.decision.tied:
        from ui.wording.sql import undrawn_sentence

        return paragraph(tr("Wrote {path}.", path=request.target), undrawn_sentence(promise_of(work.results)))
    first, *others = request.parts(len(work.scenes))
    if others:
        return tr(
            "Wrote a file for each scene, from {first} to {last}.", first=first.target, last=others[-1].target.name
        )
    if not first.suffix:
        frames = first.frames(work.scenes if first.is_tour(len(work.scenes)) else ())
        line = ffmpeg_line(first.target, first.fps, len(frames), f"{first.target}.mp4")
        return tr("Wrote {path}. To make an MP4 of it: {command}", path=first.target, command=line)
    return tr("Wrote {path}", path=first.target)


def export(work: Work, request: Request, theme: str, on_window_thread: OnWindowThread, progress: Progress) -> None:
    """Write the file that the request asks for. Qt is imported only for the kinds that draw."""
    results, target = work.results, request.target
    if request.kind == "work":
        from engine.files.saved.archive import save_work

        origin = results.study.cases.origin
        with saving_over(origin.path if isinstance(origin, SavedFile) else None):
            save_work(target, work, request.keep, progress)
        return
    if request.kind == "list":
        from engine.files.lists.writing import write_list

        write_list(target, results, request.which, progress, request.with_source, request.dialect)
        return
    parts = request.parts(len(work.scenes))
    for part in parts:
        if part.target.is_dir() and part.suffix:
            raise InputError("is_a_folder", Text('"{path}" is a folder. Choose another name.', path=part.target))
    if request.kind == "rule":
        write_rule(target, promise_of(results))
        return
    if request.kind == "page":
        from ui.export.page.document import write_page

        with replacing(target) as draft:
            write_page(draft, work, request, theme, progress)
        return
    from ui.export import memo
    from ui.export.camera import camera_for
    from ui.export.footage import footage_of

    if request.kind == "memo":
        with replacing(target) as draft:
            memo.write_memo(draft, results, request, on_window_thread, progress)
        return
    footage = footage_of(work, request, progress)
    if request.kind == "captions":
        _write_captions(footage)
        return

    def in_part(index: int, doing: str, share: float | None) -> None:
        progress(doing, None if share is None else (index + share) / len(parts))

    with camera_for(request, theme, on_window_thread, progress) as camera:
        for index, part in enumerate(parts):
            _write_drawn(replace(footage, request=part), camera, partial(in_part, index))


def _write_drawn(footage: "Footage", camera: "Camera", progress: Progress) -> None:
    from ui.export import clips, figures, slides

    if footage.request.kind == "clip":
        clips.write_clip(footage, camera, progress)
        return
    progress(tr("Drawing"), 0)
    with replacing(footage.request.target) as draft:
        if footage.request.is_slides:
            slides.write_slides(draft, camera, footage.shots, progress)
        else:
            figures.write_figure(draft, camera, footage.shots[0].at_rest)


def write_rule(target: Path, promise: Promise) -> None:
    from ui.wording.sql import sql_text

    with replacing(target) as draft:
        draft.write_text(sql_text(promise), encoding="utf-8", newline="")


def _write_captions(footage: "Footage") -> None:
    from ui.export.subtitles import subtitles

    text = subtitles(footage)
    if not text:
        raise InputError("no_captions", Text("No scene has a caption. Write some in the story's editor first."))
    with replacing(footage.request.target) as draft:
        draft.write_text(text, encoding="utf-8")
