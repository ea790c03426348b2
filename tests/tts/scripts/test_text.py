"""A designer's text reaches Lua, XML and BBCode as text."""

from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lupa.lua52 import LuaRuntime

from tests.tts.scripts.play import Play, build, read_save
from tts_tools.base.escaping import bbcode_safe, xml_safe
from tts_tools.luatools.bundle import bundle
from tts_tools.luatools.literal import lua_literal

LUA = LuaRuntime()
CODEC = LUA.execute(bundle('return require("codec")'))
TEXT = st.text(st.sampled_from("\"\\'[]=\n\r\t\x001n{},:<&é我“") | st.characters(codec="utf-8"))
DATA = st.recursive(
    TEXT | st.integers(-(10**9), 10**9) | st.booleans() | st.just(-2.5),
    lambda inner: st.lists(inner, min_size=1) | st.dictionaries(TEXT | st.just("end"), inner),
    max_leaves=8,
)


def from_lua(value):
    if not hasattr(value, "items"):
        return value
    items = {key: from_lua(item) for key, item in value.items()}
    return [items[key] for key in sorted(items)] if 1 in items else items


@given(DATA)
def test_data_comes_back_the_same_from_a_literal_and_from_saved_state(data):
    literal = lua_literal(data)
    assert "\n" not in literal
    value = LUA.eval(literal)
    assert from_lua(value) == data
    assert from_lua(CODEC.decode(CODEC.encode(value))) == data


@pytest.mark.parametrize("broken", ["{", '{"a":', '{"a":1', '["a', "[1,]", "x", '{"a" 1'])
def test_broken_state_is_nothing(broken):
    assert CODEC.decode(broken) is None


@given(st.text(st.characters(codec="utf-8", min_codepoint=32, max_codepoint=0xFFFD)))
def test_xml_keeps_its_text(text):
    element = ElementTree.fromstring(f'<a b="{xml_safe(text)}">.{xml_safe(text)}</a>')
    assert (element.get("b"), element.text) == (text, "." + text)


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("[FF0000]red[-] [B]x[/b]", "(FF0000)red(-) (B)x(/b)"),
        ("[facade] [10] [sup]", "(facade) (10) (sup)"),
        ("[url=[b]]x[/url]", "(url=(b)]x(/url)"),
        ("[Coins] [2] a[1]]", "[Coins] [2] a[1]]"),
    ],
)
def test_only_brackets_that_could_be_tags_change(text, safe):
    assert bbcode_safe(text) == safe


def test_awkward_names_play_and_survive_a_load(tmp_path, seed):
    name = ']]"\\ [FF0000]</Text> 我“č'
    shown = ']]"\\ (FF0000)‹/Text› 我“č'
    settings = f"""
name = '{name}'
[table]
places = [{{ name = '場 "é"', slots = 2 }}, {{ name = "Deck", role = "deck" }}]
[behaviours]
hp_rotation = {{ column = "守り" }}
counters = [{{ name = '{name}' }}]
turns = {{ phases = ['{name}'] }}
setup = {{ min_players = 1, steps = [{{ do = "draw" }}] }}
actions = [{{ name = '{name}', on = '場 "é"', pay = {{ '{name}' = 1 }} }}]
"""
    cards = 'name,count,守り\n"' + name.replace('"', '""') + '",3,9/7\n'
    save = read_save(build({"cards.csv": cards, "game.toml": settings}, tmp_path)["save"])
    table = Play(save, seed=seed, seated=["White"])
    table.click("Set up")
    card = table.hand("White")[0]
    card.move(table.slot("White", '場 "é"'))
    card.click("Hit")
    card.click(shown)
    table.reload()
    assert table.said(f"{shown}: 守り 7, 1 HP.")
    assert table.refusal("White") == f"That costs 1 {shown}, and White has 0."
    assert table.heading == f"Round 1: White, {shown}"
    table.click("Restart")
    table.click("Do it anyway")
    assert table.count("White", "deck") == 3
