"""The calculators, in the order in which the site lists them."""

from app.calculators import roc_auc
from app.calculators.record import AnyCalculator

CALCULATORS: tuple[AnyCalculator, ...] = (roc_auc.CALCULATOR,)

BY_ID = {calculator.id: calculator for calculator in CALCULATORS}
