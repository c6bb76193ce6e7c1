"""A rating system's grades: their stability, and their back-test."""

import numpy as np
import polars as pl
import pytest
from pytest import approx
from scipy import stats
from sklearn import metrics

from tests.support import compute, made_up_cases

# Made up, and in no order.
NOW = pl.DataFrame(
    {
        "grade": ["C", "A", "D", "B"],
        "pd": [0.02, 0.0004, 0.15, 0.003],
        "obligors": [900, 1200, 150, 2500],
        "defaults": [31, 0, 20, 6],
    }
)
THEN = NOW.with_columns(
    obligors=pl.Series([700, 1900, 100, 2300]), defaults=pl.Series([13, 1, 17, 8])
)
COUNTS = {
    "score_column": "pd",
    "positive_count_column": "defaults",
    "total_count_column": "obligors",
}


def rate(calculator, now=NOW, then=None, **inputs):
    second = {} if then is None else {"validation": then.write_csv()}
    return compute(calculator, table=now.write_csv(), **COUNTS, **second, **inputs)


def psi(actual, expected):
    return stats.entropy(actual, expected) + stats.entropy(expected, actual)


def gini(frame):
    weights = [*frame["defaults"], *(frame["obligors"] - frame["defaults"])]
    return (
        2 * metrics.roc_auc_score([1] * 4 + [0] * 4, [*frame["pd"]] * 2, sample_weight=weights) - 1
    )


def codes(result):
    return [notice.code for notice in result.notices]


def test_each_grade_is_listed_under_its_name():
    result = rate("gini-lift", grade_column="grade")
    assert [(g.name, g.first_score, g.cases, g.positives) for g in result.grades] == (
        NOW.sort("pd", descending=True).rows()
    )
    assert len(result.bands) < len(result.grades)


@pytest.mark.parametrize(("distinct", "listed"), [(25, 25), (26, 0)])
def test_up_to_25_scores_are_grades(distinct, listed):
    scores = [*range(distinct)] * 2
    result = compute("gini-lift", labels=[1] * distinct + [0] * distinct, scores=scores)
    assert len(result.grades or ()) == listed


def test_grades_that_share_a_score_do_not_name_it():
    result = rate("gini-lift", NOW.with_columns(pl.col("pd").clip(0.003)), grade_column="grade")
    assert ({g.name for g in result.grades}, codes(result)) == ({None}, ["grades_unused"])


def test_stability_over_grades():
    result = rate("gini-lift", then=THEN)
    stability = result.stability
    assert stability.psi == approx(psi(NOW["obligors"], THEN["obligors"]))
    assert stability.psi == approx(sum(band.part for band in stability.bands))
    assert stability.gini_change.value == approx(gini(NOW) - gini(THEN))
    periods = pl.concat(f.with_columns(period=pl.lit(p)) for f, p in ((NOW, "now"), (THEN, "then")))
    [pair] = compute(
        "compare-curves",
        table=periods.write_csv(),
        score_columns="pd",
        group_column="period",
        positive_count_column="defaults",
        total_count_column="obligors",
    ).pairs
    assert stability.p_value == approx(pair.p_value)
    assert stability.gini_change.high == approx(2 * pair.difference.high)
    assert codes(result) == []


@pytest.mark.parametrize(("direction", "sign"), [("higher", 1), ("lower", -1)])
def test_stability_over_deciles_counts_outliers_in_the_end_bands(direction, sign):
    (y, now), (earlier, then) = made_up_cases(300, 1), made_up_cases(200, 2)
    now = 1.4 * np.array(now) - 0.1
    tables = {
        field: pl.DataFrame({"y": labels, "s": sign * np.array(scores)}).write_csv()
        for field, labels, scores in (("table", y, now), ("validation", earlier, then))
    }
    stability = compute("gini-lift", direction=direction, percent="no", **tables).stability
    actual, _ = np.histogram(now, [-np.inf, *np.sort(then)[20::20], np.inf])
    assert [band.actual_cases for band in stability.bands] == actual[::-1].tolist()
    assert stability.psi == approx(psi(actual, [20] * 10))
    assert stability.verdict == "large"


def test_an_empty_band_makes_the_psi_infinite():
    stability = rate("gini-lift", NOW.filter(pl.col("grade") != "B"), THEN).stability
    assert (stability.psi, stability.reason) == (None, "empty_band")
    assert [band.part is None for band in stability.bands] == [False, False, True, False]


def test_a_changed_scale_is_pointed_out():
    assert codes(rate("gini-lift", NOW.with_columns(pl.col("pd") * 1.1), THEN)) == ["other_grades"]


def test_the_back_test_matches_scipy():
    result, rows = rate("calibration", grade_column="grade"), NOW.sort("pd").rows()
    for grade, (name, pd, n, d) in zip(result.grades, rows, strict=True):
        assert (grade.name, grade.predicted, grade.cases, grade.positives) == (name, pd, n, d)
        assert grade.jeffreys_p == approx(stats.beta.cdf(pd, d + 0.5, n - d + 0.5))
        assert grade.binomial_p == approx(stats.binomtest(d, n, pd, "greater").pvalue)
    chi_square = sum(stats.chisquare([d, n - d], [n * p, n - n * p])[0] for _, p, n, d in rows)
    test = result.hosmer_lemeshow
    assert (test.chi_square, test.p_value) == approx((chi_square, stats.chi2.sf(chi_square, 4)))
    assert result.underestimated == ["C"]
    assert result.all_grades.predicted == approx(np.average(NOW["pd"], weights=NOW["obligors"]))


def test_a_grade_of_single_accounts_has_their_mean_probability():
    table = "y,p,rating\n0,0.1,x\n1,0.3,x\n0,0.02,w\n1,0.5,\n0,0.04,w"
    result = compute(
        "calibration", table=table, label_column="y", score_column="p", grade_column="rating"
    )
    assert [(g.name, g.predicted) for g in result.grades] == [
        ("w", approx(0.03)),
        ("x", approx(0.2)),
    ]
    assert result.cases.dropped == 1


@pytest.mark.parametrize(("defaults", "is_infinite"), [(0, False), (1, True)])
def test_a_grade_that_cannot_default(defaults, is_infinite):
    safe = pl.DataFrame({"grade": "S", "pd": 0.0, "obligors": 50, "defaults": defaults})
    table = pl.concat([NOW, safe], how="vertical_relaxed")
    test = rate("calibration", table, grade_column="grade").hosmer_lemeshow
    assert (test.chi_square is None, test.p_value == 0) == (is_infinite, is_infinite)
