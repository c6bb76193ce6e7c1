"""A calculator and its submission as a reply: the whole page, the embed, or the fragment."""

from functools import cache

from flask import redirect, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from roccalc.calculators import BY_ID
from roccalc.calculators.shared.record import AnyCalculator
from roccalc.errors import Refusal
from roccalc.report.languages import Language
from roccalc.storage.feedback import Feedback
from roccalc.storage.links import new_token
from roccalc.web import admission, held_files
from roccalc.web.form import answers
from roccalc.web.form.posted import posted_form
from roccalc.web.form.state import Form
from roccalc.web.paper import paper_of
from roccalc.web.rendering import THEMES, render
from roccalc.web.search_engines import questions_as_data
from roccalc.web.services import services
from roccalc.web.sharing import Link, link_for, own_links
from roccalc.web.submission import Submission, calculate, from_address, of_example


def respond(
    calculator: AnyCalculator, language: Language, *, is_embed: bool = False
) -> ResponseReturnValue:
    if request.method != "POST":
        linked = from_address(calculator, language, has_page=True)
        if linked and admission.BUSY in linked.errors:
            raise Refusal(admission.BUSY)  # that page loads itself again, and has no form to lose
        return show(linked or Submission(Form(calculator, language)), is_embed=is_embed)
    form, action = posted_form(calculator, language), request.form.get("action")
    if action == "reset":
        form = Form(calculator, language, memory=form.memory.of_links_only())
        if not own_links(form.memory, language):
            return redirect(request.script_root + request.path + _query(), 303)
    if action == "edit_example" and form.is_example:
        answers.apply_example_options(form)
        form.values |= {name: form.example[name] for name in form.sources[form.source]}
    only_shows_form = action in ("keep", "reset", "edit_example") or "remove" in request.form
    submission = Submission(form) if only_shows_form else calculate(form)
    if action == "confirm":
        form.memory.confirmed = list(submission.doubts)
    files = held_files.files_for_browser(submission)
    return held_files.reply(*show(submission, is_embed=is_embed), files)


def show(
    submission: Submission, *, is_embed: bool = False, is_download_refused: bool = False
) -> tuple[str, int]:
    form = submission.form
    calculator, language, has_result = form.calculator, form.language, submission.result is not None
    link, link_problem = link_for(submission)
    _remember(submission)
    page = "embed.html" if is_embed else "pages/calculator.html"
    is_fragment = "fragment" in request.form
    has_feedback = not is_embed and not is_fragment and services().feedback_cache is not None
    html = render(
        "submission/fragment.html" if is_fragment else page,
        language,
        calculator=calculator,
        submission=submission,
        result=submission.result,
        report=submission.report(language) if has_result else None,
        paper=paper_of(submission) if has_result and not is_embed else None,
        link=link,
        link_problem=link_problem,
        own_links=own_links(form.memory, language),
        blank_link=Link(calculator, language),
        is_embed=is_embed,
        is_download_refused=is_download_refused,
        is_just_stored=request.form.get("action") == "store",
        is_just_confirmed=request.form.get("action") == "confirm",
        has_feedback=has_feedback,
        feedback=_feedback(submission) if has_feedback else None,
        embed_query=_query() if is_embed else "",
        theme=theme(),
        explanation=_explanation(calculator.id, language, request.script_root),
    )
    return html, submission.status


def theme() -> str:
    return asked if (asked := request.args.get("theme", "")) in THEMES else "auto"


def _query() -> str:
    return f"?{request.query_string.decode(errors='replace')}" if request.query_string else ""


def _remember(submission: Submission) -> None:
    form = submission.form
    form.memory.calculator, form.memory.result = form.calculator.id, submission.identity
    if submission.result or submission.refusal or form.memory.fingerprints:
        answers.remember(form, submission.selections, has_result=submission.result is not None)
    # Never on a link's page, which many readers share: the token leads to a link's secret.
    if submission.result and request.method == "POST":
        form.memory.token = form.memory.token or new_token()


def _feedback(submission: Submission) -> Feedback | None:
    """A calculation never waits for the store."""
    cache, calculator = services().feedback_cache, submission.form.calculator.id
    if cache is None:
        return None
    is_calculating = submission.result is not None or request.method == "POST"
    return cache.cached(calculator) if is_calculating else cache.fresh(calculator)


@cache
def _explanation(calculator_id: str, language: Language, script_root: str) -> Markup:
    """Formula, worked example and article are the same for every visitor under one root."""
    calculator = BY_ID[calculator_id]
    result = of_example(calculator, language).result
    html = render("pages/explanation.html", language, calculator=calculator, result=result)
    return html + render("pages/questions.html", language, questions=questions_as_data(html))
