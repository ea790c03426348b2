"""What a table's own scripts seem to know its cards by. They are searched, and never run."""

import re
from collections.abc import Sequence

from tts_tools.luatools.bundle import is_bundle
from tts_tools.readers.formats.saves import Node

_READS_NUMBERS = re.compile(r"\b(?:CardID|DeckIDs)\b")
_READS_NAMES = re.compile(r"\bgetName\b|\.(?:name|[Nn]ickname)\b")


def has_own_script(item: Node) -> bool:
    return bool(item.text("LuaScript").strip()) and not is_bundle(item.text("LuaScript"))


class OwnScripts:
    def __init__(self, nodes: Sequence[Node]) -> None:
        scripted = [node for node in nodes if has_own_script(node)]
        keys = ("LuaScript", "LuaScriptState")
        self._text = "\n".join(dict.fromkeys(node.text(key) for node in scripted for key in keys))
        self.read_numbers = bool(_READS_NUMBERS.search(self._text))
        self._numbers = set(re.findall(r"\d+", self._text) if self.read_numbers else ())
        self._read_names = bool(_READS_NAMES.search(self._text))

    def use_number(self, card_id: int) -> bool:
        return str(card_id) in self._numbers

    def use_name(self, name: str) -> bool:
        quoted = (f"{quote}{name}{quote}" for quote in "\"'")
        return bool(name) and self._read_names and any(each in self._text for each in quoted)
