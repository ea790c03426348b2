"""Makes the requests that the editor's page makes."""

import http.client
import json
from contextlib import closing
from urllib.parse import parse_qsl, urlencode, urlsplit


class Client:
    def __init__(self, url):
        self._host, self.query = urlsplit(url).netloc, dict(parse_qsl(urlsplit(url).query))

    def request(self, method, route, body=None, headers=(), **query):
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        with closing(http.client.HTTPConnection(self._host, timeout=60)) as connection:
            path = f"/edit/{route}?{urlencode(self.query | query)}"
            connection.request(method, path, data, dict(headers))
            reply = connection.getresponse()
            is_json = reply.headers.get_content_type() == "application/json"
            return reply.status, json.loads(reply.read()) if is_json else reply.read()

    def get(self, route, **query):
        status, answer = self.request("GET", route, **query)
        assert status == 200, answer
        return answer

    def post(self, route, body=None, status=200, **query):
        found, answer = self.request("POST", route, body, **query)
        assert found == status, answer
        return answer if status == 200 else answer["problems"][0]["message"]

    def draw(self, action, *layers, status=200, card=0, **details):
        seal = self.get("layout", card=card)["seal"]
        change = {"action": action, "layers": [name.split(".") for name in layers], "seal": seal}
        return self.post("layout", change | details, status, card=card)

    def say(self, action, key, value, component=None, status=200):
        change = {"action": action, "key": key, "value": value, "component": component}
        return self.post("settings", change | {"seal": self.get("settings")["seal"]}, status)

    def boxes(self):
        """Where each layer lies on the first card, bottom first."""
        frames = self.get("layout", card=0)["frames"]
        return {frame["name"]: frame["box"] for frame in frames if frame["name"] != "background"}
