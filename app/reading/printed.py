"""Lists as Python, NumPy, pandas and R print them, to their bare values."""

import re

import polars as pl

from app.problems import Problem, Refusal

# An optional assignment, an optional function such as `c` or `np.array`, then a bracket.
OPENING = re.compile(r"\s*+(?:[\w.]{1,60}+ *+(?:<-|=)\s*+)?(?:[A-Za-z.]{1,20}+(?=\())?[\[({]")
R_INDEX = re.compile(r"\s*+\[1\]\s++(?=[^\s\[,])")
PANDAS_FOOTER = re.compile(r"\n(?:Name: [^\n]*, )?(?:Length: \d+, )?dtype: \S+\s*$")
KEYWORD_ARGUMENTS = re.compile(r"(?<=\]),\s*\w+=.*$", re.DOTALL)
# The wrappers of NumPy's scalars, and the suffixes in `np.True_` and R's `1L`.
SCALAR_WRAPPERS = r"np\.\w+\(|np\."
SCALAR_SUFFIXES = r"(True|False)_|([0-9])L\b"
CUT_SHORT = ("...", "…", "[ reached ")
TAIL = 300


def is_printed(text: str) -> bool:
    """Whether the text is a program's list. A heading such as "Score(%)" above a column is not."""
    if R_INDEX.match(text) or PANDAS_FOOTER.search(text[-TAIL:]):
        return True
    return bool(OPENING.match(text)) and text[-TAIL:].rstrip("; \n\t").endswith(tuple("])}"))


def refuse_if_cut_short(text: str, field: str) -> None:
    if any(sign in text for sign in CUT_SHORT):
        raise Refusal(Problem("cut_short", field=field))


def bare_values(text: str) -> str:
    """The values of a printed list on one line, or on one line each where the print has that."""
    head, tail = text[:-TAIL], text[-TAIL:]
    if PANDAS_FOOTER.search(tail):
        return _without(r"(?m)^\S+ +", head + PANDAS_FOOTER.sub("", tail)).strip()
    if R_INDEX.match(text):
        text = _without(r"(?m)^\s*(\[\d+\]|(\d+ )?Levels:.*)", text)
    elif opening := OPENING.match(text):
        text = (head + KEYWORD_ARGUMENTS.sub("", tail))[opening.end() :].rstrip("; \n\t")[:-1]
    if "np." in text or "L" in text:
        text = _without(SCALAR_SUFFIXES, _without(SCALAR_WRAPPERS, text), keep="${1}${2}")
    if "'" in text or '"' in text:
        values = pl.Series([text]).str.extract_all(r""""[^"]*"|'[^']*'|[^\s,;()\[\]]+""")
        return str(values.list.join("\n").item())
    for character in "[]()\n\t":
        text = text.replace(character, " ")
    return text


def _without(pattern: str, text: str, keep: str = "") -> str:
    """Polars' regular expressions take linear time, whatever the text."""
    return str(pl.Series([text]).str.replace_all(pattern, keep).item())
