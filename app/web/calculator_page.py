"""One calculator's form and outcome as a reply: the whole page, the embed, or the outcome alone."""

from functools import cache

from flask import redirect, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from app.calculators import BY_ID
from app.calculators.record import AnyCalculator
from app.presentation.languages import LANGUAGES, Language
from app.web import forms
from app.web.outcome import Outcome, calculate
from app.web.rendering import render
from app.web.search_engines import questions_as_data
from app.web.sharing import Link, link_for
from app.web.site import current_site

THEMES = ("auto", "light", "dark")


def respond(
    calculator: AnyCalculator, language: Language, *, is_embed: bool = False
) -> ResponseReturnValue:
    if request.form.get("action") == "reset":
        return redirect(request.script_root + request.full_path.rstrip("?"), 303)
    return show(_outcome(calculator, language), language, is_embed=is_embed)


def show(outcome: Outcome, language: Language, *, is_embed: bool = False) -> tuple[str, int]:
    calculator = outcome.form.calculator
    link, link_problem = link_for(outcome, language)
    page = "embed.html" if is_embed else "pages/calculator.html"
    theme = request.args.get("theme")
    is_whole_page = not is_embed and "fragment" not in request.form
    board = current_site().board if is_whole_page else None
    is_calculating = outcome.result is not None or request.method == "POST"
    html = render(
        "outcome/fragment.html" if "fragment" in request.form else page,
        language,
        calculator=calculator,
        outcome=outcome,
        result=outcome.result,
        link=link,
        link_problem=link_problem,
        blank_link=Link(calculator, language),
        is_embed=is_embed,
        has_feedback=board is not None,
        feedback=board and (board.glance if is_calculating else board.look)(calculator.id),
        theme=theme if theme in THEMES else "auto",
        themes=THEMES,
        report_language=report_language(language),
        explanation=_explanation(calculator.id, language, request.script_root),
    )
    return html, outcome.status


def report_language(page_language: Language) -> Language:
    """The language of the manuscript paragraph and the figures."""
    return LANGUAGES.get(request.values.get("report_language", ""), page_language)


def _outcome(calculator: AnyCalculator, language: Language) -> Outcome:
    if request.method == "POST":
        form = forms.posted_form(calculator)
        only_shows_form = request.form.get("action") == "keep" or "remove" in request.form
        return Outcome(form) if only_shows_form else calculate(form)
    linked = forms.linked_form(calculator)
    return calculate(linked) if linked else Outcome(forms.example_form(calculator, language))


@cache
def _explanation(calculator_id: str, language: Language, script_root: str) -> Markup:
    """Formula, worked example and article are the same for every visitor under one root."""
    calculator = BY_ID[calculator_id]
    result = calculator.example_result
    html = render("pages/explanation.html", language, calculator=calculator, result=result)
    return html + render("pages/questions.html", language, questions=questions_as_data(html))
