"""What all results share. Their fields are the API's keys, unless they are marked Internal."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from typing import Annotated, Any, Generic, TypeVar, get_args, overload

import numpy as np
from pydantic import Field, GetCoreSchemaHandler, GetPydanticSchema
from pydantic_core import CoreSchema, core_schema

from roccalc.analysis.subject import Subject
from roccalc.data.remarks import Remark
from roccalc.errors import Message
from roccalc.stats.roc import evenly_spaced
from roccalc.stats.sweep import Integers

T = TypeVar("T")


class Records(Sequence[T], Generic[T]):
    """A list that may have millions of entries. They stay in arrays until they are asked for."""

    def __init__(self, length: int, take: Callable[[Integers], list[T]]) -> None:
        self._indices, self.take = range(length), take

    def __len__(self) -> int:
        return len(self._indices)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        chosen = self._indices[index]
        if isinstance(chosen, range):
            return self.take(np.arange(chosen.start, chosen.stop, chosen.step))
        return self.take(np.array([chosen]))[0]

    def __iter__(self) -> Iterator[T]:
        return iter(self[:])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self[:] == list(other)

    def __repr__(self) -> str:
        return f"<{len(self):,} entries>"


@dataclass(frozen=True)
class Notice:
    """Something to know about a result, in the language asked for."""

    code: str
    message: str


@dataclass(frozen=True)
class Output:
    """How a result goes out: in whose words, and with how many entries of a list at most."""

    say: Callable[[Message | Remark], str]
    most_entries: int | None = None

    def notices(self, messages: Sequence[Message | Remark]) -> list[Notice]:
        return [Notice(message.code, self.say(message)) for message in messages]

    def first(self, entries: Sequence[T]) -> list[T]:
        return list(entries[: self.most_entries])

    def thinned(self, entries: Records[T]) -> list[T]:
        return entries.take(evenly_spaced(len(entries), self.most_entries or len(entries)))


def _sent_as_list(convert: Callable[[Output, Any], Any], entry: type | None = None) -> Any:
    def schema(source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        serializer = core_schema.plain_serializer_function_ser_schema(
            lambda value, info: convert(info.context, value),
            info_arg=True,
            return_schema=core_schema.list_schema(
                handler.generate_schema(entry or get_args(source)[0])
            ),
        )
        return core_schema.any_schema(serialization=serializer)

    return GetPydanticSchema(schema)


# For charts and tables; never part of a reply.
Internal = Annotated[T, GetPydanticSchema(lambda *_: core_schema.any_schema()), Field(exclude=True)]
# A reply has the first entries of the one, and of the other some from the first to the last.
Ranked = Annotated[Sequence[T], _sent_as_list(Output.first)]
Swept = Annotated[Records[T], _sent_as_list(Output.thinned)]


@dataclass(frozen=True, kw_only=True)
class Result:
    notices: Annotated[list[Message], _sent_as_list(Output.notices, Notice)]
    # What was done to the data on their way in.
    reading: Annotated[list[Remark], _sent_as_list(Output.notices, Notice)] = field(
        default_factory=list
    )
    subject: Internal[Subject] = field(default_factory=Subject)


def public_keys(result: Result) -> list[str]:
    """Those of the API's reply."""
    internal = get_args(Internal)[1:]
    return [each.name for each in fields(result) if get_args(each.type)[1:] != internal]
