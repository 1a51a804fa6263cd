import errno
import os
import stat
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from engine.files.atomic import flushing, replacing
from engine.text.errors import InputError

posix_only = pytest.mark.skipif(os.name != "posix", reason="links and rights as POSIX has them")


def write(path, text):
    with replacing(path) as draft:
        draft.write_text(text)


@posix_only
def test_a_link_is_followed_and_the_rights_stay(tmp_path):
    real, link = tmp_path / "real.csv", tmp_path / "link.csv"
    real.write_text("earlier")
    real.chmod(0o600)
    link.symlink_to(real)
    write(link, "later")
    assert (link.is_symlink(), real.read_text(), stat.S_IMODE(real.stat().st_mode)) == (True, "later", 0o600)


@posix_only
def test_what_is_not_a_file_is_never_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe.csv")
    with pytest.raises(InputError, match="could not be written"):
        write(tmp_path / "pipe.csv", "text")
    assert (tmp_path / "pipe.csv").is_fifo()


def test_on_windows_the_drafts_folder_takes_the_rights_of_its_parent(tmp_path, monkeypatch):
    """There, a mode of 0o700 makes a folder and all that is made in it the owner's alone."""
    modes, real = [], os.mkdir
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(os, "mkdir", lambda path, mode: (modes.append(mode), real(path, mode)))
    write(tmp_path / "memo.pdf", "text")
    assert modes == [0o777]


def test_a_killed_writes_draft_goes_and_a_live_ones_stays(tmp_path):
    script = "import os, pathlib, sys; from engine.files.atomic import replacing\n"
    script += "with replacing(pathlib.Path(sys.argv[1])) as draft: draft.write_text('half'); os._exit(9)"
    subprocess.run([sys.executable, "-c", script, tmp_path / "killed.csv"], cwd=Path(__file__).parents[3])
    assert len(list(tmp_path.glob(".*/draft.csv"))) == 1
    with replacing(tmp_path / "slow.csv") as draft:
        draft.write_text("slow")
        write(tmp_path / "quick.csv", "quick")
    assert sorted(each.name for each in tmp_path.glob("*.*")) == ["quick.csv", "slow.csv"]


@pytest.mark.skipif(sys.platform == "win32", reason="a draft is flushed only at its end there")
def test_a_flush_that_fails_on_the_way_keeps_the_earlier_file(save, monkeypatch):
    target, has_failed = save("earlier", "list.csv"), threading.Event()

    def failing_once(_descriptor):
        if not has_failed.is_set():
            has_failed.set()
            raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(os, "fsync", failing_once)
    with pytest.raises(InputError, match="Input/output error"), replacing(target) as draft:
        draft.write_text("later")
        with flushing(draft):
            has_failed.wait(10)
    assert target.read_text() == "earlier"
