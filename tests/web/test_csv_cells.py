"""Every number of every CSV download, in its place, against the API's reply."""

import csv
import io

import pytest

from roccalc.calculators import BY_ID
from tests.calculators.test_models import MODELS, predictions
from tests.calculators.test_scorecards import COUNTS, NOW, THEN
from tests.support import made_up_cases

CELLS, OTHER = "tp fp fn tn", "at_prevalence"
MEASURES = (
    "sensitivity specificity precision npv accuracy balanced_accuracy prevalence f1 "
    "mean_of_precision_and_sensitivity mcc kappa lr_positive lr_negative diagnostic_odds_ratio"
)


def numbers(item, paths):
    """The numbers at these dotted paths. An estimate stands for its value and its two bounds."""
    found = []
    for path in paths.split():
        value = item
        for step in path.split("."):
            value = value[int(step) if step.isdigit() else step]
        found += (
            [value[k] for k in ("value", "low", "high")] if isinstance(value, dict) else [value]
        )
    return [number for number in found if number is not None]


def one_a_row(item, paths):
    return [numbers(item, path) for path in paths.split()]


def each(items, paths):
    return [numbers(item, paths) for item in items]


def matrix(counts):
    return [numbers(counts, "tp fn"), numbers(counts, "fp tn")]


def roc_rows(reply, thresholds):
    p, n = reply["cases"]["positives"], reply["cases"]["negatives"]
    rows = {
        point["threshold"]: [
            *numbers(point, "threshold tp fp"),
            *(p - point["tp"], n - point["fp"], point["tpr"], 1 - point["fpr"], point["fpr"]),
            point["tpr"] - point["fpr"],
        ]
        for point in reply["points"]
    }
    return [rows[each["threshold"]] for each in thresholds]


def segment(curve, threshold):
    m = curve["at_threshold"]
    return [
        *numbers(curve, "cases positives"),
        (m["tp"] + m["fp"]) / curve["cases"],
        *numbers(m, "sensitivity specificity precision"),
        *numbers(curve, "auc"),
        *numbers(m, f"npv {CELLS}"),
        threshold,
        curve["cost"],
    ]


def two_columns(rows, seed):
    lines = (f"{y},{p}" for y, p in zip(*made_up_cases(rows, seed, digits=2), strict=True))
    return "\n".join(["y,p", *lines])


SCORED = {"table": two_columns(90, 1)}
RATED = COUNTS | {"table": NOW.write_csv(), "validation": THEN.write_csv(), "grade_column": "grade"}
SPLIT = MODELS | {"table": predictions().write_csv(), "cost_fn": 3}
SPLIT |= {"fold_column": "fold", "group_column": "region"}
INPUTS = {
    **dict.fromkeys(("gini-lift/grades", "gini-lift/stability", "calibration/grades"), RATED),
    **{f"compare-curves/{n}": SPLIT for n in ("probabilities", "folds", "segments", "gaps")},
    "roc-auc": SCORED | {"max_fpr": 0.3, "bootstrap": 50},
    "threshold": SCORED | {"validation": two_columns(70, 2), "cost_fn": 3, "prevalence": 0.05},
    "gini-lift": SCORED,
    "calibration": SCORED | {"validation": two_columns(400, 2)},
    "compare-curves": {**BY_ID["compare-curves"].example, "max_fpr": 0.3, "cost_fn": 3},
    "confusion-matrix/classes": {"labels": "a b c a b c a c", "predictions": "a b b a c c b c"},
    "sample-size": {"auc": 0.7, "ratio": 2, "width": 0.15},
}
EXPECTED = {
    "roc-auc/summary": lambda r: one_a_row(
        r,
        "delong newcombe hanley_mcneil gini p_value average_precision_interval "
        "partial_auc.raw partial_auc.mcclish partial_auc.mean_sensitivity bootstrap.auc "
        "bootstrap.average_precision bootstrap.best_threshold bootstrap.partial_auc "
        "delong.se hanley_mcneil.se in_new_cases.sensitivity in_new_cases.specificity",
    ),
    "roc-auc/matrix": lambda r: matrix(r["at_threshold"]),
    "roc-auc/measures": lambda r: one_a_row(r["at_threshold"], f"threshold {MEASURES}"),
    "roc-auc/best": lambda r: roc_rows(r, r["best"]),
    "roc-auc/points": lambda r: roc_rows(r, r["points"]),
    "roc-auc/band": lambda r: each(r["bootstrap"]["band"], "fpr sensitivity low high"),
    "threshold/comparison": lambda r: each(
        [r[key] for key in ("chosen", "hindsight", "at_threshold", "flag_all", "flag_none")],
        f"threshold {CELLS} sensitivity.value specificity.value precision.value cost",
    ),
    "threshold/prevalence": lambda r: [
        numbers(r, f"{prevalence} {at}.threshold {at}.precision.value {at}.cost {ap} auc.value")
        for prevalence, at, ap in (
            ("chosen.prevalence.value", "chosen", "average_precision"),
            (f"{OTHER}.prevalence", f"{OTHER}.unchanged", f"{OTHER}.average_precision"),
            (f"{OTHER}.prevalence", f"{OTHER}.chosen", f"{OTHER}.average_precision"),
        )
    ],
    "threshold/matrix": lambda r: matrix(r["chosen"]),
    "threshold/measures": lambda r: [
        *one_a_row(r["chosen"], MEASURES),
        *one_a_row(r, "cost_interval saving_interval auc average_precision_interval"),
    ],
    "threshold/sweep": lambda r: each(
        r["sweep"], f"threshold flagged {CELLS} fpr sensitivity precision cost"
    ),
    "gini-lift/summary": lambda r: one_a_row(
        r, "gini auc ks ks.threshold bad_rate bands.0.lift_interval"
    ),
    "gini-lift/bands": lambda r: each(
        r["bands"],
        "first_score last_score cases positives rate lift share_of_cases share_of_positives "
        "share_of_negatives cumulative_lift",
    ),
    "gini-lift/grades": lambda r: each(
        r["grades"],
        "first_score cases positives rate lift share_of_cases share_of_positives "
        "share_of_negatives cumulative_lift",
    ),
    "gini-lift/stability": lambda r: [
        *each(r["stability"]["bands"], "expected_cases expected actual_cases actual part"),
        [r["validation_cases"]["total"], 1, r["cases"]["total"], 1, r["stability"]["psi"]],
    ],
    "calibration/grades": lambda r: each(
        [*r["grades"], r["all_grades"]], "cases positives predicted observed jeffreys_p binomial_p"
    ),
    "calibration/summary": lambda r: one_a_row(
        r,
        "slope intercept expected_calibration_error brier_interval log_loss "
        "recalibrated.logistic.brier "
        "recalibrated.logistic.log_loss recalibrated.isotonic.brier recalibrated.isotonic.log_loss",
    ),
    "calibration/reliability": lambda r: each(
        r["reliability"], "lowest highest cases positives predicted observed"
    ),
    "calibration/decision": lambda r: each(r["decision_curve"], "threshold net_benefit treat_all"),
    "multiclass-auc/summary": lambda r: one_a_row(r, "macro weighted hand_till"),
    "multiclass-auc/classes": lambda r: each(
        r["classes"], "cases auc against.0 against.1 against.2"
    ),
    "kendall-tau/measures": lambda r: one_a_row(
        r, "tau_b p_value somers_d concordant discordant tied_x tied_y tied_both pairs"
    ),
    "confusion-matrix/matrix": matrix,
    "confusion-matrix/measures": lambda r: one_a_row(r, f"{MEASURES} f_beta"),
    "confusion-matrix/classes": lambda r: each(
        r["per_class"], f"{CELLS} precision sensitivity specificity f1"
    ),
    "mcc/measures": lambda r: one_a_row(r, "mcc numerator denominator accuracy f1"),
    "mcc/matrix": lambda r: [[45, 5, 50], [10, 50, 60], [55, 55, 110]],
    "odds-ratio/groups": lambda r: each([r["exposed"], r["control"]], "events non_events size"),
    "odds-ratio/measures": lambda r: one_a_row(
        r,
        "exposed_risk control_risk risk_difference relative_risk odds_ratio number_needed fisher_p",
    ),
    "compare-curves/curves": lambda r: each(
        r["curves"],
        "auc p_value threshold at_threshold.sensitivity at_threshold.specificity "
        "at_threshold.precision at_threshold.npv at_threshold.lr_positive at_threshold.lr_negative "
        "average_precision distinct_scores partial_auc.raw lowest_cost "
        "in_new_cases.sensitivity in_new_cases.specificity cost cheapest.threshold",
    ),
    "compare-curves/cheapest": lambda r: [
        [
            *numbers(at, "threshold cost sensitivity specificity precision"),
            at["tp"] + at["fp"],
            *numbers(at, CELLS),
            *numbers(at["in_new_cases"], "sensitivity specificity cost"),
        ]
        for at in (curve["cheapest"] for curve in r["curves"])
    ],
    "compare-curves/probabilities": lambda r: each(r["curves"], "brier_interval log_loss"),
    "compare-curves/folds": lambda r: [
        [*numbers(curve, "folds.mean folds.sd"), *(f["auc"] for f in curve["folds"]["each"])]
        for curve in r["curves"]
    ],
    "compare-curves/segments": lambda r: [
        segment(curve, own["pooled"]["threshold"])
        for own in r["segments"]
        for curve in (*own["groups"], own["pooled"])
    ],
    "compare-curves/gaps": lambda r: [
        row
        for own in r["segments"]
        for row in one_a_row(own["gaps"], "sensitivity specificity precision")
    ],
    "compare-curves/pairs": lambda r: each(r["pairs"], "difference p_value p_holm"),
    "compare-models/models": lambda r: each(
        r["models"],
        f"{CELLS} accuracy.value precision.value sensitivity.value f1.value mcc.value "
        "mean_of_precision_and_sensitivity.value "
        "ranks.accuracy ranks.precision ranks.sensitivity ranks.f1 ranks.mcc",
    ),
    "compare-models/swaps": lambda r: [list(row.values()) for row in r["swaps"].values()],
    "sample-size/cases": lambda r: each([r, r["for_width"]], "positives negatives total"),
}


def numbers_in_csv(text, code):
    def is_number(cell):
        return cell.lstrip("-")[:1].isdigit() and " " not in cell

    rows = csv.reader(io.StringIO(text), delimiter="," if code == "en" else ";")
    return [[float(c.replace(",", ".")) for c in row if is_number(c)] for row in list(rows)[1:]]


@pytest.mark.parametrize("code", ["en", "de"])
@pytest.mark.parametrize("table", EXPECTED)
def test_each_cell_is_the_apis_figure(client, table, code):
    calculator, name = table.split("/")
    inputs = INPUTS.get(table) or INPUTS.get(calculator) or dict(BY_ID[calculator].example)
    expected = EXPECTED[table](client.post(f"/api/v1/{calculator}", json=inputs).json)
    download = client.post(f"/{code}/{calculator}/export/{name}.csv", json=inputs)
    assert numbers_in_csv(download.text, code) == [pytest.approx(row, 1e-12) for row in expected]


def test_recalibrated_probabilities_keep_the_rows_and_give_the_reported_errors(client):
    inputs = INPUTS["calibration"]
    reply = client.post("/api/v1/calibration", json=inputs).json
    download = client.post("/en/calibration/export/probabilities.csv", json=inputs)
    labels, given, *mended = map(list, zip(*numbers_in_csv(download.text, "en"), strict=True))
    assert (labels, given) == made_up_cases(90, 1, digits=2)
    briers = [sum((p - y) ** 2 for p, y in zip(own, labels, strict=True)) / 90 for own in mended]
    assert briers == pytest.approx([each["brier"] for each in reply["recalibrated"].values()])


def test_swapped_pairs_are_listed_by_name(client):
    inputs = dict(BY_ID["compare-models"].example)
    download = client.post("/en/compare-models/export/swapped.csv", json=inputs)
    rows = list(csv.reader(io.StringIO(download.text)))[1:]
    assert rows == client.post("/api/v1/compare-models", json=inputs).json["swapped"]


def test_no_table_of_these_calculators_goes_unchecked():
    calculators = {table.partition("/")[0] for table in EXPECTED}
    declared = {f"{c}/{name}" for c in calculators for name in BY_ID[c].description.tables}
    assert declared == {*EXPECTED, "calibration/probabilities", "compare-models/swapped"}
