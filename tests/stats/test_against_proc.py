"""Against stored answers of R's pROC for made-up data; proc/make_answers.R wrote them."""

import json
import math
from pathlib import Path

import polars as pl
import pytest
from pytest import approx

from tests.support import compute

ANSWERS = json.loads((Path(__file__).parent / "proc" / "answers.json").read_text())


@pytest.fixture(params=ANSWERS["curves"])
def proc(request):
    return ANSWERS["curves"][request.param]


def analyse(proc, **options):
    return compute(**{name: proc[name] for name in ("labels", "scores", "direction")}, **options)


def test_area_interval_and_test(proc):
    result = analyse(proc, confidence=0.9)
    assert result.auc.value == approx(proc["auc"], rel=1e-12)
    assert result.delong.se**2 == approx(proc["variance"], rel=1e-10)
    assert [result.delong.low, result.delong.high] == approx(proc["delong_90"], rel=1e-10)
    assert result.p_value == approx(proc["p_value"], rel=1e-9, abs=0)


def test_partial_area(proc):
    partial = analyse(proc, max_fpr=0.2).partial_auc
    assert partial.raw == approx(proc["partial_raw"], rel=1e-10)
    if proc["partial_mcclish"] is None:  # pROC gives no value below chance
        assert partial.mcclish < 0.5
    else:
        assert partial.mcclish == approx(proc["partial_mcclish"], rel=1e-10)


def test_best_thresholds_include_those_of_proc(proc):
    # pROC compares floats, so it can miss a tie that integer counts find.
    ours = [approx((best.sensitivity, best.specificity)) for best in analyse(proc).best]
    for theirs in zip(proc["best_sensitivity"], proc["best_specificity"], strict=True):
        assert theirs in ours


def test_bootstrap_agrees_within_resampling_noise(proc):
    auc = analyse(proc, bootstrap=10_000).bootstrap.auc
    low, high = proc["bootstrap_95"]
    assert [auc.low, auc.high] == approx([low, high], abs=0.05 * (high - low))


def test_paired_and_independent_comparisons():
    proc = ANSWERS["comparison"]
    table = pl.DataFrame(proc["columns"], strict=False).write_csv()
    [pair] = compute(
        "compare-curves", table=table, label_column="y", score_columns=["a", "b"]
    ).pairs
    assert (pair.p_value, pair.difference.low, pair.difference.high) == approx(
        (proc["paired_p"], *proc["paired_95"])
    )
    [pair] = compute(
        "compare-curves", table=table, label_column="y", score_columns=["a"], group_column="group"
    ).pairs
    assert pair.p_value == approx(proc["independent_p"])


@pytest.mark.parametrize("proc", ANSWERS["sample_sizes"])
def test_sample_size(proc):
    result = compute("sample-size", **proc["inputs"])
    assert result.unrounded_positives == approx(proc["positives"])
    assert (result.positives, result.negatives) == (
        math.ceil(proc["positives"]),
        math.ceil(proc["negatives"]),
    )
