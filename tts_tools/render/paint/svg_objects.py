"""Picks one object out of an SVG drawing."""

import re
from itertools import pairwise
from xml.etree.ElementTree import Element

from tts_tools.base.problems import did_you_mean

_INKSCAPE_LABEL = "{http://www.inkscape.org/namespaces/inkscape}label"
_HIDING = re.compile(r"(display\s*:\s*none|visibility\s*:\s*hidden)\s*;?")


def local_name(name: str) -> str:
    return name.rpartition("}")[2]


def keep_only(root: Element, name: str) -> None:
    """Hides all but the object of that id or label. Raises `LookupError`, with the reason."""
    named = {
        node.attrib[key]: node
        for key in (_INKSCAPE_LABEL, "id")
        for node in reversed(list(root.iter()))
        if key in node.attrib
    }
    if name not in named:
        raise LookupError(
            f'has no object with the id "{name[:60]}". {did_you_mean(name[:60], named)}'
        )
    parents = {child: parent for parent in root.iter() for child in parent}
    line = [named[name]]
    while line[-1] in parents:
        line.append(parents[line[-1]])
    space = root.tag.removesuffix("svg")
    for node in line:
        # Sprite sheets keep their objects in these, which are not drawn.
        if local_name(node.tag) in ("defs", "symbol"):
            node.tag = f"{space}{'svg' if node.get('viewBox') else 'g'}"
        for key in ("display", "visibility"):
            node.attrib.pop(key, None)
        node.set("style", _HIDING.sub("", node.get("style", "")))
    for kept, parent in pairwise(line):
        # The others stay as definitions, since the object may use them.
        others = Element(f"{space}defs")
        others.extend(child for child in parent if child is not kept)
        parent[:] = [others, kept]
