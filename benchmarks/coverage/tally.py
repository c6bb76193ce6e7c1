"""What a simulated study finds, and the sum of many."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

import numpy as np

LEVEL = 0.95
NOT_TINY = 25
# A figure that is given in fewer of a setting's studies is not judged there.
FEWEST_STUDIES = 100

# "plain" is the error of the plain bootstrap, for the figure of the same name.
Kind = Literal["interval", "test", "new cases", "plain"]
Finding = tuple[Kind, str, float | None]


class Bounded(Protocol):
    @property
    def low(self) -> float | None: ...
    @property
    def high(self) -> float | None: ...


class Setting(Protocol):
    @property
    def smallest(self) -> float:
        """How many cases its smallest class has, or is expected to have."""


def covers(name: str, interval: Bounded, truth: float) -> Finding:
    if interval.low is None:
        return "interval", name, None
    high = np.inf if interval.high is None else interval.high
    return "interval", name, interval.low - 1e-12 <= truth <= high + 1e-12


def rejects(name: str, p_value: float | None) -> Finding:
    return "test", name, p_value is not None and p_value < 1 - LEVEL


@dataclass(frozen=True)
class Simulation:
    study: Callable[[Any, np.random.Generator], Iterable[Finding]]
    settings: Sequence[Setting]
    studies: int

    def means(self, share: float) -> Iterator[tuple[Kind, str, dict[Setting, float]]]:
        """Each figure's mean finding in each setting, from this share of the studies."""
        random, studies = np.random.default_rng(0), round(self.studies * share)
        found: dict[tuple[Kind, str], dict[Setting, list[float]]] = defaultdict(dict)
        for setting in self.settings:
            for _ in range(studies):
                for kind, name, value in self.study(setting, random):
                    if value is not None:
                        found[kind, name].setdefault(setting, []).append(value)
        fewest = min(FEWEST_STUDIES, studies / 2)
        for (kind, name), each in found.items():
            yield kind, name, {s: float(np.mean(v)) for s, v in each.items() if len(v) >= fewest}
