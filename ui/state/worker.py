"""Runs long work on a thread, so that the window never freezes."""

import threading
import time
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from engine.progress import Cancelled, Progress
from engine.text.errors import InputError, no_memory
from engine.text.sentences import tr

Job = Callable[[Progress], Any]
Refused = Callable[[InputError], None]
_TURN = threading.Lock()
_POLL_S = 0.05


class Worker(QObject):
    """A worker runs one job at a time. Starting another cancels the last, and a late result is dropped."""

    progressed = Signal(str, object)  # what is being done, and its share or None
    ended = Signal()  # finished, failed or cancelled
    _posted = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job: threading.Event | None = None  # set once the job is unwanted
        self._threads: list[threading.Thread] = []
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def start(self, work: Job, done: Callable[[Any], None], refused: Refused) -> None:
        """`done` and `refused` run on the window's thread. Any other error is raised there."""
        if self._job:
            self._job.set()
        self._job = job = threading.Event()

        def progress(doing: str, share: float | None) -> None:
            if job.is_set():
                raise Cancelled
            self._posted.emit(job, lambda: self.progressed.emit(doing, share))

        def run() -> None:
            try:
                deliver, outcome = done, work(progress)
            except Cancelled:
                return
            except InputError as error:
                deliver, outcome = refused, error
            except MemoryError:
                deliver, outcome = refused, no_memory()
            except Exception as error:
                deliver, outcome = raise_error, error
            self._posted.emit(job, lambda: self._finish(deliver, outcome))

        thread = threading.Thread(target=run)
        self._threads = [*(earlier for earlier in self._threads if earlier.is_alive()), thread]
        thread.start()

    def cancel(self) -> None:
        if self._job:
            self._job.set()
            self._job = None
            self.ended.emit()

    def stop(self) -> None:
        """Cancel, and wait until the work has cleaned up after itself."""
        self.cancel()
        for thread in self._threads:
            thread.join()

    def _deliver(self, job: threading.Event, call: Callable[[], None]) -> None:
        if job is self._job:
            call()

    def _finish(self, deliver: Callable[[Any], None], outcome: object) -> None:
        self._job = None
        self.ended.emit()
        deliver(outcome)


def is_working(owner: QObject) -> bool:
    return any(worker.is_busy for worker in owner.findChildren(Worker))


def in_turn(work: Job, must_wait: Callable[[], bool] = lambda: False) -> Job:
    """`work`, held back while other such work runs, so that a two-core laptop keeps a core for the window.

    It also pauses between its steps for as long as it `must_wait`.
    """

    def run(progress: Progress) -> Any:
        def patiently(doing: str, share: float | None) -> None:
            progress(doing, share)
            while must_wait():
                time.sleep(_POLL_S)
                progress(doing, share)

        while not _TURN.acquire(timeout=_POLL_S):
            progress(tr("Waiting"), None)
        try:
            return work(patiently)
        finally:
            _TURN.release()

    return run


def raise_error(error: Exception) -> None:
    raise error
