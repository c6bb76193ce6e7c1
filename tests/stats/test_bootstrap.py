import numpy as np
import pytest
from pytest import approx
from sklearn import metrics

from roccalc.stats import roc
from roccalc.stats.auc_intervals import estimate_area
from roccalc.stats.bootstrap import bootstrap, resample
from roccalc.stats.sweep import sweep_scores
from tests.support import made_up_cases


def made_up_sweep(rows, digits=6):
    labels, scores = made_up_cases(rows, digits=digits)
    return sweep_scores(np.array(labels) == 1, np.array(scores))


@pytest.mark.parametrize(("rows", "digits"), [(40, 6), (60, 1), (3_000, 1)])
def test_each_replicate_has_the_statistics_of_its_own_cases(rows, digits):
    sweep = made_up_sweep(rows, digits)
    batch = next(resample(sweep, 20))
    for row in range(20):
        counts = np.concatenate([batch.positive_steps[row], batch.negative_steps[row]])
        scores = np.tile(batch.thresholds[1:], 2).repeat(counts)
        labels = np.repeat([True, False], len(batch) - 1).repeat(counts)
        assert (labels.sum(), (~labels).sum()) == (sweep.positives, sweep.negatives)
        assert roc.area(batch)[row] == approx(metrics.roc_auc_score(labels, scores))
        precision = metrics.average_precision_score(labels, scores)
        assert roc.average_precision(batch)[row] == approx(precision)
        alone = sweep_scores(labels, scores)
        assert roc.raw_partial_area(batch, 0.2)[row] == approx(roc.partial_area(alone, 0.2).raw)
        best = alone.thresholds[roc.youden_points(alone)[0]]
        assert roc.first_youden_threshold(batch)[row] == best


@pytest.mark.parametrize("digits", [6, 1], ids=["single draws", "multinomial draws"])
def test_interval_of_a_large_sample_is_close_to_delongs(digits):
    sweep = made_up_sweep(2_000, digits)
    resampled, delong = bootstrap(sweep, 4_000, 0.9).auc, estimate_area(sweep, 0.9).delong
    assert [resampled.low, resampled.high] == approx(
        [delong.low, delong.high], abs=0.15 * delong.se
    )


def test_threshold_bounds_are_observed_scores():
    sweep = made_up_sweep(80)
    threshold = bootstrap(sweep, 333, 0.95).best_threshold
    assert {threshold.low, threshold.high} < set(sweep.thresholds)


def test_figures_of_shared_links_do_not_drift():
    """Fails if the seed, the batching or NumPy's stream of random numbers changes."""
    labels = np.arange(60) % 5 < 2
    sweep = sweep_scores(labels, (np.arange(60) * 37 % 61) + 20.0 * labels)
    auc = bootstrap(sweep, 2_000, 0.95).auc
    assert [auc.low * 864, auc.high * 864] == approx([526.0, 754.0])
