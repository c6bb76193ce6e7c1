"""What all analyses of two classes and a score share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from roccalc.data.dataset import UNNAMED_SCORE, Column, Dataset, NumberColumn
from roccalc.data.roles import FREQUENCIES, LABELS, SCORE, Role
from roccalc.errors import Answer, Doubt, Message
from roccalc.stats import roc
from roccalc.stats.subsets import Subsets
from roccalc.stats.sweep import Direction, Sweep, sweep_scores

ThresholdSource = Literal["given", "probability", "youden"]
OTHER_DIRECTION: dict[Direction, Direction] = {"higher": "lower", "lower": "higher"}


@dataclass(frozen=True)
class Cases:
    """What was read. `dropped` counts the rows left out for a missing value."""

    total: int
    positives: int
    negatives: int
    dropped: int
    positive: str
    negative: str
    direction: Direction | None
    source: Literal["lists", "table"]
    label_column: str | None
    score_column: str | None
    count_column: str | None


def sweep_cases(data: Dataset, column: NumberColumn | None = None) -> Sweep:
    """Of the one column of scores, unless another is given."""
    scores = data.numbers(SCORE) if column is None else column
    sweep = sweep_scores(data.is_positive, data.used(scores.values), scores.direction, data.counts)
    return replace(sweep, words=scores.words)


def subsets(data: Dataset, role: Role) -> Subsets:
    """The cases in use, by the values of that role's column."""
    column = data.classes(role)
    return Subsets(data.used(column.codes), column.classes, data.is_positive, data.counts)


def describe(data: Dataset, direction: Direction | None) -> Cases:
    counts, labels, scores = data.counts, data.classes(LABELS), data.columns.get(SCORE.name, [])
    total = data.used_rows if counts is None else int(counts.sum())
    positives = int(
        np.count_nonzero(data.is_positive) if counts is None else counts @ data.is_positive
    )
    negative, positive = sorted(labels.classes, key=lambda name: name == data.positive)
    return Cases(
        total=total,
        positives=positives,
        negatives=total - positives,
        dropped=data.left_out["missing"],
        positive=positive,
        negative=negative,
        direction=direction,
        source="lists" if data.origin == "lists" else "table",
        label_column=labels.name,
        score_column=scores[0].name if len(scores) == 1 else None,
        count_column=data.numbers(FREQUENCIES).name if FREQUENCIES in data else None,
    )


def display_names(columns: Sequence[Column]) -> list[str]:
    """A file's variable labels, unless two columns would then share a name."""
    names = [column.name or UNNAMED_SCORE for column in columns]
    titles = [column.title or name for column, name in zip(columns, names, strict=True)]
    return titles if len(set(titles)) == len(titles) else names


def threshold_in_use(given: float | None, sweep: Sweep) -> tuple[float, ThresholdSource]:
    if given is not None:
        return given, "given"
    if sweep.holds_probabilities:
        return 0.5, "probability"
    return float(sweep.thresholds[roc.youden_points(sweep)[0]]), "youden"


def reversal(direction: Direction) -> Answer:
    other = OTHER_DIRECTION[direction]
    label = Message("to_lower") if other == "lower" else Message("to_higher")
    return Answer("direction", other, label)


def score_notices(sweep: Sweep, auc: float) -> list[Message]:
    notices: list[Message] = []
    if auc < 0.5:
        notices.append(Doubt("auc_below_half", {"half": 0.5}, answers=(reversal(sweep.direction),)))
    distinct_scores = len(sweep) - 1
    if distinct_scores == 1:
        notices.append(Message("constant_scores"))
    if distinct_scores == 2:
        notices.append(Message("two_valued_scores"))
    return notices
