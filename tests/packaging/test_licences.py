import io
import os
import tarfile
from pathlib import Path

import numpy as np
import PySide6
import pytest
import python_calamine

from bootstrap.project import SetupError
from bundle.compiled_in import copy_notices, write_standard_texts
from bundle.licences import gather_licences
from bundle.target import Target


def test_licences_follow_the_files_that_are_carried(tmp_path):
    gather_licences([Path(np.__file__), Path(os.__file__)], Target(), tmp_path)
    assert "NumPy Developers" in (tmp_path / f"numpy {np.__version__}" / "LICENSE.txt").read_text(encoding="utf-8")
    assert "Open Font License" in (tmp_path / "Inter typeface" / "OFL.txt").read_text(encoding="utf-8")
    index = (tmp_path / "Contents.txt").read_text(encoding="utf-8").lower()
    assert ("\n  python" in index, "duckdb" in index) == (True, False)


def test_a_file_of_unknown_origin_stops_the_build(tmp_path):
    with pytest.raises(SetupError, match=r"libstray\.so"):
        gather_licences([tmp_path / "libstray.so"], Target(), tmp_path)


def test_code_of_others_in_qt_is_credited_with_its_licence(tmp_path):
    gather_licences([Path(PySide6.__file__)], Target(), tmp_path)
    texts = {file.stem: file.read_text(encoding="utf-8") for file in tmp_path.glob("PySide6*/*")}
    assert "Philip Hazel" in texts["Code of others in Qt"]
    assert "The FreeType Project" in texts["FTL"]
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in texts["LGPL-3.0-only"]
    assert "GNU GENERAL PUBLIC LICENSE" in texts["LGPL-3.0-only"]


def test_the_licences_that_a_bill_of_materials_names_get_their_texts(tmp_path):
    gather_licences([Path(python_calamine.__file__)], Target(), tmp_path)
    assert {"LICENSE", "MIT.txt", "Apache-2.0.txt"} <= {file.name for file in tmp_path.glob("python-calamine*/*")}


def test_a_licence_with_no_known_text_stops_the_build(tmp_path):
    with pytest.raises(SetupError, match="Homemade-1"):
        write_standard_texts(["(MIT OR Homemade-1) AND Zlib"], tmp_path)


def test_notices_are_taken_from_the_compiled_parts_of_a_source_archive(tmp_path):
    kept = ["db/third_party/zstd/LICENSE", "db/third_party/digest/NOTICES", "db/third_party/digest/LICENSE"]
    with tarfile.open(tmp_path / "db.tar.gz", "w:gz") as source:
        for name in [*kept, "db/tools/shell/LICENSE", "db/third_party/zstd/zstd.c"]:
            member = tarfile.TarInfo(name)
            member.size = len(name)
            source.addfile(member, io.BytesIO(name.encode()))
    copy_notices(tmp_path / "db.tar.gz", tmp_path / "out")
    assert sorted(file.read_text() for file in (tmp_path / "out").iterdir()) == sorted(kept)
