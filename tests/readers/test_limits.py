"""Input past a limit is refused by name. benchmarks/reading.py measures how quickly."""

import pytest

from tests.readers.books import ods_row, raw_ods, raw_xlsx, xlsx_row

HEAD = xlsx_row("Name", "Count")
PAST_A_LIMIT = {
    "20,000 rows": lambda: "Name\n" + "Imp\n" * 20_200,
    "100,000": lambda: "Name,Count\nImp,60000\nOgre,60000\n",
    "999,999,999,999 copies": lambda: "Name,Count\nImp,999999999999\n",
    "10,000 characters": lambda: f'Name,Text\nImp,"{"a" * 50_000}"\n',
    "500 columns": lambda: "Name" + ",a" * 600 + "\nImp\n",
    "a text file is 20 MB": lambda: b"a" * 20_000_001,
    "XFD1048576": lambda: raw_xlsx(f'{HEAD}<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
    "an unpacked workbook": lambda: raw_xlsx(" " * 60_000_001),
    "more than 20,000": lambda: raw_ods(
        ods_row("Name") + ods_row("Imp", attributes='table:number-rows-repeated="999999999"')
    ),
    "1,000,000 cells": lambda: raw_xlsx(HEAD + xlsx_row("<c/>" * 1_000_001)),
    "a sheet's text": lambda: raw_xlsx(
        HEAD + xlsx_row(*['<c t="s"><v>0</v></c>'] * 100) * 30, f"<si><t>{'a' * 9000}</t></si>"
    ),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_the_refusal_names_the_limit(read, limit):
    result = read(PAST_A_LIMIT[limit](), status=1)
    assert [code for code, _ in result.codes] == ["too-large"]
    assert limit in result.said


def test_a_card_far_down_a_sheet_is_read(read):
    far = xlsx_row("Imp", "2").replace("<row>", '<row r="1048576">')
    assert read(raw_xlsx(HEAD + far))["cards"][0]["line"] == 1_048_576
