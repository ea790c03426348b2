"""The words of a package: the Workshop description, the credits and the upload steps."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import jinja2

from tts_tools.base import resources
from tts_tools.base.file_names import safe_name
from tts_tools.base.problems import Problem, plural, warning
from tts_tools.game.model import Game
from tts_tools.publish.steam import LONGEST_TEXT_BYTES, steam_safe
from tts_tools.render import Credit, Renderer
from tts_tools.render.fonts import DEFAULT_FAMILY, installed_family
from tts_tools.tts.build import Built

_LONGEST_TITLE_BYTES = 128


def used_by(renderer: Renderer) -> list[Credit]:
    """The cards' fonts and icons, and the font of the mats and the thumbnail."""
    used = {credit.name: credit for credit in renderer.credits()}
    if font := installed_family(DEFAULT_FAMILY):
        used[font.name] = Credit("font", font.name, font.licence, font.licence_file)
    return sorted(used.values(), key=lambda credit: (credit.kind, credit.name))


def description(built: Built, used: Sequence[Credit]) -> str:
    game = built.game
    return _fill(
        "description.txt.j2",
        game,
        tr=game.tr,
        description=game.description,
        cards=built.cards,
        decks=[(deck.name, len(deck.cards())) for deck in game.decks if not deck.implicit],
        credits=used,
    )


def page_problems(game: Game, text: str) -> Iterator[Problem]:
    """What is amiss with the item's title and its description, `text`."""
    if (size := len(game.title.encode())) > _LONGEST_TITLE_BYTES:
        message = (
            f"The game's name is {size:,} bytes long, and a Workshop title takes "
            f"{_LONGEST_TITLE_BYTES}; a letter outside A to Z counts as 2 to 4. Shorten name in "
            "game.toml, or type a shorter title when you upload."
        )
        yield warning("long-title", message, game.settings_file)
    if not game.settings.description.strip():
        message = (
            'The Workshop page says nothing of the game. Set description = "..." in game.toml.'
        )
        yield warning("no-description", message, game.settings_file)
    if (size := len(text.encode())) >= LONGEST_TEXT_BYTES:
        message = (
            f"The Workshop description is {size:,} bytes long, and Steam takes under "
            f"{LONGEST_TEXT_BYTES:,}. Shorten description in game.toml."
        )
        yield warning("long-description", message, game.settings_file)


def credits(game: Game, used: Sequence[Credit]) -> str:
    return _fill("credits.txt.j2", game, credits=used)


def licences(used: Sequence[Credit]) -> Iterator[tuple[str, bytes]]:
    for credit in used:
        if credit.licence_file:
            yield f"licences/{safe_name(credit.name)}.txt", credit.licence_file.read_bytes()


def steps(built: Built, local_images: Sequence[Path], *, is_own_table: bool) -> str:
    return _fill(
        "steps.txt.j2",
        built.game,
        save=built.save.stem,
        is_own_table=is_own_table,
        part=built.game.selection,
        language=built.game.language if built.game.edition.is_translation else "",
        title_fits=len(built.game.title.encode()) <= _LONGEST_TITLE_BYTES,
        local_images=[image.name for image in local_images],
    )


def _fill(template: str, game: Game, **values: object) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(resources.TEMPLATES / "workshop"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(steam=steam_safe, plural=plural)
    return environment.get_template(template).render(name=game.title, about=game.settings, **values)
