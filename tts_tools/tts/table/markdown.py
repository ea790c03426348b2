"""Markdown as the notebook's BBCode. The only tags in the result are the ones made here."""

from markdown_it.tree import SyntaxTreeNode

from tts_tools.base.escaping import bbcode_safe
from tts_tools.readers.formats.markdown import html_text, parse_markdown

# Until the author's brackets have been made safe, our own tags use two characters that
# the author's text has been cleared of.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_TAGS = {"strong": "b", "em": "i", "s": "s"}
_INDENT = "    "


def to_bbcode(markdown: str) -> str:
    try:
        text = _blocks(parse_markdown(markdown), "\n\n")
    except RecursionError:
        text = _typed(markdown)
    return bbcode_safe(text).replace(_OPEN, "[").replace(_CLOSE, "]")


def _blocks(parent: SyntaxTreeNode, between: str) -> str:
    return between.join(text for node in parent.children if (text := _block(node)))


def _block(node: SyntaxTreeNode) -> str:
    match node.type:
        case "heading":
            text = _tagged("b", _inline(node))
            return _tagged("u", text) if node.tag in ("h1", "h2") else text
        case "bullet_list" | "ordered_list":
            return _list(node)
        case "blockquote":
            return _INDENT + _indented(_blocks(node, "\n\n"))
        case "table":
            return "\n".join(_row(row) for part in node.children for row in part.children)
        case "fence" | "code_block":
            return _INDENT + _indented(_typed(node.content).rstrip("\n"))
        case "html_block":
            return _typed(html_text(node.content)).strip()
        case "hr":
            return "-" * 24
    return _inline(node)


def _list(node: SyntaxTreeNode) -> str:
    numbered = enumerate(node.children, int(node.attrs.get("start", 1)))
    items = [(f"{n}." if node.type == "ordered_list" else "•", item) for n, item in numbered]
    return "\n".join(mark + " " + _indented(_blocks(item, "\n")) for mark, item in items)


def _row(row: SyntaxTreeNode) -> str:
    text = "  |  ".join(_inline(cell) for cell in row.children)
    return _tagged("b", text) if row.children[0].type == "th" else text


def _inline(node: SyntaxTreeNode) -> str:
    inner = "".join(_inline(child) for child in node.children)
    match node.type:
        case "text" | "code_inline":
            return _typed(node.content)
        case "softbreak":
            return " "
        case "hardbreak":
            return "\n"
        case "html_inline":
            return _typed(html_text(node.content))
        case "link":
            address = _typed(str(node.attrs["href"]))
            shown = address.startswith(("http://", "https://")) and address != inner
            return f"{inner} ({address})" if shown else inner
    return _tagged(_TAGS[node.type], inner) if node.type in _TAGS else inner


def _typed(text: str) -> str:
    return text.replace(_OPEN, "").replace(_CLOSE, "")


def _tagged(tag: str, text: str) -> str:
    return f"{_OPEN}{tag}{_CLOSE}{text}{_OPEN}/{tag}{_CLOSE}"


def _indented(text: str) -> str:
    return text.replace("\n", "\n" + _INDENT)
