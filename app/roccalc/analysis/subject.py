"""What a study is about, in the visitor's own words."""

from dataclasses import dataclass

from roccalc.data.dataset import Column, Dataset, NumberColumn
from roccalc.data.names import unit_in
from roccalc.data.roles import FREQUENCIES, LABELS, PREDICTIONS

# They name nothing. A link gives them to lists that it has to write out as a table.
STOCK_HEADINGS = ("label", "score", "prediction", "x", "y")


@dataclass(frozen=True)
class Variable:
    """A column of numbers. Its `title` includes its unit, and is None for a bare list."""

    title: str | None
    unit: str = ""


@dataclass(frozen=True)
class Subject:
    """Typed counts have none of this."""

    outcome: str | None = None
    positive: str | None = None
    # Only where there are two classes.
    negative: str | None = None
    markers: tuple[Variable, ...] = ()
    # The columns of predicted classes or test results.
    tests: tuple[str, ...] = ()

    @property
    def marker(self) -> str | None:
        """The title of the only one."""
        return self.markers[0].title if len(self.markers) == 1 else None

    def unit(self, title: str | None = None) -> str:
        """Of the marker with this title, or of the only one."""
        units = [m.unit for m in self.markers if len(self.markers) == 1 or m.title == title]
        return units[0] if units else ""


def subject_of(data: Dataset) -> Subject:
    def title(column: Column) -> str | None:
        heading = data.heading(column)
        return None if heading in STOCK_HEADINGS and not column.title else heading

    labels = data.classes(LABELS) if LABELS in data else None
    others = [name for name in labels.classes if name != data.positive] if labels else []
    # Counts of positives and totals have no classes of their own; 1 and 0 only stand in.
    is_made_up = others == ["0"] and any(each.code == "band_totals" for each in data.remarks)
    positive = None if is_made_up else data.positive
    return Subject(
        outcome=title(labels) if labels else None,
        positive=positive,
        negative=others[0] if positive is not None and len(others) == 1 else None,
        markers=tuple(
            Variable(title(column), unit_in(title(column) or ""))
            for role, columns in data.columns.items()
            for column in columns
            if isinstance(column, NumberColumn) and role != FREQUENCIES.name
        ),
        tests=tuple(filter(None, map(title, data.columns.get(PREDICTIONS.name, ())))),
    )
