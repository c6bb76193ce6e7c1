"""The fields through which data for some roles is entered, and what they hold."""

from dataclasses import fields as fields_of
from typing import Annotated, Any

from pydantic import BaseModel, Field

from roccalc.calculators.shared.fields import DecimalMark, Name, Names, TableData, Trait, ValueList
from roccalc.data.roles import DIRECTED, Kind, Role, Roles, of_kind
from roccalc.data.slots import MAIN, Slot
from roccalc.reading.entry import BeyondLimit, DataLayout, Entry, Percent
from roccalc.reading.stacking import layout_roles
from roccalc.reading.tables import HiddenRows
from roccalc.stats.sweep import Direction

# What a second table takes from the first, unless it has its own.
SHARED = ("decimal", "direction", "missing", "order", "percent", "detection_limits")


def list_roles(roles: Roles) -> list[Role]:
    """Lists are an alternative to the table only if they can hold all that is needed."""
    needed = sorted((role for role in roles if role.is_required), key=lambda role: role.kind.value)
    return needed if all(role.takes_list for role in needed) else []


def named_roles(roles: Roles) -> list[Role]:
    """Those whose columns a field can name, in any layout."""
    return [*(role for role in roles if role.kind is not Kind.CLASS_SCORES), *layout_roles(roles)]


def data_fields(roles: Roles, slot: Slot, *, has_cohorts: bool = False) -> dict[str, Any]:
    """A second table shares the first one's scale, and needs the rest only if it differs."""
    fields = _of_each_table(roles)
    if slot is not MAIN:
        table = TableData, Field("", description="Derivation data: a table with other cases.")
        return {slot.table_field: table} | {slot.field(name): f for name, f in fields.items()}
    if has_cohorts:
        fields["cohort_column"] = _name("The column that tells two cohorts in one table apart.")
        fields["derivation"] = _names("Its value in the rows that are the derivation data.")
    lists = {
        role.name: (ValueList, Field("", description=f"{role.description} of each case, in order."))
        for role in list_roles(roles)
    }
    table = TableData, Field("", description="A table as text or as a file. Wins over any lists.")
    return lists | {slot.table_field: table} | fields | _of_the_scale(roles)


def _of_each_table(roles: Roles) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "sheet": _name("The sheet of a workbook that has several."),
        "hidden_rows": _choice(HiddenRows, "What to do with the rows that a workbook hides."),
        "decimal": (DecimalMark, None),
    }
    if layout_roles(roles):
        fields["layout"] = _choice(
            DataLayout, "Naming its columns implies it. With `groups`, two lists hold a group each."
        )
    for role in named_roles(roles):
        fields[role.column_field] = (
            _names(f"{role.description}: the headings of several columns.")
            if role.is_many
            else _name(f"{role.description}: its heading, or A, B, … where there is none.")
        )
    if of_kind(roles, Kind.CLASS_SCORES):
        fields["class_columns"] = _names("Entries `class=heading`, where headings do not tell.")
    if of_kind(roles, Kind.OUTCOME, Kind.PREDICTED_CLASSES):
        fields["positive"] = _names("The positive class, unless it is plain; or several.")
        fields["negative"] = _names("The negative classes. Rows in neither are left out.")
    if of_kind(roles, Kind.PREDICTED_CLASSES):
        fields["predicted_positive"] = _names("The positive predictions, if in other words.")
        fields["predicted_negative"] = _names("The negative ones, if there are more than two.")
    if of_kind(roles, *DIRECTED):
        fields["prediction_column"] = _name(
            "The predicted classes, if each score is the probability of that class; or `none`."
        )
    if not of_kind(roles, Kind.NAMES):
        fields["missing"] = _names("Codes for a missing value, such as 999; or `none`.")
    return fields | {
        "filter_column": _name("The column by which rows are kept."),
        "filter_values": _names("Its values in the rows to keep."),
        "filter_min": _name("Its least value in the rows to keep, inclusive."),
        "filter_max": _name("Its greatest value in the rows to keep, inclusive."),
    }


def _of_the_scale(roles: Roles) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    in_order = [role for role in roles if not role.takes_categories]
    for role in of_kind(in_order, *DIRECTED):
        if role.is_many:
            fields["lower_columns"] = _names("The columns in which lower scores are positive.")
        else:
            direction = Field("higher", description="Which scores speak for a positive case.")
            fields["direction"] = Direction, direction
    if of_kind(in_order, Kind.SCORES, Kind.NUMBERS):
        fields["order"] = _names("Scores that are words, from low to high.")
    if of_kind(roles, Kind.SCORES, Kind.NUMBERS):
        fields["detection_limits"] = _choice(
            BeyondLimit, "Whether values measured beyond a limit tie with it or keep their rank."
        )
    if of_kind(roles, *DIRECTED, Kind.NUMBERS, Kind.CLASS_SCORES):
        fields["percent"] = _choice(Percent, "Whether numbers without a sign are percentages.")
    return fields


def _name(description: str) -> tuple[Any, Any]:
    return Name, Field(None, description=description)


def _names(description: str) -> tuple[Any, Any]:
    return Names, Field([], description=description)


def _choice(values: Any, description: str) -> tuple[Any, Any]:
    return Annotated[values | None, Trait.ANSWER], Field(None, description=description)


def entry_of(inputs: BaseModel, roles: Roles, slot: Slot) -> Entry:
    def own(name: str) -> Any:
        return getattr(inputs, slot.field(name), None)

    def headings(role: Role) -> list[str]:
        given = own(role.column_field)
        return [given] if isinstance(given, str) else given or []

    names = {each.name for each in fields_of(Entry)} - {"table", "table_field", "lists", "columns"}
    if not of_kind(roles, *DIRECTED):  # there, it names the column of a role
        names.remove("prediction_column")
    given = {name: getattr(inputs, name, None) for name in SHARED} | {
        name: value for name in names if (value := own(name))
    }
    return Entry(
        table_field=slot.table_field,
        table=getattr(inputs, slot.table_field),
        lists={role.name: own(role.name) for role in list_roles(roles)} if slot is MAIN else {},
        columns={role.name: headings(role) for role in named_roles(roles)},
        **{name: value for name, value in given.items() if value},
    )
