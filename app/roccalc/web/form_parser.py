"""Forms, parsed in memory. One that was cut off is refused, and not taken for an empty one."""

import io
from typing import IO, Any

from flask import abort
from werkzeug.formparser import FormDataParser, MultiPartParser

MULTIPART = "multipart/form-data"
# More than the server receives at once, so that no chunk is cut up.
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
        parser = MultiPartParser(
            _in_memory, cls=self.cls, buffer_size=READ_BYTES, max_form_parts=self.max_form_parts
        )
        boundary = (options or {}).get("boundary", "").encode()
        try:
            return stream, *parser.parse(stream, boundary, content_length)
        except ValueError:
            abort(400)


def _in_memory(*_: Any, **__: Any) -> IO[bytes]:
    """Werkzeug would spool a larger upload to a temporary file."""
    return io.BytesIO()
