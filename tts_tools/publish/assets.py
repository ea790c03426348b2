"""Finds the addresses in a save, and tells local files from web addresses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from tts_tools.readers.formats.saves import CHILD_KEYS, Json, Node
from tts_tools.tts.local_address import local_file, path_in

_NOT_PICTURES = ("mesh", "collider", "assetbundle", "pdf", "currentaudio")
# A tablet's page is meant to be a web page; the rest are large and hold no address.
_SKIPPED = frozenset((*CHILD_KEYS, "Tablet", "Transform", "ColorDiffuse", "DeckIDs"))
_PREFIX = re.compile(r"\{[A-Za-z-]+\}")
_LOCAL = re.compile(r"file:|[a-z]:[\\/]|[\\/~]|\.\.?[\\/]|[^/:]*(\\|$)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class NamedFile:
    """One use of an address."""

    address: str
    node: Node
    keys: tuple[str, ...]
    """From the object down to the address, such as `("CustomImage", "ImageURL")`."""
    holder: Json
    """The JSON object that has the last of those keys."""

    @property
    def is_picture(self) -> bool:
        if self.keys[-1].lower().startswith(_NOT_PICTURES):
            return False
        # A UI asset of type 1 is an asset bundle.
        return not (self.keys[-1] == "URL" and self.holder.get("Type"))


def assets_of(node: Node) -> Iterator[NamedFile]:
    """The addresses of this object alone, not of those inside it."""
    pending: list[tuple[Json, tuple[str, ...]]] = [(node.data, ())]
    for holder, keys in pending:
        for key, value in holder.items():
            if isinstance(value, str):
                if key.endswith(("URL", "Url")):
                    for address in alternatives(value):
                        yield NamedFile(address, node, (*keys, key), holder)
            elif isinstance(value, dict):
                if key not in _SKIPPED:
                    pending.append((value, (*keys, key)))
            elif isinstance(value, list) and key not in _SKIPPED:
                pending.extend(
                    (item, (*keys, key, str(item.get("Name", index))))
                    for index, item in enumerate(value)
                    if isinstance(item, dict)
                )


def alternatives(value: str) -> list[str]:
    """`{verifycache}url` is one address, `{en}url{fr}url` two, and `<Name>file` a DLC asset."""
    parts = _PREFIX.split(value) if value.startswith("{") else [value]
    return [part.strip() for part in parts if part.strip() and not part.startswith("<")]


def is_local(address: str) -> bool:
    return _LOCAL.match(address) is not None


def web_address(address: str) -> str:
    """Old saves leave the scheme out."""
    return address if "://" in address else f"http://{address}"


def file_meant(address: str) -> Path | None:
    """The file that a browser would open: it decodes `%20`, and needs one slash less."""
    if not address.lower().startswith("file:"):
        return None
    path = unquote(path_in(address))
    return local_file(path) or local_file(f"/{path}")
