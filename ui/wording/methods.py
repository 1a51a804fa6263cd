"""The names of the methods behind each verdict, for its tooltip."""

from engine.text.sentences import Text

EXPECTED_SAVING = Text(
    "The saving to expect comes from ten-fold cross-validation of the search, with the step and the capacity."
)
GOALS = Text(
    "The guaranteed recall is a one-sided binomial bound on the observed positives: the Neyman-Pearson umbrella "
    "method. The other goals are only met on these rows."
)
CALIBRATION = Text(
    "The Brier score's miscalibration, from an isotonic fit, is tested at 1% against labels redrawn from the scores, "
    "and must be large enough to matter beside the discrimination."
)
SEGMENTS = Text(
    "AUC: a one-sided test against the mean of the other segments' own, with DeLong's variance. Rates: "
    "likelihood-ratio tests against all other cases, with Wilson's intervals. All have Holm's correction."
)
INTERVALS = Text(
    "Precision and recall have Wilson's interval. The AUC has DeLong's, widened to Newcombe's with few cases."
)
RESAMPLING = Text(
    "The other samples are a bootstrap. The saving's interval is drawn from a Dirichlet distribution, and reaches "
    "lower at a tuned cutoff, by its cross-validated optimism."
)
PERIODS = Text(
    "Each period, and each run of the latest periods, is tested against the rest on four rates, by likelihood-ratio "
    "tests with Bonferroni's correction."
)
HELD_OUT = Text(
    "The base rate, recall and false-positive rate of the two parts are compared by likelihood-ratio tests, with "
    "Holm's correction."
)
MODELS = Text(
    "Each model's saving is cross-validated. The 95% intervals are paired, and hold for all pairs of models at once."
)
COMPARISON = Text("DeLong's paired test of the two AUCs, two-sided.")
EXPERIMENT = Text(
    "A two-sided z-test of two proportions at 5%. To show that it pays, the effect must exceed break-even."
)
