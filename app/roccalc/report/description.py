"""All that is said about a kind of result, declared once. Every output renders from this."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from roccalc.analysis.result import Output, Result
from roccalc.errors import Problem, Refusal
from roccalc.report import manuscript
from roccalc.report.chart import Chart, Readout
from roccalc.report.manuscript import Manuscript
from roccalc.report.phrases import Headline, Phrases
from roccalc.report.table import LongTable, Table

ResultT = TypeVar("ResultT", bound=Result)
T = TypeVar("T")


@dataclass(frozen=True)
class View(Generic[ResultT, T]):
    """A chart or a table. Only results that meet `applies` have it.

    In a paper it stands under its `caption`, by default the title with marker and outcome.
    One with a row for each case or threshold is not `in_paper`; the workbook still has it.
    """

    title: str
    make: Callable[[ResultT, Phrases], T]
    applies: Callable[[ResultT], object] = lambda result: True
    caption: Callable[[ResultT, Phrases], str] | None = None
    in_paper: bool | Callable[[ResultT], object] = True

    def is_in_paper(self, result: ResultT) -> bool:
        return bool(self.in_paper(result) if callable(self.in_paper) else self.in_paper)


Sentences = Callable[[ResultT, Phrases], Iterable[str]]


@dataclass(frozen=True, kw_only=True, eq=False)
class Description(Generic[ResultT]):
    # A dataclass, or a union of them.
    result_type: Any
    headline: Callable[[ResultT, Phrases], Headline]
    # For a manuscript. `Report` adds what was done to the data, the confidence level, the version,
    # any abbreviation that is not spelled out, and any table or figure that is not cited.
    methods: Sentences[ResultT]
    results: Sentences[ResultT]
    cautions: Sentences[ResultT] = lambda result, phrase: ()
    # Whether there are p-values, so that the Methods state a significance level.
    has_tests: Callable[[ResultT], object] = lambda result: False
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

    @cached_property
    def manuscript(self) -> Manuscript:
        described, result, phrase = self.description, self.result, self.phrase.afresh()
        methods = [*manuscript.preparation(result, phrase), *described.methods(result, phrase)]
        results = list(described.results(result, phrase))
        cautions = list(described.cautions(result, phrase))
        uncited = [
            *(phrase.table(n) for n in self._in_paper(described.tables) if n not in phrase.tables),
            *(
                phrase.figure(n)
                for n in self._in_paper(described.charts)
                if n not in phrase.figures
            ),
        ]
        if uncited:
            results.append(
                phrase.gettext("For details, see %(list)s.", list=phrase.listed(uncited))
            )
        methods += manuscript.closing(
            " ".join([*methods, *results, *cautions]),
            getattr(result, "confidence", 0.95),
            phrase,
            has_tests=bool(described.has_tests(result)),
        )
        return Manuscript(
            " ".join(methods), " ".join(results), " ".join(cautions), phrase.tables, phrase.figures
        )

    @property
    def paragraph(self) -> str:
        """All three, with a blank line between them."""
        return "\n\n".join(text for _, text in self.manuscript.sections(self.phrase).values())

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

    def declared_table(self, name: str) -> Table | LongTable:
        return self._make(self.description.tables, name)

    def whole_table(self, name: str) -> Table:
        return self.declared_table(name).whole()

    def table_caption(self, name: str) -> str:
        return self._caption(self.description.tables[name])

    def chart_caption(self, name: str) -> str:
        return self._caption(self.description.charts[name])

    def as_json(self, most_entries: int | None) -> bytes:
        output = Output(self.phrase.say, most_entries)
        return self.description.adapter.dump_json(self.result, context=output)

    def as_dict(self) -> dict[str, Any]:
        output = Output(self.phrase.say)
        return dict(self.description.adapter.dump_python(self.result, mode="json", context=output))

    def _titles(self, views: Mapping[str, View[ResultT, Any]]) -> dict[str, str]:
        applying = (item for item in views.items() if item[1].applies(self.result))
        return {name: self.phrase.gettext(view.title) for name, view in applying}

    def _in_paper(self, views: Mapping[str, View[ResultT, Any]]) -> list[str]:
        return [name for name in self._titles(views) if views[name].is_in_paper(self.result)]

    def _caption(self, view: View[ResultT, Any]) -> str:
        if view.caption:
            return view.caption(self.result, self.phrase)
        return manuscript.about(self.phrase.gettext(view.title), self.result.subject, self.phrase)

    def _make(self, views: Mapping[str, View[ResultT, T]], name: str) -> T:
        if name not in views or not views[name].applies(self.result):
            raise Refusal(Problem("not_found", variant="export"))
        return views[name].make(self.result, self.phrase)
