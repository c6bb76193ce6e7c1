"""One name for each field, measure, method and reason, for pages and exports alike."""

from roccalc.report.languages import N_, Language
from roccalc.stats.estimate import Estimate
from roccalc.stats.sweep import Direction

FIELDS = {
    "labels": N_("True labels"),
    "scores": N_("Scores"),
    "table": N_("Table"),
    "sheet": N_("Sheet"),
    "label_column": N_("Column of true labels"),
    "score_column": N_("Column of scores"),
    "count_column": N_("Column of counts"),
    "positive": N_("Positive class"),
    "direction": N_("Direction"),
    "decimal": N_("Decimal mark"),
    "threshold": N_("Threshold"),
    "confidence": N_("Confidence level"),
    "max_fpr": N_("Partial AUC up to a false positive rate of"),
    "bootstrap": N_("Bootstrap replicates"),
    "tp": N_("True positives"),
    "fp": N_("False positives"),
    "fn": N_("False negatives"),
    "tn": N_("True negatives"),
    "predictions": N_("Predictions"),
    "prediction_column": N_("Column of predictions"),
    "prevalence": N_("Your own prevalence"),
    "beta": N_("β of the F score"),
    "interval": N_("Interval for proportions"),
    "model_column": N_("Column of model names"),
    "tp_column": N_("True positives"),
    "fp_column": N_("False positives"),
    "fn_column": N_("False negatives"),
    "tn_column": N_("True negatives"),
    "first_measure": N_("Compare the ranking by"),
    "second_measure": N_("with the ranking by"),
    "exposed_events": N_("Exposed, with the event"),
    "exposed_non_events": N_("Exposed, without the event"),
    "control_events": N_("Controls, with the event"),
    "control_non_events": N_("Controls, without the event"),
    "event": N_("The event is"),
    "x": N_("First variable (x)"),
    "y": N_("Second variable (y)"),
    "x_column": N_("First variable (x)"),
    "y_column": N_("Second variable (y)"),
    "score_columns": N_("Columns of scores"),
    "lower_columns": N_("Columns in which lower scores are positive"),
    "group_column": N_("Column of independent groups"),
    "cost_tp": N_("Cost of a true positive"),
    "cost_fp": N_("Cost of a false positive"),
    "cost_fn": N_("Cost of a false negative"),
    "cost_tn": N_("Cost of a true negative"),
    "rule": N_("Choose the threshold by"),
    "target": N_("Target"),
    "step": N_("Grid step"),
    "validation": N_("Validation data"),
    "bins": N_("Number of groups"),
    "binning": N_("Groups have"),
    "comment_name": N_("Your name"),
    "comment_text": N_("Your comment"),
    "auc": N_("Expected AUC"),
    "power": N_("Power"),
    "ratio": N_("Negatives for each positive"),
    "width": N_("Width of the confidence interval"),
}

CELLS = {cell: FIELDS[cell] for cell in ("tp", "fp", "fn", "tn")}

# The measures of a 2×2 table that are shares of cases, and so shown as percentages.
RATES = {
    "sensitivity": N_("Sensitivity (recall)"),
    "specificity": N_("Specificity"),
    "precision": N_("Positive predictive value (precision)"),
    "npv": N_("Negative predictive value"),
    "accuracy": N_("Accuracy"),
    "balanced_accuracy": N_("Balanced accuracy"),
    "prevalence": N_("Prevalence"),
}
MEASURES = RATES | {
    "f1": N_("F1 score"),
    "mean_of_precision_and_sensitivity": N_("Plain mean of precision and sensitivity"),
    "mcc": N_("Matthews correlation coefficient"),
    "kappa": N_("Cohen’s kappa"),
    "lr_positive": N_("Positive likelihood ratio"),
    "lr_negative": N_("Negative likelihood ratio"),
    "diagnostic_odds_ratio": N_("Diagnostic odds ratio"),
}

# Short enough for the heading of a column.
SHORT_MEASURES = {
    "accuracy": N_("Accuracy"),
    "precision": N_("Precision"),
    "sensitivity": N_("Sensitivity"),
    "f1": N_("F1"),
    "mcc": N_("MCC"),
}

PAPER_MEASURES = ("sensitivity", "specificity", "precision", "npv", "lr_positive", "lr_negative")

MANY_CLASS_MEASURES = {
    "accuracy": N_("Accuracy"),
    "macro_f1": N_("F1 score, macro average"),
    "weighted_f1": N_("F1 score, weighted average"),
    "macro_precision": N_("Precision, macro average"),
    "weighted_precision": N_("Precision, weighted average"),
    "macro_sensitivity": N_("Sensitivity, macro average"),
    "weighted_sensitivity": N_("Sensitivity, weighted average"),
    "mcc": N_("Matthews correlation coefficient"),
    "kappa": N_("Cohen’s kappa"),
}

GROUP_MEASURES = {
    "exposed_risk": N_("Risk among the exposed"),
    "control_risk": N_("Risk among the controls"),
    "risk_difference": N_("Risk difference"),
    "relative_risk": N_("Relative risk"),
    "odds_ratio": N_("Odds ratio"),
}

PAIR_COUNTS = {
    "concordant": N_("Concordant pairs"),
    "discordant": N_("Discordant pairs"),
    "tied_x": N_("Pairs tied in x only"),
    "tied_y": N_("Pairs tied in y only"),
    "tied_both": N_("Pairs tied in both"),
    "pairs": N_("All pairs"),
}

BAND_COLUMNS = {
    "first_score": N_("From score"),
    "last_score": N_("To score"),
    "cases": N_("Cases"),
    "positives": N_("Bad cases"),
    "rate": N_("Bad rate"),
    "lift": N_("Lift"),
    "share_of_cases": N_("Cumulative share of cases"),
    "share_of_positives": N_("Cumulative share of bad cases"),
    "share_of_negatives": N_("Cumulative share of good cases"),
    "cumulative_lift": N_("Cumulative lift"),
}

MEAN_AREAS = {
    "macro": N_("Macro-averaged AUC"),
    "weighted": N_("Weighted AUC"),
    "hand_till": N_("Hand and Till’s measure"),
}

RECALIBRATIONS = {
    "logistic": N_("Logistic recalibration"),
    "isotonic": N_("Isotonic recalibration"),
}

ALTERNATIVES = {
    "chosen": N_("Chosen threshold"),
    "hindsight": N_("Best in hindsight"),
    "at_threshold": N_("Threshold to compare with"),
    "flag_all": N_("Flag everyone"),
    "flag_none": N_("Flag nobody"),
}

DIRECTIONS = {"higher": N_("Higher scores are positive"), "lower": N_("Lower scores are positive")}
RISK_DIRECTIONS = {"higher": N_("High scores are risky"), "lower": N_("High points are safe")}

REACTIONS = {
    "liked": N_("Liked it"),
    "helpful": N_("Helpful"),
    "confused": N_("Confused"),
    "disappointed": N_("Disappointed"),
    "inaccurate": N_("Inaccurate"),
}

RULES = {
    "cost": N_("Lowest total cost"),
    "youden": N_("Highest Youden’s index"),
    "f1": N_("Highest F1 score"),
    "mcc": N_("Highest MCC"),
    "corner": N_("Nearest to the ROC curve’s top left corner"),
    "sensitivity": N_("A target sensitivity"),
    "specificity": N_("A target specificity"),
}

METHODS = {
    "bootstrap": N_("Bootstrap"),
    "clopper_pearson": N_("Clopper–Pearson"),
    "delong": N_("DeLong"),
    "hanley_mcneil": N_("Hanley–McNeil"),
    "log": N_("Log method"),
    "newcombe": N_("Newcombe"),
    "wald": N_("Wald"),
    "welch": N_("DeLong, Welch"),
    "wilson": N_("Wilson"),
}

RANK_TESTS = {
    "exact": N_("exact Mann–Whitney test"),
    "normal": N_("Mann–Whitney test, normal approximation"),
}

REASONS = {
    "infinite": N_("the denominator is zero"),
    "no_cases": N_("there are no cases"),
    "no_positives": N_("there are no positive cases"),
    "no_negatives": N_("there are no negative cases"),
    "none_flagged": N_("no case is called positive"),
    "all_flagged": N_("no case is called negative"),
    "zero_cell": N_("no interval, as a cell is zero"),
    "zero_variance": N_("no interval, as the variance is zero"),
    "single_case": N_("no interval, as a class has only one case"),
    "no_events": N_("neither group has an event"),
    "all_events": N_("everyone has the event"),
    "includes_no_effect": N_("no interval, as the data allow both benefit and harm"),
    "constant": N_("all values are the same"),
    "separation": N_("the scores separate the classes completely"),
    "no_convergence": N_("the fit did not converge"),
    "certain_miss": N_("infinite, as a probability of 0 or 1 proved wrong"),
    "undefined_class": N_("it is undefined for one of the classes"),
}

BANDS = {
    "excellent": N_("excellent"),
    "good": N_("good"),
    "fair": N_("fair"),
    "poor": N_("poor"),
    "near_chance": N_("little better than chance"),
    "below_chance": N_("worse than chance"),
}


class Phrases:
    """Estimates and thresholds as short phrases in one language."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._formats = language.formats

    def value(self, estimate: Estimate, style: str = "fixed") -> str:
        """`style` names a method of `Formats`."""
        if estimate.value is None:
            return "∞" if estimate.reason == "infinite" else self._language.gettext("undefined")
        return self._number(estimate.value, style)

    def measure(self, measures: object, name: str) -> str:
        """One of MEASURES, as a percentage if it is a rate."""
        return self.value(getattr(measures, name), "percent" if name in RATES else "fixed")

    def interval(self, estimate: Estimate, style: str = "fixed") -> str:
        """The bounds, or why there are none."""
        if estimate.low is None or estimate.high is None:
            return self._language.gettext(REASONS[estimate.reason]) if estimate.reason else ""
        low, high = self._number(estimate.low, style), self._number(estimate.high, style)
        if estimate.low < 0:  # a dash beside a minus sign is hard to read
            return self._language.gettext("%(low)s to %(high)s", low=low, high=high)
        return f"{low}–{high}"

    def method(self, estimate: Estimate) -> str:
        return self._language.gettext(METHODS[estimate.method]) if estimate.method else ""

    def ci(self, confidence: float) -> str:
        return self._language.gettext("%(level)s CI", level=self.level(confidence))

    def level(self, confidence: float) -> str:
        """A confidence level ready to join a word: German writes 95-%-KI."""
        return self._formats.level(confidence).replace("\u00a0", "-")

    def bounds(self, estimate: Estimate, confidence: float, style: str = "fixed") -> str:
        """Such as "95% CI 0.592–0.997", or why there is none."""
        interval = self.interval(estimate, style)
        return interval if estimate.low is None else f"{self.ci(confidence)} {interval}"

    def estimate(self, estimate: Estimate, confidence: float, style: str = "fixed") -> str:
        """Such as "0.960 (95% CI 0.592–0.997)"."""
        value, bounds = self.value(estimate, style), self.bounds(estimate, confidence, style)
        return f"{value} ({bounds})" if bounds else value

    def headline(
        self, name: str, estimate: Estimate, confidence: float = 0.95, style: str = "fixed"
    ) -> tuple[str, str, str]:
        return name, self.value(estimate, style), self.bounds(estimate, confidence, style)

    def number_needed(self, kind: str | None) -> str:
        _ = self._language.gettext
        return _("Number needed to harm") if kind == "harm" else _("Number needed to treat")

    def score_range(self, first: float, last: float) -> str:
        low, high = sorted([first, last])
        return (
            self._formats.exact(low)
            if low == high
            else self.interval(Estimate(low, low, high), "exact")
        )

    def threshold(self, threshold: float | None, direction: Direction) -> str:
        if threshold is None:
            return self._language.gettext("“all negative”")
        return f"{'≥' if direction == 'higher' else '≤'}\u00a0{self._formats.exact(threshold)}"

    def _number(self, value: float, style: str) -> str:
        return str(getattr(self._formats, style)(value))
