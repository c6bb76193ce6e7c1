"""A column of cells, to numbers. The data decides the decimal mark; the page's language never."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
import polars as pl
from numpy.typing import NDArray

from roccalc.data.names import MINUS_SIGNS, QUOTES, is_limit
from roccalc.data.numerals import EITHER_MARK, serialize_number
from roccalc.errors import Answer, Message, Problem, Refusal, ask
from roccalc.reading import cells as cell
from roccalc.reading.cells import Mark
from roccalc.reading.column import Column

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

SAMPLE_CELLS = 100
VOTES = 15
EXACT_SCALE = 1e11
# For fewer, a query would take longer to plan than to run.
FEW_CELLS = 10_000
PADDING = cell.SPACES + QUOTES + "\t\n\u200b"
OTHER_MARK: dict[Mark, Mark] = {"point": "comma", "comma": "point"}
SIGN: dict[Mark, str] = {"point": ".", "comma": ","}


@dataclass(frozen=True)
class Numbers:
    """The values under `mark`, NaN where missing. Without a mark in the data, `mark` is None.

    Where the mark could also stand between thousands, `other_values` is that reading.
    """

    column: Column
    values: Floats
    mark: Mark | None = None
    other_values: Floats | None = None
    # The rows with a percent sign, unless there are none.
    is_percent: Flags | None = None

    def under(self, mark: Mark | None) -> Floats:
        if self.other_values is None or mark in (self.mark, None):
            return self.values
        return self.other_values

    def question(self) -> Problem:
        """Asks which reading is meant, by the first cell in doubt."""
        index = int(np.nanargmax(np.abs(self.under("point") - self.under("comma")) > 0))
        answers = tuple(
            Answer("decimal", mark, Message("reading", {"number": float(self.under(mark)[index])}))
            for mark in SIGN
        )
        details = {"value": self.column.cells[index]}
        return self.column.locate(ask("ambiguous_number", "decimal", answers, details), index)

    def question_for_field(self) -> Problem:
        """For a single field, each answer rewrites it, which leaves the data's own mark alone."""
        question, field = self.question(), self.column.field
        answers = tuple(
            replace(answer, field=field, value=serialize_number(float(self.under(mark)[0])))
            for answer, mark in zip(question.answers, SIGN, strict=True)
        )
        return ask(question.code, field, answers, question.details)


def read_numbers(
    column: Column, decimal: Mark | None = None, hint: Callable[[], Mark | None] = lambda: None
) -> Numbers:
    """`decimal` overrides the data. `hint` asks a table's other columns, to settle a doubt."""
    if column.read_text and decimal not in (None, column.mark):
        column = column.as_written()
    if column.cells.dtype != pl.String:
        return Numbers(column, _finite(column, column.cells), column.mark)
    shown, assumed = (None, None) if decimal else _find_mark(column.cells)
    mark = decimal or shown or (assumed and hint())
    if mark or not assumed:
        return replace(_convert(column, mark or "point", is_forced=bool(decimal)), mark=mark)
    numbers = _convert(column, assumed)
    return replace(numbers, other_values=_convert(column, OTHER_MARK[assumed]).values)


def read_number(value: str | float, field: str) -> Numbers:
    """A single field, under the same rules as a column."""
    try:
        cells = pl.Series([value if isinstance(value, str) else float(value)])
    except OverflowError:
        raise Refusal(Problem("wrong_type", field=field)) from None
    column = Column(field, cells, first_row=None)
    with suppress(Refusal):
        number = read_numbers(column)
        if not np.isnan(number.values[0]):
            return number
    raise column.refuse("not_a_number", 0, {"example": 0.5}, variant="single")


def as_counts(numbers: Numbers) -> Floats:
    """Whole numbers from zero up. A count cannot be fractional, which settles most doubts."""
    values = numbers.values
    if numbers.other_values is not None:
        # A column of "3.000" and "12.000" is whole either way; a typed "3.000" means thousands.
        if numbers.column.first_row is not None and not (np.floor(values) < values).any():
            raise Refusal(numbers.question())
        values = np.maximum(values, numbers.other_values)
    is_wrong = (values < 0) | (np.floor(values) < values)
    if is_wrong.any():
        raise numbers.column.refuse("not_a_count", int(is_wrong.argmax()))
    return values


def require_probabilities(numbers: Numbers) -> Numbers:
    """Also settles a mark in doubt: as thousands, no such number would be a probability."""
    is_wrong = (numbers.values < 0) | (numbers.values > 1)
    if is_wrong.any():
        raise numbers.column.refuse("out_of_range", int(is_wrong.argmax()), variant="probability")
    return replace(numbers, other_values=None)


def hundredths(values: Floats, where: Flags) -> Floats:
    """Dividing whole numbers keeps 12.3% exactly equal to 0.123, which 12.3 / 100 is not."""
    with np.errstate(over="ignore"):
        whole = np.rint(values * EXACT_SCALE)
    divided = values / 100
    np.divide(whole, 100 * EXACT_SCALE, out=divided, where=whole / EXACT_SCALE == values)
    return divided if where.all() else np.where(where, divided, values)


def mark_shown(cells: Iterable[str]) -> Mark | None:
    """The decimal mark of most of the first cells that prove one."""
    proofs = filter(None, map(cell.decimal_mark_shown, (c.strip(PADDING) for c in cells)))
    votes = Counter(islice(proofs, VOTES))
    return votes.most_common(1)[0][0] if votes else None


def _find_mark(cells: pl.Series) -> tuple[Mark | None, Mark | None]:
    """The mark that the column proves, or else the first mark that could be either."""
    if shown := mark_shown(filter(None, cells[:SAMPLE_CELLS].to_list())):
        return shown, None
    marked = cells.filter(cells.str.contains_any([".", ","]))
    if marked.is_empty():
        return None, None
    in_doubt = marked.str.contains(EITHER_MARK)
    proofs = marked.filter(~in_doubt).str.strip_chars(PADDING)
    if shown := mark_shown(proofs.filter(proofs.str.contains(cell.NUMBER)).head(SAMPLE_CELLS)):
        return shown, None
    if not in_doubt.any():
        return None, None
    return None, "point" if "." in marked.filter(in_doubt)[0] else "comma"


def _convert(column: Column, mark: Mark, *, is_forced: bool = False) -> Numbers:
    """The first cells say which clean-ups to run on all; cells that then fail get their own."""
    cells = column.cells
    seen = "".join(filter(None, cells[:SAMPLE_CELLS].to_list()))
    values = _cast(cells, mark, seen)
    if values.null_count() > cells.null_count():
        failed = (values.is_null() & cells.is_not_null()).arg_true()
        rest = cells.gather(failed)
        gaps = rest.unique()
        if len(gaps) > SAMPLE_CELLS or not all(map(cell.is_missing, gaps)):
            seen += rest.str.join("").item()
            retried = _cast(rest, mark, seen)
            for text in rest.filter(retried.is_null()).unique(maintain_order=True):
                if not cell.is_missing(text):
                    raise _not_a_number(column, text, mark, is_forced)
            values = values.scatter(failed, retried)
    values = values if column.numbers is None else values.fill_null(column.numbers)
    numbers = _finite(column, values)
    if "%" not in seen:
        return Numbers(column, numbers, mark)
    has_sign = pl.first().str.contains("%", literal=True).fill_null(False)
    is_percent = cells.to_frame().lazy().select(has_sign).collect().to_series().to_numpy()
    return Numbers(column, hundredths(numbers, is_percent), mark, is_percent=is_percent)


def _cast(cells: pl.Series, mark: Mark, seen: str) -> pl.Series:
    """Floats, or null for a cell that needs more than the characters `seen` call for."""
    decimal, thousands = SIGN[mark], SIGN[OTHER_MARK[mark]]
    if mark == "point" and set(seen) <= set("0123456789.-") and len(cells) < FEW_CELLS:
        return cells.cast(pl.Float64, strict=False)
    frame, text = cells.to_frame("text").lazy(), pl.col("text")

    def present(characters: str) -> list[str]:
        return [character for character in characters if character in seen]

    if present(PADDING):
        frame = frame.select(text.str.strip_chars(PADDING))
    for minus in present(MINUS_SIGNS):
        frame = frame.select(text.str.replace_all(minus, "-", literal=True))
    if "-%" in seen:
        frame = frame.select(text.str.replace("-%", "%-", literal=True))
    if "%" in seen:
        frame = frame.select(text.str.strip_chars("".join(present("%" + cell.SPACES))))
    if grouping := present(thousands + cell.GROUPING):
        frame = frame.select(_ungrouped(text, grouping, decimal))
    if mark == "comma":
        has_no_point = "." in grouping or ~text.str.contains(".", literal=True)
        frame = frame.select(pl.when(has_no_point).then(text.str.replace(",", ".", literal=True)))
    return frame.select(text.cast(pl.Float64, strict=False)).collect().to_series()


def _ungrouped(text: pl.Expr, grouping: list[str], decimal: str) -> pl.Expr:
    """Without those characters, or null where one does not stand between thousands."""
    marks, bare = "".join(grouping), text
    for character in grouping:
        bare = bare.str.replace_all(character, "", literal=True)
    grouped = rf"[+-]?[1-9][0-9]{{0,2}}(?:[{marks}][0-9]{{3}})+(?:[{decimal}][0-9]*)?"
    return pl.when(text.str.contains(rf"^(?:{grouped}|[^{marks}]*)$")).then(bare)


def _finite(column: Column, values: pl.Series) -> Floats:
    array = values.cast(pl.Float64).to_numpy()
    is_infinite = np.isinf(array)
    if is_infinite.any():
        raise column.refuse("not_a_number", int(is_infinite.argmax()), variant="infinite")
    return array


def _not_a_number(column: Column, text: str, mark: Mark, is_forced: bool) -> Refusal:
    index = column.cells.index_of(text) or 0
    if is_limit(text.strip(PADDING)):
        return column.refuse("not_a_number", index, variant="limit")
    pieces = re.split(r"[\s;]+|, ", text.strip())
    if len(pieces) > 1 and all(map(cell.is_number, pieces)):
        return column.refuse("not_a_number", index, variant="several")
    if cell.decimal_mark_shown(text.strip()) != OTHER_MARK[mark]:
        return column.refuse("not_a_number", index)
    refusal = column.refuse("not_a_number", index, variant=f"expected_{mark}")
    if not is_forced:
        return refusal
    undo = Answer("decimal", "", Message("detect_decimal_mark"))
    return Refusal(replace(refusal.problems[0], answers=(undo,)))
