"""Writes the `[[components]]` of a new game."""

import json
from collections.abc import Iterator
from pathlib import Path

from tts_tools.game.model import Component, Game
from tts_tools.game.piece_types import DIE_FACES, ComponentType
from tts_tools.readers.guess.column_roles import SINGLE_ROLES
from tts_tools.readers.guess.table_names import piece_type
from tts_tools.render import default_look

_HEADING = """
# What is in the box. Only these are read: add an entry for a new tab, or remove one.
"""


def toml_value(value: object) -> str:
    """JSON's strings, numbers and lists are TOML's too, but for one control character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def toml_lines(keys: dict[str, object]) -> str:
    return "\n".join(f"{key} = {toml_value(value)}" for key, value in keys.items())


def role_keys(component: Component) -> dict[str, object]:
    roles = component.roles
    found = {f"{role}_column": getattr(roles, role) for role in ("name", "count", *SINGLE_ROLES)}
    keys: dict[str, object] = {key: header for key, header in found.items() if header}
    return keys | {"stat_columns": roles.stats, "other_columns": roles.other}


def has_several(game: Game) -> bool:
    """Whether its tables are things of their own, and not one deck."""
    return len(game.components) > 1 and not game.components[0].shares_deck


def offered_type(component: Component) -> ComponentType:
    """What its name says that it is, if its rows can be that."""
    kind = piece_type(component.name)
    return "card" if kind == "die" and len(component.faces) != DIE_FACES else kind


def offered_pieces(game: Game) -> Iterator[tuple[Component, ComponentType]]:
    """The components that a new game's settings make something other than cards."""
    for component in game.components if has_several(game) and not game.settings_file else ():
        if (kind := offered_type(component)) != "card":
            yield component, kind


def offers(game: Game) -> Iterator[str]:
    """What to tell of the types that `component_entries` writes."""
    for component, kind in offered_pieces(game):
        yield (
            f'{component.name} is written as type = "{kind}" in game.toml. '
            "Remove that line if these are cards."
        )


def component_entries(game: Game, with_files: bool) -> str:
    entries = (_entry(game, component, with_files) for component in game.components)
    return _HEADING + "\n".join(entries) if has_several(game) else ""


def _entry(game: Game, component: Component, with_file: bool) -> str:
    first, kind = component.cards[0], offered_type(component)
    file = first.file.name if with_file and isinstance(first.file, Path) else None
    place = {"name": component.name, "file": file, "tab": first.tab, "table": component.table}
    lines = ["[[components]]", toml_lines({k: value for k, value in place.items() if value})]
    if kind != "card":
        lines += [f'type = "{kind}"', "# size = [25, 25]                     # in millimetres"]
    else:
        if piece_type(component.name) == "die":
            lines.append(f'# type = "die"                        # once it has {DIE_FACES} faces')
        look = f'# face = "{default_look(game, component)}"'
        lines.append(f"{look:<38}# or a layout of your own, in layouts/")
        lines += ['# back = "my-back.png"', '# size = "tarot"']
    return "\n".join([*lines, toml_lines(role_keys(component)), ""])
