"""Raw columns with one case, or one group of equal cases, in each row, to a Dataset."""

from dataclasses import dataclass, replace

import numpy as np

from roccalc import limits
from roccalc.data.dataset import UNNAMED_SCORE, ClassColumn, Column, Dataset, NumberColumn
from roccalc.data.names import fold
from roccalc.data.roles import DIRECTED, LABELS, TRUTH, WORDS, Kind, Role, Roles, of_kind
from roccalc.data.soundness import check_sizes
from roccalc.errors import Problem, Refusal, check_size
from roccalc.reading.class_scores import find_class_scores
from roccalc.reading.entry import Entry
from roccalc.reading.labels import (
    Classes,
    plain_positive,
    positive_code,
    read_classes,
    require_both_classes,
)
from roccalc.reading.numbers import Numbers, as_counts, require_probabilities
from roccalc.reading.sources import Source
from roccalc.stats.sweep import Direction, Flags


@dataclass(frozen=True)
class Cases:
    """`numbers` still know their decimal marks, and the other reading where one is in doubt."""

    data: Dataset
    numbers: list[Numbers]


def read_cases(source: Source, roles: Roles, entry: Entry, like: Dataset | None) -> Cases:
    """A second table takes the positive class of the data that it is `like`."""
    classes = _read_words(source, roles)
    columns: dict[str, list[Column]] = {
        role.name: [ClassColumn(each.column.name, each.codes, each.names)]
        for role, each in classes.items()
    }
    numbers: list[Numbers] = []
    for role in sorted(roles, key=lambda role: role.kind.value):
        if role.kind not in WORDS and (read := _read_numbers(source, role, classes, entry)):
            columns[role.name] = [column for column, _ in read]
            numbers += [as_typed for _, as_typed in read if as_typed]
    raw = [column for each in source.columns.values() for column in each]
    for other in (column for column in raw if len(column) != len(raw[0])):
        lengths = {"first": len(raw[0]), "second": len(other)}
        raise Refusal(Problem("length_mismatch", lengths, field=other.field))
    data = Dataset(columns, origin=source.origin, is_blank=_blank_rows(source, columns))
    check_sizes(data, roles, raw[0].field)
    if not data.used_rows:
        raise Refusal(Problem("empty", variant="all_missing", field=raw[0].field))
    return Cases(_with_classes_settled(data, classes, entry.positive, like), numbers)


def _read_words(source: Source, roles: Roles) -> dict[Role, Classes]:
    """Truth and prediction share one set of classes."""
    shared = [*of_kind(roles, *TRUTH), *of_kind(roles, Kind.PREDICTED_CLASSES)]
    together = read_classes(*(source.columns[role][0] for role in shared))
    classes = dict(zip(shared, together, strict=True))
    for role in of_kind(source.columns, Kind.GROUPS):
        [classes[role]] = read_classes(*source.columns[role])
    return classes


def _read_numbers(
    source: Source, role: Role, classes: dict[Role, Classes], entry: Entry
) -> list[tuple[NumberColumn, Numbers | None]]:
    if role.kind is Kind.CLASS_SCORES and source.table:
        labels = classes[of_kind(classes, *TRUTH)[0]]
        check_size("classes", len(labels.keys), limits.CLASSES, source.table.field)
        taken = [column.name for each in source.columns.values() for column in each]
        found = find_class_scores(source.table, labels, taken)
        scores = {name: source.numbers(column) for name, column in found.items()}
        return [(NumberColumn(n.column.name, n.values, of_class=c), n) for c, n in scores.items()]
    read = list(map(source.numbers, source.columns.get(role, ())))
    if role.kind is Kind.FREQUENCIES:
        return [(NumberColumn(each.column.name, as_counts(each)), None) for each in read]
    if role.kind is Kind.PROBABILITIES:
        read = list(map(require_probabilities, read))
    names = [each.column.name for each in read]
    directions = _directions(source, role, names, entry)
    return [
        (NumberColumn(name, each.values, direction), each)
        for name, each, direction in zip(names, read, directions, strict=True)
    ]


def _directions(
    source: Source, role: Role, names: list[str | None], entry: Entry
) -> list[Direction]:
    """A column of the table that is not in use may be listed as lower; a misspelt one may not."""
    if role.kind not in DIRECTED:
        return ["higher"] * len(names)
    if not role.is_many:
        return [entry.direction] * len(names)
    in_use = [name or UNNAMED_SCORE for name in names]
    known = set(map(fold, source.table.samples if source.table else in_use))
    for name in entry.lower_columns:
        if fold(name) not in known:
            raise Refusal(Problem("unknown_column", {"value": name}, field="lower_columns"))
    lower = {source.table.find(name) if source.table else in_use[0] for name in entry.lower_columns}
    return ["lower" if name in lower else "higher" for name in in_use]


def _blank_rows(source: Source, columns: dict[str, list[Column]]) -> Flags | None:
    if source.table is None:
        return None
    has_values = np.zeros(0, dtype=np.bool_)
    for column in (column for each in columns.values() for column in each):
        has_values = has_values | column.is_present if len(has_values) else column.is_present
        if has_values.all():
            return None
    return source.table.find_empty_rows() & ~has_values


def _with_classes_settled(
    data: Dataset, classes: dict[Role, Classes], positive: str | None, like: Dataset | None
) -> Dataset:
    if not (truth := of_kind(classes, *TRUTH)):
        return data
    labels = classes[truth[0]]
    if truth[0].kind is Kind.OUTCOME:
        code = positive_code(labels, positive or (_positive_like(like, labels) if like else None))
        data = replace(data, positive=labels.names[code])
        has_cases = {code: data.is_positive.any(), 1 - code: not data.is_positive.all()}
        require_both_classes(labels, [each for each in has_cases if has_cases[each]])
        return data
    if not (predicted := of_kind(classes, Kind.PREDICTED_CLASSES)):
        for name in sorted(set(labels.names) - set(data.classes_with_cases(truth[0]))):
            field = labels.column.field
            raise Refusal(Problem("empty", {"value": name}, variant="class", field=field))
        return data
    in_use = data.classes_in_use(*truth, *predicted)
    if len(in_use) > 2:
        _require_common_class(data, labels, classes[predicted[0]])
        return data
    labels = labels.only(in_use)
    return replace(data, positive=labels.names[positive_code(labels, positive)])


def _require_common_class(data: Dataset, labels: Classes, predictions: Classes) -> None:
    true, predicted = data.used(labels.codes), data.used(predictions.codes)
    if not (true == predicted).any() and not np.isin(true, predicted).any():
        raise predictions.column.refuse("no_common_class", int(predictions.is_present.argmax()))


def _positive_like(main: Dataset, labels: Classes) -> str | None:
    """The main data's positive class. Other words pass unasked only if both pairs are plain."""
    main_keys = list(map(fold, main.classes(LABELS).classes))
    is_plain = plain_positive(main_keys) == fold(main.positive or "")
    return None if is_plain and plain_positive(labels.keys) else main.positive
