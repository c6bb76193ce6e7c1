"""What a single cell looks like. These tests serve samples and distinct values, never every row."""

import re
from typing import Literal

from roccalc.data.names import LONGEST_CELL, MINUS_SIGNS, fold
from roccalc.data.numerals import has_either_mark

Mark = Literal["point", "comma"]

SPACES = " \u00a0\u202f\u2009"
# Besides the point or the comma, these can stand between thousands.
GROUPING = SPACES + "'’"

NUMBER = (
    rf"^[%{SPACES}]*[+{MINUS_SIGNS}-]?%?"
    rf"(?:(?:[1-9][0-9]{{0,2}}(?:[.,{GROUPING}][0-9]{{3}})+|[0-9]+)(?:[.,][0-9]*)?|[.,][0-9]+)"
    rf"(?:[eE][+{MINUS_SIGNS}-]?[0-9]+)?[%{SPACES}]*$"
)
# What a print that was cut short has in place of the rest.
ELLIPSES = {"...", "..", "…", "⋮"}

MISSING_WORDS = {"", ".", "-", "—", "?", "na", "n/a", "<na>", "nan", "null", "none"}
# As Excel writes them in English, Turkish and German.
SPREADSHEET_ERRORS = {
    *("#n/a", "#null!", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#spill!", "#calc!"),
    *("#yok", "#boş!", "#sayi/0!", "#bölü/0!", "#değer!", "#başv!", "#ad?", "#sayi!", "#taşma!"),
    *("#nv", "#wert!", "#bezug!", "#zahl!", "#überlauf!", "#kalk!"),
}

# A heading in every laboratory, though in capitals it means a missing value.
SODIUM = "Na"
ANSWER_WORDS = {
    "yes",
    "no",
    "true",
    "false",
    "evet",
    "hayir",
    "doğru",
    "yanliş",
    "ja",
    "nein",
    "wahr",
    "falsch",
}

_names_case_number = re.compile(
    r"(^|[\W_])(id|no|nr|num|number|index|idx|row|obs|sira|protokol|mrn|tckn|seqn)($|[\W_])"
    r"|(id|nr\.?|nummer|numarasi|(patient|subject|case|hasta|dosya)no)$"
    r"|^(#|patient|subject|case|proband|fall|hasta|denek|olgu|vaka|zeile)$"
).search
_is_number = re.compile(NUMBER).match
_is_stata_gap = re.compile(r"\.[a-z]").fullmatch
_has_word = re.compile(r"[^\W\d_]").search


def is_missing(cell: str) -> bool:
    key = fold(cell)
    return key in MISSING_WORDS or key in SPREADSHEET_ERRORS or bool(_is_stata_gap(key))


def is_number(cell: str) -> bool:
    """Whether the cell has the shape of a number, with either decimal mark."""
    return len(cell) <= LONGEST_CELL and _is_number(cell) is not None


def is_word(cell: str) -> bool:
    """Whether the cell could be a heading: letters that are no value, gap or mistyped number."""
    if is_number(cell) or not _has_word(cell) or is_missing(cell):
        return False
    if re.fullmatch(r"\d[\d.,]*[OolI][\d.,OolI]*", cell):  # a letter in place of a digit
        return False
    return not re.match(r"[<>≤≥=]|[+-]?inf(inity)?$|\w{0,2}[.,]\d\w*$", fold(cell))


def could_head_a_column(cell: str) -> bool:
    """Stricter than `is_word`, for a row that may be data: neither "yes" nor "n.d." is one."""
    return is_word(cell) and "." not in cell and fold(cell) not in ANSWER_WORDS


def names_case_number(heading: str) -> bool:
    return _names_case_number(fold(heading)) is not None


def decimal_mark_shown(cell: str) -> Mark | None:
    """The decimal mark that this cell proves, if it proves one."""
    last = max(cell.rfind("."), cell.rfind(","))
    if last < 0 or not is_number(cell) or has_either_mark(cell):
        return None
    is_repeated = cell.count(cell[last]) > 1
    return "point" if (cell[last] == ".") != is_repeated else "comma"
