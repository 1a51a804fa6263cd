import tempfile

import pytest

from engine.cases import Reading
from engine.errors import InputError
from engine.files.read import read_cases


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
