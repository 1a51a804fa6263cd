"""Replaces the usual hook, which would carry all 30 MB of Babel's data."""

from pathlib import Path

from PyInstaller.config import CONF

from bundle.locales import write_trimmed

_folder = Path(CONF["workpath"], "babel-data")
write_trimmed(_folder)

hiddenimports = ["babel.dates", "babel.localedata", "babel.numbers", "babel.plural"]  # its pickles name them
datas = [(str(_folder), "babel")]
