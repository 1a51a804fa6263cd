"""Commands come out of each shell as they went in. cmd is a model of its documented rules, not the program."""

import re
import shlex

from hypothesis import given, settings
from hypothesis import strategies as st

from ui.export.quoting import CMD, SH, command_lines

WORDS = st.lists(st.sampled_from([*"ab é&|<>^%!\"'\\$`;=,()-*~#", "%PATH%", "%PATH:a=b%"]), max_size=40).map("".join)


def through_cmd(text):
    assert not re.search(r"%PATH(:[^%]*)?%", text)
    passed, is_quoted, letters = "", False, iter(text)
    for letter in letters:
        if letter == "^" and not is_quoted:
            letter = next(letters)
            passed += next(letters) if letter == "\n" else letter  # either way it has lost its meaning
            continue
        assert letter != "\n"
        assert is_quoted or letter not in "&|<>"
        is_quoted ^= letter == '"'
        passed += letter
    return passed


def through_the_c_library(line):
    words, is_quoted, closed_at = [""], False, None
    for found in re.finditer(r'(\\*)"|(?s:.)', line):
        if found[1] is None and found[0] == " " and not is_quoted:
            words.append("")
        elif found[1] is None:
            words[-1] += found[0]
        elif len(found[1]) % 2:
            words[-1] += "\\" * (len(found[1]) // 2) + '"'
        else:
            assert found[1] or closed_at != found.start()  # the libraries differ about two quotes within quotes
            words[-1] += "\\" * (len(found[1]) // 2)
            is_quoted, closed_at = not is_quoted, found.end() if is_quoted else None
    return words


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(WORDS, max_size=3), WORDS)
def test_any_words_survive_both_shells_at_any_break(values, attached):
    phrases = [["cutline", "R&D.csv"], *(["--x", value] for value in values), [f"--y=-{attached}"], ["--z", ">50K"]]
    words = [word for phrase in phrases for word in phrase]
    for_sh, for_cmd = (command_lines(phrases, shell, lambda line: len(line) <= 24) for shell in (SH, CMD))
    assert all(line == line.strip() for line in for_sh + for_cmd)
    assert shlex.split(" ".join("".join(line.removesuffix("\\") for line in for_sh).split())) == words
    assert through_the_c_library(through_cmd("\n".join(for_cmd))) == words


def test_the_usual_awkward_names_are_just_quoted():
    phrases = [["cutline", "R&D.csv"], ["--positive", ">50K"]]
    assert command_lines(phrases, CMD, lambda line: len(line) < 24) == ['cutline "R&D.csv" ^', '--positive ">50K"']
