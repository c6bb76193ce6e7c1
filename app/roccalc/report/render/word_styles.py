"""An empty Word document, set like a manuscript. Its looks are styles that can be edited."""

import io
from functools import cache
from typing import Any

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt
from docx.text.paragraph import Paragraph

from roccalc.report.languages import Language
from roccalc.report.render.page_fit import TYPE_SIZE

FONT = "Times New Roman"
# A4.
PAPER, SIDE, TOP = (Mm(210), Mm(297)), Mm(20), Mm(22)
TEXT_WIDTH = PAPER[0] - 2 * SIDE
# Size, whether bold, space before and after, and whether it stays with the next paragraph.
STYLES = {
    "Normal": (11, False, 0, 0, False),
    "Body Text": (11, False, 0, 8, False),
    "Title": (16, True, 0, 6, True),
    "Heading 1": (13, True, 14, 6, True),
    "Caption": (10, False, 16, 5, True),
    "Table Heading": (TYPE_SIZE, True, 3, 3, True),
    "Table Text": (TYPE_SIZE, False, 2, 2, False),
    "Table Note": (TYPE_SIZE, False, 4, 6, False),
    "Figure": (11, False, 16, 0, True),
    "Figure Caption": (10, False, 5, 8, False),
    "Bibliography": (10, False, 0, 4, False),
    "Footer": (9, False, 0, 0, False),
}


def new_document(language: Language) -> Document:
    return docx.Document(io.BytesIO(_blank(language)))


def add_field(paragraph: Paragraph, instruction: str, value: str, *, is_bold: bool = False) -> None:
    """A number that Word keeps up to date."""
    field = OxmlElement("w:fldSimple", {qn("w:instr"): instruction})
    run = paragraph.add_run(value)
    run.bold = is_bold or None
    field.append(run._r)
    paragraph._p.append(field)


@cache
def _blank(language: Language) -> bytes:
    document = docx.Document()
    _set_styles(document)
    for tag in document.styles.element.iter(qn("w:lang")):  # for spelling and hyphenation
        tag.set(
            qn("w:val"),
            {"en": "en-GB", "de": "de-DE", "tr": "tr-TR"}.get(language.code, language.code),
        )
    [section] = document.sections
    section.page_width, section.page_height = PAPER
    section.left_margin = section.right_margin = SIDE
    section.top_margin = section.bottom_margin = TOP
    [footer] = section.footer.paragraphs
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    add_field(footer, "PAGE", "1")
    _leave_compatibility_mode(document)
    package = document.part.package
    for key, relation in list(package.rels.items()):
        if relation.reltype.endswith("thumbnail"):  # of python-docx's own template
            del package.rels[key]
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def _set_styles(document: Document) -> None:
    """The template's own styles would crowd the list of the paper that this is pasted into."""
    styles: Any = document.styles
    for style in list(styles):
        if not style.element.default:
            style.delete()
    for name, (size, is_bold, before, after, stays) in STYLES.items():
        is_own = name.startswith(("Table", "Figure"))
        style = (
            styles[name]
            if name == "Normal"
            else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin=not is_own)
        )
        style.base_style = None if name == "Normal" else styles["Normal"]
        style.quick_style, style.font.name, style.font.size = True, FONT, Pt(size)
        style.font.bold, layout = is_bold, style.paragraph_format
        layout.space_before, layout.space_after = Pt(before), Pt(after)
        layout.keep_with_next, layout.widow_control = stays, True
        layout.line_spacing = 1.3 if name == "Body Text" else 1
    outline = OxmlElement("w:outlineLvl", {qn("w:val"): "0"})
    styles["Heading 1"].element.pPr.append(outline)
    references = styles["Bibliography"].paragraph_format
    references.left_indent, references.first_line_indent = Mm(6), Mm(-6)
    for link in list(document.part.numbering_part.element.iter(qn("w:pStyle"))):
        link.getparent().remove(link)


def _leave_compatibility_mode(document: Document) -> None:
    for setting in document.settings.element.iter(qn("w:compatSetting")):
        if setting.get(qn("w:name")) == "compatibilityMode":
            setting.set(qn("w:val"), "15")
