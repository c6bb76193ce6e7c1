"""An SVG as a PNG or a PDF, by the resvg in vl-convert. As a program it pipes SVG to PNG."""

import subprocess
import sys
from functools import cache
from types import ModuleType

from roccalc.paths import STATIC


def render_png(svg: str) -> bytes:
    return bytes(_converter().svg_to_png(svg))


def render_pdf(svg: str) -> bytes:
    """A length without a unit counts as points. Text stays text, and its font is embedded."""
    return bytes(_converter().svg_to_pdf(svg))


def render_png_apart(svg: str) -> bytes:
    """In a process of its own, as resvg stops every other thread for as long as it draws."""
    command = [sys.executable, "-P", "-m", __name__]
    return subprocess.run(command, input=svg.encode(), capture_output=True, check=True).stdout


@cache
def _converter() -> ModuleType:
    """With the bundled font: resvg silently drops text for which it finds none."""
    import vl_convert

    vl_convert.register_font_directory(str(STATIC / "fonts"))
    return vl_convert


if __name__ == "__main__":
    sys.stdout.buffer.write(render_png(sys.stdin.buffer.read().decode()))
