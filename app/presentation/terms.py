"""One name for each field, measure, method and reason, for pages and exports alike."""

from app.presentation.languages import N_, Language
from app.stats.estimate import Estimate
from app.stats.sweep import Direction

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
}

CELLS = {
    "tp": N_("True positives"),
    "fp": N_("False positives"),
    "fn": N_("False negatives"),
    "tn": N_("True negatives"),
}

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
    "mcc": N_("Matthews correlation coefficient"),
    "kappa": N_("Cohen’s kappa"),
    "lr_positive": N_("Positive likelihood ratio"),
    "lr_negative": N_("Negative likelihood ratio"),
    "diagnostic_odds_ratio": N_("Diagnostic odds ratio"),
}

METHODS = {
    "bootstrap": N_("Bootstrap"),
    "delong": N_("DeLong"),
    "hanley_mcneil": N_("Hanley–McNeil"),
    "log": N_("Log method"),
    "newcombe": N_("Newcombe"),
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

    def threshold(self, threshold: float | None, direction: Direction) -> str:
        if threshold is None:
            return self._language.gettext("none positive")
        return f"{'≥' if direction == 'higher' else '≤'}\u00a0{self._formats.exact(threshold)}"

    def _number(self, value: float, style: str) -> str:
        return str(getattr(self._formats, style)(value))
