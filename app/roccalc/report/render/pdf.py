"""A drawing as a vector PDF, with its text as text and the font embedded."""

from collections.abc import Callable
from functools import cache

from roccalc.report.render.drawing import Drawing
from roccalc.report.render.resvg import FONT
from roccalc.report.render.svg import render_svg

POINTS_PER_INCH = 72


def render_pdf(drawing: Drawing, inches: float) -> bytes:
    """The converter takes a length without a unit for points."""
    return _converter()(str(render_svg(drawing, inches * POINTS_PER_INCH)))


@cache
def _converter() -> Callable[[str], bytes]:
    import vl_convert

    vl_convert.register_font_directory(str(FONT.parent))
    return vl_convert.svg_to_pdf
