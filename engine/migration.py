"""Bring what earlier releases stored into today's shape, as it is loaded. docs/formats.md says what changes.

These functions work on the plain dictionaries of JSON and TOML. They may raise `TypeError`, `KeyError` or
`AttributeError` for a damaged one.

Formats 1 and 2 had two cost models. An *action* replaced the costs of a false alarm and of a catch. A *save share*
left the costs alone, and gave a second, "real" saving beside the first. Both become today's action, with the same four
costs as they showed. Those formats also could not tell a cost of 1 from none, and so listed it as `confirmed`.
"""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from engine.decimals import as_decimal

Entries = dict[str, Any]

FORMER_NAMES = {"save_share": "success_share", "real_saving": "saving", "really_cheapest": "recommended"}
"""Stored captions, goals and students' tries may use these names of a setting, a figure and a policy."""

_COSTS = {"miss_cost": 1, "false_alarm_cost": 1, "hit_cost": 0, "pass_cost": 0}
_AMOUNTS = {"miss_amount": None, "false_alarm_amount": 0, "hit_amount": 0, "pass_amount": 0}
_PRICES = {**_COSTS, **_AMOUNTS, "action_cost": None, "success_share": None, "save_share": 0.3}
_REQUIREMENTS = {"required_recall": 0.8, "required_precision": 0.5, "required_specificity": 0.95}
_SHARES_OF_EXAMPLES = {"churn": 0.8, "fraud": 0.9, "lending": 1}
_FIGURES_OF_THE_SHARE = re.compile("real_saving|save_share|really_cheapest|break_even_share|group_size|trials_found")


def renamed(entries: Mapping[str, Any]) -> Entries:
    return with_main_model({FORMER_NAMES.get(name, name): value for name, value in entries.items()})


def with_main_model(entries: Mapping[str, Any]) -> Entries:
    """`swapped` made the second of two models the main one. It is named by its place, which needs no cases."""
    others = {name: value for name, value in entries.items() if name != "swapped"}
    return {**others, "model": "#2" if entries["swapped"] else None} if "swapped" in entries else others


def migrate_work(manifest: Entries, details: Mapping[str, Entries], example: str | None) -> None:
    """Change a manifest of format 1 in place. The keys of its `details` are paths into it, such as "scenes/0"."""
    for path, entries in details.items():
        table: Any = manifest
        for step in path.split("/"):
            table = table[int(step) if step.isdigit() else step]
        table.update(entries)
    migrate_open_work(manifest, example)


def migrate_open_work(work: Entries, example: str | None) -> None:
    """Change the settings and scenes of saved work or of a crash record in place."""
    old = work["settings"]
    is_examples = example in _SHARES_OF_EXAMPLES and old.get("save_share") == _SHARES_OF_EXAMPLES[example]
    is_users = _is_given(old, "save_share") and not is_examples
    work["settings"] = _settings(old, with_share=is_users and _has_costs(old))
    for scene in work["scenes"]:
        old = scene.pop("settings")
        scene["settings"] = new = _settings(old, with_share=_shows_share(old.get("view", ""), scene))
        if new["action_cost"] is not None:
            scene["former_costs"] = [old.get("false_alarm_cost", 1), old.get("hit_cost", 0)]


def migrate_decision(decision: Entries) -> None:
    """Change a decision of format 2 in place. It promised the real saving wherever there was a share."""
    old = decision["settings"]
    has_action = old.get("action_cost") is not None or old.get("success_share") is not None
    has_share = _is_given(old, "save_share") and _has_costs(old) and not has_action
    decision["settings"] = _settings(old, with_share=has_share)
    decision["optimism"] = decision.pop("flattery")
    if has_share:
        policy, was = decision["policy"], {**_PRICES, **old}

        def dearer(kind: str) -> float:
            """What a catch costs now beyond what it did on paper, either outright or for each unit of its amount."""
            miss, alarm, hit, skip = (was[f"{name}_{kind}"] or 0 for name in ("miss", "false_alarm", "hit", "pass"))
            return float(alarm - skip + (1 - was["save_share"]) * (miss - hit))

        doing_nothing = policy["cost"] + policy["saving"]
        policy["cost"] += dearer("cost") * policy["tp"] + dearer("amount") * policy.get("amounts", {}).get("tp", 0)
        policy["saving"] = doing_nothing - policy["cost"]
        if decision["tiers"]:
            cases = sum(policy[cell] for cell in ("tp", "fp", "fn", "tn"))
            decision["tiers"]["cost"] = doing_nothing - decision["measures"]["saving"]["value"] * cases


def migrate_recent(recent: Entries) -> None:
    """Change a recent file in preferences of format 1 in place. Its costs stood beside its path."""
    old = {name: recent.pop(name) for name in list(recent) if name not in ("path", "reading", "words")}
    recent["assumptions"] = _settings(old, with_share=False)


def migrate_steps(steps: Iterable[tuple[Entries, Entries | None, str | None]]) -> None:
    """Change the `set` of each step of a lesson of format 1 in place.

    A step that opens other cases comes with their settings, and with the name of their example if they are one.
    """
    old: Entries = {}
    now: Entries = {}
    solution: Entries = {}
    for step, opening, example in steps:
        if opening is not None:
            old = {**opening, "save_share": _SHARES_OF_EXAMPLES.get(example or "", _PRICES["save_share"])}
            old["confirmed"] = list(opening)
            now = _prices(old, with_share=False)
        elif not step.get("is_afresh"):
            old, now = old | solution, now | renamed(solution)
        own = {name: None if value == "none" else value for name, value in step.get("set", {}).items()}
        old |= own
        shown = [{**step, "set": None}, own.get("cutoff")]
        before, now = now, _prices(old, with_share=_shows_share(old.get("view", ""), shown))
        step["set"] = {name: value for name, value in with_main_model(own).items() if name not in _PRICES}
        step["set"] |= {name: value for name, value in now.items() if name in own or value != before[name]}
        solution = step.get("goal", {}).get("solution", {})


def _shows_share(view: str, content: object) -> bool:
    return view.startswith("live.") or bool(_FIGURES_OF_THE_SHARE.search(json.dumps(content)))


def _is_given(old: Entries, name: str) -> bool:
    default = {**_PRICES, **_REQUIREMENTS}[name]
    return name in old.get("confirmed", ()) or old.get(name, default) != default


def _has_costs(old: Entries) -> bool:
    return any(_is_given(old, name) for name in (*_COSTS, "action_cost", "miss_amount"))


def _settings(old: Entries, *, with_share: bool) -> Entries:
    others = {name: value for name, value in old.items() if name not in (*_PRICES, *_REQUIREMENTS, "confirmed")}
    required = {name: old.get(name, usual) for name, usual in _REQUIREMENTS.items() if _is_given(old, name)}
    return {**with_main_model(others), **required, **_prices(old, with_share=with_share)}


def _prices(old: Entries, *, with_share: bool) -> Entries:
    """Today's costs for the old ones. The save share becomes the action only `with_share`."""
    new: Entries = {name: old.get(name, default) for name, default in _PRICES.items()}
    share, on_every_catch = new.pop("save_share"), as_decimal(0)  # the second is a share of the amount
    if new["action_cost"] is not None or new["success_share"] is not None:
        if new["action_cost"] is None:
            new["action_cost"] = new["false_alarm_cost"]
        if new["success_share"] is None and _is_given(old, "save_share"):
            new["success_share"] = share
        on_every_catch = as_decimal(new["hit_amount"])
        new |= {"false_alarm_cost": 0, "hit_cost": 0, "hit_amount": 0}
    elif with_share:
        on_every_catch = as_decimal(new["false_alarm_amount"]) - as_decimal(new["pass_amount"])
        action = as_decimal(new["false_alarm_cost"]) - as_decimal(new["pass_cost"])
        new |= {"action_cost": float(action), "success_share": share, "false_alarm_cost": new["pass_cost"]}
    if on_every_catch and new["success_share"] == 0:  # a catch then costs as a miss does, and this on top
        new |= {"success_share": None, "hit_cost": new["miss_cost"], "hit_amount": new["miss_amount"] or 0}
    if on_every_catch:
        new["hit_amount"] = float(
            as_decimal(new["hit_amount"]) + on_every_catch / as_decimal(new["success_share"] or 1)
        )
    if not _has_costs(old):
        new["miss_cost"] = None
    if not (_has_costs(old) if new["action_cost"] is None else new["false_alarm_cost"]):
        new["false_alarm_cost"] = None
    return new
