"""These sentences say why a named policy or goal does not exist for the cases."""

from engine.analysis.options import OPTIONS
from engine.analysis.plan import Plan
from engine.analysis.policy_names import RECOMMENDED
from engine.decisions.policies import fewest_to_guarantee
from engine.text.numbers import short_percent
from engine.text.sentences import Plural, Text


def why_missing(plan: Plan, name: str) -> Text:
    sweep, wanted = plan.sweep, plan.assumptions
    if name == RECOMMENDED and plan.late_in_use:
        return Text(
            "No cutoff is recommended, since the outcomes from {period} on may not have arrived. "
            "Leave those rows out, or hold them out as test rows.",
            period=plan.late_in_use,
        )
    if name == RECOMMENDED:
        return Text("It needs the cost of a miss and of a false alarm, or a goal.")
    if name == "within_capacity":
        return Text("It needs a capacity: set {option}.", option=OPTIONS["capacity"].control)
    if name in ("default", "formula"):
        if not sweep.has_probabilities:
            return Text("The scores are not probabilities.")
        if plan.costs.prices.has_shares:
            return Text("The costs differ with each case's amount.")
        return Text("The action never pays.") if plan.costs.catch_worth < 0 else Text("No mistake costs anything.")
    if name == "guaranteed_recall":
        if sweep.weights:
            return Text("A recall cannot be guaranteed for weighted cases.")
        if (needed := fewest_to_guarantee(wanted.required("recall"))) is None:
            return Text("No sample can guarantee a recall of 100%.")
        return Plural(
            "To guarantee a recall of {recall} takes {needed} positives, and there is {count}.",
            "To guarantee a recall of {recall} takes {needed} positives, and there are {count}.",
            sweep.positives,
            recall=short_percent(wanted.required("recall")),
            needed=needed,
        )
    if name == "best_recall_at_precision" and sweep.weighted.positives:
        return Text(
            "No cutoff reaches a precision of {precision}.", precision=short_percent(wanted.required("precision"))
        )
    return Text("It needs cases of both classes.")
