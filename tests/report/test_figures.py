"""Figures for a journal: their kinds, sizes, colours and labels."""

import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import roccalc
from roccalc.calculators import BY_ID
from roccalc.report.render import raster
from tests.report.reading_back import WordFile
from tests.support import EXAMPLE

SVG = "{http://www.w3.org/2000/svg}"


def figure(client, name, **options):
    return client.post(f"/en/roc-auc/export/{name}", json=EXAMPLE | options)


@pytest.mark.parametrize("kind", ["png", "tiff"])
@pytest.mark.parametrize(("width", "dpi"), [(89, 300), (89, 600), (183, 300)])
def test_a_picture_prints_at_the_width_asked_for(client, kind, width, dpi):
    file = figure(client, f"roc.{kind}", figure_width=width, figure_dpi=dpi).data
    picture = Image.open(io.BytesIO(file))
    assert (picture.format, picture.mode) == (kind.upper(), "RGB")
    assert round(picture.info["dpi"][0]) == dpi
    assert round(picture.width / dpi * 25.4) == width


def test_strips_leave_no_seam(client, monkeypatch):
    whole = np.array(Image.open(io.BytesIO(figure(client, "roc.png").data)), dtype=int)
    monkeypatch.setattr(raster, "STRIP_PIXELS", 100_000)
    joined = np.array(Image.open(io.BytesIO(figure(client, "roc.png").data)), dtype=int)
    assert np.abs(whole - joined).mean(axis=(1, 2)).max() < 5


@pytest.mark.parametrize("width", [89, 183])
def test_vector_files_have_their_size_and_a_square_plot(client, width):
    svg = ElementTree.fromstring(figure(client, "roc.svg", figure_width=width).data)
    frame = svg.find(f"{SVG}rect[@class='frame']")
    assert (svg.get("width"), frame.get("width")) == (f"{width}mm", frame.get("height"))
    pdf = figure(client, "roc.pdf", figure_width=width).data
    assert round(float(re.search(rb"/MediaBox \[0 0 ([\d.]+)", pdf)[1]) / 72 * 25.4) == width
    assert b"/FontFile2" in pdf
    assert b"/Subtype /Image" not in pdf


@pytest.mark.parametrize("name", BY_ID)
def test_every_svg_can_do_without_colour_and_suits_libreoffice(name, tmp_path):
    result = getattr(roccalc, name.replace("-", "_"))(**BY_ID[name].example)
    for file in (file for file in result.downloads if file.endswith(".svg")):
        text = result.save(tmp_path / file, figure_colours="black_and_white").read_text("utf-8")
        assert all(len(set(parts)) == 1 for parts in re.findall('"#(..)(..)(..)"', text))
        svg = ElementTree.fromstring(text)
        # It fills what does not say otherwise, strokes no text, and tries only the first font.
        shapes = [each for tag in ("path", "polyline", "rect") for each in svg.iter(SVG + tag)]
        assert all(shape.get("fill") for shape in shapes)
        assert not any(each.get("stroke") for each in svg.iter(f"{SVG}text"))
        assert svg.get("font-family").startswith("Arial")


def test_own_labels_go_to_their_chart_alone(client):
    labels = {"figure_titles": "A <b>", "x_titles": {"distributions": "Dose"}, "y_titles": "TPR"}

    def texts(name):
        svg = ElementTree.fromstring(figure(client, name, **labels).data)
        return {each.text for each in svg.iter(f"{SVG}text")}

    own = {"A <b>", "Dose", "TPR", "Sensitivity"}
    assert (texts("roc.svg") & own, texts("distributions.svg") & own) == (
        {"A <b>", "TPR"},
        {"Dose"},
    )


def test_the_word_report_takes_the_same_choices(client):
    document = WordFile(figure(client, "report.docx", figure_colours="black_and_white").data)
    pictures = [np.array(Image.open(io.BytesIO(each)).convert("RGB")) for each in document.pictures]
    assert [(each.shape[1], np.ptp(each, axis=2).max()) for each in pictures] == [(1050, 0)] * 2


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"figure_dpi": 299}, "out_of_range"),
        ({"figure_dpi": 1201}, "out_of_range"),
        ({"figure_width": 100}, "not_a_choice"),
        ({"figure_colours": "sepia"}, "not_a_choice"),
        ({"x_titles": "nothing=a"}, "not_a_choice"),
        ({"x_titles": "a" * 201}, "out_of_range"),
        ({"size": 1}, "unknown_field"),
    ],
)
def test_bad_choices_are_refused_by_name(client, tmp_path, options, code):
    assert figure(client, "roc.png", **options).status_code == 422
    with pytest.raises(roccalc.InputError) as caught:
        roccalc.roc_auc(**EXAMPLE).save(tmp_path / "roc.png", **options)
    assert (caught.value.code, caught.value.field) == (code, *options)
    assert not (tmp_path / "roc.png").exists()


def test_the_site_refuses_a_picture_that_is_too_large(client, monkeypatch):
    monkeypatch.setattr(raster, "MOST_PIXELS", 2_000_000)
    assert figure(client, "roc.tiff").status_code == 200
    assert figure(client, "roc.tiff", figure_dpi=600).status_code == 413
