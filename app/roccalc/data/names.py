"""The names of classes and columns: how they are shown, compared and ordered."""

import math
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

# No label, heading or number is longer, so no more of an endless cell is looked at.
LONGEST_CELL = 1_000
QUOTES = "\"'“”„‘’‚«»"
MINUS_SIGNS = "−–‐‑"

is_plain_number = re.compile(
    r"[+-]?([0-9]{1,15}([.,][0-9]{0,18})?|[.,][0-9]{1,18})(e[+-]?[0-9]{1,2})?"
).fullmatch
is_limit = re.compile(r"[<>≤≥]").match
_FOLDED = str.maketrans("İı" + MINUS_SIGNS, "ii" + "-" * len(MINUS_SIGNS))
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\ufeff\ufffe\uffff]")
# Brackets at the end of a heading hold all sorts of things, so only these count as a unit.
_UNIT = re.compile(
    r"[(\[]([^()\[\]]{0,10}/(?:[dmµμunk]?[lg]|m?m[²³23]|m?mol|min|dk|[sh]|hpf)\b[^()\[\]]{0,14}"
    r"|%|‰|°[cf]|mm ?hg|kpa|bpm|fl|(?-i:[kmµμnp]?g|[cmµμ]?m[²³23]?|[dm]?[lL]|m?s|min|h)"
    r"|(?:year|month|week|day|hour|point)s|jahre|monate|wochen|tage|stunden|punkte"
    r"|yıl|ay|hafta|gün|saat|puan)[)\]]$",
    re.IGNORECASE,
)


def unit_in(heading: str) -> str:
    """Such as "mg/l" in "CRP (mg/l)"."""
    found = _UNIT.search(heading)
    return found[1] if found else ""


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


def in_natural_order(names: Iterable[str]) -> list[str]:
    """Numbers by size, then words by their letters."""

    def place(name: str) -> tuple[float, str]:
        key = fold(name)
        return (float(key) if is_plain_number(key) else math.inf), key

    return sorted(names, key=place)
