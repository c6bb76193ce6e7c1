"""A page's report for a paper: in its own language, and with the visitor's names and labels."""

from dataclasses import dataclass, replace
from typing import Any

from roccalc.calculators import phrases
from roccalc.calculators.shared import naming
from roccalc.calculators.shared.options import validate
from roccalc.calculators.shared.report_options import ReportOptions, keys_of, report_of
from roccalc.errors import Problem, Refusal
from roccalc.report.description import Report
from roccalc.report.languages import LANGUAGES
from roccalc.web.form import report_choices
from roccalc.web.submission import Submission


@dataclass(frozen=True)
class Paper:
    """With a `problem` in the choices, the report is the one without them."""

    report: Report[Any]
    columns: list[naming.Nameable]
    classes: list[str]
    problem: Problem | None
    # Whether its tables read differently from those on the page.
    has_own_words: bool


def paper_of(submission: Submission) -> Paper:
    form, study, result = submission.form, submission.study, submission.result
    assert study
    calculator, problem = form.calculator, None
    keys = keys_of(calculator, study, result)
    values = report_choices.values(form.memory, keys)
    language = LANGUAGES.get(values.pop("report_language") or "", form.language)
    try:
        options = validate(ReportOptions, values)
        report = report_of(calculator, study, result, options, phrases(language))
    except Refusal as refusal:
        report, problem = submission.report(language), refusal.problems[0]
    return Paper(
        report=replace(report, is_confirmed=report.is_confirmed or not submission.open_doubts),
        columns=naming.columns_of(calculator, study),
        classes=keys["class_names"],
        problem=problem,
        has_own_words=language is not form.language or report.result is not result,
    )
