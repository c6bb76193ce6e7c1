"""What a column could be, going by its heading and its first cells."""

import re
from itertools import pairwise

from roccalc import limits
from roccalc.data.names import fold
from roccalc.data.roles import TRUTH, Kind, Role, Roles, of_kind
from roccalc.reading.cells import names_case_number
from roccalc.reading.labels import class_keys, plain_positive
from roccalc.reading.layout import is_mostly_numeric
from roccalc.reading.tables import Table

# Folded words in headings.
LABEL_WORDS = re.compile(
    r"label|class|outcome|status|target|truth|true|actual|event|diagnos|response|default|gold"
    r"|referen|^y$|etiket|sinif|sonuç|durum|tani|gerçek|klasse|ergebnis|befund|wahr\b|tatsächlich"
)
PREDICTION_WORDS = re.compile(r"pred|guess|called|hat$|tahmin|vorher|prognos")
SCORE_WORDS = re.compile(
    r"score|prob|pred|risk|marker|value|rating|grade|point|^pd?$"
    r"|puan|skor|olasilik|tahmin|değer|ölçüm|wert|punkte|wahrscheinlich"
)


def values_of(cells: list[str]) -> set[str]:
    return class_keys({fold(cell) for cell in set(cells)})


def holds_words(table: Table, name: str) -> bool:
    cells = table.samples[name]
    return not is_mostly_numeric(cells) and bool(values_of(cells))


def could_be_scores(table: Table, name: str) -> bool:
    return not holds_words(table, name) and not _is_case_number(table, name)


def is_named_prediction(name: str) -> bool:
    return bool(PREDICTION_WORDS.search(fold(name)))


def heads(name: str, role: Role) -> bool:
    letters = "".join(filter(str.isalpha, fold(name)))
    return any(
        letters == stem or (len(stem) > 2 and letters.startswith(stem)) for stem in role.headings
    )


def columns_for_class(key: str, names: list[str]) -> list[str]:
    """Headed by the class itself, or else by one word and then the class: p_cat, P(cat), X1."""
    joint = r"[\W_]*" if key.isdigit() else r"[\W_]+"
    prefixed = re.compile(rf"\W?[^\W\d_]+{joint}{re.escape(key)}\W?")
    exact = [name for name in names if fold(name) == key]
    return exact or [name for name in names if prefixed.fullmatch(fold(name))]


def likely_scores(table: Table, names: list[str]) -> list[str]:
    """Those named like scores if any are, and no column of two values where others have more."""
    ranks = {name: _to_scores(table, name) for name in names if could_be_scores(table, name)}
    return [name for name in ranks if ranks[name] == max(ranks.values())]


def to_role(table: Table, name: str, role: Role, roles: Roles) -> tuple[int, ...]:
    """For sorting suggestions: the higher, the likelier."""
    if role.headings:
        is_anothers = any(heads(name, other) for other in roles if other != role)
        return heads(name, role), not is_anothers, not holds_words(table, name)
    if role.kind in TRUTH:
        is_scored = to_scored_classes(table, name) if of_kind(roles, Kind.CLASS_SCORES) else ()
        return *is_scored, *_to_labels(table, name)
    if role.kind is Kind.PREDICTED_CLASSES:
        return _to_predictions(table, name)
    if role.kind in (Kind.NAMES, Kind.GROUPS):
        return (holds_words(table, name),)
    return _to_scores(table, name)


def to_scored_classes(table: Table, name: str) -> tuple[int, int]:
    """Whether the other headings name most of this column's values, and how many they name."""
    values = values_of(table.samples[name])
    others = [other for other in table.samples if other != name]
    few = values if len(values) <= limits.in_force(limits.CLASSES) else ()
    named = sum(bool(columns_for_class(value, others)) for value in few)
    return 2 * named > len(values), named


def _to_labels(table: Table, name: str) -> tuple[int, ...]:
    """Of equally likely columns, the outcome tends to stand last."""
    values = values_of(table.samples[name])
    is_named_so = bool(LABEL_WORDS.search(fold(name))) and not is_named_prediction(name)
    is_plain = bool(plain_positive(values))
    return len(values) <= 2, is_named_so, is_plain, -abs(len(values) - 2), table.positions[name]


def _to_predictions(table: Table, name: str) -> tuple[int, ...]:
    return is_named_prediction(name), -len(values_of(table.samples[name]))


def _to_scores(table: Table, name: str) -> tuple[int, ...]:
    has_many_values = len(set(table.samples[name])) > 2
    return could_be_scores(table, name), has_many_values, bool(SCORE_WORDS.search(fold(name)))


def _is_case_number(table: Table, name: str) -> bool:
    keys = [fold(cell) for cell in table.samples[name]]
    are_whole = all(key.isdecimal() and len(key) < 19 for key in keys)
    counts_up = are_whole and all(int(b) == int(a) + 1 for a, b in pairwise(keys))
    if not table.has_headings:
        return counts_up and keys[0] == "0" and table.positions[name] == 0
    if SCORE_WORDS.search(fold(name)) and not fold(name).endswith("id"):
        return False
    return counts_up or (names_case_number(name) and not any("." in key for key in keys))
