"""Jinja as pages and files use it, and the templates of files, which need no request."""

import re
from collections.abc import MutableMapping
from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template, nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

from roccalc.paths import TEMPLATES

_has_markup = re.compile("[&<>'\"]").search


def as_html(value: object) -> str:
    """As `escape`, which would make a Markup of each of a page's thousand values."""
    if type(value) is Markup or (type(value) is str and not _has_markup(value)):
        return value
    return str(value) if type(value) in (int, float) else escape(value)


class _LeanCode(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:  # noqa: N802
        super().visit_Template(node, frame)
        self.writeline("from operator import call")
        self.writeline("escape = environment.as_html")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:  # noqa: N802
        """Jinja would look into each callee for a wish to get the context, which none here has."""
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")


class Templates(Environment):
    code_generator_class = _LeanCode
    as_html = staticmethod(as_html)

    def __init__(self, **options: Any) -> None:
        super().__init__(
            loader=FileSystemLoader(TEMPLATES),
            autoescape=True,
            auto_reload=False,
            cache_size=-1,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            **options,
        )

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain copy. Jinja's chain of maps is walked at every import of a macro."""
        return {**self.globals, **(d or {})}


@cache
def template(name: str) -> Template:
    return Templates().get_template(name)
