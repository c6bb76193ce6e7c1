"""Sending a reaction or a comment. These forms are apart from the calculator's and its data."""

import unicodedata

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from roccalc import limits
from roccalc.calculators.shared.record import AnyCalculator
from roccalc.errors import Problem, Refusal
from roccalc.report.languages import Language
from roccalc.storage.feedback import REACTIONS
from roccalc.web.feedback_cache import FeedbackCache
from roccalc.web.rendering import render
from roccalc.web.services import services
from roccalc.web.submission import status_of

blueprint = Blueprint(
    "feedback", __name__, url_prefix="/<language:language>/<calculator:calculator>"
)


@blueprint.post("/reactions")
def react(language: Language, calculator: AnyCalculator) -> ResponseReturnValue:
    feedback_cache, kind = _feedback_cache(), request.form.get("kind")
    if kind not in REACTIONS:
        raise Refusal(Problem("bad_request"))
    try:
        services().throttle.spend("reaction", limits.REACTIONS_PER_HOUR)
        feedback_cache.store.react(calculator.id, kind)
    except Refusal as refusal:
        return _reply("reactions", language, calculator, refusal.problems[0])
    return _reply("reactions", language, calculator)


@blueprint.post("/comments")
def comment(language: Language, calculator: AnyCalculator) -> ResponseReturnValue:
    feedback_cache = _feedback_cache()
    try:
        name = " ".join(_plain("comment_name", limits.COMMENT_NAME_CHARACTERS).split())
        text = _plain("comment_text", limits.COMMENT_CHARACTERS)
        services().throttle.spend("comment", limits.COMMENTS_PER_HOUR)
        feedback_cache.store.add_comment(calculator.id, language.code, name, text)
    except Refusal as refusal:
        return _reply("comments", language, calculator, refusal.problems[0])
    return _reply("comments", language, calculator)


def _feedback_cache() -> FeedbackCache:
    if (feedback_cache := services().feedback_cache) is None:
        raise Refusal(Problem("not_found"))
    return feedback_cache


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
        feedback=_feedback_cache().fresh(calculator.id),
        sent=request.form,
        problem=problem,
    )
    return html, status_of(problem) if problem else 200
