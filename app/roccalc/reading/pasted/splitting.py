"""A list's text with one value on each line, whatever separated them."""

import re

from roccalc import limits
from roccalc.data.names import fold
from roccalc.reading.cells import is_number, is_word
from roccalc.reading.pasted.separators import Separates
from roccalc.reading.text import readable, replace_before, squeeze_spaces, without_trailing

SAMPLE_BYTES = 2_000
WORD = re.compile(r"[^\s,;=]+")
NO_BREAK_SPACE = "\u00a0"
NO_BREAK_SPACE_BETWEEN_VALUES = re.compile("\u00a0(?!%|[0-9]{3}(?![0-9]))".encode())


def one_value_a_line(text: bytes, separates: Separates) -> bytes:
    """Strong separators first. Empty lines stand for empty cells."""
    heading, text = _split_heading(squeeze_spaces(text))
    text = _attach_percent_signs(text)
    if b"\xa0" in text and separates(_first_lines(text), NO_BREAK_SPACE):
        text = squeeze_spaces(NO_BREAK_SPACE_BETWEEN_VALUES.sub(b" ", text))

    is_first_split, last_split = True, ""
    for separator in (";", "\t", ", ", ",", " "):
        if separator == ", ":
            text = without_trailing(text, b",")
        if not all(byte in text for byte in separator.encode()):
            continue
        lines = _first_lines(text)
        if _is_column(lines, separator) and (last_split, separator) != (", ", ","):
            text = without_trailing(text, separator.encode()) if separator in ";\t" else text
        elif separator in ";\t" or separates(lines, separator):
            if is_first_split and 2 * sum(separator in line[:-1] for line in lines) > len(lines):
                text = _without_empty_lines(text)
            text, is_first_split, last_split = _split_at(separator, text), False, separator
    return heading + text


def _is_column(lines: list[str], separator: str) -> bool:
    """Where most lines hold one value, splitting a line that has two would shift the rows."""
    return len(lines) > 2 and 2 * sum(separator in line[:-1] for line in lines) < len(lines)


def _split_heading(text: bytes) -> tuple[bytes, bytes]:
    """Keeps a first line such as "Outcome, 6 months" whole, and out of the sample."""
    end = text.find(b"\n", 0, limits.NAME_CHARACTERS) + 1
    words = [fold(word) for word in WORD.findall(readable(text[:end]))]
    is_mostly_words = any(map(is_word, words)) and 2 * sum(map(is_number, words)) <= len(words)
    if is_mostly_words and len(set(words)) == len(words):
        later = WORD.findall(readable(text[end : end + SAMPLE_BYTES]))
        are_numbers = 2 * sum(map(is_number, later)) > len(later)
        if are_numbers or not set(map(fold, set(later))).intersection(words):
            return text[:end], text[end:]
    return b"", text


def _attach_percent_signs(text: bytes) -> bytes:
    """So that "90 %" and the Turkish "% 90" do not part at their spaces."""
    if b"%" not in text or b" " not in text:
        return text
    sign_leads = not re.search(rb"[0-9]", text[: text.index(b"%")])
    return text.replace(b"% ", b"%") if sign_leads else replace_before(text, b" ", b"%")


def _split_at(separator: str, text: bytes) -> bytes:
    if separator == " ":
        return text.replace(b" ", b"\n")
    if separator == ", ":
        return squeeze_spaces(replace_before(text, b",", b" ", b"\n"))
    if separator == ";":
        text = replace_before(text, b";", b"\t")  # one separator, not two
    byte = separator.encode()
    # A spreadsheet ends a line with a tab only before an empty cell, unless it ends them all so.
    if separator != "\t" or all(line.endswith("\t") for line in _first_lines(text)):
        text = without_trailing(text, byte)
    return squeeze_spaces(text.replace(byte, b"\n"))


def _without_empty_lines(text: bytes) -> bytes:
    """Between the lines of a wrapped list, unlike in a column, an empty line is no gap."""
    return replace_before(text, b"\n", b"\n").strip(b"\n")


def _first_lines(text: bytes) -> list[str]:
    lines = readable(text.lstrip(b"\n")[:SAMPLE_BYTES]).split("\n")
    if len(text) > SAMPLE_BYTES and len(lines) > 2:
        lines.pop()  # it may be cut in two
    return list(filter(None, lines))
