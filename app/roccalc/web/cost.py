"""What a request will cost, from the sizes that are known so far. The one place that estimates.

Readers, analyses and renderers name their sizes through `effort.expect` before they unpack or
compute anything. The prices are those of the worst shapes in `make bench ONLY=costs`.
"""

from dataclasses import dataclass, field

from roccalc.limits import MEGABYTE


@dataclass(frozen=True)
class Cost:
    seconds: float
    memory: float


def _per_million(seconds: float, megabytes: float) -> Cost:
    return Cost(seconds / 1e6, megabytes * MEGABYTE / 1e6)


PRICES = {
    # Bytes of a request's body, by its encoding.
    "multipart": _per_million(0.01, 10),
    "json": _per_million(0.04, 35),
    "urlencoded": _per_million(0.05, 80),
    # Bytes of a compressed file or part once it is unpacked, and of a stored link before that.
    "unpacked": _per_million(0.06, 10),
    "stored": _per_million(0.02, 25),
    # Cells of a sheet or a table, however few bytes stand for them.
    "cells": _per_million(0.1, 70),
    "rows": _per_million(0, 70),
    # Elements of a file's markup or index, which are read one by one.
    "pieces": _per_million(2, 70),
    # The memory of a parser in a process of its own.
    "parser": _per_million(0.004, 1),
    # Values in the columns in use, and how often a resampling goes over one.
    "values": _per_million(0.2, 70),
    "resampled": _per_million(0.015, 0),
    "grid": _per_million(0.5, 100),
    # Markers, each with its own intervals, and the rows times terms of a regression.
    "markers": _per_million(5_000, 0),
    "model": _per_million(1, 120),
    # The square root of a margin, with which the number of likely 2×2 tables grows.
    "exact_test": _per_million(2, 1_400),
    # Of a picture, and of a table in a document or workbook.
    "pixels": _per_million(0.1, 13),
    "written": _per_million(8, 300),
}
RESULT_BYTES_PER_VALUE = 20


@dataclass
class Work:
    sizes: dict[str, float] = field(default_factory=dict)
    cost: Cost = Cost(0, 0)

    def add(self, what: str, size: float) -> None:
        """The same thing is often named twice, first roughly and then exactly.

        The steps follow each other, and each lets go of most of its memory before the next.
        """
        if (growth := size - self.sizes.get(what, 0)) <= 0:
            return
        self.sizes[what] = size
        if price := PRICES.get(what):
            seconds = self.cost.seconds + price.seconds * growth
            self.cost = Cost(seconds, max(self.cost.memory, price.memory * size))

    @property
    def result_bytes(self) -> int:
        return round(RESULT_BYTES_PER_VALUE * self.sizes.get("values", 0))
