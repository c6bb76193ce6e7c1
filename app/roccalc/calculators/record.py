"""What a calculator declares. Page, embed, link, API and exports all work from this record."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

import polars as pl
from pydantic import TypeAdapter

from roccalc.calculators.inputs import Inputs, validate
from roccalc.calculators.results import Result
from roccalc.calculators.settled import Settled
from roccalc.report.charts import Chart
from roccalc.report.languages import Language

InputsT = TypeVar("InputsT", bound=Inputs)
ResultT = TypeVar("ResultT", bound=Result)
ViewT = TypeVar("ViewT")


@dataclass(frozen=True)
class View(Generic[ResultT, ViewT]):
    """A chart or table of a result. Only results that meet `applies` have it."""

    title: str
    make: Callable[[ResultT, Language], ViewT]
    applies: Callable[[ResultT], object] = lambda result: True


@dataclass(frozen=True, kw_only=True, eq=False)
class Calculator(Generic[InputsT, ResultT]):
    """`title`, `summary` and the views' titles are messages of the catalogs."""

    id: str
    title: str
    summary: str
    # What a visitor has in hand, by which the front page groups the calculators.
    starts_from: Literal["scores", "counts", "models", "nothing"]
    article_date: date
    inputs: type[InputsT]
    # A dataclass, or a union of them.
    result: Any
    compute: Callable[[InputsT], ResultT]
    # Made-up data for the empty form and the worked example, with decimal points.
    example: Mapping[str, str]
    settle: Callable[[InputsT, ResultT], Settled]
    # The main figure's name, value and interval, for previews and screen readers.
    headline: Callable[[ResultT, Language], tuple[str, str, str]]
    charts: Mapping[str, View[ResultT, Chart]] = field(default_factory=dict)
    tables: Mapping[str, View[ResultT, pl.DataFrame]] = field(default_factory=dict)
    related: tuple[str, ...] = ()
    # Calculators that can read this one's form, so that a visitor goes on with the same data.
    passes_data_to: tuple[str, ...] = ()

    @cached_property
    def adapter(self) -> TypeAdapter[ResultT]:
        return TypeAdapter(self.result)

    @cached_property
    def example_result(self) -> ResultT:
        return self.compute(self.validate(self.example))

    def validate(self, values: Mapping[str, Any]) -> InputsT:
        return validate(self.inputs, values)

    def to_json(self, result: ResultT, language: Language) -> bytes:
        return self.adapter.dump_json(result, context=language)


AnyCalculator = Calculator[Any, Any]
