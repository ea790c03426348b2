"""Which faults spoil every card, so that the page keeps the last good ones."""

from dataclasses import replace

from tts_tools.base.problems import Problem, error
from tts_tools.game.model import Card, Game
from tts_tools.workbench.reading import Reading


def spoiling_errors(current: Reading) -> list[Problem]:
    """The errors of the spreadsheet, the layouts and the settings."""
    game = current.game
    of_decks = {problem for deck in game.decks for problem in deck.problems}
    found = (p for p in (*game.problems, *current.renderer.problems) if p not in of_decks)
    return [problem for problem in found if problem.level == "error"]


def half_saved(game: Game, before: Game) -> list[Problem]:
    """A CSV that ends in mid-row reads without an error, but not beside the file that it was."""
    found = []
    for file in {card.file for card in game.cards if card.tab is None}:
        rows, earlier = ([_text(c) for c in g.cards if c.file == file] for g in (game, before))
        if sum(map(len, rows)) >= sum(map(len, earlier)):
            continue
        short = [p for p in game.problems if p.code == "short-row" and p.file == file]
        found += [replace(problem, level="error") for problem in short]
        was = earlier[len(rows) - 1] if len(rows) < len(earlier) else ""
        if not short and was != rows[-1] and was.startswith(rows[-1]):
            message = (
                "The file ends in the middle of a row, and the rows after it are gone. Save it "
                "again. If that is what you meant, press R."
            )
            found.append(error("half-saved", message, file))
    return found


def _text(card: Card) -> str:
    return "\t".join(card.fields.values()).rstrip("\t")
