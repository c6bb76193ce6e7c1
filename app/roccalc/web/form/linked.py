"""The form of a link: its Study, written out as a visitor of this page would have typed it."""

import csv
import io
import re
from dataclasses import replace
from typing import Any

import polars as pl
from flask import request

from roccalc import limits
from roccalc.calculators import BY_ID
from roccalc.calculators.shared.data_fields import list_roles
from roccalc.calculators.shared.fields import Trait
from roccalc.calculators.shared.links import parse_study
from roccalc.calculators.shared.record import AnyCalculator, AnyStudy
from roccalc.data.canonical import Fields, damaged_link, parse_remark, serialize_remark
from roccalc.data.dataset import UNNAMED_SCORE, ClassColumn, Column, Dataset, NumberColumn
from roccalc.data.names import fold
from roccalc.data.numerals import EITHER_MARK
from roccalc.data.roles import DIRECTED, SCORE, Kind, Roles, of_kind
from roccalc.data.slots import MAIN, Slot
from roccalc.errors import Problem, Refusal
from roccalc.reading import missing_codes
from roccalc.reading.entry import NONE
from roccalc.reading.labels import plain_positive
from roccalc.reading.second_table import differ_in_scale
from roccalc.report.languages import Language
from roccalc.web.form.state import STORED, Attachment, Form
from roccalc.web.services import services

# Class names that no reading of a plain list can split or change.
LISTABLE = re.compile(r"[\w+-]+")
# Under this name the page remembers what was done to a link's data before the link was made.
INHERITED = "remark"
# The data still show these, so reading them again finds them again.
FOUND_AFRESH = ("ordered_words", "detection_limits", "limits_ranked", "truth_and_prediction")


def link_fields(calculator: AnyCalculator) -> Fields:
    """Those of the address: of its stored link, or else of its query."""
    if not (link_id := request.args.get("link")):
        return request.args.to_dict(flat=False)
    link = services().links.open(link_id)
    if link.calculator != calculator.id:
        raise Refusal(Problem("not_found", variant="link"))
    return link.fields


def form_of(calculator: AnyCalculator, study: AnyStudy, language: Language) -> Form:
    form = Form(calculator, language, _options(calculator, study, language))
    mark = language.formats.decimal_mark
    for name, value in _entered(calculator, study).items():
        if not isinstance(value, pl.Series | pl.DataFrame):
            form.values[name] = value
        elif (text := _as_typed(value, mark)) is not None:
            form.values[name] = text
        elif link_id := request.args.get("link"):
            form.values[name] = value
            form.attachments[name] = Attachment("", STORED + link_id)
        else:
            form.attach(name, pl.DataFrame(value).write_csv(), f"{calculator.id}.csv")
    thresholds = calculator.inputs.fields_with(Trait.THRESHOLD)
    for name in thresholds:
        if word := study.data.all_numbers(SCORE)[0].words.get(getattr(study.options, name)):
            form.values[name] = word
    form.memory.tied = {name: form.text(name) for name in thresholds if form.text(name)}
    form.memory.columns = {
        name: [value] if isinstance(value, str) else value
        for name, value in form.values.items()
        if name.endswith(("_column", "_columns"))
    }
    for slot, data in study.datasets.items():
        if remarks := [serialize_remark(r) for r in data.remarks if r.code not in FOUND_AFRESH]:
            form.memory.set_aside[slot.field(INHERITED)] = remarks
    return form


def with_inherited_remarks(study: AnyStudy, form: Form) -> AnyStudy:
    """A link holds only the rows in use, so its filter must still be stated after an edit."""
    datasets = dict(study.datasets)
    for slot, data in study.datasets.items():
        if inherited := form.memory.set_aside.get(slot.field(INHERITED)):
            datasets[slot] = replace(data, remarks=(*map(parse_remark, inherited), *data.remarks))
    return replace(study, datasets=datasets)


def stored_data(link_id: str, field: str) -> Any:
    """Data of a stored link that is too long for its box."""
    link = services().links.open(link_id)
    calculator = BY_ID[link.calculator]
    if (study := parse_study(calculator, link.fields)) is None:
        raise damaged_link()
    return _entered(calculator, study)[field]


def _options(calculator: AnyCalculator, study: AnyStudy, language: Language) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name, value in study.options:
        if name in calculator.inputs.fields_with(Trait.THRESHOLDS):
            values[name] = _threshold_entries(study.data, value, language)
        elif isinstance(value, float):
            values[name] = language.formats.exact(value)
        elif value is not None:
            values[name] = value if isinstance(value, list) else str(value)
    return values


def _threshold_entries(
    data: Dataset, thresholds: list[float | None], language: Language
) -> list[str]:
    return [
        f"{column.name or UNNAMED_SCORE}={column.words.get(value) or language.formats.exact(value)}"
        for column, value in zip(data.all_numbers(SCORE), thresholds, strict=False)
        if value is not None
    ]


def _entered(calculator: AnyCalculator, study: AnyStudy) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for slot, data in study.datasets.items():
        roles = calculator.roles
        values |= (slot is MAIN and _lists(data, roles)) or _table(data, roles, slot)
        if data.positive and (slot is not MAIN or not _has_plain_positive(data)):
            values[slot.field("positive")] = [data.positive]
        for role in of_kind(roles, *DIRECTED) if slot is MAIN else ():
            columns = data.all_numbers(role)
            lower = [
                column.name or UNNAMED_SCORE for column in columns if column.direction == "lower"
            ]
            values |= (
                {"lower_columns": lower} if role.is_many else {"direction": columns[0].direction}
            )
    return values | _settled(study)


def _settled(study: AnyStudy) -> dict[str, Any]:
    """The answers to whatever reading the data again would ask."""
    values: dict[str, Any] = {}
    columns = [column for data in study.datasets.values() for column in data.all_columns]
    if any(map(_has_suspects, columns)):
        values["missing"] = [NONE]
    orders = dict.fromkeys(r.values for r in study.remarks if r.code == "ordered_words")
    if orders:
        values["order"] = [word for words in orders for word in words]
    if any(remark.code == "limits_ranked" for remark in study.remarks):
        values["detection_limits"] = "rank"
    if study.derivation and differ_in_scale(study.data, study.derivation):
        values["percent"] = "no"
    return values


def _has_suspects(column: Column) -> bool:
    if isinstance(column, ClassColumn):
        return bool(missing_codes.suspect_classes(column.classes))
    return bool(missing_codes.suspects(column.values, fewest_others=0))


def _has_plain_positive(data: Dataset) -> bool:
    classes = {n for c in data.all_columns if isinstance(c, ClassColumn) for n in c.classes}
    return plain_positive(list(map(fold, classes))) == fold(data.positive or "")


def _lists(data: Dataset, roles: Roles) -> dict[str, Any]:
    """Where plain lists can say it all."""
    columns, names = data.all_columns, [role.name for role in list_roles(roles)]
    classes = [name for c in columns if isinstance(c, ClassColumn) for name in c.classes]
    has_words = any(isinstance(column, NumberColumn) and column.words for column in columns)
    if len(columns) != len(names) or has_words or any(c.name for c in columns):
        return {}
    is_listable = all(map(LISTABLE.fullmatch, classes))
    return {name: data.columns[name][0].as_series() for name in names} if is_listable else {}


def _table(data: Dataset, roles: Roles, slot: Slot) -> dict[str, Any]:
    table: dict[str, pl.Series] = {}
    fields: dict[str, Any] = {}
    for role in filter(data.__contains__, roles):
        headings = []
        for column in data.columns[role.name]:
            title = None if role.is_many else column.title  # fields list many by their names
            heading = title or column.name or role.column_field.partition("_")[0]
            headings.append(f"{heading} ({len(table) + 1})" if heading in table else heading)
            table[headings[-1]] = _with_words(column)
        if role.kind is Kind.CLASS_SCORES:
            scored = zip(data.all_numbers(role), headings, strict=True)
            headings = [f"{column.of_class}={heading}" for column, heading in scored]
        fields[slot.field(role.column_field)] = headings if role.is_many else headings[0]
    return {slot.table_field: pl.DataFrame(table), **fields}


def _with_words(column: Column) -> pl.Series:
    """Beside detection limits, the numbers keep their decimal point in any language."""
    cells = column.as_series()
    if isinstance(column, ClassColumn) or not column.words:
        return cells
    numbers = pl.Series(
        [None if cell == "NA" else cell for cell in _cells(cells, ".")], dtype=pl.String
    )
    return cells.replace_strict(column.words, default=numbers, return_dtype=pl.String)


def _as_typed(data: pl.Series | pl.DataFrame, mark: str) -> str | None:
    """None if that is too long for a box."""
    columns = [data] if isinstance(data, pl.Series) else data.get_columns()
    if 2 * len(data) * len(columns) > limits.TEXTAREA_CHARACTERS:
        return None
    cells = [_cells(column, mark) for column in columns]
    if isinstance(data, pl.Series):
        text = "; ".join(cells[0])
    else:
        file = io.StringIO()
        rows = [data.columns, *zip(*cells, strict=True)]
        csv.writer(file, delimiter=";", lineterminator="\n").writerows(rows)
        text = file.getvalue().removesuffix("\n")
    # A browser sends each line break as two characters.
    return text if len(text) + text.count("\n") <= limits.TEXTAREA_CHARACTERS else None


def _cells(column: pl.Series, mark: str) -> list[str]:
    """A column in which every mark could stand between thousands gets a fourth decimal."""
    cells = column.cast(pl.String)
    if column.dtype.is_float():
        cells = cells.str.strip_suffix(".0")
        marked = cells.filter(cells.str.contains(".", literal=True))
        if marked.str.contains(EITHER_MARK).all():
            cells = cells.str.replace(r"\.[0-9]{3}$", "${0}0")
        cells = cells.str.replace(".", mark, literal=True)
    return list(cells.fill_null("NA"))
