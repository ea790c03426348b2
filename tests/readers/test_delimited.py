"""CSV and TSV as programs save them and as people type them."""

import pytest

TWO = [("Imp", 3), ("Ogre", 1)]


@pytest.mark.parametrize(
    "text",
    [
        "Name;Count\r\nImp;3\r\nOgre;\r\n",
        "Name\tCount\rImp\t3\rOgre\t1",
        "sep=;\nName;Count\nImp;3\nOgre;1\n",
        "Name , Count\n Imp , 3.0\nOgre,1,,,\n,,\n\x1a",
        '"Name", "Count"\r\r\n"Imp", "3,0"\r\r\n"Ogre", "x1"\r\r\n',
        "Name;Count;Weight\nImp;3;1,5\nOgre;1;2,25\n",
        "Name;Count;Text\nImp;3;Burns, bites, and runs\nOgre;1;Big, slow, and sad\n",
        "| Name | Count |\n|---|---|\n| Imp | 3 |\n| Ogre | 1 |\n",
        'Name,Count,Text\n"Imp,3,""Hot, small"""\nOgre,1,Big\n',
        "Name,Count\nImp,３\nOgre,\xa01\u200b\n",
    ],
)
def test_dialects_give_the_same_cards(read, text):
    result = read(text)
    assert (result.counts, result.codes) == (TWO, [])


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8-sig", "Café|Żółw"),
        ("utf-16", "Café|火の竜"),
        ("utf-16-be", "Café|Imp"),
        ("cp1252", "Dragon’s Lair|Imp"),
        ("cp1252", "Señor Niño|Dragón"),
        ("cp1252", "Größe|Übel|Bär"),
        ("cp1252", "Épée|Sorcière|Château"),
        ("cp1252", "Poção|Dragão"),
        ("cp1252", "Rød Bjørn|Kæmpe på tå"),
        ("cp1252", "Strike – 2 × 3…|“Imp”"),
        ("cp850", "Café Golem|Imp"),
        ("cp437", "Größe|Übel|Bär"),
        ("mac-roman", "Épée|Sorcière|Château"),
        ("cp1250", "Żółw|Książę|Światło"),
        ("cp1250", "Čaroděj|Rytíř|Příšera"),
        ("cp1250", "Sárkány|Erő|Tűzgolyó"),
        ("cp852", "Żółw|Książę|Światło"),
        ("cp1254", "Kılıç|Büyücü|Ateş Dağı"),
        ("cp1251", "Дракон|Рыцарь"),
        ("cp866", "Дракон|Рыцарь"),
        ("cp1253", "Δράκος|Ιππότης|Μάγισσα"),
        ("cp932", "火の竜|スライム"),
        ("cp932", "勇者|魔法使|表"),
        ("gbk", "火龙|骑士|魔法师"),
        ("cp949", "드래곤|기사|마법사"),
    ],
)
def test_the_encoding_is_found_from_a_few_names(read, encoding, names):
    text = "Name,Count\n" + "".join(f"{name},2\n" for name in names.split("|"))
    result = read(text.encode(encoding))
    assert result.counts == [(name, 2) for name in names.split("|")]
    assert result.codes == ([] if encoding.startswith("utf") else [("encoding", None)])


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1252", "Café Golem"), ("cp850", "Épée"), ("cp1250", "Meč")]
)
def test_a_guess_shows_a_word_as_read_and_the_flag_settles_it(read, encoding, name):
    data = f"Name,Count\nImp,1\n{name},2\n".encode(encoding)
    guess = read(data)
    word = guess.counts[1][0].split()[0]
    assert guess.codes == [("encoding", None)]
    assert all(part in guess.said for part in (f'"{word}"', "--encoding", '"CSV UTF-8"'))
    given = read(data, "--encoding", encoding)
    assert (given.counts[1], given.codes) == ((name, 2), [])


def test_an_accent_far_down_a_file_is_seen(read):
    result = read(("Name,Text\n" + f"Imp,{'a' * 9000}\n" * 30 + "Sorcière,x\n").encode("cp1252"))
    assert ("encoding", None) in result.codes


@pytest.mark.parametrize("encoding", ["klingon", "rot13", "utf-8"])
def test_a_wrong_encoding_is_refused(read, encoding):
    assert encoding in read(b"Name\nCaf\xe9\n", "--encoding", encoding, status=1).said


def test_a_line_pasted_in_another_encoding_is_pointed_out(read):
    assert "Line 3" in read("Name\nÉpée\n".encode() + "Café\n".encode("cp1252"), status=1).said


def test_text_that_was_garbled_before_is_pointed_out(read):
    assert read("Name\nCafÃ©\n").codes == [("encoding", None)]


def test_one_column_keeps_its_commas(read):
    result = read('Name\nImp, the Small\nOgre, the Large\n"Rat, Jr."\n')
    assert result.column("Name") == ["Imp, the Small", "Ogre, the Large", "Rat, Jr."]


def test_quotes_that_are_part_of_the_text_stay(read):
    result = read('Name,Text\n"Big" Joe,A 12" sword\nImp,"Say \\"hi\\", run"\n="007",x\n')
    assert result.column("Name") == ['"Big" Joe', "Imp", "007"]
    assert result.column("Text")[:2] == ['A 12" sword', 'Say "hi", run']


def test_an_unclosed_quote_swallows_no_rows(read):
    result = read('Name,Count,Text\nImp,3,"Hot\nOgre,1,Big\nRat,2,"Small, sly"\n', status=1)
    assert result.counts == [*TWO, ("Rat", 2)]
    assert result.codes == [("unclosed-quote", 2)]


def test_a_quote_closed_by_accident_is_pointed_out(read):
    result = read('Name,Count,Text\nImp,3,"Hot\nOgre,1,Big\nRat,2,Tail of 6"\n')
    assert result.codes == [("unclosed-quote", 2)]


def test_a_comma_outside_quotes_is_an_error(read):
    result = read("Name,Text,Cost\nImp,Burns, then runs,2\nOgre,Big,3\n", status=1)
    assert result.codes == [("too-many-cells", 2)]


def test_a_file_cut_short_is_pointed_out(read):
    result = read("Name,Text,Count\nA,a,2\nB,b,2\nC,c,2\nD,half a sent")
    assert result.codes == [("short-row", 5)]


def test_rows_are_numbered_as_a_spreadsheet_shows_them(read):
    text = 'Name,Count,Text\n\nImp,3,"a\nb\nc"\n,,\nOgre,lots,x\nRat,-1,x\nBat,1.000,x\nCat,2.5,x\n'
    assert read(text, status=1).codes == [("bad-count", row) for row in (5, 6, 7, 8)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\n,,\n", "empty"),
        (b"Name,Count\n", "no cards"),
        (b"<!DOCTYPE html><html>Sign in", "web page"),
        (b'[{"name": "Imp"}]', "JSON"),
        (b"%PDF-1.7", "PDF"),
        (bytes(range(256)) * 9, "not a text file"),
        (b"Name,Count\nImp,0\n", "count of 0"),
    ],
)
def test_what_holds_no_cards_says_why(read, content, cause):
    assert cause in read(content, status=1).said
