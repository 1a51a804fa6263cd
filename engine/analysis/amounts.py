"""The costs that stand in for those not given, which depend on whether the cases have amounts."""

from collections.abc import Mapping
from typing import Any

from engine.analysis.options import OPTIONS
from engine.analysis.settings import AMOUNT_SHARES, Settings
from engine.cases import Cases
from engine.roles import control
from engine.text.errors import InputError
from engine.text.sentences import Text

_MISTAKES = ("miss_cost", "false_alarm_cost")


def fitted_to(cases: Cases, chosen: Mapping[str, Any]) -> Mapping[str, Any]:
    """With amounts, a miss costs its amount and nothing else costs anything, until the user says otherwise.

    Choices that are carried over from other cases say what is `confirmed`, and name every cost, given or not.
    """
    is_carried = "confirmed" in chosen
    if cases.amounts is None:
        shares = [name for name in AMOUNT_SHARES if chosen.get(name) not in (None, getattr(Settings, name))]
        if shares and not is_carried:
            option, amount = OPTIONS[shares[0]].control, control("amount")
            refusal = Text("{option} needs a column of amounts. Name it with {amount}.", option=option, amount=amount)
            raise InputError("no_amounts", refusal)
        is_free = bool(shares) and not any(chosen.get(name) for name in _MISTAKES)
        return {name: value for name, value in chosen.items() if name not in (*shares, *_MISTAKES * is_free)}
    if is_carried and chosen.get("miss_amount") is not None:
        return chosen
    has_no_costs = is_carried and all(
        name not in chosen["confirmed"] and chosen.get(name, 1) == 1 for name in _MISTAKES
    )
    fixed = {name: 0 if has_no_costs else chosen.get(name, 0) for name in _MISTAKES}
    share = chosen.get("miss_amount")
    return {**chosen, **fixed, "miss_amount": 1 if share is None else share}
