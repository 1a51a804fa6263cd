"""What the user must know about the rows that were left out."""

from engine.cases import Skipped


def describe_skipped(skipped: tuple[Skipped, ...]) -> str:
    def reason(group: Skipped) -> str:
        numbers = ", ".join(map(str, group.first_rows)) + (", …" if group.rows > len(group.first_rows) else "")
        where = f" ({'row' if group.rows == 1 else 'rows'} {numbers})" if group.first_rows else ""
        return f"{group.rows:,} with {group.reason}{where}"

    total = sum(group.rows for group in skipped)
    return f"Skipped {total:,} {'row' if total == 1 else 'rows'}: {'; '.join(map(reason, skipped))}."
