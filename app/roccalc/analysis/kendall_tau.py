"""Kendall's rank correlation of two variables."""

from dataclasses import dataclass

from roccalc.analysis.result import Internal, Result
from roccalc.data.dataset import Dataset
from roccalc.data.roles import Kind, Role
from roccalc.errors import Problem, Refusal
from roccalc.stats.estimate import Estimate
from roccalc.stats.kendall import kendall
from roccalc.stats.mann_whitney import TestMethod
from roccalc.stats.sweep import Floats

X = Role("x", Kind.NUMBERS, "x_column", "The first value", takes_list=True)
Y = Role("y", Kind.NUMBERS, "y_column", "The second value", takes_list=True)


@dataclass(frozen=True)
class Variable:
    name: str
    values: Floats


@dataclass(frozen=True, kw_only=True)
class KendallResult(Result):
    """`tied_x` and `tied_y` are tied in that variable alone. `somers_d` is of y given x."""

    cases: int
    dropped: int
    confidence: float
    tau_b: Estimate
    somers_d: Estimate
    p_value: float | None
    p_method: TestMethod
    pairs: int
    concordant: int
    discordant: int
    tied: int
    tied_x: int
    tied_y: int
    tied_both: int
    ordered_by_x: Internal[int]
    ordered_by_y: Internal[int]
    x: Internal[Variable]
    y: Internal[Variable]


def analyse(data: Dataset, *, confidence: float) -> KendallResult:
    if data.used_rows < 2:
        field = X.name if data.origin == "lists" else "table"
        raise Refusal(Problem("too_few", variant="pairs", field=field))
    x, y = (
        Variable(data.heading(column) or role.name, data.used(column.values))
        for role, column in ((X, data.numbers(X)), (Y, data.numbers(Y)))
    )
    test = kendall(x.values, y.values, confidence)
    return KendallResult(
        cases=data.used_rows,
        dropped=data.left_out["missing"],
        confidence=confidence,
        tau_b=test.tau_b,
        somers_d=test.somers_d,
        p_value=test.p_value,
        p_method=test.p_method,
        pairs=test.pairs,
        concordant=test.concordant,
        discordant=test.discordant,
        tied=test.tied,
        tied_x=test.tied_x,
        tied_y=test.tied_y,
        tied_both=test.tied_both,
        ordered_by_x=test.concordant + test.discordant + test.tied_y,
        ordered_by_y=test.concordant + test.discordant + test.tied_x,
        x=x,
        y=y,
        notices=[],
    )
