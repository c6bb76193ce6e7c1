"""A ready confusion matrix."""

import csv
import io
from dataclasses import dataclass

# After a name in the heading of two classes.
POSITIVE_MARK = " (+)"
# Stands for the line break in a link.
ROW_MARK = "|"


@dataclass(frozen=True)
class CountTable:
    """Rows are the true classes and columns the predicted ones, both in the order of `classes`."""

    classes: tuple[str, ...]
    counts: tuple[tuple[int, ...], ...]
    positive: str | None = None

    def __str__(self) -> str:
        """On one line, for links."""
        return self._written(ROW_MARK)

    def as_typed(self) -> str:
        return self._written("\n")

    def _written(self, row_end: str) -> str:
        heading = [name + POSITIVE_MARK if name == self.positive else name for name in self.classes]
        file = io.StringIO()
        writer = csv.writer(file, delimiter=";", lineterminator=row_end)
        writer.writerow(["", *heading])
        writer.writerows([name, *row] for name, row in zip(self.classes, self.counts, strict=True))
        return file.getvalue().removesuffix(row_end)
