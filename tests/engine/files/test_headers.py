"""Which row is the header, and tables that run across."""

import pytest
import xlsxwriter

from engine.files.reading.preview import preview

SCORES = [0.9, 0.0, 0.4, 0.15, 1.0, 0.2, 0.75, 0.3, 0.8, 0.1, 0.6, 0.35]
LABELS = [1, 0, 1, 0, 1, 0, 0, 1, 1, 0, 1, 0]
NAMES = ["ana", "bo", "cy", "di", "ed", "flo", "gus", "hal", "ida", "jo", "kai", "lu"]


def rows(template):
    return [
        template.format(i=at + 1, p=f"{p:g}", q=f"{1 - p:g}", y=y, word=("no", "yes")[y], name=name)
        for at, (p, y, name) in enumerate(zip(SCORES, LABELS, NAMES, strict=True))
    ]


def is_right(cases):
    return (cases.scores.tolist(), cases.labels.tolist()) == (SCORES, LABELS)


@pytest.mark.parametrize(
    ("header", "template", "failed"),
    [
        ("item,faithfulness,ok", "q{i},{p},{y}", "q0,no response,0"),
        ("item,faithfulness,ok", "q{i},{p},{y}", "q0,SCORE_ERROR,error"),
        ("item,faithfulness,ok", "{name},{p},{word}", "zed,no score given,unknown"),
        ("item,faithfulness,ok", "{i},{p},{y}", "0,timeout,timeout"),
        ("wert,weg", "{p},{y}", "Fehler,1"),
        ("item,toxicity,ok,note", "{name},{p},{word},", "zed,refused,yes,low confidence"),
        (None, "q{i},{p},{y}", "q0,no response,0"),
        (None, "{name},{p},{word}", "zed,timeout,no"),
    ],
)
@pytest.mark.parametrize("place", [0, 1, 3])
def test_a_failed_case_is_no_header(read, header, template, failed, place):
    lines = rows(template)
    lines.insert(place, failed)
    cases = read("\n".join(filter(None, [header, *lines])))
    assert is_right(cases)
    assert cases.reading.score in (header or "column 2").split(",")
    assert [each.first_rows for each in cases.skipped] == [(place + 1 + bool(header),)]


@pytest.mark.parametrize(
    ("header", "template", "score"),
    [
        ("Churn,probability(0),probability(1)", "{y},{q},{p}", "probability(1)"),
        ("Churn,P(0),P(1)", "{word},{q},{p}", "P(1)"),
        ("Churn,0", "{y},{p}", "0"),
        ("Churn,1", "{word},{p}", "1"),
        ("0,Churn", "{p},{word}", "0"),
        (",0,1,Churn", "{i},{q},{p},{word}", "1"),
        ("name,2024,left", "{name},{p},{y}", "2024"),
        ("id,yes,score", "{i},{word},{p}", "score"),
    ],
)
@pytest.mark.parametrize("title", ["", "Results of May\n\n"])
def test_a_header_may_look_like_a_case(read, header, template, score, title):
    cases = read(title + "\n".join([header, *rows(template)]))
    assert (is_right(cases), cases.reading.score, cases.skipped) == (True, score, ())


@pytest.mark.parametrize(
    ("header", "template", "columns"),
    [
        ("customer,churned", "C{i},{word}", ("customer", "churned")),
        ("Outcomes of May\nwho;left", "{name};{word}", ("who", "left")),
        ("Outcomes,,\n,,\nwho,left,band", "{name},{word},Low", ("who", "left", "band")),
        ("customer,0", "C{i},{p}", ("customer", "0")),
        (",0", "{i},{p}", ("column 1", "column 2")),
        ("p(0),p(1)", "{q},{p}", ("p(0)", "p(1)")),
        ("", "{name},{word}", ("column 1", "column 2")),
    ],
)
def test_tables_that_lack_scores_or_labels(save, header, template, columns):
    shown = preview(save("\n".join([header, *rows(template)])), None)
    assert (shown.columns, len(shown.rows)) == (columns, len(SCORES))


def test_outcomes_with_no_number_in_them(read, save):
    outcomes = save("\n".join(["who,left", *rows("{name},{word}")]), "outcomes.csv")
    assert is_right(read("\n".join(["who,score", *rows("{name},{p}")]), labels=str(outcomes), id="who"))


@pytest.mark.parametrize(
    "lines",
    [
        [SCORES, LABELS],
        [["label", *rows("{word}")], ["score", *SCORES]],
        [["", *range(12)], ["y_true", *LABELS], ["y_prob", *SCORES]],
        [NAMES, SCORES, LABELS],
        [SCORES * 500, LABELS * 500],
    ],
)
def test_a_table_that_runs_across(refusal, lines, tmp_path):
    refusal("\n".join(",".join(map(str, cells)) for cells in lines), "one in each row", "Transpose")
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        for at, cells in enumerate(lines):
            sheet.write_row(at, 0, cells[:100])
    refusal(tmp_path / "a.xlsx", "one in each row")


def test_a_short_and_wide_table_does_not_run_across(read):
    text = "id,a,b,c,d,wert,weg\n1,0,1,0,1,1,1\n2,3,1,4,1,0.2,0\n"
    assert read(text, score="wert", label="weg").scores.tolist() == [1, 0.2]
