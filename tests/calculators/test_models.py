"""Models by fold, by segment and by cost, and the rules of precision and capacity."""

from itertools import permutations

import numpy as np
import polars as pl
import pytest
from hypothesis import given, strategies
from pytest import approx
from scipy import special, stats
from sklearn import metrics

import roccalc
from roccalc.stats.subsets import widest_gap
from tests.stats.test_roc import cases
from tests.support import compute, problem, soup, text_of

MODELS = {"label_column": "y", "score_columns": ["a", "b"]}


def predictions(rows=400, seed=0, digits=3):
    random = np.random.default_rng(seed)
    y = random.random(rows) < 0.3
    a, b = (special.expit(random.normal(y * lead - 1.5)).round(digits) for lead in (1.5, 1))
    return pl.DataFrame(
        {
            "y": y.astype(int),
            "a": a.clip(0.001, 0.999),
            "b": b.clip(0.001, 0.999),
            "fold": random.permutation(rows) % 11 + 1,
            "region": random.choice(["north", "south", "west"], rows),
        }
    )


def compare(frame, **inputs):
    return compute("compare-curves", table=frame.write_csv(), **MODELS | inputs)


def counts(frame, column, threshold):
    tn, fp, fn, tp = metrics.confusion_matrix(frame["y"], frame[column] >= threshold).ravel()
    return tp, fp, fn, tn


def cells(m):
    return m.tp, m.fp, m.fn, m.tn


def codes(result):
    return [notice.code for notice in result.notices]


def test_folds_and_losses_match_scikit_learn():
    frame = predictions()
    result = compare(frame, fold_column="fold")
    assert len(result.pairs) == 1
    for curve in result.curves:
        parts = [frame.filter(fold=fold) for fold in range(1, 12)]
        aucs = [metrics.roc_auc_score(part["y"], part[curve.name]) for part in parts]
        assert [(f.name, f.cases, f.auc) for f in curve.folds.each] == [
            (str(i + 1), len(parts[i]), approx(auc)) for i, auc in enumerate(aucs)
        ]
        assert (curve.folds.mean, curve.folds.sd) == approx((np.mean(aucs), np.std(aucs, ddof=1)))
        assert curve.brier == approx(metrics.brier_score_loss(frame["y"], frame[curve.name]))
        assert curve.log_loss == approx(metrics.log_loss(frame["y"], frame[curve.name]))


def test_a_fold_of_one_class_is_left_out_of_the_mean():
    frame = predictions().with_columns(y=pl.when(fold=1).then(0).otherwise("y"))
    result = compare(frame, fold_column="fold")
    first, *others = result.curves[0].folds.each
    assert (first.auc, "fold_with_one_class" in codes(result)) == (None, True)
    assert result.curves[0].folds.mean == approx(np.mean([fold.auc for fold in others]))


def test_only_probabilities_have_losses():
    frame = predictions().with_columns(
        b=1 - pl.col("a"), points=pl.col("a") * 100, called=(pl.col("a") > 0.5).cast(int)
    )
    result = compare(frame, score_columns=["a", "b", "points", "called"], lower_columns="b")
    brier = result.curves[0].brier
    assert [curve.brier for curve in result.curves] == [brier, approx(brier), None, None]


def test_the_cheapest_threshold_earns_the_lowest_cost():
    frame = predictions()
    for curve in compare(frame, cost_fn=9).curves:
        y, scores = frame["y"].to_numpy() == 1, frame[curve.name].to_numpy()
        costs = {t: 9 * sum(y & (scores < t)) + sum(~y & (scores >= t)) for t in np.unique(scores)}
        best = min(costs, key=costs.get)
        assert (curve.cheapest.threshold, curve.cheapest.cost) == (best, costs[best])
        assert curve.cost == costs[curve.threshold] > curve.lowest_cost == costs[best]
        alone = compute(
            "threshold", table=frame.select("y", curve.name).write_csv(), cost_fn=9
        ).in_new_cases
        assert curve.cheapest.in_new_cases == alone
        assert alone.cost > curve.lowest_cost


@pytest.mark.parametrize("options", [{}, {"threshold": 0.25}, {"cost_fn": 9}])
def test_all_groups_are_judged_at_the_threshold_of_the_pooled_data(options):
    frame = predictions()
    both = compare(frame, group_column="region", **options)
    assert [curve.name for curve in both.curves] == ["a", "b"]
    assert both.pairs == compare(frame).pairs
    for model, segments in zip(compare(frame, **options).curves, both.segments, strict=True):
        at = (model.cheapest or model).threshold
        one = compare(frame, score_columns=model.name, group_column="region", **options)
        assert (one.pooled.threshold, one.gaps) == (at, segments.gaps)
        assert cells(one.pooled.at_threshold) == counts(frame, model.name, at)
        for group, same in zip(one.curves, segments.groups, strict=True):
            part = frame.filter(region=group.name)
            assert cells(group.at_threshold) == counts(part, model.name, at)
            assert cells(same.at_threshold) == counts(part, model.name, group.threshold)
            assert group.cases == len(part)
            assert group.auc.value == approx(metrics.roc_auc_score(part["y"], part[model.name]))
        rates = {group.name: group.at_threshold.sensitivity.value for group in one.curves}
        gap = one.gaps.sensitivity
        assert gap.value == approx(np.ptp([*rates.values()]))
        assert (gap.highest, gap.lowest) == (max(rates, key=rates.get), min(rates, key=rates.get))


ONE_CLASS = "y,a,b,g\n0,1,2,new\n0,7,3,new\n0,2,8,new\n1,9,7,old\n1,6,4,old\n0,5,6,old\n0,3,1,old"


def test_a_group_of_one_class_has_its_rates_and_no_auc():
    table = f"{ONE_CLASS}\n1,8,9,web\n1,4,5,web\n0,5,2,web\n0,0,6,web"
    result = compute(
        "compare-curves",
        table=table,
        label_column="y",
        score_columns="a",
        group_column="g",
        threshold=6,
    )
    new, *others = result.segments[0].groups
    assert (new.name, new.auc.reason, new.at_threshold.sensitivity.value) == (
        "new",
        "no_positives",
        None,
    )
    assert (new.at_threshold.specificity.value, result.gaps.specificity.lowest) == (2 / 3, "new")
    assert [curve.name for curve in result.curves] == [group.name for group in others]
    assert [(pair.first, pair.second) for pair in result.pairs] == [("old", "web")]
    assert result.pooled.cases == 11


@pytest.mark.parametrize("columns", [["a"], ["a", "b"]])
@pytest.mark.parametrize("options", [{}, {"cost_fn": 3, "max_fpr": 0.5}])
def test_every_view_has_a_group_of_one_class(client, tmp_path, columns, options):
    inputs = {"table": ONE_CLASS, "score_columns": columns, "group_column": "g", **options}
    inputs["label_column"] = "y"
    page = soup(client.post("/en/compare-curves/", data=inputs))
    assert "Groups with only one class: “new”" in text_of(page)
    row = [text_of(cell) for cell in page.select_one("#segments tbody tr").select("td")]
    assert (row[:2], row[3], row[-1]) == (["3", "0"], "undefined", "undefined")
    assert "groups’ AUCs were compared" not in text_of(page)
    result = roccalc.compare_curves(**inputs | {"table": pl.read_csv(ONE_CLASS.encode())})
    for name in ("report.docx", "tables.xlsx", "forest-sensitivity.svg", "result.json"):
        result.save(tmp_path / name)


def test_two_groups_have_one_p_value():
    frame = predictions().filter(pl.col("region") != "west")
    result = compare(frame, score_columns="a", group_column="region")
    assert result.overall.p_value == result.pairs[0].p_value


def test_a_group_that_runs_the_other_way_does_not_ask_to_reverse_all():
    is_odd = (pl.col("region") == "west") & (pl.col("fold") < 6)
    frame = predictions().with_columns(
        odd=is_odd, a=pl.when(is_odd).then(-pl.col("a")).otherwise("a")
    )
    result = compare(frame, score_columns="a", group_column="odd")
    assert min(curve.auc.value for curve in result.curves) < 0.5
    assert codes(result) == ["chosen_on_same_data"]


def test_grouped_rows_give_the_subsets_of_their_cases():
    frame = predictions().with_columns(n=pl.int_range(pl.len()) % 4)
    splits = {"group_column": "region", "fold_column": "fold"}
    grouped = compare(frame, count_column="n", **splits)
    single = compare(frame[np.arange(len(frame)).repeat(frame["n"])], **splits)
    assert grouped.curves[1].folds == single.curves[1].folds
    assert grouped.segments[1].gaps.precision.figures == approx(
        single.segments[1].gaps.precision.figures
    )


def test_the_gap_of_two_groups_has_newcombes_published_interval():
    """Newcombe (1998), example (a): 56/70 against 48/80."""
    gap = widest_gap({"low": (48, 80), "high": (56, 70)}, 0.95)
    assert gap.figures == approx((0.2, 0.0524, 0.3339), abs=5e-5)
    assert widest_gap({"one": (3, 4), "empty": (0, 0)}, 0.95).reason == "one_group"


def test_the_gap_of_more_groups_allows_for_all_pairs():
    groups = {"a": (90, 100), "b": (3, 5), "c": (70, 100)}
    ends = {n: stats.binomtest(*c).proportion_ci(1 - 0.05 / 3, "wilson") for n, c in groups.items()}
    rate = {name: hits / trials for name, (hits, trials) in groups.items()}
    low = max(
        rate[i] - rate[j] - np.hypot(rate[i] - ends[i].low, ends[j].high - rate[j])
        for i, j in permutations(groups, 2)
    )
    assert widest_gap(groups, 0.95).low == approx(low)
    assert low > 0


def test_a_column_of_folds_is_offered_as_such_and_a_fold_change_is_a_score():
    frame = predictions().drop("region")
    assert problem("compare-curves", table=frame.write_csv()).code == "choose_columns"
    changes = frame.drop("fold").rename({"b": "fold_change"}).write_csv()
    assert compute("compare-curves", table=changes).score_columns == ["a", "fold_change"]


def test_one_threshold_cannot_serve_words_and_numbers():
    table = "y,a,b\n1,high,5\n0,low,1\n1,medium,2\n0,medium,3"
    refused = problem("compare-curves", table=table, threshold="medium", **MODELS)
    assert (refused.code, refused.field) == ("needs_numbers", "threshold")


@given(cases(), strategies.sampled_from([0.1, 0.5, 0.6, 1]))
def test_the_precision_rule_has_the_highest_sensitivity_that_reaches_the_target(data, target):
    y, scores = data
    inputs = {
        "labels": y.tolist(),
        "scores": scores.tolist(),
        "rule": "precision",
        "missing": "none",
    }
    reaching = [
        (sum(y[scores >= t]), -sum(scores >= t), t)
        for t in np.unique(scores)
        if y[scores >= t].mean() >= target
    ]
    if reaching:
        assert compute("threshold", target=target, **inputs).chosen.threshold == max(reaching)[2]
    else:
        highest = problem("threshold", target=target, **inputs).details["highest"]
        assert highest <= compute("threshold", target=highest, **inputs).chosen.precision.value


@given(cases(), strategies.integers(1, 30))
def test_the_capacity_rule_flags_as_many_as_fit(data, capacity):
    y, scores = data
    result = compute(
        "threshold",
        labels=y.tolist(),
        scores=scores.tolist(),
        rule="capacity",
        capacity=capacity,
        missing="none",
    )
    fitting = (t for t in np.unique(scores) if sum(scores >= t) <= capacity)
    assert result.chosen.threshold == next(fitting, None)


def test_a_capacity_is_scaled_to_derivation_data_of_another_size():
    main, derivation = (predictions(n, n, 9).select("y", "a") for n in (100, 400))
    tables = {"table": main.write_csv(), "validation": derivation.write_csv()}
    result = compute("threshold", rule="capacity", capacity=10, **tables)
    assert result.chosen.threshold == derivation["a"].sort()[-40]


def test_a_precision_may_be_out_of_reach_at_another_prevalence():
    inputs = {"labels": "0 1 1 1 0 0", "scores": "6 5 4 3 2 1", "rule": "precision", "target": 0.7}
    assert compute("threshold", prevalence=0.01, **inputs).at_prevalence.chosen is None
    assert compute("threshold", prevalence=0.9, **inputs).at_prevalence.chosen.threshold == 3


@pytest.mark.parametrize(
    "rule", [{"rule": "precision", "target": 0.6}, {"rule": "capacity", "capacity": 20}]
)
def test_new_cases_match_a_bootstrap_of_single_cases(rule):
    frame, random = predictions(80, 2, 9), np.random.default_rng(1)
    y, scores = frame["y"].to_numpy() == 1, frame["a"].to_numpy()
    sums, reached = np.zeros(4), []
    for _ in range(2_000):
        drawn = np.concatenate([random.choice(np.flatnonzero(c), sum(c)) for c in (y, ~y)])
        candidates = np.unique(scores[drawn])
        is_flagged = scores[drawn] >= candidates[:, None]
        tp, flagged = is_flagged @ y[drawn].astype(int), is_flagged.sum(axis=1)
        is_allowed = tp / flagged >= 0.6 if "target" in rule else flagged <= 20
        best = np.where(is_allowed, 1000 * tp - flagged if "target" in rule else flagged, 0)
        reached.append(tp[best.argmax()] / sum(y) if is_allowed.any() else 0)
        if is_allowed.any():
            is_out, is_hit = ~np.isin(range(80), drawn), scores >= candidates[best.argmax()]
            sums += [sum(is_out & each) for each in (y & is_hit, y, ~y & ~is_hit, ~y)]
    result = compute("threshold", table=frame.select("y", "a").write_csv(), **rule)
    expected = result.in_new_cases
    assert (expected.sensitivity, expected.specificity) == approx(sums[::2] / sums[1::2], abs=0.02)
    if "target" in rule:
        assert result.chosen.sensitivity.low == approx(np.quantile(reached, 0.025), abs=0.1)


@pytest.mark.parametrize(("rule", "field"), [("precision", "target"), ("capacity", "capacity")])
def test_a_rule_asks_for_what_it_needs(rule, field):
    refused = problem("threshold", labels="1 0", scores="2 1", rule=rule)
    assert (refused.code, refused.field) == ("empty", field)
