"""The read-me beside the program."""

from pathlib import Path

from bootstrap.project import VERSION
from bundle.target import PROGRAMS

_STARTING = {
    "windows": """\
Unpack the whole zip (right-click it, Extract All), then double-click Cutline.exe.
The program is not signed. If Windows says "Windows protected your PC", choose
More info, then Run anyway. Keep the _internal folder beside the program.""",
    "linux": """\
Unpack the whole zip, then double-click Cutline, or run ./Cutline in a terminal.
If it may not run, copy the folder off the USB stick and run: chmod +x Cutline
Keep the _internal folder beside the program.""",
    "macos": """\
Unpack the zip, then double-click Cutline. The app is not notarized. If macOS
refuses it, choose Open Anyway in System Settings, Privacy & Security.""",
}
_SETTINGS = {
    "windows": r"%LOCALAPPDATA%\Cutline",
    "linux": "~/.config/Cutline",
    "macos": "~/Library/Preferences/Cutline",
}


def write_readme(folder: Path, system: str, work: Path | None) -> None:
    console = PROGRAMS[system][1] if system == "windows" else f"./{PROGRAMS[system][1]}"
    opening = f'the saved work "{work.stem}"' if work else "an example"
    text = f"""\
Cutline {VERSION}
See what a classifier's threshold does, and choose one.

{_STARTING[system]}

It opens on {opening}. Drag the line across the dots.
Learn teaches the ideas, Open reads your own scores and labels, and Help has the guides.
It needs no installation and no admin rights, and never uses the network.

In a terminal:
  {console} report scores.csv
  {console} export scores.csv --to memo.pdf
  {console} --help

Settings and the log are kept in {_SETTINGS[system]}.
To remove Cutline, delete that folder and this one.

Cutline uses Qt and PySide6 under the GNU LGPL, version 3. The Licences folder
has the terms of these and of all else that it carries.
"""
    (folder / "Read me.txt").write_text(text, encoding="utf-8", newline="\r\n" if system == "windows" else "\n")
