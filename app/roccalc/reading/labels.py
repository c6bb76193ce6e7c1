"""A column of cells, to classes, and which of two classes is the positive one."""

import unicodedata
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from roccalc import limits
from roccalc.data.dataset import MISSING
from roccalc.data.names import fold, tidy
from roccalc.errors import Answer, Message, Problem, Refusal, ask
from roccalc.reading.cells import ELLIPSES, is_missing, is_number
from roccalc.reading.column import Column

# More distinct cells than the classes could have are scores or names, whatever their spelling.
SPELLINGS_OF_A_CLASS, MOST_SPELLINGS = 5, 2_000
FIRST_CELLS = 250

# Positive words, then the negative words that each of them may stand beside. Without accents.
PLAIN_PAIRS = (
    ("1", "0 -1"),
    ("+", "-"),
    ("true t dogru wahr", "false f yanlis falsch"),
    ("yes y evet ja j", "no n hayir nein"),
    ("positive pos pozitif poz positiv", "negative neg negatif negativ"),
    ("present var vorhanden", "absent yok"),
    (
        "case diseased disease sick hasta vaka olgu fall krank erkrankt",
        "control healthy kontrol saglam saglikli kontrolle gesund",
    ),
)


@dataclass(frozen=True)
class Classes:
    """Each row's index into `keys` and `names`, or MISSING. A name is the first spelling seen."""

    column: Column
    codes: NDArray[np.int16]
    keys: list[str]
    names: list[str]

    @property
    def is_present(self) -> NDArray[np.bool_]:
        return np.not_equal(self.codes, MISSING)

    def size(self, code: int) -> int:
        return int(np.count_nonzero(self.codes == code))

    def first_index(self, code: int) -> int:
        return int(np.argmax(self.codes == code))

    def only(self, names: list[str]) -> "Classes":
        """The other classes become gaps."""
        if len(names) == len(self.names):
            return self
        kept = list(map(self.names.index, names))
        new_codes = np.full(len(self.keys) + 1, MISSING, dtype=np.int16)
        new_codes[kept] = range(len(kept))
        return Classes(self.column, new_codes[self.codes], [self.keys[c] for c in kept], names)


def read_classes(*columns: Column) -> list[Classes]:
    """Several columns share one set of classes, as labels and predictions must."""
    found = [_rows_by_spelling(column) for column in columns]
    keys = {spelling: fold(spelling) for each in found for spelling in each}
    real = class_keys(set(keys.values()))
    names: dict[str, str] = {}
    for spelling, key in keys.items():
        if key in real:
            names.setdefault(key, key if is_number(key) else tidy(spelling))

    read = []
    for column, own in zip(columns, found, strict=True):
        codes = np.full(len(column), MISSING, dtype=np.int16)
        for spelling, rows in own.items():
            if keys[spelling] in real:
                codes += rows.to_numpy() * np.int16(list(names).index(keys[spelling]) - MISSING)
        read.append(Classes(column, codes, list(names), list(names.values())))
    return read


def _rows_by_spelling(column: Column) -> dict[str, pl.Series]:
    """In order of appearance. The first cells usually show all, which saves hashing the rest."""
    cells = column.as_text() if column.numbers is not None or column.read_text else column.cells
    rows = {each: cells.eq_missing(each) for each in dict.fromkeys(cells[:FIRST_CELLS].to_list())}
    if sum(int(each.sum()) for each in rows.values()) < len(cells):
        spellings = cells.unique(maintain_order=True)
        if len(spellings) > min(
            SPELLINGS_OF_A_CLASS * limits.in_force(limits.CLASSES), MOST_SPELLINGS
        ):
            third = cells.index_of(spellings.drop_nulls()[2]) or 0
            raise column.refuse(
                "too_many_classes", third, {"count": len(spellings)}, variant="many"
            )
        rows |= {each: cells.eq_missing(each) for each in spellings if each not in rows}
    rows.pop(None, None)

    for spelling, where in rows.items():
        if len(str(spelling)) > limits.NAME_CHARACTERS or str(spelling).strip() in ELLIPSES:
            raise column.refuse(
                "too_large", where.arg_max() or 0, {"limit": limits.NAME_CHARACTERS}, "label"
            )
    return {str(spelling): where for spelling, where in rows.items()}


def class_keys(keys: Collection[str]) -> set[str]:
    """Those of a column's folded cells that name a class, and not a gap."""
    real = {key for key in keys if not is_missing(key)}
    if "+" in real and "-" in keys:
        real.add("-")
    beside_words = any(not is_number(key) for key in real)
    if "none" in keys and beside_words and not plain_positive(real):
        real.add("none")
    return real


def plain_positive(keys: Collection[str]) -> str | None:
    """The positive one of two folded labels, where their meaning leaves no doubt."""
    if len(keys) != 2:
        return None
    first, second = keys
    for one, other in ((first, second), (second, first)):
        for positives, negatives in PLAIN_PAIRS:
            if _unaccented(one) in positives.split() and _unaccented(other) in negatives.split():
                return one
    return None


def positive_code(classes: Classes, positive: str | None) -> int:
    """The code of the positive class, after making sure that there are exactly two."""
    if len(classes.keys) > 2:
        raise _third_class(classes)
    require_both_classes(classes, range(len(classes.keys)))
    key = plain_positive(classes.keys) if positive is None else fold(positive)
    if key in classes.keys:
        return classes.keys.index(key)
    answers = tuple(
        Answer("positive", name, Message("class", {"value": name, "count": classes.size(code)}))
        for code, name in sorted(enumerate(classes.names), key=lambda item: classes.keys[item[0]])
    )
    raise Refusal(ask("choose_positive", classes.column.field, answers))


def require_both_classes(classes: Classes, codes_left: Collection[int]) -> None:
    field, name = classes.column.field, classes.column.name
    if not codes_left:
        raise Refusal(Problem("empty", variant="all_missing", field=field, column=name))
    if len(codes_left) == 1:
        value = classes.names[next(iter(codes_left))]
        raise Refusal(Problem("one_class", {"value": value}, field=field, column=name))


def _third_class(classes: Classes) -> Refusal:
    """Names the rarest value, and of equally rare ones the last to appear."""
    by_size = sorted(range(len(classes.keys)), key=classes.size, reverse=True)
    common = {"first": classes.names[by_size[0]], "second": classes.names[by_size[1]]}
    return classes.column.refuse("too_many_classes", classes.first_index(by_size[-1]), common)


def _unaccented(key: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", key) if not unicodedata.combining(c))
