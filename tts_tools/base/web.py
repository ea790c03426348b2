"""Downloads, with time-outs, retries and a size limit, and copies kept for working offline."""

import contextlib
import json
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from tts_tools import __version__
from tts_tools.base.caching import cache_folder, make_room
from tts_tools.base.digests import digest
from tts_tools.base.files import write_atomically
from tts_tools.base.problems import ProblemError, error

if TYPE_CHECKING:
    import requests

MAX_BYTES = 50_000_000
TIMEOUT = 10.0
"""Seconds of silence after which a try is given up. A whole download may take 12 times that."""
RETRY_BACKOFF = 1.0
PASSING_STATUSES = (408, 429, 500, 502, 503, 504)
TOO_SLOW = "the server took too long"
PRIVATE = "it is on this computer or a private network"
HEADERS = {"User-Agent": f"tts-tools/{__version__}"}


@dataclass(frozen=True, slots=True)
class Download:
    data: bytes
    url: str
    """Where the redirects ended."""
    content_type: str = ""
    file_name: str = ""

    @property
    def is_web_page(self) -> bool:
        """By the first bytes, since sign-in and share pages answer with status 200."""
        start = self.data[:500].removeprefix(b"\xef\xbb\xbf").lstrip().lower()
        labelled = self.content_type == "text/html" and start.startswith(b"<")
        return labelled or start.startswith((b"<!doctype html", b"<html"))


class FetchError(ProblemError):
    """`status` is None if no server answered; `passing` says that a later try may work."""

    def __init__(
        self, url: str, reason: str, fix: str, status: int | None = None, passing: bool = False
    ) -> None:
        super().__init__(error("download", f"Could not download it: {reason}. {fix}", url))
        self.reason = reason
        self.status = status
        self.passing = passing


def is_url(text: str) -> bool:
    return text[:8].lower().startswith(("http://", "https://"))


def host_of(address: str) -> str | None:
    """None unless this is an http or https address."""
    try:
        parts = urlsplit(address)
    except ValueError:
        return None
    return parts.hostname if parts.scheme in ("http", "https") else None


def is_folder_address(address: str) -> bool:
    """Whether a file's name can be added to it, and it holds no login, which would be published."""
    is_plain = not set(address) & set("?#")
    return bool(host_of(address)) and is_plain and "@" not in urlsplit(address).netloc


@contextlib.contextmanager
def opened(
    url: str, timeout: float, retries: int = 0, *, public_only: bool = False
) -> Iterator["requests.Response"]:
    """A good answer, with its body unread. Raises `FetchError`, also while the body is read."""
    import requests
    from urllib3 import Retry
    from urllib3.exceptions import HTTPError, ReadTimeoutError

    from tts_tools.base.public_hosts import PrivateHostError, PublicAdapter

    adapter = PublicAdapter if public_only else requests.adapters.HTTPAdapter
    retry = Retry(
        retries,
        other=0,
        status_forcelist=PASSING_STATUSES,
        backoff_factor=RETRY_BACKOFF,
        raise_on_status=False,
        respect_retry_after_header=False,
    )
    try:
        with requests.Session() as session:
            for scheme in ("http://", "https://"):
                session.mount(scheme, adapter(max_retries=retry))
            with session.get(url, headers=HEADERS, timeout=timeout, stream=True) as response:
                if (status := response.status_code) >= 300:
                    passing = status in PASSING_STATUSES
                    fix = (
                        "Try again later."
                        if passing
                        else "Check the address, and that it is public."
                    )
                    raise FetchError(url, f"the server answered {status}", fix, status, passing)
                yield response
    except PrivateHostError:
        raise FetchError(url, PRIVATE, "Allow that only if you trust its sender.") from None
    except requests.TooManyRedirects:
        raise FetchError(url, "it redirects in a circle", "Check the address.") from None
    except requests.exceptions.SSLError:
        fix = "Check the address and this computer's clock."
        raise FetchError(url, "the server's certificate is not trusted", fix) from None
    except ValueError:
        raise FetchError(url, "this is not a valid web address", "Paste it again.") from None
    except (OSError, HTTPError) as failure:
        # When the tries run out, the last one's failure comes wrapped in two others.
        cause = getattr(failure.__context__, "reason", failure)
        slow = (requests.Timeout, ReadTimeoutError, TimeoutError)
        reason = (
            TOO_SLOW
            if isinstance(failure, slow) or isinstance(cause, slow)
            else "the connection failed"
        )
        raise FetchError(url, reason, "Check that you are online.", passing=True) from None


def read_until(
    response: "requests.Response", is_enough: Callable[[bytearray], bool], seconds: float
) -> bytes:
    """The body, or enough of it. Call it inside `opened`."""
    deadline, body = time.monotonic() + seconds, bytearray()
    # read1 returns what has come so far, so a server that drips bytes still meets the deadline.
    while not is_enough(body) and (chunk := response.raw.read1(65_536, decode_content=True)):
        body += chunk
        if time.monotonic() > deadline:
            raise TimeoutError
    return bytes(body)


def fetch(url: str, *, max_bytes: int = MAX_BYTES, public_only: bool = False) -> Download:
    """Asks again after a failure that may pass. Raises `FetchError`."""
    too_large = FetchError(
        url, f"it is over the limit of {max_bytes / 1e6:g} MB", "Use a smaller file."
    )
    with opened(url, TIMEOUT, retries=2, public_only=public_only) as response:
        declared = response.headers.get("Content-Length", "")
        if declared.isdecimal() and int(declared) > max_bytes:
            raise too_large
        data = read_until(response, lambda body: len(body) > max_bytes, 12 * TIMEOUT)
    if len(data) > max_bytes:
        raise too_large
    content_type = response.headers.get("Content-Type", "").partition(";")[0].strip().lower()
    name = _file_name(response.headers.get("Content-Disposition", ""))
    return Download(data, response.url, content_type, name)


def fetch_cached(url: str, *, max_bytes: int = MAX_BYTES, max_age: float = 86_400) -> Path:
    """A file that holds a picture from the web: fetched once a day, and kept when offline."""
    path = _copy_path(url)
    if path.is_file() and time.time() - path.stat().st_mtime < max_age:
        return path
    try:
        download = fetch(url, max_bytes=max_bytes)
    except FetchError as failure:
        if failure.passing and path.is_file():
            return path
        raise
    if download.is_web_page:
        raise FetchError(url, "this is a web page", "Use the address of the picture itself.", 200)
    make_room(path.parent)
    write_atomically(path, download.data)
    return path


def keep_copy(url: str, download: Download) -> None:
    """Keep a download for `kept_copy`. A cache that cannot be written does not stop the work."""
    about = {"version": 1, "content_type": download.content_type, "name": download.file_name}
    with contextlib.suppress(OSError):
        content = json.dumps(about).encode() + b"\n" + download.data
        make_room(_copy_path(url).parent)
        write_atomically(_copy_path(url).with_suffix(".copy"), content)


def kept_copy(url: str) -> tuple[Download, float] | None:
    """The last download that was kept, and its time."""
    path = _copy_path(url).with_suffix(".copy")
    try:
        first_line, _, data = path.read_bytes().partition(b"\n")
        about = json.loads(first_line)
        return Download(data, url, about["content_type"], about["name"]), path.stat().st_mtime
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return None


def _copy_path(url: str) -> Path:
    return cache_folder() / "downloads" / digest(url.encode(errors="replace"))[:32]


def _file_name(disposition: str) -> str:
    """Of `filename` and `filename*`, the second, which keeps accents and spaces."""
    from email.message import Message
    from email.utils import collapse_rfc2231_value

    about = Message()
    about["Content-Disposition"] = disposition
    parameters = about.get_params([], header="Content-Disposition")
    names = [value for key, value in parameters if key == "filename"]
    return collapse_rfc2231_value(names[-1]) if names else ""
