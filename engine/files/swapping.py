"""This module replaces a file, and keeps its owner, access list and extended attributes."""

import ctypes
import os
import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path

_PAUSES_S = (0.05, 0.1, 0.2, 0.4, 0.8)
_HELD = (5, 32, 33, 1175, 1176, 1177)
"""What Windows answers while another program, such as a virus scanner or OneDrive, has one of the files open."""
_NOT_SUPPORTED = (1, 50, 87)
_IGNORE_MERGE_ERRORS = 2
_ACL_AND_ATTRIBUTES = 1 | 4
_ACCESS_LIST = "system.posix_acl_access"


def swap_in(draft: Path, target: Path) -> None:
    """`draft` is a file or a folder. What it replaces may be left beside it, and is put back after a failure."""
    earlier = draft.with_name("earlier")
    _copy_rights(target, draft)
    try:
        for pause in _PAUSES_S:
            try:
                return _swap(draft, target, earlier)
            except OSError as error:
                if getattr(error, "winerror", None) not in _HELD:
                    raise
            time.sleep(pause)
        return _swap(draft, target, earlier)
    finally:
        if earlier.exists() and not target.exists():
            earlier.rename(target)


def _swap(draft: Path, target: Path, earlier: Path) -> None:
    if sys.platform == "win32" and target.is_file():
        try:
            return _replace_file(draft, target, earlier)
        except OSError as error:
            if error.winerror not in _NOT_SUPPORTED:  # as on some network disks, which keep no access list
                raise
    if draft.is_dir() and target.is_dir():
        target.rename(earlier)  # a folder cannot be renamed over another
    draft.replace(target)
    return None


def _replace_file(draft: Path, target: Path, earlier: Path) -> None:
    """Without a name for the earlier file, Windows may delete it and still fail."""
    if sys.platform == "win32":
        replace_file = ctypes.WinDLL("kernel32", use_last_error=True).ReplaceFileW
        if not replace_file(str(target), str(draft), str(earlier), _IGNORE_MERGE_ERRORS, None, None):
            raise ctypes.WinError(ctypes.get_last_error())


def _copy_rights(earlier: Path, draft: Path) -> None:
    with suppress(OSError):  # there is no earlier file, or the disk knows no rights
        status = earlier.stat()
        with suppress(OSError):
            _copy_attributes(earlier, draft)
        if sys.platform != "win32":
            for owner in ((-1, status.st_gid), (status.st_uid, -1)):
                with suppress(PermissionError):
                    os.chown(draft, *owner)
        shutil.copymode(earlier, draft)


def _copy_attributes(earlier: Path, draft: Path) -> None:
    if sys.platform == "darwin":
        ctypes.CDLL(None).copyfile(bytes(earlier), bytes(draft), None, _ACL_AND_ATTRIBUTES)
    elif sys.platform == "linux":
        with suppress(OSError):
            os.removexattr(draft, _ACCESS_LIST)  # its folder's, which may let in more people than the earlier file did
        for name in os.listxattr(earlier):
            with suppress(OSError):  # some are the system's alone to set
                os.setxattr(draft, name, os.getxattr(earlier, name))
