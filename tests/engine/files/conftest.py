import tempfile

import pytest

from engine.cases import Reading
from engine.files.lists.listing import open_listing
from engine.files.reading.read import read_cases
from engine.progress import Cancelled
from engine.source import Source
from engine.text.errors import InputError


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """The temporary folder, which every reading must leave empty."""
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    yield folder
    assert not list(folder.iterdir())


@pytest.fixture
def save(tmp_path):
    def save(content, name="cases.csv"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def read(save):
    """Read text, bytes or a path, and check that the reading that comes back gives the same cases."""

    def read(content, **choices):
        path = save(content) if isinstance(content, str | bytes) else content
        cases = read_cases(path, Reading(**choices))
        again = read_cases(path, cases.reading)
        assert (again.reading, again.skipped) == (cases.reading, cases.skipped)
        assert (again.scores.tolist(), again.labels.tolist()) == (
            cases.scores.tolist(),
            cases.labels.tolist(),
        )
        return cases

    return read


@pytest.fixture
def refusal(read):
    def refusal(content, *words, **choices):
        with pytest.raises(InputError) as caught:
            read(content, **choices)
        assert [word for word in words if word not in str(caught.value)] == [], str(caught.value)
        return caught.value

    return refusal


@pytest.fixture
def work(save):
    """Open text, bytes or a path. The choices are fields of `Reading` or of `Settings`."""

    def work(content, **choices):
        path = save(content) if isinstance(content, str | bytes) else content
        reading = {name: choices.pop(name) for name in vars(Reading()) if name in choices}
        return Source(path, reading=Reading(**reading), chosen=choices).open()

    return work


@pytest.fixture
def listed():
    """A whole list, as the cells under each heading."""

    def listed(work, which="flagged", **options):
        with open_listing(work.results, which, **options) as listing:
            lines = listing.page(0, listing.rows + 1)
        assert len(lines) == listing.rows
        assert {len(line) for line in lines} <= {len(set(listing.columns))}
        return {name: [line[at] for line in lines] for at, name in enumerate(listing.columns)}

    return listed


@pytest.fixture
def cancel_at():
    """A `Progress` that cancels at the first step whose words begin so."""

    def cancel_at(words):
        def progress(doing, _share):
            if doing.startswith(words):
                raise Cancelled

        return progress

    return cancel_at
