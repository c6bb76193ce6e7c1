"""One column of scores, in any form: numbers, detection limits, ordered words, categories."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np
import polars as pl

from roccalc.data.names import fold, in_natural_order, is_limit
from roccalc.data.remarks import Remark
from roccalc.data.roles import Kind, Role
from roccalc.data.slots import MAIN
from roccalc.errors import Problem, Refusal
from roccalc.reading import missing_codes, percentages, scales
from roccalc.reading.cells import ELLIPSES, is_missing, is_number
from roccalc.reading.choices import Choices
from roccalc.reading.column import Column
from roccalc.reading.detection_limits import read_with_limits, settle_overlap
from roccalc.reading.entry import Entry
from roccalc.reading.labels import Classes, read_classes
from roccalc.reading.layout import is_mostly_numeric
from roccalc.reading.numbers import FEW_CELLS, PADDING, SAMPLE_CELLS, Numbers
from roccalc.reading.rearranged import is_filled
from roccalc.reading.sources import Source


@dataclass(frozen=True)
class Scores:
    numbers: Numbers
    words: Mapping[float, str] = field(default_factory=dict)
    remarks: tuple[Remark, ...] = ()


def read_scores(
    column: Column,
    role: Role,
    source: Source,
    entry: Entry,
    choices: Choices,
    labels: Classes | None,
) -> Scores:
    needs_numbers = role.kind in (Kind.PROBABILITIES, Kind.CLASS_SCORES)
    cleared = missing_codes.without_worded(column, entry.missing)
    coded = (
        0 if cleared is column else int(np.count_nonzero(is_filled(column) & ~is_filled(cleared)))
    )
    if role.takes_categories and (categories := _categories(cleared, entry)):
        return replace(categories, remarks=(*_coded(entry, coded), *categories.remarks))
    words: dict[float, str] = {}
    if needs_numbers or cleared.cells.dtype != pl.String:
        read = source.numbers(cleared)
    elif (plain := _plain_numbers(cleared, source)) is not None:
        read = plain
    elif (classes := _words(cleared)) and (ranked := _ranked(classes, entry, choices)):
        return replace(ranked, remarks=(*_coded(entry, coded), *ranked.remarks))
    else:
        read, words = read_with_limits(cleared, source)

    numbers = missing_codes.without_numeric(read, entry.missing)
    if numbers is not read:
        coded += int(np.count_nonzero(np.isnan(numbers.values) & ~np.isnan(read.values)))
    missing_codes.ask_if_suspect(numbers, entry.missing, labels)
    remarks = _coded(entry, coded)
    if proportions := percentages.as_proportions(numbers, entry.percent):
        if words:  # the limits would no longer be next to their numbers
            raise column.refuse("not_a_number", int(np.isin(numbers.values, [*words]).argmax()))
        numbers, remarks = proportions, [*remarks, Remark("percentages")]
    if words:
        count = int(np.count_nonzero(np.isin(numbers.values, [*words])))
        remarks.append(Remark("detection_limits", (*words.values(),), count))
        if settled := settle_overlap(numbers, words, entry.detection_limits):
            numbers = settled
            remarks.append(
                Remark("limits_tied" if entry.detection_limits == "tie" else "limits_ranked")
            )
    return Scores(numbers, words, (*remarks,))


def _plain_numbers(column: Column, source: Source) -> Numbers | None:
    """The first cells save trying in vain, which would take longer than the reading."""
    first = column.cells.head(SAMPLE_CELLS).to_list() if len(column) > FEW_CELLS else []
    if all(is_number(cell.strip(PADDING)) or is_missing(cell) for cell in set(first) - {None}):
        with suppress(Refusal):
            return source.numbers(column)
    return None


def _words(column: Column) -> Classes | None:
    parts = (column.cells, *([] if column.numbers is None else [column.numbers]))
    if sum(part.head(10 * SAMPLE_CELLS).n_unique() for part in parts) > 3 * scales.MOST_WORDS:
        return None
    with suppress(Refusal):
        [classes] = read_classes(column)
        return classes if 0 < len(classes.keys) <= scales.MOST_WORDS else None
    return None


def _are_numbers(classes: Classes) -> bool:
    """With a mistyped one among them, or with detection limits."""
    cells = [name for name, size in classes.sizes.items() for _ in range(min(size, 1_000))]
    return (
        is_mostly_numeric(cells)
        or bool(ELLIPSES & set(classes.keys))
        or all(is_number(name) or is_limit(name) for name in classes.names)
    )


def _categories(column: Column, entry: Entry) -> Scores | None:
    """Words, grades such as 3a, or codes that all have value labels. They are numbered in order."""
    is_text = column.cells.dtype == pl.String
    if not (is_text or column.value_labels) or not (classes := _words(column)):
        return None
    coded = [*filter(None, map(classes.find, missing_codes.declared(entry.missing)))]
    count = sum(classes.sizes[name] for name in coded)
    classes = classes.only([name for name in classes.names if name not in coded])
    if column.value_labels and not set(classes.keys) <= set(classes.aliases.values()):
        return None
    is_graded = not all(map(is_number, classes.names)) and scales.known_ranks(classes.keys)
    if not is_graded and _are_numbers(classes):
        return None
    words = {float(code): name for code, name in enumerate(in_natural_order(classes.names))}
    codes = {name: code for code, name in words.items()}
    values = np.array([*map(codes.get, classes.names), np.nan])[classes.codes]
    return Scores(Numbers(column, values), words, (*_coded(entry, count),))


def _ranked(classes: Classes, entry: Entry, choices: Choices) -> Scores | None:
    given = set(map(fold, entry.order))
    if given and "none" not in given:
        classes = classes.only([name for name in classes.names if fold(name) != "none"])
    has_order = given >= set(classes.keys) or scales.known_ranks(classes.keys)
    if not has_order and (len(classes.keys) < 2 or _are_numbers(classes)):
        return None
    column = classes.column
    key = column.name or column.field
    if entry.table_field != MAIN.table_field:  # a second table ranks its words among the first's
        key = next(iter(choices.orders), key)
    ranks = _ranks([*choices.orders.get(key, ()), *classes.names], entry, choices, key, column.name)
    values = np.array([*(ranks[name] for name in classes.names), np.nan])[classes.codes]
    words = {rank: name for name, rank in ranks.items()}
    return Scores(Numbers(column, values), words, (Remark("ordered_words", (*ranks,)),))


def _ranks(
    names: list[str], entry: Entry, choices: Choices, column: str, heading: str | None
) -> dict[str, float]:
    """By `order`, or else on a known scale. Anything else is a question."""
    by_key = {fold(name): name for name in names}
    is_given = any(fold(word) in by_key for word in entry.order)
    ranks = scales.given_ranks(by_key, entry.order) if is_given else scales.known_ranks(by_key)
    if ranks is None:
        choices.orders[column] = words = scales.proposed_order(by_key.values())
        question = Problem("choose_order", field="order", choices=(*words,), is_question=True)
        named = replace(question, details={"value": heading}, variant="column") if heading else None
        raise Refusal(named or question)
    ranked = {by_key[key]: ranks[key] for key in sorted(ranks, key=ranks.__getitem__)}
    choices.orders[column] = list(ranked)
    return ranked


def _coded(entry: Entry, count: int) -> list[Remark]:
    codes = (*missing_codes.declared(entry.missing),)
    return [Remark("missing_codes", codes, count)] if count else []
