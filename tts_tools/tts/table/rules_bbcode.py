"""The rules as the notebook's BBCode. The only tags in the result are the ones made here."""

from collections.abc import Iterator

from tts_tools.base.escaping import bbcode_safe
from tts_tools.render.rulebook.document import (
    Aside,
    Block,
    Blocks,
    BoxList,
    Bullets,
    Divider,
    Figures,
    Heading,
    Passage,
    Passages,
    Prose,
    Tabulation,
)

# Until the author's brackets have been made safe, our own tags use two characters that
# the author's text has been cleared of.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_INDENT = "    "


def to_bbcode(blocks: Blocks) -> str:
    """The notebook shows no pictures: an icon is its name, and a picture its caption."""
    return bbcode_safe(_blocks(blocks, "\n\n")).replace(_OPEN, "[").replace(_CLOSE, "]")


def _blocks(blocks: Blocks, between: str) -> str:
    return between.join(text for block in blocks if (text := _block(block)))


def _block(block: Block) -> str:
    match block:
        case Heading():
            text = _tagged("b", _inline(block.passages))
            return _tagged("u", text) if block.level <= 2 else text
        case Prose():
            return _inline(block.passages)
        case Bullets():
            return "\n".join(_items(block))
        case Aside():
            return _INDENT + _indented(_blocks(block.blocks, "\n\n"))
        case Tabulation():
            head, *rows = ("  |  ".join(_blocks(c, " ") for c in row) for row in block.rows)
            return "\n".join([_tagged("b", head), *rows])
        case Divider():
            return "-" * 24
        case Figures():
            said = (
                ": ".join(dict.fromkeys(filter(None, (f.label, f.caption)))) for f in block.figures
            )
            words = " · ".join(filter(None, said))
            return words and _tagged("i", _typed(words))
        case BoxList():
            lines = (f"• {e.title}" + (e.detail and f" ({e.detail})") for e in block.entries)
            return _typed("\n".join(lines)).replace("\xa0", " ")


def _items(bullets: Bullets) -> Iterator[str]:
    for number, item in enumerate(bullets.items, bullets.start or 0):
        mark = "•" if bullets.start is None else f"{number}."
        yield mark + " " + _indented(_blocks(item, "\n"))


def _inline(passages: Passages) -> str:
    parts: list[str] = []
    for passage, following in zip(passages, (*passages[1:], Passage("")), strict=False):
        text = _typed(passage.text)
        if passage.symbol:
            before = parts[-1][-1:] if parts else ""
            text = f"{' ' * before.isalnum()}{text}{' ' * following.text[:1].isalnum()}"
        for tag, is_on in (("s", passage.struck), ("i", passage.italic), ("b", passage.bold)):
            text = _tagged(tag, text) if is_on else text
        is_last_of_link = passage.link not in ("", following.link, passage.text)
        parts.append(f"{text} ({_typed(passage.link)})" if is_last_of_link else text)
    return "".join(parts)


def _typed(text: str) -> str:
    return text.replace(_OPEN, "").replace(_CLOSE, "")


def _tagged(tag: str, text: str) -> str:
    return f"{_OPEN}{tag}{_CLOSE}{text}{_OPEN}/{tag}{_CLOSE}"


def _indented(text: str) -> str:
    return text.replace("\n", "\n" + _INDENT)
