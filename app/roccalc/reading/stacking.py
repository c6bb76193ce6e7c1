"""Data without a column of classes: a column for each group, or counts for each band.

Either is stacked, positives first, into the usual labels and scores.
"""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import polars as pl

from roccalc.data.names import fold
from roccalc.data.remarks import Remark
from roccalc.data.roles import DIRECTED, FREQUENCIES, Kind, Role, Roles, of_kind
from roccalc.errors import Refusal
from roccalc.reading import likeness
from roccalc.reading.cells import is_word
from roccalc.reading.column import Column
from roccalc.reading.entry import DataLayout, Entry
from roccalc.reading.numbers import as_counts, read_numbers
from roccalc.reading.pasted.lists import ListField, read_alone
from roccalc.reading.rearranged import is_filled, stacked
from roccalc.reading.sources import Source, require_filled
from roccalc.reading.tables import Table
from roccalc.stats.sweep import Flags

_POSITIVE = (
    *("pos", "poz", "case", "disease", "sick", "cancer", "malign", "patients", "bad", "default"),
    *("event", "hasta", "vaka", "kötü", "temerrüt", "krank", "fälle", "schlecht", "ausf"),
)
_NEGATIVE = (
    *("neg", "control", "health", "normal", "benign", "good", "non", "sağl", "iyi"),
    *("kontrol", "gesund", "gut"),
)
_ALL = ("n", "total", "all", "count", "obligor", "toplam", "adet", "gesamt", "anzahl", "summe")


def _role(name: str, kind: Kind, description: str, headings: tuple[str, ...]) -> Role:
    return Role(name, kind, f"{name}_column", description, headings=headings)


POSITIVE_SCORES = _role("positive_scores", Kind.NUMBERS, "The positive cases' scores", _POSITIVE)
NEGATIVE_SCORES = _role("negative_scores", Kind.NUMBERS, "The negative cases' scores", _NEGATIVE)
POSITIVE_COUNT = _role("positive_count", Kind.COUNTS, "A band's positive cases", _POSITIVE)
NEGATIVE_COUNT = _role("negative_count", Kind.COUNTS, "A band's negative cases", _NEGATIVE)
TOTAL_COUNT = _role("total_count", Kind.COUNTS, "All of a band's cases, instead", _ALL)
LAYOUT_ROLES: dict[DataLayout, Roles] = {
    "groups": (POSITIVE_SCORES, NEGATIVE_SCORES),
    "bands": (POSITIVE_COUNT, NEGATIVE_COUNT, TOTAL_COUNT),
}


def layout_roles(roles: Roles) -> list[Role]:
    """Those that can stand in for two classes and their scores."""
    has_both = of_kind(roles, Kind.OUTCOME) and of_kind(roles, *DIRECTED)
    return [role for each in LAYOUT_ROLES.values() for role in each] if has_both else []


def layout_given(entry: Entry) -> DataLayout | None:
    named = (
        k for k, roles in LAYOUT_ROLES.items() if any(entry.columns.get(r.name) for r in roles)
    )
    return entry.layout or next(named, None)


def layout_suggested(table: Table) -> DataLayout | None:
    """Where the headings or the columns' lengths point to one, and no column has two classes."""
    samples = dict([*table.samples.items()][:12])
    if any(likeness.holds_two_values(table, name) for name in samples):
        return None
    numeric = [name for name in samples if not likeness.holds_words(table, name)]
    counts = [n for n in numeric if all(map(str.isdecimal, likeness.values_of(samples[n])))]

    def has(role: Role, names: list[str]) -> bool:
        return any(likeness.heads(name, role) for name in names)

    has_rest = has(NEGATIVE_COUNT, counts) or has(TOTAL_COUNT, counts)
    is_uneven = len({bool(cells[-1]) for cells in samples.values()}) > 1
    if len(samples) > 2 and has(POSITIVE_COUNT, counts) and has_rest and not is_uneven:
        return "bands"
    is_headed = has(POSITIVE_SCORES, numeric) and has(NEGATIVE_SCORES, numeric)
    return "groups" if len(numeric) == len(samples) and (is_headed or is_uneven) else None


def roles_in(layout: DataLayout, roles: Roles, table: Table, named: dict[str, list[str]]) -> Roles:
    """The columns to select. A total stands in for the negatives."""
    if layout != "bands":
        return LAYOUT_ROLES.get(layout, roles)

    def is_headed(role: Role) -> bool:
        return any(likeness.heads(name, role) for name in table.samples)

    is_total_likely = is_headed(TOTAL_COUNT) and not is_headed(NEGATIVE_COUNT)
    has_total = TOTAL_COUNT.name in named or (is_total_likely and NEGATIVE_COUNT.name not in named)
    return (
        *of_kind(roles, *DIRECTED),
        POSITIVE_COUNT,
        replace(NEGATIVE_COUNT, is_required=not has_total),
        replace(TOTAL_COUNT, is_required=has_total),
        *of_kind(roles, Kind.GROUPS),
    )


def groups_from_lists(entry: Entry) -> Source:
    lists = [ListField(name, values, "numbers") for name, values in entry.lists.items()]
    require_filled(*lists)
    columns = zip(LAYOUT_ROLES["groups"], lists, strict=True)
    return Source({role: [read_alone(each)] for role, each in columns}, entry.decimal)


def could_be_groups(entry: Entry) -> bool:
    """Whether the box for the labels holds measurements."""
    with suppress(Refusal):
        numbers = read_numbers(groups_from_lists(entry).columns[POSITIVE_SCORES][0])
        return len(np.unique(numbers.values[:1_000])) > 2
    return False


def as_cases(source: Source, roles: Roles) -> Source:
    columns = {role.name: each for role, each in source.columns.items()}
    if POSITIVE_SCORES.name in columns:
        return _groups(
            source, roles, *columns[POSITIVE_SCORES.name], *columns[NEGATIVE_SCORES.name]
        )
    if POSITIVE_COUNT.name not in columns:
        return source
    [rest] = columns.get(TOTAL_COUNT.name) or columns[NEGATIVE_COUNT.name]
    [positive] = columns[POSITIVE_COUNT.name]
    return _bands(source, roles, positive, rest, TOTAL_COUNT.name in columns)


def _groups(source: Source, roles: Roles, positive: Column, negative: Column) -> Source:
    """The shorter column just ends, and so has no missing values there."""
    [score], names = of_kind(roles, *DIRECTED), _class_names(source, positive, negative)
    is_case = [np.logical_or.accumulate(is_filled(c)[::-1])[::-1] for c in (positive, negative)]
    if source.table and not (is_filled(positive) | is_filled(negative)).all():
        is_gap = source.table.find_empty_rows()
        is_gap = is_gap if source.is_aside is None else is_gap | source.is_aside
        is_case = [
            each & (is_filled(c) | ~is_gap)
            for each, c in zip(is_case, (positive, negative), strict=True)
        ]
    source = source.noting(Remark("group_columns", names))
    return _with_labels(source, roles, {score: [stacked(positive, negative)]}, names, is_case)


def _bands(source: Source, roles: Roles, positive: Column, rest: Column, is_total: bool) -> Source:
    positives, others = (as_counts(source.numbers(column)) for column in (positive, rest))
    if is_total and (others < positives).any():
        raise rest.refuse("not_a_count", int((others < positives).argmax()), variant="total")
    negatives = others - positives if is_total else others
    counts = Column(positive.field, pl.Series(np.append(positives, negatives), nan_to_null=True))
    columns = {
        role: [replace(stacked(c, c), name=c.name, title=c.title) for c in source.columns[role]]
        for role in roles
        if role in source.columns
    }
    is_band = np.logical_or.reduce([is_filled(column) for column in source.all_columns])
    names = ("1", "0") if is_total else _class_names(source, positive, rest)
    headings = (str(positive.name), str(rest.name))
    source = source.noting(Remark("band_totals" if is_total else "band_counts", headings))
    return _with_labels(source, roles, columns | {FREQUENCIES: [counts]}, names, [is_band] * 2)


def _class_names(source: Source, positive: Column, negative: Column) -> tuple[str, str]:
    """The headings, if they can be told apart as classes."""
    first, second = ((column.name or "")[:100].strip() for column in (positive, negative))
    are_names = source.origin != "bare_table" and is_word(first) and is_word(second)
    return (first, second) if are_names and fold(first) != fold(second) else ("1", "0")


def _with_labels(
    source: Source,
    roles: Roles,
    columns: dict[Role, list[Column]],
    names: tuple[str, str],
    is_case: list[Flags],
) -> Source:
    [outcome], is_aside = of_kind(roles, Kind.OUTCOME), ~np.concatenate(is_case)
    codes = pl.Series(np.repeat(np.array([0, 1], np.uint8), [len(each) for each in is_case]))
    cells = pl.select(pl.when(~pl.Series(is_aside)).then(codes)).to_series()
    field = source.all_columns[0].field
    labels = Column(field, cells, first_row=None, value_labels={"0": names[0], "1": names[1]})
    return replace(
        source,
        columns={outcome: [labels], **columns},
        extras={name: replace(stacked(c, c), name=c.name) for name, c in source.extras.items()},
        is_aside=is_aside,
        made_positive=names[0],
    )
