"""Turns what went wrong in a playtest into problems, each with the seed that repeats it."""

from collections import defaultdict
from dataclasses import replace

from tts_tools.base.problems import Problem, error, plural, warning
from tts_tools.game.model import Game
from tts_tools.luatools.bundle import source_path
from tts_tools.playtest.faults import Fault, as_sentence
from tts_tools.playtest.results import Outcome, Playtest


def problems_of(playtest: Playtest, game: Game) -> list[Problem]:
    by_fault: dict[Fault, list[Outcome]] = defaultdict(list)
    for outcome in playtest.outcomes:
        for fault in dict.fromkeys(_without_circumstances(fault) for fault in outcome.faults):
            by_fault[fault].append(outcome)
    problems = [_script_error(fault, found, playtest, game) for fault, found in by_fault.items()]

    if stuck := [each for each in playtest.outcomes if not each.finished and not each.faults]:
        message = (
            f"The bots could not finish {plural(len(stuck), 'game')}. The first stopped after "
            f"{plural(stuck[0].moves, 'move')}, at: {' / '.join(stuck[0].chat[-3:]) or 'no chat'} "
            f"{_repeat(stuck[0], playtest)}"
        )
        problems.append(warning("game-unfinished", message))
    if leaky := [each for each in playtest.outcomes if each.leaks]:
        message = (
            f"In {plural(len(leaky), 'game')}, a script named a hidden card or showed a name as "
            f'markup, as in "{leaky[0].leaks[0]}". {_repeat(leaky[0], playtest)}'
        )
        problems.append(warning("card-revealed", message))
    return problems


def _without_circumstances(fault: Fault) -> Fault:
    return replace(fault, move=None, script="" if fault.file else fault.script)


def _script_error(fault: Fault, found: list[Outcome], playtest: Playtest, game: Game) -> Problem:
    path = source_path(fault.file, game.folder) if fault.file else None
    file = path if path and path.is_file() else None  # generated Lua has no file
    what = as_sentence(fault.message if file else str(fault))
    move = next(each.move for each in found[0].faults if _without_circumstances(each) == fault)
    message = (
        f"{what} Seen in {plural(len(found), 'game')}, first at move {move or 0}. "
        f"{_repeat(found[0], playtest)}"
    )
    return error("script-error", message, file, fault.line if file else None)


def _repeat(outcome: Outcome, playtest: Playtest) -> str:
    flags = f"--seed {outcome.seed} --games 1 --players {playtest.players} --log"
    monkey = "" if playtest.by_bots else f" --monkey --moves {outcome.moves}"
    return f"Repeat it with {flags}{monkey}"
