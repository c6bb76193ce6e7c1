"""A sheet as it is gathered cell by cell, in room that follows the cells that hold something."""

from array import array
from dataclasses import dataclass
from dataclasses import field as dataclass_field
from datetime import datetime, timedelta

from roccalc import limits
from roccalc.errors import check_size

# Rows and columns count from 0, and a range ends before `bottom` and `right`.
Range = tuple[int, int, int, int]

# Stands for every error, which is a missing value whatever its kind or language.
ERROR = "#N/A"
# Stands for a formula whose value was never saved. No workbook can hold this text.
UNSAVED = "\0"
EPOCH_1900, EPOCH_1904 = datetime(1899, 12, 30), datetime(1904, 1, 1)


@dataclass
class Blocks:
    """Each block is a range of equal cells, with either a text or a number."""

    name: str
    corners: "array[int]" = dataclass_field(default_factory=lambda: array("i"))
    texts: list[str | None] = dataclass_field(default_factory=list)
    numbers: "array[float]" = dataclass_field(default_factory=lambda: array("d"))
    merged: list[Range] = dataclass_field(default_factory=list)
    hidden_rows: list[tuple[int, int]] = dataclass_field(default_factory=list)
    height: int = 0
    width: int = 0

    def add(self, place: Range, value: str | float) -> None:
        """Row by row, from the top."""
        self.height, self.width = place[2], max(self.width, place[3])
        self.corners.extend(place)
        self.texts.append(value if isinstance(value, str) else None)
        self.numbers.append(float("nan") if isinstance(value, str) else value)


def check_span(sheets: list[Blocks], field: str) -> None:
    """Of all sheets together, where all are read at once."""
    check_size("cells", sum(s.height * s.width for s in sheets), limits.WORKBOOK_CELLS, field)


def date_text(days: float, epoch: datetime) -> str:
    """As text, a number that a spreadsheet turned into a date can never pass for a score."""
    try:
        return str(epoch + timedelta(seconds=round(days * 86_400))).removesuffix(" 00:00:00")
    except (OverflowError, ValueError):
        return "####"
