import io
import json
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image
from playwright.sync_api import expect

from roccalc.web import admission
from tests.browser.steps import choose_file
from tests.support import made_up_csv

PAGE = "/en/roc-auc/"


@pytest.fixture
def blog(tmp_path):
    """Publishes a post on another loopback port."""
    server = ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    )
    threading.Thread(target=server.serve_forever, args=[0.01]).start()

    def publish(html):
        (tmp_path / "index.html").write_text(f"<!doctype html><meta charset=utf-8>{html}", "utf-8")
        return f"http://127.0.0.1:{server.server_port}/"

    yield publish
    server.shutdown()
    server.server_close()


def with_large_result(visit, script, rows=400):
    page = visit(PAGE, script=script)
    choose_file(page, made_up_csv(rows).encode(), script=script)
    page.click("#use-columns")
    page.wait_for_selector("#result")
    return page


def test_a_stored_link_is_confirmed_reopened_changed_and_deleted(visit, script):
    page = with_large_result(visit, script, rows=15_000)
    auc = page.inner_text("#auc-value")
    page.click("#ask-to-store")
    expect(page.locator("#store-dialog")).to_contain_text(
        "Anyone who has the link can see the data"
    )
    page.click("#store")
    link, secret = page.input_value("#permalink"), page.input_value("#delete-link")

    reader = visit(link, script=script)
    expect(reader.locator("#auc-value")).to_have_text(auc)
    expect(reader.locator("#delete-link")).to_have_count(0)
    reader.fill("#threshold", "0.25")
    reader.click("#calculate")
    expect(reader.locator("#matrix h3")).to_contain_text("0.25")
    expect(reader.locator("#reading")).to_contain_text("15,000 cases")

    page.goto(secret)
    page.click("#delete")
    expect(page.locator("h1")).to_have_text("The link has been deleted")
    assert reader.goto(link).status == 404


def test_every_download_of_an_uploaded_file(visit, script):
    page = with_large_result(visit, script)
    auc = page.inner_text("#auc-value")
    page.click("#open-downloads")
    files = {}
    for button in page.locator("#download-dialog [data-download]").all():
        with page.expect_download() as started:
            button.click()
        name = started.value.suggested_filename.removeprefix("roc-auc-")
        files[name] = started.value.path().read_bytes()

    result = json.loads(files.pop("result.json"))
    at = result["at_threshold"]
    assert f"{result['auc']['value']:.3f}" == auc
    assert f"marker: AUC {auc}" in files.pop("roc.svg").decode()
    assert Image.open(io.BytesIO(files.pop("roc.png"))).width == 1050
    assert len(files.pop("points.csv").splitlines()) == result["points_total"] + 1
    assert f"\n{result['best'][0]['threshold']}," in files.pop("best.csv").decode()
    assert (
        f"AUC,{result['auc']['value']},{result['auc']['low']}," in files.pop("summary.csv").decode()
    )
    assert f"Actually positive,{at['tp']},{at['fn']}" in files.pop("matrix.csv").decode()
    assert f"Specificity,{at['specificity']['value']}," in files.pop("measures.csv").decode()
    assert files.pop("roc.pdf").startswith(b"%PDF")
    assert Image.open(io.BytesIO(files.pop("roc.tiff"))).format == "TIFF"
    assert (
        auc
        in zipfile.ZipFile(io.BytesIO(files.pop("report.docx"))).read("word/document.xml").decode()
    )
    assert "xl/workbook.xml" in zipfile.ZipFile(io.BytesIO(files.pop("tables.xlsx"))).namelist()
    assert files.keys() == {f"distributions.{kind}" for kind in ("svg", "pdf", "png", "tiff")}


def test_the_dialogs_snippet_shows_this_result_on_a_blog(visit, blog):
    page = visit(PAGE + "?labels=1+0+0&scores=2+3+1")
    page.click("#open-embed")
    page.check('[name=embed_theme][value="dark"]')
    preview = page.frame_locator("#embed-preview")
    expect(preview.locator("html")).to_have_attribute("data-theme", "dark")
    expect(preview.locator("#auc-value")).to_have_text("0.500")

    post = visit(
        blog(page.input_value(".snippet:visible textarea") + page.input_value("#fit-script"))
    )
    body = post.frame_locator("iframe").locator("body")
    expect(body.locator("#auc-value")).to_have_text("0.500")
    body.locator("#embed-inputs > summary").click()
    height = body.evaluate("body => Math.ceil(body.getBoundingClientRect().height)")
    expect(post.locator("iframe")).to_have_attribute("height", str(height))


def test_the_dialog_gives_a_snippet_without_script(visit):
    page = visit(PAGE, script=False)
    page.click(".embed-offer button")
    page.check('[name=embed_theme][value="light"]')
    assert "/en/roc-auc/embed/?theme=light" in page.input_value(".snippet:visible textarea")


def test_other_pages_cannot_be_framed(visit, site, blog):
    post = visit("about:blank").context.new_page()
    post.goto(
        blog(f'<iframe src="{site}{PAGE}"></iframe><iframe src="{site}{PAGE}embed/"></iframe>')
    )
    assert [frame.locator("#calculate").count() for frame in post.main_frame.child_frames] == [0, 1]


def test_a_busy_embed_loads_itself_again_in_a_sandbox(visit, site, blog, client, tmp_path):
    path = f"{PAGE}embed/?labels=1+0&scores=2+1"
    busy = client.get(path, base_url=site, environ_overrides={admission.REFUSED: admission.BUSY})
    (tmp_path / "busy.html").write_bytes(busy.data)
    address = blog(f'<iframe sandbox="allow-scripts" src="{site}{path}#?secret=abc"></iframe>')
    post = visit("about:blank")
    post.route("**/embed/**", lambda route: route.continue_(url=f"{address}busy.html"), times=1)
    post.goto(address)
    expect(post.frame_locator("iframe").locator(".lead")).to_contain_text("busy")
    expect(post.frame_locator("iframe").locator("#auc-value")).to_have_text("1.000")
