from typing import Annotated, Literal

import msgspec
import pytest

from tts_tools.game.settings.base import Settings
from tts_tools.game.tomlfile import parse_toml, read_toml


class Text(Settings, frozen=True, tag="text"):
    size: Annotated[float, msgspec.Meta(gt=0)] = 1
    align: Literal["left", "right"] = "left"


class Image(Settings, frozen=True, tag="image"):
    file: str


class Page(Settings, frozen=True):
    margin: int = 0


class File(Settings, frozen=True):
    name: str = ""
    shown: bool = False
    page: Page = Page()
    layers: tuple[Text | Image, ...] = ()
    colors: dict[str, str] = {}  # noqa: RUF012


@pytest.fixture
def read(write):
    return lambda content: read_toml(write({"a.toml": content}) / "a.toml", File)


def test_every_fault_is_named_and_the_rest_is_kept(read):
    value, problems = read(
        'name = "Mine"\nmargin = 3\nshown = yes\ncolors = { red = "#f00", blue = 4 }\n'
        '[[layers]]\ntype = "text"\nsize = 0\nalign = "lfet"\n'
        '[[layers]]\ntype = "image"\nfiel = "a.png"\n'
        '[[layers]]\ntype = "imag"\n[[layers]]\ntype = "image"\n[page]\nmargin = "3"\n'
    )
    assert value == File("Mine", layers=(Text(),), colors={"red": "#f00"})
    assert {problem.line: problem.message for problem in problems} == {
        2: 'Unknown key "margin". It belongs under [page].',
        3: 'Cannot read `shown = yes`. Put text in straight quotes, as in name = "My game".',
        4: '"blue" in [colors] must be text in quotes, not 4.',
        7: '"size" in [[layers]] number 1 must be a number above 0.0, not 0.',
        8: '"align" in [[layers]] number 1 cannot be "lfet". Did you mean "left"?',
        11: 'Unknown key "fiel" in [[layers]] number 2. Did you mean "file"?',
        13: '"type" in [[layers]] number 3 cannot be "imag". Did you mean "image"?',
        14: 'The key "file" is missing in [[layers]] number 4. Add it.',
        17: '"margin" in [page] must be a whole number, not "3". Leave out the quotes.',
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_as_notepad_and_word_save_it(read, encoding):
    text = 'name\xa0= “Café d’Or”\r\nshown = True\r\ncolors = {a = ‘x’, b = "“y”"}\r\n'
    assert read(text.encode(encoding)) == (
        File("Café d’Or", True, colors={"a": "x", "b": "“y”"}),
        [],
    )


def test_a_code_page_is_read_with_a_warning(read):
    value, (doubt,) = read('name = "Le château de la sorcière"'.encode("cp1252"))
    assert (value.name, doubt.code) == ("Le château de la sorcière", "encoding")
    assert '"château"' in doubt.message


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r'"art\new\token.png"', "art/new/token.png"),
        (r'"art\\token.png"', "art/token.png"),
        (r'"C:\Users\me\"', "C:\\Users\\me\\"),
        (r'"Two\nlines"', "Two\nlines"),
        (r'"caf\u00e9.png"', "café.png"),
    ],
)
def test_backslashes(read, typed, meant):
    assert read(f"name = {typed}") == (File(meant), [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[layers]\ntype = "text"', "[[layers]]"),
        ('name = "a"\nname = "b"', "already set"),
        ('name = "a\n', "not closed"),
        ("a = " + "[" * 5000, "nested"),
        ("#" * 1_000_001, "limit"),
        ("\0\0\2x", "not a text file"),
    ],
    ids=lambda value: repr(value[:15]),
)
def test_the_cause_is_named(read, text, cause):
    assert cause in read(text)[1][0].message


def test_lines_of_keys(write):
    text = 'a = """\n[x]\n"""\n[[b]]\n[[b]]\n[[b.c]]\n"d.e" = [\n 1, # ]\n {f.g = 2},\n]\n'
    parsed = parse_toml(write({"a.toml": text}) / "a.toml")
    assert parsed.line("b", 1, "c", 0, "d.e", 1, "f", "g") == 9
    assert (parsed.line("b", 0, "missing"), parsed.line("x")) == (4, None)
