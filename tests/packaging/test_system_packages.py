"""Missing system packages, with a stand-in for the package manager."""

import os
import shutil
import socket
import sys

import pytest

from bootstrap.project import SetupError
from bootstrap.system_packages import provide
from ui.cli import desktop, display
from ui.cli.desktop import FOR_DRAWING, FOR_WAYLAND, FOR_X11, Dependency

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux leaves Qt's libraries to the system")

ABSENT = Dependency("libabsent.so.1", "libabsent1", "absent")
PRESENT = Dependency("libm.so.6", "libc6", "glibc")


@pytest.fixture
def add_program(tmp_path, monkeypatch):
    """The path holds only what is added, and the user is not root."""
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    copy = shutil.which("cp")
    monkeypatch.setenv("PATH", str(tmp_path))

    def add(name, script=""):
        (tmp_path / name).write_text(f"#!/bin/sh\ncp={copy}\n{script}\n")
        (tmp_path / name).chmod(0o755)

    return add


@pytest.mark.parametrize(
    ("manager", "ending"),
    [
        ("apt-get", "sudo apt-get install -y --no-install-recommends libabsent1"),
        ("dnf", "sudo dnf install -y 'libabsent.so.1()(64bit)'"),
        ("pacman", "sudo pacman -S --needed --noconfirm absent"),
        ("other", "your system's package manager."),
    ],
)
def test_without_the_right_it_names_the_command(add_program, manager, ending):
    add_program(manager)
    add_program("sudo", "exit 1")
    with pytest.raises(SetupError, match=r"lacks libabsent\.so\.1\. ") as refusal:
        provide((PRESENT, ABSENT))
    assert str(refusal.value).endswith(ending)


def test_with_the_right_it_installs(add_program, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    add_program("apt-get", f'if [ "$4" = tool-package ]; then $cp "$0" "{tmp_path}/tool"; fi')
    provide((Dependency("tool", "tool-package", "tool"),))
    assert shutil.which("tool")


@pytest.mark.parametrize(
    ("variables", "needs"),
    [
        ({}, ()),
        ({"DISPLAY": ":0"}, FOR_DRAWING + FOR_X11),
        ({"DISPLAY": ":0", "WAYLAND_DISPLAY": "live"}, FOR_DRAWING + FOR_WAYLAND),
        ({"DISPLAY": ":0", "WAYLAND_DISPLAY": "stale"}, FOR_DRAWING + FOR_X11),
        ({"WAYLAND_DISPLAY": "stale", "QT_QPA_PLATFORM": "wayland;xcb"}, ()),
        ({"DISPLAY": ":0", "QT_QPA_PLATFORM": "offscreen"}, FOR_DRAWING),
    ],
)
def test_only_this_desktops_libraries_are_asked_for(monkeypatch, tmp_path, variables, needs):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", variables)
    with socket.socket(socket.AF_UNIX) as live, socket.socket(socket.AF_UNIX) as stale:
        live.bind("live")
        live.listen()
        stale.bind("stale")
        assert desktop.for_this_desktop() == needs


def test_the_program_names_a_missing_librarys_package_instead_of_aborting(add_program, monkeypatch):
    add_program("apt-get")
    monkeypatch.setattr(os, "environ", {"DISPLAY": ":0", "PATH": os.environ["PATH"]})
    monkeypatch.setattr(desktop, "FOR_DRAWING", ())
    monkeypatch.setattr(desktop, "FOR_X11", (PRESENT, ABSENT))
    assert display.why_no_display().endswith("sudo apt-get install -y --no-install-recommends libabsent1")


def test_a_stale_wayland_display_is_no_display(monkeypatch, tmp_path):
    monkeypatch.setattr(os, "environ", {"WAYLAND_DISPLAY": "gone", "XDG_RUNTIME_DIR": str(tmp_path)})
    assert "no display" in display.why_no_display()
