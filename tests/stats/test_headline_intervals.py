"""The intervals of the headline figures, against published values and plain resampling."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn import metrics

from tests.support import compute, made_up_cases

GRADES = [[32, 9, 2, 0], [7, 41, 11, 3], [1, 8, 28, 6], [0, 2, 7, 19]]


def assert_like_bootstrap(estimate, statistic, *columns, within=0.15):
    """In a large sample, any sound interval is about 1.96 bootstrap errors to each side."""
    columns, random = [np.asarray(each) for each in columns], np.random.default_rng(3)
    rows = random.integers(len(columns[0]), size=(250, len(columns[0])))
    error = np.std([statistic(*(column[each] for column in columns)) for each in rows])
    value, low, high = estimate.figures
    assert value == approx(statistic(*columns))
    assert [value - low, high - value] == approx([1.96 * error] * 2, rel=within)


def cases_of(table):
    return np.indices(np.shape(table)).reshape(2, -1).repeat(np.ravel(table), axis=1)


def test_f1_is_wilsons_interval_mapped():
    j = stats.binomtest(80, 130).proportion_ci(method="wilson")
    f1 = compute("mcc", tp=80, fp=30, fn=20, tn=170).f1
    assert [f1.low, f1.high] == approx([2 * end / (1 + end) for end in j])


@pytest.mark.parametrize("weights", [None, "linear", "quadratic"])
def test_kappa_has_the_variance_as_fleiss_cohen_and_everitt_print_it(weights):
    p, places = np.array(GRADES) / np.sum(GRADES), np.arange(4)
    apart = np.abs(places[:, None] - places) / 3
    w = {None: np.eye(4), "linear": 1 - apart, "quadratic": 1 - apart**2}[weights]
    value = metrics.cohen_kappa_score(*cases_of(GRADES), weights=weights)
    chance = p.sum(1) @ w @ p.sum(0)
    terms = w - ((w @ p.sum(0))[:, None] + p.sum(1) @ w) * (1 - value)
    variance = ((p * terms**2).sum() - (value - chance * (1 - value)) ** 2) / (1 - chance) ** 2
    margin = stats.norm.ppf(0.975) * (variance / np.sum(GRADES)) ** 0.5
    result = compute("confusion-matrix", matrix=GRADES)
    found = getattr(result, f"kappa_{weights}" if weights else "kappa")
    assert found.figures == approx((value, value - margin, value + margin))


@pytest.mark.parametrize(
    ("table", "key", "statistic"),
    [
        ([[900, 150], [120, 400]], "mcc", metrics.matthews_corrcoef),
        ([[900, 150], [120, 400]], "balanced_accuracy", metrics.balanced_accuracy_score),
        ([[900, 150], [120, 400]], "f_beta", lambda *c: metrics.fbeta_score(*c, beta=2)),
        (np.multiply(GRADES, 8), "mcc", metrics.matthews_corrcoef),
        (np.multiply(GRADES, 8), "macro_f1", lambda *c: metrics.f1_score(*c, average="macro")),
        (
            np.multiply(GRADES, 8),
            "weighted_precision",
            lambda *c: metrics.precision_score(*c, average="weighted"),
        ),
    ],
)
def test_measures_of_a_table(table, key, statistic):
    true, predicted = cases_of(table)
    result = compute("confusion-matrix", labels=true.tolist(), predictions=predicted.tolist())
    assert_like_bootstrap(getattr(result, key), statistic, true, predicted)


def test_a_perfect_table_still_has_intervals():
    result = compute("confusion-matrix", tp=10, fp=0, fn=0, tn=10, prevalence=0.1)
    own = result.at_prevalence
    for each in (result.f1, result.mcc, result.kappa, result.balanced_accuracy, own.npv):
        assert 0.5 < each.low < each.value == each.high == 1
    # With a sensitivity of 1, the score bound of LR+ is that of one over the false positive rate.
    odds = (1 + 10 / 1.959964**2) / 9
    assert own.precision.figures == approx((1, odds / (1 + odds), 1))


def test_brier_score():
    labels, scores = made_up_cases(3_000)
    found = compute("calibration", labels=labels, scores=scores).brier_interval
    assert_like_bootstrap(found, lambda y, p: np.mean((y - p) ** 2), labels, scores)


def test_average_precision_and_ks():
    labels, scores = made_up_cases(3_000)
    found = compute(labels=labels, scores=scores).average_precision_interval
    assert_like_bootstrap(found, metrics.average_precision_score, labels, scores, within=0.2)
    ks, mirrored = (
        compute("gini-lift", labels=labels, scores=scores, direction=direction).ks
        for direction in ("higher", "lower")
    )
    p, n = ks.share_of_positives, ks.share_of_negatives
    error = (p * (1 - p) / sum(labels) + n * (1 - n) / labels.count(0)) ** 0.5
    ends = [ks.value - 2 * stats.kstwobign.isf(0.05) * error, ks.value + 1.96 * error]
    assert [ks.low, ks.high] == approx(ends, abs=0.002)
    assert [mirrored.low, mirrored.high] == approx([ks.low, ks.high])


@pytest.mark.parametrize("ties", ["none", "in x", "in both"])
def test_kendall(ties):
    x, noise = np.random.default_rng(0).normal(size=(2, 800))
    y = x / 2 + noise
    x, y = x if ties == "none" else (x > 0.5) * 1.0, y.round() if ties == "in both" else y
    result = compute("kendall-tau", x=x.tolist(), y=y.tolist())
    assert_like_bootstrap(result.tau_b, lambda *c: stats.kendalltau(*c).statistic, x, y)
    if ties != "none":
        assert_like_bootstrap(result.somers_d, lambda *c: 2 * metrics.roc_auc_score(*c) - 1, x, y)


@pytest.mark.parametrize(
    ("key", "options"),
    [("macro", {"multi_class": "ovr"}), ("hand_till", {"multi_class": "ovo"})],
)
def test_means_of_many_aucs(key, options):
    random = np.random.default_rng(0)
    labels = random.choice(3, 600, p=[0.15, 0.25, 0.6])
    scores = np.exp(random.normal(np.eye(3)[labels]))
    scores /= scores.sum(axis=1, keepdims=True)
    rows = (f"{'abc'[y]},{a},{b},{c}" for y, (a, b, c) in zip(labels, scores, strict=True))
    result = compute("multiclass-auc", table="\n".join(["y,a,b,c", *rows]))
    assert_like_bootstrap(
        getattr(result, key), lambda *c: metrics.roc_auc_score(*c, **options), labels, scores
    )


@pytest.mark.parametrize("method", ["delong", "newcombe", "hanley_mcneil"])
def test_the_auc_has_the_interval_asked_for_wherever_it_is_shown(method):
    labels, scores = made_up_cases(40)
    inputs = {"labels": labels, "scores": scores, "auc_interval": method}
    table = "y,1,0\n" + "\n".join(f"{y},{s},{-s}" for y, s in zip(labels, scores, strict=True))
    shown = [
        *(compute(name, **inputs).auc for name in ("roc-auc", "threshold", "gini-lift")),
        compute("compare-curves", **inputs).curves[0].auc,
        compute("multiclass-auc", table=table, auc_interval=method).classes[1].auc,
    ]
    named = getattr(compute(labels=labels, scores=scores), method)
    assert {(each.method, each.figures) for each in shown} == {(method, named.figures)}


@pytest.mark.parametrize("name", ["roc-auc", "threshold", "gini-lift", "compare-curves"])
def test_a_page_says_why_delongs_interval_is_missing(client, name):
    page = client.get(f"/en/{name}/?labels=1+1+0+0&scores=4+3+2+1&auc_interval=delong")
    assert "no interval, as the variance is zero" in page.text
