"""A chart as SVG: the page's, the download's and the notebook's."""

from markupsafe import Markup

from roccalc.report.render.drawing import Drawing
from roccalc.report.render.templates import template

# LibreOffice tries only the first, so a file asks for one that every computer has a match for.
COMMON_FONTS = "Arial, Helvetica, sans-serif"
OWN_FONTS = f"Inter, {COMMON_FONTS}"


def render_svg(
    drawing: Drawing, width: float | None = None, unit: str = "", fonts: str = OWN_FONTS
) -> Markup:
    """By default as many pixels wide as the drawing has units."""
    width = width or drawing.width
    size = [f"{round(side, 2):g}{unit}" for side in (width, width * drawing.height / drawing.width)]
    return Markup(template("charts/chart.svg").render(drawing=drawing, size=size, fonts=fonts))
