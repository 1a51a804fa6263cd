"""The launcher: what it installs, how often, and what it says when it cannot."""

import json
import re
import runpy
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from bootstrap import environment
from bootstrap.project import CONSTRAINTS, ROOT, SetupError, requirements

LAUNCH = ROOT / "packaging" / "launch.py"


def launch(folder, *words):
    """With this Python in place of .venv, so that nothing is installed."""
    script = (
        f"import sys; sys.path.insert(0, {str(LAUNCH.parent)!r}); from bootstrap import commands; "
        "commands.prepared = lambda *_: sys.executable; import launch; sys.exit(launch.main())"
    )
    return subprocess.run([sys.executable, "-c", script, *words], cwd=folder, capture_output=True, text=True)


def write_wheel(folder, version):
    with zipfile.ZipFile(folder / f"sample-{version}-py3-none-any.whl", "w") as wheel:
        info = f"sample-{version}.dist-info"
        wheel.writestr("sample.py", f"print({version})")
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: sample\nVersion: {version}\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{info}/RECORD", "")


def test_paths_are_the_callers_and_only_the_json_is_printed(tmp_path):
    (tmp_path / "my scores.csv").write_text("score,label\n0.2,0\n0.7,1\n0.9,1\n")
    assert json.loads(launch(tmp_path, "report", "my scores.csv", "--json").stdout)["positives"] == 2


def test_the_exit_code_is_the_programs(tmp_path):
    assert launch(tmp_path, "report", "absent.csv").returncode == 2


def test_an_old_python_is_told_so(monkeypatch, capsys):
    main = runpy.run_path(str(LAUNCH))["main"]
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 10, 4))
        assert main() == 1
    assert "needs 3.11 or later" in capsys.readouterr().err


def test_a_python_without_venv_is_given_the_command(tmp_path, monkeypatch):
    monkeypatch.setattr(environment, "find_spec", lambda name: name != "ensurepip")
    with pytest.raises(SetupError, match=r"apt-get install python3\.\d+-venv"):
        environment.prepared(tmp_path / "venv", [])


def test_it_installs_once_and_again_when_a_pin_changes(tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", tmp_path.as_uri())
    pins = tmp_path / "pins.txt"

    def installed_with(version):
        pins.write_text(f"sample=={version}\n")
        python = environment.prepared(tmp_path / "venv", ["sample"], pins)
        return int(subprocess.check_output([python, "-m", "sample"]))

    write_wheel(tmp_path, 1)
    assert installed_with(1) == 1
    printed = capfd.readouterr()
    assert (printed.out, "Installing" in printed.err) == ("", True)
    assert (installed_with(1), capfd.readouterr().err) == (1, "")
    with pytest.raises(SetupError, match="no ready-made sample for Python"):
        installed_with(2)
    write_wheel(tmp_path, 2)
    assert installed_with(2) == 2


def test_a_package_with_only_its_source_is_never_built(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", tmp_path.as_uri())
    (tmp_path / "sample-1.tar.gz").write_text("pip would fail on this in other words")
    (tmp_path / "pins.txt").write_text("")
    with pytest.raises(SetupError, match="no ready-made sample"):
        environment._install(Path(sys.executable), ["sample"], tmp_path / "pins.txt")


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("WARNING: Retrying (Retry(total=0))\nERROR: No matching distribution found for numpy", "needs the network"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("OSError: [Errno 13] Permission denied: 'lib'", "cannot be written"),
    ],
)
def test_a_failed_install_names_its_cause(said, cause):
    assert cause in environment.cause_of(said)


def test_every_requirement_has_an_exact_pin():
    def name_in(line):
        return re.match(r"[\w.-]+", line)[0].lower().replace("_", "-")

    pins = [line for line in CONSTRAINTS.read_text().splitlines() if not line.startswith("#")]
    assert [pin for pin in pins if not re.fullmatch(r"[\w.-]+==[\w.]+(; python_version .*)?", pin)] == []
    assert set(map(name_in, requirements("test", "video", "bundle"))) <= set(map(name_in, pins))
