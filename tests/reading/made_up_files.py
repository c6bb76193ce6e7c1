"""Files of each kind, written by other libraries than those that read them."""

import io
import tempfile
import zipfile
from pathlib import Path

import pyreadstat
import xlsxwriter

ODS = (
    '<office:document-content xmlns:office="o" xmlns:table="t" xmlns:text="x" xmlns:style="s">'
    '{styles}<office:body><office:spreadsheet><table:table table:name="data">{rows}</table:table>'
    "{more}</office:spreadsheet></office:body></office:document-content>"
)


def package_file(kind, frame, **options):
    """`kind` is sav, zsav, dta or xport."""
    write = getattr(pyreadstat, f"write_{kind.removeprefix('z')}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "made_up"
        write(frame, path, **options, **({"compress": True} if kind == "zsav" else {}))
        return path.read_bytes()


def parquet_file(frame, **options):
    file = io.BytesIO()
    frame.write_parquet(file, **options)
    return file.getvalue()


def xlsx_file(rows, merged=(), hidden=(), finish=lambda book, sheet: None, **options):
    """`merged` are ranges such as A2:A3, and `hidden` rows count from 1."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "yyyy-mm-dd", **options}) as book:
        sheet = book.add_worksheet()
        for cells in merged:
            sheet.merge_range(cells, None)
        for index, row in enumerate(rows):
            sheet.write_row(index, 0, row)
        for row in hidden:
            sheet.set_row(row - 1, options={"hidden": True})
        finish(book, sheet)
    return file.getvalue()


def zip_file(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def rewritten(book, change, part="sheet1.xml"):
    """A workbook with one part's XML changed."""
    with zipfile.ZipFile(io.BytesIO(book)) as source:
        members = {name: source.read(name).decode() for name in source.namelist()}
    [name] = (name for name in members if name.endswith(part))
    changed = change(members[name])
    assert changed != members[name]
    return zip_file(members | {name: changed})


def ods_cell(value, attributes=""):
    if isinstance(value, str):
        kind, content = 'office:value-type="string"', f"<text:p>{value}</text:p>"
    else:
        kind, content = f'office:value-type="float" office:value="{value}"', ""
    return f"<table:table-cell {kind} {attributes}>{content}</table:table-cell>"


def ods_row(*cells, attributes=""):
    """Each cell is a value, or XML already."""
    xml = (cell if str(cell).startswith("<") else ods_cell(cell) for cell in cells)
    return f"<table:table-row {attributes}>{''.join(xml)}</table:table-row>"


def ods_file(*rows, styles="", more="", manifest="<manifest/>"):
    return zip_file(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": manifest,
            "content.xml": ODS.format(rows="".join(rows), styles=styles, more=more),
        }
    )
