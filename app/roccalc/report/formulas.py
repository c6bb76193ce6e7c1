"""LaTeX in templates, to MathML, which browsers draw without script."""

from markupsafe import Markup
from math_core import LatexToMathML

_CONVERTER = LatexToMathML()


def mathml(latex: str, *, block: bool = False) -> Markup:
    """For LaTeX written in a template. Formatted numbers may go in; a visitor's text never."""
    return Markup(_CONVERTER.convert_with_local_state(latex, displaystyle=block))


def tex(text: str) -> str:
    """A formatted number or a translated word, as LaTeX that keeps its marks in place."""
    return r"\text{" + str(text).replace("%", r"\%") + "}"
