"""Spreadsheets on the web: Google Sheets links in every form, and plain addresses of files."""

import io
import os
import re
import time
from dataclasses import replace
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, unquote_plus

import msgspec

from tts_tools.base import web
from tts_tools.base.problems import Problem, ProblemError, error, warning
from tts_tools.base.text_files import read_text
from tts_tools.game.settings.spreadsheet import SpreadsheetSettings
from tts_tools.readers.formats.spreadsheet import read_grids
from tts_tools.readers.grid import TextGrid
from tts_tools.readers.limits import MAX_DOWNLOAD_BYTES

_GOOGLE = re.compile(r"(?:https?://)?(?:www\.)?(?:docs|drive|spreadsheets)\.google\.com/", re.I)
_SHEET_ID = re.compile(
    r"/(?:spreadsheets|file)(?:/u/\d+)?/d/((?:e/)?[\w-]+)|/(?:open|uc|ccc)\?(?:.*&)?(?:id|key)=([\w-]+)",
    re.A,
)
_HOW_TO_SHARE = (
    'The sheet is private. In Google Sheets, press Share, and set General access to "Anyone with '
    'the link".'
)


def as_link(text: str) -> str | None:
    """The web address in pasted text, or None if it is no address."""
    text = text.strip().strip("<>\"'“”")
    if web.is_url(text):
        return text
    return f"https://{text}" if _GOOGLE.match(text) else None


def shortcut_link(path: Path) -> str:
    """The sheet that a .gsheet file of Google Drive for desktop stands for."""
    if found := re.search(r'"doc_id"\s*:\s*"([\w-]+)"', read_text(path)):
        return f"https://docs.google.com/spreadsheets/d/{found[1]}"
    message = "This shortcut names no sheet. Open the sheet, and give its link instead."
    raise ProblemError(error("bad-link", message, path))


def read_link(
    link: str, settings: SpreadsheetSettings, offline: bool
) -> tuple[list[TextGrid], str]:
    """The worksheets, and the spreadsheet's title."""
    is_google = bool(_GOOGLE.match(link))
    if is_google and not settings.tab and (named := re.search(r"[?&]sheet=([^&#]+)", link)):
        settings = msgspec.structs.replace(settings, tab=unquote_plus(named[1]))
    address = _export_address(link, bool(settings.tab)) if is_google else link
    download, stale = _download(link, address, is_google, offline)
    if is_google and "=csv" in address:
        settings = msgspec.structs.replace(settings, encoding="utf-8", delimiter=",")
    grids = read_grids(io.BytesIO(download.data), link, settings)
    if stale:
        grids[0].notes.problems.append(stale)
    elif not offline:
        web.keep_copy(address, download)
    if is_google and not download.file_name:
        return grids, f"sheet-{address.split('/')[-2][-8:]}"
    title = PurePosixPath(download.file_name or unquote(re.split("[?#]", link)[0])).stem
    # One tab comes as "Title - Tab.csv".
    return grids, (title.rpartition(" - ")[0] or title) if "=csv" in address else title


def _export_address(link: str, tab_is_named: bool) -> str:
    """A link's own tab comes as CSV. Google exports no tab by name, so that takes the workbook."""
    found = _SHEET_ID.search(link)
    if not found:
        message = "This is not a link to a sheet. Open the sheet, press Share, then Copy link."
        raise ProblemError(error("bad-link", message, link))
    sheet = found[1] or found[2]
    gids = re.findall(r"[#?&;]gid=(\d+)", link)
    kind = f"csv&gid={gids[-1]}" if gids and not tab_is_named else "xlsx"
    base = os.environ.get("TTS_TOOLS_SHEETS_URL", "https://docs.google.com/spreadsheets/d")
    action = "pub?output" if sheet.startswith("e/") else "export?format"
    return f"{base.rstrip('/')}/{sheet}/{action}={kind}"


def _download(
    link: str, address: str, is_google: bool, offline: bool
) -> tuple[web.Download, Problem | None]:
    """The file, with a warning if it had to be the copy from an earlier run."""
    if offline:
        if kept := web.kept_copy(address):
            return kept[0], None
        message = "There is no saved copy of this sheet yet. Run it once without --offline."
        raise ProblemError(error("download", message, link))
    try:
        download = web.fetch(address, max_bytes=MAX_DOWNLOAD_BYTES)
    except web.FetchError as failure:
        if failure.passing and (kept := web.kept_copy(address)):
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(kept[1]))
            message = f"Using the copy saved on {when}, since {failure.reason}."
            return kept[0], warning("saved-copy", message, link)
        raise ProblemError(_explained(failure, link, is_google)) from None
    if download.is_web_page and is_google:
        raise ProblemError(error("private-sheet", _HOW_TO_SHARE, link))
    if download.is_web_page:
        message = "This is a web page. Use the link that downloads the file, or download it."
        raise ProblemError(error("not-a-spreadsheet", message, link))
    return download, None


def _explained(failure: web.FetchError, link: str, is_google: bool) -> Problem:
    if is_google and failure.status in (401, 403):
        return error("private-sheet", _HOW_TO_SHARE, link)
    if is_google and failure.status in (404, 410):
        message = "Google has no such sheet. Check that the whole link was pasted."
        return error("missing-file", message, link)
    if is_google and failure.status == 400:
        message = "The sheet has no such tab any more. Open the right tab, and copy its link again."
        return error("missing-tab", message, link)
    return replace(failure.problems[0], file=link)
