"""Readies the text of an SVG drawing, and says what of it will be left out or changed."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from tts_tools.base.problems import Problem, warning
from tts_tools.render.fonts import (
    DEFAULT_FAMILY,
    Family,
    FontStack,
    cjk_family,
    installed_family,
    script_families,
)
from tts_tools.render.paint.svg_objects import local_name
from tts_tools.render.text.shaping import typeface

_USUAL_FONTS = (DEFAULT_FAMILY, "Barlow Condensed", "Cinzel", "Noto Sans")
_GENERIC = ("serif", "sans-serif", "monospace", "cursive", "fantasy", "system-ui", "inherit", "")
_CSS_FONT = re.compile(r"(?<![\w-])font(?:-family)?\s*:[^;}!]*")
_BEFORE_THE_FAMILY = re.compile(r"font-family\s*:|font\s*:[^,'\"]*\d(?:px|pt|r?em|mm|%)\S*")
_LEFT_OUT = {
    "flowRoot": "flowed text, which is left out. In Inkscape, choose Text > Convert to Text.",
    "foreignObject": "text or pictures as HTML, which are left out. Export it as PNG.",
    "meshgradient": "a mesh gradient, which is left out. Export it as PNG.",
}


def left_out(root: Element, label: str) -> Iterator[Problem]:
    kinds = {local_name(node.tag) for node in _drawn(root) if _is_lost(node)}
    kinds |= {"meshgradient"} & {local_name(node.tag) for node in root.iter()}
    return (warning("svg-content", f'"{label}" holds {_LEFT_OUT[kind]}') for kind in sorted(kinds))


def _is_lost(node: Element) -> bool:
    if local_name(node.tag) not in ("flowRoot", "foreignObject"):
        return False
    return bool(_words(node)) or any(local_name(inner.tag) == "img" for inner in node.iter())


def _drawn(node: Element) -> Iterator[Element]:
    """Without definitions, and without HTML for which the file gives something else to draw."""
    yield node
    has_a_fallback = local_name(node.tag) == "switch" and len(node) > 1
    for child in node:
        kind = local_name(child.tag)
        hidden = child.get("display") == "none" or "display:none" in child.get("style", "")
        if not (hidden or kind == "defs" or (has_a_fallback and kind == "foreignObject")):
            yield from _drawn(child)


def _words(node: Element) -> str:
    return "".join("".join(node.itertext()).split())


def ready_text(
    root: Element, label: str, own: tuple[Family, ...]
) -> tuple[list[Family], list[Problem]]:
    """The fonts to load, and the faults. Each list of fonts gains one that is there."""
    if not any(local_name(node.tag) == "text" for node in root.iter()):
        return [], []
    texts = [node for node in _drawn(root) if local_name(node.tag) == "text" and _words(node)]
    words = "".join(map(_words, texts))
    by_name = {family.name: family for family in own}
    asked = {
        name: by_name.get(name) or installed_family(name) for name in _fonts_named(root, texts)
    }
    usual = [*asked.values(), *own, *map(installed_family, _USUAL_FONTS)]
    stack = FontStack(filter(None, [*usual, *script_families(), cjk_family()]))
    face = typeface(stack, 400, False, 0)
    needed = {character: face.family_for(character) for character in dict.fromkeys(words)}
    problems = []
    if swapped := [name for name, font in asked.items() if not font or font.name != name]:
        message = (
            f'"{label}" has text in "{swapped[0][:60]}", which is drawn in another font. Put that '
            "font in fonts/, or turn the text into paths."
        )
        problems.append(warning("svg-font", message))
    if missing := "".join(character for character, family in needed.items() if not family):
        message = (
            f'No font has "{missing[:10]}" in "{label}". Put one that does in fonts/, or turn the '
            "text into paths."
        )
        problems.append(warning("missing-glyph", message))
    _add_fallback_font(root)
    return list(dict.fromkeys(filter(None, [*usual, *needed.values()]))), problems


def _fonts_named(root: Element, texts: list[Element]) -> list[str]:
    """The first choice of each list of fonts that bears on the texts."""
    parents = {child: parent for parent in root.iter() for child in parent}
    nodes = [inner for text in texts for inner in text.iter()]
    for node in texts:
        while node in parents and not _font_lists(node):
            nodes.append(node := parents[node])
    nodes += [node for node in root.iter() if texts and local_name(node.tag) == "style"]
    names = (fonts.split(",")[0].strip(" \n\t'\"") for node in nodes for fonts in _font_lists(node))
    return [name for name in dict.fromkeys(names) if name.lower() not in _GENERIC]


def _font_lists(node: Element) -> list[str]:
    css = (node.text or "") if local_name(node.tag) == "style" else node.get("style", "")
    starts = ((rule, _BEFORE_THE_FAMILY.match(rule)) for rule in _CSS_FONT.findall(css))
    lists = [rule[start.end() :] for rule, start in starts if start]
    return lists or list(filter(None, [node.get("font-family")]))


def _add_fallback_font(root: Element) -> None:
    """resvg leaves out text for which it has none of the fonts named."""
    fallback = f", '{DEFAULT_FAMILY}'"

    def extended(fonts: str) -> str:
        return fonts if fonts.strip().endswith("inherit") else fonts + fallback

    for node in root.iter():
        if fonts := node.get("font-family"):
            node.set("font-family", extended(fonts))
        if style := node.get("style"):
            node.set("style", _CSS_FONT.sub(lambda found: extended(found[0]), style))
        if local_name(node.tag) == "style" and node.text:
            node.text = _CSS_FONT.sub(lambda found: extended(found[0]), node.text)
