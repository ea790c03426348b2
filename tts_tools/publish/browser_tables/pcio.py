"""A room for PlayingCards.io, which VirtualTabletop imports too."""

import io
import json
import zipfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw

from tts_tools.base.problems import Problem, ProblemError, error, warning
from tts_tools.base.progress import Progress
from tts_tools.compile import Compiled
from tts_tools.game.colors import Rgb
from tts_tools.game.ownership import GameOutput
from tts_tools.press.export import Exported, ExportJob
from tts_tools.press.pictures import draw_plates
from tts_tools.publish.browser_tables.room_contents import room_groups
from tts_tools.publish.browser_tables.room_layout import RoomLayout, lay_out_room
from tts_tools.publish.browser_tables.room_widgets import RoomWidgets

_MOST_WIDGETS = 1200
_READABLE_SCALE = 0.8
_SMALL_SCALE = 0.5
_FEWER = "Use fewer seats or deck lists, or export part of the game with --selection."


def export_pcio(
    compiled: Compiled, output_root: Path, job: ExportJob, progress: Progress
) -> Exported:
    game = compiled.game
    if job.decks or job.cards:
        message = (
            "A room is a whole table, so --deck and --card do not apply. For part of the game, "
            "use --selection, --component or --where."
        )
        raise ProblemError(error("not-for-a-room", message))
    compiled.raise_errors()
    layout, seats = _largest_room(compiled)
    if not layout.fits:
        message = f"This game's piles and places do not fit a room's table. {_FEWER}"
        raise ProblemError(*compiled.problems, error("room-too-full", message, game.settings_file))
    room, name = RoomWidgets(compiled.renderer, layout), f"export/pcio/{game.file_stem}.pcio"
    with GameOutput(game, game.results_folder(output_root), "export-pcio") as output:
        drawn = draw_plates(room.plates.values(), output, job.jobs, progress)
        with zipfile.ZipFile(output.stage(name), "w") as archive:
            # A ZipInfo has a fixed date, so the same game gives the same file.
            widgets = json.dumps(room.widgets, separators=(",", ":"))
            archive.writestr(zipfile.ZipInfo("widgets.json"), widgets, zipfile.ZIP_DEFLATED)
            for member, plate in room.plates.items():
                archive.writestr(zipfile.ZipInfo(member), drawn[plate].file.read_bytes())
            for member, blank in room.blanks.items():
                archive.writestr(zipfile.ZipInfo(member), _blank_picture(*blank))
    problems = [*compiled.problems, *output.problems, *_warnings(layout, len(room.widgets))]
    if seats < (wanted := len(compiled.table.plan.seats)):
        message = (
            f"The room has places for {seats} of the {wanted} seats, since more would make the "
            "cards too small. Any number of people can join it, and each has a hand."
        )
        problems.append(warning("room-has-fewer-seats", message))
    return Exported((output.root / name).parent, (output.root / name,), (), tuple(problems))


def _largest_room(compiled: Compiled) -> tuple[RoomLayout, int]:
    """With as many seats as leave the cards readable, but no fewer than the game needs."""
    game, seats = compiled.game, len(compiled.table.plan.seats)
    tallest = max((compiled.renderer.size(card).height for card in game.playing_cards), default=0)
    fewest = min(seats, game.settings.behaviours.setup.min_players)
    layouts = {n: lay_out_room(room_groups(compiled, n), tallest) for n in range(fewest, seats + 1)}
    # Where a large board sets the scale, giving up seats gains nothing.
    enough = min(_READABLE_SCALE, 0.8 * layouts[fewest].scale)
    seats = max((n for n, at in layouts.items() if at.fits and at.scale >= enough), default=fewest)
    return layouts[seats], seats


def _warnings(layout: RoomLayout, widgets: int) -> Iterator[Problem]:
    if widgets > _MOST_WIDGETS:
        message = (
            f"The room holds {widgets:,} things, and PlayingCards.io is said to take about "
            f"{_MOST_WIDGETS:,}. If it refuses the file, try VirtualTabletop. {_FEWER}"
        )
        yield warning("room-too-full", message)
    if layout.scale < _SMALL_SCALE:
        yield warning("room-crowded", f"To fit the room's table, things are very small. {_FEWER}")


def _blank_picture(color: Rgb, is_round: bool) -> bytes:
    picture, file = Image.new("RGBA", (256, 256)), io.BytesIO()
    fill = tuple(round(255 * part) for part in color)
    ImageDraw.Draw(picture).rounded_rectangle(
        (0, 0, 255, 255), 128 if is_round else 24, fill, outline=(30, 30, 30), width=16
    )
    picture.reduce(4).save(file, "PNG")
    return file.getvalue()
