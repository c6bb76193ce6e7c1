"""One name for each field, measure, method and reason that several calculators share."""

from roccalc.report.formats import Style
from roccalc.report.languages import N_

FIELDS = {
    "labels": N_("True class or diagnosis"),
    "scores": N_("Score or test value"),
    "table": N_("Table"),
    "sheet": N_("Sheet"),
    "label_column": N_("Column of true classes or diagnoses"),
    "score_column": N_("Column of scores or test values"),
    "count_column": N_("Column of counts"),
    "positive": N_("Positive class"),
    "direction": N_("Direction"),
    "decimal": N_("Decimal mark"),
    "threshold": N_("Threshold"),
    "confidence": N_("Confidence level"),
    "auc_interval": N_("Interval for the AUC"),
    "max_fpr": N_("Partial AUC up to a false positive rate of"),
    "tp": N_("True positives"),
    "fp": N_("False positives"),
    "fn": N_("False negatives"),
    "tn": N_("True negatives"),
    "predictions": N_("Predicted class or test result"),
    "prediction_column": N_("Column of predictions or test results"),
    "prevalence": N_("Prevalence"),
    "score_columns": N_("Columns of scores or test values"),
    "lower_columns": N_("Columns in which lower scores indicate a positive case"),
    "group_column": N_("Column of groups or segments"),
    "grade_column": N_("Column of rating grades"),
    "cost_tp": N_("Cost of a true positive"),
    "cost_fp": N_("Cost of a false positive"),
    "cost_fn": N_("Cost of a false negative"),
    "cost_tn": N_("Cost of a true negative"),
    "validation": N_("Derivation data"),
    "report_language": N_("Language of the report"),
    "column_names": N_("Names of the variables"),
    "units": N_("Unit"),
    "class_names": N_("Names of the classes"),
    "figure_width": N_("Width"),
    "figure_dpi": N_("Resolution"),
    "figure_colours": N_("Colours"),
    "figure_titles": N_("Title above the figure"),
    "x_titles": N_("Horizontal axis"),
    "y_titles": N_("Vertical axis"),
    "comment_name": N_("Your name"),
    "comment_text": N_("Your comment"),
}
CELLS = {cell: FIELDS[cell] for cell in ("tp", "fp", "fn", "tn")}

# The measures of a 2×2 table.
RATES = {
    "sensitivity": N_("Sensitivity (recall)"),
    "specificity": N_("Specificity"),
    "precision": N_("Positive predictive value (precision)"),
    "npv": N_("Negative predictive value"),
    "accuracy": N_("Accuracy"),
    "balanced_accuracy": N_("Balanced accuracy"),
    "prevalence": N_("Prevalence"),
}
COEFFICIENTS = {
    "f1": N_("F1 score"),
    "mean_of_precision_and_sensitivity": N_("Arithmetic mean of PPV and sensitivity"),
    "mcc": N_("Matthews correlation coefficient"),
    "kappa": N_("Cohen’s kappa"),
}
RATIOS = {
    "lr_positive": N_("Positive likelihood ratio"),
    "lr_negative": N_("Negative likelihood ratio"),
    "diagnostic_odds_ratio": N_("Diagnostic odds ratio"),
}
MEASURES = RATES | COEFFICIENTS | RATIOS
MEASURE_STYLES: dict[str, Style] = {
    name: "percent" if name in RATES else "ratio" if name in RATIOS else "fixed"
    for name in MEASURES
}
# Short enough for the heading of a column.
SHORT_MEASURES = {
    "accuracy": N_("Accuracy"),
    "precision": N_("PPV (precision)"),
    "sensitivity": N_("Sensitivity"),
    "f1": N_("F1"),
    "mcc": N_("MCC"),
    "specificity": N_("Specificity"),
    "npv": N_("NPV"),
    "lr_positive": N_("LR+"),
    "lr_negative": N_("LR−"),
    "mean_of_precision_and_sensitivity": N_("Arithmetic mean of PPV and sensitivity"),
}
IN_NEW_CASES = {
    "sensitivity": N_("Sensitivity in new cases"),
    "specificity": N_("Specificity in new cases"),
    "precision": N_("PPV in new cases"),
    "cost": N_("Total cost in new cases"),
}

DIRECTIONS = {
    "higher": N_("Higher scores are positive"),
    "lower": N_("Lower scores are positive"),
}
REACTIONS = {
    "liked": N_("Liked it"),
    "helpful": N_("Helpful"),
    "confused": N_("Confused"),
    "disappointed": N_("Disappointed"),
    "inaccurate": N_("Inaccurate"),
}
RANK_TESTS = {
    "exact": N_("exact Mann–Whitney test"),
    "normal": N_("Mann–Whitney test, normal approximation"),
}
METHODS = {
    "adjusted_wald": N_("Adjusted Wald"),
    "bootstrap": N_("Bootstrap"),
    "clopper_pearson": N_("Clopper–Pearson"),
    "delong": N_("DeLong"),
    "effective_wilson": N_("Wilson, effective sample size"),
    "fieller": N_("Fieller–Hartley–Pearson"),
    "fleiss": N_("Fleiss–Cohen–Everitt"),
    "hanley_mcneil": N_("Hanley–McNeil"),
    "log": N_("Log method"),
    "newcombe": N_("Newcombe"),
    "newcombe_kolmogorov": N_("Newcombe–Kolmogorov"),
    "pooled": N_("Pooled over classes"),
    "score": N_("Score method"),
    "wald": N_("Wald"),
    "wilson": N_("Wilson"),
}
AUC_INTERVALS = {
    "auto": N_("Automatic"),
    "delong": N_("DeLong, as in pROC"),
    "newcombe": METHODS["newcombe"],
    "hanley_mcneil": METHODS["hanley_mcneil"],
}
REASONS = {
    "infinite": N_("the denominator is zero"),
    "no_cases": N_("there are no cases"),
    "no_positives": N_("there are no positive cases"),
    "no_negatives": N_("there are no negative cases"),
    "none_flagged": N_("no case is predicted positive"),
    "all_flagged": N_("no case is predicted negative"),
    "zero_variance": N_("no interval, as the variance is zero"),
    "single_case": N_("no interval, as a class has only one case"),
    "constant": N_("all values are the same"),
    "undefined_class": N_("it is undefined for one of the classes"),
}
