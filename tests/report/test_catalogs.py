"""No message may be missing, fuzzy, stale or broken, and no article may lack a language."""

import ast
import re
from pathlib import Path

import pytest

import roccalc
from roccalc.calculators import CALCULATORS
from roccalc.paths import TEMPLATES, TRANSLATIONS
from roccalc.report.languages import LANGUAGES
from translations.update import extract, load


@pytest.fixture(scope="module")
def source_ids():
    return {message.id for message in extract() if message.id}


@pytest.fixture(params=LANGUAGES)
def catalog(request):
    return load(TRANSLATIONS / request.param / "LC_MESSAGES" / "messages.po")


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def messages(catalog):
    return [message for message in catalog if message.id]


def test_template_is_up_to_date(source_ids):
    assert {m.id for m in messages(load(TRANSLATIONS / "messages.pot"))} == source_ids


def test_no_message_hides_from_the_extractor(source_ids):
    """It misses a call within an f-string, whose text would stay English in every language."""
    strings = (
        node
        for path in Path(roccalc.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.JoinedStr)
    )
    hidden = {
        call.args[0].value
        for string in strings
        for call in ast.walk(string)
        if isinstance(call, ast.Call)
        and re.fullmatch(r"_|.*\bgettext", ast.unparse(call.func))
        and isinstance(call.args[0], ast.Constant)
    }
    assert hidden - source_ids == set()


def test_catalog_has_exactly_the_messages_of_the_source(catalog, source_ids):
    assert {message.id for message in messages(catalog)} == source_ids
    assert not catalog.obsolete


def test_every_message_is_translated(catalog):
    assert [m.id for m in messages(catalog) if m.fuzzy or not all(forms(m.string))] == []


def test_english_is_the_source_and_no_other_catalog_has_english_sentences(catalog):
    same = [m.id for m in messages(catalog) if forms(m.string) == forms(m.id)]
    if catalog.locale_identifier == "en":
        assert len(same) == len(messages(catalog))
    else:
        assert [text for text in same if len(forms(text)[0].split()) > 2] == []


def test_placeholders_survive_and_nothing_else_is_markup(catalog):
    for message in messages(catalog):
        expected = set(re.findall(r"%\(\w+\)s", forms(message.id)[-1]))
        for text in forms(message.string):
            assert set(re.findall(r"%\(\w+\)s", text)) == expected, message.id
            # Jinja trusts translations as HTML, and a lone percent sign raises.
            assert not re.search(r'[%<>&"]', re.sub(r"%\(\w+\)s", "", text)), message.id


def test_turkish_attaches_no_suffix_to_a_computed_value():
    turkish = messages(load(TRANSLATIONS / "tr" / "LC_MESSAGES" / "messages.po"))
    assert [m.id for m in turkish if re.search(r"\)s[”]?['’\w]", forms(m.string)[0])] == []


@pytest.mark.parametrize("name", [*(calculator.id for calculator in CALCULATORS), "privacy"])
def test_each_article_has_the_same_parts_in_every_language(name):
    def outline(code):
        text = (TEMPLATES / "articles" / code / f"{name}.html").read_text(encoding="utf-8")
        return re.findall(r"<h2>|<li>|<p>|call question", text)

    assert outline("en").count("<h2>") >= 3
    assert all(outline(code) == outline("en") for code in LANGUAGES)
