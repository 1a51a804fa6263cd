"""Files that are not read, known by their first bytes so that the refusal can say how to export from them."""

import re

from engine.text.errors import InputError
from engine.text.sentences import Text

_AS_TABLE = Text("Save the table as CSV, Parquet or xlsx.")
_FROM_R = Text("{file} is an R data file."), Text('In R, write the table with write.csv(table, "scores.csv").')
_FROM_SAS = Text("{file} is a SAS file."), Text("In SAS, write it as CSV with PROC EXPORT and DBMS=CSV.")

_KINDS = {
    rb"\$FL[23]": (Text("{file} is an SPSS file."), Text("In SPSS, choose File, Export, CSV Data.")),
    rb"<stata_dta>|[\x69-\x73][\x01\x02]\x01\0": (
        Text("{file} is a Stata file."),
        Text("In Stata, write it as CSV with: export delimited using scores.csv"),
    ),
    rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}": _FROM_SAS,
    rb"RD[XAB]\d\n|X\n\0|A\n[23]\n\d{6}\n": _FROM_R,
    rb"ARROW1\0|FEA1|\xff{4}..\0\0": (
        Text("{file} is an Arrow or Feather file."),
        Text("Write it as Parquet or CSV: to_parquet in pandas, or write_parquet in R."),
    ),
    rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a": (
        Text("{file} is an archive other than zip or gzip."),
        Text("Unpack it and open the table."),
    ),
    rb"\x80[\x02-\x05]": (Text("{file} is a Python pickle."), _AS_TABLE),
    rb"\x93NUMPY": (Text("{file} is a single numpy array."), _AS_TABLE),
    rb"\x89HDF": (Text("{file} is an HDF5 file."), _AS_TABLE),
    rb"MATLAB \d": (Text("{file} is a MATLAB file."), _AS_TABLE),
    rb"Obj\x01": (Text("{file} is an Avro file."), _AS_TABLE),
    rb"SQLite format": (Text("{file} is an SQLite database."), _AS_TABLE),
    rb"%PDF-": (Text("{file} is a PDF document."), _AS_TABLE),
    rb"(?i)\s*<(!doctype|html|\?xml|table)": (Text("{file} is a web page or XML."), _AS_TABLE),
    rb"version https://git-lfs": (Text("{file} is a Git LFS pointer to a file that was not fetched."), _AS_TABLE),
}


def refuse_other_kinds(name: str, head: bytes) -> None:
    for signature, sentences in _KINDS.items():
        if re.match(signature, head, re.DOTALL):
            is_packed_by_r = name.lower().endswith((".rds", ".rda", ".rdata"))
            kind, mend = _FROM_R if is_packed_by_r else sentences
            raise InputError("unsupported_format", Text(kind.template, file=name), mend)
