"""Fingerprints of files. That of a table is taken on a second thread while the table is being read."""

import hashlib
import re
import threading
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path

from engine.files.errors import SourceChanged
from engine.files.inputs import note_inputs
from engine.progress import Progress
from engine.text.sentences import Text, tr

_PART = re.compile(r"part[-._](r-|m-)?\d|data_\d|\d{6}_\d")


def files_of(path: Path) -> list[Path]:
    """The file itself, or the parts that Spark and its like wrote into a folder, one `key=value` folder a level."""
    if not path.is_dir():
        return [path] if path.is_file() else []  # reading a pipe would empty it, or never end
    inner = (each for each in sorted(path.iterdir()) if not each.name.startswith(("_", ".")))
    wanted = (each for each in inner if ("=" in each.name if each.is_dir() else _PART.match(each.name)))
    return [file for each in wanted for file in files_of(each)]


@contextmanager
def digesting(
    path: Path, progress: Progress, second: str | None = None, *, is_needed: bool = True
) -> Iterator[Callable[[], str]]:
    """A function that waits for the SHA-256. Call it last: it also refuses a file written to meanwhile.

    Where the digest is not needed, it does only that, and gives "", which no later reading matches.
    Either way the files count as inputs from now on, which nothing overwrites.
    """
    paths = [path, Path(second)] if second else [path]
    before = _stamp(paths)
    note_inputs(*paths, *before)
    unwanted = threading.Event()

    def work() -> str:
        digest, buffer = hashlib.sha256(), memoryview(bytearray(2**20))
        for part in (part for each in paths for part in files_of(each)):
            with part.open("rb", buffering=0) as file:
                while not unwanted.is_set() and (size := file.readinto(buffer)):
                    digest.update(buffer[:size])
        return digest.hexdigest()

    def result() -> str:
        while not wait([running], 0.05).done:
            progress(tr("Checking the file"), None)
        if _stamp(paths) != before:
            raise SourceChanged(
                "source_changed",
                Text("{file} changed while it was being read. Open it again once it is complete.", file=path.name),
            )
        return running.result()

    with ThreadPoolExecutor(1) as worker:
        running = worker.submit(work if is_needed else str)
        try:
            yield result
        finally:
            unwanted.set()


def digest_of_saved(path: Path) -> str | None:
    """Quick at any size, since an archive lists a checksum of each member. None where there is no file."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = [(each.filename, each.file_size, each.CRC) for each in archive.infolist()]
    except FileNotFoundError:
        return None
    except (OSError, ValueError, RuntimeError, zipfile.BadZipFile):
        members = []
    return hashlib.sha256(ascii(members).encode()).hexdigest()


def _stamp(paths: list[Path]) -> dict[Path, tuple[int, ...]]:
    try:
        statuses = {part: part.stat() for path in paths for part in files_of(path)}
    except OSError:
        return {}
    return {part: (each.st_ino, each.st_size, each.st_mtime_ns, each.st_ctime_ns) for part, each in statuses.items()}
