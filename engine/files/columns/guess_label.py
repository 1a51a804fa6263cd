"""Find the column of true labels, where that is clear. How well a score predicts it plays no part."""

from engine.cases import Notice, Reading
from engine.files.columns.labels import YES, fold
from engine.files.columns.profiles import Profile
from engine.files.errors import Unclear, listed, quoted
from engine.files.formats import names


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
        # At the top of a long sorted file, a column of two values shows only one.
        constants = [column for column in plain if len(column.values) == 1 and len(column.column.sample) >= 50]
        unseen = [column for column in plain if column.starts_blank and column.words[:1] != ("column",)]
        rivals = [column for column in pairs + constants + unseen if column not in candidates]
    if len(candidates) == 1:
        name, others = candidates[0].name, listed((column.name for column in rivals), 4) if rivals else ""
        message = (
            f"{quoted(name)} was taken for the true label, although {others} could be too. Name another with --label."
        )
        return name, (Notice("guessed_label", message),) * bool(rivals)
    if candidates:
        problem = f"The true label could be any of {listed(column.name for column in candidates)}."
    else:
        problem = f"None of the columns {listed((c.name for c in every), 30)} is clearly the true label."
        taken = (column.name for column in every if column not in free and _is_named_truth(column))
        problem += "".join(f" {quoted(name)} already has another role." for name in taken)
    raise Unclear(f"{problem} Name the column of what really happened with --label.", reading)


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
    own = set(column.words) - {"is", "ground", "test", "val", "valid", "value", "binary"}
    return bool(own) and own <= names.TRUTH


def _best_named(named: list[Profile], possible: list[Profile], every: list[Profile]) -> list[Profile]:
    plain = [column for column in named if column.words == ("label",)][:1]
    if plain:
        # Some tools call their own prediction "label", and leave the truth its own name.
        rivals = [column for column in named if column.says(names.SURE_TRUTH)]
        if not rivals and _is_derived(plain[0], every):
            alike = (column for column in possible if column.values.keys() == plain[0].values.keys())
            rivals = [column for column in alike if column is not plain[0]]
        return plain + [column for column in rivals if column.column.sample != plain[0].column.sample]
    named = [column for column in named if len(column.values) <= 2] or named
    named = [column for column in named if column.says(names.SURE_TRUTH)] or named
    if all(len(column.values) > 2 for column in named):
        return named + [column for column in possible if column.is_yes_or_no]
    return named


def _is_derived(label: Profile, every: list[Profile]) -> bool:
    """Whether the column called "score" is the confidence in this label, or gives it at 0.5."""
    for score in every:
        if score.words == ("score",) and score.is_probability:
            pairs = zip(score.cells, label.column.sample, strict=True)
            agrees = all((number >= 0.5) == (fold(cell) in YES) for number, cell in pairs if number is not None)
            return agrees or min(score.numbers) >= 0.5
    return False


def _best_unnamed(plain: list[Profile], pairs: list[Profile], reading: Reading, *, is_narrow: bool) -> list[Profile]:
    if reading.positive is not None:
        holding = [column for column in plain if fold(reading.positive) in column.values]
        if holding := [column for column in holding if column in pairs or not column.is_numeric]:
            return holding
    # The first rows of a sorted file show only one class.
    understood = [column for column in plain if column.is_yes_or_no]
    if len(understood) > 1 and len(understood[0].column.sample) < 50:
        understood = [column for column in understood if column in pairs] or understood
    return understood or pairs or [column for column in plain if is_narrow and len(column.values) <= 10]
