"""The steps of a build that need no PyInstaller. CI runs the whole build."""

import hashlib
import os
import sys

import numpy as np
import pytest
from PIL import Image

from bootstrap.project import SetupError
from bundle import __main__ as building
from bundle import archive, contents
from bundle.freezing import App
from bundle.icon import draw_icon
from bundle.target import Target

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="uses a shell script as the app")


def app_that(script, folder):
    (folder / "Cutline").mkdir(parents=True)
    (folder / "Cutline" / "Cutline").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "Cutline" / "Cutline").chmod(0o755)
    return folder / "Cutline"


@on_linux
def test_a_zip_keeps_the_right_to_run_and_has_a_checksum(tmp_path):
    zipped = archive.pack(app_that("", tmp_path), tmp_path / "Cutline-1.0.zip")
    archive.unpack(zipped, tmp_path / "out")
    archive.write_checksum(zipped)
    assert os.access(tmp_path / "out" / "Cutline" / "Cutline", os.X_OK)
    digest = hashlib.sha256(zipped.read_bytes()).hexdigest()
    assert (tmp_path / "Cutline-1.0.zip.sha256").read_text() == f"{digest}  Cutline-1.0.zip\n"


@on_linux
@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("echo no plugin >&2; exit 3", "ended with 3:\nno plugin"),
        ("""echo '{"errors": ["a tab broke"]}' > "$2" """, "a tab broke"),
        ("python3 --version", "ended with 127"),
        (': > "$0.log" || exit 4', "Permission denied"),
    ],
)
def test_an_app_that_fails_its_trial_is_not_shipped(tmp_path, monkeypatch, script, complaint):
    monkeypatch.setattr(building, "ROOT", tmp_path)
    monkeypatch.setattr(building, "freeze", lambda *_: App(app_that(script, tmp_path), []))
    monkeypatch.setattr(building, "gather_licences", lambda *_: None)
    monkeypatch.setattr(Target, "folder", tmp_path)
    monkeypatch.setattr(Target, "prepare", lambda _: None)
    with pytest.raises(SetupError, match=complaint):
        building.build(Target(), None)
    assert not (tmp_path / "dist").exists()


@pytest.mark.parametrize("kind", ["png", "ico", "icns"])
def test_the_icon_is_drawn_for_each_system(tmp_path, kind):
    draw_icon(tmp_path / f"icon.{kind}")
    with Image.open(tmp_path / f"icon.{kind}") as icon:
        pixels = np.asarray(icon.convert("RGBA"))
    assert len(pixels) >= 256
    assert (pixels[0, 0, 3], pixels[len(pixels) // 2, len(pixels) // 2, 3]) == (0, 255)


@pytest.mark.parametrize(
    ("name", "is_carried"),
    [
        ("libxcb-cursor.so.0", True),
        ("numpy.libs/libgfortran-040039e1.so.5.0.0", True),
        ("msvcp140.dll", True),
        ("libstdc++.so.6", False),
        ("libglib-2.0.so.0", False),
        ("ucrtbase.dll", False),
        ("PySide6/Qt/translations/qt_de.qm", False),
    ],
)
def test_what_every_desktop_has_is_left_out(name, is_carried):
    assert contents.is_carried(name, "", "BINARY") == is_carried
