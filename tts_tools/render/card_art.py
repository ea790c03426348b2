"""Which picture is a card's art, and which pictures were found by no card."""

from collections.abc import Iterable

from tts_tools.base.picture_files import UNREAD_SUFFIXES
from tts_tools.base.problems import Problem, listed, warning
from tts_tools.game.model import Card, Game
from tts_tools.readers.guess.vocabulary import meaning
from tts_tools.render.assets import Assets, looks_like_a_picture


def art_of(game: Game, card: Card, assets: Assets) -> str:
    """Its art cell; else a cell under a header such as Image that names a file; else its name."""
    header = game.component_of(card).roles.art
    if header:
        cells = [card.fields.get(header, "").strip()]
        if looks_like_a_picture(cells[0]):
            return cells[0]
    else:
        cells = [text for name, text in card.fields.items() if text and meaning(name)[0] == "art"]
    found = next((text for text in cells if text and assets.has(text)), "")
    return found or assets.named_after(card.name) or (cells[0] if header else "")


def passed_over(game: Game, assets: Assets, without_art: Iterable[Card]) -> list[Problem]:
    """Spare pictures are no fault while every card has its own."""
    card = next(iter(without_art), None)
    if card is None:
        return []
    # A row that is not in play keeps its picture for later.
    kept = [art_of(game, other, assets) for other in {*game.cards} - {*game.cards_in_play}]
    if not (spare := assets.passed_over(kept)):
        return []
    names = listed([assets.name_of(path) for path in spare], 4)
    message = (
        f"It has no picture, and no card uses {names}. "
        "Name a picture after its card, or write its name in a column headed Art."
    )
    if unread := sorted({path.suffix.lower() for path in spare}.intersection(UNREAD_SUFFIXES)):
        message += f" Export {', '.join(unread)} files as PNG or JPEG first."
    return [card.blame(warning("picture-passed-over", message))]
