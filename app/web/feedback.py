"""Sending a reaction or a comment. These forms are apart from the calculator's and its data."""

import unicodedata

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from app import limits
from app.calculators.record import AnyCalculator
from app.presentation.languages import Language
from app.problems import Problem, Refusal
from app.storage.feedback import REACTIONS
from app.web.board import Board
from app.web.outcome import status_of
from app.web.rendering import render
from app.web.site import current_site

blueprint = Blueprint(
    "feedback", __name__, url_prefix="/<language:language>/<calculator:calculator>"
)


@blueprint.post("/reactions")
def react(language: Language, calculator: AnyCalculator) -> ResponseReturnValue:
    board, kind = _board(), request.form.get("kind")
    if kind not in REACTIONS:
        raise Refusal(Problem("bad_request"))
    try:
        current_site().throttle.spend("reaction", limits.REACTIONS_PER_HOUR)
        board.store.react(calculator.id, kind)
    except Refusal as refusal:
        return _reply("reactions", language, calculator, refusal.problems[0])
    return _reply("reactions", language, calculator)


@blueprint.post("/comments")
def comment(language: Language, calculator: AnyCalculator) -> ResponseReturnValue:
    board = _board()
    try:
        name = " ".join(_plain("comment_name", limits.COMMENT_NAME_CHARACTERS).split())
        text = _plain("comment_text", limits.COMMENT_CHARACTERS)
        current_site().throttle.spend("comment", limits.COMMENTS_PER_HOUR)
        board.store.add_comment(calculator.id, language.code, name, text)
    except Refusal as refusal:
        return _reply("comments", language, calculator, refusal.problems[0])
    return _reply("comments", language, calculator)


def _board() -> Board:
    if (board := current_site().board) is None:
        raise Refusal(Problem("not_found"))
    return board


def _plain(field: str, most: int) -> str:
    """Without control characters, which could command the operator's terminal."""
    typed = request.form.get(field, "").replace("\r\n", "\n").strip()
    if len(typed) > most:
        raise Refusal(Problem("too_large", {"limit": most}, variant="text", field=field))
    text = "".join(c for c in typed if c == "\n" or unicodedata.category(c) not in ("Cc", "Cf"))
    if not text.strip():
        raise Refusal(Problem("empty", variant="field", field=field))
    return text


def _reply(
    section: str, language: Language, calculator: AnyCalculator, problem: Problem | None = None
) -> ResponseReturnValue:
    html = render(
        "pages/feedback.html",
        language,
        section=section,
        calculator=calculator,
        feedback=_board().look(calculator.id),
        sent=request.form,
        problem=problem,
    )
    return html, status_of(problem) if problem else 200
