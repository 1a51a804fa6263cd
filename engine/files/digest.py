"""A fingerprint of a file's bytes, taken on a second thread while the file is being read."""

import hashlib
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path

from engine.files.errors import SourceChanged
from engine.progress import Progress


@contextmanager
def digesting(path: Path, progress: Progress) -> Iterator[Callable[[], str]]:
    """A function that waits for the SHA-256. Call it last: it also refuses a file written to meanwhile."""
    before = _stamp(path)
    unwanted = threading.Event()

    def work() -> str:
        digest, buffer = hashlib.sha256(), memoryview(bytearray(2**20))
        if path.is_file():  # reading a pipe would empty it, or never end
            with path.open("rb", buffering=0) as file:
                while not unwanted.is_set() and (size := file.readinto(buffer)):
                    digest.update(buffer[:size])
        return digest.hexdigest()

    def result() -> str:
        while not wait([running], 0.05).done:
            progress("Checking the file", None)
        if _stamp(path) != before:
            raise SourceChanged(f"{path.name} changed while it was being read. Open it again once it is complete.")
        return running.result()

    with ThreadPoolExecutor(1) as worker:
        running = worker.submit(work)
        try:
            yield result
        finally:
            unwanted.set()


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
