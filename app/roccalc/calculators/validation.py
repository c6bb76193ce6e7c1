"""A second table, on which something is chosen or learned before it is reported on the first."""

from dataclasses import replace

from pydantic import Field

from roccalc.calculators.fields import DecimalMark, Name, TableData
from roccalc.calculators.scored import ROLES, ScoredInputs
from roccalc.calculators.settled import Settled
from roccalc.calculators.tabular import settle_rows
from roccalc.errors import Picked, Problem, Refusal
from roccalc.reading.cases import ScoredCases, read_cases
from roccalc.reading.cells import fold
from roccalc.reading.labels import plain_positive, read_classes
from roccalc.reading.rows import Source
from roccalc.reading.selection import pick_scores
from roccalc.reading.sources import has_table, open_table
from roccalc.reading.tables import Table

FIELD, PREFIX = "validation", "validation_"


class ValidationInputs(ScoredInputs):
    """The fields after `validation` are needed only where that table differs from the main one."""

    validation: TableData = Field("", description="A table like `table`, with other cases.")
    validation_sheet: Name = None
    validation_label_column: Name = None
    validation_score_column: Name = None
    validation_count_column: Name = None
    validation_positive: Name = None
    validation_decimal: DecimalMark = None

    def read_validation(self, main: ScoredCases) -> ScoredCases | None:
        if not has_table(self.validation):
            return None

        def pick_like_main(table: Table, given: Picked) -> Picked:
            picker = main.rows.source.picker
            mains = picker.picked if picker and main.score_name and table.has_headings else {}
            shared = {r: n for r, n in mains.items() if isinstance(n, str) and table.find(n)}
            return pick_scores(table, {role: given[role] or shared.get(role) for role in given})

        given: Picked = {role: getattr(self, PREFIX + role) for role in ROLES}
        try:
            with open_table(
                self.validation, FIELD, self.validation_sheet, given, pick_like_main
            ) as source:
                positive = self.validation_positive or _positive_like(main, source)
                return read_cases(source, positive, self.validation_decimal or self.decimal)
        except Refusal as refusal:
            raise about_validation(refusal) from None


def about_validation(refusal: Refusal) -> Refusal:
    """The same refusal, with its answers going to the validation table's own fields."""

    def redirected(problem: Problem) -> Problem:
        answers = tuple(replace(a, field=PREFIX + a.field) for a in problem.answers)
        return replace(problem, answers=answers)

    picker = refusal.picker and replace(refusal.picker, prefix=PREFIX)
    return Refusal(*map(redirected, refusal.problems), picker=picker)


def settle_validation(data: ScoredCases | None) -> Settled:
    if data is None:
        return {}
    settled = settle_rows(data.rows, ROLES[:2]) | {"positive": data.positive}
    return {FIELD if name == "table" else PREFIX + name: value for name, value in settled.items()}


def _positive_like(main: ScoredCases, source: Source) -> str | None:
    """The main data's positive class. Other words pass unasked only if both pairs are plain."""
    is_plain = plain_positive(main.classes.keys) == fold(main.positive)
    if is_plain and plain_positive(read_classes(source.columns[0])[0].keys):
        return None
    return main.positive
