"""How often each 95% interval holds the true AUC, on binormal scores."""

from itertools import product

import numpy as np
from scipy.stats import norm

from benchmarks.data import RANDOM
from benchmarks.measuring import print_table
from roccalc.stats.auc_intervals import estimate_area
from roccalc.stats.sweep import sweep_scores

SIZES = [(5, 5), (10, 10), (10, 100), (20, 20), (30, 30), (30, 150), (60, 60), (150, 300)]
AREAS = [0.6, 0.7, 0.8, 0.9, 0.95, 0.98]
SAMPLES = 2_000
INTERVALS = ("delong", "hanley_mcneil", "newcombe", "leading")


def coverage(positives: int, negatives: int, auc: float) -> np.ndarray:
    labels = np.arange(positives + negatives) < positives
    hits = np.zeros(len(INTERVALS))
    for scores in RANDOM.normal(labels * 2**0.5 * norm.ppf(auc), size=(SAMPLES, len(labels))):
        area = estimate_area(sweep_scores(labels, scores), 0.95)
        intervals = (getattr(area, name) for name in INTERVALS)
        hits += [each.low is not None and each.low <= auc <= each.high for each in intervals]
    return 100 * hits / SAMPLES


if __name__ == "__main__":
    shares = np.array([coverage(*sizes, auc) for sizes, auc in product(SIZES, AREAS)])
    print_table(
        f"Coverage over {len(shares)} settings, {SAMPLES:,} samples each",
        ("Interval", "Mean, %", "Worst, %"),
        zip(INTERVALS, shares.mean(axis=0), shares.min(axis=0), strict=True),
    )
