"""The manual's commands run, its links lead somewhere, and its guides open from Help."""

import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtTest import QTest

from engine.assets import MANUAL
from engine.release import RELEASE
from engine.text import catalogue
from ui.cli.commands import main
from ui.qt import follow_language
from ui.shell.speech import speak
from ui.wording.guides import GUIDES
from ui.wording.languages import SHIPPED

PAGES = sorted([*MANUAL.glob("*.md"), MANUAL.parent / "README.md", MANUAL.parent / "CHANGELOG.md"])


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def month(seed, size=600):
    random = np.random.default_rng(seed)
    scores = random.beta(1.5, 4, size).round(3)
    return scores, (random.random(size) < scores).astype(int), random.integers(5, 500, size)


@pytest.fixture
def tables(tmp_path, monkeypatch):
    """The files that the manual's examples speak of."""
    monkeypatch.chdir(tmp_path)
    later = month(1)
    for name, header, columns in (
        ("scores", "score,left,amount", month(0)),
        ("october", "score", later[:1]),
        ("outcomes", "left", later[1:2]),
    ):
        rows = (",".join(map(str, row)) for row in zip(range(600), *columns, strict=True))
        Path(f"{name}.csv").write_text("\n".join([f"customer,{header}", *rows]))


@pytest.mark.parametrize("page", [each for each in PAGES if blocks(each, "sh")], ids=lambda page: page.name)
def test_each_command_runs_and_writes_what_it_names(page, tables, qapp, capsys):
    for line in "".join(blocks(page, "sh")).splitlines():
        program, *words = shlex.split(line)
        assert (program, main(words)) == ("cutline", 0), capsys.readouterr().err
        assert Path(words[-1]).stat().st_size if "--to" in words else "AUC" in capsys.readouterr().out, line


def test_the_python_example_flags_the_high_scores(tables):
    scores, labels, _ = month(0)
    names = {"scores": scores, "labels": labels}
    exec("".join(blocks(MANUAL / "command-line.md", "python")), names)
    assert names["flags"].tolist() == (scores >= names["decision"].cutoff).tolist()
    assert 0 < names["flags"].sum() < len(scores)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {"", *(re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings)}


def test_each_link_leads_to_a_file_and_a_heading_and_each_page_is_listed():
    broken = []
    for page in PAGES:
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, name, anchor))
    assert broken == []
    readme = (MANUAL.parent / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in MANUAL.glob("*.md") if f"docs/{page.name}" not in readme] == []


def test_each_picture_is_there_in_each_language():
    english = sorted(each.name for each in (MANUAL / "images" / "en").iterdir())
    for language in SHIPPED.glob("*.po"):
        assert sorted(each.name for each in (MANUAL / "images" / language.stem).iterdir()) == english


def click_link(pages, words):
    cursor = pages.document().find(words)
    cursor.setPosition(cursor.selectionStart() + 2)
    pages.setTextCursor(cursor)
    at = pages.cursorRect().center() + QPoint(1, 0)
    QTest.mouseClick(pages.viewport(), Qt.MouseButton.LeftButton, pos=at)


def test_help_opens_the_guide_to_the_mode_in_use_and_follows_its_links(app):
    app.press("Ctrl+L", "Shift+F1")
    guides = app.top()
    assert guides.pages.toPlainText().startswith("Teach a class")
    click_link(guides.pages, "lessons and marks")
    assert guides.pages.toPlainText().startswith("Lessons and marks")
    app.click("Back")
    assert guides.pages.toPlainText().startswith("Teach a class")
    QTest.mouseClick(guides.tabs, Qt.MouseButton.LeftButton, pos=guides.tabs.tabRect(2).center())
    assert guides.pages.toPlainText().startswith("Make an explainer")


def test_a_guide_and_its_pictures_follow_the_language(launch):
    speak("de", is_clinical=False)
    try:
        app = launch()
        app.press("Shift+F1")
        pages = app.top().pages
        shown = QImage(pages.loadResource(QTextDocument.ResourceType.ImageResource, QUrl("images/en/memo.png")))
        german = QImage(str(MANUAL / "images" / "de" / "memo.png"))
        assert "Trennwert" in pages.toPlainText()
        assert "cutoff" not in pages.toPlainText()
        assert shown == german.scaledToWidth(shown.width(), Qt.TransformationMode.SmoothTransformation)
    finally:
        catalogue.use(catalogue.ENGLISH)
        follow_language()


def test_each_guide_is_short_and_illustrated():
    for guide in GUIDES:
        text = guide.read_text(encoding="utf-8")
        assert (len(text.split()) < 700, "](images/en/" in text) == (True, True)


def test_the_command_and_the_changelog_name_the_release(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == f"Cutline {RELEASE}\n"
    assert f"## {RELEASE}\n" in (MANUAL.parent / "CHANGELOG.md").read_text(encoding="utf-8")
