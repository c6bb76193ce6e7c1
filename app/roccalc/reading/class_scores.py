"""A column of scores for each class, matched by its heading or assigned by hand."""

import re
from collections.abc import Collection, Sequence

from roccalc.data.names import fold, in_natural_order
from roccalc.errors import Problem, Refusal
from roccalc.reading import headings
from roccalc.reading.choices import Choices
from roccalc.reading.labels import Classes, require_both_classes
from roccalc.reading.likeness import columns_for_class, patterns_around
from roccalc.reading.tables import Table


def find_class_scores(
    table: Table,
    labels: Classes,
    taken: Collection[str | None],
    given: Sequence[str],
    choices: Choices,
) -> dict[str, str]:
    """The headings by the name of their class, in the classes' natural order."""
    require_both_classes(labels, range(len(labels.keys)))
    classes = in_natural_order(labels.names)
    assigned, listed = _assigned(table, labels, given)
    free = [n for n in listed or table.samples if n not in taken and n not in assigned.values()]
    found = _by_headings([name for name in classes if name not in assigned], free, labels)
    if len(listed) == len(classes) and not found:
        found = dict(zip(classes, listed, strict=True))
    choices.class_columns = {name: (found | assigned).get(name) for name in classes}
    columns = [*choices.class_columns.values()]
    for name, column in choices.class_columns.items():
        if column is None or column in taken or columns.count(column) > 1:
            first_row = labels.first_index(labels.names.index(name))
            raise labels.column.refuse("no_column_for_class", first_row)
    return {name: str(column) for name, column in choices.class_columns.items()}


def _assigned(
    table: Table, labels: Classes, given: Sequence[str]
) -> tuple[dict[str, str], list[str]]:
    """Entries of the form class=heading, and those that are a heading alone."""
    assigned, listed = {}, []
    for entry in given:
        if heading := table.find(entry):
            listed.append(heading)
            continue
        parts = ((entry[: sign.start()], entry[sign.end() :]) for sign in re.finditer("=", entry))
        pairs = ((labels.find(name), table.find(heading)) for name, heading in parts)
        name, heading = next((pair for pair in pairs if pair[1]), (None, None))
        if heading is None:
            raise Refusal(Problem("unknown_column", {"value": entry}, field="class_columns"))
        if name:  # a class that these data lack needs no column
            assigned[name] = heading
    return assigned, listed


def _by_headings(classes: list[str], free: list[str], labels: Classes) -> dict[str, str]:
    """Best by one pattern that all their headings share, such as prob_class_… or …_prob."""
    by_pattern: dict[tuple[str, str], dict[str, str]] = {}
    for name in classes:
        for key in labels.spellings_of(name):
            for heading in free:
                for pattern in patterns_around(key, heading):
                    by_pattern.setdefault(pattern, {})[name] = heading
    whole = {p: found for p, found in by_pattern.items() if len({*found.values()}) == len(classes)}
    likely = [p for p in whole if p == ("", "")] or [
        p for p in whole if headings.names_scores(" ".join(p))
    ]
    if len(patterns := likely or list(whole)) == 1:
        return whole[patterns[0]]
    matches = {name: columns_for_class(fold(name), free) for name in classes}
    return {name: found[0] for name, found in matches.items() if len(found) == 1}
