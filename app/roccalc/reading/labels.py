"""A column of cells, to classes, and which of two classes is the positive one."""

import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from roccalc import limits
from roccalc.data.dataset import MISSING, Codes
from roccalc.data.names import fold, in_natural_order, tidy
from roccalc.errors import Answer, Message, Problem, Refusal, ask
from roccalc.reading.cells import is_missing, is_number
from roccalc.reading.column import Column
from roccalc.reading.spellings import find_spellings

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
    """Each row's index into `keys` and `names`, or MISSING. A name is the first spelling seen.

    `aliases` lead from other folded spellings, such as the codes of value labels, to keys.
    """

    column: Column
    codes: NDArray[np.int16]
    keys: list[str]
    names: list[str]
    aliases: Mapping[str, str] = field(default_factory=dict)

    @property
    def is_present(self) -> NDArray[np.bool_]:
        return np.not_equal(self.codes, MISSING)

    @property
    def sizes(self) -> dict[str, int]:
        """How many rows each class has, in their natural order."""
        return {name: self.size(self.names.index(name)) for name in in_natural_order(self.names)}

    @property
    def in_use(self) -> "Classes":
        """Without the classes that only another column has."""
        return self.only([name for code, name in enumerate(self.names) if self.size(code)])

    @property
    def plain_positive(self) -> str | None:
        """Its key. Value labels that are no known pair leave it to their codes."""
        codes = [code for code, key in self.aliases.items() if key in self.keys]
        return plain_positive(self.keys) or self.aliases.get(plain_positive(codes) or "")

    def find(self, given: str) -> str | None:
        """The name of the class that the visitor means."""
        key = fold(given) if fold(given) in self.keys else self.aliases.get(fold(given))
        return self.names[self.keys.index(key)] if key in self.keys else None

    def spellings_of(self, name: str) -> list[str]:
        return [fold(name), *(code for code, key in self.aliases.items() if key == fold(name))]

    def is_among(self, names: Collection[str]) -> NDArray[np.bool_]:
        return np.array([*(name in names for name in self.names), False])[self.codes]

    def size(self, code: int) -> int:
        return int(np.count_nonzero(self.codes == code))

    def first_index(self, code: int) -> int:
        return int(np.argmax(self.codes == code))

    def only(self, names: list[str]) -> "Classes":
        """The other classes become gaps."""
        if len(names) == len(self.names):
            return self
        new_codes = [names.index(name) if name in names else MISSING for name in self.names]
        keys = [self.keys[self.names.index(name)] for name in names]
        return replace(self, codes=recoded(self.codes, new_codes), keys=keys, names=names)


def read_classes(*columns: Column) -> list[Classes]:
    """Several columns share one set of classes, as labels and predictions must."""
    value_labels = {code: label for c in columns[::-1] for code, label in c.value_labels.items()}
    columns = tuple(
        replace(c, value_labels=value_labels) if value_labels and not c.value_labels else c
        for c in columns
    )
    found = list(map(find_spellings, columns))
    aliases: dict[str, str] = {}
    shown: dict[str, str] = {}
    keys: list[list[str]] = []
    for column, (spellings, _) in zip(columns, found, strict=True):
        keys.append([])
        for spelling in spellings:
            key = fold(spelling)
            if label := column.value_labels.get(key):  # a code without one keeps its own name
                spelling = label[: limits.NAME_CHARACTERS]
                aliases[key] = fold(spelling)
                key = aliases[key]
            shown.setdefault(key, key if is_number(key) else tidy(spelling))
            keys[-1].append(key)
    real = class_keys(shown)
    names = {key: name for key, name in shown.items() if key in real}
    codes = {key: code for code, key in enumerate(names)}
    return [
        Classes(
            column,
            recoded(indices, [codes.get(key, MISSING) for key in own]),
            list(names),
            list(names.values()),
            aliases,
        )
        for column, own, (_, indices) in zip(columns, keys, found, strict=True)
    ]


def recoded(codes: Codes, new_codes: list[int]) -> Codes:
    """Each code becomes the entry at its place. MISSING stays."""
    if new_codes == list(range(len(new_codes))):
        return codes
    return np.array([*new_codes, MISSING], dtype=np.int16).take(codes)


def class_keys(keys: Collection[str]) -> set[str]:
    """Those of a column's folded cells that name a class, and not a gap."""
    real = {key for key in keys if not is_missing(key)}
    if "-" in keys and any(key.endswith("+") for key in real):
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
            if unaccented(one) in positives.split() and unaccented(other) in negatives.split():
                return one
    return None


def is_plainly_positive(key: str) -> bool | None:
    """For one folded label on its own. None if it is of no known pair."""
    for positives, negatives in PLAIN_PAIRS:
        if unaccented(key) in f"{positives} {negatives}".split():
            return unaccented(key) in positives.split()
    return None


def positive_code(classes: Classes, positive: str | None) -> int:
    """The code of the positive class, after making sure that there are exactly two."""
    require_no_third_class(classes)
    require_both_classes(classes, range(len(classes.keys)))
    if name := classes.find(positive or classes.plain_positive or ""):
        return classes.names.index(name)
    raise Refusal(ask("choose_positive", classes.column.field, class_answers(classes, "positive")))


def class_answers(classes: Classes, field: str) -> tuple[Answer, ...]:
    return tuple(
        Answer(field, name, Message("class", {"value": name, "count": classes.size(code)}))
        for code, name in sorted(enumerate(classes.names), key=lambda item: classes.keys[item[0]])
    )


def require_both_classes(classes: Classes, codes_left: Collection[int]) -> None:
    field, name = classes.column.field, classes.column.name
    if not codes_left:
        raise Refusal(Problem("empty", variant="all_missing", field=field, column=name))
    if len(codes_left) == 1:
        value = classes.names[next(iter(codes_left))]
        raise Refusal(Problem("one_class", {"value": value}, field=field, column=name))


def require_no_third_class(classes: Classes) -> None:
    """Names the rarest value, and of equally rare ones the last to appear."""
    if len(classes.keys) <= 2:
        return
    by_size = sorted(range(len(classes.keys)), key=classes.size, reverse=True)
    common = {"first": classes.names[by_size[0]], "second": classes.names[by_size[1]]}
    raise classes.column.refuse("too_many_classes", classes.first_index(by_size[-1]), common)


def unaccented(key: str) -> str:
    if key.isascii():
        return key
    return "".join(c for c in unicodedata.normalize("NFD", key) if not unicodedata.combining(c))
