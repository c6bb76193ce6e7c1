"""What a single cell looks like. These tests serve samples and distinct values, never every row."""

import re
import unicodedata
from decimal import Decimal
from typing import Literal

Mark = Literal["point", "comma"]

# No label, heading or number is longer, so no more of an endless cell is looked at.
LONGEST_CELL = 1_000

QUOTES = "\"'“”„‘’‚«»"
MINUS_SIGNS = "−–‐‑"
SPACES = " \u00a0\u202f\u2009"
# Besides the point or the comma, these can stand between thousands.
GROUPING = SPACES + "'’"

NUMBER = (
    rf"^[%{SPACES}]*[+{MINUS_SIGNS}-]?%?"
    rf"(?:(?:[1-9][0-9]{{0,2}}(?:[.,{GROUPING}][0-9]{{3}})+|[0-9]+)(?:[.,][0-9]*)?|[.,][0-9]+)"
    rf"(?:[eE][+{MINUS_SIGNS}-]?[0-9]+)?[%{SPACES}]*$"
)
# One mark, after one to three digits with no leading zero and before exactly three.
EITHER_MARK = r"^[^0-9.,]*[1-9][0-9]{0,2}[.,][0-9]{3}[^0-9.,]*$"

# What a print that was cut short has in place of the rest.
ELLIPSES = {"...", "..", "…", "⋮"}

MISSING_WORDS = {"", ".", "-", "—", "na", "n/a", "<na>", "nan", "null", "none"}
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
_has_either_mark = re.compile(EITHER_MARK).match
is_plain_number = re.compile(
    r"[+-]?([0-9]{1,15}([.,][0-9]{0,18})?|[.,][0-9]{1,18})(e[+-]?[0-9]{1,2})?"
).fullmatch
_has_word = re.compile(r"[^\W\d_]").search
_FOLDED = str.maketrans("İı" + MINUS_SIGNS, "ii" + "-" * len(MINUS_SIGNS))
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\ufeff\ufffe\uffff]")


def tidy(cell: str) -> str:
    """A cell as it is shown: without quotes, control characters or surplus spaces."""
    text = " ".join(_UNPRINTABLE.sub(" ", cell[:LONGEST_CELL]).split())
    is_quoted = len(text) > 1 and text[0] in QUOTES and text[-1] in QUOTES
    return text[1:-1].strip() if is_quoted else text


def fold(cell: str) -> str:
    """What two spellings of one label share. `1`, `1.0`, `1,0` and `+1` all give "1"."""
    text = unicodedata.normalize("NFKC", tidy(cell)).translate(_FOLDED).casefold()
    if is_plain_number(text):
        return f"{(Decimal(text.replace(',', '.')) + 0).normalize():f}"
    return text.replace("i\u0307", "i")


def is_missing(cell: str) -> bool:
    key = fold(cell)
    return key in MISSING_WORDS or key in SPREADSHEET_ERRORS


def is_number(cell: str) -> bool:
    """Whether the cell has the shape of a number, with either decimal mark."""
    return len(cell) <= LONGEST_CELL and _is_number(cell) is not None


def is_word(cell: str) -> bool:
    """Whether the cell could be a heading: letters that are no value, gap or mistyped number."""
    if is_number(cell) or not _has_word(cell) or is_missing(cell):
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
    if last < 0 or not is_number(cell) or _has_either_mark(cell):
        return None
    is_repeated = cell.count(cell[last]) > 1
    return "point" if (cell[last] == ".") != is_repeated else "comma"


def serialize_number(value: float) -> str:
    """Every digit of `value`, with a decimal point that cannot be taken for a thousands mark."""
    text = repr(value + 0.0).removesuffix(".0")
    return text + "0" if _has_either_mark(text) else text
