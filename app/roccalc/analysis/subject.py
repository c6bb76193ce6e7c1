"""What a study is about, in the visitor's own words."""

from dataclasses import dataclass

from roccalc.data.dataset import Dataset, NumberColumn
from roccalc.data.names import unit_in
from roccalc.data.roles import FREQUENCIES, LABELS, PREDICTIONS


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
    labels = data.classes(LABELS) if LABELS in data else None
    others = [name for name in labels.classes if name != data.positive] if labels else []
    return Subject(
        outcome=data.heading(labels) if labels else None,
        positive=data.positive,
        negative=others[0] if data.positive is not None and len(others) == 1 else None,
        markers=tuple(
            Variable(title := data.heading(column), unit_in(title or ""))
            for role, columns in data.columns.items()
            for column in columns
            if isinstance(column, NumberColumn) and role != FREQUENCIES.name
        ),
        tests=tuple(filter(None, map(data.heading, data.columns.get(PREDICTIONS.name, ())))),
    )
