"""Finds the game and its folder of pictures in the designer's account, or makes them."""

from tts_tools.base.problems import ProblemError, did_you_mean, error
from tts_tools.compile.table.places import seat_count
from tts_tools.game.model import Game
from tts_tools.publish.gamecrafter.changes import ShopChanges
from tts_tools.publish.gamecrafter.connection import ShopObject
from tts_tools.publish.gamecrafter.record import ShopRecord


def game_and_folder(
    changes: ShopChanges, game: Game, record: ShopRecord, designer: str | None
) -> tuple[str, str]:
    """Their ids. Raises `ProblemError`."""
    user, title, folder_name = changes.shop.user(), record.title, f"tts-tools {record.title}"
    folders = changes.listed("folder", user["root_folder_id"], "folders")
    folder = next((each["id"] for each in folders if each["name"] == folder_name), None)
    designers = _designers(changes.listed("user", user["id"], "designers"), designer)
    games = [g for each in designers for g in changes.listed("designer", each["id"], "games")]
    recorded = [each for each in games if each["id"] == record.game]
    found = next(iter(recorded or [each for each in games if each["name"] == title]), None)
    # The folder is made first, so a game without one is the designer's own work.
    if found and not (recorded or folder):
        message = (
            f'Your account has a game "{title}" that tts-tools did not make, so nothing was sent. '
            "Rename that one at the shop, or give this one another `name` in game.toml."
        )
        raise ProblemError(error("not-our-game", message))
    if found and found.get("public") in (1, "1"):
        message = (
            f'"{found["name"]}" is on sale at the shop, so it was not changed. Unpublish it there, '
            "or give this version another `name` in game.toml."
        )
        raise ProblemError(error("game-on-sale", message))
    if not found and len(designers) > 1:
        names = ", ".join(f'"{each["name"]}"' for each in designers)
        message = f"Your account has several designers: {names}. Choose one with --designer."
        raise ProblemError(error("which-designer", message))
    place = {"name": folder_name, "user_id": user["id"], "parent_id": user["root_folder_id"]}
    folder = folder or _made(changes, "folder", place)
    if found:
        return found["id"], folder
    seats = seat_count(game)
    fields = {
        "name": title,
        "designer_id": designers[0]["id"],
        "description": game.description,
        "min_players": min(seats, game.settings.behaviours.setup.min_players),
        "max_players": seats,
        "private_viewing": 1,
        "private_sales": 1,
    }
    return _made(changes, "game", fields), folder


def _designers(known: list[ShopObject], name: str | None) -> list[ShopObject]:
    if not known:
        message = "Your account has no designer yet. Add one on the shop's site, and run it again."
        raise ProblemError(error("which-designer", message))
    chosen = [each for each in known if not name or each["name"].casefold() == name.casefold()]
    if not chosen:
        hint = did_you_mean(name or "", [each["name"] for each in known])
        raise ProblemError(error("which-designer", f'You have no designer "{name}". {hint}'))
    return chosen


def _made(changes: ShopChanges, kind: str, fields: dict[str, str | int]) -> str:
    made = changes.make(f'the {kind} "{fields["name"]}"', "POST", kind, fields=fields)
    if made is None:
        raise ProblemError
    return made
