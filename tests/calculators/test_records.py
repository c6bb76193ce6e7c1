"""Whatever can be forgotten when a calculator is added."""

import re
from dataclasses import replace
from itertools import combinations, permutations

import pytest

from roccalc.calculators import BY_ID, CALCULATORS, FOLDERS, WORDS, phrases
from roccalc.calculators.shared.intake import Intake
from roccalc.calculators.shared.links import parse_study, serialize_study
from roccalc.data.slots import DERIVATION
from roccalc.errors import Message
from roccalc.paths import TEMPLATES
from roccalc.report.languages import LANGUAGES
from roccalc.report.messages import SHARED_WORDS
from roccalc.stats.estimate import Estimate
from tests.support import ROOT, codes_made_by, form_fields, soup

every_calculator = pytest.mark.parametrize("calculator", CALCULATORS, ids=lambda each: each.id)


def test_every_folder_is_listed_under_its_id():
    folders = {path.parent.name for path in ROOT.glob("app/roccalc/calculators/*/report.py")}
    assert folders == set(FOLDERS)
    assert [each.id.replace("-", "_") for each in CALCULATORS] == list(FOLDERS)


def test_every_code_has_its_words():
    messages = codes_made_by("Message", "Doubt", "Problem", "ask", "refuse")
    limits = {f"too_large.{what}" for what in codes_made_by("past_limit", "check_size")}
    assert len(messages) > 50
    assert (messages | limits) - WORDS.messages.keys() == set()
    assert codes_made_by("Reason") == WORDS.reasons.keys()
    assert codes_made_by("Method") == WORDS.methods.keys()


def test_a_code_without_words_shows_as_itself():
    phrase = phrases(LANGUAGES["de"])
    assert phrase.interval(Estimate(None, reason="new_reason")) == "new_reason"
    assert phrase.say(Message("new_code")) == "new_code"


def test_no_name_has_two_meanings():
    for one, other in combinations([SHARED_WORDS, *(each.words for each in CALCULATORS)], 2):
        for kind in ("fields", "messages", "reasons", "methods", "choices"):
            assert not getattr(one, kind).keys() & getattr(other, kind).keys()


@every_calculator
def test_every_field_has_a_name_a_description_and_a_control(client, calculator):
    fields = calculator.inputs.model_fields
    assert [n for n in fields if n.removeprefix(DERIVATION.prefix) not in WORDS.fields] == []
    assert [name for name, field in fields.items() if not field.description] == []
    page = soup(client.get(f"/en/{calculator.id}/"))
    # What is said of single columns can only be offered beside a result.
    result = str(soup(client.post(f"/en/{calculator.id}/", data=form_fields(page))))
    lacking = [n for n in calculator.options.model_fields if not page.select(f"[name={n}]")]
    assert [n for n in lacking if not re.search(rf'"{n}[.=]', result)] == []


@every_calculator
def test_every_template_is_there_and_shows_declared_tables_only(calculator):
    folder = TEMPLATES / "calculators" / calculator.id
    assert {"form", "result", "formula", "steps"} <= {path.stem for path in folder.iterdir()}
    assert not re.search("<table", (folder / "result.html").read_text(encoding="utf-8"))
    assert set(calculator.related) <= BY_ID.keys() - {calculator.id}


GROUPED = {
    "table": "n;p;y\n30;0.8;1\n10;0.8;0\n12;0.4;1\n25;0.4;0\n25;0.3;0\n0;0.2;0",
    "count_column": "n",
}


@pytest.mark.parametrize("name", ["roc-auc", "compare-curves"])
def test_the_order_of_the_roles_means_nothing(name):
    for roles in permutations(BY_ID[name].roles):
        calculator = replace(BY_ID[name], roles=roles)
        for inputs, total in ((GROUPED, 102), ({"labels": "1 0 0", "scores": "9 8 7"}, 3)):
            study = Intake(calculator).read(inputs)
            reopened = parse_study(calculator, serialize_study(calculator, study))
            assert [calculator.run(each).cases.total for each in (study, reopened)] == [total] * 2
