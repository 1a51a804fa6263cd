"""A command broken into lines that can be pasted whole into sh or into Windows' cmd.

No line starts or ends with a space that matters, since a PDF reader may drop one.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile

Phrase = Sequence[str]
"""Words that stay on one line where they fit, such as a flag and its value."""
Fits = Callable[[str], bool]


@dataclass(frozen=True)
class Shell:
    goes_on: str  # at the end of a line
    quoted: Callable[[str], str]
    resumed: Callable[[str], str]  # a word or the rest of one, at the start of a line


def _for_sh(word: str) -> str:
    if re.fullmatch(r"[\w@%+:,./-][\w@%+=:,./-]*", word, re.ASCII):
        return word
    # Readers close up two spaces, unless something stands between them.
    return "'" + re.sub(r"(?<= )(?= )", "''", word.replace("'", "'\\''")) + "'"


def _for_cmd(word: str) -> str:
    """cmd reads it first, and then the program's C library.

    Between quotes cmd takes & | < > ^ as they are, but not %NAME%: a percent sign stands outside them, so that the
    name after it would start with a quote. A quote of the text's own is escaped for both, as \\^".
    """
    if re.fullmatch(r"[\w@+:./-]+", word, re.ASCII):
        return word
    pieces = []
    for is_bare, letters in groupby(word, lambda letter: letter in '%"'):
        run = "".join(letters)
        pieces.append(run.replace('"', '\\^"') if is_bare else '"' + re.sub(r"(\\+)\Z", r"\1\1", run) + '"')
    return "".join(pieces) or '""'


def _resumed_in_cmd(rest: str) -> str:
    """The ^ that ends a line escapes the first character of the next, which therefore must not be a quote."""
    if rest[0] in '%"':
        return _for_cmd(rest)
    return rest[0] + (_for_cmd(rest[1:]) if rest[1:] else "")


SH = Shell("\\", _for_sh, _for_sh)
CMD = Shell("^", _for_cmd, _resumed_in_cmd)


def command_lines(phrases: Sequence[Phrase], shell: Shell, fits: Fits) -> list[str]:
    lines = [""]
    for phrase in phrases:
        whole = " ".join(map(shell.quoted, phrase))
        if lines[-1] and not fits(f"{lines[-1]} {whole} {shell.goes_on}"):
            lines[-1] += f" {shell.goes_on}"
            lines.append("")
        if lines[-1]:
            lines[-1] += f" {whole}"
        else:
            lines[-1:] = _broken(phrase, shell, fits)
    return lines


def _broken(phrase: Phrase, shell: Shell, fits: Fits) -> Iterator[str]:
    """Within its last word, after a space where there is one."""
    *first, rest = phrase
    start = "".join(f"{shell.quoted(word)} " for word in first)
    quoted = shell.quoted if first else shell.resumed
    while not fits(f"{start}{quoted(rest)} {shell.goes_on}"):
        breaks = [place for place in range(1, len(rest)) if not rest[place].isspace() and rest[place] != "\\"]
        fitting = list(takewhile(lambda place: fits(f"{start}{quoted(rest[:place])}{shell.goes_on}"), breaks))  # noqa: B023
        if not fitting:
            break
        place = next((each for each in fitting[:-25:-1] if rest[each - 1] == " "), fitting[-1])
        yield f"{start}{quoted(rest[:place])}{shell.goes_on}"
        start, rest, quoted = "", rest[place:], shell.resumed
    yield f"{start}{quoted(rest)}"
