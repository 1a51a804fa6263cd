"""A class list, typed or as Moodle or Canvas writes it, and the way from a typed name to a student on it."""

import csv
import difflib
import io
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path

from engine.teaching.classroom.handin import LONGEST_NAME, tidy_name
from engine.teaching.drawn import student_key
from engine.text.errors import InputError
from engine.text.sentences import Text

MOST_STUDENTS, LARGEST_FILE = 5000, 10_000_000
_FIRST = ("first name", "firstname", "given name", "vorname", "nombre")
_LAST = ("last name", "lastname", "surname", "nachname", "apellido(s)", "apellidos")
_WHOLE = ("student", "full name", "name", "student name")
_IDS = (
    *("id number", "id-nummer", "numero de id", "sis user id", "id", "student id", "username", "sis login id"),
    *("email address", "e-mail-adresse", "direccion de correo", "email"),
)
"""The first of these columns that has a value gives a student's id."""
_IDENTIFYING = (*_FIRST, *_LAST, *_WHOLE, *_IDS, "integration id", "root account", "section")
_NO_STUDENTS = ("", "points possible", "student, test")
"""Canvas writes rows with these names among the students."""
_STROKES = str.maketrans("øłđı", "oldi")


@lru_cache(256)
def plain_name(name: str) -> str:
    """Drop what does not make another student: capitals, spacing and the accents on Latin letters."""
    bare = re.sub("(?<=[a-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFD", student_key(name)))
    return unicodedata.normalize("NFC", bare).translate(_STROKES)


def _words(name: str) -> str:
    return " ".join(sorted(plain_name(name).replace(",", " ").split()))


def near_name(name: str, known: Iterable[str]) -> str | None:
    """Return the known name that was probably meant, or None if the name itself is known or none is near."""
    names = [each for each in known if re.findall(r"\d+", each) == re.findall(r"\d+", name)]
    if student_key(name) in map(student_key, names):
        return None
    spelled = {_words(each): each for each in names}
    return next((spelled[each] for each in difflib.get_close_matches(_words(name), spelled, 1, 0.85)), None)


@dataclass(frozen=True)
class Listed:
    name: str
    id: str = ""
    cells: tuple[str, ...] = ()  # in the list's identifying columns
    label: str = ""  # the name, with the id where two students share it


@dataclass(frozen=True)
class Roster:
    columns: tuple[str, ...] = ()
    students: tuple[Listed, ...] = ()

    @cached_property
    def _spellings(self) -> dict[str, frozenset[Listed]]:
        found = defaultdict(set)
        for each in self.students:
            for spelling in filter(None, (each.name, each.label, each.id, f"{each.name} ({each.id})")):
                found[plain_name(spelling)].add(each)
                found[f"\n{_words(spelling)}"].add(each)
        return {spelling: frozenset(students) for spelling, students in found.items()}

    def named(self, name: str) -> frozenset[Listed]:
        """Find the students who go by a name or an id. If need be, the name's words may come in any order."""
        return self._spellings.get(plain_name(name)) or self._spellings.get(f"\n{_words(name)}", frozenset())

    def label_of(self, name: str) -> str | None:
        """Return the label of the student who goes by a name, if just one does."""
        found = self.named(name)
        return next(iter(found)).label if len(found) == 1 else None


def typed_roster(text: str) -> Roster:
    """Read one student from each line, perhaps with an id in brackets."""
    lines = (re.fullmatch(r"(.+?)(?: \(([^()]+)\))?", tidy_name(line)) for line in text.splitlines())
    cells = [(line[1], line[2] or "") for line in lines if line]
    return _labelled(("Student", "ID"), [Listed(*each, each) for each in cells])


def read_roster(path: Path) -> Roster:
    """Read a CSV with a header. A file of one column with no known header is a typed list."""
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE)
        try:
            text = content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        except UnicodeDecodeError:
            text = content.decode("cp1252", errors="replace")
        delimiter = max(",;\t", key=text.partition("\n")[0].count)
        header, *rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)) or [[]]
    except (OSError, csv.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else str(error)
        raise InputError("unreadable", Text("The class list cannot be read: {cause}.", cause=cause)) from None
    places = {plain_name(title): at for at, title in enumerate(header) if plain_name(title) in _IDENTIFYING}
    if not places and len(header) <= 1:
        return typed_roster(text)
    naming = [name for name in (*_FIRST, *_LAST) if name in places] or [name for name in _WHOLE if name in places][:1]
    if not naming:
        refusal = Text('The class list needs a column "Student", or the columns "First name" and "Last name".')
        raise InputError("no_names", refusal)
    students = []
    for row in rows:
        cells = {title: "".join(row[at : at + 1]).strip() for title, at in places.items()}
        name = tidy_name(" ".join(cells[title] for title in naming))
        if plain_name(name) not in _NO_STUDENTS:
            own = next(filter(None, map(cells.get, _IDS)), "")
            students.append(Listed(name, tidy_name(own), tuple(cells.values())))
    return _labelled(tuple(header[at] for at in places.values()), students)


def _labelled(columns: tuple[str, ...], students: Sequence[Listed]) -> Roster:
    if not 0 < len(students) <= MOST_STUDENTS:
        raise InputError("class_size", Text("A class list needs from 1 to {most} students.", most=MOST_STUDENTS))
    sharing, labelled = Counter(plain_name(each.name) for each in students), {}
    for each in students:
        tag = f" ({each.id})" if each.id and sharing[plain_name(each.name)] > 1 else ""
        label = tidy_name(each.name[: LONGEST_NAME - len(tag)] + tag)
        if plain_name(label) in labelled:
            refusal = Text(
                '{name} is on the list twice. Give each an id of their own, as in "{name} (17)".', name=each.name
            )
            raise InputError("listed_twice", refusal)
        labelled[plain_name(label)] = replace(each, label=label)
    return Roster(columns, tuple(labelled.values()))
