"""Jinja as pages and files use it, and the templates of files, which need no request."""

from collections.abc import Callable, MutableMapping
from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from jinja2.runtime import Context

from roccalc.paths import TEMPLATES


class _DirectContext(Context):
    def call(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """Jinja would look into each callee for a wish to get the context, which none here has."""
        kwargs.pop("_block_vars", None)
        kwargs.pop("_loop_vars", None)
        return function(*args, **kwargs)


class Templates(Environment):
    context_class = _DirectContext

    def __init__(self, **options: Any) -> None:
        super().__init__(
            loader=FileSystemLoader(TEMPLATES),
            autoescape=True,
            auto_reload=False,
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
