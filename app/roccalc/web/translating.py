"""Messages in templates. Those without values are translated once, as their template compiles."""

from collections.abc import Iterator
from functools import cache

from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markupsafe import Markup

from roccalc.report.languages import Language
from roccalc.report.render.templates import as_html


class FixedMessages(Extension):
    """Rewrites `_("…")` as `("…"|markup)`, a constant that Jinja works out as it compiles."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        waiting: list[Token] = []
        for token in stream:
            waiting.append(token)
            if len(waiting) < 4:
                continue
            name, opening, message, closing = waiting
            if name.test("name:_") and message.test("string") and closing.test("rparen"):
                pipe, markup = Token(name.lineno, "pipe", "|"), name._replace(value="markup")
                yield from (opening, message, pipe, markup, closing)
                waiting = []
            else:
                yield waiting.pop(0)
        yield from waiting


class Translator:
    """Translations are trusted as HTML, and their values are escaped."""

    def __init__(self, language: Language) -> None:
        self._catalog = language.catalog
        self.markup = cache(lambda message: Markup(self._catalog.gettext(message)))

    def gettext(self, message: str, /, **values: object) -> Markup:
        return _filled(self.markup(message), values) if values else self.markup(message)

    def ngettext(self, singular: str, plural: str, number: int, /, **values: object) -> Markup:
        return _filled(self._catalog.ngettext(singular, plural, number), values)


def _filled(text: str, values: dict[str, object]) -> Markup:
    return Markup(str(text) % {name: as_html(value) for name, value in values.items()})
