import pytest
from hypothesis import given
from hypothesis import strategies as st

from tts_tools.render import plain_text
from tts_tools.render.scene import Span, Symbol
from tts_tools.render.text.markup import Keywords, clean, escaped, parse


def styled(text):
    spans = parse(text, lambda name: Symbol(label=name) if name == "fire" else None)
    return [
        (span.text, "b" * span.bold + "i" * span.italic + "c" * bool(span.color)) for span in spans
    ]


@pytest.mark.parametrize(
    "text",
    [
        *("5 * 3", "5*3*2", "2**3 and 4**2", "X*2 or Y*3", "*/*", "*/*+1 and */2", "a * b * c"),
        *("{{ x }}", "{{x}}", "<b", "<b>never closed", "a < b > c", "</i>", "****", "3*", "{}"),
        *("Gain 1* or 2*", "<color=nonsense>x</color>", "{unknown}", "snake_case_name", r"C:\art"),
        *("<İ>a</İ>", "<ı>a</ı>", "<ſpc>"),
    ],
)
def test_what_is_not_markup_stays_text(text):
    assert plain_text(text) == text
    assert {style for _, style in styled(text)} == {""}


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("**a** b", [("a", "b"), (" b", "")]),
        ("*a **b** c*", [("a ", "i"), ("b", "bi"), (" c", "i")]),
        ("***a***", [("a", "bi")]),
        ("**Guard:**Stay", [("Guard:", "b"), ("Stay", "")]),
        ("**Guard: **Stay", [("Guard: ", "b"), ("Stay", "")]),
        ("<B>a<i>b</b>c</i>", [("a", "b"), ("b", "bi"), ("c", "i")]),
        ("<color=#c33>a</color>b", [("a", "c"), ("b", "")]),
        ("次の**手番**を", [("次の", ""), ("手番", "b"), ("を", "")]),
        ("*{fire}*", [("\ufffc", "i")]),
        (r"\*a\*", [("*", ""), ("a", ""), ("*", "")]),
    ],
)
def test_styles(text, spans):
    assert styled(text) == spans


@pytest.mark.parametrize("mark", ["\n", "\r\n", "\r", "\\n", "<br>", "<BR/>", "\v", "\u2028"])
def test_every_kind_of_line_break(mark):
    assert plain_text(f"a{mark}b") == "a\nb"


@given(st.text(alphabet="ab *<>/{}\\n"))
def test_escaped_text_comes_back_as_typed(text):
    assert plain_text(escaped(text)) == clean(text)


def test_keywords_are_whole_words_in_any_case_and_the_longest_wins():
    keywords = Keywords(
        Keywords.matching(["fly", "First", "first strike", "飛行"]), True, False, None
    )
    spans = keywords.apply([Span("FLY, butterfly, First Strike, は飛行を")])
    assert [span.text for span in spans if span.bold] == ["FLY", "First Strike", "飛行"]
