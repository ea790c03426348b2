import sys

from tests.playtest.pieces import deck
from tests.playtest.replay import replay
from tts_tools.playtest import Table

_RUN_FILE = (
    "import sys, lupa.lua52 as lua; lua.LuaRuntime().execute(open(sys.argv[1], 'rb').read())"
)


def test_a_recorded_session_runs_again_as_a_plain_lua_script(tmp_path, monkeypatch):
    monkeypatch.setenv("TTS_TOOLS_RECORD", str(tmp_path))
    table = Table.empty(objects=[deck(*"ABCDEFé")], seed=5)
    table.monkey(30)
    table.fingerprint()
    (recording,) = tmp_path.glob("*.jsonl")
    assert replay(recording, [sys.executable, "-c", _RUN_FILE]) is None

    recording.write_bytes(recording.read_bytes().replace(b"seed=5", b"seed=6"))
    assert "became" in replay(recording, [sys.executable, "-c", _RUN_FILE])
