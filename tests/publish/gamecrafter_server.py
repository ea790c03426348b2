"""A stand-in for The Game Crafter, as its developer pages and others' clients describe it."""

import email
import itertools
import json
import math
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl, urlsplit

from tts_tools.base.loopback import Listener

LOGIN = {"api_key_id": "KEY-4711", "username": "ada-at-shop", "password": "s3cret wörd&"}
REQUIRED = {
    "game": ("name", "designer_id"),
    "folder": ("name", "user_id", "parent_id"),
    "file": ("file", "folder_id"),
    "card": ("name", "deck_id"),
    "twosided": ("name", "set_id"),
    "twosidedslugged": ("name", "set_id"),
    **dict.fromkeys(
        ("deck", "twosidedset", "twosidedsluggedset", "onesidedgloss", "customcolord6"),
        ("name", "game_id", "identity"),
    ),
}
LISTS = {
    "user/designers": ("designer", "user_id"),
    "designer/games": ("game", "designer_id"),
    "folder/folders": ("folder", "parent_id"),
    "folder/files": ("file", "folder_id"),
    "game/decks": ("deck", "game_id"),
    "game/twosidedsets": ("twosidedset", "game_id"),
    "game/twosidedsluggedsets": ("twosidedsluggedset", "game_id"),
    "game/bifoldboards": ("onesidedgloss", "game_id"),
    "game/customcolord6s": ("customcolord6", "game_id"),
    "deck/cards": ("card", "deck_id"),
    "twosidedset/members": ("twosided", "set_id"),
    "twosidedsluggedset/members": ("twosidedslugged", "set_id"),
}


class RefusalError(Exception):
    pass


class FakeShop:
    """`faults` maps "POST card" and the like to what happens to the next such calls."""

    def __init__(self):
        self.objects, self.sessions, self.calls, self.faults = {}, set(), [], {}
        self.page_size, self.refused_names, self.looks_until_ready = 100, set(), 0
        self._ids = (f"ID-{number}" for number in itertools.count(1))
        self.user = self.add("user", root_folder_id=self.add("folder", name="Home")["id"])
        self.designer = self.add("designer", name="Ada Games", user_id=self.user["id"])
        self.listener = Listener(0, _Handler)
        self.listener.shop = self
        self.listener.start()
        self.url = f"http://127.0.0.1:{self.listener.port}/api"

    def add(self, kind, **fields):
        made = {**fields, "kind": kind, "id": next(self._ids)}
        self.objects[made["id"]] = made
        return made

    def all(self, kind):
        return [each for each in self.objects.values() if each["kind"] == kind]

    def named(self, name):
        [found] = (each for each in self.objects.values() if each.get("name") == name)
        return found

    def writes(self):
        return [call for call, _ in self.calls if "GET" not in call and "session" not in call]

    def answer(self, method, path, fields):
        """The status and the body; or None, to hang up."""
        call = f"{method} {'/'.join(path[::2])}"
        self.calls.append((call, dict(fields)))
        fault = (self.faults.get(call) or [None]).pop(0)
        if fault == "expire":
            self.sessions.clear()
        if fault in ("drop before", "html"):
            return (200, b"<html>Back soon</html>") if fault == "html" else None
        try:
            if isinstance(fault, int):
                raise RefusalError(
                    fault, f"Not for {LOGIN['username']} in {fields.get('session_id')}"
                )
            if fault == "half":
                fields["cards"] = json.dumps(json.loads(fields["cards"])[::2])
            if fault == "twice":
                self._result(method, path, dict(fields))
            result = {} if fault == "ignore" else self._result(method, path, fields)
        except RefusalError as refusal:
            code, message = refusal.args
            return code, json.dumps({"error": {"code": code, "message": message}}).encode()
        if fault == "warn":
            result = {**result, "_warnings": [{"code": 441, "message": "Mind the bleed."}]}
        body = json.dumps({"result": result}, default=lambda _: None).encode()
        return None if fault == "drop after" else (200, body)

    def _result(self, method, path, fields):
        signed_in = fields.pop("session_id", None) in self.sessions
        if path == ["session"]:
            if fields != LOGIN:
                raise RefusalError(454, f"Wrong password {fields['password']}")
            self.sessions.add(session := f"SESSION-{next(self._ids)}")
            return {"id": session, "user_id": self.user["id"]}
        if path[0] == "session":
            self.sessions.discard(path[1])
            return {"success": 1}
        if path[1:] and self.objects.get(path[1], {}).get("kind") != path[0]:
            raise RefusalError(440, "No such object.")
        if method == "GET":
            return self._read(path, fields, signed_in)
        if not signed_in:
            raise RefusalError(401, "Session expired.")
        if method == "PUT":
            self.objects[path[1]] |= self._checked(fields)
            return self.objects[path[1]]
        if method == "DELETE":
            del self.objects[path[1]]
            return {"success": 1}
        if path[2:] == ["bulk-cards"]:
            if len(cards := json.loads(fields["cards"])) > 100:
                raise RefusalError(442, "Too many cards.")
            return {"cards": [self._create("card", {**c, "deck_id": path[1]}) for c in cards]}
        return self._create(path[0], fields)

    def _read(self, path, fields, signed_in):
        """Without a session it succeeds, and shows what is public."""
        if not path[2:]:
            return self.objects[path[1]] if signed_in else {"id": path[1]}
        if f"{path[0]}/{path[2]}" not in LISTS:
            raise RefusalError(404, "No such path.")
        kind, parent = LISTS[f"{path[0]}/{path[2]}"]
        items = [each for each in self.all(kind) if each.get(parent) == path[1]]
        items = items if signed_in or kind == "designer" else []
        if kind == "file" and items and self.looks_until_ready:
            self.looks_until_ready -= 1
            items = [each | {"status": "Processing"} for each in items]
        size = min(int(fields.get("_items_per_page", 25)), self.page_size)
        page = int(fields.get("_page_number", 1))
        paging = {"total_pages": math.ceil(len(items) / size), "page_number": page}
        return {"items": items[(page - 1) * size : page * size], "paging": paging}

    def _create(self, kind, fields):
        if not all(fields.get(name) for name in REQUIRED[kind]):
            raise RefusalError(441, "A field is missing.")
        usual = {"back_from": "Deck"} if kind == "card" else {}
        return self.add(kind, **usual | self._checked(fields))

    def _checked(self, fields):
        if fields.get("name") in self.refused_names:
            raise RefusalError(442, "That name is not allowed.")
        if "quantity" in fields:
            fields["quantity"] = int(fields["quantity"])
            if not 1 <= fields["quantity"] <= 99:
                raise RefusalError(442, "Quantity is 1 to 99.")
        if any(key.endswith("_id") and fields[key] not in self.objects for key in fields):
            raise RefusalError(440, "No such object.")
        return fields


class _Handler(BaseHTTPRequestHandler):
    def respond(self):
        address = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if (kind := self.headers.get("Content-Type", "")).startswith("multipart"):
            form = email.message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + body)
            fields = {}
            for part in form.get_payload():
                name = part.get_param("name", header="Content-Disposition")
                data = part.get_payload(decode=True)
                fields[name] = data if part.get_filename() else data.decode()
        else:
            fields = dict(parse_qsl(address.query) + parse_qsl(body.decode()))
        if reply := self.server.shop.answer(self.command, address.path.split("/")[2:], fields):
            self.send_response(reply[0])
            self.send_header("Content-Length", str(len(reply[1])))
            self.end_headers()
            self.wfile.write(reply[1])

    do_GET = do_POST = do_PUT = do_DELETE = respond  # noqa: N815

    def log_message(self, *arguments):
        pass
