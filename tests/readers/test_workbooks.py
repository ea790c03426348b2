"""XLSX, ODS and XLS."""

import io
import struct
import zipfile
from datetime import date

import pytest

from tests.readers.books import ods, ods_row, raw_ods, raw_xlsx, xlsx, xlsx_row, zipped

ROWS = [["Name", "Count", "Text"], ["Imp", 3.0, "Hot"], ["Ogre", 2, "Big\nand slow"]]
TWO = [("Imp", 3), ("Ogre", 2)]


@pytest.mark.parametrize("name", ["cards.xlsx", "cards.csv", "cards.ods", "CARDS.XLS", "cards"])
@pytest.mark.parametrize("kind", ["xlsx", "ods", "csv"])
def test_a_file_is_read_as_what_it_is(read, name, kind):
    text = 'Name,Count,Text\nImp,3,Hot\nOgre,2,"Big\nand slow"'
    result = read(text if kind == "csv" else {"xlsx": xlsx, "ods": ods}[kind](ROWS), name=name)
    assert (result.counts, result.column("Text")[1]) == (TWO, "Big\nand slow")


def test_an_old_xls_is_read(read):
    def record(kind, body):
        return struct.pack("<HH", kind, len(body)) + body

    def cell(row, column, value):
        place = struct.pack("<HHH", row, column, 0)
        if isinstance(value, str):
            return record(0x204, place + struct.pack("<HB", len(value), 0) + value.encode())
        return record(0x203, place + struct.pack("<d", value))

    def section(kind, body):
        return record(0x809, struct.pack("<HH12x", 0x600, kind)) + body + record(0x0A, b"")

    def tabs(offset):
        return section(5, record(0x85, struct.pack("<IHBB", offset, 0, 5, 0) + b"Cards"))

    def entry(name, kind, child, start, size):
        title = name.encode("utf-16-le") + b"\0\0"
        return struct.pack(
            "<64sHBBiii36xiQ", title, len(title), kind, 1, -1, -1, child, start, size
        )

    cells = b"".join(cell(r, c, v) for r, row in enumerate(ROWS) for c, v in enumerate(row))
    stream = (tabs(len(tabs(0))) + section(0x10, cells)).ljust(4096, b"\0")
    # A compound file: its header, then a sector of links, one of names, and eight of the stream.
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H10x9i", 62, 3, 0xFFFE, 9, 6, 1, 1, 0, 4096, -2, 0, -2, 0, 0
    )
    links = struct.pack("<10i", -3, -2, *range(3, 10), -2)
    names = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, 4096)
    data = header.ljust(512, b"\xff") + links.ljust(512, b"\xff") + names.ljust(512, b"\0") + stream
    result = read(data, name="cards.xls")
    assert (result.counts, result.column("Count")) == (TWO, ["3", "2"])
    vast = data[:-18] + record(0x200, struct.pack("<IIHHH", 0, 65_536, 0, 256, 0))
    assert read(vast, name="cards.xls", status=1).codes == [("too-large", None)]
    assert read(data[:700], name="cards.xls", status=1).codes == [("damaged-file", None)]


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (0.5, "0%", "50%"),
        (7, "000", "007"),
        (2, "+0;-0;0", "+2"),
        (-2, "+0;-0;0", "-2"),
        (0, '0;-0;"-"', "0"),
        (4 / 3, "0.00", "1.33"),
        (2.5, "0", "3"),
        (1234.5, '"$"#,##0.00', "$1,234.50"),
        (3, '0" days"', "3 days"),
        (3, "[Red]#,##0\\ [$€-407]", "3 €"),
        (1.5, "# ?/?", "1 1/2"),
        (True, "General", "TRUE"),
    ],
)
def test_numbers_look_as_in_excel(read, value, code, shown):
    def edit(book):
        book.active["B2"].number_format = code

    assert read(xlsx([["Name", "Value"], ["Imp", value]], edit)).column("Value") == [shown]


def test_formulas_give_their_saved_values(read):
    rows = xlsx_row("Name", "Count", "Art") + xlsx_row(
        '<c t="str"><f>A9&amp;"p"</f><v>Imp</v></c>',
        "<c><f>1+2</f><v>3.0000000000000004</v></c>",
        '<c t="e"><f>_xlfn.IMAGE("https://example.com/imp.png")</f><v>#VALUE!</v></c>',
    )
    result = read(raw_xlsx(rows + xlsx_row('<c t="str"><f>""</f><v></v></c>')))
    assert (result.counts, result.column("Art")) == ([("Imp", 3)], ["https://example.com/imp.png"])


def test_the_zeros_of_a_workbook_that_was_never_calculated_are_no_counts(read):
    rows = (
        xlsx_row("Name", "Count") + xlsx_row("Imp", "<c><f>1+2</f><v>0</v></c>") + xlsx_row("Rat")
    )
    assert read(raw_xlsx(rows)).counts == [("Imp", 0), ("Rat", 1)]
    fresh = raw_xlsx(rows, settings='<calcPr fullCalcOnLoad="1"/>')
    assert read(fresh, status=1).codes == [("formula-not-saved", 2)]


def test_spoilt_cells_are_all_named(read):
    rows = [["Name", "Count", "DEF"], ["Imp", "=1+2", "9/7"], ["Ogre", "#REF!", date(2005, 9, 7)]]
    result = read(xlsx(rows), status=1)
    assert result.codes == [("formula-not-saved", 2), ("formula-error", 3), ("date-in-cell", 3)]
    assert 'Tab "Sheet1": Cell C3 (column "DEF")' in result.said


def test_styled_text_is_joined_and_readings_are_dropped(read):
    strings = (
        '<si><r><rPr><b/><family val="34"/></rPr><t>火</t></r><r><t>竜_x000D_</t></r>'
        '<rPh sb="0" eb="2"><t>カリュウ</t></rPh></si>'
    )
    data = raw_xlsx(xlsx_row("Name") + xlsx_row('<c t="s"><v>0</v></c>'), strings)
    assert read(data).counts == [("火竜", 1)]


def test_text_that_only_looks_like_an_escape_stays(read):
    strings = "<si><t>imp_x005F_x0041_</t></si>"
    data = raw_xlsx(xlsx_row("Name") + xlsx_row('<c t="s"><v>0</v></c>'), strings)
    assert read(data).counts == [("imp_x0041_", 1)]


def resaved(data, *swaps):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    for old, new in swaps:
        assert any(old in part for part in parts.values())
        parts = {name: part.replace(old, new) for name, part in parts.items()}
    return zipped(parts)


def test_strict_open_xml_is_read(read):
    usual, strict = "schemas.openxmlformats.org", "purl.oclc.org/ooxml"
    data = resaved(
        xlsx(ROWS),
        (f"{usual}/spreadsheetml/2006", f"{strict}/spreadsheetml"),
        (f"{usual}/officeDocument/2006", f"{strict}/officeDocument"),
    )
    assert read(data).counts == TWO


def test_odd_fonts_margins_and_a_vast_merge_do_not_stop_the_reading(read):
    data = resaved(
        xlsx(ROWS),
        ('<family val="2"', '<family val="34"'),
        ("<pageMargins ", '<pageMargins gutter="0" '),
        ("</sheetData>", '</sheetData><mergeCells><mergeCell ref="A9:XFD1048576"/></mergeCells>'),
    )
    assert read(data).counts == TWO


def test_merged_cells(read):
    def edit(book):
        for cells in ("A1:D1", "A3:D3", "A4:A6", "B5:B6", "C5:C6"):
            book.active.merge_cells(cells)

    rows = [
        ["My game"],
        ["Type", "Name", "Count", "Text"],
        ["Monsters"],
        ["Beast", "Imp", 3, "Hot"],
        ["", "Ogre", 2, "Big"],
        ["", "", "", "Slow"],
    ]
    result = read(xlsx(rows, edit))
    assert (result.counts, result.codes) == (TWO, [])
    assert (result.column("Type"), result.column("Text")) == (["Beast"] * 2, ["Hot", "Big\nSlow"])


def test_ods_repeats_spans_and_comments(read):
    def cell(text, attributes="", inner=""):
        return f"<table:table-cell {attributes}>{inner}<text:p>{text}</text:p></table:table-cell>"

    comment = "<office:annotation><text:p>Too strong?</text:p></office:annotation>"
    rows = [
        ods_row("Type", "Name", "Count", "Cost"),
        ods_row("", attributes='table:number-rows-repeated="5"'),
        ods_row(
            cell("Beast", 'table:number-rows-spanned="2"'),
            cell("Fire<text:s/>Imp", inner=comment),
            cell("3", 'office:value="3" table:number-columns-repeated="2"'),
        ),
        ods_row(
            "<table:covered-table-cell/>", "Ogre", "2", cell("1/2", 'office:value-type="date"')
        ),
        ods_row("", attributes='table:number-rows-repeated="1048000"'),
    ]
    result = read(raw_ods("".join(rows)), name="cards.ods", status=1)
    assert (result.counts, result.column("Type")) == ([("Fire Imp", 3), ("Ogre", 2)], ["Beast"] * 2)
    assert (result.column("Cost")[0], result.codes) == ("3", [("date-in-cell", 8)])


@pytest.fixture(scope="module")
def many_tabs():
    def edit(book):
        book["Old"].sheet_state = "hidden"

    tabs = {
        "Old": [ROWS[0], ["Dodo", 1, "Gone"]],
        "Empty": [],
        "Read me": [["How to use this file"], ["Fill in the other tabs."]],
        "Beasts": ROWS,
        "Spells": [["Title", "Qty", "TEXT", "Cost"], ["Zap", 4, "Ouch", 1]],
        "Stats": [["Kind", "Share"], ["Beast", 0.5]],
    }
    return xlsx(tabs, edit)


def test_the_tabs_of_cards_are_read_and_the_others_are_named(read, many_tabs):
    result = read(many_tabs)
    assert (result.counts, result.codes) == ([*TWO, ("Zap", 4)], [])
    assert 'Left out: "Read me", "Stats" (for reference); "Old" (hidden).' in result.said


def test_tabs_are_chosen_by_name(read, many_tabs):
    assert read(many_tabs, "--tab", " old").counts == [("Dodo", 1)]
    assert 'Did you mean "Spells"?' in read(many_tabs, "--tab", "Spels", status=1).said


@pytest.mark.parametrize("flags", [("--tab", "*"), ("--tab", "Beasts", "--tab", "Spells")])
def test_several_tabs_make_one_game(read, many_tabs, flags):
    result = read(many_tabs, *flags)
    assert (result.counts, result.codes) == ([*TWO, ("Zap", 4)], [])
    assert result["cards"][2]["fields"] == {
        "Name": "Zap",
        "Count": "4",
        "Text": "Ouch",
        "Cost": "1",
    }
    assert result.column("Cost") == ["", "", "1"]


def test_files_that_cannot_be_opened_say_why(read):
    whole = xlsx(ROWS)
    office = bytes.fromhex("d0cf11e0a1b11ae1")
    for content, cause in [
        (whole[: len(whole) // 2], "half saved"),
        (raw_xlsx("<row><c>"), "damaged"),
        (raw_xlsx(xlsx_row('<c t="s"><v>9</v></c>')), "damaged"),
        (office + "EncryptedPackage".encode("utf-16-le"), "password"),
        (zipped({"Index/Document.iwa": ""}), "Apple Numbers"),
        (zipped({"word/document.xml": ""}), "document"),
        (xlsx([]), "empty"),
    ]:
        assert cause in read(content, name="cards.xlsx", status=1).said
    assert "lock file" in read(b"\x05Owner", name="~$cards.xlsx", status=1).said
