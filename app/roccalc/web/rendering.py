"""Templates. Each language has its own environment, so one request can write in two."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import cache, partial
from typing import Any, TypeVar
from urllib.parse import urlencode

from babel.dates import format_date
from babel.lists import format_list
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from roccalc import limits
from roccalc.calculators import BY_ID, CALCULATORS
from roccalc.calculators.fields import Kind
from roccalc.paths import TEMPLATES
from roccalc.report import formulas, terms, wording
from roccalc.report.charts import Chart
from roccalc.report.languages import LANGUAGES, Language
from roccalc.report.render.drawing import Drawing
from roccalc.stats.roc import evenly_spaced
from roccalc.web.addresses import path_to, public_url
from roccalc.web.assets import asset_url

T = TypeVar("T")


def compile_templates() -> None:
    for code, language in LANGUAGES.items():
        environment = _environment(language)
        for name in environment.list_templates():
            if not name.startswith("articles/") or name.startswith(f"articles/{code}/"):
                environment.get_template(name)


def render(template: str, language: Language, /, **context: Any) -> Markup:
    return Markup(_environment(language).get_template(template).render(context))


def render_svg(chart: Chart, language: Language) -> Markup:
    return render("charts/chart.svg", language, drawing=Drawing(chart))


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
    formats = language.formats
    environment.filters.update(
        {style: getattr(formats, style) for style in formats.STYLES},
        date=partial(_long_date, language=language),
        say=partial(wording.say_with_place, language=language),
        quote=wording.quote,
        quoted_list=partial(_quoted_list, language=language),
        shade=_shade,
        spread=_spread,
        translate=language.gettext,
        tex=formulas.tex,
    )
    environment.globals.update(
        _=_translator(language),
        language=language,
        languages=LANGUAGES.values(),
        calculators=CALCULATORS,
        calculator_by_id=BY_ID,
        field_kinds=Kind,
        limits=limits,
        terms=terms,
        wording=wording,
        phrase=terms.Phrases(language),
        math=formulas.mathml,
        drawing_of=Drawing,
        render=render,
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


def _page_url(calculator: str, language: Language, **query: Any) -> str:
    path = path_to("pages.calculator", language=language, calculator=calculator)
    return f"{path}?{urlencode(query)}" if query else path


def _long_date(day: date, language: Language) -> str:
    return format_date(day, "long", language.locale)


def _quoted_list(names: Sequence[str], language: Language) -> str:
    quoted = [language.gettext("“%(name)s”", name=wording.quote(name)) for name in names]
    return format_list(quoted, locale=language.locale)


def _shade(count: int, row_total: int) -> int:
    """From 0 for an empty cell to 4 for one that holds most of its row."""
    return -(-4 * count // row_total) if count else 0


def _spread(items: Sequence[T], most: int, wanted: Sequence[T] = ()) -> list[T]:
    """At most so many evenly spaced items from the first to the last, and any that are wanted."""
    indices = {*evenly_spaced(len(items), most).tolist(), *map(items.index, wanted)}
    return [items[index] for index in sorted(indices)]
