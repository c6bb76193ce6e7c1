"""Figures that allow for the threshold being chosen, against resampling case by case."""

import numpy as np
import pytest
from pytest import approx

from roccalc.calculators import BY_ID
from roccalc.stats import new_cases
from roccalc.stats.bootstrap import bootstrap
from roccalc.stats.estimate import proportion
from roccalc.stats.sweep import sweep_scores
from tests.support import compute, made_up_cases

MERITS = {
    "youden": lambda tp, fp, p, n: tp * n - fp * p,
    "cost": lambda tp, fp, p, n: 3 * tp - fp,
    "f1": lambda tp, fp, p, n: 2 * tp / (tp + fp + p),
    "mcc": lambda tp, fp, p, n: (tp * n - fp * p) / np.sqrt((tp + fp) * (p + n - tp - fp) + 1e-9),
    "corner": lambda tp, fp, p, n: -np.hypot(1 - tp / p, fp / n),
    "sensitivity": lambda tp, fp, p, n: np.where(tp / p >= 0.8, tp / 1e6 - fp, -1e9),
    "specificity": lambda tp, fp, p, n: np.where((n - fp) / n >= 0.8, tp - fp / 1e6, -1e9),
}


def by_hand(labels, scores, rule, grid=None, replicates=1_500):
    """The pooled out-of-bag rates, and each replicate's own."""
    random, scores = np.random.default_rng(5), np.array(scores)
    classes = [scores[np.array(labels) == label] for label in (1, 0)]
    flagged, left_out, own = np.zeros(2), np.zeros(2), []
    for _ in range(replicates):
        rows = [random.integers(len(each), size=len(each)) for each in classes]
        drawn = [each[picked] for each, picked in zip(classes, rows, strict=True)]
        tried = np.append(np.unique(np.concatenate(drawn)), np.inf) if grid is None else grid
        tp, fp = (len(each) - np.searchsorted(np.sort(each), tried) for each in drawn)
        best = np.argmax(MERITS[rule](tp, fp, *map(len, classes)))
        own.append((tp[best] / len(classes[0]), 1 - fp[best] / len(classes[1])))
        rest = [np.delete(each, picked) for each, picked in zip(classes, rows, strict=True)]
        flagged += [(each >= tried[best]).sum() for each in rest]
        left_out += [len(each) for each in rest]
    return (flagged[0] / left_out[0], 1 - flagged[1] / left_out[1]), np.array(own)


def rates(expected):
    return expected.sensitivity, expected.specificity


def choose(labels, scores, rule, **options):
    return compute(
        "threshold", labels=labels, scores=scores, rule=rule, target=0.8, cost_fn=3, **options
    )


@pytest.mark.parametrize("rule", MERITS)
@pytest.mark.parametrize(
    ("rows", "digits", "step"), [(60, 6, None), (90, 1, None), (60, 6, 0.05), (500, 6, None)]
)
def test_out_of_bag_rates_under_every_rule(rule, rows, digits, step):
    labels, scores = made_up_cases(rows, digits=digits)
    grid = np.arange(1, 20) / 20 if step else None
    expected, _ = by_hand(labels, scores, rule, grid, replicates=600)
    assert rates(choose(labels, scores, rule, step=step).in_new_cases) == approx(expected, abs=0.03)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("positives", [130, 270])
def test_a_distant_threshold_that_is_nearly_as_good_competes(positives, seed):
    labels = np.arange(400) < positives
    scores = np.random.default_rng(seed).normal(0.4 * labels)
    expected, _ = by_hand(labels, scores, "youden", replicates=3_000)
    found = compute(labels=labels.astype(int).tolist(), scores=scores.tolist()).in_new_cases
    assert rates(found) == approx(expected, abs=0.025)


def test_noise_does_no_better_than_chance_in_new_cases():
    random, apparent, expected = np.random.default_rng(1), [], []
    for _ in range(60):
        result = compute(labels=[1] * 25 + [0] * 40, scores=random.normal(size=65).tolist())
        apparent.append(result.best[0].j)
        expected.append(sum(rates(result.in_new_cases)) - 1)
    assert np.mean(apparent) > 0.12
    assert np.mean(expected) == approx(0, abs=0.04)


def test_the_three_calculators_agree_whatever_the_direction_and_the_order():
    labels, scores = made_up_cases(80)
    found = compute(labels=labels, scores=scores).in_new_cases
    mirrored = [-score for score in scores[::-1]]
    assert compute(labels=labels[::-1], scores=mirrored, direction="lower").in_new_cases == found
    assert choose(labels, scores, "youden").in_new_cases == found
    assert compute("compare-curves", labels=labels, scores=scores).curves[0].in_new_cases == found


def test_the_cost_is_that_of_the_expected_rates():
    result = choose(*made_up_cases(80), "cost", prevalence=0.1)
    cases = result.cases
    for expected, p, n in (
        (result.in_new_cases, cases.positives, cases.negatives),
        (result.at_prevalence.in_new_cases, 8, 72),
    ):
        missed, alarms = p * (1 - expected.sensitivity), n * (1 - expected.specificity)
        assert expected.cost == approx(3 * missed + alarms)
    assert result.in_new_cases.cost > result.chosen.cost


def test_grouped_counts_are_their_cases():
    table = "y;s;n\n1;3;30\n1;2;12\n1;1;4\n0;3;9\n0;2;14\n0;1;25"
    labels, scores = np.repeat([[1, 1, 1, 0, 0, 0], [3, 2, 1] * 2], [30, 12, 4, 9, 14, 25], axis=1)
    listed = compute(labels=labels.tolist(), scores=scores.tolist())
    assert compute(table=table, count_column="n").in_new_cases == listed.in_new_cases


def test_it_is_left_out_where_it_cannot_be_had_or_cannot_matter():
    assert compute(labels="1 0 0 0", scores="4 3 2 1").in_new_cases is None
    many = new_cases.TOO_LARGE_TO_MATTER
    columns = {"label_column": "y", "score_column": "s", "count_column": "n"}
    table = "y;s;n\n1;2;{0}\n1;1;1\n0;2;1\n0;1;1000000"
    assert compute(table=table.format(many), **columns).in_new_cases is None
    assert compute(table=table.format(many - 2), **columns).in_new_cases.sensitivity > 0.99


@pytest.mark.parametrize(("rule", "free"), [("specificity", 0), ("sensitivity", 1)])
@pytest.mark.parametrize(("digits", "step"), [(6, None), (1, None), (6, 0.05)])
def test_the_interval_at_a_target_finds_the_threshold_again(rule, free, digits, step):
    labels, scores = made_up_cases(300, digits=digits)
    _, own = by_hand(labels, scores, rule, np.arange(1, 20) / 20 if step else None, 2_500)
    chosen = choose(labels, scores, rule, step=step).chosen
    rate = rates(chosen)[free]
    wilson = proportion(*[(chosen.tp, chosen.positives), (chosen.tn, chosen.negatives)][free], 0.95)
    assert (rate.method, rates(chosen)[1 - free].method) == ("bootstrap", "wilson")
    # The distribution has jumps, so the tails are compared and not the bounds.
    assert max((own[:, free] < rate.low).mean(), (own[:, free] > rate.high).mean()) < 0.035
    assert rate.low == wilson.low or (own[:, free] <= rate.low).mean() > 0.015
    assert rate.high == wilson.high or (own[:, free] >= rate.high).mean() > 0.015


def test_wilson_widens_percentiles_that_coincide():
    rate = choose([1] * 10 + [0] * 10, [*range(20, 0, -1)], "specificity").chosen.sensitivity
    assert rate.figures == approx((1, 0.7225, 1), abs=1e-4)


@pytest.mark.parametrize("few", [4, 9])
def test_too_few_cases_for_the_target_leave_no_lower_bound(few):
    labels = [1] * few + [0] * (20 - few)
    rate = choose(labels, [*range(20, 0, -1)], "sensitivity").chosen.specificity
    assert rate.figures == (1, 0, 1)


def test_a_threshold_from_other_data_keeps_wilson_and_has_intervals_for_its_cost():
    other = "y,s\n" + "\n".join(f"{y},{s}" for y, s in zip(*made_up_cases(50, seed=2), strict=True))
    result = choose(*made_up_cases(400), "specificity", validation=other, threshold=0.3)
    chosen, compared = result.chosen, result.at_threshold
    assert (chosen.sensitivity.method, result.in_new_cases) == ("wilson", None)
    for interval, value, positives, negatives in (
        (result.cost_interval, chosen.cost, chosen.tp, chosen.fp),
        (result.saving_interval, result.saving, compared.tp - chosen.tp, compared.fp - chosen.fp),
    ):
        variance = 9 * positives * (1 - positives / chosen.positives)
        variance += negatives * (1 - negatives / chosen.negatives)
        margin = 1.96 * variance**0.5
        assert interval.figures == approx((value, value - margin, value + margin), abs=margin / 10)


def test_the_band_has_the_interval_of_each_specificity():
    labels, scores = made_up_cases(300)
    band = bootstrap(sweep_scores(np.array(labels) == 1, np.array(scores)), 1_500, 0.95).band
    rate, point = choose(labels, scores, "specificity").chosen.sensitivity, band[19]
    assert (point.fpr, point.sensitivity) == approx((0.2, rate.value))
    assert [point.low, point.high] == approx([rate.low, rate.high], abs=0.025)
    assert all(each.low <= each.sensitivity <= each.high > each.low for each in band)


@pytest.mark.parametrize("rule", ["youden", "f1", "cost"])
@pytest.mark.parametrize("is_huge", [False, True])
def test_a_large_class_is_drawn_in_groups(monkeypatch, rule, is_huge):
    if is_huge:
        monkeypatch.setattr(new_cases, "HUGE", 1_500)
    labels = np.arange(1_560) < 60
    scores = np.random.default_rng(3).normal(2 * labels)
    expected, _ = by_hand(labels, scores, rule, replicates=600)
    found = choose(labels.astype(int).tolist(), scores.tolist(), rule).in_new_cases
    assert found.sensitivity == approx(expected[0], abs=0.025)
    assert 1 - found.specificity == approx(1 - expected[1], rel=0.15)


@pytest.mark.parametrize(("positives", "replicates"), [(7, 2_000), (30, 1_000), (60, 500)])
def test_the_seed_hardly_matters_in_a_small_class(positives, replicates):
    labels = np.arange(200) < positives
    scores = np.random.default_rng(positives).normal(labels)
    expected, _ = by_hand(labels, scores, "youden", replicates=6_000)
    found = compute(labels=labels.astype(int).tolist(), scores=scores.tolist()).in_new_cases
    assert (found.replicates, rates(found)) == (replicates, approx(expected, abs=0.015))


def test_the_examples_as_the_articles_tell_them():
    roc, threshold = (
        compute(name, **BY_ID[name].example).in_new_cases for name in ("roc-auc", "threshold")
    )
    assert rates(roc) == approx((0.71, 0.87), abs=0.005)
    assert (round(threshold.cost), round(threshold.sensitivity, 2)) == (11, 0.77)
