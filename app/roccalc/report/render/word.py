"""A report as a Word document: paragraphs, references, tables and figures."""

import io
import re
from datetime import UTC, datetime
from typing import Any

from docx.document import Document
from docx.oxml import parse_xml
from docx.shared import Inches, Length, Mm

from roccalc import effort
from roccalc.report import references
from roccalc.report.description import Report
from roccalc.report.render import page_fit, word_styles
from roccalc.report.render.drawing import figure_of
from roccalc.report.render.raster import render_inset
from roccalc.report.render.templates import template

# With its caption, a figure of this height still fits on the page.
TALLEST = Mm(225)
# Measured in the cells of a workbook.
WORK_PER_CELL = 15
NOT_IN_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def render_word(report: Report[Any]) -> bytes:
    _, manuscript = report.phrase.gettext, report.manuscript
    document = word_styles.new_document(report.phrase.language)
    about = document.core_properties
    about.author = about.last_modified_by = "roccalc"
    about.title, about.comments = _clean(report.title)[:255], ""
    about.created = about.modified = datetime.now(UTC)
    document.add_paragraph(_clean(report.title), "Title")
    if report.open_doubts:
        _add_doubts(document, report)
    else:
        _add_paragraphs(document, report)
    if manuscript.tables:
        document.add_paragraph(_("Tables"), "Heading 1")
    for name, label in manuscript.tables.items():
        _add_table(document, report, name, label)
    if manuscript.figures:
        document.add_paragraph(_("Figures"), "Heading 1")
    for name, label in manuscript.figures.items():
        _add_figure(document, report, name, label)
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def _add_doubts(document: Document, report: Report[Any]) -> None:
    phrase = report.phrase
    reason = phrase.gettext("There is no paragraph yet, as the result may be the wrong way round.")
    document.add_paragraph(style="Body Text").add_run(reason).bold = True
    for doubt in report.open_doubts:
        document.add_paragraph(_clean(phrase.say(doubt)), "Body Text")


def _add_paragraphs(document: Document, report: Report[Any]) -> None:
    for heading, text in report.manuscript.sections(report.phrase).values():
        document.add_paragraph(heading, "Heading 1")
        document.add_paragraph(_clean(text).replace("(n = ", "(n\u00a0=\u00a0"), "Body Text")
    if cited := references.cited_in(report.paragraph):
        document.add_paragraph(report.phrase.gettext("References"), "Heading 1")
    for work in cited:
        document.add_paragraph(work, "Bibliography")


def _add_table(document: Document, report: Report[Any], name: str, label: str) -> None:
    table, caption = report.table(name), report.table_caption(name)
    footnote = " ".join(report.footnotes(name, table))
    width = Length(word_styles.TEXT_WIDTH).pt
    parts = table.shown(report.phrase)
    effort.expect("written", WORK_PER_CELL * sum(len(p.rows) * len(p.headings) for p in parts))
    pieces = page_fit.fit(parts, width)
    for piece in pieces:
        if piece is pieces[0]:
            _add_caption(document, "Caption", label, caption)
        else:
            continued = report.phrase.gettext("%(table)s (continued)", table=label)
            document.add_paragraph(style="Caption").add_run(continued).bold = True
        # As XML, since python-docx takes a millisecond for each cell.
        xml = template("word/table.xml").render(
            piece=piece,
            caption=caption,
            has_footnote=footnote and piece is pieces[-1],
            clean=_clean,
        )
        document.element.body.sectPr.addprevious(parse_xml(xml))
    if footnote:
        document.add_paragraph(_clean(footnote), "Table Note")


def _add_figure(document: Document, report: Report[Any], name: str, label: str) -> None:
    chart, style = report.chart(name), report.style
    drawing = figure_of(name, chart, style)
    widest = min(word_styles.TEXT_WIDTH, TALLEST * drawing.width / drawing.height)
    width = min(Inches(style.inches), Length(int(widest)))
    picture = io.BytesIO(render_inset(drawing, width.inches, style.dpi))
    shape = document.add_paragraph(style="Figure").add_run().add_picture(picture, width)
    shape._inline.docPr.set("descr", _clean(chart.description))
    _add_caption(document, "Figure Caption", label, report.legend(name, chart))


def _add_caption(document: Document, style: str, label: str, text: str) -> None:
    """Its number is a field, so that it counts on in the paper that it is pasted into."""
    paragraph = document.add_paragraph(style=style)
    word, number = label.split()
    paragraph.add_run(f"{word}\u00a0").bold = True
    word_styles.add_field(paragraph, f"SEQ {word} \\* ARABIC", number, is_bold=True)
    paragraph.add_run(". ").bold = True
    paragraph.add_run(_clean(text))


def _clean(text: str) -> str:
    return NOT_IN_XML.sub(" ", text)
