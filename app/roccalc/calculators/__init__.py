"""The calculators, in the order in which the site lists them."""

from roccalc.calculators import (
    calibration,
    compare_curves,
    compare_models,
    confusion_matrix,
    gini_lift,
    kendall_tau,
    mcc,
    multiclass_auc,
    odds_ratio,
    roc_auc,
    sample_size,
    threshold,
)
from roccalc.calculators.record import AnyCalculator

CALCULATORS: tuple[AnyCalculator, ...] = (
    roc_auc.CALCULATOR,
    threshold.CALCULATOR,
    gini_lift.CALCULATOR,
    calibration.CALCULATOR,
    multiclass_auc.CALCULATOR,
    kendall_tau.CALCULATOR,
    confusion_matrix.CALCULATOR,
    mcc.CALCULATOR,
    odds_ratio.CALCULATOR,
    compare_curves.CALCULATOR,
    compare_models.CALCULATOR,
    sample_size.CALCULATOR,
)

BY_ID = {calculator.id: calculator for calculator in CALCULATORS}
