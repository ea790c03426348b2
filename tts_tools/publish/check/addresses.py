"""Whether other players will see a save's pictures and models."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tts_tools.base.problems import Problem, error, plural, warning
from tts_tools.base.progress import Progress
from tts_tools.base.web import host_of
from tts_tools.luatools.tokens import without_comments
from tts_tools.publish.assets import assets_of, file_meant, is_local, web_address
from tts_tools.publish.check.content import HEAD_BYTES, judge_content
from tts_tools.publish.check.hosts import host_advice
from tts_tools.publish.check.scripts import owners_by_text
from tts_tools.readers.formats.saves import Node
from tts_tools.tts.local_address import address_of, local_file

_QUOTED_ADDRESS = re.compile(r"""(["'])((?:https?|file)://(?:(?!\1).)++)\1""")
_PERCENT_ENCODED = re.compile(r"%[0-9A-Fa-f]{2}")
_NAMES_A_FILE = re.compile(r"/ugc/\d|\.(png|jpe?g|obj|unity3d|pdf)(\?|$)", re.IGNORECASE)
_LOCAL_PATH = (
    'is a local file, which other players cannot see. Press "Upload All" in the game\'s '
    "Cloud Manager and save again, or host it."
)


@dataclass(slots=True)
class _Use:
    """Where an address first appears, and what is known from all its uses."""

    node: Node
    key: str
    is_picture: bool = False
    in_script: bool = False
    count: int = 0


class AddressCheck:
    def __init__(self, *, online: bool) -> None:
        self._online = online
        self._fetched: dict[str, list[Problem]] = {}

    def check(self, nodes: Sequence[Node], progress: Progress) -> Iterator[Problem]:
        """Each address is reported once, at its first use."""
        uses = _find_uses(nodes)
        if self._online:
            self._fetch(uses, progress)
        for address, use in uses.items():
            for problem in self._judge(address, use):
                more = f" (used {plural(use.count, 'time')})" if use.count > 1 else ""
                subject = f"{use.node.path}: {use.key} {address[:300]}{more}"
                yield replace(problem, message=f"{subject} {problem.message}")

    def _fetch(self, uses: dict[str, _Use], progress: Progress) -> None:
        from tts_tools.publish.check.online import fetch_all

        # An address in a script may be half of one, or do something when it is fetched.
        wanted = {
            web_address(address): use.is_picture
            for address, use in uses.items()
            if not use.in_script and not is_local(address)
        }
        wanted = {a: kind for a, kind in wanted.items() if host_of(a) and a not in self._fetched}
        for done, (address, problems) in enumerate(fetch_all(wanted), 1):
            self._fetched[address] = problems
            progress(done, len(wanted))

    def _judge(self, address: str, use: _Use) -> Iterator[Problem]:
        if not is_local(address):
            if advice := host_advice(web_address(address)):
                yield advice
            yield from self._fetched.get(web_address(address), ())
        elif file := local_file(address):
            yield warning("local-path", _LOCAL_PATH)
            yield from _judge_file(file, use)
        elif file := file_meant(address):
            message = (
                "will not load: the game takes all that follows file:/// as a plain path, and "
                f"decodes nothing. Build the game again, or use {address_of(file)}"
            )
            yield error("encoded-path", message)
        elif _PERCENT_ENCODED.search(address):
            message = (
                "is a local file that is not on this computer. It also looks percent-encoded (%20 "
                "for a space), and the game will not load such a path. Find it and host it."
            )
            yield warning("local-path", message)
        else:
            message = "is a local file that is not on this computer. Find it and host it."
            yield warning("local-path", message)


def _judge_file(file: Path, use: _Use) -> Iterator[Problem]:
    try:
        with file.open("rb") as opened:
            head = opened.read(HEAD_BYTES)
    except OSError:
        yield warning("not-checked", "was not checked: the file cannot be opened.")
        return
    yield from judge_content(head, is_picture=use.is_picture)


def _find_uses(nodes: Sequence[Node]) -> dict[str, _Use]:
    uses: dict[str, _Use] = {}
    for node in nodes:
        for asset in assets_of(node):
            use = uses.get(asset.address) or uses.setdefault(
                asset.address, _Use(node, asset.keys[-1], asset.is_picture)
            )
            use.count += 1
    for key in ("LuaScript", "XmlUI"):
        for text, owners in owners_by_text(nodes, key).items():
            if "://" in text:
                code = without_comments(text) if key == "LuaScript" else text
                quoted = (address for _, address in _QUOTED_ADDRESS.findall(code))
                for address in filter(_NAMES_A_FILE.search, quoted):
                    use = _Use(owners[0], f"In {key},", in_script=True)
                    uses.setdefault(address, use).count += len(owners)
    return uses
