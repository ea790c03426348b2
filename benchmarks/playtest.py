"""Times bot games of the example games, on one core. Run it with the project's Python."""

import tempfile
import time

from tts_tools import api, playtest
from tts_tools.base.resources import example_games

GAMES = 10


def main() -> None:
    for name in example_games():
        game = api.load(name)
        with tempfile.TemporaryDirectory() as folder:
            save = api.build(game, folder).save
            start = time.process_time()
            result = playtest.play(save, game, GAMES)
            seconds = (time.process_time() - start) / GAMES
        moves = sum(outcome.moves for outcome in result.outcomes) / GAMES
        print(f"{name}: {moves:.0f} moves and {seconds:.2f} s of CPU a game")


if __name__ == "__main__":
    main()
