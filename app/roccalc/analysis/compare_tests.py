"""Yes/no tests on the same cases, with paired tests of their differences."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from roccalc.analysis import scored
from roccalc.analysis.result import Result
from roccalc.data.dataset import ClassColumn, Dataset
from roccalc.data.roles import TESTS
from roccalc.errors import Doubt, Message, Problem, Refusal
from roccalc.stats import paired_proportions
from roccalc.stats.agreement import kappa
from roccalc.stats.confusion import Matrix, Measures
from roccalc.stats.curve_tests import holm
from roccalc.stats.estimate import Estimate, significance_level
from roccalc.stats.paired_proportions import PairedDifference
from roccalc.stats.sweep import Flags, Integers

COMPARED = ("sensitivity", "specificity", "accuracy")
# With fewer cases on which two tests disagree, no split of them reaches p < 0.05.
FEWEST_DISCORDANT = 6


@dataclass(frozen=True, kw_only=True)
class Test(Measures):
    """`name` is the column's, and `title` is for a reader."""

    name: str
    title: str


@dataclass(frozen=True)
class Pair:
    """Holm's correction runs over the pairs, for each measure by itself."""

    first: str
    second: str
    sensitivity: PairedDifference
    specificity: PairedDifference
    accuracy: PairedDifference
    kappa: Estimate


@dataclass(frozen=True, kw_only=True)
class TestsResult(Result):
    cases: scored.Cases
    confidence: float
    alpha: float
    tests: list[Test]
    pairs: list[Pair]

    def title(self, name: str) -> str:
        return next(test.title for test in self.tests if test.name == name)

    @property
    def clearest(self) -> tuple[Pair, str]:
        """The pair, and its sensitivity or specificity, with the strongest sign of a difference."""
        each = ((pair, measure) for pair in self.pairs for measure in COMPARED[:2])
        return min(each, key=lambda item: getattr(*item).p_value)

    def differing(self, measure: str) -> list[Pair]:
        return [pair for pair in self.pairs if getattr(pair, measure).p_holm < self.alpha]


def analyse(data: Dataset, *, confidence: float) -> TestsResult:
    columns = data.all_classes(TESTS)
    if len(columns) < 2:
        raise Refusal(Problem("one_test", field=TESTS.column_field))
    results = {column.name or "": _says_positive(data, column) for column in columns}
    tests = [
        Test.of(_matrix(data, result), confidence, name=name, title=title)
        for (name, result), title in zip(
            results.items(), scored.display_names(columns), strict=True
        )
    ]
    pairs = [
        _pair(first, second, _tally(data, results[first], results[second]), confidence)
        for first, second in combinations(results, 2)
    ]
    for measure in COMPARED:
        own = [getattr(pair, measure) for pair in pairs]
        pairs = [
            replace(pair, **{measure: replace(each, p_holm=p)})
            for pair, each, p in zip(pairs, own, holm([each.p_value for each in own]), strict=True)
        ]
    return TestsResult(
        cases=scored.describe(data, None),
        confidence=confidence,
        alpha=significance_level(confidence),
        tests=tests,
        pairs=pairs,
        notices=_notices(tests, pairs),
    )


def _says_positive(data: Dataset, column: ClassColumn) -> Flags:
    is_positive = np.array([name == data.positive for name in column.classes])
    return is_positive.take(data.used(column.codes))


def _tally(data: Dataset, *results: Flags) -> Integers:
    """The cases by their true class and then by each result, where 1 is positive."""
    cells = data.is_positive.astype(np.uint8)
    for result in results:
        cells = 2 * cells + result
    shape = (2,) * (1 + len(results))
    return np.bincount(cells, data.counts, 2 ** len(shape)).astype(np.int64).reshape(shape)


def _matrix(data: Dataset, result: Flags) -> Matrix:
    (tn, fp), (fn, tp) = _tally(data, result).tolist()
    return Matrix(tp=tp, fp=fp, fn=fn, tn=tn)


def _pair(first: str, second: str, cells: Integers, confidence: float) -> Pair:
    def difference(right_by_each: Integers) -> PairedDifference:
        counts = right_by_each[1, 0], right_by_each[0, 1], right_by_each.sum()
        only_first, only_second, cases = map(int, counts)
        return paired_proportions.compare(only_first, only_second, cases, confidence)

    positives, negatives = cells[1], cells[0, ::-1, ::-1]
    return Pair(
        first,
        second,
        sensitivity=difference(positives),
        specificity=difference(negatives),
        accuracy=difference(positives + negatives),
        kappa=kappa(cells.sum(axis=0), confidence),
    )


def _notices(tests: list[Test], pairs: list[Pair]) -> list[Message]:
    notices = []
    if constant := tuple(test.title for test in tests if not test.flagged or not test.cleared):
        notices.append(Message("constant_test", {"names": constant}))
    if inverted := tuple(test.title for test in tests if test.determinant < 0):
        notices.append(Doubt("worse_than_chance", {"names": inverted}))
    each = (d for pair in pairs for d in (pair.sensitivity, pair.specificity))
    if any(d.only_first + d.only_second < FEWEST_DISCORDANT for d in each):
        notices.append(Message("few_discordant", {"count": FEWEST_DISCORDANT}))
    return notices
