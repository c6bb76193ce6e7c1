"""A chart as SVG: the page's, the download's and the notebook's."""

from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from roccalc.paths import TEMPLATES
from roccalc.report.render.drawing import Drawing


def render_svg(drawing: Drawing) -> Markup:
    return Markup(_template().render(drawing=drawing))


@cache
def _template() -> Template:
    return Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    ).get_template("charts/chart.svg")
