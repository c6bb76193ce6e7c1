"""Several ROC curves with tests of their differences, by fold and by segment."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from roccalc.analysis import curves, scored
from roccalc.analysis.curves import Curve, Group, Settings, ThresholdSource
from roccalc.analysis.result import Internal, Result
from roccalc.data.dataset import MISSING, UNNAMED_SCORE, ClassColumn, Column, Dataset, NumberColumn
from roccalc.data.names import in_natural_order
from roccalc.data.roles import FOLDS, FREQUENCIES, GROUPS, LABELS, SCORES, TESTS
from roccalc.errors import Answer, Details, Doubt, Message, Problem, Refusal
from roccalc.stats import curve_tests
from roccalc.stats.auc_intervals import AucInterval
from roccalc.stats.curve_tests import OverallTest, PairTest
from roccalc.stats.estimate import Estimate, significance_level
from roccalc.stats.placements import class_placements
from roccalc.stats.subsets import Fold, Folds, Gap, Subsets, widest_gap
from roccalc.stats.sweep import Floats, is_flagged
from roccalc.stats.thresholds import Costs

# Areas that differ by less are the same area, summed in another order.
SAME_VALUE = 1e-12


@dataclass(frozen=True)
class Pair:
    """The first AUC minus the second. Without a p-value, the difference's `reason` says why."""

    first: str
    second: str
    difference: Estimate
    se: float | None
    statistic: float | None
    p_value: float | None
    p_holm: float | None


@dataclass(frozen=True)
class Gaps:
    sensitivity: Gap
    specificity: Gap
    precision: Gap


@dataclass(frozen=True, kw_only=True)
class Segments:
    """One model in each group, at the threshold of `pooled`. The tests are of the groups' AUCs."""

    pooled: Curve
    groups: list[Group]
    gaps: Gaps
    pairs: list[Pair]
    overall: OverallTest | None

    @property
    def curves(self) -> list[Curve]:
        """The groups that have both classes."""
        return _with_curves(self.groups)


@dataclass(frozen=True, kw_only=True)
class CurvesResult(Result):
    """`curves` are the models. With groups, `segments` has an entry for each model.

    With groups and just one model, `curves` are its groups that have both classes, and `pooled`
    and `gaps` stand beside them. `winners` names the best curves by each measure that was asked
    for. `differing_pairs` counts those whose `p_holm` is below `alpha`, which is
    1 − `confidence`.
    """

    cases: scored.Cases
    confidence: float
    is_paired: bool
    threshold_source: ThresholdSource
    curves: list[Curve]
    pairs: list[Pair]
    overall: OverallTest | None
    pooled: Curve | None
    gaps: Gaps | None
    segments: list[Segments] | None
    winners: dict[str, list[str]]
    costs: Costs | None
    alpha: float
    differing_pairs: int
    score_columns: list[str]
    lower_columns: list[str]
    group_name: Internal[str | None]

    @property
    def models(self) -> list[Curve]:
        """One for each column of scores, on all cases."""
        return [self.pooled] if self.pooled else self.curves

    @property
    def compares_probabilities(self) -> bool:
        return self.is_paired and all(model.reliability for model in self.models)

    @property
    def has_groups(self) -> bool:
        """More than one."""
        return bool(self.segments and len(self.segments[0].groups) > 1)

    @property
    def reports_cut_offs(self) -> bool:
        """Those of `curves`. Costs and groups have tables of their own for theirs."""
        return self.is_paired and (self.threshold_source == "given" or not self.costs)

    def best(self, measure: str) -> Curve:
        """The first model that wins by it."""
        return self.pooled or next(c for c in self.curves if c.name in self.winners[measure])


def analyse(
    data: Dataset,
    *,
    threshold: float | None,
    costs: Costs | None,
    max_fpr: float | None,
    confidence: float,
    auc_interval: AucInterval,
) -> CurvesResult:
    columns = {column.name or UNNAMED_SCORE: column for column in data.all_numbers(SCORES)}
    if threshold is not None and len({c.words.get(threshold) for c in columns.values()}) > 1:
        raise Refusal(Problem("needs_numbers", variant="threshold", field="threshold"))
    settings = Settings(
        costs=costs, max_fpr=max_fpr, confidence=confidence, auc_interval=auc_interval
    )
    source: ThresholdSource = (
        "given" if threshold is not None else "cost" if costs and GROUPS in data else "youden"
    )
    models, pairs, overall = _compare_models(data, columns, settings, source, threshold)
    if FOLDS in data:
        folds = scored.subsets(data, FOLDS)
        models = [
            replace(model, folds=_by_fold(folds, data.used(column.values), model))
            for model, column in zip(models, columns.values(), strict=True)
        ]
    segments = None
    if GROUPS in data:
        groups = scored.subsets(data, GROUPS)
        segments = [
            _by_group(groups, data.used(column.values), model, settings, source)
            for model, column in zip(models, columns.values(), strict=True)
        ]
    only = segments[0] if segments and len(segments) == 1 else None
    listed, pairs, overall = (
        (only.curves, only.pairs, only.overall) if only else (models, pairs, overall)
    )
    alpha, winners = significance_level(confidence), _winners(listed)
    notices = [*_doubts(models, list(columns)), *_notices(listed, models[0].folds, segments)]
    if len(yes_or_no := [model.name for model in models if model.distinct_scores == 2]) > 1:
        notices.append(Message("yes_or_no_scores", {"count": len(yes_or_no)}))
    if not only and not set.intersection(*map(set, winners.values())):
        notices.append(Message("winners_differ"))
    if source != "given" or costs:
        notices.append(Message("chosen_on_same_data", variant="curves"))
    return CurvesResult(
        cases=scored.describe(data, None),
        confidence=confidence,
        is_paired=not only,
        threshold_source=source,
        curves=listed,
        pairs=pairs,
        overall=overall,
        pooled=only.pooled if only else None,
        gaps=only.gaps if only else None,
        segments=segments,
        winners=winners,
        costs=costs,
        alpha=alpha,
        differing_pairs=sum(pair.p_holm is not None and pair.p_holm < alpha for pair in pairs),
        score_columns=list(columns),
        lower_columns=[name for name, column in columns.items() if column.direction == "lower"],
        group_name=(data.classes(GROUPS).title or data.classes(GROUPS).name) if segments else None,
        notices=notices,
    )


def as_tests(data: Dataset, result: CurvesResult) -> Dataset:
    """The columns of just two values, as the classes that they predict."""
    labels = data.classes(LABELS)
    positive = labels.classes.index(str(data.positive))
    tests: list[Column] = []
    for column, model in zip(data.all_numbers(SCORES), result.models, strict=True):
        if model.distinct_scores == 2:
            says_yes = is_flagged(column.values, float(model.sweep.thresholds[1]), column.direction)
            codes = np.where(column.is_present, np.where(says_yes, positive, 1 - positive), MISSING)
            tests.append(
                ClassColumn(column.name, codes.astype(np.int16), labels.classes, column.title)
            )
    kept = {role.name: data.columns[role.name] for role in (LABELS, FREQUENCIES) if role in data}
    return replace(data, columns={**kept, TESTS.name: tests})


def _compare_models(
    data: Dataset,
    columns: dict[str, NumberColumn],
    settings: Settings,
    source: ThresholdSource,
    threshold: float | None,
) -> tuple[list[Curve], list[Pair], OverallTest | None]:
    """Models go by the file's variable labels, unless two would then share a name."""
    names = scored.display_names([*columns.values()])
    models, placements = [], []
    for name, column in zip(names, columns.values(), strict=True):
        sweep = scored.sweep_cases(data, column)
        models.append(curves.of_model(name, sweep, settings, source, threshold))
        if len(columns) == 1:
            return models, [], None
        placements.append(class_placements(sweep, data.is_positive, data.used(column.values)))
        del sweep  # before the next one takes as much memory
    tests, overall = curve_tests.tests_of_placements(
        data.is_positive, placements, data.counts, [m.area for m in models], settings.confidence
    )
    return models, _pairs(models, tests), overall


def _by_fold(folds: Subsets, scores: Floats, model: Curve) -> Folds:
    each = {name: Fold.of(name, sweep) for name, sweep in folds.sweeps(scores, model.direction)}
    return Folds.of([each[name] for name in in_natural_order(each)])


def _by_group(
    subsets: Subsets, scores: Floats, pooled: Curve, settings: Settings, source: ThresholdSource
) -> Segments:
    groups = []
    for name, sweep in subsets.sweeps(scores, pooled.direction):
        group = curves.of_group(name, replace(sweep, words=pooled.sweep.words), pooled, settings)
        # A threshold that nobody typed is an observed score: here, the last one that is flagged.
        if source != "given" and group.threshold is not None and group.at_threshold.flagged:
            group = replace(
                group, threshold=float(sweep.thresholds[sweep.point_at(group.threshold)])
            )
        groups.append(group)
    if not (compared := _with_curves(groups)):
        raise Refusal(Problem("empty", variant="group_class", field=GROUPS.column_field))
    pairs, overall = [], None
    if len(compared) > 1:
        tests, overall = curve_tests.independent_tests(
            [g.sweep for g in compared], [g.area for g in compared], settings.confidence
        )
        pairs = _pairs(compared, tests)
    gaps = _gaps(groups, settings.confidence)
    return Segments(pooled=pooled, groups=groups, gaps=gaps, pairs=pairs, overall=overall)


def _with_curves(groups: list[Group]) -> list[Curve]:
    return [group for group in groups if isinstance(group, Curve)]


def _gaps(groups: list[Group], confidence: float) -> Gaps:
    each = [(group.name, group.at_threshold) for group in groups]
    return Gaps(
        sensitivity=widest_gap({name: (m.tp, m.positives) for name, m in each}, confidence),
        specificity=widest_gap({name: (m.tn, m.negatives) for name, m in each}, confidence),
        precision=widest_gap({name: (m.tp, m.flagged) for name, m in each}, confidence),
    )


def _pairs(compared: list[Curve], tests: Sequence[PairTest]) -> list[Pair]:
    adjusted = curve_tests.holm([test.p_value for test in tests])
    return [
        Pair(first.name, second.name, test.difference, test.se, test.statistic, test.p_value, holm)
        for (first, second), test, holm in zip(
            combinations(compared, 2), tests, adjusted, strict=True
        )
    ]


def _winners(listed: list[Curve]) -> dict[str, list[str]]:
    merits = {
        "auc": {c.name: c.area.value for c in listed},
        "partial_auc": {c.name: c.partial_auc.raw for c in listed if c.partial_auc},
        "average_precision": {c.name: c.average_precision for c in listed},
        "lowest_cost": {c.name: -c.lowest_cost for c in listed if c.lowest_cost is not None},
    }

    def best(values: dict[str, float]) -> list[str]:
        highest = max(values.values())
        return [name for name in values if values[name] >= highest - SAME_VALUE * abs(highest)]

    return {measure: best(values) for measure, values in merits.items() if values}


def _doubts(models: list[Curve], columns: list[str]) -> Iterator[Message]:
    """About a column as a whole. One group below 0.5 is a finding, and no cause to reverse all."""
    for model, column in zip(models, columns, strict=True):
        if model.area.value < 0.5:
            remedy = Answer("lower_columns", column, Message("reverse_curve"))
            details: Details = {"value": model.name, "half": 0.5}
            yield Doubt("auc_below_half", details, variant="curve", answers=(remedy,))


def _notices(
    listed: list[Curve], folds: Folds | None, segments: list[Segments] | None
) -> Iterator[Message]:
    groups = segments[0].groups if segments else []
    if names := tuple(group.name for group in groups if group.auc.value is None):
        yield Message("group_with_one_class", {"names": names})
    elif len(listed) == 1 and not folds:
        yield Message("one_curve")
    if folds and (count := sum(fold.auc is None for fold in folds.each)):
        yield Message("fold_with_one_class", {"count": count})
