"""How a visitor wants the figures of a report."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from roccalc.report.chart import Chart

# A journal's column and its page, in millimetres and in the inches from which those are rounded.
INCHES = {89: 3.5, 183: 7.2}
COLUMN, PAGE = INCHES
LEAST_DPI, MOST_DPI = 300, 1_200


@dataclass(frozen=True, kw_only=True)
class FigureStyle:
    """The labels go by the name of the chart."""

    millimetres: int = COLUMN
    dpi: int = LEAST_DPI
    is_black_and_white: bool = False
    headings: Mapping[str, str] = field(default_factory=dict)
    x_titles: Mapping[str, str] = field(default_factory=dict)
    y_titles: Mapping[str, str] = field(default_factory=dict)

    @property
    def inches(self) -> float:
        return INCHES[self.millimetres]

    def labelled(self, name: str, chart: Chart) -> Chart:
        return replace(
            chart,
            x=replace(chart.x, title=self.x_titles.get(name, chart.x.title)),
            y=replace(chart.y, title=self.y_titles.get(name, chart.y.title)),
        )
