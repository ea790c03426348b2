"""Plays a built save many times, with the game's bot or with the monkey."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tts_tools.base.batches import batches
from tts_tools.base.escaping import label_safe
from tts_tools.base.problems import ProblemError, error, plural
from tts_tools.base.progress import Progress, no_progress
from tts_tools.base.workers import process_count, run_all
from tts_tools.compile import Compiled, compile_game
from tts_tools.compile.behaviours.hp import hp_words
from tts_tools.game.cells import number_of, to_text
from tts_tools.game.expressions import card_values
from tts_tools.game.model import Game
from tts_tools.playtest.engine import Engine, chat_lines
from tts_tools.playtest.findings import problems_of
from tts_tools.playtest.results import OWN_DECK, Outcome, Playtest

MONKEY_MOVES = 500
_GAMES_A_TASK = 5
_CARDS_A_GAME = 10  # the work of a game, in the unit by which workers are counted
_LAST_LINES = 3


@dataclass(frozen=True, slots=True)
class _Task:
    save: Path
    seeds: Sequence[int]
    seated: tuple[str, ...]
    bot: str | None
    cards: Mapping[str, Mapping[str, object]]
    log: bool
    originals: Sequence[tuple[str, str]]
    moves: int


def play(
    save_path: Path | str,
    game: Game | Compiled,
    games: int = 1,
    seed: int = 0,
    *,
    players: int | None = None,
    monkey: bool = False,
    moves: int = MONKEY_MOVES,
    log: bool = False,
    jobs: int | None = 1,
    progress: Progress = no_progress,
) -> Playtest:
    """Play the games with the seeds `seed`, `seed + 1` and so on. Each depends only on its seed."""
    compiled = game if isinstance(game, Compiled) else compile_game(game)
    compiled.raise_errors()
    game, bot = compiled.game, None if monkey else compiled.bot
    seated = _seated(game, Path(save_path), players, by_bots=bot is not None)
    cards = _printed(game) if bot else {}
    seeds, names = range(seed, seed + games), _originals(game)
    tasks = [
        _Task(Path(save_path), some, seated, bot, cards, log, names, moves)
        for some in batches(seeds, _GAMES_A_TASK)
    ]
    played = run_all(_play_some, tasks, process_count(jobs, games * _CARDS_A_GAME), progress)
    playtest = Playtest(tuple(each for batch in played for each in batch), len(seated), bool(bot))
    return replace(playtest, problems=tuple(problems_of(playtest, game)))


def _seated(game: Game, save: Path, players: int | None, *, by_bots: bool) -> tuple[str, ...]:
    objects = json.loads(save.read_bytes())["ObjectStates"]
    seats = tuple(dict.fromkeys(o["FogColor"] for o in objects if o["Name"] == "HandTrigger"))
    least = min(game.settings.behaviours.setup.min_players, len(seats)) if by_bots else 1
    if players is None:
        return seats[: max(2, least)]
    if players > len(seats):
        message = (
            f"The table has {plural(len(seats), 'seat')}, too few for {players} players. "
            "Ask for fewer, or raise seats under [table] in game.toml."
        )
        raise ProblemError(error("too-many-players", message, game.settings_file))
    if players < least:
        message = f"The game needs {least} players or more. Raise --players."
        raise ProblemError(error("too-few-players", message, game.settings_file))
    return seats[:players]


def _printed(game: Game) -> dict[str, dict[str, object]]:
    def plain(value: object) -> object:
        number = number_of(value)
        return to_text(value) if number is None else number

    return {
        game.identity(card): {key: plain(value) for key, value in card_values(game, card).items()}
        | {"name": card.name}
        for card in game.rows_in_play
    }


def _originals(game: Game) -> list[tuple[str, str]]:
    """Each name as it stands on the table, and as it was written. Scripts tell of the rest."""
    names = [
        (label_safe(game.shown(card).name), label_safe(card.name)) for card in game.rows_in_play
    ]
    names += ((s, w) for card in game.cards_in_play for w, s in hp_words(game, card).items())
    names += ((text, line) for line, text in game.tr.lines.items() if "{" not in line)
    return [(shown, written) for shown, written in names if shown != written]


def _play_some(task: _Task) -> list[Outcome]:
    save = json.loads(task.save.read_bytes())
    engine = Engine()
    engine.send("give", save=save)
    if task.bot is None:
        return [_let_monkey_loose(engine, task, seed) for seed in task.seeds]
    layout = engine.layout_of(save)
    return [_play_one(engine, task, seed, layout) for seed in task.seeds]


def _let_monkey_loose(engine: Engine, task: _Task, seed: int) -> Outcome:
    _, at_load = engine.send("open", seed=seed, seated=task.seated, settle=True)
    done, later = engine.send("monkey", moves=task.moves)
    faults = (*at_load, *later)
    moves = sum((done or {}).values())
    return Outcome(seed, not faults, moves, faults, leaks=_leaks(engine), chat=_chat(engine, task))


def _play_one(engine: Engine, task: _Task, seed: int, layout: object) -> Outcome:
    result: dict[str, Any]
    result, faults = engine.send(
        "play",
        seed=seed,
        seated=task.seated,
        bot=task.bot,
        cards=task.cards,
        layout=layout,
        originals=task.originals,
    )
    if not result:
        return Outcome(seed, False, 0, tuple(faults))
    decks = result.pop("decks") or {}
    return Outcome(
        seed=seed,
        faults=tuple(faults),
        decks={color: decks.get(color, OWN_DECK) for color in task.seated},
        leaks=_leaks(engine),
        chat=_chat(engine, task),
        **result,
    )


def _leaks(engine: Engine) -> tuple[str, ...]:
    return tuple(engine.send("world", key="leaks")[0] or ())


def _chat(engine: Engine, task: _Task) -> tuple[str, ...]:
    return chat_lines(engine, None if task.log else _LAST_LINES)
