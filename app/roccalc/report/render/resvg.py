"""An SVG as a PNG. As a program it reads the one from a pipe, and writes the other to one."""

import subprocess
import sys

from roccalc.paths import STATIC

FONT = STATIC / "fonts" / "inter-regular.ttf"


def render_png(svg: str, width: int | None = None) -> bytes:
    """With the bundled font alone: resvg silently drops text for which it finds no font."""
    import resvg_py

    return resvg_py.svg_to_bytes(
        svg_string=svg,
        width=width,
        background="#ffffff",
        skip_system_fonts=True,
        font_files=[str(FONT)],
    )


def render_png_apart(svg: str) -> bytes:
    """In a process of its own, as resvg stops every other thread for as long as it draws."""
    command = [sys.executable, "-P", "-m", __name__]
    return subprocess.run(command, input=svg.encode(), capture_output=True, check=True).stdout


if __name__ == "__main__":
    sys.stdout.buffer.write(render_png(sys.stdin.buffer.read().decode()))
