"""Find the column of true labels, where that is clear. How well a score predicts it plays no part."""

from engine.cases import Notice, Reading
from engine.files.columns.classes import fold
from engine.files.columns.profiles import Profile
from engine.files.errors import Ambiguous, listed, quoted
from engine.files.formats import names
from engine.roles import control
from engine.text.sentences import ByPlace, Text


def guess_label(free: list[Profile], every: list[Profile], reading: Reading) -> tuple[str, tuple[Notice, ...]]:
    """Choose among the `free` columns, which have no role yet: by name, and failing that by contents."""
    possible = [column for column in free if _could_be_truth(column)]
    named = [column for column in possible if _is_named_truth(column)]
    plain = [
        column
        for column in possible
        if not column.says(names.BOOKKEEPING | names.GROUPING | names.IDENTIFIER | names.SCORE - {"risk"})
        and not names.is_count(column.name)
    ]
    rivals: list[Profile] = []
    if named:
        candidates = _best_named(named, possible, every)
        if len(candidates) == 1 and not _is_only_truth(first := candidates[0]) and not first.says(names.SURE_TRUTH):
            rivals = [column for column in plain if column is not first and column.is_yes_or_no]
            if first.words[-1] not in names.TRUTH:  # a target_market is a market
                candidates += rivals
    else:
        pairs = [column for column in plain if len(column.values) == 2]
        candidates = _best_unnamed(plain, pairs, reading, is_narrow=len(every) == 2)
        if all(len(column.values) == 1 for column in candidates) and any(len(each.values) == 2 for each in free):
            candidates = []  # a constant is no better a guess than a pair with the name of a prediction
        # In a sample, a column of two values may show only the common one.
        constants = [column for column in plain if len(column.values) == 1 and len(column.sample) >= 50]
        unseen = [
            column
            for column in plain
            if column.is_blank and len(column.sample) >= 200 and column.words[:1] != ("column",)
        ]
        rivals = [column for column in pairs + constants + unseen if column not in candidates]
    if len(candidates) == 1:
        name = candidates[0].name
        text = Text(
            "{column} was taken for the true outcome, although {others} could be too. Name another with {option}.",
            column=quoted(name),
            others=listed((column.name for column in rivals), 4),
            option=control("label"),
        )
        return name, (Notice("guessed_label", text),) if rivals else ()
    mend = Text("Name the column of what really happened with {option}.", option=control("label"))
    if candidates:
        choices = listed(column.name for column in sorted(candidates, key=_unlikeliness))
        raise Ambiguous(
            "which_label", reading, Text("The true outcome could be any of {columns}.", columns=choices), mend
        )
    choices = listed((column.name for column in sorted(every, key=_unlikeliness)), 30)
    taken = [column.name for column in every if column not in free and _is_named_truth(column)]
    raise Ambiguous(
        "no_label",
        reading,
        Text("None of the columns {columns} is clearly the true outcome.", columns=choices),
        *(Text("{column} already has another role.", column=quoted(name)) for name in taken),
        mend,
        ByPlace(
            Text("If it is in another file, name that with {option}.", option=control("labels")),
            Text('If it is in another file, choose "in another file…" there.'),
        ),
    )


def _unlikeliness(column: Profile) -> tuple[bool, ...]:
    is_pair = len(column.values) == 2
    return (
        not column.says(names.SURE_TRUTH),
        not column.says(names.TRUTH),
        not is_pair,
        column.says(names.PREDICTION),
        not column.is_yes_or_no,
    )


def _could_be_truth(column: Profile) -> bool:
    if column.says(names.DECISION - {"flag"}) or column.words in (("flag",), ("score",)):
        return False
    if column.words[:1] in (("true",), ("false",)) and column.words[1:] in (("positive",), ("negative",)):
        return False  # an outcome of some cutoff
    return column.words == ("label",) or not column.has_fractions


def _is_named_truth(column: Profile) -> bool:
    if column.says(names.SCORE) and not column.says(names.SURE_TRUTH):
        return False
    if _is_only_truth(column):
        return True
    # In a longer name, "class" and "y" say little: passenger_class, pos_y.
    return column.says(names.TRUTH - {"class", "y", "real", "response"}) and 0 < len(column.values) <= 2


def _is_only_truth(column: Profile) -> bool:
    """Whether its name says nothing else."""
    return names.is_truth(column.name)


def _best_named(named: list[Profile], possible: list[Profile], every: list[Profile]) -> list[Profile]:
    plain = [column for column in named if column.words == ("label",)][:1]
    if plain:
        # Some tools call their own prediction "label", and leave the truth its own name.
        rivals = [column for column in named if column.says(names.SURE_TRUTH)]
        if not rivals and _is_derived(plain[0], every):
            alike = (column for column in possible if column.values.keys() == plain[0].values.keys())
            rivals = [column for column in alike if column is not plain[0] and not column.says(names.IDENTIFIER)]
        return plain + [column for column in rivals if column.sample != plain[0].sample]
    named = [column for column in named if len(column.values) <= 2] or named
    named = [column for column in named if column.says(names.SURE_TRUTH)] or named
    if all(len(column.values) > 2 for column in named):
        return named + [column for column in possible if column.is_yes_or_no]
    return named


def _is_derived(label: Profile, every: list[Profile]) -> bool:
    """Whether some score is the confidence in this label, or gives it at one cutoff."""
    for score in every:
        if score.says(names.SCORE) and score.is_probability:
            sides = score.by_class(label)
            is_cut = len(sides) == 2 and max(map(min, sides.values())) > min(map(max, sides.values()))
            is_at_a_half = is_cut and max(map(min, sides.values())) >= 0.5 >= min(map(max, sides.values()))
            if is_at_a_half or (is_cut and len(score.numbers) >= 20) or min(score.numbers) >= 0.5:
                return True
    return False


def _best_unnamed(plain: list[Profile], pairs: list[Profile], reading: Reading, *, is_narrow: bool) -> list[Profile]:
    if reading.positive is not None:
        holding = [column for column in plain if fold(reading.positive) in column.values]
        if holding := [column for column in holding if column in pairs or not column.is_numeric]:
            return holding
    # A sample may miss a rare class, but a whole column of one value says nothing.
    understood = [column for column in plain if column.is_yes_or_no]
    if len(understood) > 1 and understood[0].rows <= len(understood[0].sample):
        understood = [column for column in understood if column in pairs] or understood
    return understood or pairs or [column for column in plain if is_narrow and len(column.values) <= 10]
