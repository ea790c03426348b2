"""Writes workbooks for the tests."""

import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl
from openpyxl.xml.constants import REL_NS, SHEET_MAIN_NS


def xlsx(tabs, edit=None):
    """`tabs` is rows, or rows by tab name. `edit` gets the workbook before it is saved."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in (tabs if isinstance(tabs, dict) else {"Sheet1": tabs}).items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    if edit:
        edit(book)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def zipped(parts):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()


def raw_xlsx(rows_xml, strings_xml="", settings=""):
    """A workbook of one tab from the XML of its rows, for what openpyxl does not write."""
    spaces = f'xmlns="{SHEET_MAIN_NS}" xmlns:r="{REL_NS}"'
    tabs = '<sheets><sheet name="Cards" sheetId="1" r:id="a"/></sheets>'
    return zipped(
        {
            "xl/workbook.xml": f"<workbook {spaces}>{tabs}{settings}</workbook>",
            "xl/_rels/workbook.xml.rels": (
                '<Relationships><Relationship Id="a" Type="x/worksheet" Target="s.xml"/>'
                '<Relationship Id="b" Type="x/sharedStrings" Target="/xl/t.xml"/></Relationships>'
            ),
            "xl/s.xml": f"<worksheet {spaces}><sheetData>{rows_xml}</sheetData></worksheet>",
            "xl/t.xml": f"<sst {spaces}>{strings_xml}</sst>",
        }
    )


def xlsx_row(*cells):
    """Text becomes a cell; what begins with `<c` is one already."""
    text = '<c t="inlineStr"><is><t>{}</t></is></c>'
    return f"<row>{''.join(c if c.startswith('<c') else text.format(c) for c in cells)}</row>"


def ods_row(*cells, attributes=""):
    """Text becomes a cell; what begins with `<table` is one already."""

    def cell(text):
        lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in text.split("\n") if text)
        return (
            text if text.startswith("<table") else f"<table:table-cell>{lines}</table:table-cell>"
        )

    return f"<table:table-row {attributes}>{''.join(map(cell, cells))}</table:table-row>"


def raw_ods(rows_xml):
    content = f'<office:body><table:table table:name="Cards">{rows_xml}</table:table></office:body>'
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "content.xml": content})


def ods(rows):
    return raw_ods("".join(ods_row(*map(str, row)) for row in rows))
