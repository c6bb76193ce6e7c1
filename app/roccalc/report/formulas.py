"""LaTeX in templates, to MathML, which browsers draw without script."""

import re
from xml.etree import ElementTree

from markupsafe import Markup
from math_core import LatexToMathML

_CONVERTER = LatexToMathML()
# How the parts of an element stand in a line of plain text.
_LINEAR = {
    "mfrac": "{} / {}",
    "msub": "{}_{}",
    "munder": "{}_{} ",
    "msup": "{}^{}",
    "msubsup": "{}_{}^{}",
    "munderover": "{}_{}^{} ",
}
_SPACED_SIGNS = "=+−·⋅"


def mathml(latex: str, *, block: bool = False) -> Markup:
    """For LaTeX written in a template. Formatted numbers may go in; a visitor's text never.

    `alttext` is what gets copied: a browser would run numerator and denominator together.
    """
    markup = _CONVERTER.convert_with_local_state(latex, displaystyle=block)
    tree = ElementTree.fromstring(re.sub("&nbsp;|&ApplyFunction;", " ", markup))
    text = " ".join(_linear(tree).split())
    return Markup('<math alttext="{}"').format(text) + Markup(markup.removeprefix("<math"))


def tex(text: str) -> str:
    """A formatted number or a translated word, as LaTeX that keeps its marks in place."""
    return r"\text{" + str(text).replace("%", r"\%") + "}"


def _linear(element: ElementTree.Element) -> str:
    text, parts = element.text or "", list(map(_linear, element))
    if element.tag in _LINEAR:
        return _LINEAR[element.tag].format(*map(_grouped, parts))
    if element.tag == "msqrt":
        return f"√({''.join(parts)})"
    if element.tag == "mspace" or (element.tag == "mo" and text and text in _SPACED_SIGNS):
        return f" {text} "
    return text + "".join(parts)


def _grouped(term: str) -> str:
    term = term.strip()
    is_one_piece = re.fullmatch(r"[^\s()/]*(\([^()]*\))?|\)", term)
    return term if is_one_piece else f"({term})"
