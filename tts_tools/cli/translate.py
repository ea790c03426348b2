"""`tts-tools translate`."""

from typing import TYPE_CHECKING

import click

from tts_tools.cli.options import reported
from tts_tools.cli.reading import each_game, reading_options

if TYPE_CHECKING:
    from tts_tools.api.translating import TranslationSheet
    from tts_tools.cli.report import Report
    from tts_tools.readers import ReadOptions


@click.command("translate")
@click.argument("source", required=False, metavar="[GAME]")
@click.option("--csv", is_flag=True, help="Write a new sheet as CSV, and not as .xlsx.")
@click.option("--tool-words", is_flag=True, help="Also list the tool's own lines, to change them.")
@reading_options
@reported("files", "sheets")
def command(
    report: "Report",
    source: str | None,
    reading: "ReadOptions",
    csv: bool,
    tool_words: bool,
) -> None:
    """Write the sheet that a translator fills in, or bring it up to date.

    With no --lang, every sheet that the game has is brought up to date.

    \b
    Example:
      tts-tools translate my-game --lang de
    """
    from dataclasses import asdict, replace

    from tts_tools import api
    from tts_tools.game.editions import means_all

    for game in each_game(report, [source] if source else [], replace(reading, lang=None)):
        known = [code for code, each in game.edition.translations.items() if each.file]
        if means_all(reading.lang):
            known = list(dict.fromkeys([*game.languages[1:], *known]))
        languages = [reading.lang] if reading.lang and not means_all(reading.lang) else known
        if not languages:
            raise click.UsageError("Say which language to start, as in --lang de.")
        for language in languages:
            with report.catching():
                sheet = api.translate(game, language, csv=csv, tool_words=tool_words)
                report.data["files"].append(sheet.file)
                report.data["sheets"].append(asdict(sheet))
                _conclude(report, sheet)


def _conclude(report: "Report", sheet: "TranslationSheet") -> None:
    from tts_tools.base.problems import plural
    from tts_tools.cli.report import short_path

    counts = {
        "to translate": sheet.untranslated,
        "whose original has changed": sheet.changed,
        "not in the game any more, kept at the end": sheet.unused,
    }
    state = "".join(f", {count:,} {what}" for what, count in counts.items() if count)
    step = 'fill in the column "Translation", then run' if state else "run"
    report.conclude(
        f"{short_path(sheet.file)}: {plural(sheet.rows, 'row')}{state}. "
        f"Next: {step} build --lang {sheet.language}."
    )
