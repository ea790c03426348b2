"""What each button under Ship does: the calls of `api` that the command line makes too."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec

from tts_tools.base.problems import Problem, cards_and_pieces, plural
from tts_tools.base.progress import Progress
from tts_tools.game.model import Game

Task = Literal["install", "push", "print", "export", "playtest", "package"]


class ShippingOrder(msgspec.Struct, forbid_unknown_fields=True):
    """Blank leaves a choice to `game.toml`."""

    task: Task
    paper: str = ""
    style: str = ""
    deck: str = ""
    low_ink: bool = False
    target: str = "png"


@dataclass(frozen=True, slots=True)
class Shipped:
    summary: str
    files: Sequence[Path]
    problems: Sequence[Problem]


def ship(game: Game, order: ShippingOrder, progress: Progress) -> Shipped:
    """Results go under `build/` in the game's folder."""
    tasks = {
        "install": _install,
        "push": _push,
        "print": _print,
        "export": _export,
        "playtest": _playtest,
        "package": _package,
    }
    return tasks[order.task](game, game.folder / "build", order, progress)


def _install(game: Game, output: Path, order: ShippingOrder, progress: Progress) -> Shipped:
    from tts_tools.api.building import build
    from tts_tools.api.installing import install

    built = build(game, output, jobs=None, progress=progress)
    installed = install(built)
    summary = f'Installed. In Tabletop Simulator, open Games, Save & Load, "{game.title}".'
    files = (installed.copy.save, *installed.copy.objects)
    return Shipped(summary, files, (*built.problems, *installed.problems))


def _push(game: Game, output: Path, order: ShippingOrder, progress: Progress) -> Shipped:
    from tts_tools.api.building import build
    from tts_tools.api.installing import install
    from tts_tools.api.pushing import push

    built = build(game, output, jobs=None, progress=progress)
    installed = install(built)
    pushed = push(installed.copy)
    summary = "Sent to the running game." if pushed.sent else ""
    if pushed.cards is not None:
        summary = f"Replaced {plural(pushed.cards, 'card')} in the running game."
    return Shipped(summary, (), (*built.problems, *installed.problems, *pushed.problems))


def _print(game: Game, output: Path, order: ShippingOrder, progress: Progress) -> Shipped:
    from tts_tools.api.printing import print_cards

    printed = print_cards(
        game,
        output,
        decks=[order.deck] if order.deck else [],
        jobs=None,
        progress=progress,
        paper=order.paper or None,
        style=order.style or None,
        low_ink=order.low_ink or None,
    )
    pages = f"{plural(printed.pages, 'page')} of {printed.paper.capitalize()}"
    what = cards_and_pieces(printed.copies, printed.pieces) or "What you will need"
    summary = f"{what} on {pages}. Print at 100%, or “actual size”."
    if printed.to_find:
        summary += f" You will also need: {'; '.join(printed.to_find)}."
    return Shipped(summary, printed.files, printed.problems)


def _export(game: Game, output: Path, order: ShippingOrder, progress: Progress) -> Shipped:
    from tts_tools.api.exporting import export

    exported = export(game, output, target=order.target, jobs=None, progress=progress)
    files = *exported.files, *exported.extras
    return Shipped(f"Wrote {plural(len(files), 'file')}.", files, exported.problems)


def _playtest(game: Game, output: Path, order: ShippingOrder, progress: Progress) -> Shipped:
    from tts_tools.api.playtesting import playtest

    tested = playtest(game, output, jobs=None, progress=progress)
    results = tested.results
    played = "Bots played {}" if results.by_bots else "The table was handled at random in {}"
    rounds = plural(results.games, "game" if results.by_bots else "run")
    summary = f"{played.format(rounds)}, with {plural(results.errors, 'script error')}."
    return Shipped(summary, [tested.chart] if tested.chart else [], tested.problems)


def _package(game: Game, output: Path, order: ShippingOrder, progress: Progress) -> Shipped:
    from tts_tools.api.packaging import package

    packaged = package(game, output, jobs=None, progress=progress)
    summary = f"Packed. {packaged.steps.name} takes you through the upload."
    return Shipped(summary, (packaged.steps, packaged.zip), packaged.problems)
