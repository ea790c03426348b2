"""The command line: the only part that prints or exits. One module a command.

Command modules import their work inside the function, so that `--help` stays quick.
"""

import importlib
import os
import sys
from typing import Any

import click

from tts_tools import __version__

COMMANDS = (
    "edit",
    "new",
    "cards",
    "validate",
    "build",
    "update",
    "preview",
    "print",
    "export",
    "translate",
    "playtest",
    "check",
    "upload",
    "adopt",
    "package",
    "self-test",
)


class _LazyGroup(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        # On Windows click expands wildcards, quoted or not, and `--tab "*"` names no files.
        options.setdefault("windows_expand_args", "*" not in sys.argv)
        return super().main(*arguments, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"{__name__}.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            from tts_tools.base.problems import did_you_mean

            hint = did_you_mean(args[0], COMMANDS)
            if os.path.exists(args[0]):  # noqa: PTH110
                hint = f'Say what to do with it, as in: tts-tools build "{args[0]}"'
            ctx.fail(f'There is no command "{args[0]}". {hint}')
        if not ctx.resilient_parsing and (path := _unquoted_path(args[1:])):
            ctx.fail(f'Put quotes around a path that has a space in it: "{path}"')
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Each summary whole, where click would cut it short."""
        commands = filter(None, (self.get_command(ctx, name) for name in COMMANDS))
        with formatter.section("Commands"):
            formatter.write_dl([(c.name or "", c.get_short_help_str(200)) for c in commands])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except OSError as failure:
            # Commands report their own failures, so it is the report that could not be written.
            sys.stdout = None
            reason = failure.strerror or failure
            raise click.ClickException(f"The output could not be written: {reason}.") from None


def _unquoted_path(words: list[str]) -> str | None:
    """A path that the shell split at its spaces."""
    exists = os.path.exists
    for start in range(len(words)):
        for end in range(start + 2, min(start + 12, len(words)) + 1):
            pieces = words[start:end]
            if exists(" ".join(pieces)) and not exists(pieces[0]) and not exists(pieces[-1]):
                return " ".join(pieces)
    return None


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="tts-tools")
def main() -> None:
    """From a card spreadsheet to a scripted Tabletop Simulator mod and print-ready cards.

    \b
    Examples:
      tts-tools edit
      tts-tools build my-cards.xlsx --install
      tts-tools preview kort
    """
