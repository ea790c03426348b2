"""`build --push`."""

from contextlib import closing
from pathlib import Path

from tts_tools.base.problems import Problem
from tts_tools.tts import push as pusher
from tts_tools.tts.build import Built
from tts_tools.tts.editor_link import Editor


class RunningGame:
    """A line to Tabletop Simulator that stays open between pushes, to hear its script errors."""

    def __init__(self, *, game_port: int | None = None, reply_port: int | None = None) -> None:
        self._ports = {"game_port": game_port, "reply_port": reply_port}
        self._editors: dict[tuple[int, int], tuple[Editor, Path]] = {}

    def push(self, built: Built) -> pusher.Pushed:
        settings = built.game.with_settings("push", self._ports).settings.push
        ports = settings.game_port, settings.reply_port
        editor, _ = self._editors.setdefault(ports, (Editor(*ports), built.game.folder))
        return pusher.push(built, editor)

    def script_errors(self) -> list[Problem]:
        """What the game has reported since the last look."""
        editors = self._editors.values()
        return [problem for editor, folder in editors for problem in editor.script_errors(folder)]

    def close(self) -> None:
        for editor, _ in self._editors.values():
            editor.close()


def push(
    built: Built, *, game_port: int | None = None, reply_port: int | None = None
) -> pusher.Pushed:
    """Replace the cards in the running game. The ports override `[push]` in `game.toml`."""
    with closing(RunningGame(game_port=game_port, reply_port=reply_port)) as running:
        return running.push(built)
