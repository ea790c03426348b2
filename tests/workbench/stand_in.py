"""Plays Tabletop Simulator's end of the External Editor API, with the double as its table."""

import json
import socket
import socketserver
import threading
from contextlib import suppress


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class StandIn(socketserver.TCPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.port, self.reply_port = self.server_address[1], free_port()
        self.table = None
        self.errors = []
        """Error texts to report of Global, after the next Lua that it runs."""
        self.ran = threading.Semaphore(0)
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    @property
    def flags(self):
        return "--push", "--game-port", self.port, "--reply-port", self.reply_port

    def close(self):
        self.shutdown()
        self.server_close()

    def reply(self, kind, **keys):
        address = "127.0.0.1", self.reply_port
        with suppress(ConnectionError), socket.create_connection(address) as connection:
            connection.sendall(json.dumps({"messageID": kind, **keys}).encode())

    def report_error(self, text):
        self.reply(3, error=text, guid="-1", errorMessagePrefix="Error in Global Script: ")

    def run(self, script):
        told = len(self.table.external_messages)
        self.table.run(script)
        for text in self.errors:
            self.report_error(text)
        for message in self.table.external_messages[told:]:
            self.reply(4, customMessage=message)
        self.ran.release()


class _Handler(socketserver.StreamRequestHandler):
    def handle(self):
        # The game decodes each read by itself, which breaks a character that two reads share.
        message, game = json.loads(self.rfile.read().decode("ascii")), self.server
        if message["messageID"] == 0:
            script = game.table.save()["LuaScript"]
            game.reply(1, scriptStates=[{"name": "Global", "guid": "-1", "script": script}])
        else:
            assert (message["messageID"], message["guid"]) == (3, "-1")
            game.run(message["script"])
