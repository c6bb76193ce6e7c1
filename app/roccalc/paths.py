"""Where the templates, static files and catalogs are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel has the three folders inside the package; a checkout has them beside `app`.
ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parents[1]

TEMPLATES = ROOT / "templates"
STATIC = ROOT / "static"
TRANSLATIONS = ROOT / "translations"
