"""One table, written in each way that people's tools write it."""

import gzip
import json
import os

import pytest

SCORES, LABELS = [0.9, 0.6, 0.4, 0.071], [True, False, True, False]
BODY = "0.9,1\n0.6,0\n0.4,1\n0.071,0\n"
CLEAN = "score,label\n" + BODY
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
RECORDS = [{"score": score, "label": label} for score, label in zip(SCORES, LABELS, strict=True)]
JSON_LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)
ACCENTS = "score,label,né\n" + BODY.replace("\n", ",à €\n")

FORMS = {
    "clean": CLEAN,
    "pasted cells": CLEAN.replace(",", "\t").rstrip(),
    "spaces": CLEAN.replace(",", " "),
    "aligned": "   score  label\n0  0.900      1\n1  0.600      0\n2  0.400      1\n3  0.071      0\n",
    "bars": CLEAN.replace(",", "|"),
    "psql": " score | label\n-------+------\n" + BODY.replace(",", " | "),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": GERMAN,
    "decimal commas, no header": GERMAN.partition("\n")[2],
    "decimal commas and spaces": GERMAN.replace(";", " "),
    "quoted decimal commas": 'score,label\n"0,9",1\n"0,6",0\n"0,4",1\n"0,071",0\n',
    "both decimal marks": "score;label\n0,9;1\n0.6;0\n0,4;1\n0,071;0\n",
    "percentages": "score,label\n90%,1\n60 %,0\n40.0%,1\n7.1%,0\n",
    "French percentages": "score;label\n90\u00a0%;1\n60\u202f%;0\n40,0 %;1\n7,1%;0\n",
    "exponents": "score,label\n9E-1,1.0e+00\n+.6,0.0\n4e-01,1\n7.1e-2,-0\n",
    "kept as text": 'score,label\n"=""0.9""",1\n\'0.6,0\n0.4,\'1\n0.071,"=""0"""\n',
    "UTF-8": ACCENTS,
    "UTF-8 with a mark": ACCENTS.encode("utf-8-sig"),
    "UTF-16": ACCENTS.encode("utf-16"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-le"),
    "Windows-1252": ACCENTS.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "CR CR LF": CLEAN.replace("\n", "\r\r\n"),
    "mixed line ends": "score,label\r\n0.9,1\n0.6,0\r0.4,1\r\n0.071,0",
    "sep line": "sep=;\n" + GERMAN,
    "title": "Scores for Q3, by model 2\n\n" + CLEAN,
    "padded title": "Model scores;\n;\n" + GERMAN + ";\n;\n",
    "title of two cells": "Report,Third quarter\n" + CLEAN,
    "title that names a role": "Scores;Q3;\nnr;wert;weg\n" + "".join(f"k;{row}\n" for row in GERMAN.split()[1:]),
    "title with commas": "Scores, model A, third quarter\n" + "wert,weg\n" + BODY,
    "title with a quote": 'The 5" model\n' + CLEAN,
    "title, no header": "Scores\n" + BODY,
    "comments": "# model: trees\n# seed: 1\n" + CLEAN,
    "empty rows": "\n\nscore,label\n\n0.9,1\n , \n0.6,0\n  \n0.4,1\n,\n0.071,0\n\n\n",
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "delimiter after each row": "score,label\n" + BODY.replace("\n", ",\n"),
    "delimiter after the header": "score,label,\n" + BODY,
    "no header": BODY,
    "no header, label first": "1 0.9\n0 0.6\n1 0.4\n0 0.071\n",
    "no header, with ids": "a,0.9,yes\nb,0.6,no\nc,0.4,yes\nd,0.071,no\n",
    "numpy's header": "# score label\n" + BODY.replace(",", " "),
    "numpy's header with commas": "# " + CLEAN,
    "R's short header": '"score" "label"\n"1" 0.9 1\n"2" 0.6 0\n"7" 0.4 1\n"4" 0.071 0\n',
    "R's short header with commas": "score,label\na,0.9,1\nb,0.6,0\nc,0.4,1\nd,0.071,0\n",
    "R's write.csv2": '"";"score";"label"\n"1";0,9;TRUE\n"2";0,6;FALSE\n"3";0,4;TRUE\n"4";0,071;FALSE\n',
    "pandas' index": "Unnamed: 0,,p,y\n7,0,0.9,1\n2,1,0.6,0\n5,2,0.4,1\n3,3,0.071,0\n",
    "pandas' numbered columns": ",0,1\n0,0.9,1\n1,0.6,0\n2,0.4,1\n3,0.071,0\n",
    "numbered columns, no index": "0,1\n0.9,1.0\n0.6,0.0\n0.4,1.0\n0.071,0.0\n",
    "repeated names": "score,label,score,label\n" + BODY.replace("\n", ",0.5,1\n"),
    "stray spaces": " Score , LABEL \n 0.9 , 1\n0.6\u00a0,0 \n0.4,\t1\n0.071 , 0\n",
    "quotes after spaces": 'score,  "label",  note\n' + BODY.replace("\n", ',  "a, b"\n'),
    "all quoted": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
    "line breaks in cells": 'score,label,"my\nnote"\n' + BODY.replace("\n", ',"one, two\n\nthree, ""4"", five"\n'),
    "backslash escapes": "note,score,label\n" + "".join(f'"a \\"b\\", c",{row}\n' for row in BODY.split()),
    "hash in a cell": "id,score,label\n" + "".join(f"#{row[2]},{row}\n" for row in BODY.split()),
    "gzip": gzip.compress(GERMAN.encode("utf-16")),
    "JSON Lines": JSON_LINES,
    "JSON Lines, gzipped": gzip.compress(JSON_LINES.replace("\n", "\r\n\r\n").encode()),
    "JSON array": json.dumps(RECORDS),
    "JSON array, indented, UTF-16": json.dumps(RECORDS, indent=2).encode("utf-16"),
    "JSON objects, indented": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "JSON pairs": json.dumps([list(record.values()) for record in RECORDS]),
    "nested JSON": json.dumps([{"y": row["label"], "p": [1 - row["score"], row["score"]]} for row in RECORDS]),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_cases(read, form):
    cases = read(FORMS[form])
    assert (cases.scores.tolist(), cases.labels.tolist()) == (SCORES, LABELS)
    assert sum(each.rows for each in cases.skipped) == (form == "psql")
    notices = {"line breaks in cells": ["line_breaks"], "Windows-1252": ["guessed_encoding"]}
    assert [notice.code for notice in cases.notices] == notices.get(form, [])


ODD_NAMES = ["r[1].csv", "it's {a} 100%.txt", "label=1/r.csv", "données.gz", "~r.parquet", "no ending"]


@pytest.mark.parametrize("name", ODD_NAMES + ["r*.csv", "r?.csv", "a\\[b].csv"] * (os.name == "posix"))
def test_any_file_or_folder_name(read, save, name):
    save("score,label\n0.5,1\n", "r1.csv")
    cases = read(save(CLEAN, name))
    assert (cases.scores.tolist(), cases.labels.tolist()) == (SCORES, LABELS)
    assert cases.name == name.rpartition("/")[2]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(read, encoding):
    text = "score,label\n" + "0.25,reste\n" * 60_000 + "0.5,résilié\n"
    assert read(text.encode(encoding), positive="résilié").labels.sum() == 1


@pytest.mark.parametrize(("head", "row"), [("score,label\n", "{},{}\n"), ("", '{{"score":{},"label":{}}}\n')])
def test_decimals_after_many_whole_numbers_are_not_rounded(read, head, row):
    cases = read(head + row.format(3, 0) * 31_000 + row.format(0.30000000000000004, 1))
    assert (cases.scores[-1], cases.labels.sum()) == (0.30000000000000004, 1)


@pytest.mark.parametrize(
    ("cells", "scores"),
    [
        (["1,234.5", "−2.5", "$12.00"], [1234.5, -2.5, 12]),
        (["1.234,5", "2,5", "1 000,25"], [1234.5, 2.5, 1000.25]),
        (["1,234", "0,125", "12,500"], [1.234, 0.125, 12.5]),
        (["1.234", "2.125", "12.500"], [1.234, 2.125, 12.5]),
        (["1,234", "1,234,567", "12"], [1234, 1234567, 12]),
    ],
)
def test_a_column_settles_its_own_marks(read, cells, scores):
    assert read("score\tlabel\n" + "".join(f"{cell}\t1\n" for cell in cells)).scores.tolist() == scores


@pytest.mark.parametrize("cell", ["1,234", "1.250"])
def test_a_mark_that_reads_two_ways_is_refused(refusal, cell):
    refusal(f"score;label\n{cell};1\n987;0\n", cell, "thousands")


@pytest.mark.parametrize("text", ["score,label\n0,9,1\n0,6,0\n", "id,score,label\n1,0,9,1\n2,0,6,0\n"])
def test_bare_decimal_commas_are_not_taken_for_row_names(refusal, text):
    refusal(text, "decimal commas")


def test_doubt_about_the_first_rows_is_told(read):
    assert [notice.code for notice in read("0,1\n" + BODY).notices] == ["no_header"]
    cases = read("0.5,1\n" + CLEAN)
    assert (cases.scores.tolist(), cases.notices[0].code) == (SCORES, "rows_above_header")
