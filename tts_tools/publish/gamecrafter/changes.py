"""Every change at the shop goes through here, so that none is made twice, or in a dry run."""

import contextlib
from collections.abc import Mapping
from pathlib import Path

from tts_tools.base.problems import Problem, error
from tts_tools.publish.gamecrafter.connection import ShopConnection, ShopObject, ValueRefusedError

NOT_MADE = "not-made"
"""The id of what a dry run would make."""


class ShopChanges:
    def __init__(self, shop: ShopConnection, dry_run: bool) -> None:
        self.shop = shop
        self.dry_run = dry_run
        self.errors: list[Problem] = []
        self._answered: dict[str, bool] = {}
        """For each call, whether the shop took it."""

    def __len__(self) -> int:
        return len(self._answered)

    def listed(self, kind: str, id: str, name: str) -> list[ShopObject]:
        return [] if id.startswith(NOT_MADE) else self.shop.listed(kind, id, name)

    def make(
        self,
        what: str,
        method: str,
        *path: str,
        fields: Mapping[str, str | int] | None = None,
        file: Path | None = None,
    ) -> str | None:
        """The object's id; or None, with an error about `what`."""
        call = repr((method, path, fields))
        if self.dry_run:
            return f"{NOT_MADE}-{file or what}"
        if call in self._answered:
            if self._answered[call]:
                self._fail(f"The shop accepted {what}, but does not show it. Look at it there.")
            return None
        result: ShopObject | None = None
        try:
            result = self.shop.call(method, *path, fields=fields, file=file)
        except ValueRefusedError as refusal:
            self._fail(f"The shop refused {what}: {refusal}. Mend it, and run this again.", file)
        self._answered[call] = result is not None
        return None if result is None else str(result.get("id", path[-1]))

    def attempt(self, *path: str, **fields: str) -> None:
        """A call that may work in part, so that only another look shows what it did."""
        with contextlib.suppress(ValueRefusedError):
            self.shop.call("POST", *path, fields=fields)
        self._answered[repr((path, fields))] = False

    def _fail(self, message: str, file: Path | None = None) -> None:
        self.errors.append(error("upload-refused", message, file))
