"""A Study as the fields of a link, and back. No guess or question touches a published link."""

from contextlib import suppress

from roccalc.calculators.shared.fields import Trait, as_list
from roccalc.calculators.shared.options import validate
from roccalc.calculators.shared.record import AnyCalculator, AnyStudy, Study
from roccalc.data import canonical, format1
from roccalc.data.canonical import FORMAT, FORMAT_FIELD, Cells, Fields
from roccalc.data.numerals import serialize_number
from roccalc.data.slots import MAIN
from roccalc.errors import Refusal


def link_fields(calculator: AnyCalculator) -> set[str]:
    """Those that a link of any format can have. Others, such as trackers, are not ours."""
    own = [canonical.field_names(calculator.roles, slot) for slot in calculator.slots]
    return {FORMAT_FIELD, *calculator.inputs.model_fields}.union(*own)


def serialize_study(
    calculator: AnyCalculator, study: AnyStudy, cells: Cells = canonical.as_series
) -> Fields:
    """Every option that has a value is spelled out, so that a new default changes no link."""
    fields: Fields = {
        name: list(map(_as_text, as_list(value)))
        for name, value in study.options
        if value not in (None, [])
    }
    # The main data comes last, so that a link that was cut short has lost more than a second table.
    for slot, data in reversed([*study.datasets.items()]):
        fields = {
            FORMAT_FIELD: [FORMAT],
            **fields,
            **canonical.serialize(data, calculator.roles, slot, cells),
        }
    return fields


def parse_study(calculator: AnyCalculator, fields: Fields) -> AnyStudy | None:
    """None for a query that someone wrote by hand, which is read as typed input."""
    if not calculator.roles:
        return None
    if list(fields.get(FORMAT_FIELD, ())) == [FORMAT]:
        return _parse(calculator, fields, fields)
    slots = [slot for slot in calculator.slots if slot is MAIN or slot.table_field in fields]
    upgraded = [format1.upgrade(fields, calculator.roles, slot) for slot in slots]
    if all(upgraded):
        with suppress(Refusal):
            return _parse(
                calculator, fields, {n: v for each in upgraded for n, v in (each or {}).items()}
            )
    return None


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return serialize_number(value)
    return "" if value is None else str(value)


def _parse(calculator: AnyCalculator, options: Fields, data: Fields) -> AnyStudy:
    many = calculator.options.fields_with(Trait.MANY)
    given = {
        name: options[name] if name in many else options[name][0]
        for name in calculator.options.model_fields
        if name in options
    }
    return Study(
        validate(calculator.options, given, decimal="point"),
        {
            slot: canonical.parse(data, calculator.roles, slot)
            for slot in calculator.slots
            if slot is MAIN or slot.field("origin") in data
        },
    )
