"""What `preview` and `edit` share: their flags, and waiting for Ctrl+C."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from typing import TYPE_CHECKING, NoReturn

import click

if TYPE_CHECKING:
    from tts_tools.cli.report import Report


def page_options(function: Callable[..., None]) -> Callable[..., None]:
    port = click.option(
        "--port",
        type=click.IntRange(0, 65535),
        metavar="N",
        help="Listen on this port; 0 is any free one. Default: 8750, or the next free one.",
    )
    return port(click.option("--no-open", is_flag=True, help="Do not open the browser.")(function))


def keep_serving(
    report: "Report", page: AbstractContextManager[str], sentence: str, no_open: bool
) -> NoReturn:
    """`sentence` has `{}` for the page's address."""
    import time
    import webbrowser

    with suppress(KeyboardInterrupt), page as url:
        report.data["url"] = url
        report.conclude(f"{sentence.format(url)} Ctrl+C stops it.")
        report.finish()
        if not no_open:
            webbrowser.open(url)
        while True:
            time.sleep(3600)
    raise click.exceptions.Exit(0)
