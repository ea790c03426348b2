"""What players read, in one language. `lua/tr.lua` is its twin at the table."""

import functools
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from tts_tools.base import resources
from tts_tools.game.translation import FORMS

ENGLISH = "en"
PLACEHOLDER = re.compile(r"\{(\w+)\}")
_ENGLISH_FORMS = "10".ljust(200, "1")


@dataclass(frozen=True, slots=True)
class Words:
    """Call it with a line as it was written, and values for its `{placeholders}`.

    With two lines, the value `n` chooses among the language's plural forms. A value called `seat`
    is a colour, and is translated too. A line that has no translation stays as it is.
    """

    lines: Mapping[str, str] = field(default_factory=dict)
    plurals: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By the singular."""
    forms: str = _ENGLISH_FORMS
    """For each number below 200, its plural form as a digit. The second hundred repeats."""

    def __call__(self, line: str, many: str | None = None, /, **values: object) -> str:
        text = self.lines.get(line, line) if many is None else self._plural(line, many, values["n"])
        if "seat" in values:
            values["seat"] = self(str(values["seat"]))
        if not values:
            return text
        return PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), text)

    def _plural(self, one: str, many: str, count: object) -> str:
        if (forms := self.plurals.get(one)) is None:
            return one if count == 1 else many
        if not isinstance(count, int):
            return forms[-1]
        size = abs(count)
        return forms[min(int(self.forms[size if size < 200 else 100 + size % 100]), len(forms) - 1)]

    def with_lines(
        self, lines: Mapping[str, str], plurals: Mapping[str, tuple[str, ...]]
    ) -> "Words":
        return replace(self, lines={**self.lines, **lines}, plurals={**self.plurals, **plurals})

    def through(self, escape: Callable[[str], str]) -> "Words":
        """For where names and messages must be escaped: a line is found escaped or not."""
        lines = {
            key: escape(text) for line, text in self.lines.items() for key in (escape(line), line)
        }
        plurals = {line: tuple(map(escape, forms)) for line, forms in self.plurals.items()}
        return Words(lines, plurals, self.forms)

    def only(self, wanted: Iterable[str]) -> "Words":
        """Less the lines that are not wanted, and those that read the same as they were written."""
        keys = sorted(set(wanted))
        lines = {key: text for key in keys if (text := self.lines.get(key, key)) != key}
        return Words(lines, {k: self.plurals[k] for k in keys if k in self.plurals}, self.forms)


def shipped_languages() -> list[str]:
    return sorted({ENGLISH, *(file.stem for file in resources.CATALOGUES.glob("*.po"))})


def shipped_language(language: str) -> str | None:
    """Whose catalogue serves a language: `pt` for `pt-BR`."""
    shipped = shipped_languages()
    return next((code for code in (language, language.split("-")[0]) if code in shipped), None)


@functools.cache
def tool_lines() -> tuple[str, ...]:
    """Every line of the tool's own, as a translator's sheet has it."""
    from babel.messages.pofile import read_po

    with (resources.CATALOGUES / f"{ENGLISH}.po").open("rb") as stream:
        lines = [message.id for message in read_po(stream) if message.id]
    return tuple(line if isinstance(line, str) else FORMS.join(line) for line in lines)


@functools.cache
def shipped_words(language: str) -> Words:
    """The tool's own lines. English loads nothing."""
    if language.split("-")[0] == ENGLISH:
        return Words()
    import gettext

    from babel.core import get_global
    from babel.messages.plurals import DEFAULT_PLURAL, PLURALS
    from babel.messages.pofile import read_po

    lines: dict[str, str] = {}
    plurals: dict[str, tuple[str, ...]] = {}
    if code := shipped_language(language):
        with (resources.CATALOGUES / f"{code}.po").open("rb") as stream:
            catalogue = read_po(stream)
        rule = catalogue.plural_expr
        for message in catalogue:
            if isinstance(message.id, str):
                lines |= {message.id: str(message.string)} if message.id and message.string else {}
            elif message.string and all(message.string):
                plurals[message.id[0]] = tuple(message.string)
    else:
        # Not `get_plural`, which needs the locale data that the program leaves out.
        plain = language.split("-")[0]
        alias = get_global("language_aliases").get(plain, plain)
        _, rule = PLURALS.get(plain) or PLURALS.get(alias, DEFAULT_PLURAL)
    form = gettext.c2py(rule)
    forms = [form(number) for number in range(200)]
    # Some rules have a form that only fractions or millions take.
    used = list(range(max(forms) + 1)) if code else sorted(set(forms))
    return Words(lines, plurals, "".join(str(used.index(each)) for each in forms))
