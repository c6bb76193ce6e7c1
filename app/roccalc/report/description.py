"""All that is said about a kind of result, declared once. Every output renders from this."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from roccalc.analysis.result import Output, Result
from roccalc.errors import Doubt, Problem, Refusal
from roccalc.report import abbreviations, manuscript
from roccalc.report.chart import Chart, Readout
from roccalc.report.figures import FigureStyle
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

    title: str | Callable[[ResultT, Phrases], str]
    make: Callable[[ResultT, Phrases], T]
    applies: Callable[[ResultT], object] = lambda result: True
    caption: Callable[[ResultT, Phrases], str] | None = None
    in_paper: bool | Callable[[ResultT], object] = True
    # In place of `make`, where the page shows more than a paper should.
    paper_form: Callable[[ResultT, Phrases], T] | None = None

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
    # Puts what the paragraphs report in place of what the page merely has on show.
    for_paper: Callable[[ResultT], ResultT] = lambda result: result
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
    _: KW_ONLY
    style: FigureStyle = field(default_factory=FigureStyle)
    # Whether the visitor has said that a doubtful result is right as it is.
    is_confirmed: bool = False
    is_paper: bool = False

    @cached_property
    def paper(self) -> "Report[ResultT]":
        """With the tables and figures that the paragraphs cite."""
        return replace(self, result=self.description.for_paper(self.result), is_paper=True)

    @property
    def title(self) -> str:
        return manuscript.about(
            self.phrase.gettext("Statistical report"), self.result.subject, self.phrase
        )

    @property
    def open_doubts(self) -> list[Doubt]:
        """While there are any, no file has paragraphs."""
        return [] if self.is_confirmed else [n for n in self.result.notices if isinstance(n, Doubt)]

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

    @property
    def paragraphs(self) -> dict[str, str | list[str] | None]:
        """For a program. A doubtful result has the reasons in their place."""
        doubts = list(map(self.phrase.say, self.open_doubts))
        names = ("methods", "results", "cautions")
        return {n: None if doubts else getattr(self.manuscript, n) for n in names} | {
            "doubts": doubts
        }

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
        return self.declared_table(name).excerpt(self.phrase)

    def declared_table(self, name: str) -> Table | LongTable:
        return self._make(self.description.tables, name)

    def footnotes(self, name: str, table: Table) -> list[str]:
        """Its notes, and the abbreviations that a reader of this table alone would not know."""
        text = " ".join([self.table_caption(name), *table.words(self.phrase), *table.notes])
        return [*table.notes, *abbreviations.explain(text, self.phrase)]

    def legend(self, name: str, chart: Chart) -> str:
        """What stands under a figure in a paper."""
        caption = " ".join(
            filter(None, [f"{self.chart_caption(name).rstrip('.')}.", chart.caption])
        )
        shown = [caption, chart.x.title, chart.y.title, *(note.text for note in chart.notes)]
        shown += [shape.label for shape in chart.shapes]
        return " ".join([caption, *abbreviations.explain(" ".join(shown), self.phrase)])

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
        return {name: self._title(view) for name, view in applying}

    def _title(self, view: View[ResultT, Any]) -> str:
        title = view.title
        return title(self.result, self.phrase) if callable(title) else self.phrase.gettext(title)

    def _in_paper(self, views: Mapping[str, View[ResultT, Any]]) -> list[str]:
        return [name for name in self._titles(views) if views[name].is_in_paper(self.result)]

    def _caption(self, view: View[ResultT, Any]) -> str:
        if view.caption:
            return view.caption(self.result, self.phrase)
        return manuscript.about(self._title(view), self.result.subject, self.phrase)

    def _make(self, views: Mapping[str, View[ResultT, T]], name: str) -> T:
        if name not in views or not views[name].applies(self.result):
            raise Refusal(Problem("not_found", variant="export"))
        view = views[name]
        return ((self.is_paper and view.paper_form) or view.make)(self.result, self.phrase)


def captioned(caption: str) -> Callable[[Result, Phrases], str]:
    """For a `View` whose title says too little in a paper. Marker and outcome follow it."""
    return lambda result, phrase: manuscript.about(phrase.gettext(caption), result.subject, phrase)
