"""The ROC curve, its area, and the 2×2 table at one threshold."""

from dataclasses import dataclass
from functools import partial

from roccalc.analysis import scored
from roccalc.analysis.result import Internal, Ranked, Records, Result, Swept
from roccalc.data.dataset import Dataset
from roccalc.data.numerals import serialize_number
from roccalc.data.roles import SCORE
from roccalc.errors import Answer, Message
from roccalc.stats import auc_intervals, roc
from roccalc.stats.auc_intervals import AucInterval, NormalEstimate
from roccalc.stats.bootstrap import Bootstrap, bootstrap
from roccalc.stats.confusion import Measures
from roccalc.stats.estimate import Estimate
from roccalc.stats.mann_whitney import TestMethod, mann_whitney
from roccalc.stats.new_cases import InNewCases, of_youden
from roccalc.stats.sweep import Integers, Sweep
from roccalc.stats.thresholds import shortest_threshold
from roccalc.stats.verdict import Verdict, judge

# Up to this many positives, the calculation steps count each one's pairs.
WORKED_POSITIVES = 12


@dataclass(frozen=True, kw_only=True)
class AtThreshold(Measures):
    """The 2×2 table at the threshold in use, and its measures."""

    threshold: float
    source: scored.ThresholdSource


@dataclass(frozen=True, kw_only=True)
class RocResult(Result):
    """`auc` and `gini` carry the interval asked for; all three follow under their own names.

    `in_new_cases` is what the first of `best` can be expected to do there.
    """

    cases: scored.Cases
    confidence: float
    auc: Estimate
    gini: Estimate
    delong: NormalEstimate
    hanley_mcneil: NormalEstimate
    newcombe: Estimate
    verdict: Verdict
    p_value: float
    p_method: TestMethod
    pairs: roc.Pairs
    average_precision: float
    average_precision_interval: Estimate
    partial_auc: roc.PartialArea | None
    bootstrap: Bootstrap | None
    best: Ranked[roc.Optimum]
    best_total: int
    in_new_cases: InNewCases | None
    at_threshold: AtThreshold
    points: Swept[roc.Point]
    points_total: int
    is_interval_automatic: Internal[bool]
    # What the verdict rests on: `auc`, unless that has no interval.
    judged: Internal[Estimate]
    score_name: Internal[str | None]
    sweep: Internal[Sweep]
    best_points: Internal[Integers]
    # The threshold that was given, or else the best one: never one that nobody chose.
    reported: Internal[AtThreshold]
    is_reported_best: Internal[bool]
    placements: Internal[list[roc.Placement]]


def analyse(
    data: Dataset,
    *,
    threshold: float | None,
    confidence: float,
    auc_interval: AucInterval,
    max_fpr: float | None,
    replicates: int | None,
) -> RocResult:
    sweep = scored.sweep_cases(data)
    area = auc_intervals.estimate_area(sweep, confidence, auc_interval)
    test = mann_whitney(sweep, area.pairs)
    best = roc.youden_points(sweep)
    precision = roc.average_precision_interval(sweep, confidence)

    def measure_at(value: float, source: scored.ThresholdSource) -> AtThreshold:
        counts = sweep.matrix(sweep.point_at(value))
        return AtThreshold.of(counts, confidence, threshold=value, source=source)

    at = reported = measure_at(*scored.threshold_in_use(threshold, sweep))
    if at.source == "probability":
        reported = measure_at(float(sweep.thresholds[best[0]]), "youden")
    return RocResult(
        cases=scored.describe(data, sweep.direction),
        confidence=confidence,
        auc=area.shown,
        gini=auc_intervals.gini(area.shown),
        delong=area.delong,
        hanley_mcneil=area.hanley_mcneil,
        newcombe=area.newcombe,
        verdict=judge(area.bounded),
        p_value=test.p_value,
        p_method=test.method,
        pairs=area.pairs,
        average_precision=precision.figures[0],
        average_precision_interval=precision,
        partial_auc=roc.partial_area(sweep, max_fpr) if max_fpr else None,
        bootstrap=bootstrap(sweep, replicates, confidence, max_fpr) if replicates else None,
        best=Records(len(best), lambda entries: roc.list_optima(sweep, best[entries])),
        best_total=len(best),
        in_new_cases=of_youden(sweep, best[0]),
        at_threshold=at,
        points=Records(len(sweep), partial(roc.list_points, sweep)),
        points_total=len(sweep),
        notices=[*scored.score_notices(sweep, area.value), *_threshold_notices(at, sweep, best)],
        is_interval_automatic=auc_interval == "auto",
        judged=area.bounded,
        score_name=data.heading(data.numbers(SCORE)),
        sweep=sweep,
        best_points=best,
        reported=reported,
        is_reported_best=_is_an_optimum(reported, sweep, best),
        placements=roc.list_placements(sweep) if sweep.positives <= WORKED_POSITIVES else [],
    )


def _threshold_notices(at: AtThreshold, sweep: Sweep, best: Integers) -> list[Message]:
    if _is_an_optimum(at, sweep, best):
        return [Message("chosen_on_same_data")]
    low, high = sweep.score_range
    if low <= at.threshold <= high:
        return []
    first = shortest_threshold(float(sweep.thresholds[best[0]]), [sweep])
    remedy = Answer("threshold", serialize_number(first), Message("best_threshold"))
    low, high = (_shortened(end, at.threshold) for end in (low, high))
    details = {"threshold": at.threshold, "low": low, "high": high}
    return [Message("threshold_outside_scores", details, answers=(remedy,))]


def _shortened(score: float, threshold: float) -> float:
    """To five digits, unless that moves it onto the threshold or past it."""
    short = float(f"{score:.5g}")
    return short if min(short, score) > threshold or max(short, score) < threshold else score


def _is_an_optimum(at: AtThreshold, sweep: Sweep, best: Integers) -> bool:
    """Also when typed: it may have been read off this page, whole or in its short form."""
    point = sweep.point_at(at.threshold)
    if not point or point not in best:
        return False
    optimum = float(sweep.thresholds[point])
    return at.threshold == optimum or (
        at.source == "given" and at.threshold == shortest_threshold(optimum, [sweep])
    )
