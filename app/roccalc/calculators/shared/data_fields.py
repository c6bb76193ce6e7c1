"""The fields through which data for some roles is entered, and what they hold."""

from typing import Any

from pydantic import BaseModel, Field

from roccalc.calculators.shared.fields import DecimalMark, Name, Names, TableData, ValueList
from roccalc.data.roles import DIRECTED, Kind, Role, Roles, of_kind
from roccalc.data.slots import MAIN, Slot
from roccalc.reading.entry import Entry
from roccalc.stats.sweep import Direction


def list_roles(roles: Roles) -> list[Role]:
    """Lists are an alternative to the table only if they can hold all that is needed."""
    needed = sorted((role for role in roles if role.is_required), key=lambda role: role.kind.value)
    return needed if all(role.takes_list for role in needed) else []


def named_roles(roles: Roles) -> list[Role]:
    """Those whose columns a field can name."""
    return [role for role in roles if role.kind is not Kind.CLASS_SCORES]


def data_fields(roles: Roles, slot: Slot) -> dict[str, Any]:
    """A second table takes its direction from the first, and needs the rest only if it differs."""
    fields: dict[str, Any] = {
        "sheet": (Name, Field(None, description="The sheet of a workbook that has several.")),
        "decimal": (DecimalMark, None),
    }
    for role in named_roles(roles):
        how = "its heading, or A, B, … where there is none"
        fields[role.column_field] = (
            (Names, Field([], description=f"{role.description}: the headings of several columns."))
            if role.is_many
            else (Name, Field(None, description=f"{role.description}: {how}."))
        )
    if of_kind(roles, Kind.OUTCOME, Kind.PREDICTED_CLASSES):
        fields["positive"] = (
            Name,
            Field(None, description="The positive class, unless it is plain."),
        )
    if slot is not MAIN:
        table = TableData, Field("", description="Derivation data: a table with other cases.")
        return {slot.table_field: table} | {slot.field(name): f for name, f in fields.items()}
    for role in of_kind(roles, *DIRECTED):
        if role.is_many:
            lower = "The columns in which lower scores are positive."
            fields["lower_columns"] = Names, Field([], description=lower)
        else:
            direction = Field("higher", description="Which scores speak for a positive case.")
            fields["direction"] = Direction, direction
    lists = {
        role.name: (ValueList, Field("", description=f"{role.description} of each case, in order."))
        for role in list_roles(roles)
    }
    table = TableData, Field("", description="A table as text or as a file. Wins over any lists.")
    return lists | {slot.table_field: table} | fields


def entry_of(inputs: BaseModel, roles: Roles, slot: Slot) -> Entry:
    def own(name: str) -> Any:
        return getattr(inputs, slot.field(name), None)

    def headings(role: Role) -> list[str]:
        given = own(role.column_field)
        return [given] if isinstance(given, str) else given or []

    return Entry(
        table_field=slot.table_field,
        table=getattr(inputs, slot.table_field),
        sheet=own("sheet"),
        lists={role.name: own(role.name) for role in list_roles(roles)} if slot is MAIN else {},
        columns={role.name: headings(role) for role in named_roles(roles)},
        positive=own("positive"),
        decimal=own("decimal") or getattr(inputs, "decimal", None),
        direction=getattr(inputs, "direction", "higher"),
        lower_columns=own("lower_columns") or [],
    )
