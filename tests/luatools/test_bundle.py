from tts_tools.luatools.bundle import Module, bundle, game_modules
from tts_tools.luatools.translated_lines import translated_lines


def test_only_a_call_of_require_itself_brings_a_module_in():
    own = {name: Module(name, "return 1") for name in "abcd"}
    entry = "x = 1 .. require 'a' require( --[[ why ]] [[b]]) t.require('c') -- require('d')"
    text = bundle(entry, own=own)
    assert [name for name in own if f'MODULES["{name}"]' in text] == ["a", "b"]


def test_a_module_that_is_not_unicode_has_a_warning(tmp_path):
    (tmp_path / "lua").mkdir()
    (tmp_path / "lua/main.lua").write_bytes('print("Größe der Würfel")'.encode("cp1252"))
    assert [problem.code for problem in game_modules(tmp_path)["main"].warnings] == ["encoding"]


def test_a_line_for_the_translator_is_the_text_that_the_script_looks_up():
    source = r'tr("Caf\u{e9} \x41\66\t\"\z   x\\")'
    assert list(translated_lines(source)) == [(1, ('Café AB\t"x\\',))]
