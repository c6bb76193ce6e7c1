"""From the fields of a request to a Study: validate the options, read each Dataset."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from roccalc.calculators.shared.data_fields import entry_of
from roccalc.calculators.shared.fields import Trait
from roccalc.calculators.shared.options import Options, validate
from roccalc.calculators.shared.record import AnyCalculator, AnyStudy, Study
from roccalc.data.dataset import Dataset
from roccalc.data.slots import DERIVATION, MAIN, Slot
from roccalc.errors import Refusal
from roccalc.reading import doubts
from roccalc.reading.cases import Cases
from roccalc.reading.numbers import read_number
from roccalc.reading.reader import Reader
from roccalc.reading.selection import ColumnSelection


@dataclass
class Intake:
    """It keeps its readers, so that a page can offer other columns, after a refusal too."""

    calculator: AnyCalculator
    _readers: dict[Slot, Reader] = field(default_factory=dict)

    @property
    def selections(self) -> dict[Slot, ColumnSelection]:
        return {slot: each.selection for slot, each in self._readers.items() if each.selection}

    def read(self, values: Mapping[str, Any]) -> AnyStudy:
        inputs = validate(self.calculator.inputs, values)
        typed_data = inputs.fields_with(Trait.TYPED_DATA)
        if not self.calculator.roles or (typed_data and not self._has_data(inputs, MAIN)):
            return Study(self._options(inputs))
        main = self._read(inputs, MAIN)
        datasets = {MAIN: main.data}
        if self.calculator.takes_derivation_data and self._has_data(inputs, DERIVATION):
            with _answered_in(DERIVATION):
                derivation = self._read(inputs, DERIVATION, like=main.data)
                doubts.ask_if_size_is_in_doubt(derivation.numbers)
            datasets[DERIVATION] = derivation.data
        if len(datasets) > 1 or any(getattr(inputs, n) for n in inputs.fields_with(Trait.GRID)):
            doubts.ask_if_size_is_in_doubt(main.numbers)
        thresholds = {
            name: doubts.resolve_threshold(
                read_number(values[name], name),
                main.numbers[0],
                main.data,
                inputs.direction,
                inputs.decimal,
            )
            for name in inputs.fields_with(Trait.THRESHOLD)
            if getattr(inputs, name) is not None
        }
        options = self._options(inputs, **dict.fromkeys(typed_data), **thresholds)
        return Study(options, datasets, tuple(doubts.notices(main.numbers)))

    def _has_data(self, inputs: Options, slot: Slot) -> bool:
        return entry_of(inputs, self.calculator.roles, slot).has_data

    def _read(self, inputs: Options, slot: Slot, like: Dataset | None = None) -> Cases:
        roles = self.calculator.roles
        self._readers[slot] = Reader(entry_of(inputs, roles, slot), roles, like)
        return self._readers[slot].read()

    def _options(self, inputs: Options, **settled: float | None) -> Any:
        """Without the data, which a Study holds in its clean form only."""
        model = self.calculator.options
        return model.model_construct(
            **{n: getattr(inputs, n) for n in model.model_fields} | settled
        )


@contextmanager
def _answered_in(slot: Slot) -> Iterator[None]:
    """The reader knows one set of fields; the answers about a second table go to its own."""
    try:
        yield
    except Refusal as refusal:
        problems = (
            replace(
                each, answers=tuple(replace(a, field=slot.field(a.field)) for a in each.answers)
            )
            for each in refusal.problems
        )
        raise Refusal(*problems) from None
