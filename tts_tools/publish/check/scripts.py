"""Whether a save's Lua compiles, its XML parses, and the GUIDs that its scripts name exist."""

import re
from collections.abc import Iterator, Sequence
from xml.parsers import expat

from tts_tools.base.problems import Problem, error, first_few, plural, warning
from tts_tools.luatools.syntax import syntax_error
from tts_tools.luatools.tokens import without_comments
from tts_tools.readers.formats.saves import Node

_GUID = re.compile(r"""["']([0-9a-f]{6})["'](?!\s*\.\.)""")
_LOOKUP = re.compile(r"""getObjectFromGUID\s*+\(?\s*+(?:(["']\w*["'](?:\s*\.\.)?)|([\w.]++))""")
_ASSIGNMENT = re.compile(r"""\b(\w++)\s*+=\s*+(["'][0-9a-f]{6}["'](?!\s*\.\.)|\{[^{}]*+\})""")
_DECLARATION = re.compile(r"\A\s*<\?xml\s[^>]*>")


def check_scripts(nodes: Sequence[Node]) -> Iterator[Problem]:
    """Each distinct script is read once, however many objects carry it."""
    guids = {node.text("GUID") for node in nodes}
    for script, owners in owners_by_text(nodes, "LuaScript").items():
        yield from _check_lua(script, owners)
        if missing := sorted(_named_guids(script) - guids):
            listed = first_few(missing, 8)
            yield warning(
                "unknown-guid",
                f"{_place(owners)}: The script names {plural(len(missing), 'GUID')} that no object "
                f"in this file has: {listed}. Correct it, unless that object is added in play.",
            )
    for xml, owners in owners_by_text(nodes, "XmlUI").items():
        yield from _check_xml(xml, owners)


def owners_by_text(nodes: Sequence[Node], key: str) -> dict[str, list[Node]]:
    owners: dict[str, list[Node]] = {}
    for node in nodes:
        if text := node.text(key):
            owners.setdefault(text, []).append(node)
    return owners


def _place(owners: list[Node]) -> str:
    others = len(owners) - 1
    return owners[0].path + (f" and {plural(others, 'other object')}" if others else "")


def _check_lua(script: str, owners: list[Node]) -> Iterator[Problem]:
    try:
        fault = syntax_error(script)
    except RecursionError:
        message = "The script is nested too deeply to be checked. Try it in the game."
        yield warning("lua-unchecked", f"{_place(owners)}: {message}")
        return
    if fault:
        message = f"The Lua script does not compile. Correct its line {fault[0]}: {fault[1]}."
        yield error("lua-syntax", f"{_place(owners)}: {message}")


def _named_guids(script: str) -> set[str]:
    """Those looked up directly or through a variable. Other six-digit strings may be colours."""
    if "getObjectFromGUID" not in script:
        return set()
    code = without_comments(script)
    lookups = _LOOKUP.findall(code)
    variables = {variable.rpartition(".")[2] for _, variable in lookups}
    values = [literal for literal, _ in lookups]
    for name, value in _ASSIGNMENT.findall(code):
        if name in variables or "guid" in name.lower():
            values.append(value)
        elif value.startswith("{"):
            values += [v for key, v in _ASSIGNMENT.findall(value) if key in variables]
    return {guid for value in values for guid in _GUID.findall(value)}


def _check_xml(xml: str, owners: list[Node]) -> Iterator[Problem]:
    # The game takes several roots, so they get a common one. That also rules out a DTD.
    body = _DECLARATION.sub(lambda m: "\n" * m[0].count("\n"), xml.removeprefix("\ufeff"))
    parser = expat.ParserCreate("utf-8")
    opened: list[tuple[str, int]] = []
    parser.StartElementHandler = lambda tag, _: opened.append((tag, parser.CurrentLineNumber))
    parser.EndElementHandler = lambda _: opened.pop()
    try:
        parser.Parse(f"<XmlUI>{body}</XmlUI>".encode(errors="replace"), True)
    except expat.ExpatError as failure:
        cause = expat.ErrorString(failure.code)
        if cause == expat.errors.XML_ERROR_TAG_MISMATCH and len(opened) > 1:
            cause = f"<{opened[-1][0][:40]}> of line {opened[-1][1]} is not closed"
        elif cause == expat.errors.XML_ERROR_INVALID_TOKEN:
            cause = "a character is out of place (quote values, and write & as &amp; and < as &lt;)"
        message = f"The XML UI does not parse. Correct its line {failure.lineno}: {cause}."
        yield error("xml-syntax", f"{_place(owners)}: {message}")
