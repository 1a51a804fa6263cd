"""Clips, rendered and written a frame at a time, so neither the machine's speed nor its memory matters."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import TypeVar

import numpy as np
from PySide6.QtGui import QImage

from engine.files.atomic import replacing
from engine.progress import Progress
from engine.text.errors import InputError
from engine.text.sentences import Text, tr
from ui.export.camera import Camera
from ui.export.figures import as_picture
from ui.export.footage import Footage
from ui.export.gif import write_gif
from ui.export.recording import RATE, Recording, layout_of
from ui.export.request import frame_pattern

Frames = Iterator[QImage]
"""A frame that has not changed is the same object again."""
Made = TypeVar("Made")
X264 = {"crf": "17", "preset": "ultrafast", "x264-params": "cabac=1:deblock=0,0:keyint=300"}
"""Flat colours that mostly hold still gain little from a slower search."""
SOUND_BITS = 192_000  # a second


def write_clip(footage: Footage, camera: Camera, progress: Progress) -> None:
    request, count = footage.request, len(footage.frames)

    def frames() -> Frames:
        last = None
        for index, number in enumerate(footage.frames):
            progress(tr("Drawing the frames"), index / count)
            frame = footage.frame(number)
            if (look := frame if footage.is_tour else frame.results.settings) != last:
                last, image = look, camera.image(frame)
            yield image

    if not request.suffix:
        _write_folder(request.target, frames(), frame_pattern(count))
        return
    with replacing(request.target) as draft:
        if request.suffix == ".gif":
            write_gif(draft, _each_once(as_picture, frames()), request.fps, camera.composer.theme)
        else:
            _write_mp4(draft, frames(), footage)


def _each_once(make: Callable[[QImage], Made], frames: Frames) -> Iterator[Made]:
    last = None
    for image in frames:
        if image is not last:
            last, made = image, make(image)
        yield made


def _as_png(image: QImage) -> bytes:
    packed = io.BytesIO()
    as_picture(image).save(packed, "png", compress_level=2)
    return packed.getvalue()


def _write_folder(target: Path, frames: Frames, pattern: str) -> None:
    _refuse_other_files(target)
    with replacing(target) as draft:
        draft.mkdir()
        for number, packed in enumerate(_each_once(_as_png, frames), start=1):
            (draft / (pattern % number)).write_bytes(packed)
        _refuse_other_files(target)  # some may have come meanwhile


def _refuse_other_files(target: Path) -> None:
    is_frame = re.compile(r"frame-\d{4,5}\.png").fullmatch
    if target.exists() and not (target.is_dir() and all(is_frame(each.name) for each in target.iterdir())):
        raise InputError(
            "folder_in_use", Text('"{path}" holds something other than frames. Name a new folder.', path=target)
        )


@contextmanager
def _as_os_error(kind: type[Exception]) -> Iterator[None]:
    try:
        yield
    except kind as error:
        raise OSError(*error.args[:2]) from error


def _write_mp4(path: Path, frames: Frames, footage: Footage) -> None:
    import av
    from av.video.reformatter import Colorspace, VideoReformatter

    request, recording, reformatter = footage.request, footage.recording, VideoReformatter()

    def converted(image: QImage) -> av.VideoFrame:
        pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
        frame = av.VideoFrame.from_ndarray(pixels, format="bgra")
        return reformatter.reformat(frame, format="yuv420p", dst_colorspace=Colorspace.ITU709)

    def sample_at(index: int) -> int:
        return round((footage.frames.start + index) * RATE / request.fps)

    def heard_during(index: int, recording: Recording) -> av.AudioFrame:
        samples = recording.between(sample_at(index), sample_at(index + 1))
        frame = av.AudioFrame.from_ndarray(samples.reshape(1, -1), "s16", layout_of(recording.channels))
        frame.rate, frame.pts, frame.time_base = RATE, sample_at(index) - sample_at(0), Fraction(1, RATE)
        return frame

    # By name, since a Python file's error would be lost in FFmpeg's callback.
    with _as_os_error(av.FFmpegError), av.open(f"file:{path}", "w", format="mp4") as video:
        stream = video.add_stream("libx264", request.fps, X264)
        stream.width, stream.height = request.pixels
        stream.pix_fmt = "yuv420p"
        stream.codec_context.colorspace = stream.codec_context.color_primaries = 1  # BT.709, as players assume
        if recording:
            sound = video.add_stream("aac", RATE, layout=layout_of(recording.channels), bit_rate=SOUND_BITS)
        for index, frame in enumerate(_each_once(converted, frames)):
            frame.pts = index
            video.mux(stream.encode(frame))
            if recording:
                video.mux(sound.encode(heard_during(index, recording)))
        video.mux(stream.encode())
        if recording:
            video.mux(sound.encode())
