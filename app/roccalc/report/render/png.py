"""An SVG drawing as a PNG."""

import io

from roccalc.paths import STATIC

FONT = STATIC / "fonts" / "inter-regular.ttf"
PRINT_DPI = 300
# One column of a journal page: 89 mm, or 3.5 inches.
PRINT_WIDTH = round(3.5 * PRINT_DPI)


def render_png(svg: str, width: int) -> bytes:
    """With the bundled font alone: resvg silently drops text for which it finds no font."""
    import resvg_py

    return resvg_py.svg_to_bytes(
        svg_string=svg,
        width=width,
        background="#ffffff",
        skip_system_fonts=True,
        font_files=[str(FONT)],
    )


def render_print_png(svg: str) -> bytes:
    """Without transparency and with its resolution stated, as journals check both."""
    from PIL import Image

    tagged = io.BytesIO()
    image = Image.open(io.BytesIO(render_png(svg, PRINT_WIDTH))).convert("RGB")
    image.save(tagged, "PNG", dpi=(PRINT_DPI, PRINT_DPI), compress_level=3)
    return tagged.getvalue()
