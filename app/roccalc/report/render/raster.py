"""A drawing as pixels: PNG and TIFF."""

import io
from collections.abc import Iterator
from typing import Any, Literal

from roccalc import effort, limits
from roccalc.errors import Problem, Refusal
from roccalc.report.render.drawing import Drawing
from roccalc.report.render.resvg import render_png, render_png_apart
from roccalc.report.render.svg import render_svg

# A page-wide square with a legend of twelve curves, at the highest resolution.
MOST_PIXELS = 140_000_000
# A large picture is drawn in strips, so that it is in memory only once.
STRIP_PIXELS = 8_000_000
# Drawing more would keep the other requests of a server waiting.
QUICK_PIXELS = 1_500_000
# Both are lossless, and every journal's system reads them.
PACKING: dict[str, dict[str, Any]] = {
    "png": {"compress_level": 3},
    "tiff": {"compression": "tiff_lzw"},
}


def render_raster(drawing: Drawing, inches: float, dpi: int, kind: Literal["png", "tiff"]) -> bytes:
    """Without transparency and with its resolution stated, as journals check both."""
    from PIL import Image

    size = _size(drawing, inches, dpi)
    image = Image.new("L" if drawing.is_black_and_white else "RGB", size)
    for top, strip in _strips(drawing, *size):
        image.paste(Image.open(io.BytesIO(strip)), (0, top))
    file = io.BytesIO()
    image.save(file, kind, dpi=(dpi, dpi), **PACKING[kind])
    return file.getvalue()


def render_inset(drawing: Drawing, inches: float, dpi: int) -> bytes:
    """A PNG for a document, which states the size itself. Packing it again takes twice as long."""
    width, height = _size(drawing, inches, dpi)
    if height > STRIP_PIXELS // width:
        return render_raster(drawing, inches, dpi, "png")
    [(_, whole)] = _strips(drawing, width, height)
    return whole


def _size(drawing: Drawing, inches: float, dpi: int) -> tuple[int, int]:
    width = round(inches * dpi)
    height = round(drawing.height * width / drawing.width)
    if width * height > limits.in_force(MOST_PIXELS):
        raise Refusal(Problem("too_large", variant="figure", field="figure_dpi"))
    effort.expect("pixels", width * height)
    return width, height


def _strips(drawing: Drawing, width: int, height: int) -> Iterator[tuple[int, bytes]]:
    # Clipping to its own edges would take three times as long as drawing it.
    svg = str(render_svg(drawing)).replace("<svg ", '<svg overflow="visible" ', 1)
    rows = STRIP_PIXELS // width
    draw = render_png_apart if width * height > limits.in_force(QUICK_PIXELS) else render_png
    for top in range(0, height, rows):
        strip = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" '
            f'height="{min(rows, height - top)}"><rect width="100%" height="100%" fill="#ffffff"/>'
            f'<g transform="translate(0 {-top}) scale({width / drawing.width})">{svg}</g></svg>'
        )
        yield top, draw(strip)
