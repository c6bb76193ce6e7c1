"""The templates of files, which are rendered without a request."""

from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from roccalc.paths import TEMPLATES


@cache
def template(name: str) -> Template:
    return Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    ).get_template(name)
