"""Which of a table's columns hold the labels, the scores and the counts."""

import re
from collections.abc import Mapping
from itertools import pairwise

from app.problems import Problem, Refusal
from app.reading.cells import fold
from app.reading.labels import class_keys, plain_positive
from app.reading.layout import is_mostly_numeric
from app.reading.tables import Table

Picked = dict[str, str | None]

# Folded words in headings. They order the suggestions, and never decide by themselves.
LABEL_WORDS = re.compile(
    r"label|class|outcome|status|target|truth|true|actual|event|diagnos|response|default|^y$"
    r"|etiket|sinif|sonuç|durum|tani|gerçek|klasse|ergebnis|befund|wahr|tatsächlich"
)
SCORE_WORDS = re.compile(
    r"score|prob|pred|risk|marker|value|rating|grade|point|^pd?$"
    r"|puan|skor|olasilik|tahmin|değer|ölçüm|wert|punkte|wahrscheinlich"
)
CASE_NUMBER_WORDS = re.compile(
    r"(^|[^a-zçğöşüä])(id|no|nr|num|number|index|idx|row|obs|sira|protokol)($|[^a-zçğöşüä])"
    r"|(patient|subject|case|fall|customer|kunden?|hasta|row|user)(id|no|nr)$|nummer$|numarasi$"
    r"|^(#|patient|subject|case|proband|fall|hasta|denek|olgu|vaka|zeile)$"
)


def pick_columns(table: Table, given: Mapping[str, str | None]) -> Picked:
    """The names for `label_column`, `score_column` and `count_column`, or else a question."""
    picked = {role: name and table.find(name) for role, name in given.items()}
    unknown = next((name for role, name in given.items() if name and not picked[role]), None)
    named = [name for name in picked.values() if name]
    free = [name for name in table.samples if name not in named]
    open_roles = [role for role in ("label_column", "score_column") if not picked[role]]

    if not unknown and len(set(named)) == len(named):
        if not open_roles:
            return picked
        if len(free) == len(open_roles) and (plain := _plain_choice(table, picked, free)):
            return plain
    raise Refusal(
        Problem(
            "choose_columns",
            {"value": unknown} if unknown else {},
            variant="unknown" if unknown else "twice" if len(set(named)) < len(named) else None,
            field=table.field,
            choices=tuple(table.samples),
            is_question=True,
        ),
        picker=table.picker(_suggestion(table, picked)),
    )


def _plain_choice(table: Table, picked: Picked, free: list[str]) -> Picked | None:
    """Where the remaining columns are exactly those needed, and only one way round makes sense."""
    label = picked["label_column"] or (free[0] if len(free) == 1 else _label_among(table, free))
    score = picked["score_column"] or next(name for name in free if name != label)
    if label is None or not (picked["score_column"] or _could_be_scores(table, score)):
        return None
    return picked | {"label_column": label, "score_column": score}


def _label_among(table: Table, names: list[str]) -> str | None:
    words = [name for name in names if _holds_words(table.samples[name])]
    if words:
        return words[0] if len(words) == 1 else None
    sizes = {name: len(_values(table.samples[name])) for name in names}
    if max(sizes.values()) <= 3:  # sorted rows may not show all values so early
        sizes = {
            name: len(_values(column.as_text().unique().drop_nulls().head(100).to_list()))
            for name, column in zip(names, table.load(names), strict=True)
        }
    fewer, more = sorted(names, key=lambda name: sizes[name])
    # Three values are let through so that a mistyped label is named as such.
    return fewer if sizes[fewer] <= 3 and sizes[more] > max(sizes[fewer], 2) else None


def _could_be_scores(table: Table, name: str) -> bool:
    return not _holds_words(table.samples[name]) and not _is_case_number(table, name)


def _is_case_number(table: Table, name: str) -> bool:
    cells = table.samples[name]
    are_whole = all(cell.isdecimal() and len(cell) < 19 for cell in cells)
    counts_up = are_whole and all(int(b) == int(a) + 1 for a, b in pairwise(cells))
    if not table.has_headings:
        return counts_up and cells[0] == "0" and table.positions[name] == 0
    if SCORE_WORDS.search(fold(name)):
        return False
    has_fractions = any("." in cell or "," in cell for cell in cells)
    return counts_up or (bool(CASE_NUMBER_WORDS.search(fold(name))) and not has_fractions)


def _suggestion(table: Table, picked: Picked) -> Picked:
    def as_labels(name: str) -> tuple[bool, ...]:
        values = _values(table.samples[name])
        is_named_so = bool(LABEL_WORDS.search(fold(name)))
        return len(values) <= 2, is_named_so, bool(plain_positive(values)), len(values) == 2

    def as_scores(name: str) -> tuple[bool, ...]:
        has_many_values = len(set(table.samples[name])) > 2
        return _could_be_scores(table, name), has_many_values, bool(SCORE_WORDS.search(fold(name)))

    suggested = dict(picked)
    for role, rank in (("label_column", as_labels), ("score_column", as_scores)):
        free = [name for name in table.samples if name not in suggested.values()]
        # Of equally likely columns, the outcome tends to stand last and the score first.
        ordered = free[::-1] if role == "label_column" else free
        suggested[role] = suggested[role] or max(ordered, key=rank, default=None)
    return suggested


def _holds_words(cells: list[str]) -> bool:
    return not is_mostly_numeric(cells) and bool(_values(cells))


def _values(cells: list[str]) -> set[str]:
    return class_keys({fold(cell) for cell in set(cells)})
