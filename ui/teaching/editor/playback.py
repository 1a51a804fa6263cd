"""The clock of a story that is playing, and the sound that goes with it."""

from collections.abc import Generator
from time import monotonic
from typing import Any

from engine.text.errors import InputError
from engine.text.sentences import Text
from ui.export.recording import RATE, Recording
from ui.export.request import require_video

BACKENDS = ("WASAPI", "DSOUND", "COREAUDIO", "PULSEAUDIO", "ALSA")
"""These are the desktops' ways to a sound device. Left to choose, miniaudio would play into nothing without a word."""
PERIOD_MS = 60


class Playback:
    """A playback runs from a time in the story until it is stopped. It is silent until it is given a recording."""

    def __init__(self, start: float) -> None:
        self._start, self._began = start, monotonic()
        self._device: Any = None
        self._sent = 0  # samples

    @property
    def time(self) -> float:
        """Return the time in the story. It waits for a device that starts late or stalls, so the two stay in step."""
        now = monotonic()
        if self._device and self._device.running:
            self._began = max(self._began, now - self._sent / RATE)
        return self._start + now - self._began

    def sound(self, recording: Recording) -> None:
        """Play the recording along, or raise an `InputError` that says why it cannot be heard."""
        require_video(Text("The recording cannot be heard here."), "miniaudio")
        import miniaudio

        backends, feed = [miniaudio.Backend[name] for name in BACKENDS], self._feed(recording)
        next(feed)
        try:
            self._device = miniaudio.PlaybackDevice(
                nchannels=recording.channels, sample_rate=RATE, buffersize_msec=PERIOD_MS, backends=backends
            )
            self._device.start(feed)
        except miniaudio.MiniaudioError:
            self.stop()
            cause = Text("No sound device answers, so this plays in silence. The video will still have the sound.")
            raise InputError("no_sound_device", cause) from None
        finally:
            self._began = monotonic()

    def stop(self) -> None:
        if self._device:
            self._device.close()
        self._device = None

    def _feed(self, recording: Recording) -> Generator[bytes, int, None]:
        """Give the device as many samples as it asks for. This runs on the device's thread."""
        first, wanted = round(self._start * RATE), 0
        while True:
            at = first + self._sent
            self._sent += wanted
            wanted = yield recording.between(at, at + wanted).tobytes()
