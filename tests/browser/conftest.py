import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.browser.wordpress import IS_INSTALLED, running_wordpress
from tests.support import running_site

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser(need):
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    path = need(next(found, None), "no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("site")


@pytest.fixture(scope="session")
def site(site_folder):
    with running_site(site_folder, links_per_hour=1_000) as (address, _):
        yield address


@pytest.fixture(scope="session")
def wordpress(need, site, tmp_path_factory):
    need(IS_INSTALLED, "no WordPress, PHP and MariaDB from Debian's packages")
    with running_wordpress(tmp_path_factory.mktemp("wp"), site) as publish:
        yield publish


@pytest.fixture
def visit(browser, site):
    """Opens a path as a new visitor. A script error or a breach of the policy fails the test."""
    contexts, faults = [], []

    def note_breach(message):
        if "Content Security Policy" in message.text or "CORS" in message.text:
            faults.append(message.text)

    def open_page(path, *, script=True, width=1280, **options):
        context = browser.new_context(
            base_url=site,
            java_script_enabled=script,
            viewport={"width": width, "height": 900},
            permissions=["clipboard-read", "clipboard-write"],
            **options,
        )
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note_breach)
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        assert context.cookies() == []
        context.close()
    assert faults == []


@pytest.fixture(params=[True, False], ids=["script", "no script"])
def script(request):
    return request.param


@pytest.fixture(scope="session")
def audit():
    """What axe finds, and whether the page scrolls sideways."""

    def find_faults(page):
        options = {"resultTypes": ["violations"], "iframes": False, "preload": False}
        options["rules"] = {"target-size": {"enabled": True}}
        violations = Axe().run(page, options=options).response["violations"]
        faults = [(v["id"], [node["target"] for node in v["nodes"]]) for v in violations]
        is_too_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
        return faults + ["sideways scroll"] * is_too_wide

    return find_faults
