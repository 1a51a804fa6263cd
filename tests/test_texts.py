"""Every text that a user reads is marked for gettext, whole, and has its numbers written in one place."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest

from engine.text.markup import STYLES

ROOT = Path(__file__).parents[1]
TEMPLATES = {"tr": 1, "Text": 1, "tr_n": 2, "Plural": 2}  # how many each takes
NUMBER_WRITERS = ("engine/text/numbers.py",)

NOT_FOR_READERS = re.compile(
    r"\b(SELECT|FROM|WHERE|CREATE|CASE|WHEN|THEN|CAST|SET|AS|AND|OR|IS|NOT|NULL|ORDER BY|COPY|LIMIT|DESCRIBE)\b"
    r"|^[a-z_]+\("  # a query's function
    r"|\{[^{}]*:[^{}]*;|^[a-z-]+: .*;"  # a style sheet
    r'|^[a-z-]+="'  # an attribute
    r"|^(Ctrl|Alt|Shift|Meta)\+|^(Cutline|command line|[Cc]utline:? \{\})$"
)
QUIET_CALLS = re.compile(
    r"(re|logging|log|logger|warnings)\.\w+|TypeVar|NewType|QKeySequence|QFont|QColor|translated(_n)?|tr_as"
    r"|(Value|Type|Key|Runtime|Assertion|NotImplemented|Lookup|Attribute)Error"
    r"|.*\.(setStyleSheet|setStyle|execute|sql|startswith|endswith|removeprefix|removesuffix|partition|rpartition)"
)
SHOWING_CALLS = re.compile(
    r"Fact|button|label|switch|form|explain|Q(Label|PushButton|Action|CheckBox|Menu)"
    r"|.*\.(text|heading|describe|addTab|addMenu|addAction|addItem|set(Text|WindowTitle|ToolTip|PlaceholderText|Accessible\w+))"
    r"|progress"
)
KEPT_IN_ENGLISH = {
    "engine/words.py": "a data set's nouns are stored with it",
    "engine/files/formats/names.py": "words to look for in a file's headings",
    "engine/files/formats/totals.py": "words to look for in a file's last row",
    "engine/files/saved/details.py": "the names of stored entries",
    "engine/statistics/ordering.py": "words to look for in the names of segments",
    "engine/teaching/classroom/roster.py": "words to look for in the headings of a class list",
    "engine/teaching/drawn.py": "the names and nouns of cases are stored with them",
    "engine/text/po.py": "the header of a catalogue",
}
FOR_PROGRAMS = re.compile(
    r"(an?|\{\} \{\} that|more or fewer than) [a-z{} ]+"  # why a row was skipped, as JSON and saved work have it
    r"|column \{\}|score in use|score to compare|test group|(current|older) model"  # the names of columns
    r"|expected gain|second amount"
    r"|no costs|far (left|right)|the sides alone|own data|the sandbox|base rate"  # keys
    r"|word for |name in an example|cutline hand-in|(last|this) month"  # a context, a format, and seeds
    r"|Today: .*"  # what a flag takes
)


class Module:
    def __init__(self, source, name=""):
        self.name, self.tree = name, ast.parse(source)
        self.nodes = list(ast.walk(self.tree))
        self.parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}
        self.has_table_of_templates = any(getattr(node, "attr", "") == "template" for node in self.nodes)

    def calls(self, names):
        return [node for node in self.nodes if isinstance(node, ast.Call) and called(node).split(".")[-1] in names]

    def outward(self, node):
        """Each enclosing node, with its child on the way there."""
        while node in self.parents:
            yield self.parents[node], node
            node = self.parents[node]


@cache
def modules():
    paths = sorted(path for folder in ("engine", "ui") for path in (ROOT / folder).rglob("*.py"))
    return [Module(path.read_text(encoding="utf-8"), path.relative_to(ROOT).as_posix()) for path in paths]


def called(call):
    return ast.unparse(call.func)


def is_text(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def spelled(node):
    """With `{}` for what an f-string fills."""
    return node.value if is_text(node) else "".join(part.value if is_text(part) else "{}" for part in node.values)


def templates_of(call):
    return call.args[: TEMPLATES[called(call).split(".")[-1]]]


def unsound_templates(module):
    if module.name == "engine/files/saved/stored_notices.py":
        return  # its templates come from a file, and it checks them itself
    for call in module.calls(TEMPLATES):
        templates = templates_of(call)
        if templates and all(isinstance(each, ast.Attribute) and each.attr == "template" for each in templates):
            continue  # one from a table, given its values now
        if not templates or not all(map(is_text, templates)):
            yield call, "the template is not a literal"
            continue
        fields = {field for template in templates for field in re.findall(r"\{(\w+)\}", template.value)}
        given = {keyword.arg for keyword in call.keywords}
        if len(templates) == 2:
            fields.discard("count")
        is_filled_later = not given and module.has_table_of_templates
        if (given - {None} - fields) or (None not in given and fields - given and not is_filled_later):
            yield call, f"the fields are {sorted(fields)}, but it is given {sorted(given - {None})}"
        for template in templates:
            bare = re.sub(rf"<({'|'.join(STYLES)})>[^<>]+</\1>", "", template.value)
            if re.search(r"</?\w+>", bare):
                yield call, "a tag is unknown, unclosed or nested"
            if re.search(r"\{\w*[:!.\[][^{}]*\}|\{\}", template.value):
                yield call, "a field is not a plain name"


def written_at_import(module):
    for call in module.calls({"tr", "tr_n"}):
        is_deferred = any(
            (isinstance(node, ast.Lambda) and child is node.body)
            or (isinstance(node, ast.FunctionDef) and child in node.body)
            for node, child in module.outward(call)
        )
        if not is_deferred:
            yield call, "it is written at import, before a language is chosen"


def english_codes(module):
    for call in module.calls({"InputError", "Notice"}):
        code, *texts = call.args or [None]
        if isinstance(code, ast.Starred) or call.keywords:
            continue
        if not texts or (
            (is_text(code) or isinstance(code, ast.JoinedStr)) and not re.fullmatch(r"[a-z][a-z\d_{}]*", spelled(code))
        ):
            yield call, "it needs a code and then its text"
        elif any(is_text(text) or isinstance(text, ast.JoinedStr) for text in texts):
            yield call, "its text is plain English"


def typed_flags(module):
    for call in module.calls(TEMPLATES):
        if any(
            is_text(template) and re.search(r"(?<![\w-])--[a-z]", template.value) for template in templates_of(call)
        ):
            yield call, "a flag is typed in; pass its control as a field"


def loose_strings(module):
    """Each string that is no template, docstring, assertion, query or pattern."""
    marked = {template for call in module.calls(TEMPLATES) for template in templates_of(call)}
    for node in module.nodes:
        if not (is_text(node) or isinstance(node, ast.JoinedStr)) or node in marked:
            continue
        if isinstance(module.parents[node], ast.Expr | ast.JoinedStr | ast.FormattedValue | ast.Compare):
            continue
        around = [outer for outer, _ in module.outward(node)]
        calls = [called(outer) for outer in around if isinstance(outer, ast.Call)]
        if any(isinstance(outer, ast.Assert) for outer in around) or any(map(QUIET_CALLS.fullmatch, calls)):
            continue
        text, parent = spelled(node), module.parents[node]
        is_key = isinstance(parent, ast.Dict) and node in parent.keys and text[:1].islower()
        if not (is_key or NOT_FOR_READERS.search(text) or FOR_PROGRAMS.fullmatch(text)):
            yield node, text, calls


def unmarked_english(module):
    """Words in a row, a word beside a field, or one capitalised word that is put on the screen."""
    for node, text, calls in loose_strings(module) if module.name not in KEPT_IN_ENGLISH else ():
        is_phrase = re.search(
            r"(?:^|[ (])(?:[A-Za-z][a-z']*[,.:;]? [a-z]{2,}|[A-Za-z][a-z]+[,.:;]? \{\}|\{\} [a-z]{2,})(?![\w(=])", text
        )
        is_label = calls and SHOWING_CALLS.fullmatch(calls[0]) and re.fullmatch(r"&?[A-Z][a-z]+[…?]?", text)
        if is_phrase or is_label:
            yield node, f"{text[:60]!r} is not marked"


def formatted_numbers(module):
    """A spec that groups, rounds or scales. Padding and hexadecimal make names, not numbers to read."""
    if module.name in NUMBER_WRITERS:
        return
    for node in module.nodes:
        if isinstance(node, ast.FormattedValue) and node.format_spec:
            spec = ast.unparse(node.format_spec)[2:-1]
        elif isinstance(node, ast.Call) and called(node) == "format" and node.args[1:] and is_text(node.args[1]):
            spec = node.args[1].value
        else:
            continue
        is_read_back = any(
            isinstance(outer, ast.Call) and called(outer) in ("float", "len") for outer, _ in module.outward(node)
        )
        if re.search(r",|[efg%]$", spec) and not is_read_back:
            yield node, f"the format {spec!r} belongs in engine/text/numbers.py"


RULES = [unsound_templates, written_at_import, english_codes, typed_flags, unmarked_english, formatted_numbers]


@pytest.mark.parametrize("rule", RULES)
def test_the_source_has_no(rule):
    faults = [f"{module.name}:{node.lineno}: {why}" for module in modules() for node, why in rule(module)]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("rule", "wrong", "right"),
    [
        (unsound_templates, 'tr(f"{n} left")', 'tr("{n} left", n=1)'),
        (unsound_templates, 'tr("{n} left")', 'tr_n("One left", "{count} left", n)'),
        (unsound_templates, 'Text("Left", n=1)', 'Text("{low} to {high}", **ends)'),
        (unsound_templates, 'tr("{n:,} left")', 'tr("p < {n}", n=1)'),
        (unsound_templates, 'tr("<good>Done</bad>")', 'tr("<good>Done</good>")'),
        (written_at_import, 'class A: title = tr("Title")', 'title = lambda: tr("Title")'),
        (written_at_import, 'def f(title=tr("Title")): pass', 'def f(): return tr("Title")'),
        (english_codes, 'InputError("No rows.")', 'InputError("no_rows", Text("No rows."))'),
        (english_codes, 'Notice("no_rows", "No rows.")', 'Notice("no_rows", text)'),
        (typed_flags, 'Text("Add --score.")', 'Text("Add {score}.", score=control("score"))'),
        (unmarked_english, 'x = "No rows were found."', 'x = "SELECT count(*) FROM the table"'),
        (unmarked_english, 'x = f"{n} rows"', 'x = f"{a} / {b}"'),
        (unmarked_english, 'button("Open")', 'button(tr("Open"), "primary")'),
        (formatted_numbers, 'f"{n:,}"', 'f"{n:02x}"'),
        (formatted_numbers, 'f"{n:.{places}f}"', 'f"{name:<20}"'),
    ],
)
def test_each_rule_tells_wrong_from_right(rule, wrong, right):
    assert list(rule(Module(wrong)))
    assert not list(rule(Module(right)))
