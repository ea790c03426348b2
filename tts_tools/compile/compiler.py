"""The one step that decides and checks everything. `validate` is this and nothing else."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from tts_tools.base.files import file_problem
from tts_tools.base.problems import Problem, ProblemError, error, has_errors
from tts_tools.base.progress import Progress, no_progress
from tts_tools.compile.behaviours.config import Config
from tts_tools.compile.checks.behaviours import check_behaviours
from tts_tools.compile.checks.columns import check_columns, repeated_names
from tts_tools.compile.checks.faces import measure_cards
from tts_tools.compile.checks.labels import check_labels
from tts_tools.compile.checks.outputs import check_outputs
from tts_tools.compile.checks.pieces import check_pieces
from tts_tools.compile.checks.translation import check_translation, in_this_language
from tts_tools.compile.compiled import Compiled
from tts_tools.compile.piece_pictures import tile_turn
from tts_tools.compile.rules import Referee
from tts_tools.compile.scripts.own_lua import read_own_lua
from tts_tools.compile.scripts.scripts import write_scripts
from tts_tools.compile.sheets import SheetPlan
from tts_tools.compile.table.layout import lay_out_table
from tts_tools.compile.table.plan import plan_table
from tts_tools.game.lockfile import known_addresses
from tts_tools.game.model import Game
from tts_tools.game.selection import selection_problems
from tts_tools.readers.rules_text import read_rules
from tts_tools.render import Renderer
from tts_tools.render.rulebook.document import RulesDocument


def compile_game(
    game: Game,
    *,
    renderer: Renderer | None = None,
    cache: bool = True,
    progress: Progress = no_progress,
) -> Compiled:
    """Never raises for a fault in the game, and draws nothing.

    Give the `renderer` of this game if one has made scenes already.
    """
    renderer = renderer or Renderer(game)
    # A playable selection's scripts know the other cards too, since players may add those.
    known = game.whole if game.is_playable else game
    referee, plan, own_lua = Referee(known), plan_table(game), read_own_lua(game)
    config = Config(known, plan, partial(tile_turn, renderer))
    of_mod = [*check_behaviours(game), *config.problems, *own_lua.problems, *plan.problems]
    faults = [*game.problems, *referee.problems, *check_columns(game), *of_mod]
    faults += [*repeated_names(game), *selection_problems(game)]
    if not game.rows_in_play and not has_errors(game.problems):
        message = "Every card has count 0, so there is nothing to make. Give some a count."
        faults.append(error("no-cards", message, game.cards[0].file if game.cards else None))
    # Before the cards, whose check tells of the pictures that nothing has used.
    rules_text, rulebook = _rules(renderer, faults)
    faults += (in_this_language(game, p) for p in measure_cards(renderer, cache, progress))
    faults += check_translation(renderer, own_lua.modules)
    faults += (of_pieces := check_pieces(renderer))
    sheets = SheetPlan(renderer)
    faults += check_outputs(game, sheets)
    mod = None
    addresses: Mapping[str, str] = {}
    with _collected(faults):
        addresses = known_addresses(game)
    if game.rows_in_play and not has_errors([*plan.problems, *of_pieces]):
        with _collected(faults):
            table = lay_out_table(renderer, plan, sheets, referee, rulebook is not None)
            faults += check_labels(game, table.arrangement)
            if not has_errors(of_mod):
                mod = table, write_scripts(game, table, config.data, referee, own_lua)
    return Compiled(
        game=game,
        renderer=renderer,
        sheets=sheets,
        referee=referee,
        verdicts=tuple(referee.judge(d) for d in game.decks if not (d.implicit and game.selection)),
        rules_text=rules_text,
        rulebook=rulebook,
        addresses=addresses,
        bot=own_lua.bot,
        faults=tuple(dict.fromkeys(faults)),
        _mod=mod,
    )


def _rules(renderer: Renderer, faults: list[Problem]) -> tuple[str, RulesDocument | None]:
    text, document = "", None
    with _collected(faults):
        text, warnings = read_rules(renderer.game)
        faults += warnings
        if text.strip():
            from tts_tools.compile.rulebook import compile_rulebook

            document, warnings = compile_rulebook(renderer, text)
            faults += warnings
    return text, document


@contextmanager
def _collected(faults: list[Problem]) -> Iterator[None]:
    try:
        yield
    except ProblemError as failure:
        faults += failure.problems
    except OSError as failure:
        faults.append(file_problem(failure))
