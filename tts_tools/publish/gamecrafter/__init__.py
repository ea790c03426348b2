"""Puts a game into its designer's account at The Game Crafter.

The work goes in rounds. Each looks at what the shop has and mends what differs, and the last finds
nothing to do. A broken call just ends its round, so nothing is sent again without a look.
"""

import contextlib
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tts_tools.base.output import BOOKKEEPING
from tts_tools.base.problems import Problem, ProblemError, error
from tts_tools.base.progress import Progress
from tts_tools.compile import Compiled
from tts_tools.game.ownership import GameOutput
from tts_tools.press.export import ExportJob, export_game
from tts_tools.publish.gamecrafter.account import game_and_folder
from tts_tools.publish.gamecrafter.changes import ShopChanges
from tts_tools.publish.gamecrafter.connection import (
    BrokenCallError,
    Login,
    ShopConnection,
    TooManyCallsError,
)
from tts_tools.publish.gamecrafter.parts import ShopParts
from tts_tools.publish.gamecrafter.pictures import ShopPictures
from tts_tools.publish.gamecrafter.record import shop_record
from tts_tools.publish.gamecrafter.wanted import wanted_parts

PAUSES = (2, 4, 8, 16, 30)
RATE_LIMIT_PAUSE = 60
"""The shop counts calls by the minute."""
_MOST_WHOLE_ROUNDS = 6


@dataclass(frozen=True, slots=True)
class AtShop:
    """After a dry run, what would be done."""

    title: str
    folder: Path
    """Of the pictures and their proofs."""
    uploaded: tuple[Path, ...]
    skipped: tuple[Path, ...]
    """Those that were there already."""
    changes: tuple[tuple[str, str], ...]
    """Each as "add", "change" or "remove", and what."""
    by_hand: tuple[str, ...]
    """What the designer has to add: stock parts, and components that fit no product."""
    problems: tuple[Problem, ...]


def send_game(
    compiled: Compiled,
    output_root: Path,
    login: Login,
    *,
    designer: str | None,
    dry_run: bool,
    jobs: int | None,
    progress: Progress,
) -> AtShop:
    game = compiled.game
    exported = export_game(compiled, output_root, ExportJob("gamecrafter", jobs=jobs), progress)
    assert exported.order
    wanted = wanted_parts(game, exported.order, exported.folder)
    if not wanted:
        message = "Nothing in this game fits a product of the shop, so nothing was sent."
        raise ProblemError(*exported.problems, error("no-cards", message))
    title = f"{game.title} ({game.language})" if game.edition.is_translation else game.title
    with (
        # Its lock keeps two uploads from both making what neither has seen.
        GameOutput(game, game.results_folder(output_root), "upload-gamecrafter") as output,
        contextlib.closing(ShopConnection(login)) as shop,
    ):
        record_file = output.root / BOOKKEEPING / "gamecrafter.json"
        record = shop_record(record_file, " ".join(title.split()))
        changes = ShopChanges(shop, dry_run)
        pictures = ShopPictures(file for part in wanted for file in part.files())
        parts = ShopParts(changes, pictures, record)

        def one_round() -> None:
            record.game, folder = game_and_folder(changes, game, record, designer)
            pictures.send(changes, folder, progress)
            parts.mend(record.game, wanted)
            shop.user()  # Had the login expired, private things were missing from the lists.

        try:
            _in_rounds(one_round, changes)
        except ProblemError as failure:
            changes.errors += failure.problems
        finally:
            if not dry_run:
                record.save(record_file)
    unsold = dict.fromkeys(line.component.name for line in exported.order.lines if not line.product)
    problems = (*exported.problems, *shop.warnings, *parts.warnings, *changes.errors)
    return AtShop(
        title=record.title,
        folder=exported.folder,
        uploaded=pictures.sent(),
        skipped=pictures.skipped(),
        changes=tuple(parts.done),
        by_hand=(*(f"{name} (fits no product)" for name in unsold), *exported.order.stock),
        problems=tuple(dict.fromkeys(problems)),
    )


def _in_rounds(one_round: Callable[[], None], changes: ShopChanges) -> None:
    failures = whole_rounds = 0
    while whole_rounds < _MOST_WHOLE_ROUNDS:
        before = len(changes)
        try:
            one_round()
        except BrokenCallError as failure:
            failures = 0 if len(changes) > before else failures
            if failures == len(PAUSES):
                message = (
                    f"Gave up after {failures + 1} tries: {failure}. Check the connection, and "
                    "run it again: it goes on where it stopped."
                )
                raise ProblemError(error("upload-failed", message)) from None
            is_limit = isinstance(failure, TooManyCallsError)
            time.sleep(RATE_LIMIT_PAUSE if is_limit else PAUSES[failures])
            failures += 1
        else:
            if len(changes) == before:
                return
            whole_rounds += 1
    message = "The game at the shop keeps changing. Stop any other upload, and run it again."
    raise ProblemError(error("upload-failed", message))
