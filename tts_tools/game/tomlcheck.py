"""Finds every value that does not fit its type. msgspec alone stops at the first."""

import json
import re
import types
import typing
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal

import msgspec

from tts_tools.base.problems import did_you_mean, nearest, shortened
from tts_tools.game.tomltext import KeyPath

_TYPE_WORDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list in [brackets]",
    "object": "a table",
}
_BOUNDS = {">=": "of at least", "<=": "of at most", ">": "above", "<": "below"}


class TypeChecker:
    """`faults` holds a code, a message and a key path for each thing that `clean` dropped."""

    def __init__(self, root: Any) -> None:
        self._root = root
        self.faults: list[tuple[str, str, KeyPath]] = []

    def clean(self, value: Any, kind: Any, path: KeyPath) -> Any:
        """The value less its bad parts, or None if it is bad as a whole."""
        if _complaint(value, kind) is None:
            return value
        known = len(self.faults)
        cleaned = self._clean_parts(value, kind, path)
        complaint = None if cleaned is None else _complaint(cleaned, kind)
        if complaint is None:
            return cleaned
        if len(self.faults) == known:
            self.faults.append(("bad-value", _explain(complaint, value, kind, path), path))
        return None

    def _clean_parts(self, value: Any, kind: Any, path: KeyPath) -> Any:
        structs = [choice for choice in _choices(kind) if _is_struct(choice)]
        if isinstance(value, dict) and structs:
            struct = self._tagged(value, structs, path)
            return struct and self._clean_struct(value, struct, path)
        for choice in _choices(kind):
            origin, arguments = typing.get_origin(choice), typing.get_args(choice)
            if isinstance(value, dict) and origin in (dict, Mapping):
                pairs = ((k, self.clean(v, arguments[1], (*path, k))) for k, v in value.items())
                return {key: item for key, item in pairs if item is not None}
            if isinstance(value, list) and (origin in (list, Sequence) or ... in arguments):
                items = (self.clean(v, arguments[0], (*path, i)) for i, v in enumerate(value))
                return [item for item in items if item is not None]
        return value

    def _tagged(self, table: dict[str, Any], structs: list[Any], path: KeyPath) -> Any:
        key = structs[0].__struct_config__.tag_field
        if key is None or (len(structs) == 1 and key not in table):
            return structs[0]
        by_tag = {str(struct.__struct_config__.tag): struct for struct in structs}
        if key not in table:
            message = f'The key "{key}" is missing{_within(path)}. {did_you_mean("", by_tag)}'
            self.faults.append(("missing-key", message, path))
        elif str(table[key]) not in by_tag:
            advice = did_you_mean(str(table[key]), by_tag)
            message = f"{_named((*path, key))} cannot be {_shown(table[key])}. {advice}"
            self.faults.append(("bad-value", message, (*path, key)))
        return by_tag.get(str(table.get(key)))

    def _clean_struct(self, table: dict[str, Any], struct: Any, path: KeyPath) -> dict[str, Any]:
        fields = {field.encode_name: field for field in msgspec.structs.fields(struct)}
        cleaned, meant = {}, set(table)
        for key, value in table.items():
            if key in fields:
                cleaned[key] = self.clean(value, fields[key].type, (*path, key))
            elif key == struct.__struct_config__.tag_field:
                cleaned[key] = value
            elif struct.__struct_config__.forbid_unknown_fields:
                meant.add(nearest(key, fields) or key)
                message = f'Unknown key "{key}"{_within(path)}. {self._advice(key, fields)}'
                self.faults.append(("unknown-key", message.strip(), (*path, key)))
        for key, field in fields.items():
            if field.required and key not in meant:
                message = f'The key "{key}" is missing{_within(path)}. Add it.'
                self.faults.append(("missing-key", message, path))
        return {key: value for key, value in cleaned.items() if value is not None}

    def _advice(self, key: str, fields: Mapping[str, object]) -> str:
        """A right key under the wrong heading is as common as a misspelt one."""
        match = nearest(key, fields)
        if _is_struct(self._root) and not (match and match[:3] == key[:3].lower()):
            for field in msgspec.structs.fields(self._root):
                if field.encode_name == key:
                    return "It belongs at the top of the file, above the first [heading]."
                for table in filter(_is_struct, _choices(field.type)):
                    if key in table.__struct_encode_fields__:
                        return f"It belongs under [{field.encode_name}]."
        return did_you_mean(key, fields)


def _is_struct(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, msgspec.Struct)


def _choices(kind: Any) -> Iterator[Any]:
    """The plain types that an annotation allows."""
    origin = typing.get_origin(kind)
    if origin is Annotated:
        yield from _choices(typing.get_args(kind)[0])
    elif origin in (typing.Union, types.UnionType):
        for member in typing.get_args(kind):
            yield from _choices(member)
    else:
        yield kind


def _complaint(value: object, kind: Any) -> str | None:
    try:
        msgspec.convert(value, kind)
    except msgspec.ValidationError as failure:
        return str(failure).split(" - at `")[0]
    return None


def _explain(complaint: str, value: object, kind: Any, path: KeyPath) -> str:
    literals = [choice for choice in _choices(kind) if typing.get_origin(choice) is Literal]
    allowed = [str(word) for literal in literals for word in typing.get_args(literal)]
    if allowed and (complaint.startswith("Invalid enum") or len(list(_choices(kind))) == 1):
        advice = did_you_mean(value if isinstance(value, str) else "", allowed)
        return f"{_named(path)} cannot be {_shown(value)}. {advice}"
    expected = re.match(r"Expected `([^`]+)`(.*?)(, got .*)?$", complaint)
    if not expected:
        return f"{_named(path)}: {complaint.rstrip('.')}."
    names = [name for name in expected[1].split(" | ") if name != "null"]
    wanted = " or ".join(_TYPE_WORDS.get(name, name) for name in names)
    bound = re.sub(r"[<>]=?", lambda sign: _BOUNDS[sign[0]], expected[2])
    message = f"{_named(path)} must be {wanted}{bound.replace('length of', 'length')}"
    if isinstance(value, dict) and "array" in names and _complaint([value], kind) is None:
        return f"{message}. Give its heading double brackets: [[{_dotted(path)}]]."
    unquote = isinstance(value, str) and re.fullmatch(r"-?[\d.]+|true|false", value)
    return f"{message}, not {_shown(value)}.{' Leave out the quotes.' if unquote else ''}"


def _dotted(path: KeyPath) -> str:
    return ".".join(part for part in path if isinstance(part, str))


def _within(path: KeyPath) -> str:
    if path and isinstance(path[-1], int):
        return f" in [[{_dotted(path)}]] number {path[-1] + 1}"
    return f" in [{_dotted(path)}]" if path else ""


def _named(path: KeyPath) -> str:
    if not path:
        return "The file"
    if isinstance(path[-1], int):
        return f"Item {path[-1] + 1} of {_named(path[:-1])}"
    return f'"{path[-1]}"{_within(path[:-1])}'


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return "a table"
    return shortened(json.dumps(value, ensure_ascii=False, default=str))
