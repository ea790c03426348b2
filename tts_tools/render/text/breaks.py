"""Where a line may end: between words, and inside a long one."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, islice

SOFT_HYPHEN = "\xad"

_SPACES = " \u3000\u2000-\u2006\u2008-\u200b"
_CHUNK = re.compile(f"[^{_SPACES}]+(?: [:;!?»%]+(?![^ ]))*")
_AFTER_A_DASH = re.compile(r"(?<=\w\w[-–—/])(?=[^\W\d]\w)")
# Thai, Lao, Tibetan, Burmese, Khmer, Chinese and Japanese. Korean breaks at spaces.
_UNSPACED_SCRIPT = re.compile(
    "[\u0e00-\u109f\u1780-\u17ff\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\uff00-\uff9f"
    "\U00020000-\U0003ffff]"
)
_LONG_WORD = re.compile(r"[^\W\d_]{10,}")
_ADDRESS = re.compile(r"\w[.@_]\w")
_SHORTEST_PART = 3
_MOST_SAMPLES = 100


def unbreakable(line: str, also: set[int]) -> Iterator[tuple[int, int]]:
    """The start and end of each piece that stays together. `also` are further places to break."""
    plain = line.isascii() and "-" not in line and "/" not in line
    for chunk in _CHUNK.finditer(line):
        start, end = chunk.span()
        if not plain:
            cuts = {start + cut for cut in _cuts(chunk[0])} | also.intersection(range(start, end))
            for cut in sorted(cuts - {start, end}):
                yield start, cut
                start = cut
        yield start, end


def _cuts(chunk: str) -> Iterator[int]:
    if not _UNSPACED_SCRIPT.search(chunk):
        return (cut.start() for cut in _AFTER_A_DASH.finditer(chunk))
    from icu4py.breakers import LineBreaker

    return accumulate(map(len, LineBreaker(chunk, "en@lb=strict")))


def may_be_hyphenated(word: str) -> bool:
    """A hyphen would change a web address."""
    return bool(_LONG_WORD.search(word)) and not _ADDRESS.search(word)


@lru_cache(maxsize=1024)
def syllable_ends(word: str, language: str) -> tuple[int, ...]:
    """Where a hyphen may go. Nowhere, in a language that has no dictionary."""
    import pyphen

    if not (known := pyphen.language_fallback(language)):
        return ()
    dictionary = pyphen.Pyphen(lang=known, left=_SHORTEST_PART, right=_SHORTEST_PART)
    return tuple(
        letters.start() + place
        for letters in _LONG_WORD.finditer(word)
        for place in dictionary.positions(letters[0])
        if not place.data  # Such a break changes the spelling.
    )


def language_to_hyphenate(texts: list[str]) -> str:
    """The language of the first sentences. It is worked out only if some word is long."""
    if not any(map(may_be_hyphenated, texts)):
        return ""
    sentences = [text for text in texts if text.count(" ") > 1] or texts
    sample = " ".join(islice(dict.fromkeys(sentences), _MOST_SAMPLES))
    import chardet

    return chardet.detect(sample.lower().encode(errors="ignore"))["language"] or ""
