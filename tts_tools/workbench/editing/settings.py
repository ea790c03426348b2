"""What the page says of each tab and column, as changes to `game.toml`."""

from pathlib import Path
from typing import Any, Literal

import msgspec

from tts_tools.game.cells import fold
from tts_tools.game.model import Component, Game
from tts_tools.game.tomltext import KeyPath
from tts_tools.readers.guess.column_roles import SINGLE_ROLES
from tts_tools.readers.sources import SETTINGS_FILE
from tts_tools.starter.components import offered_pieces
from tts_tools.workbench.editing.game_files import Draft, changed_outside, refusal, seal_of
from tts_tools.workbench.editing.toml_document import TomlDocument

ONE_COLUMN_ROLES = ("name", "count", *SINGLE_ROLES)
_LIST_ROLES = {"stat": "stats", "other": "other"}
_UNDER_LOOK = ("size", "face", "back", "hidden")


class SettingsChange(msgspec.Struct, forbid_unknown_fields=True):
    """`key` is a component's key, a column, a tab, or a path, as suits the action."""

    action: Literal["component", "role", "read", "answer", "game"]
    seal: str
    key: str | tuple[str, ...]
    value: Any = None
    component: str | None = None


def settings_path(game: Game) -> Path:
    return game.settings_file or game.folder / SETTINGS_FILE


def apply(draft: Draft, game: Game, change: SettingsChange) -> None:
    if change.seal != seal_of(settings_path(game)):
        raise changed_outside(settings_path(game))
    settings = _SettingsFile(draft.document(settings_path(game)), game)
    key, value, name = change.key, change.value, change.component
    if not isinstance(key, str):
        settings.set_for_game(key, value)
    elif change.action == "read":
        settings.read(key, bool(value))
    elif change.action == "answer":
        settings.answer(key, value, name)
    elif change.action == "role":
        settings.give_role(_named(game, name), key, str(value))
    else:
        settings.set_for(_named(game, name), key, value)


def choose_layout(draft: Draft, game: Game, component: Component, side: str, name: str) -> None:
    """`layouts/face.toml` is used unasked, where nothing else is named."""
    is_unnamed = not getattr(component.settings, side) and not getattr(game.settings.look, side)
    if not (is_unnamed and name == side and component.type == "card"):
        _SettingsFile(draft.document(settings_path(game)), game).set_for(component, side, name)


def name_pieces(document: TomlDocument, game: Game) -> None:
    """In a new game, a tab called Tokens holds tokens, as after `new --from`."""
    for component, kind in offered_pieces(game):
        _SettingsFile(document, game).set_for(component, "type", kind)


def role_of(component: Component, column: str) -> str:
    roles = component.roles
    single = (role for role in (*ONE_COLUMN_ROLES, "id") if getattr(roles, role) == column)
    listed = (role for role, field in _LIST_ROLES.items() if column in getattr(roles, field))
    return next(single, None) or next(listed, "hidden")


def _named(game: Game, name: str | None) -> Component:
    for component in game.components:
        if component.name == name:
            return component
    raise refusal("That component is not in the game any more.")


class _SettingsFile:
    def __init__(self, document: TomlDocument, game: Game) -> None:
        self._document, self._game = document, game

    def set_for_game(self, path: tuple[str, ...], value: object) -> None:
        if not path:
            raise refusal("Name a setting.")
        self._document.set(path, value)

    def set_for(self, component: Component, key: str, value: object) -> None:
        """Where one table has served for the whole game so far, it still does."""
        is_alone = len(self._game.components) == 1
        if component.index is None and (component.shares_deck or is_alone):
            if key.endswith(("_column", "_columns")):
                self._set_general(key, value)
                return
            if key in _UNDER_LOOK and is_alone:
                self._document.set(("look", key), value)
                return
        self._document.set((*self._entry(component.name), key), value)

    def give_role(self, component: Component, column: str, role: str) -> None:
        """The column that had the role stays on the card, as an extra line."""
        roles, before = component.roles, role_of(component, column)
        if role not in (*ONE_COLUMN_ROLES, *_LIST_ROLES, "id", "hidden"):
            raise refusal(f'There is no role "{role}".')
        if before == "name":
            raise refusal("Every row needs a name. Make another column the name first.")
        keys: dict[str, object] = {}
        if before in (*ONE_COLUMN_ROLES, "id"):
            keys[f"{before}_column"] = None if before == "id" else "none"
        lists = {
            kind: [other for other in getattr(roles, field) if other != column]
            for kind, field in _LIST_ROLES.items()
        }
        if role in lists:
            lists[role].append(column)
        elif role != "hidden":
            keys[f"{role}_column"] = column
            if role in ("name", "cost", "type", "rarity", "text", "flavor"):
                lists["other"] += filter(None, [getattr(roles, role)])
        for kind, columns in lists.items():
            keys[f"{kind}_columns"] = sorted(set(columns), key=component.columns.index)
        for key, value in keys.items():
            self.set_for(component, key, value)

    def read(self, name: str, is_read: bool) -> None:
        general = self._game.settings.spreadsheet
        tables = general if isinstance(general, tuple) else (general,)
        skipped = {each for table in tables for each in table.skip}
        others = sorted(each for each in skipped if fold(each) != fold(name))
        was_skipped = len(others) < len(skipped)
        if is_read:
            self._set_general("skip", others or None)
            if not was_skipped or self._game.settings.components:
                self._entry(name)
            return
        for component in (each for each in self._game.components if each.name == name):
            if len(self._game.components) == 1:
                raise refusal("A game needs at least one tab. Tick another first.")
            if component.index is not None:
                self._document.set(("components", component.index), None)
        self._set_general("skip", [*others, name])

    def answer(self, key: str, value: object, name: str | None) -> None:
        """To a `Question` of the reader's."""
        if key == "skip" and name:
            self.read(name, name not in value if isinstance(value, list) else True)
        elif name:
            self._document.set((*self._entry(name), key), value)
        else:
            self._set_general(key, value)

    def _set_general(self, key: str, value: object) -> None:
        general = self._game.settings.spreadsheet
        places: list[KeyPath] = [()]
        if isinstance(general, tuple) and general:
            places = [(index,) for index in range(len(general))]
        for place in places:
            self._document.set(("spreadsheet", *place, key), value)

    def _entry(self, name: str) -> KeyPath:
        """The first entry brings one for each component, so that they keep their order."""
        entries = self._document.get(("components",)) or []
        names = [fold(entry.get("name", "")) for entry in entries]
        present = [] if entries else [c.name for c in self._game.components if not c.shares_deck]
        for wanted in (*present, name):
            if fold(wanted) not in names:
                self._document.add_table(("components", len(names)))
                self._document.set(("components", len(names), "name"), wanted)
                names.append(fold(wanted))
        return "components", names.index(fold(name))
