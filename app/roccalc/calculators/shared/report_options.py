"""What a visitor can choose about a report, and the report that follows from it."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from roccalc import limits
from roccalc.calculators.shared import naming
from roccalc.calculators.shared.fields import Trait
from roccalc.calculators.shared.options import Options
from roccalc.calculators.shared.record import AnyCalculator, AnyStudy
from roccalc.data.names import tidy
from roccalc.errors import Problem, Refusal, check_size
from roccalc.report.description import Report
from roccalc.report.figures import COLUMN, INCHES, LEAST_DPI, MOST_DPI, FigureStyle
from roccalc.report.phrases import Phrases


def _entries(value: object) -> object:
    """One entry, several, or a mapping."""
    if isinstance(value, Mapping):
        value = [f"{key}={text}" for key, text in value.items()]
    entries = value if isinstance(value, list | tuple) else [value]
    check_size("columns", len(entries), limits.COLUMNS, None)
    return [entry for entry in entries if entry != ""]


def _width(value: object) -> object:
    if str(value) not in (choices := tuple(map(str, INCHES))):
        raise Refusal(Problem("not_a_choice", {"value": str(value)}, choices=choices))
    return value


Entries = Annotated[
    list[str],
    BeforeValidator(_entries, json_schema_input_type=dict[str, str] | list[str] | str),
    Trait.MANY,
]


class ReportOptions(Options):
    """They change words and looks, and never a number."""

    report_language: Literal["en", "de", "tr"] | None = Field(
        None, description="The language of paragraphs, tables and figures, if not that of the rest."
    )
    column_names: Entries = Field(
        [], description="Entries `heading=name`. Lists go by their fields, such as `scores`."
    )
    units: Entries = Field([], description="Entries `heading=unit`, or the unit of the one marker.")
    class_names: Entries = Field([], description="Entries `class=name`.")
    figure_width: Annotated[int, BeforeValidator(_width)] = Field(
        COLUMN, description="In millimetres: 89 or 183."
    )
    figure_dpi: int = Field(
        LEAST_DPI, ge=LEAST_DPI, le=MOST_DPI, description="The resolution, from 300 to 1200."
    )
    figure_colours: Literal["colour", "black_and_white"] = Field(
        "colour", description="`colour` or `black_and_white`."
    )
    figure_titles: Entries = Field(
        [], description="Entries `chart=text`, or the text above the first chart."
    )
    x_titles: Entries = Field([], description="The same for the title of the horizontal axis.")
    y_titles: Entries = Field([], description="The same for the title of the vertical axis.")
    confirmed: bool = Field(
        False, description="Writes the paragraphs although the result may be the wrong way round."
    )


def keys_of(calculator: AnyCalculator, study: AnyStudy, result: Any) -> dict[str, list[str]]:
    """What the entries of each field can be about."""
    columns = naming.columns_of(calculator, study)
    charts = [name for name, view in calculator.description.charts.items() if view.applies(result)]
    return {
        "column_names": [column.key for column in columns],
        "units": [column.key for column in columns if column.takes_unit],
        "class_names": naming.classes_of(calculator, study, result),
        **dict.fromkeys(("figure_titles", "x_titles", "y_titles"), charts),
    }


def report_of(
    calculator: AnyCalculator, study: AnyStudy, result: Any, options: ReportOptions, phrase: Phrases
) -> Report[Any]:
    given = {
        field: _by_key(field, getattr(options, field), keys)
        for field, keys in keys_of(calculator, study, result).items()
    }
    if names := naming.Names(given["column_names"], given["units"], given["class_names"]):
        result = naming.renamed(calculator, study, result, names, phrase)
    style = FigureStyle(
        millimetres=options.figure_width,
        dpi=options.figure_dpi,
        is_black_and_white=options.figure_colours == "black_and_white",
        headings=given["figure_titles"],
        x_titles=given["x_titles"],
        y_titles=given["y_titles"],
    )
    return Report(
        calculator.description,
        result,
        phrase,
        style=style,
        is_confirmed=options.confirmed,
    )


def _by_key(field: str, entries: list[str], keys: Collection[str]) -> dict[str, str]:
    """A heading or a class may itself hold an equals sign, so the longest key that fits is it."""
    texts = {}
    for entry in entries:
        fitting = [key for key in keys if entry.startswith(f"{key}=")]
        takes_bare_text = field.endswith("titles") or (field == "units" and len(keys) == 1)
        if fitting:
            key = max(fitting, key=len)
            text = entry[len(key) + 1 :]
        elif keys and takes_bare_text and "=" not in entry:
            key, text = next(iter(keys)), entry
        else:
            details = {"value": entry.partition("=")[0]}
            raise Refusal(Problem("not_a_choice", details, field=field, choices=tuple(keys)))
        if len(text) > limits.NAME_CHARACTERS:
            raise Refusal(
                Problem(
                    "out_of_range", {"limit": limits.NAME_CHARACTERS}, variant="name", field=field
                )
            )
        texts[key] = tidy(text)
    return {key: text for key, text in texts.items() if text}
