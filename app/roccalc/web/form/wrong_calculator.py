"""Where a table could go that has come to a calculator with no use for it."""

from collections.abc import Sequence

from roccalc.calculators import BY_ID, CALCULATORS
from roccalc.calculators.shared.record import AnyCalculator
from roccalc.data.roles import TRUTH, Kind, of_kind
from roccalc.data.slots import MAIN
from roccalc.errors import Problem
from roccalc.reading.fit import could_fill
from roccalc.reading.tables import Table

MOST_OFFERED = 3
# Any two columns of numbers would do for the rest, which says nothing of a table's purpose.
_DISCERNING = [
    each
    for each in CALCULATORS
    if of_kind(each.roles, *TRUTH) or any(role.headings and role.is_required for role in each.roles)
]


def better_than(
    calculator: AnyCalculator, table: Table, problems: Sequence[Problem]
) -> list[AnyCalculator]:
    others = [each for each in _DISCERNING if each is not calculator]
    if any(problem.code == "too_many_classes" for problem in problems):
        others = [each for each in others if not of_kind(each.roles, Kind.OUTCOME)]
    elif not _is_stuck(problems) or could_fill(table, calculator.roles):
        return []
    fitting = [each for each in others if could_fill(table, each.roles)]
    # Headings that name the classes are the surest sign.
    by_headings = [each for each in fitting if of_kind(each.roles, Kind.CLASS_SCORES)]
    related = [BY_ID[name] for name in calculator.related if BY_ID[name] in fitting]
    return (by_headings or related or fitting)[:MOST_OFFERED]


def _is_stuck(problems: Sequence[Problem]) -> bool:
    return any(
        each.code == "choose_columns" if each.is_question else each.field == MAIN.table_field
        for each in problems
    )
