"""Deck lists: one card a line, with counts, comments and section headings."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tts_tools.base.problems import Problem, ProblemError, error, nearest, quoted, warning
from tts_tools.base.text_files import read_decoded
from tts_tools.game.cells import fold
from tts_tools.game.model import MAIN_SECTION, Card, Deck, DeckEntry
from tts_tools.readers import limits
from tts_tools.readers.guess.vocabulary import is_total_label, meaning, words

_PLAIN = str.maketrans("‘’‚´`ʼ“”„«»–—‐‑−", "''''''\"\"\"\"\"-----", "\u200b\u2060\xad")
_COUNT = r"(?P<count>[0-9]{1,9})(?:[.,]0)?"
# Lines have single spaces by now, so that none of these can backtrack far.
_FORMS = tuple(
    re.compile(form, re.I)
    for form in (
        rf"{_COUNT} (?P<name>.+)",
        rf"{_COUNT} ?[x×*,;:-] ?(?P<name>.+)",
        rf"[x×]{_COUNT} (?P<name>.+)",
        rf"(?P<name>.+?) ?[,;:-]? ?[x×*] ?{_COUNT}",
        rf"(?P<name>.+?) ?[(\[][x×]?{_COUNT}[x×]?[)\]]",
        rf"(?P<name>.+?)(?: ?[,;:] ?| - | ){_COUNT}[x×]?",
    )
)
_SIZE = r"(?: ?\(\d+(?: \w+)?\))?"
_HEADING = re.compile(rf"\[(?P<a>[^\]]+?){_SIZE} ?\]{_SIZE}:?|(?P<b>.+?){_SIZE} ?:{_SIZE}")
SECTION_NAMES = dict.fromkeys(("main", "deck", "main deck", "maindeck", "mainboard"), MAIN_SECTION)
SECTION_NAMES |= dict.fromkeys(("sideboard", "side board"), "sideboard")
_REMARK = re.compile(r" (?:#|//)")
_MOST_PROBLEMS = 200
LIST_SUFFIXES = (".txt", ".dec", ".csv", ".tsv")


class CardIndex:
    """Finds a game's cards by name, else by id, former name or translated name, however typed."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self._exact = {card.label: card for card in cards}
        self._by_key = {name_key(card.label): card for card in reversed(cards)}
        self._readings: dict[str, list[tuple[Card, int]]] = {}
        self.repeated = {card.name for card in cards if card.namesake > 1}
        for card in cards:
            if card.namesake == 1:
                self._by_key.setdefault(name_key(f"{card.name} #1"), card)
        for card in cards:
            self._by_key.setdefault(name_key(card.id), card)
        for card in cards:
            for key in map(name_key, card.former_names):
                self._by_key.setdefault(key, card)
        for card in cards:
            for key in map(name_key, card.translated_names):
                self._by_key.setdefault(key, card)
        self._has_ids = any(card.id != card.label for card in cards)
        # Comparing with every name is slow in a huge game, so only so many misses get to.
        self._suggestions_left = max(3, 100_000 // max(1, len(cards)))

    def get(self, name: str) -> Card | None:
        key = name_key(name)
        unquoted = key[1:-1].strip().replace('""', '"') if key[:1] == key[-1:] in "\"'" else ""
        return self._exact.get(name) or self._by_key.get(key) or self._by_key.get(unquoted)

    def readings(self, line: str) -> list[tuple[Card, int]]:
        """The cards and counts that a line may mean. The same lines recur in list after list."""
        if line not in self._readings:
            found = (_readings(form, self) for form in _trimmed(line))
            self._readings[line] = next(filter(None, found), [])
        return self._readings[line]

    def suggest(self, name: str) -> str:
        self._suggestions_left -= 1
        match = None
        if self._suggestions_left >= 0:
            by_letters = {" ".join(words(known)): known for known in self._exact}
            match = by_letters.get(" ".join(words(name))) or nearest(name[:200], self._exact)
        advice = f'Did you mean "{match}"?' if match else "Check it against the spreadsheet."
        if self._has_ids:
            advice += " If it was renamed, put this name in its former_names_column."
        return advice


def read_list(path: Path, index: CardIndex) -> Deck:
    """Never raises: what is wrong is in the deck's problems."""
    try:
        decoded = read_decoded(path, limits.MAX_LIST_BYTES, "a deck list")
        entries, problems = parse_list(decoded.text, index, path)
    except ProblemError as failure:
        return Deck(path.stem, (), path, failure.problems)
    return Deck(path.stem, tuple(entries), path, (*decoded.warnings(path), *problems))


def parse_list(text: str, index: CardIndex, file: Path) -> tuple[list[DeckEntry], list[Problem]]:
    entries: list[DeckEntry] = []
    problems: list[Problem] = []
    section = MAIN_SECTION
    for number, line in _lines(text, file):
        readings = index.readings(line)
        bare = _REMARK.split(line)[0]
        if readings:
            card, count = readings[0]
            own_section = "sideboard" if line[:3].upper() == "SB:" else section
            entries.append(DeckEntry(card, count, own_section, number))
            problems += (warning(*doubt, file, number) for doubt in _doubts(line, readings, index))
        elif line.startswith(("#", "//")) or _is_furniture(bare):
            continue
        elif heading := _section(bare):
            section = heading
        else:
            problems.append(error(*_explain([*_trimmed(line)][-1], index), file, number))
            if len(problems) >= _MOST_PROBLEMS:
                message = "Too many lines name no card. Check that this list is for this game."
                raise ProblemError(*problems, error("unknown-card", message, file))
    if (copies := sum(entry.count for entry in entries)) > limits.MAX_COPIES:
        message = f"The list has {copies:,} cards, and the limit is {limits.MAX_COPIES:,}."
        raise limits.too_large(message, file, max(entries, key=lambda entry: entry.count).line)
    if not copies and not problems:
        message = 'The list has no cards. Write one a line, as in "4 Card name".'
        problems.append(error("empty-deck", message, file))
    return entries, problems


def _lines(text: str, file: Path) -> list[tuple[int, str]]:
    lines = [(n, " ".join(line.split())) for n, line in enumerate(text.split("\n"), 1) if line]
    if len(lines) > limits.MAX_ROWS:
        raise limits.too_many_rows(file)
    return [(number, line[: limits.MAX_CELL_LENGTH + 20]) for number, line in lines if line]


def name_key(name: str) -> str:
    return fold(name.translate(_PLAIN))


def _trimmed(line: str) -> Iterator[str]:
    """The line, then without what may not belong to the name: a card may be called "#1 Fan"."""
    yield line
    if line.startswith(("#", "//")):
        return
    bare = re.sub(r"^(?:[-*•·] |SB: ?)", "", line, flags=re.I)
    yield bare.rstrip(",; ")
    for remark in reversed(list(_REMARK.finditer(bare))[:3]):
        # "Goblin #3" must not fall back to the first Goblin.
        if not re.match(r"\d+( [x×]?\d+)?$", bare[remark.end() :]):
            yield bare[: remark.start()]


def _splits(line: str) -> Iterable[tuple[str, int]]:
    text = line if line.isascii() else unicodedata.normalize("NFKC", line)
    found = (form.fullmatch(text) for form in _FORMS)
    return ((match["name"], int(match["count"])) for match in found if match)


def _readings(line: str, index: CardIndex) -> list[tuple[Card, int]]:
    """Each way to take the line as a card of the game; the whole line as a name comes first."""
    splits = [(line, 1), *_splits(line)]
    readings = [(card, count) for name, count in splits if (card := index.get(name))]
    return list(dict.fromkeys(readings))


def _doubts(
    line: str, readings: list[tuple[Card, int]], index: CardIndex
) -> Iterator[tuple[str, str]]:
    card, count = readings[0]
    if len(readings) > 1 and (rival := readings[1])[0] != card and line[0].isdigit():
        message = (
            f"{quoted(line)} is read as {count} of {quoted(card.label)}, not {rival[1]} of "
            f'{quoted(rival[0].label)}. Write the count with an x, as in "{count}x {card.label}".'
        )
        yield "ambiguous-line", message
    is_by_name = name_key(card.name) in name_key(line)
    is_numbered = name_key(f"{card.label} #1") in name_key(line)
    if card.label in index.repeated and is_by_name and not is_numbered:
        message = (
            f"Several cards are called {quoted(card.name)}, and this is the first (row "
            f'{card.line}). Write "{card.name} #1", "{card.name} #2" and so on, or rename them.'
        )
        yield "repeated-name", message


def _is_furniture(line: str) -> bool:
    """A ruled line, a total, or the headers of a list that was copied from a spreadsheet."""
    if len(line) > 60:
        return False
    senses = {meaning(word)[0] for word in re.split(r"[,; ]+", line)}
    is_headers = "count" in senses and len(senses) > 1 and senses <= {"count", "name", "card"}
    return is_headers or is_total_label(line) or bool(re.fullmatch(r"[-=_*,; ]+|sep=.", line))


def _section(line: str) -> str | None:
    if len(line) > 100:
        return None
    if heading := _HEADING.fullmatch(fold(line)):
        name = (heading["a"] or heading["b"]).strip()
        return SECTION_NAMES.get(name, name) if not re.match(r"\d+x? ", name) else None
    return SECTION_NAMES.get(re.sub(rf"{_SIZE}$", "", fold(line)))


def _explain(line: str, index: CardIndex) -> tuple[str, str]:
    count, _, rest = line.partition(" ")
    if re.fullmatch(r"[-+]?[\d.,/]+x?", count) and index.get(rest):
        return "bad-count", f"{quoted(count)} is not a number of copies. Write one such as 3."
    names = [name for name, _ in _splits(line)]
    name = min(names[:2], key=len, default=line)
    plain = re.sub(r" #\d+$", "", name)
    if plain != name and (card := index.get(plain)):
        advice = f'Fewer cards are called {quoted(card.name)}. For the first, write "{plain} #1".'
    else:
        advice = index.suggest(plain)
    return "unknown-card", f"There is no card called {quoted(name, 80)}. {advice}"
