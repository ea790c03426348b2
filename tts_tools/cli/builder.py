"""One round of `build`: build a game, install it, push it, and say what came of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from tts_tools import api
from tts_tools.base.problems import Problem, plural, warning
from tts_tools.cli.report import Report, short_path
from tts_tools.game.model import Game
from tts_tools.tts.build import Built

if TYPE_CHECKING:
    from tts_tools.api.pushing import RunningGame


@dataclass(slots=True)
class Builder:
    """The fields are the command's flags."""

    report: Report
    sheets: Mapping[str, object]
    ports: Mapping[str, int | None]
    output: Path
    base_url: str | None
    jobs: int | None
    no_cache: bool
    install: bool
    tts_dir: Path | None
    push: bool
    selection: str | None = None
    components: Sequence[str] = ()
    where: str | None = None
    _running: "RunningGame | None" = None

    def build(self, game: Game) -> Built | None:
        report, built = self.report, None
        with report.catching():
            with report.progress(game.name) as progress:
                built = api.build(
                    game.with_settings("sheets", self.sheets),
                    self.output,
                    base_url=self.base_url,
                    selection=self.selection,
                    components=self.components,
                    where=self.where,
                    jobs=self.jobs,
                    cache=not self.no_cache,
                    progress=progress,
                )
            report.add(built.problems)
            if built.folder.resolve() == game.folder.resolve():
                message = "The results lie among the game's own files. Next time, leave -o out."
                report.add([warning("output-in-game", message, built.folder)])
            report.data["games"].append(_as_json(built))
            step = "Next: add --install to put it into Tabletop Simulator."
            # Pushed cards end up in saves, and only installed pictures are kept for those.
            lasting = built
            if self.install or self.tts_dir is not None:
                lasting, step = _install(report, built, self.tts_dir)
            _conclude(report, built, (self.push and self._push(lasting)) or step)
        return built

    def script_errors(self) -> list[Problem]:
        """What the running game has reported since the last look."""
        return self._running.script_errors() if self._running else []

    def close(self) -> None:
        if self._running:
            self._running.close()

    def _push(self, built: Built) -> str:
        """Returns a sentence on what was replaced, if that is known."""
        from tts_tools.api.pushing import RunningGame

        self._running = self._running or RunningGame(**self.ports)
        pushed = self._running.push(built)
        self.report.add(pushed.problems)
        self.report.data["games"][-1]["push"] = {"sent": pushed.sent, "cards": pushed.cards}
        if pushed.cards is None:
            return "Sent to the running game." if pushed.sent else ""
        return f"Pushed: {plural(pushed.cards, 'card')} replaced in the running game."


def _install(report: Report, built: Built, folder: Path | None) -> tuple[Built, str]:
    """Returns the installed copy (or else the build), and a sentence on what to do next."""
    with report.catching():
        installed = api.install(built, folder)
        report.add(installed.problems)
        copy, name = installed.copy, built.save.stem
        report.data["games"][-1]["installed"] = [copy.save, *copy.objects, *copy.tools]
        return copy, f'Installed: in Tabletop Simulator, load "{name}" from Games > Save & Load.'
    return built, "It was not installed: fix the above and run it again."


def _as_json(built: Built) -> dict[str, object]:
    return {
        "name": built.game.title,
        "cards": built.cards,
        "objects": built.objects,
        "tools": built.tools,
        "save": built.save,
        "table_picture": built.table_picture,
        "images": built.images,
        "documents": built.documents,
        "to_upload": built.local_images,
    }


def _conclude(report: Report, built: Built, step: str) -> None:
    local = built.local_images
    if len(local) == len(built.addresses):
        report.conclude(
            "The images are local files, which only this computer sees. To play online, use "
            '"Upload All" in the game\'s Cloud Manager, or build with --base-url.'
        )
    elif local:
        names = ", ".join(image.name for image in local)
        report.conclude(f"Still to upload, as only this computer sees them: {names}")
    if not built.game.is_playable:
        report.conclude(
            "This is part of a game, so its table has no set-up or deck rules. Add its pieces to "
            "the whole game's table, from Objects > Saved Objects."
        )
    sets = len({row.component for row in built.game.rows_in_play if built.game.is_piece(row)})
    parts = [plural(built.cards, "card"), plural(len(built.objects) - sets, "deck")]
    parts = parts if built.cards else []
    parts += [plural(sets, "other component")] if sets else []
    made = f"{', '.join(parts)} and a table"
    report.conclude(f"Built {built.game.title}: {made}, in {short_path(built.folder)}. {step}")
