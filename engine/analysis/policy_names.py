"""The names of the policies and goals, and what each goal requires. Saved work and lessons use them."""

POLICIES = ("flag_none", "flag_all", "default", "formula", "cheapest", "within_capacity")
RECOMMENDED = "recommended"
GOALS: dict[str, str | None] = {
    "best_f1": None,
    "best_balanced_accuracy": None,
    "guaranteed_recall": "recall",
    "best_precision_at_recall": "recall",
    "best_recall_at_precision": "precision",
    "best_recall_at_specificity": "specificity",
}
"""Each with the rate of which it requires a least value. Of two for one rate, the first is the safer."""
NAMES = (*POLICIES, RECOMMENDED, *GOALS)
