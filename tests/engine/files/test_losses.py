"""No output replaces an input, a replaced file keeps its rights, and a killed process leaves no table behind."""

import os
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from engine.files import swapping
from engine.files.atomic import replacing
from engine.files.inputs import note_inputs
from engine.files.scratch import remove_dead_scratch, scratch_folder
from engine.source import Source
from engine.text.errors import InputError

ROOT = Path(__file__).parents[3]
ACCESS, DEFAULT = "system.posix_acl_access", "system.posix_acl_default"
NOBODY = 2**32 - 1
ONE_MORE_READER = struct.pack("<I" + "HHI" * 5, 2, 1, 6, NOBODY, 2, 4, 4321, 4, 0, NOBODY, 16, 4, NOBODY, 32, 0, NOBODY)
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="attributes and locks as Linux has them")


def write(path, text="later"):
    with replacing(path) as draft:
        draft.write_text(text)


def set_attribute(path, name, value):
    try:
        os.setxattr(path, name, value)
    except OSError:
        pytest.skip("this disk has no such attribute")


def test_a_part_of_a_folder_is_an_input(tmp_path):
    (tmp_path / "scores").mkdir()
    part = tmp_path / "scores" / "part-0.csv"
    part.write_text("score,label\n0.9,1\n0.2,0\n")
    Source(part.parent).open()
    with pytest.raises(InputError, match="never overwritten"):
        write(part)
    assert part.read_text().startswith("score")


def test_an_input_stays_one_when_another_program_saves_it_anew(tmp_path):
    table, anew = tmp_path / "a.csv", tmp_path / "b.csv"
    table.write_text("first")
    note_inputs(table)
    anew.write_text("second")
    table.rename(tmp_path / "moved.csv")
    anew.rename(table)
    with pytest.raises(InputError, match="never overwritten"):
        write(table)
    write(tmp_path / "moved.csv")
    assert (table.read_text(), (tmp_path / "moved.csv").read_text()) == ("second", "later")


@linux_only
@pytest.mark.parametrize(("name", "value"), [(ACCESS, ONE_MORE_READER), ("user.label", b"confidential")])
def test_a_replaced_file_keeps_its_attributes(tmp_path, name, value):
    write(path := tmp_path / "list.csv", "earlier")
    set_attribute(path, name, value)
    write(path)
    assert (os.getxattr(path, name), path.read_text()) == (value, "later")


@linux_only
def test_a_replaced_file_gains_no_readers_from_its_folder(tmp_path):
    write(path := tmp_path / "list.csv", "earlier")
    set_attribute(tmp_path, DEFAULT, ONE_MORE_READER)
    write(path)
    assert ACCESS not in os.listxattr(path)


@pytest.mark.parametrize(("failures", "text"), [(3, "later"), (99, "earlier")])
def test_on_windows_a_brief_lock_is_waited_for_and_a_lasting_one_loses_nothing(tmp_path, monkeypatch, failures, text):
    write(path := tmp_path / "list.csv", "earlier")
    tries, real = [], Path.replace

    def held(draft, target):
        tries.append(draft)
        if len(tries) > failures:
            return real(draft, target)
        error = PermissionError(13, "In use")
        error.winerror = 32
        raise error

    def half_way(draft, target, earlier):
        target.rename(earlier)
        held(draft, target)

    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(time, "sleep", lambda _: None)
    monkeypatch.setattr(swapping, "_replace_file", half_way)
    monkeypatch.setattr(Path, "replace", held)
    if text == "later":
        write(path)
    else:
        with pytest.raises(InputError, match="In use"):
            write(path)
    assert path.read_text() == text


def killed(script, folder):
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, env=os.environ | {"TMPDIR": str(folder)})
    assert run.returncode == 9


def test_a_killed_readings_copy_goes_and_all_else_stays(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(folder := tmp_path / "temporary"))
    (users := folder / "cutline-analysis").mkdir(parents=True)
    os.utime(users, (0, 0))
    (table := tmp_path / "cases.csv").write_text("score,label\n0.9,1\n0.2,0\n")
    script = "import os; from engine.files.formats.workspace import workspace\n"
    script += "with workspace(print) as space: space.new_file('copy.csv').write_text('ids'); os._exit(9)"
    with scratch_folder() as live:
        os.utime(live, (0, 0))
        killed(script, folder)
        assert len(list(folder.rglob("copy.csv"))) == 1
        Source(table).open()
        assert set(folder.iterdir()) == {live, users}


@linux_only
def test_the_arrays_of_show_stay_while_its_window_lives_and_go_after_it(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(folder := tmp_path / "temporary"))
    folder.mkdir()
    os.mkfifo(wait := tmp_path / "wait")
    script = f"""
import os, subprocess, sys
sys.path.insert(0, "packaging")
import cutline
real = subprocess.Popen
subprocess.Popen = lambda _, **how: real(["cat", {str(wait)!r}], **how)
cutline.show([1, 0], [0.9, 0.1])
os._exit(9)
"""
    killed(script, folder)
    with wait.open("w"):
        remove_dead_scratch()
        assert len(list(folder.rglob("Python.npz"))) == 1
    for _ in range(6000):
        remove_dead_scratch()
        if not list(folder.iterdir()):
            return
        time.sleep(0.01)
    pytest.fail("the arrays are still there")
