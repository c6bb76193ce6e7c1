"""All that is said about a kind of result, declared once. Every output renders from this."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from roccalc.analysis.result import Output, Result
from roccalc.errors import Problem, Refusal
from roccalc.report.chart import Chart, Readout
from roccalc.report.phrases import Headline, Phrases
from roccalc.report.reading_words import METHOD_REMARKS
from roccalc.report.table import LongTable, Table

ResultT = TypeVar("ResultT", bound=Result)
T = TypeVar("T")


@dataclass(frozen=True)
class View(Generic[ResultT, T]):
    """A chart or a table. Only results that meet `applies` have it."""

    title: str
    make: Callable[[ResultT, Phrases], T]
    applies: Callable[[ResultT], object] = lambda result: True


@dataclass(frozen=True, kw_only=True, eq=False)
class Description(Generic[ResultT]):
    # A dataclass, or a union of them.
    result_type: Any
    headline: Callable[[ResultT, Phrases], Headline]
    # The sentences for a manuscript.
    paragraph: Callable[[ResultT, Phrases], Iterable[str]]
    charts: Mapping[str, View[ResultT, Chart]] = field(default_factory=dict)
    tables: Mapping[str, View[ResultT, Table | LongTable]] = field(default_factory=dict)
    readout: Callable[[ResultT, Phrases], Readout] | None = None

    @cached_property
    def adapter(self) -> TypeAdapter[ResultT]:
        return TypeAdapter(self.result_type)


@dataclass(frozen=True, eq=False)
class Report(Generic[ResultT]):
    """One result in one language. Nothing is made before it is asked for."""

    description: Description[ResultT]
    result: ResultT
    phrase: Phrases

    @cached_property
    def headline(self) -> Headline:
        return self.description.headline(self.result, self.phrase)

    @property
    def paragraph(self) -> str:
        """It opens with what was done to the data, in any calculator."""
        done = (self.phrase.say(r) for r in self.result.reading if r.code in METHOD_REMARKS)
        return " ".join([*done, *self.description.paragraph(self.result, self.phrase)])

    @cached_property
    def readout(self) -> Readout | None:
        make = self.description.readout
        return make(self.result, self.phrase) if make else None

    @cached_property
    def chart_titles(self) -> dict[str, str]:
        return self._titles(self.description.charts)

    @cached_property
    def table_titles(self) -> dict[str, str]:
        return self._titles(self.description.tables)

    def chart(self, name: str) -> Chart:
        return self._make(self.description.charts, name)

    def table(self, name: str) -> Table:
        """For a reader: of a long table, an excerpt."""
        return self._make(self.description.tables, name).excerpt(self.phrase)

    def whole_table(self, name: str) -> Table:
        return self._make(self.description.tables, name).whole()

    def as_json(self, most_entries: int | None) -> bytes:
        output = Output(self.phrase.say, most_entries)
        return self.description.adapter.dump_json(self.result, context=output)

    def as_dict(self) -> dict[str, Any]:
        output = Output(self.phrase.say)
        return dict(self.description.adapter.dump_python(self.result, mode="json", context=output))

    def _titles(self, views: Mapping[str, View[ResultT, Any]]) -> dict[str, str]:
        applying = (item for item in views.items() if item[1].applies(self.result))
        return {name: self.phrase.gettext(view.title) for name, view in applying}

    def _make(self, views: Mapping[str, View[ResultT, T]], name: str) -> T:
        if name not in views or not views[name].applies(self.result):
            raise Refusal(Problem("not_found", variant="export"))
        return views[name].make(self.result, self.phrase)
