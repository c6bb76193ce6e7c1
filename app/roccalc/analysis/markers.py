"""The accuracy table of a paper: many markers, each on all the cases that have it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Literal

from roccalc.analysis import scored
from roccalc.analysis.result import Internal, Result
from roccalc.data.dataset import UNNAMED_SCORE, Dataset, NumberColumn
from roccalc.data.roles import MARKERS
from roccalc.errors import Answer, Details, Doubt, Message, Problem, Refusal
from roccalc.stats import curve_tests, roc
from roccalc.stats.auc_intervals import AucInterval, estimate_area
from roccalc.stats.confusion import Measures
from roccalc.stats.estimate import Estimate, Reason, significance_level
from roccalc.stats.mann_whitney import TestMethod, mann_whitney
from roccalc.stats.new_cases import InNewCases, of_youden
from roccalc.stats.summary import Summaries, summarise
from roccalc.stats.sweep import Direction, Sweep

# More curves than this on one figure cannot be told apart.
PLOTTED = 6
SMALL_CLASS = 10


@dataclass(frozen=True, kw_only=True)
class AtCutOff(Measures):
    threshold: float


@dataclass(frozen=True)
class AgainstReference:
    """This marker's AUC minus the reference's, on the `cases` that have both."""

    cases: int
    difference: Estimate
    p_value: float | None
    p_holm: float | None = None


@dataclass(frozen=True, kw_only=True)
class Marker:
    """`name` is the column's, and `title` is for a reader. `p_value` is against an AUC of 0.5."""

    name: str
    title: str
    direction: Direction
    cases: scored.Cases
    summary: Summaries
    auc: Estimate
    p_value: float
    p_holm: float | None = None
    p_method: TestMethod
    threshold_source: Literal["given", "youden"]
    best_total: int
    at_threshold: AtCutOff
    in_new_cases: InNewCases | None
    against_reference: AgainstReference | None = None
    area: Internal[float]
    sweep: Internal[Sweep]


@dataclass(frozen=True, kw_only=True)
class MarkersResult(Result):
    """`cases` have at least one marker. `above_chance` have a `p_holm` below `alpha`."""

    cases: scored.Cases
    confidence: float
    alpha: float
    markers: list[Marker]
    best: str
    above_chance: list[str]
    reference_column: str | None
    plotted_columns: list[str]

    def marker(self, name: str | None) -> Marker:
        return next(marker for marker in self.markers if marker.name == name)


def analyse(
    data: Dataset,
    *,
    thresholds: Sequence[float | None],
    reference: str | None,
    plotted: Sequence[str],
    confidence: float,
    auc_interval: AucInterval,
) -> MarkersResult:
    columns = data.all_numbers(MARKERS)
    each = zip_longest(columns, scored.display_names(columns), thresholds[: len(columns)])
    markers = [_marker(data, *own, confidence, auc_interval) for own in each]
    base = next((c for c, m in zip(columns, markers, strict=True) if m.name == reference), None)
    comparisons = [
        None if base is None or column is base else _against(data, column, base, confidence)
        for column in columns
    ]
    markers = _with_holm(markers, comparisons)
    ranked = [marker.name for marker in sorted(markers, key=lambda marker: -marker.area)]
    shown = [name for name in plotted if name in ranked] or ranked[:PLOTTED]
    alpha = significance_level(confidence)
    return MarkersResult(
        cases=scored.describe(data, None),
        confidence=confidence,
        alpha=alpha,
        markers=markers,
        best=ranked[0],
        above_chance=[m.name for m in markers if (m.p_holm or 0) < alpha and m.area > 0.5],
        reference_column=None if base is None else reference,
        plotted_columns=[marker.name for marker in markers if marker.name in shown],
        notices=list(_notices(markers)),
    )


def _marker(
    data: Dataset,
    column: NumberColumn,
    title: str,
    threshold: float | None,
    confidence: float,
    auc_interval: AucInterval,
) -> Marker:
    own, name = data.only(MARKERS, column), column.name or UNNAMED_SCORE
    cases = scored.describe(own, column.direction)
    if not cases.positives or not cases.negatives:
        details = {"name": name, "value": cases.negative if cases.positives else cases.positive}
        raise Refusal(Problem("one_class", details, variant="marker", field=MARKERS.column_field))
    sweep = scored.sweep_cases(own)
    area, best = estimate_area(sweep, confidence, auc_interval), roc.youden_points(sweep)
    test, is_chosen = mann_whitney(sweep, area.pairs), threshold is None
    threshold = float(sweep.thresholds[best[0]]) if threshold is None else threshold
    return Marker(
        name=name,
        title=title,
        direction=column.direction,
        cases=cases,
        summary=summarise(sweep),
        auc=area.shown,
        p_value=test.p_value,
        p_method=test.method,
        threshold_source="youden" if is_chosen else "given",
        best_total=len(best),
        at_threshold=AtCutOff.of(
            sweep.matrix(sweep.point_at(threshold)), confidence, threshold=threshold
        ),
        in_new_cases=of_youden(sweep, best[0]) if is_chosen else None,
        area=area.value,
        sweep=sweep,
    )


def _against(
    data: Dataset, column: NumberColumn, reference: NumberColumn, confidence: float
) -> AgainstReference:
    both, pair = data.only(MARKERS, column, reference), (column, reference)
    cases = scored.describe(both, None)
    if not cases.positives or not cases.negatives:
        return AgainstReference(cases.total, Estimate(None, reason=Reason("no_shared_cases")), None)
    sweeps = [scored.sweep_cases(both, each) for each in pair]
    [test], _ = curve_tests.paired_tests(
        both.is_positive,
        [both.used(each.values) for each in pair],
        both.counts,
        sweeps,
        [estimate_area(sweep, confidence) for sweep in sweeps],
        confidence,
    )
    return AgainstReference(cases.total, test.difference, test.p_value)


def _with_holm(markers: list[Marker], comparisons: list[AgainstReference | None]) -> list[Marker]:
    own = curve_tests.holm([marker.p_value for marker in markers])
    paired = curve_tests.holm([each.p_value if each else None for each in comparisons])
    return [
        replace(marker, p_holm=p, against_reference=each and replace(each, p_holm=paired_p))
        for marker, p, each, paired_p in zip(markers, own, comparisons, paired, strict=True)
    ]


def _notices(markers: list[Marker]) -> Iterator[Message]:
    if reversed_ := [marker for marker in markers if marker.area < 0.5]:
        names = "\t".join(marker.name for marker in reversed_)
        remedy = Answer("lower_columns", names, Message("reverse_markers"))
        details: Details = {"names": _titles(reversed_), "half": 0.5}
        yield Doubt("auc_below_half", details, variant="markers", answers=(remedy,))
    if constant := [marker for marker in markers if len(marker.sweep) == 2]:
        yield Message("constant_scores", {"names": _titles(constant)}, variant="markers")
    if few := [m for m in markers if min(m.cases.positives, m.cases.negatives) < SMALL_CLASS]:
        yield Message("small_class", {"names": _titles(few), "count": SMALL_CLASS})


def _titles(markers: list[Marker]) -> tuple[str, ...]:
    return tuple(marker.title for marker in markers)
