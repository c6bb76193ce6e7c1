"""The list of calculators, and for a file that is dropped there, those that can use it."""

from flask import request
from flask.typing import ResponseReturnValue

from roccalc.calculators import CALCULATORS
from roccalc.calculators.shared.record import AnyCalculator
from roccalc.data.slots import MAIN
from roccalc.errors import Refusal
from roccalc.reading.fit import could_fill
from roccalc.reading.tables import read_table
from roccalc.report.languages import Language
from roccalc.web.form.memory import Memory
from roccalc.web.form.posted import sent_form
from roccalc.web.rendering import render
from roccalc.web.submission import Submission

ON_TABLES = [calculator for calculator in CALCULATORS if calculator.roles]


def respond(language: Language) -> ResponseReturnValue:
    # Any calculator's form can hold a file on its way to one of them.
    form = sent_form(ON_TABLES[0], language, Memory())
    form.chosen_source = "table"
    submission, offers = Submission(form), list[AnyCalculator]()
    if form.has(MAIN.table_field):
        try:
            form.values_in_use()  # refuses a file that was lost on the way
            table = read_table(form.values[MAIN.table_field], MAIN.table_field)
            offers = [each for each in ON_TABLES if could_fill(table, each.roles)] or ON_TABLES
        except Refusal as refusal:
            # Each calculator asks its own questions, such as which sheet to use.
            offers = ON_TABLES if refusal.problems[0].is_question else []
            submission = submission if offers else Submission(form, refusal=refusal)
    page = "pages/offers_fragment.html" if "fragment" in request.form else "pages/index.html"
    return render(page, language, submission=submission, offers=offers), submission.status
