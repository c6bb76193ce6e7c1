"""The site's languages, each with its catalog and its number formats."""

import io
from functools import cached_property
from gettext import GNUTranslations

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from roccalc.paths import TRANSLATIONS
from roccalc.report.formats import Formats


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self.locale = Locale(code)
        self.name = self.locale.get_language_name() or code
        self.formats = Formats(self.locale)

    @cached_property
    def catalog(self) -> GNUTranslations:
        return _compile_catalog(self.code)

    def gettext(self, message: str, /, **values: object) -> str:
        """Plain text. Whoever puts it in a page escapes it."""
        return self.catalog.gettext(message) % values

    def ngettext(self, singular: str, plural: str, count: int, /, **values: object) -> str:
        values.setdefault("count", self.formats.count(count))
        return self.catalog.ngettext(singular, plural, count) % values


def N_(message: str) -> str:
    """Marks a message for the catalogs; it is translated where it is shown."""
    return message


def _compile_catalog(code: str) -> GNUTranslations:
    """In memory, so that no compiled file can go stale."""
    compiled = io.BytesIO()
    with (TRANSLATIONS / code / "LC_MESSAGES" / "messages.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)


LANGUAGES = {code: Language(code) for code in ("en", "de", "tr")}
DEFAULT_LANGUAGE = LANGUAGES["en"]
