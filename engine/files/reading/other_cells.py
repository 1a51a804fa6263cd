"""The cells of a source's other columns, whether they are in its table or were kept in saved work."""

import gzip
import io
import json
from collections.abc import Generator, Iterable

from engine.cases import Cases, SavedFile
from engine.files import limits
from engine.files.errors import listed, quoted
from engine.progress import Progress
from engine.text.errors import InputError
from engine.text.sentences import Text, tr

_BLOCK = 2**19  # bytes


def other_columns(cases: Cases) -> tuple[str, ...]:
    """The source's columns that `cases` does not hold. No file is touched."""
    return cases.origin.columns if cases.origin else ()


def exact_columns(cases: Cases, names: Iterable[str]) -> tuple[str, ...]:
    """These of the other columns, once each and spelled as the source does. Case and spaces need not match."""
    known = other_columns(cases)
    spelled = {"".join(name.split()).casefold(): name for name in reversed(known)}
    found = []
    for name in names:
        exact = name if name in known else spelled.get("".join(name.split()).casefold())
        if exact is None:
            mend = (
                Text("Choose from {columns}.", columns=listed(known, 30))
                if known
                else Text("It has none, so name none.")
            )
            raise InputError(
                "unknown_column",
                Text("{name} is not one of the other columns of {file}.", name=quoted(name), file=cases.name),
                mend,
            )
        found.append(exact)
    return tuple(dict.fromkeys(found))


def other_cells(cases: Cases, columns: tuple[str, ...], progress: Progress) -> Generator[list[bytes], None, None]:
    """Blocks with a JSON array of texts for each case, in order. Close it if it is not run to its end."""
    origin = cases.origin
    if isinstance(origin, SavedFile):
        places = [origin.columns.index(name) for name in columns]
        for block in kept_blocks(origin.cells, progress):
            if columns == origin.columns:
                yield block
            else:
                yield [json.dumps([cells[at] for at in places]).encode() for cells in decoded(block)]
    elif origin:
        from engine.files.reading.source_cells import source_cells  # DuckDB takes a while to import

        yield from source_cells(cases, origin, columns, progress)


def kept_blocks(cells: bytes, progress: Progress) -> Generator[list[bytes], None, None]:
    packed = io.BytesIO(cells)
    with gzip.open(packed) as file:
        while block := file.read(_BLOCK) + file.readline(limits.LONGEST_KEPT_ROW + 1):
            limits.check_kept(file.tell())
            progress(tr("Reading the kept columns"), packed.tell() / len(cells))
            yield block.removesuffix(b"\n").split(b"\n")


def decoded(block: list[bytes]) -> list[list[str]]:
    rows: list[list[str]] = json.loads(b"[" + b",".join(block) + b"]")
    return rows
