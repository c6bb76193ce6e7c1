"""What a Word document or a workbook holds, read without the code that wrote it."""

import io
import zipfile
from xml.etree import ElementTree

import fastexcel

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def part(file, name):
    return zipfile.ZipFile(io.BytesIO(file)).read(name)


def text(element):
    pieces = (each for each in element.iter() if each.tag in (f"{W}t", f"{W}br"))
    return "".join(" " if each.text is None else each.text for each in pieces).replace("\xa0", " ")


class WordFile:
    def __init__(self, file):
        self.file = file
        [self.body] = ElementTree.fromstring(part(file, "word/document.xml"))
        self.text = "\n".join(map(text, self.body.iter(f"{W}p")))
        self.tables = [
            [[text(cell) for cell in row.iter(f"{W}tc")] for row in table.iter(f"{W}tr")]
            for table in self.body.iter(f"{W}tbl")
        ]

    def styled(self, style):
        paragraphs = self.body.findall(f"{W}p")
        return [
            text(p) for p in paragraphs if p.find(f".//{W}pStyle[@{W}val='{style}']") is not None
        ]

    @property
    def pictures(self):
        names = zipfile.ZipFile(io.BytesIO(self.file)).namelist()
        return [part(self.file, name) for name in names if name.startswith("word/media/")]


def sheets(file):
    """Each from its headings on, with the types that its cells have."""
    workbook = fastexcel.read_excel(file)
    return {
        name: workbook.load_sheet(name, header_row=2, schema_sample_rows=None).to_polars()
        for name in workbook.sheet_names
    }
