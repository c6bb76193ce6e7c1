"""A calculator and its submission as a reply: the whole page, the embed, or the fragment."""

from functools import cache

from flask import redirect, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from roccalc.calculators import BY_ID
from roccalc.calculators.record import AnyCalculator
from roccalc.report.languages import LANGUAGES, Language
from roccalc.web import forms
from roccalc.web.rendering import render
from roccalc.web.search_engines import questions_as_data
from roccalc.web.services import services
from roccalc.web.sharing import Link, link_for
from roccalc.web.submission import Submission, calculate

THEMES = ("auto", "light", "dark")


def respond(
    calculator: AnyCalculator, language: Language, *, is_embed: bool = False
) -> ResponseReturnValue:
    if request.form.get("action") == "reset":
        return redirect(request.script_root + request.full_path.rstrip("?"), 303)
    return show(_submission(calculator, language), language, is_embed=is_embed)


def show(submission: Submission, language: Language, *, is_embed: bool = False) -> tuple[str, int]:
    calculator = submission.form.calculator
    link, link_problem = link_for(submission, language)
    page = "embed.html" if is_embed else "pages/calculator.html"
    theme = request.args.get("theme")
    is_whole_page = not is_embed and "fragment" not in request.form
    feedback_cache = services().feedback_cache if is_whole_page else None
    is_calculating = submission.result is not None or request.method == "POST"
    html = render(
        "submission/fragment.html" if "fragment" in request.form else page,
        language,
        calculator=calculator,
        submission=submission,
        result=submission.result,
        link=link,
        link_problem=link_problem,
        blank_link=Link(calculator, language),
        is_embed=is_embed,
        has_feedback=feedback_cache is not None,
        feedback=feedback_cache
        and (feedback_cache.cached if is_calculating else feedback_cache.fresh)(calculator.id),
        theme=theme if theme in THEMES else "auto",
        themes=THEMES,
        report_language=report_language(language),
        explanation=_explanation(calculator.id, language, request.script_root),
    )
    return html, submission.status


def report_language(page_language: Language) -> Language:
    """The language of the manuscript paragraph and the figures."""
    return LANGUAGES.get(request.values.get("report_language", ""), page_language)


def _submission(calculator: AnyCalculator, language: Language) -> Submission:
    if request.method == "POST":
        form = forms.posted_form(calculator)
        only_shows_form = request.form.get("action") == "keep" or "remove" in request.form
        return Submission(form) if only_shows_form else calculate(form)
    linked = forms.linked_form(calculator)
    return calculate(linked) if linked else Submission(forms.example_form(calculator, language))


@cache
def _explanation(calculator_id: str, language: Language, script_root: str) -> Markup:
    """Formula, worked example and article are the same for every visitor under one root."""
    calculator = BY_ID[calculator_id]
    result = calculator.example_result
    html = render("pages/explanation.html", language, calculator=calculator, result=result)
    return html + render("pages/questions.html", language, questions=questions_as_data(html))
