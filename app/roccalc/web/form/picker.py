"""What the page offers for one Dataset: its columns, and the choices that its cells call for."""

from dataclasses import dataclass

from roccalc.data.names import fold
from roccalc.data.roles import DIRECTED, SCORES, of_kind
from roccalc.data.slots import MAIN, Slot
from roccalc.reading.reader import Reader
from roccalc.reading.selection import Chosen
from roccalc.reading.tables import Table
from roccalc.web.form.state import Form

# Each is the field for one side and the field for the other.
SORTERS = {"positive": "negative", "predicted_positive": "predicted_negative"}
# More values than this are no classes to sort by hand.
MOST_SORTED = 20


@dataclass(frozen=True)
class Picker:
    """Names of fields are without the slot's prefix, except in `fields`."""

    form: Form
    slot: Slot
    reader: Reader
    has_result: bool

    @property
    def table(self) -> Table | None:
        return self.reader.selection.table if self.reader.selection else None

    @property
    def chosen(self) -> Chosen:
        """A page for one score suggests one of the several that the last calculator used."""
        selection = self.reader.selection
        if not selection:
            return {}
        chosen, set_aside = selection.chosen, self.form.memory.set_aside
        earlier = set_aside.get(self.slot.field(SCORES.column_field), [])
        fitting = [name for name in earlier if name in selection.table.samples]
        for role in of_kind([*chosen], *DIRECTED) if selection.problem and fitting else ():
            if not self.given(role.column_field) and not set(chosen[role]) & set(fitting):
                return chosen | {role: fitting[:1]}
        return chosen

    @property
    def has_unused_columns(self) -> bool:
        used = sum(map(len, self.chosen.values()))
        return self.table is not None and len(self.table.samples) > used

    @property
    def are_columns_open(self) -> bool:
        return bool(self.reader.selection and self.reader.selection.problem)

    @property
    def sorters(self) -> dict[tuple[str, str], dict[str, int]]:
        """The size of each class, by the two fields that sort them."""
        values = self.reader.choices.values
        found = ((sides, values.get(sides[0], {})) for sides in SORTERS.items())
        return {sides: sizes for sides, sizes in found if 0 < len(sizes) <= MOST_SORTED}

    @property
    def orders(self) -> dict[str, list[str]]:
        """Both tables have one scale, which stands with the first."""
        return self.reader.choices.orders if self.slot is MAIN else {}

    @property
    def has_range(self) -> bool:
        is_given = self.given("filter_min") or self.given("filter_max")
        return self.reader.choices.filter_has_numbers or bool(is_given)

    @property
    def fields(self) -> set[str]:
        """Those that its controls hold."""
        names = [name for sides in self.sorters for name in sides]
        names += ["order"] if self.orders else []
        if self.table:
            names += [role.column_field for role in self.chosen]
            names += ["sheet"] if len(self.table.sheets) > 1 else []
            names += ["class_columns", "missing", "filter_column", "cohort_column"]
            names += {"filter_values", "derivation"} & self.reader.choices.values.keys()
            names += ["filter_min", "filter_max"] if self.has_range else []
        return {self.slot.field(name) for name in names if self.takes(name)}

    def takes(self, name: str) -> bool:
        return self.slot.field(name) in self.form.calculator.inputs.model_fields

    def given(self, name: str) -> list[str]:
        return given(self.form, self.slot.field(name))

    def is_given(self, name: str, value: str) -> bool:
        return fold(value) in map(fold, self.given(name))


def given(form: Form, name: str) -> list[str]:
    """A field's values, whether it holds one or many."""
    value = form.values.get(name) or []
    return [each for each in ([value] if isinstance(value, str) else value) if each.strip()]
