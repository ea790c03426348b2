"""Random tables, written in every dialect, come back as they were."""

import csv
import io
import itertools
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.readers import fuzz
from tests.readers.books import ods, xlsx
from tts_tools.base.problems import has_errors
from tts_tools.readers import ReadOptions, load_game

WORDS = {
    "utf-8": "Épée 火の竜 Żółw 🔥",
    "utf-8-sig": "Épée 火の竜",
    "utf-16": "Épée 火の竜",
    "cp1252": "Sorcière Château Dragon’s",
    "cp850": "Sorcière Château",
    "cp1250": "Książę Światło",
    "cp932": "火の竜 スライム",
}
MARKS = [",", ";", '"', "'", ", ", "|", "\\", "<&>", "12", " ", ":"]


@st.composite
def tables(draw, encoding="utf-8"):
    """The rows to write, with a title and totals, and the cards that they hold."""
    word = st.sampled_from(["Imp", "Fire", "x", *WORDS[encoding].split()])
    name = (
        st.tuples(word, st.sampled_from(MARKS), word)
        .map(" ".join)
        .map(lambda n: " ".join(n.split()))
    )
    text = st.lists(name, max_size=3).map("\n".join)
    row = st.fixed_dictionaries(
        {
            "Name": name,
            "Count": st.sampled_from(["", "1", "2", "3", "40"]),
            "Cost": st.sampled_from(["", "0", "3", "X", "d6", "1,5", "-2", "9/7/5"]),
            "Text": text,
        }
    )
    cards = draw(st.lists(row, min_size=1, max_size=8))
    headers = draw(st.permutations(list(cards[0])))
    rows = [[card[header] for header in headers] for card in cards]
    above = draw(st.sampled_from([[], [["My game"]], [["My game, v2"], [], ["Do not sort"]]]))
    if draw(st.booleans()):
        totals = {"Name": "Total", "Count": str(sum(int(card["Count"] or 1) for card in cards))}
        rows += [[], [totals.get(header, "") for header in headers]]
    margin = [""] * draw(st.integers(0, 2))
    return [margin + list(row) for row in (*above, headers, *rows)], cards


def assert_reads_back(data, cards, encoding=None):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "cards.csv").write_bytes(data)
        game = load_game(folder, ReadOptions(encoding=encoding))
    assert not has_errors(game.problems)
    assert [dict(card.fields) for card in game.cards] == cards
    assert [card.count for card in game.cards] == [int(card["Count"] or 1) for card in cards]


@pytest.mark.parametrize("encoding", WORDS)
@given(data=st.data())
def test_text_files(encoding, data):
    rows, cards = data.draw(tables(encoding))
    dialects = itertools.product(",;\t", ("\n", "\r\n"), (csv.QUOTE_MINIMAL, csv.QUOTE_ALL))
    delimiter, ending, quoting = data.draw(st.sampled_from(list(dialects)))
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=ending, quoting=quoting).writerows(rows)
    given = None if encoding.startswith("utf") else encoding
    assert_reads_back(text.getvalue().encode(encoding), cards, given)


@pytest.mark.parametrize("save", [xlsx, ods])
@given(table=tables())
def test_workbooks(save, table):
    assert_reads_back(save(table[0]), table[1])


@pytest.mark.parametrize("run", fuzz.TARGETS.values())
def test_noise_gives_cards_or_problems(run):
    for seed in range(300):
        run(seed)
