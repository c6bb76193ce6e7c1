"""Downloads that are written while they are sent."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from flask import Response, g

from roccalc.report.render.csv import CsvFile


@dataclass(frozen=True)
class Stream:
    """It needs no request, and any number of readers can each go through it."""

    chunks: Iterable[bytes]
    # Of the result from which it is written.
    held_bytes: int

    def __iter__(self) -> Iterator[bytes]:
        return iter(self.chunks)


def hand_over_stream(response: Response) -> Response:
    """To the gateway as it is, without the wrapper that could be read only once."""
    if isinstance(response.response, CsvFile):
        response.response = Stream(response.response, g.ticket.work.result_bytes)
        response.direct_passthrough = True
    return response
