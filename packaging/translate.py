"""Keeps the catalogues in assets/languages in step with the source. docs/translating.md has the steps."""

import argparse
import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from texts import catalogues
from texts.extraction import all_texts
from ui.wording.languages import SHIPPED


def main(words: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=("missing", "merge", "clinical"))
    parser.add_argument("language", help="a code, such as de")
    parser.add_argument("files", nargs="*", type=Path, help="for merge: JSON as `missing` prints it, translated")
    parser.add_argument("--part", default="1/1", metavar="N/OF", help="for missing: one of parts of about equal length")
    parser.add_argument("--folder", type=Path, default=SHIPPED)
    options = parser.parse_args(words)
    texts, path = all_texts(), options.folder / f"{options.language}.po"
    known = catalogues.known_in(path, texts)
    if options.action == "merge":
        records = [record for file in options.files for record in json.loads(file.read_text(encoding="utf-8"))]
        new, faults = catalogues.taken(records, texts, options.language)
        path.parent.mkdir(exist_ok=True)
        catalogues.write(path, texts, known | new)
        print(*faults, f"{len(catalogues.missing(texts, known | new))} missing.", sep="\n", file=sys.stderr)
        return int(bool(faults))
    listed = catalogues.missing if options.action == "missing" else catalogues.clinical
    part, parts = map(int, options.part.split("/"))
    records = listed(texts if parts == 1 else catalogues.part_of(texts, part, parts), known)
    print("[", ",\n".join(json.dumps(record, ensure_ascii=False) for record in records), "]", sep="\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())
