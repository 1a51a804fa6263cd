"""Recordings that are silent but for a click at known times."""

from fractions import Fraction

import av
import numpy as np


def click_track(path, seconds, clicks=(), codec="pcm_s16le", rate=44_100, layout="mono"):
    samples = np.zeros(round(seconds * rate), np.int16)
    burst = 25_000 * np.sin(2 * np.pi * 1500 * np.arange(rate // 100) / rate)
    for time in clicks:
        samples[round(time * rate) :][: len(burst)] = burst
    frame = av.AudioFrame.from_ndarray(samples[None], "s16", "mono")
    frame.rate, frame.pts, frame.time_base = rate, 0, Fraction(1, rate)
    with av.open(str(path), "w") as file:
        stream = file.add_stream(codec, rate, layout=layout)
        file.mux([*stream.encode(frame), *stream.encode()])
    return path


def onsets(samples, rate=48_000):
    """The times at which clicks begin."""
    loud = np.flatnonzero(np.abs(samples) > np.abs(samples).max() / 3)
    return (loud[np.diff(loud, prepend=-rate) > rate / 10] / rate).tolist()


def clicks_in(video):
    """The times at which a player sounds the clicks of a video, or None if it has no sound."""
    with av.open(str(video)) as file:
        if not file.streams.audio:
            return None
        frames = list(file.decode(audio=0))
    return [frames[0].time + time for time in onsets(np.concatenate([each.to_ndarray()[0] for each in frames]))]
