"""From the fields of a request to a Study: validate the options, read each Dataset."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from roccalc.calculators.shared import by_column
from roccalc.calculators.shared.data_fields import entry_of
from roccalc.calculators.shared.fields import Trait
from roccalc.calculators.shared.options import Options, is_unset, validate
from roccalc.calculators.shared.record import AnyCalculator, AnyStudy, Study
from roccalc.data.dataset import Dataset
from roccalc.data.roles import SCORE
from roccalc.data.slots import DERIVATION, MAIN, Slot
from roccalc.errors import Answer, Problem, Refusal
from roccalc.reading import doubts
from roccalc.reading.cases import Cases
from roccalc.reading.choices import Choices
from roccalc.reading.entry import Entry
from roccalc.reading.reader import Reader
from roccalc.reading.second_table import on_scale_of
from roccalc.reading.selection import ColumnSelection


@dataclass
class Intake:
    """It keeps its readers, so that a page can offer other columns, after a refusal too."""

    calculator: AnyCalculator
    readers: dict[Slot, Reader] = field(default_factory=dict)

    @property
    def selections(self) -> dict[Slot, ColumnSelection]:
        return {slot: each.selection for slot, each in self.readers.items() if each.selection}

    def read(self, values: Mapping[str, Any]) -> AnyStudy:
        model = self.calculator.inputs
        typed = {
            n: values[n] for n in model.fields_with(Trait.THRESHOLD) if not is_unset(values.get(n))
        }
        # A threshold may be one of the scores' words, so text waits until they are read.
        waiting = [name for name, value in typed.items() if isinstance(value, str)]
        waiting += model.fields_with(Trait.THRESHOLDS)
        inputs = validate(model, {n: v for n, v in values.items() if n not in waiting})
        typed_data = inputs.fields_with(Trait.TYPED_DATA)
        if not self.calculator.roles or (typed_data and not self._entry(inputs, MAIN).has_data):
            return Study(self._options(inputs))
        self.readers[MAIN] = Reader(self._entry(inputs, MAIN), self.calculator.roles)
        main = self.readers[MAIN].read()
        datasets = self._with_derivation(main, inputs)
        for name in (name for name in inputs.fields_with(Trait.GRID) if getattr(inputs, name)):
            doubts.ask_if_size_is_in_doubt(main.numbers)
            if any(data.numbers(SCORE).words for data in datasets.values()):
                raise Refusal(Problem("needs_numbers", field=name))
        settled: dict[str, Any] = {
            name: doubts.read_threshold(
                value, name, main.numbers[0], datasets[MAIN], inputs.decimal
            )
            for name, value in typed.items()
        }
        for name in model.fields_with(Trait.THRESHOLDS):
            if not is_unset(values.get(name)):
                settled[name] = by_column.thresholds(values[name], name, main, inputs.decimal)
        for name in model.fields_with(Trait.COLUMNS):
            if given := getattr(inputs, name):
                settled[name] = by_column.named(given, name, main.data)
        options = self._options(inputs, **dict.fromkeys(typed_data), **settled)
        return Study(options, datasets, tuple(doubts.notices(main.numbers)))

    def _with_derivation(self, main: Cases, inputs: Options) -> dict[Slot, Dataset]:
        """From a second table, or from a cohort of the first."""
        first = self.readers[MAIN]
        if first.entry.derivation and not first.entry.cohort_column:
            raise Refusal(Problem("empty", variant="field", field="cohort_column"))
        entry = self._entry(inputs, DERIVATION) if self.calculator.takes_derivation_data else None
        if entry is None or not entry.has_data:
            return {MAIN: main.data} | ({DERIVATION: main.derivation} if main.derivation else {})
        if main.derivation:
            raise Refusal(Problem("two_derivations", field=DERIVATION.table_field))
        choices = Choices(orders=first.choices.orders)
        self.readers[DERIVATION] = reader = Reader(entry, first.roles, first, choices=choices)
        with _answered_in(DERIVATION, inputs):
            second = reader.read()
            doubts.ask_if_size_is_in_doubt(second.numbers)
        doubts.ask_if_size_is_in_doubt(main.numbers)
        return {MAIN: on_scale_of(second.data, main.data, entry.percent), DERIVATION: second.data}

    def _entry(self, inputs: Options, slot: Slot) -> Entry:
        return entry_of(inputs, self.calculator.roles, slot)

    def _options(self, inputs: Options, **settled: Any) -> Any:
        """Without the data, which a Study holds in its clean form only."""
        model = self.calculator.options
        return model.model_construct(
            **{n: getattr(inputs, n) for n in model.model_fields} | settled
        )


@contextmanager
def _answered_in(slot: Slot, inputs: Options) -> Iterator[None]:
    """The reader knows one set of fields; the answers about a second table go to its own."""

    def moved(answer: Answer) -> Answer:
        own = slot.field(answer.field)
        return replace(answer, field=own) if own in type(inputs).model_fields else answer

    try:
        yield
    except Refusal as refusal:
        problems = (replace(p, answers=tuple(map(moved, p.answers))) for p in refusal.problems)
        raise Refusal(*problems) from None
