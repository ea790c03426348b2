"""Whole games. The playtest also counts the cards after each move, and saves and loads once."""

import pytest

from tts_tools import playtest
from tts_tools.readers import load_game


@pytest.mark.parametrize("name", ["ko-inc", "nftcg", "skerries"])
def test_bots_finish_their_games(built, name):
    result = playtest.play(built(name)["save"], load_game(name), games=2, seed=0)
    assert (result.finished, list(result.problems)) == (2, [])
