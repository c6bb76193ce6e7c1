"""Refusals and failures as translated pages or JSON, and logs that hold no input."""

import traceback
from typing import Any

from flask import Flask, g, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from roccalc.calculators import phrases
from roccalc.errors import Problem, Refusal
from roccalc.report.languages import DEFAULT_LANGUAGE, LANGUAGES
from roccalc.web import embed, incoming
from roccalc.web.api_models import ErrorEntry, ErrorReply
from roccalc.web.rendering import render
from roccalc.web.services import preferred_language
from roccalc.web.submission import status_of

RETRY_SECONDS = {"rate_limited": "3600"}
CODE_BY_STATUS = {404: "not_found", 405: "method_not_allowed", 500: "server_error"}


class DiscreetFlask(Flask):
    def log_exception(self, exc_info: Any) -> None:
        """Where it failed, but not the address or the message: either may quote the input."""
        kind, _, trace = exc_info
        frames = "".join(traceback.format_tb(trace))
        self.logger.error("%s in %s\n%s", kind.__name__, request.endpoint, frames)


def install(app: Flask) -> None:
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(HTTPException, _failed)


def _refused(refusal: Refusal) -> ResponseReturnValue:
    problem = refusal.problems[0]
    headers = {"Retry-After": RETRY_SECONDS[problem.code]} if problem.code in RETRY_SECONDS else {}
    return _body(refusal.problems), status_of(problem), headers


def _failed(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    code = CODE_BY_STATUS.get(status, "bad_request")
    problem = incoming.too_large() if status == 413 else Problem(code)
    allowed = error.valid_methods if isinstance(error, MethodNotAllowed) else None
    return _body((problem,)), status, {"Allow": ", ".join(allowed)} if allowed else {}


def _body(problems: tuple[Problem, ...]) -> str | dict[str, Any]:
    if request.blueprint == "embed":
        return embed.error_page(problems[0])
    first_segment = request.path.lstrip("/").partition("/")[0]
    if first_segment != "api" and not request.is_json:
        language = LANGUAGES.get(first_segment) or preferred_language()
        return render("pages/error.html", language, problem=problems[0])
    entries = [
        ErrorEntry(
            code=problem.code,
            field=problem.field,
            message=phrases(g.get("language", DEFAULT_LANGUAGE)).say_with_place(problem),
            row=problem.row,
            choices=list(problem.choices) or None,
        )
        for problem in problems
    ]
    return ErrorReply(errors=entries).model_dump()
