"""Headers as words, and the columns that belong together."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from typing import NamedTuple

_JOINT = re.compile(
    r"_+|(?<=[^\W\d_]{2})(?=\d+(?![^\W\d_]))|(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})"
)
_INITIALS = re.compile("[ahmsvx]p|atk|dmg", re.IGNORECASE)
_NUMBERED = re.compile(r"(.*?[^\W\d_].*?) #?(\d{1,2})\b[ .:-]*(.*)")
_LETTERED = re.compile(r"([A-Z])(\d)[ _]?([A-Z][a-z]{2,})")
"""`A1Cost`, beside `Action 1`."""


class Member(NamedTuple):
    """A column of a series: `Move 2 Cost` has the stem `Move`, the number 2 and the rest `Cost`."""

    header: str
    stem: str
    number: str
    rest: str

    @property
    def field(self) -> str:
        """What it shares with its fellows in the other groups."""
        return (f"{self.stem} {self.rest}" if self.number else self.rest).strip().casefold()


def as_words(header: str) -> str:
    """`HowToWin` and `how_to_win` are `How to win`."""
    typed = header.strip().rstrip(":?").strip() or header
    words = _JOINT.sub(" ", typed).split()
    if typed.isupper() and (len(words) > 1 or len(typed) > 3):
        words = [word.lower() for word in words]
    elif " " not in typed:
        words[1:] = [word if word.isupper() else word.lower() for word in words[1:]]
    text = " ".join(word.upper() if _INITIALS.fullmatch(word) else word for word in words)
    return text[:1].upper() + text[1:]


def is_unnamed(header: str) -> bool:
    return bool(re.fullmatch(r"column \w{1,3}|[?.:*-]+", header, re.IGNORECASE))


def series(headers: Sequence[str], apart: Container[str | None]) -> list[list[Member]]:
    """Each group of columns that comes again under another number or another first word.

    Columns are one group if they have the same stem and number, or stand side by side with the
    same number. Those `apart` have a place of their own, and join none without a number.
    """
    members = [member for header in headers if (member := _member(header))]
    members = _with_unnumbered_firsts([h for h in headers if h not in apart or _member(h)], members)
    fields = Counter(member.field for member in members)
    groups: dict[tuple[str, str], list[Member]] = {}
    last: Member | None = None
    key = "", ""
    for member in members:
        if fields[member.field] < 2 and (not member.number or member.number == "1"):
            continue
        beside = last and headers.index(last.header) + 1 == headers.index(member.header)
        if not (beside and last and member.number and last.number == member.number):
            key = member.stem.casefold(), member.number
        groups.setdefault(key, []).append(last := member)
    return [group for group in groups.values() if group[0].number or len(group) > 1]


def _with_unnumbered_firsts(headers: Sequence[str], members: list[Member]) -> list[Member]:
    """`Gain` and `Gain type` are the first of a series that goes on `Gain 2` and `Gain 2 type`."""
    seconds = {member.field: member for member in members if member.number == "2"}
    for member in members:
        if member.number == "1":
            seconds.pop(member.field, None)
    firsts = {
        header: second._replace(header=header, number="1")
        for header in headers
        if (second := seconds.get(as_words(header).casefold()))
    }
    by_header = {member.header: member for member in members} | (firsts if len(firsts) > 1 else {})
    return [by_header[header] for header in headers if header in by_header]


def _member(header: str) -> Member | None:
    words = as_words(header)
    if is_unnamed(header):
        return None
    if numbered := _NUMBERED.fullmatch(words) or _LETTERED.fullmatch(header):
        return Member(header, *numbered.groups())
    stem, _, rest = words.partition(" ")
    return Member(header, stem, "", rest) if rest else None
