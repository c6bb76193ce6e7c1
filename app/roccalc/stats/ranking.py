"""How several models rank under each measure, and which pairs change places."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from typing import Literal, get_args

from roccalc.stats.confusion import Measures

Measure = Literal["accuracy", "precision", "sensitivity", "f1", "mcc"]
MEASURES: tuple[Measure, ...] = get_args(Measure)

Ranks = Sequence[int | None]


def rank(models: Sequence[Measures], measure: Measure) -> list[int | None]:
    """1 is best, and ties share the better rank. A model whose value is undefined has none."""
    keys = [_exact_key(model, measure) for model in models]
    defined = [key for key in keys if key is not None]
    return [None if key is None else 1 + sum(other > key for other in defined) for key in keys]


def swapped_pairs(first: Ranks, second: Ranks) -> list[tuple[int, int]]:
    """Pairs in strictly opposite order, each with the one that `first` prefers in front."""
    ranked = [(a, b, i) for i, (a, b) in enumerate(zip(first, second, strict=True)) if a and b]
    return [(i, j) for (a, b, i), (c, d, j) in combinations(sorted(ranked), 2) if a < c and b > d]


def _exact_key(model: Measures, measure: Measure) -> Fraction | float | None:
    """Equal quotients of integers are equal floats, but the MCC's square root could split a tie."""
    value: float | None = getattr(model, measure).value
    if measure != "mcc" or value is None:
        return value
    return Fraction(model.determinant * abs(model.determinant), model.margin_product)
