"""What a column could be, going by its heading and its first cells."""

import re
from itertools import pairwise

from roccalc import limits
from roccalc.data.names import fold, is_plain_number
from roccalc.data.roles import TRUTH, Kind, Role, Roles, of_kind
from roccalc.reading import headings, scales
from roccalc.reading.cells import is_number, names_case_number
from roccalc.reading.labels import class_keys, is_plainly_positive, plain_positive
from roccalc.reading.layout import is_mostly_numeric
from roccalc.reading.tables import Table

VAGUE_HEADINGS = ("grade", "derece")


def values_of(cells: list[str]) -> set[str]:
    return class_keys({fold(cell) for cell in set(cells)})


def count_values(cells: list[str], up_to: int) -> int:
    """The first few cells mostly settle it, which spares folding a hundred scores."""
    if len(values_of(cells[: 2 * up_to])) > up_to:
        return up_to
    return min(len(values_of(cells)), up_to)


def holds_words(table: Table, name: str) -> bool:
    cells = table.samples[name]
    return not is_mostly_numeric(cells) and bool(values_of(cells))


def holds_two_values(table: Table, name: str) -> bool:
    return count_values(table.samples[name], up_to=3) <= 2


def holds_scale(table: Table, name: str) -> bool:
    """Such as low, medium and high. Two words are more likely the classes."""
    values = values_of(table.samples[name])
    return 2 < len(values) <= scales.MOST_WORDS and scales.known_ranks(values) is not None


def could_be_scores(table: Table, name: str) -> bool:
    return (
        holds_scale(table, name) if holds_words(table, name) else not _is_case_number(table, name)
    )


def heads(name: str, role: Role) -> bool:
    letters = "".join(filter(str.isalpha, fold(name)))
    return any(
        letters == stem or (len(stem) > 2 and letters.startswith(stem)) for stem in role.headings
    )


def names_subsets(table: Table, name: str, role: Role, roles: Roles) -> bool:
    """A fold change is no fold. A mere "grade" is as often a tumour's, except beside counts."""
    if not heads(name, role) or (fold(name) in VAGUE_HEADINGS and not of_kind(roles, Kind.COUNTS)):
        return False
    return holds_words(table, name) or all(map(str.isdecimal, values_of(table.samples[name])))


def columns_for_class(key: str, names: list[str]) -> list[str]:
    """Headed by the class itself, or else by one word and then the class: p_cat, P(cat), X1."""
    joint = r"[\W_]*" if key.isdigit() else r"[\W_]+"
    prefixed = re.compile(rf"\W?[^\W\d_]+{joint}{re.escape(key)}\W?")
    exact = [name for name in names if fold(name) == key]
    return exact or [name for name in names if prefixed.fullmatch(fold(name))]


def patterns_around(key: str, heading: str) -> list[tuple[str, str]]:
    """What stands before and after a folded class, wherever a heading has it as a whole word."""
    own = r"[\d.-]" if key.isdigit() else r"[^\W_]"
    word = r"[\W_]".join(map(re.escape, re.split(r"(?<=\w)[ _.-](?=[^\W\d])", key)))
    text = fold(heading)
    found = re.finditer(rf"(?:(?<!{own})|(?<=[^\W\d][.-])){word}(?![^\W_])", text)
    return [(text[: each.start()], text[each.end() :]) for each in found]


def likely_scores(table: Table, names: list[str]) -> list[str]:
    """Those named like scores if any are, and no column of two values where others have more."""
    ranks = {name: _to_scores(table, name) for name in names if could_be_scores(table, name)}
    return [name for name in ranks if ranks[name] == max(ranks.values())]


def likely_tests(table: Table, names: list[str]) -> list[str]:
    """Those that hold a known pair, such as yes and no, or else any two values."""
    pairs = {name: values_of(table.samples[name]) for name in names}
    pairs = {name: values for name, values in pairs.items() if 0 < len(values) <= 2}
    plain = [n for n, values in pairs.items() if None not in map(is_plainly_positive, values)]
    return plain if len(plain) > 1 else list(pairs)


def to_role(table: Table, name: str, role: Role, roles: Roles) -> tuple[int, ...]:
    """For sorting suggestions: the higher, the likelier."""
    if role.headings:
        is_anothers = any(heads(name, other) for other in roles if other != role)
        return heads(name, role), not is_anothers, not holds_words(table, name)
    if role.kind in TRUTH:
        is_scored = to_scored_classes(table, name) if of_kind(roles, Kind.CLASS_SCORES) else ()
        # Of equally likely columns an outcome tends to stand last, but before its prediction.
        place = table.positions[name] * (-1 if of_kind(roles, Kind.PREDICTED_CLASSES) else 1)
        return not headings.names_prediction(name), *is_scored, *_to_labels(table, name), place
    if role.kind is Kind.PREDICTED_CLASSES:
        return _to_predictions(table, name)
    if role.kind in (Kind.NAMES, Kind.GROUPS):
        return (holds_words(table, name),)
    are_scores, has_many_values, is_named_so = _to_scores(table, name)
    is_in_range = role.kind is not Kind.PROBABILITIES or could_be_probabilities(table, name)
    return are_scores, has_many_values, is_in_range, is_named_so


def could_be_probabilities(table: Table, name: str) -> bool:
    values = values_of(table.samples[name])
    return all(0 <= float(value) <= 1 for value in values if is_plain_number(value))


def to_scored_classes(table: Table, name: str) -> tuple[int, int]:
    """Whether the other headings name most of this column's values, and how many they name."""
    values = values_of(table.samples[name])
    others = [other for other in table.samples if other != name]
    few = values if len(values) <= limits.in_force(limits.CLASSES) else ()
    folded = [fold(other) for other in others] if few else []
    starts = {value: re.split("[ _.-]", value)[0] for value in few}  # spares most of the searching
    named = sum(any(starts[v] in o and patterns_around(v, o) for o in folded) for v in few)
    return 2 * named > len(values), named


def _to_labels(table: Table, name: str) -> tuple[int, ...]:
    values = values_of(table.samples[name])
    is_named_so = headings.names_reference_standard(name), headings.names_labels(name)
    return len(values) <= 2, *is_named_so, bool(plain_positive(values)), -abs(len(values) - 2)


def _to_predictions(table: Table, name: str) -> tuple[int, ...]:
    return headings.names_prediction(name), -len(values_of(table.samples[name]))


def _to_scores(table: Table, name: str) -> tuple[int, ...]:
    has_many_values = len(set(table.samples[name])) > 2
    return could_be_scores(table, name), has_many_values, headings.names_scores(name)


def _is_case_number(table: Table, name: str) -> bool:
    """Whatever summary rows or notes may have put among the numbers."""
    keys = []
    for key in (fold(cell) for cell in table.samples[name] if is_number(cell) or not cell):
        if "." in key:
            return False
        keys.append(key)
    keys = keys or [""]
    are_whole = all(key.isdecimal() and len(key) < 19 for key in keys)
    counts_up = are_whole and all(int(b) == int(a) + 1 for a, b in pairwise(keys))
    if not table.has_headings:
        return counts_up and keys[0] == "0" and table.positions[name] == 0
    if headings.names_scores(name) and not fold(name).endswith("id"):
        return False
    return counts_up or names_case_number(name)
