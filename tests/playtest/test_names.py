"""The double offers what the game has, and nothing else."""

import json

import pytest
from lupa.lua52 import LuaRuntime

from tts_tools.luatools.api_names import api_names
from tts_tools.playtest.engine import core_modules

_MODELLED = """
local sources, loaded = ..., {}
function require(name)
  loaded[name] = loaded[name] or load(sources[name])()
  return loaded[name]
end
local object, globals, found = require("api.object"), require("api.globals"), {}
local classes = {object.object, object.global,
  require("api.players").person, require("api.screen").class,
  {name = "Vector", methods = require("api.vector").methods},
  {name = "Color", methods = require("api.color").methods},
  {name = "globals", methods = require("environment").provided}}
for _, class in pairs(globals.classes) do classes[#classes + 1] = class end
for _, class in pairs(require("api.devices").classes) do classes[#classes + 1] = class end
for _, class in ipairs(classes) do
  for _, kind in ipairs({"methods", "getters", "setters"}) do
    for name in pairs(class[kind] or {}) do
      found[#found + 1] = (class.api or class.name) .. " " .. kind .. " " .. name
    end
  end
end
return table.concat(found, ",")
"""


@pytest.fixture(scope="module")
def modelled():
    lua = LuaRuntime()
    found = lua.execute(_MODELLED, lua.table_from(core_modules()))
    return [entry.split() for entry in found.split(",")]


@pytest.fixture(scope="module")
def api(reference):
    return json.loads((reference / "tts/api.json").read_bytes())


def test_all_that_is_modelled_is_in_our_list_of_names(modelled):
    known = api_names()["classes"] | {"globals": api_names()["globals"]}
    assert len(modelled) > 250
    own = sorted(name for owner, _, name in modelled if name not in known[owner])
    assert own == ["ttsToolsObserved", "ttsToolsTranslated"]  # how the library tells a playtest


def test_our_list_of_names_is_the_references(api):
    names = api_names()
    assert set(names["globals"]) == {*api["globals"], *api["global_values"]}
    for name, members in names["classes"].items():
        real = api["classes"][name]
        assert set(members) == {*real["functions"], *real["members"]} - {"__call"}, name
    scopes = {event: scope for scope, events in names["events"].items() for event in events}
    assert scopes == {event: entry["scope"] for event, entry in api["events"].items()}
    assert list(names["actions"]) == api["enums"]["Player.Action"]
    common = set(api["ui"]["common_attributes"])
    assert set(names["attributes"]) == common
    assert {tag: set(own) for tag, own in names["elements"].items()} == {
        tag: set(own) - common for tag, own in api["ui"]["elements"].items()
    }


def test_functions_are_functions_and_read_only_members_stay_so(modelled, api):
    for owner, kind, name in modelled:
        if real := api["classes"].get(owner):
            assert name in real["functions" if kind == "methods" else "members"]
            assert kind != "setters" or name not in real.get("read_only_members", ())
