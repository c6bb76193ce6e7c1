"""What a column could be, going by its heading and its first cells."""

import re
from itertools import pairwise

from roccalc.reading.cells import fold, names_case_number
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


def likeness_to_labels(table: Table, name: str) -> tuple[int, ...]:
    """For sorting suggestions; of equally likely columns, the outcome tends to stand last."""
    values = values_of(table.samples[name])
    is_named_so = bool(LABEL_WORDS.search(fold(name))) and not is_named_prediction(name)
    is_plain = bool(plain_positive(values))
    return len(values) <= 2, is_named_so, is_plain, -abs(len(values) - 2), table.positions[name]


def likeness_to_predictions(table: Table, name: str) -> tuple[int, ...]:
    return is_named_prediction(name), -len(values_of(table.samples[name]))


def likeness_to_scores(table: Table, name: str) -> tuple[int, ...]:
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
