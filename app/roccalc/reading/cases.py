"""Raw columns with one case, or one group of equal cases, in each row, to a Dataset."""

from dataclasses import dataclass, replace

import numpy as np

from roccalc import limits
from roccalc.data.dataset import UNNAMED_SCORE, ClassColumn, Column, Dataset, NumberColumn
from roccalc.data.names import fold
from roccalc.data.roles import (
    DIRECTED,
    LABELS,
    SCORE,
    TESTS,
    TRUTH,
    WORDS,
    Kind,
    Role,
    Roles,
    of_kind,
    with_own_rows,
)
from roccalc.data.soundness import check_sizes
from roccalc.errors import Problem, Refusal, check_size
from roccalc.reading.choices import Choices
from roccalc.reading.class_scores import find_class_scores
from roccalc.reading.entry import Entry
from roccalc.reading.labels import Classes
from roccalc.reading.numbers import Numbers, as_counts, require_probabilities
from roccalc.reading.outcomes import Outcomes, read_outcomes, with_positive_class
from roccalc.reading.percentages import ARE_PERCENTAGES
from roccalc.reading.predicted_scores import for_positive_class
from roccalc.reading.rearranged import emptied
from roccalc.reading.scores import Scores, read_scores
from roccalc.reading.sources import Source
from roccalc.stats.sweep import Direction, Flags


@dataclass(frozen=True)
class Cases:
    """`numbers` still know their decimal marks, and the other reading where one is in doubt."""

    data: Dataset
    numbers: list[Numbers]
    # Where the table holds two cohorts.
    derivation: Dataset | None = None


def read_cases(
    source: Source, roles: Roles, entry: Entry, choices: Choices, like: Dataset | None
) -> Cases:
    """A second table takes the positive class of the data that it is `like`."""
    raw = source.all_columns
    if entry.negative or len(entry.positive) > 1 or entry.predicted_negative:
        _require_one_length(source)  # rows are about to be left out of both lists
    outcomes = read_outcomes(source, roles, entry, choices, like)
    source = outcomes.source
    columns: dict[str, list[Column]] = {
        role.name: [_class_column(each)] for role, each in outcomes.classes.items()
    }
    if outcomes.tests:
        columns[TESTS.name] = list(map(_class_column, outcomes.tests))
    scores: list[Scores] = []
    for role in sorted(roles, key=lambda role: role.kind.value):
        if role.kind is Kind.FREQUENCIES and role in source.columns:
            [counts] = source.columns[role]
            columns[role.name] = [NumberColumn(counts.name, as_counts(source.numbers(counts)))]
        elif role.kind not in WORDS and (read := _read_scores(outcomes, role, entry, choices)):
            columns[role.name] = [column for column, _ in read]
            scores += [each for _, each in read]
    _require_one_length(source)

    remarks = [
        replace(remark, column=(each.numbers.column.name or "") if len(scores) > 1 else "")
        for each in scores
        for remark in each.remarks
    ]
    data = Dataset(
        columns,
        origin=source.origin,
        is_blank=_blank_rows(source, columns),
        remarks=(*source.remarks, *remarks),
        with_own_rows=with_own_rows(roles),
    )
    check_sizes(data, roles, raw[0].field)
    if not data.used_rows:
        empty = next((c.name for c in data.all_columns if not c.is_present.any()), None)
        raise Refusal(Problem("empty", variant="all_missing", field=raw[0].field, column=empty))
    data = with_positive_class(data, outcomes)
    if LABELS in outcomes.classes and SCORE in data:
        converted = for_positive_class(data, source, outcomes.classes[LABELS], entry)
        data = data if converted is data else with_positive_class(converted, outcomes)
    return Cases(data, [each.numbers for each in scores])


def _class_column(classes: Classes) -> ClassColumn:
    return ClassColumn(classes.column.name, classes.codes, classes.names, classes.column.title)


def _require_one_length(source: Source) -> None:
    first, *others = source.all_columns
    for other in (column for column in others if len(column) != len(first)):
        lengths = {"first": len(first), "second": len(other)}
        raise Refusal(Problem("length_mismatch", lengths, field=other.field))


def _read_scores(
    outcomes: Outcomes, role: Role, entry: Entry, choices: Choices
) -> list[tuple[NumberColumn, Scores]]:
    source = outcomes.source
    raw = source.columns.get(role, [])
    classes: list[str | None] = [None] * len(raw)
    labels = next((outcomes.classes[each] for each in of_kind(outcomes.classes, *TRUTH)), None)
    if role.kind is Kind.CLASS_SCORES and source.table and labels:
        check_size("classes", len(labels.keys), limits.CLASSES, source.table.field)
        taken = [column.name for column in source.all_columns]
        found = find_class_scores(source.table, labels, taken, entry.class_columns, choices)
        classes, raw = list(found), source.table.load(list(found.values()))
        raw = raw if source.is_aside is None else [emptied(c, source.is_aside) for c in raw]
    read = [read_scores(column, role, source, entry, choices, labels) for column in raw]
    if role.kind is Kind.PROBABILITIES:
        read = [replace(each, numbers=_probabilities(each.numbers, entry)) for each in read]
    directions = _directions(source, role, [column.name for column in raw], entry)
    return [
        (NumberColumn(c.name, each.numbers.values, direction, of_class, each.words, c.title), each)
        for c, each, direction, of_class in zip(raw, read, directions, classes, strict=True)
    ]


def _probabilities(numbers: Numbers, entry: Entry) -> Numbers:
    """Values up to 100 may be percentages without their sign."""
    try:
        return require_probabilities(numbers)
    except Refusal as refusal:
        if entry.percent == "yes" or ((numbers.values < 0) | (numbers.values > 100)).any():
            raise
        raise Refusal(replace(refusal.problems[0], answers=(ARE_PERCENTAGES,))) from None


def _directions(
    source: Source, role: Role, names: list[str | None], entry: Entry
) -> list[Direction]:
    """A column of the table that is not in use may be listed as lower; a misspelt one may not."""
    if role.kind not in DIRECTED:
        return ["higher"] * len(names)
    if not role.is_many:
        return [entry.direction] * len(names)
    in_use = [name or UNNAMED_SCORE for name in names]
    known = set(map(fold, [*in_use, *(source.table.samples if source.table else ())]))
    for name in entry.lower_columns:
        if fold(name) not in known:
            raise Refusal(Problem("unknown_column", {"value": name}, field="lower_columns"))
    table = source.table if names[0] else None
    lower = {table.find(name) if table else in_use[0] for name in entry.lower_columns}
    return ["lower" if name in lower else "higher" for name in in_use]


def _blank_rows(source: Source, columns: dict[str, list[Column]]) -> Flags | None:
    """Those set aside, and a table's wholly empty ones."""
    if source.table is None or source.made_positive:
        return source.is_aside
    is_known = source.is_aside
    for column in (column for each in columns.values() for column in each):
        is_known = column.is_present if is_known is None else is_known | column.is_present
        if is_known.all():
            return source.is_aside
    is_empty: Flags = source.table.find_empty_rows() & ~np.asarray(is_known)
    return is_empty if source.is_aside is None else is_empty | source.is_aside
