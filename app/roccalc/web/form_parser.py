"""Forms, parsed in memory. Werkzeug's multipart parser takes twice as long, and spools to disk."""

import io
from collections.abc import Iterator
from itertools import takewhile
from typing import IO, Any

from flask import abort
from multipart import MultipartError, MultipartSegment, ParserLimitReached, PushMultipartParser
from werkzeug.datastructures import FileStorage
from werkzeug.formparser import FormDataParser

MULTIPART = "multipart/form-data"
READ_BYTES = 2**19


class FormParser(FormDataParser):
    def parse(
        self,
        stream: IO[bytes],
        mimetype: str,
        content_length: int | None,
        options: dict[str, str] | None = None,
    ) -> Any:
        if mimetype != MULTIPART:
            return super().parse(stream, mimetype, content_length, options)
        fields, files = [], []
        try:
            for part, data in self._parts(stream, (options or {}).get("boundary", "")):
                if part.filename is None:
                    # Some HTTP libraries declare it for each text field.
                    is_latin = (part.charset or "").lower() == "iso-8859-1"
                    text = data.decode("latin-1" if is_latin else "utf-8", "replace")
                    fields.append((part.name, text))
                else:
                    files.append((part.name, FileStorage(io.BytesIO(data), part.filename)))
        except MultipartError as error:
            abort(413 if isinstance(error, ParserLimitReached) else 400)
        return stream, self.cls(fields), self.cls(files)

    def _parts(self, stream: IO[bytes], boundary: str) -> Iterator[tuple[MultipartSegment, bytes]]:
        parser = PushMultipartParser(boundary, max_segment_count=self.max_form_parts)
        # A part's head, the pieces of its data, and None.
        events: Iterator[Any] = parser.parse_blocking(stream.read, READ_BYTES)
        for part in events:
            yield part, b"".join(takewhile(bool, events))
