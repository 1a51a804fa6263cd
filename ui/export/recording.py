"""A story's recording, decoded whole for the timeline, the loudspeaker and the MP4. It needs no Qt."""

import os
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from engine.files.inputs import note_inputs
from engine.progress import Progress
from engine.text.errors import InputError
from engine.text.sentences import Text, tr
from ui.export.request import require_video

RATE = 48_000
PEAKS_A_SECOND = 200
LONGEST_MINUTES = 30
ENDINGS = (".wav", ".mp3", ".m4a", ".flac", ".ogg", ".opus", ".aac", ".aif", ".aiff", ".caf", ".wma", ".webm", ".mp4")
_FORMATS = "wav,w64,mp3,mov,flac,ogg,aac,aiff,caf,asf,matroska"
"""FFmpeg also reads playlists, which could lead it to other files or to the network."""


@dataclass(frozen=True, eq=False)
class Recording:
    samples: NDArray[np.int16]  # `RATE` rows a second, and a column for each of one or two channels

    @property
    def seconds(self) -> float:
        return len(self.samples) / RATE

    @property
    def channels(self) -> int:
        return int(self.samples.shape[1])

    @cached_property
    def peaks(self) -> NDArray[np.float64]:
        """Return `PEAKS_A_SECOND` heights of the waveform for each second. The loudest is 1."""
        flat = self.samples.ravel()
        starts = np.arange(0, len(flat), RATE // PEAKS_A_SECOND * self.channels)
        heights = np.maximum(np.maximum.reduceat(flat, starts), -np.minimum.reduceat(flat, starts).astype(float))
        return np.asarray(heights / max(heights.max(), 1))

    def between(self, first: int, end: int) -> NDArray[np.int16]:
        """Return the samples from `first` up to `end`, with silence where the recording is over."""
        part = self.samples[first:end]
        return np.pad(part, ((0, end - first - len(part)), (0, 0)))


_IN_USE: WeakValueDictionary[tuple[Path, int, int], Recording] = WeakValueDictionary()


def read_recording(path: Path, progress: Progress) -> Recording:
    """Decode a sound file, unless it is unchanged and still in memory. A refusal names the file."""
    require_video(Text("The recording {name} cannot be used here.", name=path.name))
    if not os.path.isfile(path):  # noqa: PTH113, as this never raises
        raise InputError("no_recording", Text('The recording "{path}" is missing.', path=path))
    note_inputs(path)
    status = path.stat()
    key = path, status.st_mtime_ns, status.st_size
    recording = _IN_USE[key] = _IN_USE.get(key) or Recording(_decoded(path, progress))
    return recording


def layout_of(channels: int) -> str:
    return "mono" if channels == 1 else "stereo"


def _decoded(path: Path, progress: Progress) -> NDArray[np.int16]:
    import av

    sound, channels = bytearray(), 1
    try:
        with av.open(f"file:{path}", options={"format_whitelist": _FORMATS}, metadata_errors="ignore") as file:
            stream, stated = file.streams.audio[0], (file.duration or 0) / av.time_base
            channels = min(stream.channels, 2)
            resampler, second = av.AudioResampler("s16", layout_of(channels), RATE), 2 * channels * RATE
            told = -1
            for packet in file.demux(stream):
                if max(stated, done := len(sound) // second) > 60 * LONGEST_MINUTES:
                    limit = Text(
                        "The recording {name} is longer than {most} minutes, which is the limit.",
                        name=path.name,
                        most=LONGEST_MINUTES,
                    )
                    raise InputError("long_recording", limit)
                if done // 5 != told:
                    told = done // 5
                    progress(tr("Reading the recording"), min(done / stated, 1) if stated else None)
                with suppress(av.InvalidDataError):  # a damaged packet
                    for frame in (part for each in packet.decode() for part in resampler.resample(each)):
                        sound += frame.to_ndarray().tobytes()
                    continue
                if sound and packet.duration and packet.time_base:  # silence in its place keeps the rest in step
                    sound += bytes(2 * channels * min(round(packet.duration * packet.time_base * RATE), RATE))
            for frame in resampler.resample(None):
                sound += frame.to_ndarray().tobytes()
    except OSError as error:
        cause = Text(
            "{path} cannot be read: {cause}. Check that you may open it.", path=path, cause=error.strerror or error
        )
        raise InputError("unreadable_recording", cause) from None
    except (av.FFmpegError, IndexError, ValueError, AttributeError):  # the last, if there is no decoder for its sound
        sound.clear()
    if not sound:
        cause = Text('"{path}" is damaged, or holds no sound that Cutline can read.', path=path)
        raise InputError("unreadable_recording", cause, Text("Save the recording again as WAV, MP3 or M4A."))
    return np.frombuffer(sound, np.int16).reshape(-1, channels)
