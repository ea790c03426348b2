"""Finding the headers, the names, the counts, and the rows that are cards."""

import pytest

TWO = [("Imp", 3), ("Ogre", 2)]
TABLE = "Name,Count,Text\nImp,3,Hot\nOgre,2,Big\n"


@pytest.mark.parametrize(
    "text",
    [
        f"My game\nVersion 3, by me\n\n{TABLE}",
        f"Title,My game,\nAuthor,Me,\nCards,5,\n,,\n{TABLE}",
        f"Cards\n{TABLE}",
        f"# one, two, three\n{TABLE}# the end, really\n",
        ",,,\n, NAME ,, count \n,Imp,,3\n,,,\n,Ogre,,2\n",
        f"{TABLE}Total,5,\n",
        f"{TABLE}\nTOTAL CARDS:,6,\n",
        f"{TABLE},5,\n",
        f"{TABLE}Sum of all:,5,cards in the box\n",
        "Name,Count\nImp,3\nSubtotal,3\nOgre,2\nSubtotal,2\nGrand total,5\n",
        "Name,Count,Text\nImp,3,Hot\nname,count,text\nOgre,2,Big\n",
        "Name,Count,Text\n--- Small ---,,\nImp,3,Hot\nLarge ones:,,\nOgre,2,Big\n",
        "Name,Count,Stats,\n,,ATK,DEF\nImp,3,1,1\nOgre,2,4,4\n",
        ",,Stats,\nName,Count,ATK,DEF\nImp,3,1,1\nOgre,2,4,4\n",
        "No.,Name,Count\n1,Imp,3\n2,Ogre,2\n3,,\n4,,\n",
        "Name,Count,1,2,3\nImp,3,4,5,6\nOgre,2,4,4,4\n",
    ],
)
def test_what_surrounds_the_cards_is_left_out(read, text):
    result = read(text)
    assert (result.counts, result.codes) == (TWO, [])


@pytest.mark.parametrize(
    "headers",
    [
        "Card Name,# of copies",
        "card_name,QTY.",
        "CardTitle,NumCopies",
        "Card,Number in deck",
        "Name (EN),Count (max 4)",
        "Kartenname,Anzahl",
        "Nom de la carte,Nombre d'exemplaires",
        "Nom,Nombre",
        "Nombre,Cantidad",
        "Nome,Quantità",
        "Naam,Aantal",
        "Nazwa karty,Ilosc w talii",
        "Název,Počet",
        "Namn,Antal",
        "Название,Кол-во",
        "カード名,枚数",
    ],
)
def test_the_usual_headers_are_known(read, headers):
    name, count = headers.split(",")
    result = read(f"Zz,{count},{name}\na,3,Imp\nb,2,Ogre\n")
    assert (result.counts, result.codes) == (TWO, [])


@pytest.mark.parametrize("header", ["#", "No.", "Nr", "Number", "Card #", "ID", "LP", "N", ""])
@pytest.mark.parametrize("numbers", [(1, 2, 3, 4, 5, 6), (1, 2, 3, 1, 2, 3), (9, 4, 12, 1, 30, 7)])
def test_a_running_number_is_no_count(read, header, numbers):
    rows = "".join(
        f"{number},Imp {letter}\n" for number, letter in zip(numbers, "abcdef", strict=True)
    )
    assert [count for _, count in read(f"{header},Name\n{rows}").counts] == [1] * 6


def test_a_running_number_under_count_is_questioned(read):
    result = read("Count,Name\n" + "".join(f"{n},Imp {n}\n" for n in range(1, 21)))
    assert {count for _, count in result.counts} == {1}
    assert result.codes == [("count-doubt", 1)]


@pytest.mark.parametrize(("header", "total"), [("#", 8), ("Stack", 3), ("Quantiy", 3), ("No", 3)])
def test_a_doubtful_count_names_the_flag_that_settles_it(read, header, total):
    text = f"Name,{header}\nImp,3\nOgre,2\nRat,3\n"
    result = read(text)
    assert sum(count for _, count in result.counts) == total
    assert result.codes == [("count-doubt", 1)]
    for column, counts in (
        (header, [3, 2, 3]),
        ("B", [3, 2, 3]),
        ("2", [3, 2, 3]),
        ("none", [1] * 3),
    ):
        settled = read(text, "--count-column", column)
        assert ([count for _, count in settled.counts], settled.codes) == (counts, [])


def test_other_numbers_are_no_counts(read):
    result = read("Name,Word count,Cost,Damage amount\nImp,3,2,2\nOgre,2,2,5\n")
    assert result.counts == [("Imp", 1), ("Ogre", 1)]


def test_a_misspelt_column_gets_the_nearest(read):
    assert 'Did you mean "Count"?' in read(TABLE, "--count-column", "Cuont", status=1).said


@pytest.mark.parametrize(
    "text",
    [
        "Imp,3,Hot\nOgre,2,Big\n",
        "Imp\nOgre\n",
        "Imp,Attack,1\nOgre,Attack,2\n",
        "Imp,Spell,Deals two damage to any target.\nOgre,Spell,Cannot block on odd turns.\n",
    ],
)
def test_with_no_headers_the_first_row_is_a_card(read, text):
    result = read(text)
    assert [name for name, _ in result.counts] == ["Imp", "Ogre"]
    assert ("no-header", 1) in result.codes
    assert read(text, "--header-row", 0, "--count-column", "none").codes == []


def test_unknown_headers_are_told_by_their_cells(read):
    assert read("My game\nBeast,Bite\nImp,X\nOgre,400\nRat,500\n").column("Bite")[0] == "X"
    doubt = read("Beast,Home\nImp,Cave\nOgre,Hill\n")
    assert (doubt.column("Beast"), doubt.codes) == (["Imp", "Ogre"], [("header-doubt", 1)])


def test_cards_sorted_above_the_headers_are_not_lost_in_silence(read):
    assert read("Imp,3,Hot\nName,Count,Text\nOgre,2,Big\n").codes == [("rows-above-header", 1)]


@pytest.mark.parametrize(
    ("text", "status", "problem"),
    [
        ("Name,Imp,Ogre\nCount,3,2\nText,Hot,Big\n", 1, ("sideways", None)),
        ("Name  Count\nImp  3\n", 1, ("one-column", None)),
        ("Name,Count\nA,2\nB,2\nC,3\nEverything,7\n", 0, ("totals-doubt", 5)),
        ("Name,Count\nA,2\nB,2\nLast updated by Bob\n", 0, ("only-a-name", 4)),
        ("Name,Amount\nLoan,5000\nTax,200\n", 0, ("count-doubt", 1)),
        ("Name,Cost,,Name,Cost\nImp,1,,Rat,2\n", 0, ("second-table", 1)),
        ("Name,Text,Type\nImp,Burns, then runs,\nRat,Sly,\n", 0, ("too-many-cells", 2)),
    ],
)
def test_odd_sheets_are_not_misread_in_silence(read, text, status, problem):
    assert read(text, status=status).codes == [problem]


def test_cards_may_be_called_like_furniture(read):
    names = ["Total", "Total War", "#1 Fan", "Name", "Sum"]
    result = read("Name,Count,Text\n" + "".join(f"{name},2,Draw one\n" for name in names))
    assert (result.counts, result.codes) == ([(name, 2) for name in names], [])


def test_rows_that_may_be_cards_are_named(read):
    result = read(f"{TABLE},4,No name yet\nRat,,\nBat,2,Flies\n\nExported on Monday,,\n")
    assert result.counts == [*TWO, ("No name yet", 4), ("Rat", 1), ("Bat", 2)]
    assert result.codes == [("unnamed-rows", 4), ("only-a-name", 5), ("row-left-out", 8)]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Phase,Deed\nA,Run far\nA,Hide well\nA,Shout\nB,Wait\n", "Run far|Hide well|Shout|Wait"),
        ("Suit,Value\nCups,1\nCups,2\nCups,3\n", "Cups 1|Cups 2|Cups 3"),
        ("Image,Count\nart\\imp.png,2\nart/ogre.png,1\n", "imp|ogre"),
        ("Image\n .png\nart/ .png\n", ".png|art/ .png"),
        ("Question,Answer\nWho?,Me\nWhy?,So\n", "Who?|Why?"),
        ("My game\nname\nImp\nOgre\n", "Imp|Ogre"),
        ("Code,Beast,Cost\nA-01,Imp,1\nA-02,Ogre,1\n", "Imp|Ogre"),
    ],
)
def test_names_without_a_name_column(read, text, names):
    assert [name for name, _ in read(text).counts] == names.split("|")


def test_headers_are_kept_as_written_and_made_distinct(read):
    card = read("Name, Text ,text,,Empty,\nImp,a,b,c,,\n")["cards"][0]
    assert card["fields"] == {
        "Name": "Imp",
        "Text": "a",
        "text 2": "b",
        "Column D": "c",
        "Empty": "",
    }


def test_cells_are_kept_as_typed_but_for_a_needless_decimal(read):
    result = read('Name,Cost,Price\n"Two\nlines",3.0,3.00\n2.0,d6,2.50\nImp,"1,5",007\n')
    assert [name for name, _ in result.counts] == ["Two lines", "2.0", "Imp"]
    assert result.column("Cost") == ["3", "d6", "1,5"]
    assert result.column("Price") == ["3.00", "2.50", "007"]


@pytest.mark.parametrize(
    "cell",
    ["9/7/2005", "09/07/05", "2-Jan", "01. Feb", "Jan-50", "2005-09-07", "1月2日", "03:02:00"],
)
def test_a_stat_that_was_saved_as_a_date_is_explained(read, cell):
    result = read(f"Name,Shield\nImp,9/7/5/3\nOgre,{cell}\nRat,12/10/8\n", status=1)
    assert result.codes == [("date-in-cell", 3)]
    assert "Format the column as Text" in result.said


def test_dates_that_are_meant_pass(read):
    assert read("Name,Updated\nImp,2024-01-02\nOgre,3\n").codes == []
    text = "Name,Answer\nMoon,1969-07-20\nWall,1989-11-09\n"
    assert read(text).codes == [("date-in-cell", 2)]
    assert read(text, "--date-column", "answer").codes == []


def test_subtotals_under_other_names_get_one_warning(read):
    result = read("Name,Count\nCoin,9\nA,2\nB,3\nElves total,5\nC,1\nD,1\nOrcs total,2\nE,4\n")
    assert result.codes == [("totals-doubt", 5)]
    assert '"Elves total", "Orcs total"' in result.said


def test_a_broken_estimate_does_not_stop_the_game(read):
    result = read("Name,Total Value\nImp,2\nRat,Err:509\nBat,3\n")
    assert (result["ok"], result.codes) == (True, [("formula-error", 3)])
