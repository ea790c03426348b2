"""Puts a build's cards into the running game. Whatever goes wrong here is only a warning."""

import secrets
from dataclasses import dataclass

import msgspec

from tts_tools.base.problems import Problem, plural, warning
from tts_tools.tts.build import Built
from tts_tools.tts.editor_link import CUSTOM, GLOBAL, RUN_LUA, Editor, script_problem
from tts_tools.tts.push_script import push_script

ANSWER_SECONDS = 20
# For the errors of the new cards' own scripts, which come on connections of their own.
_LINGER = 0.25


@dataclass(frozen=True, slots=True)
class Pushed:
    sent: bool
    cards: int | None
    """How many were replaced. None if the game's answer was not heard."""
    problems: tuple[Problem, ...]


class _Answer(msgspec.Struct):
    """What `lua/push.lua` says. The game may write a whole number as 3.0."""

    found: float = 0
    cards: float = 0
    unknown: float = 0
    held: float = 0
    stale: bool = False
    failure: str = ""


def push(built: Built, editor: Editor) -> Pushed:
    if built.game.selection:
        message = "Nothing was pushed: this is only part of the game. Push the whole game."
        return Pushed(False, None, (warning("part-not-pushed", message),))
    token = f"t{secrets.token_hex(8)}"
    hears = editor.listen()
    if not editor.send(RUN_LUA, guid=GLOBAL, script=push_script(built, token)):
        message = (
            f"Nothing was pushed: Tabletop Simulator does not answer on port {editor.game_port}. "
            "Start it and load a table, or check --game-port."
        )
        return Pushed(False, None, (warning("game-not-running", message),))
    if not hears:
        message = (
            f"The cards were sent, but another program has port {editor.reply_port}, so the game's "
            "answer and script errors go there. Close your Lua editor's plug-in to see them here."
        )
        return Pushed(True, None, (warning("reply-port-in-use", message),))
    answer = _answer(editor, token)
    errors = editor.script_errors(built.game.folder, _LINGER)
    if answer is None:
        message = (
            f"The cards were sent, but no answer came on port {editor.reply_port}. Check that you "
            "are hosting a table, and look at the game's chat."
        )
        return Pushed(True, None, (*errors, warning("no-answer", message)))
    if answer.failure:
        return Pushed(True, None, (*errors, script_problem(answer.failure, built.game.folder)))
    return Pushed(True, int(answer.cards), (*errors, *_remarks(answer, built)))


def _answer(editor: Editor, token: str) -> _Answer | None:
    for message in editor.receive(ANSWER_SECONDS):
        custom = message.get("customMessage") if message.get("messageID") == CUSTOM else None
        if isinstance(custom, dict) and custom.get("tts_tools_push") == token:
            return msgspec.convert(custom, _Answer, strict=False)
    return None


def _remarks(answer: _Answer, built: Built) -> list[Problem]:
    again = f'Build with --install, and load "{built.save.stem}".'
    remarks = {
        "not-on-table": not answer.found and f"No card of this game is on the table. {again}",
        "card-left-behind": answer.unknown
        and f"Left as they were, being no longer in the spreadsheet under their name: "
        f"{plural(int(answer.unknown), 'card')}. Delete them, or set up again.",
        "card-held": answer.held
        and f"Left as they were, being in a player's grip: {plural(int(answer.held), 'pile')}. "
        "Push again.",
        "table-out-of-date": answer.stale
        and f"The table's scripts still use the old behaviours and numbers. {again}",
    }
    return [warning(code, message) for code, message in remarks.items() if message]
