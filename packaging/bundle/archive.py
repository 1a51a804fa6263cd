"""Zips that keep the right to run, and their checksums."""

import hashlib
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path


def pack(folder: Path, zipped: Path) -> Path:
    if sys.platform == "darwin":  # an .app is signed with its symbolic links, which zipfile would follow
        subprocess.run(["ditto", "-c", "-k", "--keepParent", folder, zipped], check=True)
    else:
        shutil.make_archive(str(zipped.with_suffix("")), "zip", folder.parent, folder.name)
    return zipped


def unpack(zipped: Path, folder: Path) -> None:
    """As a file manager does."""
    if sys.platform == "darwin":
        subprocess.run(["ditto", "-x", "-k", zipped, folder], check=True)
    else:
        with zipfile.ZipFile(zipped) as contents:
            for member in contents.infolist():
                Path(contents.extract(member, folder)).chmod(member.external_attr >> 16 & 0o777)


def write_checksum(zipped: Path) -> None:
    """In the form that `sha256sum --check` reads."""
    with zipped.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    zipped.with_name(f"{zipped.name}.sha256").write_bytes(f"{digest}  {zipped.name}\n".encode())
