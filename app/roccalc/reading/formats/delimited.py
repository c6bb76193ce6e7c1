"""Tables as text: pasted cells, CSV, TSV, and columns aligned with spaces."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from dataclasses import field as dataclass_field
from functools import cache, partial
from itertools import islice

import polars as pl

from roccalc import limits
from roccalc.errors import Problem, Refusal, past_limit
from roccalc.reading.cells import is_number
from roccalc.reading.column import Column
from roccalc.reading.formats.grid import find_empty
from roccalc.reading.formats.kinds import check_cells
from roccalc.reading.formats.plain_numbers import NO_PLAIN, Plain, ever_fewer, guess_plain
from roccalc.reading.layout import CLOSING_ROWS, HEAD_ROWS, Layout, Rows
from roccalc.reading.text import readable, scan_cells, squeeze_spaces

# Under the csv module's limit for one cell, and enough for a dozen rows of 1,000 columns.
HEAD_BYTES = 131_000
TAIL_BYTES = 8_000
SNIFFED_ROWS = 40
# So many cannot take much more memory than their text, however short its lines.
FEW_COLUMNS = 3
SEPARATOR_LINE = re.compile(rb'"?sep=([,;\t|])"?[,;\t]*\r?\n', re.IGNORECASE)
FRAME_FOOTER = re.compile(rb"\n\[\d+ rows x \d+ columns\]\s*$")
# Stands for "two spaces or more", which leaves room for labels with a space in them.
WIDE_GAP = "  "

_is_enclosed = re.compile(r'"(?:[^"]|"")*+"').fullmatch
_looks_uncut = re.compile(r'[\t;,"]| [+-]?[0-9.]+$|^[0-9.]+ ').search


@dataclass(frozen=True)
class TextGrid:
    field: str
    text: bytes
    separator: str
    is_aligned: bool
    is_quoted: bool
    head: Rows
    # How many lines of the text precede each row of the head; a quoted cell may span several.
    lines_before: list[int]
    # Choosing the columns may already have read them.
    _loaded: dict[tuple[int, ...], dict[int, Column]] = dataclass_field(default_factory=dict)

    @property
    def may_lack_corner(self) -> bool:
        # With commas, surplus cells may be decimal commas, unless R has quoted its row names.
        return self.separator != "," or b'\n"' in self.text[:HEAD_BYTES]

    def columns(self, positions: Sequence[int], layout: Layout) -> list[Column]:
        key = tuple(sorted(positions))
        if key not in self._loaded:
            self._loaded.clear()
            self._loaded[key] = dict(zip(key, self._read(key, layout), strict=True))
        return [self._loaded[key][position] for position in positions]

    def _read(self, positions: Sequence[int], layout: Layout) -> list[Column]:
        if len(positions) > FEW_COLUMNS:
            check_cells(self.text.count(b"\n") * len(positions), self.field)
        for plain in ever_fewer(self._guess_plain(positions, layout)):
            try:
                return self._load(positions, layout, plain)
            except pl.exceptions.PolarsError as error:  # a later cell or row is less plain
                if any(f"parse `{heading}`" in str(error) for heading in layout.headings):
                    break  # a repeated heading spoils every column
        try:
            return self._load(positions, layout, {})
        except pl.exceptions.ComputeError:
            raise Refusal(Problem("unreadable_file", variant="quotes", field=self.field)) from None

    def find_empty_rows(self, layout: Layout) -> pl.Series:
        return find_empty(self._scan(layout, layout.width + 1))

    def _guess_plain(self, positions: Sequence[int], layout: Layout) -> dict[int, Plain]:
        """By both ends, as summaries and notes stand last."""
        rows = self.head[layout.start :]
        if len(self.head) == HEAD_ROWS or len(self.text) > HEAD_BYTES:
            tail = self.text[-TAIL_BYTES:].split(b"\n", 1)[-1].rsplit(b"\n", CLOSING_ROWS)[1:]
            rows = rows + _first_rows(b"\n".join(tail), self.separator, CLOSING_ROWS)[0]
        guesses = {
            p: guess_plain([row[p] if p < len(row) else "" for row in rows]) for p in positions
        }
        return {p: guess for p, guess in guesses.items() if guess and self._allows(guess, layout)}

    def _allows(self, guess: Plain, layout: Layout) -> bool:
        if guess.gap and self.is_aligned:
            return False  # it would look like a cell too few
        if guess.mark != "comma":
            return True
        # Beside decimal commas, Polars would read the 1.200 that means 1200 as 1.2.
        headings = re.match(rb"(?:.*\n){%d}" % self.lines_before[layout.start], self.text)
        has_points = self.text.find(b".", headings.end() if headings else 0) >= 0
        return self.separator != "," and not has_points

    def _load(
        self, positions: Sequence[int], layout: Layout, plain: Mapping[int, Plain]
    ) -> list[Column]:
        last = layout.width - 1
        if len(plain) == layout.width and not self.is_aligned and self._is_even(layout):
            # Polars fails at a cell too many by itself, but only when it reads every column.
            frame = self._scan(layout, layout.width, plain).collect()
        else:
            wanted = dict.fromkeys([*positions, last, last + 1])
            frame = self._scan(layout, layout.width + 1, plain).select(map(str, wanted)).collect()
            self._refuse_ragged_rows(frame, layout, last_is_used=last in positions)

        def read_text(position: int) -> pl.Series:
            return self._scan(layout, layout.width + 1).select(str(position)).collect().to_series()

        marks = {position: guess.mark for position, guess in plain.items() if guess.mark}
        readers = {position: cache(partial(read_text, position)) for position in marks}
        return [
            Column(self.field, frame[str(p)], read_text=readers.get(p), mark=marks.get(p))
            for p in positions
        ]

    def _is_even(self, layout: Layout) -> bool:
        return all(len(row) == layout.width for row in self.head[layout.start :])

    def _scan(
        self, layout: Layout, width: int, plain: Mapping[int, Plain] = NO_PLAIN
    ) -> pl.LazyFrame:
        return scan_cells(
            self.text,
            self.separator,
            width,
            plain=plain,
            skip_lines=self.lines_before[layout.start],
            quoted=self.is_quoted,
            is_strict=width == layout.width,
        )

    def _refuse_ragged_rows(self, frame: pl.DataFrame, layout: Layout, last_is_used: bool) -> None:
        """A cell too many, or in aligned text one too few, may have moved the others."""
        last, surplus = frame[str(layout.width - 1)], frame[str(layout.width)]
        is_ragged = surplus.is_not_null()
        if is_ragged.any():
            is_ragged = (surplus.str.strip_chars() != "").fill_null(False)
            if not last_is_used:  # a separator within a closing remark moves nothing
                is_ragged &= ~last.str.contains(r"\p{L}{2}").fill_null(False)
        if self.is_aligned and last.has_nulls():
            is_ragged |= (
                last.is_null() & frame.select(pl.any_horizontal(pl.all().is_not_null()))[:, 0]
            )
        if self.separator == "," and not last_is_used:
            # A number pushed into an empty last column leaves nothing but an empty surplus cell.
            body = enumerate(self.head[layout.start :][: len(frame)])
            pushed = [
                i for i, row in body if len(row) > layout.width and is_number(row[layout.width - 1])
            ]
            is_ragged = is_ragged.scatter(pushed, True) if pushed else is_ragged
        if is_ragged.any():
            is_ragged = is_ragged.scatter(_closing_notes(frame), False)
        if is_ragged.any():
            row = layout.start + 1 + is_ragged.arg_true()[0]
            raise Refusal(Problem("ragged_row", {"count": layout.width}, field=self.field, row=row))


def _closing_notes(frame: pl.DataFrame) -> list[int]:
    """The rows without a number after a last empty one. A note may have any count of commas."""
    rows: list[int] = []
    notes: list[int] = []
    for index in reversed(range(max(len(frame) - CLOSING_ROWS, 0), len(frame))):
        cells = [str(cell).strip() for cell in frame.row(index) if cell is not None]
        if any(map(is_number, cells)):
            break
        rows.append(index)
        notes = notes if any(cells) else rows.copy()
    return notes


def read_text_grid(text: bytes, field: str, wanted: Collection[str] = ()) -> TextGrid:
    if FRAME_FOOTER.search(text[-60:]):
        text = text[: text.rindex(b"[")]
    if declared := SEPARATOR_LINE.match(text):
        separator, text = declared[1].decode(), text[declared.end() :]
    else:
        separator = _separator_between(wanted, text) or find_separator(text) or "\t"
    return cut_at(separator, text, field)


def cut_at(separator: str, text: bytes, field: str) -> TextGrid:
    is_aligned = separator in (" ", WIDE_GAP)
    text, separator = _with_plain_separator(text, separator)
    is_quoted = _is_quoted(text, separator)
    head, lines_before = _first_rows(text, separator, HEAD_ROWS, is_quoted=is_quoted)
    if any(len(row) > limits.in_force(limits.COLUMNS) + 1 for row in head):
        raise past_limit("columns", limits.COLUMNS, field)
    return TextGrid(field, text, separator, is_aligned, is_quoted, head, lines_before)


def find_separator(text: bytes) -> str | None:
    """The separator that cuts most rows into equally many plain cells, if any does."""
    start = _whole_lines(text)
    fits = {separator: _fit(start, separator) for separator in "\t;," if ord(separator) in start}
    if b" " in start and not fits.get("\t") and not fits.get(";"):
        fits |= {gap: _fit(start, gap) for gap in (" ", WIDE_GAP)}
    best = max(fits, key=lambda separator: fits[separator], default=None)
    return best if best and fits[best] else None


def sniff_rows(text: bytes, separator: str) -> Rows:
    """The first rows that are not empty."""
    rows, _ = _first_rows(*_with_plain_separator(_whole_lines(text), separator), SNIFFED_ROWS)
    return [row for row in rows if any(row)]


def _separator_between(names: Collection[str], text: bytes) -> str | None:
    """A first row of just the columns asked for leaves nothing to guess. Permalinks rely on it."""
    for separator in ";\t," if len(names) > 1 else "":
        if [set(row) for row in _first_rows(text, separator, 1)[0]] == [set(names)]:
            return separator
    return None


def _fit(text: bytes, separator: str) -> float:
    rows = sniff_rows(text, separator)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if 2 * widths.total() < len(rows) or not widths:
        return 0
    width, even_rows = widths.most_common(1)[0]
    cells = [cell for row in rows if len(row) == width for cell in row[: limits.COLUMNS]]
    plain = sum((is_number(c) and c[-1] != ",") or not _looks_uncut(c) for c in cells)
    return even_rows / len(rows) * (plain + 1) / (len(cells) + 1)


def _is_quoted(text: bytes, separator: str) -> bool:
    """Whether quotation marks enclose cells. In 5" nail and in ditto marks they do not."""
    if b'"' not in text or not re.search(b'(?:^|[\n%s])"' % re.escape(separator.encode()), text):
        return False
    if separator != "\t":
        return True
    lines = [line.split(separator) for line in readable(_whole_lines(text)).splitlines() if line]
    # Copied cells keep their own quotes. It shows where one is not closed, yet no cell is lacking.
    is_even = len(set(map(len, lines))) == 1
    return not is_even or all(
        map(_is_enclosed, (c.strip() for line in lines for c in line if '"' in c))
    )


def _with_plain_separator(text: bytes, separator: str) -> tuple[bytes, str]:
    if separator == WIDE_GAP:
        return squeeze_spaces(text, runs_to_tabs=True), "\t"
    return (squeeze_spaces(text) if separator == " " else text), separator


def _whole_lines(text: bytes) -> bytes:
    start = text[:HEAD_BYTES]
    return start if len(start) == len(text) else start[: start.rfind(b"\n") + 1] or start


def _first_rows(
    text: bytes, separator: str, count: int, *, is_quoted: bool = True
) -> tuple[Rows, list[int]]:
    reader = csv.reader(
        io.StringIO(readable(_whole_lines(text))),
        delimiter=separator,
        quotechar='"' if is_quoted else None,
    )
    rows, lines_before = [], [0]
    for row in islice(reader, count):
        rows.append([cell.strip() for cell in row])
        lines_before.append(reader.line_num)
    return rows, lines_before
