"""Records by the json module: slow, but it takes any JSON and says where that is broken."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from roccalc import limits
from roccalc.errors import Problem, Refusal, check_size
from roccalc.reading.formats.json.runs import HEAD_BYTES

Record = dict[str, Any]
Values = dict[str, list[Any]]

BATCH_CHARACTERS = 100_000

_skip_space = re.compile(r"\s*").match
_skip_comma = re.compile(r"\s*,?\s*").match
_decoder = json.JSONDecoder(parse_int=float)


@dataclass(frozen=True)
class JsonText:
    """An array of records, or records one after the other. A document is a lone record."""

    data: bytes
    field: str

    @property
    def is_array(self) -> bool:
        return self.data[:HEAD_BYTES].lstrip().startswith(b"[")

    def first(self, count: int) -> list[Record]:
        def first_in(data: bytes) -> list[Record]:
            return [record for [record] in islice(self._batches(data, 0), count)]

        with suppress(Refusal):
            if len(first := first_in(self.data[:HEAD_BYTES])) == count:
                return first
        return first_in(self.data)

    def values(self, names: list[str]) -> Values:
        values: Values = {name: [] for name in names}
        for batch in self._batches(self.data, BATCH_CHARACTERS):
            for name, cells in values.items():
                cells += [record.get(name) for record in batch]
            check_size("rows", len(values[names[0]]), limits.ROWS, self.field)
        return values

    def has_key(self, name: str) -> bool:
        keys = (json.dumps(name, ensure_ascii=is_escaped) for is_escaped in (True, False))
        return any(re.search(re.escape(key.encode()) + rb"\s*:", self.data) for key in keys)

    def refuse_if_cut_off(self) -> None:
        """Parsing would find that out last."""
        ending = self.data[-HEAD_BYTES:].rstrip()[-1:]
        if ending and ending not in (b"]" if self.is_array else b"},"):
            raise self.invalid(self.data.count(b"\n", 0, len(self.data) - 1) + 1)

    def invalid(self, line: int = 1) -> Refusal:
        return Refusal(Problem("unreadable_file", {"line": line}, variant="json", field=self.field))

    def _batches(self, data: bytes, size: int) -> Iterator[list[Record]]:
        """Records of about `size` characters at once, and one by one where that fails."""
        check_size("pieces", sum(map(data.count, b",[{")), limits.JSON_VALUES, self.field)
        text, is_array = data.decode(errors="replace"), self.is_array
        at = _end(_skip_space(text, text.index("[") + 1)) if is_array else text.index("{")
        tried_up_to = 0 if size else len(text)
        while text.startswith("{", at):
            batch = None
            if at >= tried_up_to:
                tried_up_to = text.find("}", at + size) + 1 or len(text)
                batch = _parse_at_once(text[at:tried_up_to], is_array)
            batch, at = (batch, tried_up_to) if batch else self._parse_one(text, at)
            yield batch
            at = _end(_skip_comma(text, at))
        if text[at:].rstrip() != ("]" if is_array else ""):
            raise self.invalid(text.count("\n", 0, at) + 1)

    def _parse_one(self, text: str, at: int) -> tuple[list[Record], int]:
        try:
            record, end = _decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise self.invalid(error.lineno) from None
        except RecursionError:
            raise self.invalid() from None
        return [record], end


def by_key(records: list[Record], field: str) -> Values:
    check_size("columns", max(map(len, records), default=0), limits.COLUMNS, field)
    names = dict.fromkeys(name for record in records for name in record)
    check_size("columns", len(names), limits.COLUMNS, field)
    check_size("cells", len(names) * len(records), limits.WORKBOOK_CELLS, field)
    return {name: [record.get(name) for record in records] for name in names}


def _parse_at_once(text: str, is_array: bool) -> list[Record] | None:
    with suppress(ValueError, RecursionError):
        records = _decoder.decode("[" + (text if is_array else text.replace("\n", ",")) + "]")
        return records if set(map(type, records)) == {dict} else None
    return None


def _end(match: re.Match[str] | None) -> int:
    return match.end() if match else 0
