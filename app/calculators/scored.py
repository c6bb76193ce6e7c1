"""What all calculators on labels and scores share: their fields, their reading, their threshold."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np
import polars as pl
from pydantic import Field

from app.calculators.fields import DecimalMark, Name, TableData, ValueList
from app.calculators.inputs import Inputs
from app.calculators.settled import Settled
from app.problems import Answer, Message, Refusal
from app.reading.cases import ScoredCases, read_cases
from app.reading.cells import Mark
from app.reading.numbers import OTHER_MARK, Numbers
from app.stats.sweep import Direction, Sweep, is_flagged, sweep_scores

ROLES = ("label_column", "score_column", "count_column")
# Class names that a plain list can hold without quotes.
LISTABLE = r"[\w+-]+( [\w+-]+)*"


class ScoredInputs(Inputs):
    labels: ValueList = Field("", description="The true class of each case.")
    scores: ValueList = Field("", description="The score of each case, in the same order.")
    table: TableData = Field("", description="A table as text or as a file. Wins over the lists.")
    sheet: Name = Field(None, description="The sheet of a workbook that has several.")
    label_column: Name = Field(None, description="A heading, or A, B, … where there is none.")
    score_column: Name = None
    count_column: Name = Field(None, description="How many cases each row stands for.")
    positive: Name = Field(None, description="The positive class, where it is not plain.")
    direction: Direction = Field("higher", description="Which scores speak for a positive case.")
    decimal: DecimalMark = None

    def read(self) -> ScoredCases:
        return read_cases(
            labels=self.labels,
            scores=self.scores,
            table=self.table,
            sheet=self.sheet,
            columns={role: getattr(self, role) for role in ROLES},
            positive=self.positive,
            decimal=self.decimal,
        )


@dataclass(frozen=True)
class Cases:
    """What was read. `dropped` counts the rows left out for a missing value."""

    total: int
    positives: int
    negatives: int
    dropped: int
    positive: str
    negative: str
    direction: Direction
    source: Literal["lists", "table"]
    label_column: str | None
    score_column: str | None
    count_column: str | None


def sweep_cases(data: ScoredCases, direction: Direction) -> Sweep:
    return sweep_scores(data.is_positive, data.scores, direction, data.counts)


def describe(data: ScoredCases, sweep: Sweep) -> Cases:
    return Cases(
        total=sweep.positives + sweep.negatives,
        positives=sweep.positives,
        negatives=sweep.negatives,
        dropped=data.dropped,
        positive=data.classes.names[data.positive_code],
        negative=data.classes.names[1 - data.positive_code],
        direction=sweep.direction,
        source="table" if data.table else "lists",
        label_column=data.classes.column.name,
        score_column=data.numbers.column.name,
        count_column=data.picker.picked["count_column"] if data.picker else None,
    )


def resolve_threshold(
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
        is_flagged(data.used(scores.under(mark)), typed.under(mark)[0], direction)
        for mark in OTHER_MARK
    )
    if np.array_equal(point, comma):
        # Where both are in doubt, the threshold is read in the same way as the scores.
        return float(typed.under(None if scores.other_values is None else scores.mark)[0])
    if scores.other_values is not None:
        raise Refusal(scores.question())
    raise Refusal(typed.question_for_field("threshold"))


def reading_notices(data: ScoredCases) -> list[Message]:
    numbers = data.numbers
    if numbers.other_values is None or numbers.mark is None:
        return []
    remedy = Answer("decimal", OTHER_MARK[numbers.mark], Message("read_as_thousands"))
    return [Message("read_as_decimal", numbers.question().details, answers=(remedy,))]


def score_notices(sweep: Sweep, auc: float) -> list[Message]:
    notices = []
    if auc < 0.5:
        other = "lower" if sweep.direction == "higher" else "higher"
        remedy = Answer("direction", other, Message("direction", variant=other))
        notices.append(Message("auc_below_half", {"half": 0.5}, answers=(remedy,)))
    distinct_scores = len(sweep) - 1
    if distinct_scores <= 2:
        notices.append(Message("constant_scores" if distinct_scores == 1 else "two_valued_scores"))
    return notices


def settle_cases(data: ScoredCases, direction: Direction) -> Settled:
    """The columns in use, gaps included, as two lists where those can say it all."""
    names = data.classes.names
    rows = data.is_row
    # MISSING is −1, which picks the null at the end.
    labels = pl.Series([*names, None], dtype=pl.Enum(names)).gather(data.classes.codes[rows])
    scores = pl.Series(data.numbers.values[rows], nan_to_null=True)
    options: Settled = {
        "positive": names[data.positive_code],
        "direction": direction,
        "decimal": "point",
    }
    is_listable = all(re.fullmatch(LISTABLE, name) for name in names)
    if is_listable and data.score_name is None and data.all_counts is None:
        return {"labels": labels, "scores": scores, **options}

    columns = [labels, scores]
    if data.all_counts is not None:
        columns.append(pl.Series(data.all_counts[rows], nan_to_null=True))
    headings = _headings(data)
    table = pl.DataFrame(dict(zip(headings, columns, strict=False)))
    return {"table": table, **dict(zip(ROLES, table.columns, strict=False)), **options}


def _headings(data: ScoredCases) -> list[str]:
    """The visitor's own headings, as far as there are any."""
    if data.score_name is None:
        return ["label", "score", "count"]
    if data.picker:
        return [name for name in data.picker.picked.values() if name]
    label = data.classes.column.name or "label"
    return [label if label != data.score_name else f"{label} (A)", data.score_name]


def _mark_that_fits(typed: Numbers, data: ScoredCases) -> Mark | None:
    """The scores' own mark, if the threshold uses it too, or only thus lies among the scores."""
    mark = data.numbers.mark
    if mark is None or mark == typed.mark:
        return mark
    low, high = data.scores.min(), data.scores.max()
    fits = {each: low <= typed.under(each)[0] <= high for each in OTHER_MARK}
    return mark if fits[mark] and not fits[OTHER_MARK[mark]] else None
