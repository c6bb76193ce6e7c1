"""compare-curves, multiclass-auc, gini-lift and calibration."""

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from pytest import approx
from scipy import optimize, special, stats
from sklearn import calibration, isotonic, linear_model, metrics

from roccalc.stats.curve_tests import holm
from tests.stats.test_roc import cases, pair_credits
from tests.support import compute, made_up_cases, problem


def codes(result):
    return [notice.code for notice in result.notices]


def markers(seed, rows=60):
    random = np.random.default_rng(seed)
    y = np.arange(rows) % 3 == 0
    common = random.normal(y * 1.0)
    scores = {
        name: (common + random.normal(size=rows) * noise).round(1)
        for name, noise in (("a", 0.3), ("b", 1), ("c", 2))
    }
    return pl.DataFrame({"y": y.astype(int), **scores})


@pytest.mark.parametrize("seed", range(4))
def test_paired_tests_match_the_covariance_of_single_placements(seed):
    frame = markers(seed)
    credits = [pair_credits(frame["y"].to_numpy() == 1, frame[name].to_numpy()) for name in "abc"]
    aucs = np.array([each.mean() for each in credits])
    covariance = sum(
        np.cov([c.mean(axis) for c in credits]) / credits[0].shape[1 - axis] for axis in (0, 1)
    )
    result = compute("compare-curves", table=frame.write_csv())
    contrasts = np.array([[1, -1, 0], [1, 0, -1], [0, 1, -1]])
    z = contrasts @ aucs / np.sqrt(np.diag(contrasts @ covariance @ contrasts.T))
    assert [pair.p_value for pair in result.pairs] == approx(2 * stats.norm.sf(abs(z)))
    two = contrasts[:2]
    assert result.overall.chi_square == approx(
        two @ aucs @ np.linalg.solve(two @ covariance @ two.T, two @ aucs)
    )


def test_grouped_rows_give_the_tests_of_their_cases():
    frame = markers(9).with_columns(n=pl.int_range(pl.len()) % 4)
    repeated = frame[np.arange(len(frame)).repeat(frame["n"])].drop("n")
    grouped = compute("compare-curves", table=frame.write_csv(), count_column="n", label_column="y")
    single = compute("compare-curves", table=repeated.write_csv())
    assert [pair.p_holm for pair in grouped.pairs] == approx([pair.p_holm for pair in single.pairs])


def test_a_copy_adds_no_degree_of_freedom_and_a_reversed_copy_is_the_same_curve():
    frame = markers(1).select("y", "a", "b", minus_a=-pl.col("a"))
    result = compute("compare-curves", table=frame.write_csv(), lower_columns="minus_a")
    assert (result.pairs[1].difference.value, result.pairs[1].p_value) == (0, 1)
    assert (result.overall.degrees_of_freedom, result.overall.p_value) == (
        1,
        approx(result.pairs[0].p_value),
    )


def test_a_difference_without_variance_has_no_p_value():
    table = "y,a,b\n1,9,5\n1,8,5\n0,2,5\n0,1,5"
    result = compute("compare-curves", table=table, score_columns=["a", "b"])
    assert (result.pairs[0].p_value, result.pairs[0].p_holm, result.overall.p_value) == (
        None,
        None,
        None,
    )


def test_holm():
    assert holm([0.04, None, 0.01, 0.03, 0.9]) == approx([0.09, None, 0.04, 0.09, 0.9])


def test_different_winners_are_named():
    table = "y,early,steady\n1,9,7\n1,8,6\n1,1,5\n0,5,9\n0,4,2\n0,3,1\n0,2,0\n0,0,3"
    result = compute("compare-curves", table=table, cost_fn=10, max_fpr=0.1)
    assert result.winners == {
        "auc": ["steady"],
        "partial_auc": ["early"],
        "average_precision": ["early"],
        "lowest_cost": ["steady"],
    }
    assert "winners_differ" in codes(result)


@pytest.mark.parametrize(
    ("inputs", "code"),
    [
        ({"table": "id,y,a\n1,1,5\n2,0,3\n3,0,9"}, "choose_columns"),
        ({"table": markers(0).write_csv(), "lower_columns": ["d"]}, "unknown_column"),
        ({"table": "y,a,g\n1,5,x\n1,3,x\n0,9,z", "group_column": "g"}, "empty"),
        (
            {
                "table": markers(0).with_columns(**{f"s{i}": "a" for i in range(13)}).write_csv(),
                "score_columns": [f"s{i}" for i in range(13)],
            },
            "too_large",
        ),
    ],
)
def test_compare_curves_refusals(inputs, code):
    assert problem("compare-curves", **inputs).code == code


@pytest.mark.parametrize("headings", [["0", "1", "2", "3"], ["p_0", "P(1)", "class 2", "X3"]])
def test_multiclass_matches_scikit_learn(headings):
    random = np.random.default_rng(5)
    y = random.choice(4, 200, p=[0.1, 0.2, 0.3, 0.4])
    scores = special.softmax((random.normal(size=(200, 4)) + np.eye(4)[y]).round(), axis=1)
    frame = pl.DataFrame(scores, schema=headings).with_columns(note=pl.lit("x"), truth=y)
    result = compute("multiclass-auc", table=frame[:, ::-1].write_csv())
    assert [each.column for each in result.classes] == headings
    assert result.macro.value == approx(metrics.roc_auc_score(y, scores, multi_class="ovr"))
    assert result.weighted.value == approx(
        metrics.roc_auc_score(y, scores, multi_class="ovr", average="weighted")
    )
    assert result.hand_till.value == approx(metrics.roc_auc_score(y, scores, multi_class="ovo"))


def test_a_class_without_its_column_is_named():
    refused = problem("multiclass-auc", table="y,cat,dog\ncat,1,2\ndog,3,1\ncat,2,2\ncta,4,0")
    assert (refused.code, refused.row, refused.details["value"]) == (
        "no_column_for_class",
        5,
        "cta",
    )


@given(cases())
def test_ks_and_bands_match_their_definitions(data):
    labels, scores = data
    result = compute("gini-lift", labels=labels.tolist(), scores=scores.tolist(), missing="none")
    assert result.ks.value == approx(
        stats.ks_2samp(scores[labels], scores[~labels], method="asymp").statistic
    )
    ordered = np.sort(scores)[::-1]
    ends = sorted({ordered[-(-k * len(scores) // 10) - 1] for k in range(1, 11)}, reverse=True)
    assert [band.last_score for band in result.bands] == ends
    for band in result.bands:
        inside = (scores <= band.first_score) & (scores >= band.last_score)
        assert (band.cases, band.lift) == (
            inside.sum(),
            approx(labels[inside].mean() / labels.mean()),
        )


def probabilities(rows, seed, digits=12):
    labels, scores = made_up_cases(rows, seed, digits)
    return np.array(labels), np.array(scores).clip(0.01, 0.99)


def as_table(labels, scores):
    return pl.DataFrame({"y": labels, "p": scores}).write_csv()


def logistic_line(labels, scores):
    return linear_model.LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12).fit(
        special.logit(scores)[:, None], labels
    )


@pytest.mark.parametrize(("rows", "digits"), [(40, 1), (300, 12), (9_000, 12)])
def test_calibration_matches_scikit_learn(rows, digits):
    y, p = probabilities(rows, 3, digits)
    result = compute("calibration", table=as_table(y, p), threshold=0.3)
    assert (result.brier, result.log_loss) == approx(
        (metrics.brier_score_loss(y, p), metrics.log_loss(y, p))
    )
    model = logistic_line(y, p)
    design = np.column_stack([np.ones(rows), special.logit(p)])
    weights = model.predict_proba(design[:, 1:]).prod(axis=1)
    se = np.linalg.inv(design.T * weights @ design)[1, 1] ** 0.5
    assert (result.slope.value, result.slope.high) == approx(
        model.coef_[0, 0] + np.array([0, 1.959964 * se])
    )
    offset = optimize.brentq(lambda a: special.expit(a + special.logit(p)).sum() - y.sum(), -9, 9)
    assert result.intercept.value == approx(offset)
    assert result.at_threshold.net_benefit == approx(
        np.mean((p >= 0.3) * np.where(y, 1, -0.3 / 0.7))
    )


def test_reliability_and_recalibration_match_scikit_learn():
    (y, p), validation = probabilities(400, 1), probabilities(150, 2)
    result = compute(
        "calibration",
        table=as_table(y, p),
        validation=as_table(*validation),
        bins=5,
        binning="equal_width",
    )
    observed, predicted = calibration.calibration_curve(y, p, n_bins=5)
    assert [(b.observed.value, b.predicted) for b in result.reliability] == [
        approx(each) for each in zip(observed, predicted, strict=True)
    ]
    sizes = [b.cases for b in result.reliability]
    assert result.expected_calibration_error == approx(
        np.average(abs(observed - predicted), weights=sizes)
    )
    expected = {
        "logistic": logistic_line(*validation).predict_proba(special.logit(p)[:, None])[:, 1],
        "isotonic": isotonic.IsotonicRegression(out_of_bounds="clip")
        .fit(*validation[::-1])
        .predict(p),
    }
    for name, mended in expected.items():
        assert result.recalibrated[name].mapping(p) == approx(mended)
        assert result.recalibrated[name].brier == approx(metrics.brier_score_loss(y, mended))
    assert "isotonic_certainty" in codes(result)


def test_probabilities_far_off_still_converge():
    y, p = probabilities(200, 4)
    far = special.expit(9 * special.logit(p) - 25)
    assert compute("calibration", table=as_table(y, far)).slope.value == approx(
        logistic_line(y, p).coef_[0, 0] / 9, rel=1e-4
    )


@pytest.mark.parametrize(
    ("labels", "scores", "reason", "notices"),
    [
        ("0 0 1 1", "0.1 0.2 0.2 0.9", "separation", []),
        ("0 1 1", "0.4 0.4 0.4", "constant", []),
        ("0 1 0 1 1", "0.2 0.3 0.6 0.7 1", None, ["certain_probabilities"]),
        ("0 1 0 1 1", "0.2 0.3 0.6 0.7 0", None, ["certain_probabilities", "infinite_log_loss"]),
        ("0 1", "0 1", "no_positives", ["certain_probabilities"]),
    ],
)
def test_awkward_probabilities_have_a_stated_outcome(labels, scores, reason, notices):
    result = compute("calibration", labels=labels, scores=scores)
    assert (result.slope.reason, codes(result)) == (reason, notices)


@pytest.mark.parametrize(("wrong", "field"), [(-0.1, "table"), (1.5, "validation")])
def test_scores_that_are_no_probabilities(wrong, field):
    tables = dict.fromkeys(["table", "validation"], "y,p\n1,0.9\n0,0.2\n0,0.3")
    refused = problem("calibration", **tables | {field: f"y,p\n1,0.9\n0,{wrong}\n0,0.3"})
    assert (refused.code, refused.field, refused.row) == ("out_of_range", field, 3)
