"""The file endings that the open dialog offers. A file's kind is told from its contents."""

from pathlib import Path

SUFFIXES = (
    *(".csv", ".tsv", ".tab", ".txt", ".dat", ".arff", ".gz", ".zip"),
    *(".parquet", ".pq", ".json", ".jsonl", ".ndjson"),
    *(".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
)
SAVED_SUFFIX = ".cutline"
FOR_LESSONS = (".toml", ".assignment", ".handin")
MANIFEST = "cutline.json"
"""The first member of the zip archive that saved work is."""


def is_saved_work(path: Path) -> bool:
    """Recognise saved work by its ending or its first bytes, which a file that was cut short still has."""
    try:
        if not path.is_file():
            return False
        if path.suffix.lower() == SAVED_SUFFIX:
            return True
        with path.open("rb") as file:
            head = file.read(30 + len(MANIFEST))
    except OSError:
        return False  # the reader of tables puts it in words
    return head.startswith(b"PK\x03\x04") and head[30:] == MANIFEST.encode()
