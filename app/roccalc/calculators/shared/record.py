"""What a calculator declares. Page, embed, link, API, exports, library and command run this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

from pydantic import create_model

from roccalc import effort
from roccalc.analysis.result import Result
from roccalc.analysis.subject import subject_of
from roccalc.calculators.shared.data_fields import data_fields
from roccalc.calculators.shared.options import Options
from roccalc.data.dataset import Dataset
from roccalc.data.remarks import Remark
from roccalc.data.roles import Roles
from roccalc.data.slots import DERIVATION, MAIN, Slot
from roccalc.errors import Message
from roccalc.report.description import Description
from roccalc.report.words import Words

OptionsT = TypeVar("OptionsT", bound=Options)
ResultT = TypeVar("ResultT", bound=Result)


@dataclass(frozen=True)
class Study(Generic[OptionsT]):
    """All that a result depends on, with nothing left to read or to ask. A link holds just this."""

    options: OptionsT
    datasets: Mapping[Slot, Dataset] = field(default_factory=dict)
    # What the reader has to say about how it read the data.
    notices: tuple[Message, ...] = ()

    @property
    def data(self) -> Dataset:
        return self.datasets.get(MAIN, Dataset())

    @property
    def derivation(self) -> Dataset | None:
        return self.datasets.get(DERIVATION)

    @property
    def size(self) -> int:
        """How many values its columns hold."""
        return sum(len(column) for data in self.datasets.values() for column in data.all_columns)

    @property
    def remarks(self) -> list[Remark]:
        return [
            replace(remark, is_of_derivation=slot is DERIVATION)
            for slot, data in self.datasets.items()
            for remark in data.remarks
        ]


@dataclass(frozen=True, kw_only=True, eq=False)
class Calculator(Generic[OptionsT, ResultT]):
    """`title` and `summary` are messages of the catalogs."""

    id: str
    title: str
    summary: str
    # What a visitor has in hand, by which the front page groups the calculators.
    starts_from: Literal["study", "scores", "counts", "models", "nothing"]
    article_date: date
    # The columns that it reads, in any order.
    roles: Roles = ()
    takes_derivation_data: bool = False
    options: type[OptionsT]
    analyse: Callable[[Study[OptionsT]], ResultT]
    description: Description[ResultT]
    words: Words = field(default_factory=Words)
    # Made-up data for the empty form and the worked example, with decimal points.
    example: Mapping[str, str]
    related: tuple[str, ...] = ()
    # Data that it makes, such as a model's probabilities, by the id of who can go on with them.
    passes_on: Mapping[str, Callable[[Study[OptionsT], ResultT], Dataset]] = field(
        default_factory=dict
    )

    @property
    def slots(self) -> tuple[Slot, ...]:
        if not self.roles:
            return ()
        return (MAIN, DERIVATION) if self.takes_derivation_data else (MAIN,)

    @cached_property
    def inputs(self) -> type[OptionsT]:
        """The options, and the fields that the roles call for."""
        fields: dict[str, Any] = {}
        for slot in self.slots:
            fields |= data_fields(self.roles, slot, has_cohorts=self.takes_derivation_data)
        name = f"{self.id.title().replace('-', '')}Inputs"
        return create_model(name, __base__=self.options, __doc__=self.options.__doc__, **fields)

    def run(self, study: Study[OptionsT]) -> ResultT:
        effort.expect("values", study.size)
        result, remarks = self.analyse(study), study.remarks
        notices = [*study.notices, *result.notices]
        if any(remark.code == "detection_limits" for remark in remarks):
            notices.append(Message("detection_limits", variant="notice"))
        return replace(result, notices=notices, reading=remarks, subject=subject_of(study.data))


AnyCalculator = Calculator[Any, Any]
AnyStudy = Study[Any]
