"""From what was entered to a Dataset: find the columns, choose the rows, read their cells."""

from dataclasses import dataclass, field, replace

from roccalc.data.dataset import Dataset
from roccalc.data.remarks import Remark
from roccalc.data.roles import LABELS, PREDICTIONS, TRUTH, Kind, Roles, of_kind
from roccalc.errors import Answer, Message, Problem, Refusal
from roccalc.reading import filters, likeness, sources, stacking
from roccalc.reading.cases import Cases, read_cases
from roccalc.reading.choices import Choices
from roccalc.reading.doubts import ask_if_order_is_in_doubt, ask_if_size_is_in_doubt
from roccalc.reading.entry import NONE, DataLayout, Entry
from roccalc.reading.labels import read_classes
from roccalc.reading.named_rows import read_named_rows, with_word_about_cases
from roccalc.reading.selection import ColumnSelection, question_about, select_columns
from roccalc.reading.sources import Source
from roccalc.reading.stray_rows import without_stray_rows
from roccalc.reading.tables import Table

# What two boxes of measurements are refused with, when the first is read as labels.
NO_LABELS = ("too_many_classes", "length_mismatch", "table_and_list")


@dataclass
class Reader:
    """`selection` and `choices` outlast a refusal, as another choice may be the way out.

    A second table takes what it does not state from the reader of the data that it is `like`.
    """

    entry: Entry
    roles: Roles
    like: "Reader | None" = None
    layout: DataLayout = "cases"
    selection: ColumnSelection | None = None
    choices: Choices = field(default_factory=Choices)
    data: Dataset | None = None

    def read(self) -> Cases:
        table = sources.find_table(self.entry, self.roles)
        cases = self._read(self._open(table)) if table else self._read_lists()
        self.data = cases.data
        return cases

    def _read(self, source: Source) -> Cases:
        entry, like = self._entry_for(source), self.like.data if self.like else None
        source = stacking.as_cases(filters.filtered(source, entry, self.choices), self.roles)
        if of_kind(self.roles, Kind.NAMES):
            return Cases(read_named_rows(source), [])
        cases = read_cases(source, self.roles, entry, self.choices, like)
        if any(role.needs_sizes for role in self.roles):
            ask_if_size_is_in_doubt(cases.numbers)
        ask_if_order_is_in_doubt(cases.data, cases.numbers)
        if entry.cohort_column is None:
            return cases
        cohorts = source.extras[entry.cohort_column]
        main, derivation = filters.split_cohorts(cases.data, cohorts, entry, self.choices)
        return Cases(main, cases.numbers, derivation)

    def _entry_for(self, source: Source) -> Entry:
        """A second table sorts its classes as the first does, if it has classes of both sides."""
        entry, first = self.entry, self.like.entry if self.like else None
        if first is None or not first.negative or entry.positive or LABELS not in source.columns:
            return entry
        [labels] = read_classes(*source.columns[LABELS])
        positive, negative = ([*filter(labels.find, s)] for s in (first.positive, first.negative))
        return (
            replace(entry, positive=positive, negative=negative) if positive and negative else entry
        )

    def _read_lists(self) -> Cases:
        self._require_extras(None)
        if self.entry.layout == "groups":
            self.layout = "groups"
            return self._read(stacking.groups_from_lists(self.entry))
        try:
            return self._read(sources.from_lists(self.entry, self.roles))
        except Refusal as refusal:
            problem, can_stack = refusal.problems[0], stacking.layout_roles(self.roles)
            if (
                problem.code not in NO_LABELS
                or not can_stack
                or not stacking.could_be_groups(self.entry)
            ):
                raise
            offer = Answer("layout", "groups", Message("boxes_are_groups"))
            raise Refusal(replace(problem, answers=(*problem.answers, offer))) from None

    def _open(self, table: Table) -> Source:
        self.selection = selection = self._select(table)
        if not selection.problem:
            self._require_extras(table)
        source = sources.from_table(selection, self.entry.decimal, [*self._extras(table).values()])
        if PREDICTIONS in self.roles:
            [truth] = of_kind(self.roles, *TRUTH)
            names = (*selection.chosen[truth], *selection.chosen[PREDICTIONS])
            source = source.noting(Remark("truth_and_prediction", names))
        return without_stray_rows(source, table, self.roles)

    def _select(self, table: Table) -> ColumnSelection:
        own = {role: names for role, names in self.entry.columns.items() if names}
        named = self._shared_headings(table) | own
        extras = [table.find(name) or name for name in self._extras(table).values()]

        def select(layout: DataLayout) -> ColumnSelection:
            self.layout = layout
            roles = stacking.roles_in(layout, self.roles, table, named)
            return select_columns(table, roles, named, extras)

        if layout := stacking.layout_given(replace(self.entry, columns=own or named)):
            return select(layout)
        selection = select("cases")
        if of_kind(self.roles, Kind.NAMES):
            return with_word_about_cases(selection)
        if own or not stacking.layout_roles(self.roles):
            return selection
        is_plain = not selection.problem and likeness.holds_two_values(
            table, selection.chosen[LABELS][0]
        )
        if is_plain or not (layout := stacking.layout_suggested(table)):
            return selection
        return replace(select(layout), problem=question_about(table))

    def _shared_headings(self, table: Table) -> dict[str, list[str]]:
        first = self.like.selection if self.like else None
        if first is None or not first.table.has_headings or not table.has_headings:
            return {}
        found = {role.name: [*filter(table.find, names)] for role, names in first.chosen.items()}
        return {role: names for role, names in found.items() if names}

    def _extras(self, table: Table | None) -> dict[str, str]:
        """The columns that play no role, by the fields that name them."""
        entry = self.entry
        given = {"filter_column": entry.filter_column, "cohort_column": entry.cohort_column}
        if entry.prediction_column != NONE or (table and table.find(NONE)):
            given["prediction_column"] = entry.prediction_column
        return {entry.field_for(name): column for name, column in given.items() if column}

    def _require_extras(self, table: Table | None) -> None:
        for name, column in self._extras(table).items():
            if table is None or table.find(column) is None:
                raise Refusal(Problem("unknown_column", {"value": column}, field=name))
