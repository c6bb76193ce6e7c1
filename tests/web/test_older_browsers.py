"""Safari 16.4 and Chrome 111 are supported, and cannot be run here. These are what they lack."""

import re

from tests.support import ROOT

TOO_NEW = {
    ".css": r"light-dark\(|\(scripting:|@scope|@starting-style|\(from |&",
    ".js": r"checkVisibility|AbortSignal\.any|withResolvers|\.groupBy|canParse|Popover|fromAsync"
    r"|Base64|\.bytes\(\)",
}


def test_styles_and_scripts_use_nothing_that_is_known_to_be_too_new():
    found = {
        (path.name, feature)
        for suffix, pattern in TOO_NEW.items()
        for path in (ROOT / "static").rglob(f"*{suffix}")
        for feature in re.findall(pattern, path.read_text(encoding="utf-8"))
    }
    assert found == set()
