"""Bring the message template and every catalog up to date with the source: `make messages`."""

from copy import deepcopy
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

FOLDER = Path(__file__).parent
SOURCES = [("app/**.py", "python"), ("templates/**", "jinja2")]
JINJA_OPTIONS = {"templates/**": {"newstyle_gettext": "true", "trimmed": "true", "silent": "false"}}
SOURCE_LANGUAGE = "en"


def extract() -> Catalog:
    template = Catalog(project="roccalc", fuzzy=False)
    found = extract_from_dir(
        FOLDER.parent,
        SOURCES,
        JINJA_OPTIONS,
        DEFAULT_KEYWORDS,
        directory_filter=lambda path: not Path(path).name.startswith((".", "_")),
    )
    for path, _, message, _, _ in found:
        template.add(message, locations=[(Path(path).as_posix(), 0)])
    return template


def load(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file)


def save(catalog: Catalog, path: Path) -> None:
    # Without line numbers, an edit elsewhere in a file leaves the catalogs alone.
    with path.open("wb") as file:
        write_po(file, catalog, width=100, ignore_obsolete=True, include_lineno=False)


def main() -> None:
    template = extract()
    before = load(FOLDER / "messages.pot")
    template.header_comment, template.mime_headers = before.header_comment, before.mime_headers
    save(template, FOLDER / "messages.pot")
    for path in sorted(FOLDER.glob("*/LC_MESSAGES/messages.po")):
        catalog = load(path)
        # A copy, because Babel would share the new messages between the catalogs.
        catalog.update(deepcopy(template), no_fuzzy_matching=True, update_creation_date=False)
        if catalog.locale_identifier == SOURCE_LANGUAGE:
            for message in filter(lambda message: message.id, catalog):
                message.string = message.id
        save(catalog, path)
        untranslated = [m for m in catalog if m.id and not (m.string and all(m.string))]
        print(f"{catalog.locale_identifier}: {len(untranslated)} to translate")


if __name__ == "__main__":
    main()
