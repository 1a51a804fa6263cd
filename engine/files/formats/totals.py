"""This module recognises a spreadsheet's lines of totals by their words."""

from engine.files.formats.workspace import literal

# The kinds of a row that is headed by a word such as "Total".
SURE = 100
POSSIBLE = 101  # its values must decide; each of the next two signs is added to this
GAPPED = 1  # the word is in the first cell that is filled, and another is empty
LEADING = 2  # the word is in the first cell, which has no digit

_SUBTOTAL = (
    "sub-? ?tota[al]*[es]?|grand total|sous-total|total g[eé]n[eé]ral|total geral|totale complessivo|eindtotaal"
    "|zwischensumme|gesamtsumme|teilergebnis|gesamtergebnis"
)
_TOTAL = "totals?|totale|totaal|sum|summe|suma|soma|somme|gesamt|ergebnis|итого|合计|合計|小计|小計"
_INITIALS = sum({1 << (ord(word[0]) & 31) for word in f"{_SUBTOTAL}|{_TOTAL}".split("|") if word.isascii()})
"""A bit for each letter, at its place in the alphabet."""
_FEW_WORDS = r"[^ ]+( [^ ]+){0,2}"
_HEADING_CELLS = 3


def gap_sql(cells: list[str]) -> str:
    return " OR ".join(f"{cell} IS NULL" for cell in cells[: 2 * _HEADING_CELLS])


def wordy_sql(cell: str) -> str:
    return f"NOT regexp_matches({cell}::VARCHAR, '[0-9]')"


def total_sql(cells: list[str]) -> str:
    """SQL for a row's kind: one of those above, or 0. Numbers are settled by their first letter."""

    def matches(cell: str, pattern: str) -> str:
        return f"regexp_full_match({cell}, {literal(f'(?i) *({pattern})[ :]*')})"

    def among_words(words: str) -> str:
        return f"({words})(:? {_FEW_WORDS})?|{_FEW_WORDS} ({words})"

    def may_begin(cell: str) -> str:
        return f"{cell} >= chr(128) OR ({_INITIALS} >> (ascii({cell}) & 31)) & 1 = 1"

    def kind(at: int) -> str:
        cell, is_first = cells[at], " AND ".join(f"{before} IS NULL" for before in cells[:at]) or "true"
        is_sure = f"{matches(cell, _SUBTOTAL)} OR ({is_first} AND {matches(cell, among_words(_SUBTOTAL))})"
        gapped = f"if({is_first} AND ({gap_sql(cells)}), {GAPPED}, 0)"
        leading = "0" if at else f"if({wordy_sql(cell)}, {LEADING}, 0)"
        return f"if({is_sure}, {SURE}, {POSSIBLE} + {gapped} + {leading})"

    headings = cells[: min(_HEADING_CELLS, max(len(cells) - 1, 1))]
    # Nested, since only CASE is sure to spare the patterns: first a number, then one word with another initial.
    kinds = (
        f"CASE WHEN {cell} >= 'A' THEN CASE WHEN NOT contains({cell}, ' ') AND NOT ({may_begin(cell)}) THEN NULL "
        f"WHEN NOT {matches(cell, among_words(f'{_SUBTOTAL}|{_TOTAL}'))} THEN NULL ELSE {kind(at)} END END"
        for at, cell in enumerate(headings)
    )
    has_a_word = " OR ".join(f"{cell} >= 'A'" for cell in headings)
    return f"(CASE WHEN {has_a_word} THEN coalesce({', '.join(kinds)}, 0) ELSE 0 END)"
