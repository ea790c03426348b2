"""Finds the emoji or icon that words are about, in the language that they are written in.

`templates/subjects.txt` lists the words of games. The `emoji` package adds the names of things.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

import msgspec

from tts_tools.base.resources import TEMPLATES, dependency_folder
from tts_tools.render.emoji import emoji_picture
from tts_tools.render.icons import icon_glyph

_COMMON_WORDS = {
    "en": "the of and your you this each with when card cards draw to from",
    "de": "der die das und eine einen du karte karten mit wenn nicht ist",
    "fr": "le les des une et vous votre carte cartes du au est dans pour d l",
    "es": "el los las una y tu tus del con por carta cartas roba",
    "it": "il di che una gli della tuo tua per con carta pesca",
    "pt": "os uma do da seu sua voce com nao carta cartas em",
    "nl": "het een van je kaart kaarten niet op",
    "pl": "w z na sie nie jest karty karte gracz lub",
    "tr": "bir ve bu kart icin ile",
}
_SCRIPTS = {
    "ja": "[\u3040-\u30ff]",
    "ko": "[\uac00-\ud7a3]",
    "zh": "[\u4e00-\u9fff]",
    "ru": "[\u0400-\u04ff]",
    "ar": "[\u0600-\u06ff]",
}
_UNSPACED = re.compile("[\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7a3]")
_HEAD_FIRST = frozenset({"fr", "es", "it", "pt", "pl", "ar", "id"})
_COMPOUNDING = frozenset({"en", "de", "nl"})
_LINKS = frozenset({"of", "from", "with", "in", "on", "for", "to", "der", "des", "von", "mit"})
_AMOUNTS = frozenset({"swarm", "pack", "horde", "army", "band", "pile", "bag", "box", "crate"})
"""A Swarm of Rats is rats."""
_ENDINGS = {"en": ("s", "es"), "de": ("n", "en", "e", "s", "er"), "ru": ("ы", "а", "и")}
# Signs, arrows, clock faces and flags have names such as "up" and "one", and show no subject.
_PICTURES = re.compile(
    "[\U0001f300-\U0001f3fa\U0001f400-\U0001f4fc\U0001f50b-\U0001f517"
    "\U0001f525-\U0001f531\U0001f573-\U0001f5ff"
    "\U0001f680-\U0001f6b2\U0001f6cb-\U0001f6fc\U0001f90c-\U0001faf8\u2600-\u2604\u2692-\u2699"
    "\u26f0-\u26fa\u2702-\u2712\u2744]\ufe0f?"
)
_TRAIT = re.compile(r"\b\w+-\w{3,}ed (?=\w)")
"""A Yellow-footed Wallaby is no foot."""
_DERIVED = re.compile("(ing|ed|ers?|y|en|ness|ful)$")
_VAGUE = frozenset("⚡🪄🐾📜🪤📦🎒")
"""Of types such as Action and Spell, which say less about a card than its rules do."""
_LONGEST_TEXT = 400
_SHORTEST_LOAN = 6


def language_of(texts: Iterable[str]) -> str:
    """By its script, or else by its commonest words."""
    text = " ".join(texts)
    for language, script in _SCRIPTS.items() if not text.isascii() else ():
        if len(re.findall(script, text)) > len(text) / 20:
            return language
    counts = Counter(_words(text))
    return max(_COMMON_WORDS, key=lambda code: sum(counts[w] for w in _COMMON_WORDS[code].split()))


def named_icon(cell: str) -> str:
    """The subject of a cell in a column of icons: an emoji, or the name of one or of an icon."""
    if not (cell := cell.strip().strip("{}:")):
        return ""
    if not cell.isascii() and emoji_picture(cell):
        return cell
    found = cell if icon_glyph(cell) else _emoji_names("en").get(" ".join(_words(cell)), "")
    return found if _is_drawn(found) else ""


@lru_cache(maxsize=4096)
def subject_of(name: str, language: str, *, vague: bool = True) -> str:
    """An emoji, an icon's name, or "". The head word counts most: a Fire Spider is a spider."""
    if not name.isascii() and (typed := _PICTURES.search(name)) and emoji_picture(typed[0]):
        return typed[0]
    found = _matches(name[:_LONGEST_TEXT], language) if name else ()
    return next((each for each in found if _is_drawn(each) and (vague or each not in _VAGUE)), "")


def subject_of_rules(text: str, language: str) -> str:
    """Rules are full of words that mean something else on a card, so only marked ones count."""
    index = _listed(language, in_rules=True)
    text = text[:_LONGEST_TEXT]
    words = _pieces(text) if _UNSPACED.search(text) else _words(text)
    return next(filter(None, (_look_up(word, index, language) for word in words)), "")


def _is_drawn(subject: str) -> bool:
    """The names may be of a newer Unicode than the pictures."""
    return subject.isascii() or emoji_picture(subject) is not None


def _matches(name: str, language: str) -> Iterator[str]:
    index, words = _index(language), _words(_TRAIT.sub("", name) if language == "en" else name)
    phrase = " ".join(words)
    pairs = [" ".join(words[at : at + 2]) for at in range(len(words) - 1)]
    ordered = _head_first(words, language)
    candidates = [phrase, *pairs, *ordered, *(_pieces(name) if _UNSPACED.search(name) else ())]
    yield from filter(None, (_look_up(word, index, language) for word in candidates))
    for word in ordered if language == "en" else ():
        stem = _DERIVED.sub("", word)
        forms = (stem, f"{stem}e", re.sub(r"(.)\1$", r"\1", stem)) if len(stem) > 3 else ()
        yield from filter(None, map(index.get, forms))
    for word in ordered if language in _COMPOUNDING else ():
        # Both halves must be words in English, or a carpet would be a pet.
        for cut in range(3, len(word) - 3):
            if language != "en" or word[:cut] in index or word[cut:] in _listed("en", True):
                yield from filter(None, [_look_up(word[cut:], index, language)])
    for word in ordered if language in _COMPOUNDING else ():
        # A Swordcatcher has to do with swords. Shorter beginnings are mostly chance.
        starts = (word[:cut] for cut in range(len(word) - 4, 4, -1))
        yield from filter(None, map(index.get, starts))
    if language != "en":
        # Short words are false friends: a German Gift is poison, and a French pain is bread.
        loans = (word for word in ordered if len(word) >= _SHORTEST_LOAN)
        yield from filter(None, (_look_up(word, _index("en"), "en") for word in loans))


def _head_first(words: list[str], language: str) -> list[str]:
    if language in _HEAD_FIRST:
        return words
    link = next((at for at, word in enumerate(words) if word in _LINKS), len(words))
    if link and words[link - 1] in _AMOUNTS:
        return words[::-1]
    return [*reversed(words[:link]), *reversed(words[link:])]


def _pieces(text: str) -> list[str]:
    """Of a script without spaces: the longest first, then the last. One kana is no word."""
    text = "".join(_words(text))
    spans = (
        (end - size, end) for size in range(6, 0, -1) for end in range(len(text), size - 1, -1)
    )
    pieces = (text[start:end] for start, end in spans)
    return [piece for piece in pieces if len(piece) > 2 or "\u4e00" <= max(piece) <= "\u9fff"]


def _look_up(word: str, index: dict[str, str], language: str) -> str:
    stems = (word.removesuffix(end) for end in _ENDINGS.get(language, ("s", "es", "x")))
    found = (index.get(stem) for stem in stems if len(stem) > 2)
    return index.get(word) or next(filter(None, found), "")


def _words(text: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).casefold()
    if not spaced.isascii():
        bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", spaced))
        spaced = unicodedata.normalize("NFC", bare).replace("ł", "l")
    return re.findall(r"[^\W\d_]+", spaced)


@cache
def _index(language: str) -> dict[str, str]:
    return _emoji_names(language) | _listed(language)


@cache
def _listed(language: str, in_rules: bool = False) -> dict[str, str]:
    """A subject of `-` takes a word away from the emoji that has it as its name."""
    index = {}
    for line in (TEMPLATES / "subjects.txt").read_text("utf-8").splitlines():
        subject, _, rest = line.partition(" ")
        parts = ["en", *re.split(r"\b([a-z]{2}):", rest)] if subject != "#" else []
        own = dict(zip(parts[::2], parts[1::2], strict=True)).get(language, "")
        for word in own.split():
            if word.endswith("!") or not in_rules:
                index[" ".join(_words(word))] = subject.strip("-")
    return index


@cache
def _emoji_names(language: str) -> dict[str, str]:
    """Read from the package's data, which is many times quicker than importing it."""
    folder = dependency_folder("emoji") / "unicode_codes"
    file = folder / ("emoji.json" if language == "en" else f"emoji_{language}.json")
    if not (language.isalpha() and file.is_file()):
        return {}
    entries = msgspec.json.decode(file.read_bytes())
    return {
        " ".join(_words(entry["en"] if language == "en" else entry)): emoji
        for emoji, entry in entries.items()
        if _PICTURES.fullmatch(emoji)
    }
