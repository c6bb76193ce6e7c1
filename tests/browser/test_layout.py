"""What one screen holds, and where a file can go."""

import numpy as np
import pytest
from playwright.sync_api import expect

from roccalc.calculators import BY_ID
from tests.browser.steps import choose_file, press
from tests.support import made_up_cases, made_up_csv


@pytest.mark.parametrize("name", BY_ID)
def test_one_screen_after_calculate_holds_figures_chart_and_sharing(visit, name):
    page = visit(f"/de/{name}/")
    page.set_viewport_size({"width": 1280, "height": 800})
    press(page, "#calculate")
    main = ".figures, .overview > .chart-card svg, #open-embed, #open-downloads, #copy-link"
    for element in page.locator(main).all():
        expect(element).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("name", BY_ID)
def test_an_embeds_result_fits_a_blogs_frame(visit, client, name):
    body = {"calculator": name, "lang": "de", "inputs": dict(BY_ID[name].example)}
    query = client.post("/api/v1/links", json=body).json["url"].partition("?")[2]
    page = visit(f"/de/{name}/embed/?{query}", width=500)
    expect(page.locator(".card.leading")).to_be_visible()
    assert page.locator("body").bounding_box()["height"] <= 1000


def many_markers(count):
    """Two of them run backwards, and one has gaps."""
    rows = [["died", "site", *(f"marker_{k}" for k in range(count))]]
    labels, random = made_up_cases(200)[0], np.random.default_rng(1)
    for row, label in enumerate(labels):
        values = [round(random.normal(label * (-1 if k < 2 else 1)), 2) for k in range(count)]
        rows.append([label, "AB"[row % 2], *values[:-1], values[-1] if row % 9 else ""])
    table = "\n".join(",".join(map(str, row)) for row in rows)
    return {"table": table, "label_column": "died", "score_columns": rows[0][2:]}


@pytest.mark.parametrize("code", ["de", "tr"])
@pytest.mark.parametrize(
    ("name", "inputs"),
    [
        ("markers", many_markers(10)),
        ("compare-curves", many_markers(10)),
        ("combine", many_markers(6) | {"cohort_column": "site", "derivation": ["A"]}),
    ],
)
def test_a_whole_studys_embed_fits_too(visit, name, inputs, code):
    page = visit("/en/", width=500)
    body = {"calculator": name, "lang": code, "inputs": inputs}
    query = page.request.post("/api/v1/links", data=body).json()["url"].partition("?")[2]
    page.goto(f"/{code}/{name}/embed/?{query}")
    expect(page.locator(".card.leading")).to_be_visible()
    assert page.locator("body").bounding_box()["height"] <= 1000


BROKEN_WORDS = """cells => cells.flatMap(({ firstChild: text }) =>
    [...text.data.matchAll(/\\p{L}+/gu)].filter(({ 0: word, index }) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        return range.getClientRects().length > 1;
    }).map(([word]) => word))"""


@pytest.mark.parametrize("name", ["calibration", "sample-size", "compare-models", "odds-ratio"])
def test_a_phone_breaks_no_row_heading_and_hides_no_measures_interval(visit, name):
    page = press(visit(f"/de/{name}/", width=360), "#calculate")
    page.locator("#result details").evaluate_all("all => all.forEach(each => each.open = true)")
    assert page.locator(".table-parts tbody th").evaluate_all(BROKEN_WORDS) == []
    for scroller in page.locator(".measures .scroller").all():
        assert scroller.evaluate("each => each.scrollWidth <= each.clientWidth")


def test_a_phone_shows_the_whole_interval_of_a_marker_with_a_long_name(visit):
    page = visit("/de/markers/", width=360)
    name = "model_probability_with_a_really_long_column_name"
    choose_file(page, f"y,{name},score\n1,9,1\n1,4,3\n0,5,7\n0,2,2".encode())
    right = "notes => notes.map(note => note.getBBox().x + note.getBBox().width)"
    assert max(page.locator("#chart-forest .halo + text").evaluate_all(right)) <= 400


def test_the_front_page_offers_what_a_file_can_do(visit, script):
    page = visit("/en/", script=script)
    if script:
        choose_file(page, made_up_csv(60).encode())
    else:
        page.set_input_files(
            "#table-file",
            {"name": "a.csv", "mimeType": "text/csv", "buffer": made_up_csv(60).encode()},
        )
        press(page, "#offer")
    offered = ["roc-auc", "threshold", "gini-lift", "calibration"]
    expect(page.locator("#question button")).to_have_text([BY_ID[name].title for name in offered])
    press(press(page, "#go-to-calibration"), "#use-columns")
    expect(page.locator("#reading")).to_contain_text("60 cases")


@pytest.mark.parametrize("system", ["light", "dark"])
@pytest.mark.parametrize("theme", ["auto", "light", "dark"])
def test_an_embeds_theme_wins_over_the_systems(visit, theme, system):
    page = visit(f"/en/roc-auc/embed/?labels=1+0&scores=2+1&theme={theme}", color_scheme=system)
    accents = {"light": "rgb(11, 106, 128)", "dark": "rgb(99, 197, 220)"}
    curve = page.locator("#chart-roc .series-0").first
    expect(curve).to_have_css("stroke", accents.get(theme, accents[system]))
    page.emulate_media(media="print")
    expect(curve).to_have_css("stroke", accents["light"])
