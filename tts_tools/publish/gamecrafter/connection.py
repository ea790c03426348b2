"""Signed-in calls to The Game Crafter. No credential gets into a message."""

import contextlib
import os
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

import requests

from tts_tools.base.problems import Problem, ProblemError, error, shortened, warning
from tts_tools.base.web import HEADERS, PASSING_STATUSES, host_of

SECONDS_BETWEEN_CALLS = 0.27
"""The shop allows four a second."""
_ADDRESS = "https://www.thegamecrafter.com/api"
_VARIABLES = {
    "api_key_id": "TGC_API_KEY_ID",
    "username": "TGC_USERNAME",
    "password": "TGC_PASSWORD",
}
_TIMEOUTS = (10, 180)
_TOO_MANY_CALLS = (429, 452)
_BAD_VALUES = (441, 442, 443, 444, 445)
_WRONG_LOGIN = "The shop refused the login. Check TGC_USERNAME and TGC_PASSWORD."
_LOGIN_REFUSALS = {
    440: "The shop does not know that user or key. Check TGC_USERNAME and TGC_API_KEY_ID.",
    441: "The shop refused the key. TGC_API_KEY_ID must be a key of your own account.",
    453: "The account is not marked as a developer's. Turn that on in its settings at the shop.",
    454: _WRONG_LOGIN,
}

ShopObject = dict[str, Any]


class BrokenCallError(Exception):
    """A failure that may pass. If the call was to change something, it may have done so."""


class TurnedAwayError(BrokenCallError):
    """The call is known to have changed nothing."""


class TooManyCallsError(TurnedAwayError):
    pass


class ValueRefusedError(Exception):
    """The shop will not take this one thing."""


@dataclass(frozen=True, slots=True)
class Login:
    address: str = field(repr=False)
    credentials: Mapping[str, str] = field(repr=False)

    @classmethod
    def from_environment(cls) -> "Login":
        """Never from a game folder, which a stranger may have sent. Raises `ProblemError`."""
        given = {key: os.environ.get(name, "") for key, name in _VARIABLES.items()}
        # Windows' `set` keeps a space at the line's end, which only a password may really have.
        given = {key: text if key == "password" else text.strip() for key, text in given.items()}
        address = (os.environ.get("TGC_API_URL", "").strip() or _ADDRESS).rstrip("/")
        problems = []
        if missing := [name for key, name in _VARIABLES.items() if not given[key]]:
            message = (
                f"Set {', '.join(missing)} in the environment. Your login at The Game Crafter is "
                "read only from there."
            )
            problems.append(error("no-key", message))
        if not _is_safe_for_a_password(address):
            message = "TGC_API_URL must start with https://, as your password goes to it. Unset it."
            problems.append(error("bad-endpoint", message))
        if problems:
            raise ProblemError(*problems)
        return cls(address, given)


def _is_safe_for_a_password(address: str) -> bool:
    host = host_of(address)
    is_encrypted = bool(host) and address.lower().startswith("https:")
    return is_encrypted or host in ("127.0.0.1", "localhost", "::1")


class ShopConnection:
    """It repeats no call: whoever catches `BrokenCallError` looks at what is there first."""

    def __init__(self, login: Login) -> None:
        self.warnings: list[Problem] = []
        self._login = login
        self._secrets = list(login.credentials.values())
        self._session: ShopObject = {}
        self._last_call = 0.0
        self._http = requests.Session()
        self._http.headers.update(HEADERS)

    def user(self) -> ShopObject:
        """Signs in if need be. It also proves the login good, which other reads do not."""
        if not self._session:
            session = self.call("POST", "session", fields=self._login.credentials)
            if not (session.get("id") and session.get("user_id")):
                raise BrokenCallError("the shop's answer could not be read")
            self._session = session
            self._secrets.append(str(session["id"]))
        user = self.call("GET", "user", self._session["user_id"])
        if not user.get("root_folder_id"):  # Signed out, one is shown the public fields.
            raise self._expired()
        return user

    def close(self) -> None:
        if self._session:
            with contextlib.suppress(BrokenCallError, ValueRefusedError, ProblemError):
                self.call("DELETE", "session", self._session["id"])
        self._http.close()

    def listed(self, *path: str) -> list[ShopObject]:
        """All pages of a list."""
        found: dict[str, ShopObject] = {}
        page = pages = 1
        while page <= pages:
            reply = self.call("GET", *path, fields={"_page_number": page, "_items_per_page": 100})
            try:
                found |= {item["id"]: {"name": ""} | item for item in reply["items"]}
                pages = int(reply["paging"]["total_pages"]) if reply["items"] else 0
            except (KeyError, TypeError, ValueError):
                raise BrokenCallError("the shop's answer could not be read") from None
            page += 1
        return list(found.values())

    def call(
        self,
        method: str,
        *path: str,
        fields: Mapping[str, str | int] | None = None,
        file: Path | None = None,
    ) -> ShopObject:
        status, reply = self._exchange(method, path, dict(fields or {}), file)
        if status == 200 and isinstance(result := reply.get("result"), dict):
            self.warnings += (
                warning("shop-says", f"The Game Crafter says: {self._words(each)}")
                for each in result.get("_warnings") or ()
            )
            return result
        if status in _TOO_MANY_CALLS:
            raise TooManyCallsError("the shop says there are too many calls")
        if status == 200:
            raise BrokenCallError("the shop's answer could not be read")
        if status in PASSING_STATUSES:
            raise BrokenCallError(f"the shop answered {status}")
        if path == ("session",):
            other = f"The shop answered {status} to the login. Check the TGC_ variables."
            raise ProblemError(error("wrong-key", _LOGIN_REFUSALS.get(status, other)))
        if status == 401:
            raise self._expired()
        words = f"{self._words(reply.get('error'))} ({status})"
        if status in _BAD_VALUES and method != "GET":
            raise ValueRefusedError(words)
        message = (
            f"The Game Crafter refused a call about a {path[0]}: {words}. Look at the game on the "
            "shop's site, and run it again: it goes on where it stopped."
        )
        raise ProblemError(error("upload-refused", message))

    def _exchange(
        self, method: str, path: tuple[str, ...], fields: dict[str, str | int], file: Path | None
    ) -> tuple[int, ShopObject]:
        if self._session:
            fields["session_id"] = self._session["id"]
        has_body = method in ("POST", "PUT")
        files = {"file": (str(fields["name"]), file.read_bytes(), "image/png")} if file else None
        time.sleep(max(0, self._last_call + SECONDS_BETWEEN_CALLS - time.monotonic()))
        self._last_call = time.monotonic()
        try:
            response = self._http.request(
                method,
                "/".join([self._login.address, *(quote(str(part), safe="") for part in path)]),
                params=None if has_body else fields,
                data=fields if has_body else None,
                files=files,
                timeout=_TIMEOUTS,
                allow_redirects=False,  # The password would go along.
            )
        except (OSError, ValueError):  # Their text holds the address, and so the session.
            raise BrokenCallError("the connection failed or was dropped") from None
        try:
            reply = response.json()
        except ValueError:
            reply = None
        return response.status_code, reply if isinstance(reply, dict) else {}

    def _expired(self) -> TurnedAwayError:
        self._session = {}
        return TurnedAwayError("the login expired")

    def _words(self, notice: object) -> str:
        text = str(notice.get("message", "")) if isinstance(notice, dict) else ""
        for secret in sorted(self._secrets, key=len, reverse=True):
            text = text.replace(secret, "...")
        return shortened(" ".join(text.split()), 300) or "no reason given"
