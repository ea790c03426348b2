"""What is known about image hosts: which expire, are blocked, have moved, or serve a web page."""

import ipaddress
import re
from typing import NamedTuple

from tts_tools.base.problems import Problem, warning
from tts_tools.base.web import host_of


class _HostRule(NamedTuple):
    code: str
    pattern: str
    """Matched from just after `://`."""
    cause: str
    better: str = ""
    """The address to use, with the pattern's groups."""


_PAGE = "is a web page about the file, not the file"
_OLD_STEAM_HOST = _HostRule(
    "superseded-host",
    r"cloud-\d+\.steamusercontent\.com/(.*)",
    "is on Steam Cloud's old host, which has been replaced",
    r"https://steamusercontent-a.akamaihd.net/\1",
)
_RULES = (
    _OLD_STEAM_HOST,
    _HostRule(
        "expiring-host",
        r"(?:cdn|media)\.discordapp\.(?:com|net)/(?:ephemeral-)?attachments/",
        "is a Discord attachment, and those expire in about a day",
    ),
    _HostRule(
        "expiring-host",
        r"[^?]*\?(?:.*&)?(?:X-Amz-Expires|X-Goog-Expires|Expires)=\d",
        "is a signed link, which expires",
    ),
    _HostRule("share-page", r"(?:www\.|m\.)?imgur\.com/(?:a|gallery)/", "is an Imgur album's page"),
    _HostRule(
        "share-page",
        r"(?:www\.|m\.)?imgur\.com/(\w+)/?(?:[?#].*)?$",
        _PAGE,
        r"https://i.imgur.com/\1.png",
    ),
    _HostRule(
        "blocked-host",
        r"(?:\w+\.)?imgur\.com/",
        "is on Imgur, which players in the United Kingdom cannot reach",
    ),
    _HostRule(
        "share-page",
        r"(?:www\.)?dropbox\.com/(?!.*[?&]raw=1)(.*[?&])dl=0(.*)",
        _PAGE,
        r"https://www.dropbox.com/\1dl=1\2",
    ),
    _HostRule(
        "share-page",
        r"(?:www\.)?dropbox\.com/(?!.*[?&](?:dl|raw)=1)([^?]*)\??(.*)",
        _PAGE,
        r"https://www.dropbox.com/\1?dl=1&\2",
    ),
    _HostRule(
        "share-page",
        r"drive\.google\.com/(?:file/d/|open\?id=)([\w-]+)",
        _PAGE,
        r"https://drive.google.com/uc?export=download&id=\1",
    ),
    _HostRule(
        "blocked-host",
        r"(?:drive\.google|(?:www\.)?googledrive)\.com/",
        "is on Google Drive, which often refuses direct links",
    ),
    _HostRule(
        "share-page",
        r"(?:www\.)?github\.com/([^/]+/[^/]+)/blob/(?!.*[?&]raw=)([^?#]*)",
        _PAGE,
        r"https://raw.githubusercontent.com/\1/\2",
    ),
)
_COMPILED = [(re.compile(rule.pattern, re.IGNORECASE), rule) for rule in _RULES]
_MOVE_IT = "Upload the file to Steam Cloud or to a site of your own."
_LONGEST_ADDRESS = 2000


def host_advice(address: str) -> Problem | None:
    """What a web address alone gives away. The message continues a sentence that names it."""
    host = host_of(address)
    if host is None:
        return warning("bad-address", "is no web address that the game can fetch. Correct it.")
    if _is_private(host):
        return warning("private-address", f"can be reached only on your own network. {_MOVE_IT}")
    for pattern, rule in _COMPILED:
        if match := pattern.match(address.partition("://")[2][:_LONGEST_ADDRESS]):
            fix = f"Use {match.expand(rule.better).rstrip('&')}" if rule.better else _MOVE_IT
            return warning(rule.code, f"{rule.cause}. {fix}")
    return None


def current_address(address: str) -> str:
    """The address, moved to Steam Cloud's present host if it is on the old one."""
    return re.sub(f"^https?://{_OLD_STEAM_HOST.pattern}", _OLD_STEAM_HOST.better, address)


def _is_private(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return host == "localhost" or host.endswith((".local", ".localhost"))
