"""Clips, rendered and written a frame at a time, so neither the machine's speed nor its memory matters."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image

from engine.analysis.motion import crossing_frames, tour_frames
from engine.analysis.work import Work
from engine.files.atomic import replacing
from engine.progress import Progress
from engine.text.errors import InputError
from engine.text.sentences import Text, tr
from ui.export.figures import as_picture
from ui.export.gif import write_gif
from ui.export.offstage import Camera
from ui.export.request import Request

Frames = Iterator[Image.Image]
PLACES = 3


def write_clip(work: Work, request: Request, camera: Camera, progress: Progress) -> None:
    is_tour = request.clip == "tour" or (request.clip is None and len(work.scenes) > 1)
    if is_tour and not work.scenes:
        raise InputError(
            "no_scenes", Text("A tour needs scenes. Add some in the window and save the work, or export a sweep.")
        )
    count = request.frames(len(work.scenes) * is_tour)
    scenes = [scene.settings for scene in work.scenes]
    states = tour_frames(work.results, scenes, count) if is_tour else crossing_frames(work.results, count)

    def frames() -> Frames:
        last = None
        for index, results in enumerate(states):
            progress(tr("Drawing the frames"), index / count)
            if results.settings != last:
                is_sweeping = not is_tour and results.sweep.within_unit
                last, picture = results.settings, as_picture(camera.image(results, PLACES * is_sweeping))
            yield picture

    if not request.suffix:
        _write_folder(request.target, frames())
        return
    with replacing(request.target) as draft:
        if request.suffix == ".gif":
            write_gif(draft, frames(), request.fps, camera.stage.store.theme)
        else:
            _write_mp4(draft, frames(), request)


def _write_folder(target: Path, frames: Frames) -> None:
    def holds_only_frames() -> bool:
        return target.is_dir() and all(re.fullmatch(r"frame-\d{4}\.png", each.name) for each in target.iterdir())

    if target.exists() and not holds_only_frames():
        raise InputError(
            "folder_in_use", Text('"{path}" holds something other than frames. Name a new folder.', path=target)
        )
    with replacing(target) as draft:
        draft.mkdir()
        for number, picture in enumerate(frames, start=1):
            picture.save(draft / f"frame-{number:04}.png", compress_level=2)
        if target.exists() and holds_only_frames():
            target.resolve().rename(draft.with_name("earlier"))  # a folder cannot be renamed over another


@contextmanager
def _as_os_error(kind: type[Exception]) -> Iterator[None]:
    try:
        yield
    except kind as error:
        raise OSError(*error.args[:2]) from error


def _write_mp4(path: Path, frames: Frames, request: Request) -> None:
    import av

    # By name, since a Python file's error would be lost in FFmpeg's callback.
    with _as_os_error(av.FFmpegError), av.open(f"file:{path}", "w", format="mp4") as video:
        stream = video.add_stream("libx264", request.fps, {"crf": "17", "preset": "fast"})
        stream.width, stream.height = request.pixels
        stream.pix_fmt = "yuv420p"
        stream.codec_context.colorspace = stream.codec_context.color_primaries = 1  # BT.709, as players assume
        for picture in frames:
            frame = av.VideoFrame.from_ndarray(np.asarray(picture), format="rgb24")
            video.mux(stream.encode(frame.reformat(format="yuv420p", dst_colorspace="ITU709")))
        video.mux(stream.encode())
