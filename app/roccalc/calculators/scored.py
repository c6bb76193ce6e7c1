"""What all calculators on labels and scores share: their fields, their reading, their threshold."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from pydantic import Field

from roccalc.calculators.fields import Name, ValueList
from roccalc.calculators.settled import Settled
from roccalc.calculators.tabular import LabelledInputs, reading_notices, settle_rows
from roccalc.errors import Answer, Message, Refusal
from roccalc.reading.cases import ScoredCases, read_cases
from roccalc.reading.cells import Mark
from roccalc.reading.numbers import OTHER_MARK, Numbers
from roccalc.reading.pasted.lists import ListField
from roccalc.reading.selection import pick_scores
from roccalc.reading.sources import open_source
from roccalc.stats import roc
from roccalc.stats.sweep import Direction, Sweep, is_flagged, sweep_scores

ROLES = ("label_column", "score_column", "count_column")
ThresholdSource = Literal["given", "probability", "youden"]


class TwoClassInputs(LabelledInputs):
    labels: ValueList = Field("", description="The true class of each case.")
    positive: Name = Field(None, description="The positive class, where it is not plain.")


class ScoreListInputs(TwoClassInputs):
    scores: ValueList = Field("", description="The score of each case, in the same order.")

    def read_as(self, *roles: str, has_groups: bool = False) -> ScoredCases:
        lists = (
            ListField("labels", self.labels, "labels"),
            ListField("scores", self.scores, "numbers"),
        )
        with open_source(lists, self.table, self.sheet, self.given(*roles), pick_scores) as source:
            has_groups = has_groups and source.table is not None
            return read_cases(source, self.positive, self.decimal, has_groups=has_groups)


class ScoredInputs(ScoreListInputs):
    score_column: Name = None

    def read(self) -> ScoredCases:
        return self.read_as(*ROLES)


class DirectedInputs(ScoredInputs):
    direction: Direction = Field("higher", description="Which scores speak for a positive case.")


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


def sweep_cases(data: ScoredCases, direction: Direction) -> Sweep:
    return sweep_scores(data.is_positive, data.scores, direction, data.rows.counts)


def describe(data: ScoredCases, direction: Direction | None) -> Cases:
    counts, source = data.rows.counts, data.rows.source
    total = len(data.is_positive) if counts is None else int(counts.sum())
    positives = int(
        np.count_nonzero(data.is_positive) if counts is None else counts @ data.is_positive
    )
    return Cases(
        total=total,
        positives=positives,
        negatives=total - positives,
        dropped=data.rows.dropped,
        positive=data.positive,
        negative=data.classes.names[1 - data.positive_code],
        direction=direction,
        source="table" if source.table else "lists",
        label_column=data.classes.column.name,
        score_column=data.numbers.column.name if len(data.score_columns) == 1 else None,
        count_column=source.count_column.name if source.count_column else None,
    )


def threshold_in_use(
    typed: Numbers | None, data: ScoredCases, sweep: Sweep, decimal: Mark | None
) -> tuple[float, ThresholdSource]:
    if typed:
        return _resolve_threshold(typed, data, sweep.direction, decimal), "given"
    if sweep.holds_probabilities:
        return 0.5, "probability"
    return float(sweep.thresholds[roc.youden_points(sweep)[0]]), "youden"


def score_notices(data: ScoredCases, sweep: Sweep, auc: float) -> list[Message]:
    notices = reading_notices(data.rows)
    if auc < 0.5:
        other = "lower" if sweep.direction == "higher" else "higher"
        remedy = Answer("direction", other, Message("direction", variant=other))
        notices.append(Message("auc_below_half", {"half": 0.5}, answers=(remedy,)))
    distinct_scores = len(sweep) - 1
    if distinct_scores <= 2:
        notices.append(Message("constant_scores" if distinct_scores == 1 else "two_valued_scores"))
    return notices


def settle_cases(data: ScoredCases) -> Settled:
    return settle_rows(data.rows, ROLES[:2], ("labels", "scores")) | {"positive": data.positive}


def _resolve_threshold(
    typed: Numbers, data: ScoredCases, direction: Direction, decimal: Mark | None
) -> float:
    """The typed threshold, unless its mark or the scores' could be either and that matters."""
    scores = data.numbers
    if typed.other_values is None and scores.other_values is None:
        return float(typed.values[0])
    if decimal:
        return float(typed.under(decimal)[0])
    if scores.other_values is None and (mark := _mark_that_fits(typed, data)):
        return float(typed.under(mark)[0])

    point, comma = (
        is_flagged(data.rows.used(scores.under(mark)), typed.under(mark)[0], direction)
        for mark in OTHER_MARK
    )
    if np.array_equal(point, comma):
        # Where both are in doubt, the threshold is read in the same way as the scores.
        return float(typed.under(None if scores.other_values is None else scores.mark)[0])
    is_scores_doubt = scores.other_values is not None
    question = scores.question() if is_scores_doubt else typed.question_for_field("threshold")
    raise Refusal(question, picker=data.rows.source.picker)


def _mark_that_fits(typed: Numbers, data: ScoredCases) -> Mark | None:
    """The scores' own mark, if the threshold uses it too, or only thus lies among the scores."""
    mark = data.numbers.mark
    if mark is None or mark == typed.mark:
        return mark
    low, high = data.scores.min(), data.scores.max()
    fits = {each: low <= typed.under(each)[0] <= high for each in OTHER_MARK}
    return mark if fits[mark] and not fits[OTHER_MARK[mark]] else None
