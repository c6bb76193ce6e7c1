import io

import numpy as np
import polars as pl
import pytest
from sklearn.linear_model import LogisticRegression

import roccalc
from roccalc.calculators import BY_ID
from tests.support import compute, form_fields, problem, soup, text_of

MODEL = {
    "label_column": "y",
    "score_columns": ["crp", "albumin", "age", "site"],
    "log_columns": ["crp"],
}


def coefficients(result):
    return [result.intercept, *(term.coefficient for term in result.terms)]


def noise(rows, columns, seed):
    values = np.random.default_rng(seed).normal(size=(columns, rows))
    return pl.DataFrame({"y": np.arange(rows) % 2, **{f"m{i}": v for i, v in enumerate(values)}})


def test_the_model_agrees_with_glm_and_rms(study, r_says):
    result = compute("combine", table=study, **MODEL, added_columns=["site", "crp"])
    expected, terms = r_says["model"], result.terms
    assert (result.cases.total, result.method) == (expected["n"], "maximum_likelihood")
    assert [(t.category, t.reference) for t in terms[3:]] == [("east", "north"), ("south", "north")]
    assert coefficients(result) == pytest.approx(expected["coefficients"])
    assert [t.se for t in terms] == pytest.approx(expected["se"][1:])
    assert [t.p_value for t in terms] == pytest.approx(expected["p_values"][1:], rel=1e-5)
    assert [t.odds_ratio.low for t in terms] == pytest.approx(expected["low"][1:])
    assert [t.alone.odds_ratio.value for t in terms[3:]] == pytest.approx(expected["site_alone"])
    assert result.probabilities == pytest.approx(expected["probabilities"])
    assert result.nagelkerke == pytest.approx(expected["nagelkerke"])
    assert result.auc.value == pytest.approx(expected["auc"])
    assert (result.added.degrees_of_freedom, result.added.columns) == (3, ["crp", "site"])
    assert result.added.p_value == pytest.approx(expected["added_p"])
    assert result.added.auc_without.value == pytest.approx(expected["auc_without"])
    assert result.auc_corrected.value == pytest.approx(expected["corrected"], abs=0.008)
    assert result.auc_cross_validated.value == pytest.approx(expected["cross_validated"], abs=0.012)


def test_separation_gives_the_fit_of_logistf(study, r_says):
    inputs = {"label_column": "y", "score_columns": ["crp", "rash"], "added_columns": "rash"}
    result, expected = compute("combine", table=study, **inputs), r_says["firth"]
    assert (result.method, result.notices[0].code) == ("firth", "separation")
    assert coefficients(result) == pytest.approx(expected["coefficients"], rel=1e-5)
    assert [term.se for term in result.terms] == pytest.approx(expected["se"][1:], rel=1e-5)
    assert result.added.p_value == pytest.approx(expected["rash_p"], rel=1e-5)


def test_derivation_data_fit_the_model_and_the_others_judge_it(study, r_says):
    rows, expected = study.drop_nulls(), r_says["model"]
    shuffled = (
        rows[:80].select(reversed(rows.columns)).with_columns(pl.col("site").str.to_uppercase())
    )
    cohorts = rows.with_columns(wave=np.where(np.arange(len(rows)) < 80, "early", "late"))
    for inputs in (
        {"table": rows[80:], "validation": shuffled},
        {"table": cohorts, "cohort_column": "wave", "derivation": "early"},
    ):
        result = compute("combine", **inputs, **MODEL)
        assert result.unseen.probabilities == pytest.approx(expected["later_probabilities"])
        assert result.honest_auc.value == pytest.approx(expected["later_auc"])
        assert result.validation_cases.total == 80


def test_noise_is_not_passed_off_as_a_model():
    results = [compute("combine", table=noise(60, 8, seed), label_column="y") for seed in range(25)]
    apparent, validated = np.mean([(r.auc.value, r.auc_cross_validated.value) for r in results], 0)
    assert apparent > 0.67
    assert validated == pytest.approx(0.5, abs=0.04)
    assert "few_events" in [notice.code for notice in results[0].notices]


def test_each_held_out_probability_is_from_a_model_without_that_case():
    """With one case of its class in each fold, a fold is a pair, and scikit-learn can find it."""
    table = noise(20, 1, 3)
    x, y = table.drop("y").to_numpy(), table["y"].to_numpy()
    unseen = compute("combine", table=table, label_column="y").unseen.probabilities

    def without(case, other):
        model = LogisticRegression(C=1e9).fit(
            np.delete(x, [case, other], 0), np.delete(y, [case, other])
        )
        return model.predict_proba(x[[case, other]])[:, 1]

    for case in (0, 2, 4):
        errors = [
            np.abs(without(case, other) - unseen[[case, other]]).max() for other in range(1, 20, 2)
        ]
        assert min(errors) < 0.003


def test_row_order_units_and_grouping_change_nothing(study):
    rows = study.select("y", "quick", "slow")
    plain = compute("combine", table=rows, label_column="y")
    grouped = rows.group_by(rows.columns).len()
    assert (
        compute("combine", table=rows.reverse(), label_column="y").auc_cross_validated
        == plain.auc_cross_validated
    )
    for table, more, unit in (
        (grouped, {"count_column": "len"}, 1),
        (rows.with_columns(pl.col("quick") * 1e-9 + 1e-3), {}, 1e-9),
    ):
        result = compute("combine", table=table, label_column="y", **more)
        assert result.terms[0].coefficient * unit == pytest.approx(plain.terms[0].coefficient)
        assert result.auc.value == pytest.approx(plain.auc.value)
        assert result.auc_cross_validated.value == pytest.approx(
            plain.auc_cross_validated.value, abs=0.015
        )


@pytest.mark.parametrize("count", [1, 10**8])
def test_separation_is_found_at_any_size(count):
    table = f"y;a;n\n1;5;{3 * count}\n1;3;{2 * count}\n0;3;{2 * count}\n0;1;{4 * count}"
    assert compute("combine", table=table, label_column="y", count_column="n").method == "firth"


def test_a_far_outlier_is_no_separation(study):
    rows = study.select("y", "crp")
    outlier = pl.concat([rows, pl.DataFrame({"y": [1], "crp": [2e6]})])
    with_it, without = (compute("combine", table=table) for table in (outlier, rows))
    assert with_it.method == "maximum_likelihood"
    assert coefficients(with_it) == pytest.approx(coefficients(without), rel=1e-5)


def test_codes_can_be_categories(study):
    coded = study.with_columns(pl.col("site").replace_strict({"north": 7, "east": 1, "south": 3}))
    as_codes = compute("combine", table=coded, **MODEL, category_columns="site")
    assert coefficients(as_codes) == pytest.approx(
        coefficients(compute("combine", table=study, **MODEL))
    )


@pytest.mark.parametrize(
    ("change", "code", "details"),
    [
        ({"age": pl.col("albumin") * 2 - 1}, "collinear", {"names": ("albumin", "age")}),
        ({"age": pl.col("site") == "east"}, "collinear", {"names": ("age", "site")}),
        ({"age": pl.lit(50)}, "constant_column", {"name": "age"}),
        ({"age": pl.col("age") * 1e200}, "extreme_unit", {"name": "age"}),
        ({"crp": pl.col("crp") * pl.col("quick")}, "no_logarithm", {"name": "crp", "value": 0}),
        (
            {"site": pl.when(pl.int_range(131) == 5).then(pl.lit("nrth")).otherwise("site")},
            "lone_category",
            {"name": "site", "value": "nrth"},
        ),
        ({"y": pl.int_range(131) < 2}, "too_few_cases", {"positives": 2}),
    ],
)
def test_what_cannot_be_fitted_is_refused_by_name(study, change, code, details):
    refused = problem("combine", table=study.drop_nulls().with_columns(**change), **MODEL)
    assert refused.code == code
    assert details.items() <= refused.details.items()


def test_a_category_that_the_model_has_not_seen_is_refused(study):
    derivation = study.filter(pl.col("site") != "south")
    refused = problem("combine", table=study, validation=derivation, **MODEL)
    assert (refused.code, refused.details["value"]) == ("new_category", "south")


def test_categories_count_towards_the_limit_of_terms():
    table = noise(300, 5, 0).with_columns(ward=pl.format("ward {}", pl.int_range(300) % 27))
    inputs = {"label_column": "y", "score_columns": table.columns[1:]}
    assert problem("combine", table=table, **inputs).key == "too_large.terms"


def test_the_download_has_each_case_with_its_row(study, r_says, tmp_path):
    saved = pl.read_csv(roccalc.combine(study, **MODEL).save(tmp_path / "probabilities.csv"))
    assert saved["Row"].to_list() == study.with_row_index(offset=1).drop_nulls()["index"].to_list()
    assert saved["site"].to_list() == study.drop_nulls()["site"].to_list()
    assert saved["Fitted probability"].to_list() == pytest.approx(r_says["model"]["probabilities"])


@pytest.mark.parametrize("target", ["calibration", "threshold"])
def test_only_cross_validated_probabilities_go_on(client, study, target):
    fields = form_fields(
        soup(client.post("/en/combine/", data={"table": study.write_csv(), **MODEL}))
    )
    own = pl.read_csv(
        io.BytesIO(client.post("/en/combine/export/probabilities.csv", data=fields).data)
    )
    page = soup(client.post(f"/en/{target}/", data=fields | {"pass_on": target}))
    passed = pl.read_csv(io.StringIO(form_fields(page)["table"][0]), separator=";")
    assert passed["P"].to_list() == own["Cross-validated probability"].to_list()
    again = soup(client.post(f"/en/{target}/", data=form_fields(page)))
    assert "were cross-validated" in text_of(again.select_one("#manuscript"))


def test_a_better_fit_without_a_higher_auc_says_so(client):
    """The square mends the fit of a marker with a long tail, but cannot change its ranking."""
    random = np.random.default_rng(0)
    logs = random.uniform(-2, 2, 400)
    y = (random.random(400) < 1 / (1 + np.exp(-2 * logs))).astype(int)
    table = pl.DataFrame({"y": y, "crp": np.exp(logs), "square": np.exp(2 * logs)})
    page = soup(client.post("/en/combine/", data={"table": table.write_csv()}))
    assert "fits better, but its cross-validated AUC" in text_of(page.select_one("#together"))
    assert "AUC was no higher" in text_of(page.select_one("#manuscript"))


def test_the_example_as_the_article_tells_it():
    result = compute("combine", **BY_ID["combine"].example)
    figures = (result.beyond_best.auc_without, result.auc, result.auc_cross_validated)
    assert [round(each.value, 3) for each in figures] == [0.816, 0.867, 0.848]
    assert round(result.beyond_best.p_value, 3) == 0.017
