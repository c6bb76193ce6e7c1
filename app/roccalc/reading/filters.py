"""Choosing rows by a column: the row filter, and two cohorts in one table."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from roccalc.data.dataset import Dataset
from roccalc.data.numerals import serialize_number
from roccalc.data.remarks import Code, Remark
from roccalc.errors import Answer, Message, Problem, Refusal
from roccalc.reading import missing_codes
from roccalc.reading.choices import Choices
from roccalc.reading.column import Column
from roccalc.reading.entry import Entry
from roccalc.reading.labels import Classes, read_classes
from roccalc.reading.layout import is_mostly_numeric
from roccalc.reading.numbers import Numbers, read_number
from roccalc.reading.sources import Source
from roccalc.stats.sweep import Flags

MOST_OFFERED_VALUES = 30


def filtered(source: Source, entry: Entry, choices: Choices) -> Source:
    """A row without a value in the filter's column does not pass."""
    has_range = entry.filter_min is not None or entry.filter_max is not None
    if entry.filter_column is None:
        if entry.filter_values or has_range:
            raise Refusal(Problem("empty", variant="field", field=entry.field_for("filter_column")))
        return source
    column, classes = source.extras[entry.filter_column], None
    sample = column.cells.head(1_000).drop_nulls().cast(str).to_list()[:100]
    choices.filter_has_numbers = column.numbers is not None or is_mostly_numeric(sample)
    if entry.filter_values or len(set(sample)) <= MOST_OFFERED_VALUES:
        with suppress(Refusal):  # there are too many values to choose from
            [classes] = read_classes(column)
            choices.values["filter_values"] = classes.sizes
    if entry.filter_values or not has_range:
        question = Problem(
            "choose_filter",
            {"value": str(column.name)},
            field=entry.field_for("filter_values"),
            choices=tuple(choices.values.get("filter_values", ())),
            is_question=True,
        )
        if classes is None or not (names := _known(classes, entry.filter_values)):
            raise Refusal(question)
        why = Remark("filter_values", names, column=_name(column))
        source = _keeping(source, classes.is_among(names), why, entry)
    return _within_range(source, column, entry) if has_range else source


def split_cohorts(
    data: Dataset, column: Column, entry: Entry, choices: Choices
) -> tuple[Dataset, Dataset]:
    """The rows that are judged, and those of the derivation cohort. They were read as one."""
    [cohorts] = read_classes(column)
    choices.values["derivation"] = cohorts.sizes
    if not (names := _known(cohorts, entry.derivation)):
        answers = tuple(
            Answer("derivation", name, Message("class", {"value": name, "count": size}))
            for name, size in [*cohorts.sizes.items()][:MOST_OFFERED_VALUES]
        )
        details = {"value": str(column.name)}
        question = Problem("choose_derivation", details, field="derivation", is_question=True)
        raise Refusal(replace(question, answers=answers, choices=tuple(cohorts.sizes)))
    is_derivation = cohorts.is_among(names)
    was_blank = np.zeros_like(is_derivation) if data.is_blank is None else data.is_blank
    remarks = (*data.remarks, Remark("cohorts", names, column=_name(column)))
    main = replace(data, is_blank=was_blank | is_derivation, remarks=remarks)
    derivation = replace(data, is_blank=was_blank | ~is_derivation, remarks=())
    parts = main.with_gaps_at(~cohorts.is_present), derivation
    if any(part.is_positive.all() or not part.is_positive.any() for part in parts):
        raise Refusal(Problem("empty", variant="cohort", field="derivation"))
    return parts


def _known(classes: Classes, given: Sequence[str]) -> tuple[str, ...]:
    """Nothing unless all are known, as a misspelt one would lose its rows."""
    names = list(map(classes.find, given))
    return () if None in names else tuple(dict.fromkeys(map(str, names)))


def _within_range(source: Source, column: Column, entry: Entry) -> Source:
    numbers = source.numbers(missing_codes.without_worded(column, entry.missing))
    numbers = missing_codes.without_numeric(numbers, entry.missing)
    missing_codes.ask_if_suspect(numbers, entry.missing)
    low = _bound(entry.filter_min, "filter_min", entry)
    high = _bound(entry.filter_max, "filter_max", entry)
    passes, other_reading = (
        (values >= (-np.inf if low is None else low))
        & (values <= (np.inf if high is None else high))
        for values in (numbers.under("point"), numbers.under("comma"))
    )
    if not np.array_equal(passes, other_reading):
        raise Refusal(numbers.question())
    code: Code = (
        "filter_up_to" if low is None else "filter_from" if high is None else "filter_between"
    )
    bounds = tuple(serialize_number(bound) for bound in (low, high) if bound is not None)
    return _keeping(source, passes, Remark(code, bounds, column=_name(column)), entry)


def _bound(typed: str | None, name: str, entry: Entry) -> float | None:
    if typed is None:
        return None
    number: Numbers = read_number(typed, entry.field_for(name))
    if number.other_values is not None and entry.decimal is None:
        raise Refusal(number.question_for_field())
    return float(number.under(entry.decimal)[0])


def _keeping(source: Source, passes: Flags, why: Remark, entry: Entry) -> Source:
    if not passes.any():
        raise Refusal(Problem("empty", variant="filter", field=entry.field_for("filter_column")))
    return source.without(~passes, why)


def _name(column: Column) -> str:
    return column.title or str(column.name)
