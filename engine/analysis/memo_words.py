"""What the user writes into the decision memo."""

from dataclasses import dataclass

from engine.option_spec import Option, check_name
from engine.text.errors import InputError
from engine.text.parsing import Name
from engine.text.sentences import Text

PAPERS = ("a4", "letter")
LONGEST = {"memo_title": 160, "author": 120, "action": 60, "note": 1200, "model_version": 120}
PARAGRAPH_MARK = "¶"
"""Stands for a line break, which no command can hold."""
_PAPER = Text("paper")


def read_line(text: str, _what: Name = "") -> str:
    return " ".join(text.split())


def read_note(text: str, _what: Name = "") -> str:
    lines = text.replace(PARAGRAPH_MARK, "\n").splitlines()
    return "\n".join(filter(None, map(read_line, lines)))


def _read_paper(text: str, _what: Name) -> str:
    check_name(_PAPER, paper := text.strip().lower(), PAPERS)
    return paper


MEMO_OPTIONS: tuple[Option, ...] = (
    Option("model_version", Text("model version"), Text("recorded in the memo and in saved work"), read=read_line),
    Option("memo_title", Text("title of the memo"), Text("the memo's title"), read=read_line),
    Option("author", Text("author"), Text("whom the memo is from"), read=read_line),
    Option("action", Text("action"), Text('what is done to a flagged case, such as "Call" or "Decline"'),
           read=read_line),
    Option("note", Text("note"), Text("your own words at the top of the memo; {mark} starts a paragraph",
                                      mark=PARAGRAPH_MARK), read=read_note),
    Option("paper", _PAPER, Text("the memo's paper: a4 or letter (a4)"), read=_read_paper),
)  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class MemoWords:
    """The part of `Settings` that changes no figure."""

    model_version: str = ""
    memo_title: str = ""
    author: str = ""
    action: str = ""  # a verb that can start a sentence: "Call", "Send an offer to"
    note: str = ""
    paper: str = PAPERS[0]

    def __post_init__(self) -> None:
        for name, most in LONGEST.items():
            if len(getattr(self, name)) > most:
                title = next(option.title for option in MEMO_OPTIONS if option.name == name)
                refusal = Text("The {setting} may have at most {most} characters.", setting=title, most=most)
                raise InputError("long_text", refusal)
        check_name(_PAPER, self.paper, PAPERS)
