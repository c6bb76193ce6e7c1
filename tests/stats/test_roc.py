"""The curve and its summaries, against the slow obvious versions and scikit-learn."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats
from sklearn import metrics

from roccalc.stats import roc
from roccalc.stats.auc_intervals import estimate_area
from roccalc.stats.mann_whitney import mann_whitney
from roccalc.stats.sweep import STRETCH, sweep_scores

score = st.one_of(st.integers(-3, 3).map(float), st.floats(-1e6, 1e6), st.just(-0.0))


@st.composite
def cases(draw):
    positives = draw(st.lists(score, min_size=2, max_size=25))
    negatives = draw(st.lists(score, min_size=2, max_size=25))
    labels = np.repeat([True, False], [len(positives), len(negatives)])
    order = np.array(draw(st.permutations(range(len(labels)))))
    return labels[order], np.array(positives + negatives)[order]


def pair_credits(labels, scores):
    positives, negatives = scores[labels][:, None], scores[~labels][None, :]
    return (positives > negatives) + (positives == negatives) / 2


def summaries(sweep):
    area = estimate_area(sweep, 0.95)
    return [
        area.value,
        area.delong.se,
        area.preferred.low,
        area.preferred.high,
        mann_whitney(sweep, area.pairs).p_value,
        float(roc.average_precision(sweep)),
        roc.partial_area(sweep, 0.3).raw,
        *roc.youden_points(sweep),
    ]


@given(cases())
def test_area_and_pairs_match_pair_counting(data):
    credits = pair_credits(*data)
    sweep = sweep_scores(*data)
    assert roc.area(sweep) == approx(credits.mean())
    assert roc.count_pairs(sweep) == roc.Pairs(
        (credits == 1).sum(), (credits == 0.5).sum(), (credits == 0).sum(), credits.size
    )
    placements = roc.list_placements(sweep)
    assert sum(p.positives * (p.outranked + p.tied / 2) for p in placements) == credits.sum()


@given(cases())
def test_delong_variance_matches_placements_of_single_cases(data):
    credits = pair_credits(*data)
    variance = sum(credits.mean(axis).var(ddof=1) / credits.shape[1 - axis] for axis in (0, 1))
    assert estimate_area(sweep_scores(*data), 0.95).delong.se == approx(variance**0.5, abs=1e-12)


@given(cases(), st.floats(0.01, 1))
def test_curve_and_summaries_match_scikit_learn(data, max_fpr):
    sweep = sweep_scores(*data)
    fpr, tpr, thresholds = metrics.roc_curve(*data, drop_intermediate=False)
    curve = roc.curve(sweep)
    assert curve.fpr == approx(fpr)
    assert curve.sensitivity == approx(tpr)
    assert curve.thresholds[1:].tolist() == thresholds[1:].tolist()
    assert roc.average_precision(sweep) == approx(metrics.average_precision_score(*data))
    mcclish = metrics.roc_auc_score(*data, max_fpr=max_fpr)
    assert roc.partial_area(sweep, max_fpr).mcclish == approx(mcclish)


@given(cases())
def test_p_value_matches_scipy(data):
    labels, scores = data
    sweep = sweep_scores(labels, scores)
    has_ties = len(set(scores)) < len(scores)
    test = mann_whitney(sweep, roc.count_pairs(sweep))
    assert test.method == ("normal" if has_ties else "exact")
    if len(set(scores)) > 1:
        method = "asymptotic" if has_ties else "exact"
        expected = stats.mannwhitneyu(scores[labels], scores[~labels], method=method).pvalue
        assert test.p_value == approx(expected)


@given(cases())
def test_all_tied_optima_are_found_most_sensitive_first(data):
    labels, scores = data

    def youden(threshold):
        flagged = scores >= threshold
        hits, alarms = int(flagged[labels].sum()), int(flagged[~labels].sum())
        return Fraction(hits, int(labels.sum())) - Fraction(alarms, int((~labels).sum()))

    by_threshold = {t: youden(t) for t in sorted(set(scores))} | {None: 0}
    expected = [t for t, j in by_threshold.items() if j == max(by_threshold.values())]
    sweep = sweep_scores(labels, scores)
    assert [o.threshold for o in roc.list_optima(sweep, roc.youden_points(sweep))] == expected
    assert roc.first_youden_threshold(sweep) == expected[0]


@given(cases(), score, st.sampled_from(["higher", "lower"]))
def test_matrix_at_any_threshold_matches_counting(data, threshold, direction):
    labels, scores = data
    flagged = scores >= threshold if direction == "higher" else scores <= threshold
    sweep = sweep_scores(labels, scores, direction)
    matrix = sweep.matrix(sweep.point_at(threshold))
    expected = metrics.confusion_matrix(labels, flagged).ravel().tolist()
    assert [matrix.tn, matrix.fp, matrix.fn, matrix.tp] == expected


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda y, s: sweep_scores(y[::-1], s[::-1]), id="row order"),
        pytest.param(lambda y, s: sweep_scores(y, stats.rankdata(s) ** 3), id="monotone transform"),
        pytest.param(lambda y, s: sweep_scores(y, -s, "lower"), id="mirrored scores"),
    ],
)
@given(cases())
def test_no_summary_changes_with(change, data):
    assert summaries(change(*data)) == summaries(sweep_scores(*data))


@given(cases())
def test_swapping_the_labels_mirrors_the_area(data):
    labels, scores = data
    first, second = (estimate_area(sweep_scores(y, scores), 0.95) for y in (labels, ~labels))
    assert (first.value, first.preferred.low) == approx(
        (1 - second.value, 1 - second.preferred.high)
    )


@given(cases(), st.sampled_from(["higher", "lower"]), st.integers(0, 99))
def test_counts_equal_repeated_rows(data, direction, seed):
    labels, scores = data
    counts = np.random.default_rng(seed).integers(1, 5, len(labels))
    repeated = sweep_scores(labels.repeat(counts), scores.repeat(counts), direction)
    assert summaries(sweep_scores(labels, scores, direction, counts)) == summaries(repeated)


def test_two_billion_grouped_cases_do_not_overflow():
    labels, scores = np.array([True, True, False, False]), np.array([2.0, 1, 2, 1])
    sweep = sweep_scores(labels, scores, counts=np.array([9, 1, 2, 8]) * 10**8)
    area = estimate_area(sweep, 0.95)
    assert area.value == 0.85
    assert area.pairs.concordant == 72 * 10**16
    assert 0.8499 < area.newcombe.low < 0.85 < area.newcombe.high < 0.8501


def test_neighbouring_floats_are_not_tied():
    scores = np.array([0.3, np.nextafter(0.3, 1), 5e-324, 0.0])
    assert roc.count_pairs(sweep_scores(np.array([False, True, True, False]), scores)).tied == 0


@pytest.mark.parametrize("digits", [1, 3, 12])
def test_outline_stays_within_its_bound(digits):
    random = np.random.default_rng(digits)
    labels = random.random(150_000) < 0.02
    scores = random.normal(labels * 1.0).round(digits)
    scores[:5_000] = 0.5
    sweep = sweep_scores(labels, scores)
    whole, kept = roc.curve(sweep), roc.curve(sweep, roc.outline(sweep, 100))
    # Turned by 45°, both are functions, and their gap bounds the distance between them.
    turned = [(c.fpr + c.sensitivity, c.sensitivity - c.fpr) for c in (whole, kept)]
    gap = np.abs(np.interp(turned[0][0], *turned[1]) - turned[0][1]) / 2**0.5
    assert len(kept.fpr) <= 201
    assert gap.max() <= 1 / (100 * 2**0.5)


any_float = st.floats(allow_nan=False, allow_infinity=False)


@given(
    st.lists(st.tuples(st.booleans(), any_float | st.floats(-1, 1)), min_size=1, max_size=12),
    st.sampled_from([1, 9]),
    st.sampled_from(["higher", "lower"]),
)
@example([(True, 1.7e308), (False, -1.7e308), (True, 5e-324), (False, 0.0)], 1, "higher")
@example([(True, 0.0), (False, -0.0), (True, -5e-324), (False, 1.0)], 9, "lower")
@example([(True, 1.7e308), (False, -1.7e308), (False, 3e300)], 9, "lower")
def test_sorting_loses_no_bit_of_any_score(rows, repeats, direction):
    labels, scores = map(np.array, zip(*rows * repeats, strict=True))
    sweep = sweep_scores(labels, scores, direction)
    distinct = sorted(set(scores.tolist()), reverse=direction == "higher")
    assert sweep.thresholds[1:].tolist() == distinct
    flagged = [scores >= t if direction == "higher" else scores <= t for t in distinct]
    assert sweep.tp[1:].tolist() == [(each & labels).sum() for each in flagged]
    assert sweep.fp[1:].tolist() == [(each & ~labels).sum() for each in flagged]


def test_sums_over_a_long_sweep_match_those_over_single_cases():
    random = np.random.default_rng(5)
    labels = random.random(150_000) < 0.3
    scores = random.normal(labels * 1.0).round(5)
    sweep = sweep_scores(labels, scores)
    assert len(sweep) > 3 * STRETCH
    ranks = stats.rankdata(scores)
    variance = sum(
        ((ranks[own] - stats.rankdata(scores[own])) / (~own).sum()).var(ddof=1) / own.sum()
        for own in (labels, ~labels)
    )
    area = estimate_area(sweep, 0.95)
    assert area.value == approx(metrics.roc_auc_score(labels, scores), rel=1e-12)
    assert area.delong.se == approx(variance**0.5, rel=1e-9)
    expected = metrics.average_precision_score(labels, scores)
    assert roc.average_precision(sweep) == approx(expected, rel=1e-12)


def test_equal_optima_are_found_however_far_apart():
    labels = np.repeat([True, False, True, False], STRETCH + 7)
    sweep = sweep_scores(labels, np.arange(len(labels), dtype=float), "lower")
    assert roc.youden_points(sweep).tolist() == [3 * (STRETCH + 7), STRETCH + 7]
