"""Templates. Each language has its own environment, so one request can write in two."""

from collections.abc import Hashable, Mapping
from datetime import date
from functools import cache, lru_cache, partial
from typing import Any

from babel.dates import format_date
from flask import request
from jinja2 import Environment
from markupsafe import Markup
from pydantic_core import to_json

from roccalc import limits
from roccalc.calculators import BY_ID, CALCULATORS, WORDS, phrases, takers_of
from roccalc.data import roles, slots
from roccalc.reading.formats import EXTENSIONS
from roccalc.report import formulas, names
from roccalc.report.languages import LANGUAGES, Language
from roccalc.report.phrases import quote
from roccalc.report.render.drawing import Drawing
from roccalc.report.render.svg import render_svg
from roccalc.report.render.templates import Templates, as_html
from roccalc.web.addresses import path_to, public_origin, public_url
from roccalc.web.assets import asset_url
from roccalc.web.translating import FixedMessages, Translator

NUMBER_FILTERS = (
    *("fixed", "percent", "ratio", "precise", "level", "score"),
    *("count", "amount", "exact", "p_value", "p_statement"),
)
THEMES = ("auto", "light", "dark")
SLOT_MARK = "\0"


def render(template: str, language: Language, /, **context: Any) -> Markup:
    return Markup(_environment(language).get_template(template).render(context))


def render_fixed(
    template: str, language: Language, slots: Mapping[str, object] = {}, /, **context: Hashable
) -> Markup:
    """Rendered once for each `context`, which is kept and so must hold nothing of a visitor's.

    What differs goes into `slots`. The template can only put those in place.
    """
    site = public_origin(), request.script_root
    pieces = [*_pieces(template, language, site, *slots, **context)]
    pieces[1::2] = (as_html(slots[name]) for name in pieces[1::2])
    return Markup("".join(pieces))


@lru_cache(maxsize=1024)
def _pieces(
    template: str, language: Language, site: object, /, *slots: str, **context: Hashable
) -> list[str]:
    """Fixed text and the names of slots, in turns. The template's addresses depend on `site`."""
    marks = {name: f"{SLOT_MARK}{name}{SLOT_MARK}" for name in slots}
    return str(render(template, language, **context, **marks)).split(SLOT_MARK)


@cache
def _environment(language: Language) -> Environment:
    """Languages cannot share compiled templates: Jinja formats constants as it compiles."""
    environment, translator = Templates(extensions=[FixedMessages]), Translator(language)
    phrase = phrases(language)
    environment.policies.update({"json.dumps_function": _json, "json.dumps_kwargs": {}})
    environment.filters.update(
        {name: getattr(language.formats, name) for name in NUMBER_FILTERS},
        date=partial(_long_date, language=language),
        say=phrase.say_with_place,
        field_name=phrase.field,
        quote=quote,
        quoted_list=phrase.quoted_list,
        svg=render_svg,
        translate=language.gettext,
        markup=translator.markup,
        tex=formulas.tex,
    )
    environment.globals.update(
        _=translator.gettext,
        ngettext=translator.ngettext,
        language=language,
        languages=LANGUAGES.values(),
        calculators=CALCULATORS,
        calculator_by_id=BY_ID,
        takers_of=takers_of,
        limits=limits,
        file_extensions=EXTENSIONS,
        names=names,
        choices=WORDS.choices,
        messages=WORDS.messages,
        roles=roles,
        slots=slots,
        themes=THEMES,
        phrase=phrase,
        math=formulas.mathml,
        drawing_of=Drawing,
        fixed_part=lambda name, slots={}, **context: render_fixed(name, language, slots, **context),
        asset_url=asset_url,
        public_url=public_url,
        page_url=partial(_page_url, language=language),
        path_to=path_to,
    )
    return environment


def _json(value: object) -> str:
    return to_json(value).decode()


def _page_url(calculator: str, language: Language) -> str:
    return path_to("pages.calculator", language=language, calculator=calculator)


def _long_date(day: date, language: Language) -> str:
    return format_date(day, "long", language.locale)
