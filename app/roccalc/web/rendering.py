"""Templates. Each language has its own environment, so one request can write in two."""

from collections.abc import Callable
from datetime import date
from functools import cache, partial
from typing import Any

from babel.dates import format_date
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from roccalc import limits
from roccalc.calculators import BY_ID, CALCULATORS, WORDS, phrases, takers_of
from roccalc.data import roles, slots
from roccalc.paths import TEMPLATES
from roccalc.reading.formats import EXTENSIONS
from roccalc.report import formulas, names
from roccalc.report.languages import LANGUAGES, Language
from roccalc.report.phrases import quote
from roccalc.report.render.drawing import Drawing
from roccalc.report.render.svg import render_svg
from roccalc.web.addresses import path_to, public_url
from roccalc.web.assets import asset_url

NUMBER_FILTERS = (
    *("fixed", "percent", "ratio", "precise", "level", "score"),
    *("count", "amount", "exact", "p_value", "p_statement"),
)


def render(template: str, language: Language, /, **context: Any) -> Markup:
    return Markup(_environment(language).get_template(template).render(context))


@cache
def _environment(language: Language) -> Environment:
    """Languages cannot share compiled templates: Jinja formats constants as it compiles."""
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.i18n"],
    )
    environment.policies["ext.i18n.trimmed"] = True
    environment.install_gettext_translations(language.catalog, newstyle=True)  # type: ignore[attr-defined]
    phrase = phrases(language)
    environment.filters.update(
        {name: getattr(language.formats, name) for name in NUMBER_FILTERS},
        date=partial(_long_date, language=language),
        say=phrase.say_with_place,
        field_name=phrase.field,
        quote=quote,
        quoted_list=phrase.quoted_list,
        svg=render_svg,
        translate=language.gettext,
        tex=formulas.tex,
    )
    environment.globals.update(
        _=_translator(language),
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
        phrase=phrase,
        math=formulas.mathml,
        drawing_of=Drawing,
        asset_url=asset_url,
        public_url=public_url,
        page_url=partial(_page_url, language=language),
        path_to=path_to,
    )
    return environment


def _translator(language: Language) -> Callable[..., Markup]:
    """Jinja's own `_` in a third of the time, as a page calls it hundreds of times."""

    @cache
    def translated(message: str) -> Markup:
        return Markup(language.catalog.gettext(message))

    def translate(message: str, /, **values: object) -> Markup:
        text = translated(message)
        return Markup(str(text) % {n: escape(v) for n, v in values.items()}) if values else text

    return translate


def _page_url(calculator: str, language: Language) -> str:
    return path_to("pages.calculator", language=language, calculator=calculator)


def _long_date(day: date, language: Language) -> str:
    return format_date(day, "long", language.locale)
