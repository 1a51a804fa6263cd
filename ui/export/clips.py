"""Clips, rendered and written a frame at a time, so neither the machine's speed nor its memory matters."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import GifImagePlugin, Image

from engine.errors import InputError
from engine.files.atomic import replacing
from engine.motion import sweep_frames, tour_frames
from engine.progress import Progress
from engine.work import Work
from ui.export.figures import as_picture
from ui.export.offstage import Camera
from ui.export.request import Request
from ui.theme import Theme

Frames = Iterator[Image.Image]
INKS = ("ink", "muted", "good", "bad", "tp", "fp", "fn", "tn", "review")
SHADES = 20
UNCHANGED = 255
"""The transparent index of a GIF's palette."""
PLACES = 3


def write_clip(work: Work, request: Request, camera: Camera, progress: Progress) -> None:
    is_tour = request.clip == "tour" or (request.clip is None and len(work.scenes) > 1)
    if is_tour and not work.scenes:
        raise InputError("A tour needs scenes. Add some in the window and save the work, or export a sweep.")
    count = request.frames(len(work.scenes) * is_tour)
    scenes = [scene.settings for scene in work.scenes]
    states = tour_frames(work.results, scenes, count) if is_tour else sweep_frames(work.results, count)

    def frames() -> Frames:
        last = None
        for index, results in enumerate(states):
            progress("Drawing the frames", index / count)
            if results.settings != last:
                is_sweeping = not is_tour and results.sweep.within_unit
                last, picture = results.settings, as_picture(camera.image(results, PLACES * is_sweeping))
            yield picture

    if not request.suffix:
        _write_folder(request.target, frames())
        return
    with replacing(request.target) as draft:
        if request.suffix == ".gif":
            _write_gif(draft, frames(), request.fps, camera.stage.store.theme)
        else:
            _write_mp4(draft, frames(), request)


def _write_folder(target: Path, frames: Frames) -> None:
    def holds_only_frames() -> bool:
        return target.is_dir() and all(re.fullmatch(r"frame-\d{4}\.png", each.name) for each in target.iterdir())

    if target.exists() and not holds_only_frames():
        raise InputError(f'"{target}" holds something other than frames. Name a new folder.')
    with replacing(target) as draft:
        draft.mkdir()
        for number, picture in enumerate(frames, start=1):
            picture.save(draft / f"frame-{number:04}.png", compress_level=2)
        if target.exists() and holds_only_frames():
            target.rename(draft.with_name("earlier"))  # a folder cannot be renamed over another


def _write_gif(path: Path, frames: Frames, fps: int, theme: Theme) -> None:
    """Pillow's own writer would hold every frame. Here each carries only the pixels that have changed."""
    shown = palette = None
    with path.open("wb") as file:
        for index, picture in enumerate(frames):
            palette = palette or _palette(picture, theme)
            indexed = picture.quantize(palette=palette, dither=Image.Dither.NONE)
            pixels = np.asarray(indexed)
            if shown is None:
                header, _ = GifImagePlugin.getheader(_with_spare_index(indexed), info={"loop": 0, "optimize": False})
                file.writelines(header)
            changes = pixels if shown is None else np.where(pixels == shown, np.uint8(UNCHANGED), pixels)
            box = Image.fromarray(changes != UNCHANGED).getbbox() or (0, 0, 1, 1)
            hundredths = round(100 * (index + 1) / fps) - round(100 * index / fps)
            part = Image.fromarray(changes).crop(box)
            options = {"duration": 10 * hundredths, "transparency": UNCHANGED, "disposal": 1}
            file.writelines(GifImagePlugin.getdata(part, box[:2], **options))
            shown = pixels
        file.write(b";")


def _palette(first: Image.Image, theme: Theme) -> Image.Image:
    """One for the whole clip, so nothing flickers: the first frame's commonest colours, and shades of every ink."""
    shades = [theme.tint(ink, step / SHADES) for ink in INKS for step in range(1, SHADES + 1)]
    counted = sorted(first.getcolors(first.width * first.height) or [], reverse=True)
    colours = [colour for _, colour in counted[: UNCHANGED - len(shades)]]
    colours += [(shade.red(), shade.green(), shade.blue()) for shade in shades]
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.array(colours, np.uint8).tobytes())
    return palette


def _with_spare_index(indexed: Image.Image) -> Image.Image:
    full = indexed.copy()
    full.putpalette(bytes(indexed.getpalette() or ()).ljust(768, b"\0"))
    return full


def _write_mp4(path: Path, frames: Frames, request: Request) -> None:
    import av

    with path.open("wb") as file, av.open(file, "w", format="mp4") as video:
        stream = video.add_stream("libx264", request.fps, {"crf": "17", "preset": "fast"})
        stream.width, stream.height = request.pixels
        stream.pix_fmt = "yuv420p"
        stream.codec_context.colorspace = stream.codec_context.color_primaries = 1  # BT.709, as players assume
        for picture in frames:
            frame = av.VideoFrame.from_ndarray(np.asarray(picture), format="rgb24")
            video.mux(stream.encode(frame.reformat(format="yuv420p", dst_colorspace="ITU709")))
        video.mux(stream.encode())
