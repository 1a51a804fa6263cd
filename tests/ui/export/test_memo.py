"""The memo, read back from its PDF."""

import re
import subprocess
import sys

import pytest
from pypdf import PdfReader

from ui.cli.commands import main

NAME = "Zoë's <b>3x3</b> -> Ελλάδα & co"
CHURN = ["--example", "churn"]
OPERATION = ["--base-rate", "0.03", "--volume", "50000", "--period", "month"]
OPTIONS = "Today: 0.5 capacity 400 today; <i>Care</i> & co: 0.7 capacity 400; Hire two more: 0.33 capacity 700"


@pytest.fixture
def memo(qapp, qtbot, tmp_path, monkeypatch):
    """Its first page, and the rest."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        assert main(["export", *map(str, words), "--to", "memo.pdf"]) == 0
        first, *rest = (" ".join(page.extract_text().split()) for page in PdfReader("memo.pdf").pages)
        return first, " ".join(rest)

    return run


def missing(texts, page):
    return [text for text in texts if text not in page]


def test_the_memo_holds_the_figures_as_text_and_vectors(memo):
    first, rest = memo(*CHURN, "--cutoff", "cheapest", "--model-version", NAME)
    figures = ["0.19 or more", "1,420 of 4,000", "490 of 734", "Really saves $2,220 at 80% success", "95% sure"]
    assert not missing([*figures, "tuned on these same rows", "This is a forecast", "$4,980"], first)
    assert not missing([NAME, "$15,450", "2,336", "15 ÷ (15 + 60)"], rest)
    assert not any(page.images for page in PdfReader("memo.pdf").pages)


def test_the_first_page_is_in_the_users_words_and_weighs_the_options(memo):
    words = ["--memo-title", NAME, "--author", "R&D", "--action", "Call", "--note", "One <br> ¶ Two"]
    first, _ = memo(*CHURN, "--cutoff", "0.33", "--capacity", "700", "--options", OPTIONS, *words)
    said = [NAME, "From R&D", "One <br> Two", "Call every customer that scores 0.33 or more.", "$2,163 better"]
    rows = ["Today 0.5 161 109 $2,817", "<i>Care</i> & co 0.7 38 25 $630 −$2,187", "0.33 484 255 $4,980 +$2,163"]
    assert not missing([*said, *rows, "Below 47.5% it loses.", "more capacity would cost is not counted"], first)


def test_a_policy_that_is_worse_than_todays_says_so(memo):
    first, _ = memo(*CHURN, "--cutoff", "0.7", "--options", "Now: 0.5 today")
    assert not missing(['$2,187 worse than today\'s policy, "Now"', "The figures point to another policy."], first)


def test_a_loan_memo_has_no_jargon_on_its_first_page_no_offer_and_no_split_case(memo):
    first, rest = memo("--example", "lending", "--cutoff", "cheapest", "--action", "Decline")
    assert not re.findall(r"(?i)precision|recall|AUC|false.positive|calibrat|interval", first)
    assert "Problem. The model is clearly worse at telling bad loans from good loans among Self-employed" in first
    assert not re.findall(r"pay for itself|it loses|\d\.\d (?:cases|applications|bad loans)", first + rest)
    assert "Self-employed weak 413 0.59" in rest


@pytest.mark.parametrize(("paper", "size"), [("A4", (595, 842)), ("letter", (612, 792))])
def test_long_texts_and_fifty_segments_flow_on_with_nothing_cut(memo, table, paper, size):
    source = table("score,label,g\n" + "".join(f"0.{n % 9},{n // 50 % 2},group{n % 50}x\n" for n in range(400)))
    note = " ".join(f"word{n}" for n in range(160))
    options = "; ".join(f"{'long name ' * 5}no{n}: 0.{n + 1} review 0.05" + " today" * (n == 1) for n in range(8))
    chosen = ["--segment", "g", "--miss-cost", "123456789", "--currency", "$", "--note", note, "--options", options]
    first, rest = memo(source, *chosen, "--paper", paper)
    body = (first + rest).partition("To make this memo again")[0]
    assert note in first
    assert not missing([*(f"group{n}x" for n in range(50)), *(f"no{n}" for n in range(8))], body)
    assert not re.findall(r"[−+$] |,\d{1,2}\b", body.partition("Methods")[0].partition("The detail")[0])
    assert {tuple(map(round, page.mediabox[2:])) for page in PdfReader("memo.pdf").pages} == {size}


def test_the_memos_rule_is_for_the_scores_as_they_came(memo, table):
    first, _ = memo(table("score,label\n9,1\n7,1\n6,0\n6,1\n6,1\n4,0\n1,0\n"), "--repaired")
    assert "scores 5 or more (0.5 once repaired). Flagged 5 of 7" in first
    first, _ = memo(table("score,label\n0.9,1\n0.8,1\n0.6,0\n"), "--power", "2")
    assert "scores 0.7 or more (0.5 once distorted). Flagged 2 of 3" in first


def test_the_memo_warns_of_a_capacity_that_holds_only_for_the_validation_rows(memo, table):
    rows = "0.9,1,{0}\n0.7,1,{0}\n0.1,0,{0}\n"
    source = table("score,label,part\n" + rows.format("validation") + rows.format("test"))
    first, rest = memo(source, "--split", "part", "--capacity", "2")
    assert "with the test cases the list has 4. If it is meant for both, set it to 1." in first
    assert "with the test rows it is 4" in rest


@pytest.mark.parametrize(
    ("words", "marks"),
    [
        ("--example first-look", ["Checked Both costs", "Open Cutoff chosen", "Open The team", "Problem Calibration"]),
        ("--example churn --cutoff 0 --capacity 9", ["Problem A baseline", "Problem The team", "Open Key segments"]),
        (
            "--example lending --cutoff really_cheapest",
            ["Checked Cutoff chosen", "Problem Key segments", "Open A planned"],
        ),
    ],
)
def test_the_checklist_is_marked_from_what_was_checked(memo, words, marks):
    first, rest = memo(*words.split())
    assert not missing(marks, rest)
    assert "Problem." in first


def test_a_memo_with_tiers_traces_its_total_and_owns_up_to_its_capacity(memo):
    first, rest = memo(*CHURN, "--review-cutoff", "0.19", "--capacity", "1000")
    assert "Really saves $9,095 at 80% success · 259 over capacity" in first
    assert "1,259 381 $6,295" in rest


def pasted_into_sh():
    text = "\n".join(page.extract_text() for page in PdfReader("memo.pdf").pages)
    command = re.search(r"(?ms)^cutline export.*?memo\.pdf$", text)[0]
    shown = subprocess.run(["sh"], input=f"cutline() {{ printf '%s\\0' \"$@\"; }}\n{command}\n".encode(), stdout=-1)
    return shown.stdout.decode().split("\0")[1:-3]


@pytest.mark.skipif(sys.platform == "win32", reason="it needs sh")
def test_the_memos_command_reproduces_it(memo, table):
    source = table("my  risk,state\n-0.9,>50K\n0.6,ok\n0.4,>50K\n0.7,ok\n0.8,unknown\n", "R&D.csv")
    columns = ["--score", "my  risk", "--label", "state", "--positive", ">50K", "--negative", "ok"]
    words = ["--memo-title", NAME, "--action", "Call", "--note", 'It\'s $5, `so` "100%". ¶ ' * 12, "--options", OPTIONS]
    before = memo(source, *columns, *words, "--lower-is-positive", "--hit-cost", "-2", "--currency", "$")
    assert memo(*pasted_into_sh()) == before


@pytest.mark.skipif(sys.platform == "win32", reason="it needs sh")
def test_the_command_names_a_folder_and_a_second_file_but_not_where_they_are(memo, tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts" / "part-0.csv").write_text("id,score\na,0.9\nb,0.2\nc,0.6\n")
    (tmp_path / "truth.csv").write_text("id,label\na,1\nb,0\nc,0\n")
    before = memo(tmp_path / "parts", "--labels", tmp_path / "truth.csv", "--id", "id")
    assert tmp_path.name not in "".join(before)
    assert pasted_into_sh()[0] == "parts"
    assert memo(*pasted_into_sh()) == before


@pytest.mark.skipif(sys.platform == "win32", reason="it needs sh")
@pytest.mark.parametrize("is_saved", [False, True])
def test_the_command_brings_back_the_operation(memo, table, is_saved):
    source = table(
        "score,label,amt,w\n" + "".join(f"0.{n % 10},{int(n % 10 > n % 7)},{n},{n % 3}\n" for n in range(99))
    )
    words = [source, "--amount", "amt", "--weight", "w", "--miss-cost", "1", "--action-cost", "3", *OPERATION]
    if is_saved:
        assert main(["export", *map(str, words), "--options", OPTIONS, "--to", "my work.cutline"]) == 0
    before = memo(*(["my work.cutline", "--action", "Call"] if is_saved else words))
    assert memo(*pasted_into_sh()) == before


def test_the_first_page_speaks_of_the_period(memo):
    first, _ = memo(*CHURN, *OPERATION, "--action", "Call", "--options", "Now: 0.7 today")
    said = ["Call about 995 of 50,000 customers a month", "loses about $4,230 a month", "about $3,020 a month worse"]
    assert not missing([*said, "Rests on 4,000 observed customers"], first)


def test_the_dialog_previews_the_words_and_keeps_them_as_one_step(app, tmp_path):
    app.press("Ctrl+E")
    app.named("action").setText("Call")
    app.named("note").setPlainText("x" * 2000)
    app.click("Save…")
    assert app.named("memo_preview")  # still open, since the note is too long
    app.named("note").setPlainText("Why & <b>how</b>")
    app.choose(app.named("paper"), "Letter")
    app.until(lambda: app.named("memo_preview").accessibleDescription().startswith("Call every customer"))
    app.click("Save…")
    app.name_file(tmp_path / "memo.pdf")
    page = PdfReader(tmp_path / "memo.pdf").pages[0]
    assert round(page.mediabox.width) == 612
    assert not missing(["Call which customers?", "Why & <b>how</b>"], " ".join(page.extract_text().split()))
    app.press("Ctrl+Z")
    assert (app.store.settings.memo.action, app.store.settings.memo.note) == ("", "")
