"""The memo, read back from its PDF."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

from ui.cli.commands import main

NAME = "Zoë's <b>3x3</b> -> Ελλάδα & co"
CHURN = ["--example", "churn"]
EXAMPLES = Path(__file__).parents[3] / "assets" / "examples"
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


def sums(text):
    return [int(each.replace(",", "")) for each in re.findall(r"\$(\d[\d,]*\d)", text)]


def test_the_memo_holds_the_figures_as_text_and_vectors(memo):
    first, rest = memo(*CHURN, "--model-version", NAME)
    figures = ["0.19 or more", "1,420 of 4,000", "490 of 734", f"Cost of acting ${930 * 15:,}", "This is a forecast"]
    dots = ["1 dot = 10 customers", "Leavers", "Stayers", "flagged →"]
    assert not missing([*figures, *dots, f"0.19 1,420 490 930 ${244 * 60 + 930 * 15:,}"], first)
    assert not missing([NAME, f"${490 * 60 - 930 * 15:,}", "2,336", "15 ÷ (15 + 60)"], rest)
    assert not any(page.images for page in PdfReader("memo.pdf").pages)


def test_the_tiles_keep_to_their_place_above_the_assumptions(memo):
    memo(*CHURN)
    heights = {}

    def note(text, place, line, *_):
        heights.setdefault(" ".join(text.split()), line[5] * place[3] + place[5])

    PdfReader("memo.pdf").pages[1].extract_text(visitor_text=note)
    downwards = [heights[text] for text in ("Missed", "244", "Rightly skipped", "2,336", "Assumptions")]
    assert downwards == sorted(downwards, reverse=True)


@pytest.mark.parametrize(
    "words",
    [
        "--example churn",
        "--example churn --cutoff 0.7",
        "--example churn --cutoff cheapest --review-cutoff 0.1",
        "--example lending --options Now:0.5~today",
        "--example invoices",
    ],
)
def test_the_first_page_leads_with_the_reports_one_saving(memo, run, words):
    words = [word.replace("~", " ") for word in words.split()]
    first, _ = memo(*words)
    advised = run("report", *words, "--json")["recommendation"]
    lead = re.search(r"\? (.*?) Likely range", first)[1]
    assert lead in " ".join(run("report", *words).split())
    assert sums(lead) == [advised["expected_saving"]]
    assert not re.findall(
        r"(?i)sav\w+[^.]*\$", first.partition("The saving is after this cost.")[2].partition("Option ")[0]
    )
    assert "Saving" not in first and "against today" not in first

    low, high = sums(re.search(r"Likely range: (.*?) \(", first)[1])
    assert low <= advised["saving_interval"][0] < advised["expected_saving"] < advised["saving_interval"][1] <= high
    assert all(len(str(figure).rstrip("0")) <= 2 for figure in (low, high, *sums(lead)))


@pytest.mark.parametrize("example", sorted(path.stem for path in EXAMPLES.glob("*.toml")))
def test_the_decision_fits_on_the_shorter_paper(memo, example):
    assert memo("--example", example, "--paper", "letter")[1].startswith("The detail")


def test_the_first_page_is_in_the_users_words_and_weighs_the_options(memo):
    words = ["--memo-title", NAME, "--author", "R&D", "--action", "Call", "--note", "One <br> ¶ Two"]
    first, _ = memo(*CHURN, "--cutoff", "0.33", "--capacity", "700", "--options", OPTIONS, *words)
    said = [NAME, "From R&D", "One <br> Two", "Call each customer that scores 0.33 or more."]
    rows = [
        f"{cutoff} {caught + wasted} {caught} {wasted} ${(734 - caught) * 60 + wasted * 15:,}"
        for cutoff, caught, wasted in ((0.5, 109, 52), (0.7, 25, 13), (0.33, 255, 229))
    ]
    assert not missing([*said, *rows, "<i>Care</i> & co", "more capacity would cost is not counted"], first)


def test_another_cutoff_than_the_recommended_one_is_priced_at_the_top(memo):
    first, _ = memo(*CHURN, "--cutoff", "0.7")
    extra = (490 - 25) * 60 - (930 - 13) * 15
    top, _, rule = first.partition("The proposed rule")
    assert f"another rule than the recommended one. On the past customers it costs ${extra:,} more." in top
    assert "Use a cutoff of 0.19." in top and rule.startswith(" Flag each customer that scores 0.7 or more.")
    assert "another rule" not in memo(*CHURN)[0]


def test_a_lender_reads_who_passes_and_what_declining_costs(memo, table):
    groups = {"550,1,2000,North": 30, "550,0,2000,North": 20, "700,1,1000,South": 3, "700,0,1000,South": 147}
    source = table("credit,label,loan,region\n" + "".join(f"{row}\n" * size for row, size in groups.items()))
    columns = ["--score", "credit", "--lower-is-positive", "--amount", "loan", "--segment", "region"]
    costs = ["--miss-amount", "0.6", "--false-alarm-amount", "0.1", "--false-alarm-cost", "0", "--action-cost", "20"]
    first, rest = memo(source, *columns, *costs, "--currency", "$", "--action", "Decline", "--cutoff", "600")
    said = [
        "Decline each case that scores 600 or less.",
        f"Cost of acting ${20 * 200 + 50 * 20:,}",
        "75.0% of the cases pass unflagged. 2.0% of those are positives, against 16.5% of all.",
        "It catches fewer of the positives among region = South",
    ]
    assert not missing(said, first) and "or more" not in first
    assert not re.findall(r"(?<!region = )(?:North|South)", first + rest)
    assert not re.findall(r"(?i)live test|control group|success|works", first + rest)
    assert (first + rest).count("Every catch counts in full") == 1


def test_an_action_that_can_fail_gets_its_break_even_and_a_live_test(memo):
    first, rest = memo(
        *CHURN, "--cutoff", "0.33", "--false-alarm-cost", "0", "--action-cost", "15", "--success-share", "0.8"
    )
    assert not missing([f"Below {484 * 15 / (255 * 60):.1%} it loses.", "Only a live test"], first)
    assert "Open A planned live test" in rest and "counts in full" not in first


def test_an_expected_count_is_written_one_way(memo):
    first, _ = memo("--example", "invoices")
    assert not missing(["Flagged 429 of", "Avoided 145 of", "0.76 429 145 284"], first) and "144" not in first
    first, _ = memo(*CHURN, "--volume", "50000", "--required-recall", "0.8", "--cutoff", "best_precision_at_recall")
    flagged = re.search(r"which flags (\S+) customers", first)[1]
    assert f"Flagged {flagged} of 50,000" in first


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
    assert "scores 5 or more. On the adjusted scores, that is the cutoff 0.5. Flagged 5 of 7" in first
    first, _ = memo(table("score,label\n0.9,1\n0.8,1\n0.6,0\n"), "--power", "2")
    assert "scores 0.7 or more. On the adjusted scores, that is the cutoff 0.5. Flagged 2 of 3" in first


def test_the_memo_holds_a_capacity_against_the_test_rows_too(memo, table):
    rows = "0.9,1,{0}\n0.7,1,{0}\n0.1,0,{0}\n"
    source = table("score,label,part\n" + rows.format("validation") + rows.format("test"))
    first, _ = memo(source, "--split", "part", "--capacity", "2")
    assert "The flagged cases exceed the capacity of 2 by 2." in first


@pytest.mark.parametrize(
    ("words", "marks"),
    [
        ("--example first-look", ["Checked Both costs", "Open Cutoff chosen", "Open The team", "Problem Calibration"]),
        ("--example churn --cutoff 0 --capacity 9", ["Problem A baseline", "Problem The team", "Open Key segments"]),
        (
            "--example lending --success-share 0.9",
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
    assert not missing(["It is 259 over the team's capacity.", f"${244 * 60 + 52 * 15 + 1259 * 5:,}"], first)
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
    first, _ = memo(*CHURN, *OPERATION, "--cutoff", "0.5", "--action", "Call", "--options", "Now: 0.7 today")
    assert f"Call {round(1500 * 109 / 734 + 48500 * 52 / 3266):,} of 50,000 customers a month" in first
    assert not missing(["a month more than today's policy", "Rests on 4,000 observed customers"], first)


def test_the_dialog_previews_the_words_and_keeps_them_as_one_step(app, tmp_path):
    app.press("Ctrl+E")
    app.named("action").setText("Call")
    app.named("note").setPlainText("x" * 2000)
    app.click("Save…")
    assert app.named("memo_preview")  # still open, since the note is too long
    app.named("note").setPlainText("Why & <b>how</b>")
    app.choose(app.named("paper"), "Letter")
    app.until(lambda: app.named("memo_preview").accessibleDescription().startswith("Call each customer"))
    app.click("Save…")
    app.name_file(tmp_path / "memo.pdf")
    page = PdfReader(tmp_path / "memo.pdf").pages[0]
    assert round(page.mediabox.width) == 612
    assert not missing(["Call which customers?", "Why & <b>how</b>"], " ".join(page.extract_text().split()))
    app.press("Ctrl+Z")
    assert (app.store.settings.memo.action, app.store.settings.memo.note) == ("", "")


@pytest.mark.parametrize(("clicks", "cutoff"), [([], 0.19), (["The cutoff in the window"], 0.5)])
def test_the_dialog_proposes_the_recommended_cutoff_unless_told_otherwise(app, tmp_path, clicks, cutoff):
    app.press("Ctrl+E")
    app.until(lambda: "0.19 or more" in app.named("memo_preview").accessibleDescription())
    for name in clicks:
        app.click(name)
    app.until(lambda: f"{cutoff} or more" in app.named("memo_preview").accessibleDescription())
    app.click("Save…")
    app.name_file(tmp_path / "memo.pdf")
    page = " ".join(PdfReader(tmp_path / "memo.pdf").pages[0].extract_text().split())
    assert f"scores {cutoff} or more" in page and ("another rule" in page) == bool(clicks)
    assert app.cutoff == cutoff


def test_closing_the_dialog_leaves_the_cutoff_where_it_was(app):
    app.press("Ctrl+E")
    app.until(lambda: "0.19 or more" in app.named("memo_preview").accessibleDescription())
    app.press("Esc")
    assert app.top() is app.window and app.cutoff == 0.5


def test_the_memo_names_only_the_costs_that_were_given(memo):
    first, _ = memo(*CHURN)
    assert "What the wrong flags cost." in first and "The action" not in first
    assert "The wrong flags and the reviews." in memo(*CHURN, "--review-cutoff", "0.1", "--review-cost", "9")[0]


def test_the_first_page_says_what_the_cost_of_a_catch_is_made_of(memo):
    first, rest = memo(*CHURN, "--action-cost", "5", "--success-share", "0.8")
    said = [
        "A miss costs $60. A wasted offer costs $20. A catch costs $17, and rightly skipping $0.",
        "Those costs include $5 for acting on each flag.",
        "A catch's cost includes a miss in the 20% where the action fails.",
    ]
    assert not missing([*said, "The action and its wrong flags."], first) and not missing(said, rest)


def test_a_saving_with_no_period_says_how_many_cases_it_is_for(memo):
    assert "The saving is for every 4,000 customers." in memo(*CHURN)[0]
    assert "The saving is for every 50,000 customers." in memo(*CHURN, "--volume", "50000")[0]
    assert "for every" not in memo(*CHURN, *OPERATION)[0]


def test_a_memo_with_no_costs_does_not_ask_its_reader_to_enter_them(memo):
    first, _ = memo("--example", "search")
    assert "Flag which results? No cutoff is recommended" in first and "enter" not in first


def test_two_small_rates_get_the_digits_that_tell_them_apart(memo):
    assert "0.284% of those are frauds, against 0.3% of all." in memo("--example", "fraud")[0]


def test_a_segments_own_rate_comes_before_that_of_the_rest(memo, table):
    groups = {"0.9,1,North": 40, "0.1,1,North": 60, "0.9,1,South": 90, "0.1,1,South": 10}
    groups |= {"0.1,0,North": 100, "0.1,0,South": 100}
    source = table("score,label,region\n" + "".join(f"{row}\n" * size for row, size in groups.items()))
    first, _ = memo(source, "--segment", "region")
    assert "It catches fewer of the positives among region = North (40.0% against 90.0%)." in first


def test_a_shift_goes_from_the_validation_rows_to_the_held_out_ones(memo, table):
    groups = {"0.9,1,validation": 100, "0.1,0,validation": 400, "0.9,1,test": 250, "0.1,0,test": 250}
    source = table("score,label,part\n" + "".join(f"{row}\n" * size for row, size in groups.items()))
    first, _ = memo(source, "--split", "part", "--miss-cost", "60", "--false-alarm-cost", "15")
    assert "The share of positives goes from 20.0% to 50.0%." in first


def test_the_detail_sets_a_losing_rule_against_doing_nothing(memo):
    _, rest = memo(*CHURN, "--cutoff", "0")
    everyone, nothing = (4000 - 734) * 15, 734 * 60
    said = [
        f"In all it costs ${everyone:,}, against ${nothing:,} for doing nothing.",
        f"Doing nothing costs ${nothing:,}. This policy does ${everyone - nothing:,} worse.",
    ]
    assert not missing(said, rest)
