"""Writes one export. It runs off the window's thread, and hands each piece of drawing back to that thread."""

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
    from engine.teaching.story import Story


def written(work: Work, request: Request) -> str:
    is_partial = request.kind == "list" and work.results.study.models.test is not None
    if is_partial:
        return tr("Wrote {path}. Like the tiles, it leaves out the test rows.", path=request.target)
    if request.kind == "rule" and work.results.decision.tied:
        from ui.wording.sql import undrawn_sentence

        return paragraph(tr("Wrote {path}.", path=request.target), undrawn_sentence(promise_of(work.results)))
    if not request.suffix:
        toured = work.scenes if request.is_tour(len(work.scenes)) else ()
        toured = toured[request.scene - 1 : request.scene] if request.scene else toured
        line = ffmpeg_line(request.target, request.fps, request.frames(toured), f"{request.target}.mp4")
        return tr("Wrote {path}. To make an MP4 of it: {command}", path=request.target, command=line)
    return tr("Wrote {path}", path=request.target)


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
    if target.is_dir() and request.suffix:
        raise InputError("is_a_folder", Text('"{path}" is a folder. Choose another name.', path=target))
    if request.kind == "rule":
        write_rule(target, promise_of(results))
        return
    from ui.export import clips, figures, memo
    from ui.export.camera import camera_for, story_of

    if request.kind == "memo":
        with replacing(target) as draft:
            memo.write_memo(draft, results, request, on_window_thread, progress)
        return
    story = story_of(work, request, progress)
    if request.kind == "captions":
        _write_captions(story, request)
        return
    with camera_for(request, theme, on_window_thread, progress) as camera:
        if request.kind == "figure":
            with replacing(target) as draft:
                figures.write_figure(draft, camera, story.shots[0].at_rest)
        else:
            clips.write_clip(story, request.is_tour(len(work.scenes)), request, camera, progress)


def write_rule(target: Path, promise: Promise) -> None:
    from ui.wording.sql import sql_text

    with replacing(target) as draft:
        draft.write_text(sql_text(promise), encoding="utf-8", newline="")


def _write_captions(story: "Story", request: Request) -> None:
    from ui.wording.frames import subtitles

    text = subtitles(story, request.length([shot.scene for shot in story.shots]) / story.seconds)
    if not text:
        raise InputError("no_captions", Text("No scene has a caption. Write some in the story's editor first."))
    with replacing(request.target) as draft:
        draft.write_text(text, encoding="utf-8")
