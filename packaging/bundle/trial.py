"""Uses the unpacked zip as its recipient would. Anything wrong raises `SetupError`, which fails the build."""

import csv
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image
from python_calamine import CalamineWorkbook

from bootstrap.project import ROOT, SetupError
from bundle import archive, samples
from bundle.target import PROGRAMS, Target
from bundle.visitor import Visitor

CELLS = ("tp", "fp", "fn", "tn")
PLATFORMS = {"linux": "xcb", "windows": "windows", "macos": "cocoa"}
STUDENT = "Zoé Müller"
SIGNATURES = {
    "pdf": b"%PDF",
    "gif": b"GIF89a",
    "png": b"\x89PNG",
    "svg": b"<svg",
    "html": b"<!doctype html>",
    "xlsx": b"PK",
    "cutline": b"",
}
FLAGS = {"pdf": ("--language", "es"), "gif": ("--seconds", "1", "--fps", "5")}
"""A Spanish memo needs Babel's dates too."""


def try_out(zipped: Path, target: Target, work: Path | None) -> None:
    with tempfile.TemporaryDirectory(prefix="cutline-trial-", ignore_cleanup_errors=True) as scratch:
        Path(scratch).chmod(0o755)
        stick = Path(scratch, "Clé USB de l'école")
        archive.unpack(zipped, stick)
        tables = samples.write_tables(stick)
        with _read_only(stick), target.visitor(Path(scratch, "Zoé")) as visitor:
            trial = Trial(target, visitor, stick / "Cutline")
            trial.double_click(work)
            trial.drag_over(tables[0])
            trial.present_in_german()
            trial.hand_in()
            for table in tables:
                trial.report_on(table)
            trial.apply(trial.export(tables[0]), tables[1])


@dataclass(frozen=True)
class Trial:
    target: Target
    visitor: Visitor
    app: Path

    def double_click(self, work: Path | None) -> None:
        seen = self._window("double-click")
        source = [str(work)] if work else ["--example", "churn"]
        report = subprocess.check_output([sys.executable, ROOT / "main.py", "report", *source, "--json"])
        _expect("The counts that it opens on", _counts(seen["opened"]), _counts(json.loads(report)["at_cutoff"]))
        _expect("The lessons that it brings", seen["lessons"], samples.lessons_in(work) if work else [])
        if not work:
            _expect("What is loaded before it is needed", seen["modules"], [])

    def drag_over(self, table: Path) -> None:
        readings = self._window("drag", self.target.spell(table))["dragged"]
        _expect("The cutoffs that three moves reach", len({reading["cutoff"] for reading in readings}), 3)
        for reading in readings:
            _expect(f"The tiles at {reading['cutoff']}", _counts(reading), samples.counts_at(float(reading["cutoff"])))

    def present_in_german(self) -> None:
        seen = self._window("story", "--story", "costs", "--language", "de")
        _expect("Qt's own word for Cancel", seen["cancel"], "Abbrechen")
        _expect("The number of scenes", len(seen["captions"]), samples.scenes_of_the_story())
        told = " ".join(seen["captions"])
        missing = [phrase for phrase in samples.german_in_the_story() if phrase not in told]
        _expect(f"What the story fails to say in {told!r}", missing, [])

    def hand_in(self) -> None:
        """The answers are worked out here, so the app must draw the same cases from the student's name."""
        home, (missed, precision) = self.visitor.home, samples.homework_of(STUDENT)
        tries = [[str(missed)], ["7/1000", precision]]
        (home / "trial-lesson.answers").write_text(json.dumps(tries), encoding="utf-8")
        self._window("lesson", "--lesson", "homework", "--student", STUDENT)
        folder, grades = home / "rendus", home / "notes.xlsx"
        folder.mkdir()
        (home / "trial-lesson.handin").rename(folder / "zoé.handin")
        self._command("grade", self.target.spell(folder), "--to", self.target.spell(grades))
        headings, *students = CalamineWorkbook.from_path(grades).get_sheet_by_index(0).to_python()
        marks = [(cells[0], cells[headings.index("Points")]) for cells in students]
        _expect("The points for a first try and a second", marks, [(STUDENT, 1.5)])

    def report_on(self, table: Path) -> None:
        report = json.loads(self._command("report", self.target.spell(table), "--json"))
        _expect(f"The counts in {table.name}", _counts(report["at_cutoff"]), samples.counts_at(0.5))

    def export(self, table: Path) -> Path:
        """Gives the saved work."""
        for kind, signature in SIGNATURES.items():
            path = self.visitor.home / f"résultat.{kind}"
            self._command("export", self.target.spell(table), *FLAGS.get(kind, ()), "--to", self.target.spell(path))
            _expect(f"Whether {path.name} is of its kind", signature in path.read_bytes()[:500], True)
            shutil.copyfile(path, self.target.folder / f"trial-export.{kind}")
        with Image.open(self.visitor.home / "résultat.gif") as film:
            _expect("Whether the GIF moves", getattr(film, "is_animated", False), True)
        self.report_on(saved := self.visitor.home / "résultat.cutline")
        return saved

    def apply(self, decision: Path, table: Path) -> None:
        listed = self.visitor.home / "à appeler.csv"
        self._command("apply", *map(self.target.spell, (decision, table)), "--to", self.target.spell(listed))
        with listed.open(encoding="utf-8-sig", newline="") as file:
            rows = [(float(row["score"]), row["ville"]) for row in csv.DictReader(file)]
        _expect("The applied list", rows, [(score, samples.TOWN) for score in samples.flagged_at(0.5)])

    def _command(self, *words: str) -> str:
        return self.visitor.run(self.app / PROGRAMS[self.target.system][1], *words)

    def _window(self, name: str, *words: str) -> Any:
        """What frozen/probe.py saw. Its picture is kept in the build folder."""
        record = self.visitor.home / f"trial-{name}.json"
        self.visitor.run(self.app / PROGRAMS[self.target.system][0], "--self-test", self.target.spell(record), *words)
        seen = json.loads(record.read_text(encoding="utf-8"))
        if seen["errors"]:
            raise SetupError("\n".join([f"The window met an error ({name}):", *seen["errors"]]))
        shutil.copy(record.with_suffix(".png"), self.target.folder)
        _expect("Qt's platform", seen["platform"], PLATFORMS[self.target.system])
        _expect("Whether Qt reads SVG", seen["reads_svg"], True)
        return seen


@contextmanager
def _read_only(folder: Path) -> Iterator[None]:
    """Windows lets a program add files to a read-only folder, so the listing is compared too."""
    paths = [folder, *folder.rglob("*")]
    modes = {path: path.stat().st_mode for path in paths}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    try:
        yield
        _expect("What it wrote into its own folder", set(folder.rglob("*")) - set(paths), set())
    finally:
        for path, mode in modes.items():
            path.chmod(mode)


def _counts(reading: Mapping[str, Any]) -> dict[str, int]:
    return {cell: int(reading[cell]) for cell in CELLS if cell in reading}


def _expect(what: str, found: object, right: object) -> None:
    if found != right:
        raise SetupError(f"{what}: {found}, and should be {right}.")
