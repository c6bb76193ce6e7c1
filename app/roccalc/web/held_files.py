"""Large files that a page's script holds, and of which it sends as little as will do.

First comes the head. If that is not enough the reply asks for the whole file, and the reply to the
whole file brings an excerpt that stands in for it from then on. The server keeps none of them.
"""

import secrets
from collections.abc import Iterator

from flask import Flask, Response, make_response, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import Headers
from werkzeug.sansio.multipart import Data, Epilogue, Event, File, MultipartEncoder, Preamble

from roccalc.reading.excerpts import NeedsWholeFile, excerpt_of
from roccalc.web.form.state import IN_BROWSER, Attachment, Form
from roccalc.web.form_parser import MULTIPART
from roccalc.web.submission import Submission

FILE_NEEDED = "Roccalc-File-Needed"


def install(app: Flask) -> None:
    app.register_error_handler(NeedsWholeFile, _ask_for_whole_file)


def files_for_browser(submission: Submission) -> dict[str, bytes]:
    """Called before the page is rendered, as it must show which files the browser holds."""
    if submission.status == 503 or MULTIPART not in request.headers.get("Accept", ""):
        return {}
    made = _hand_over_made_data(submission.form) if "pass_on" in request.form else ()
    return dict([*_excerpts(submission), *made])


def reply(html: str, status: int, files: dict[str, bytes]) -> Response:
    """The page alone, or a multipart form of the page and the files."""
    if not files:
        return make_response(html, status)
    boundary = secrets.token_hex()
    events: list[Event] = [Preamble(b"")]
    for name, data in {"page": html.encode(), **files}.items():
        events += [File(name, name, Headers()), Data(data, more_data=False)]
    encoder = MultipartEncoder(boundary.encode())
    body = b"".join(map(encoder.send_event, [*events, Epilogue(b"")]))
    return Response(body, status, content_type=f"{MULTIPART}; boundary={boundary}")


def _excerpts(submission: Submission) -> Iterator[tuple[str, bytes]]:
    """Of each file that came whole, if that saves anything."""
    for slot, reader in submission.readers.items():
        is_whole = request.form.get(f"{slot.table_field}.part") == "whole"
        # A table that another calculator has made is text, and is not the browser's file.
        excerpt = excerpt_of(reader) if is_whole and isinstance(reader.entry.table, bytes) else None
        if excerpt and len(excerpt) < (request.content_length or 0):
            yield slot.table_field, excerpt


def _hand_over_made_data(form: Form) -> Iterator[tuple[str, bytes]]:
    """What one calculator has made for another may be too large for the page to carry."""
    for name, attachment in form.attachments.items():
        if attachment.is_lost and isinstance(text := form.values.get(name), str):
            form.attachments[name] = held = Attachment(
                attachment.name, IN_BROWSER, secrets.token_hex(8)
            )
            yield f"{name}:{held.id}", text.encode()


def _ask_for_whole_file(need: NeedsWholeFile) -> ResponseReturnValue:
    return "", 428, {FILE_NEEDED: need.field}
