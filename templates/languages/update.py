"""Brings the catalogues beside this file up to date with the lines in the tool's source."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import read_po, write_po

from tts_tools.game.seats import PLAYER_COLORS
from tts_tools.luatools.translated_lines import translated_lines

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
LANGUAGES = ("en", "de", "es", "fr", "ja", "ko", "pt", "zh")
# These reach `tr` by way of a variable.
NAMES = (*PLAYER_COLORS, "Play", "Deck", "Discard", "Middle", "sideboard", "Sideboard")
_COLUMNS = "Attack Cost Damage Defense Health Level Points Power Speed Value"
NAMES += tuple(f"{header} (a column)" for header in _COLUMNS.split())
_HEADER = "# What players read in games made with tts-tools.\n# {}"
_CREDIT = "Model-translated: no native speaker has checked it. Corrections are welcome."

Line = str | tuple[str, ...]


def source_lines() -> list[Line]:
    found: list[tuple[str, ...]] = [(name,) for name in NAMES]
    for file in sorted((ROOT / "lua").glob("*.lua")):
        found += (texts for _, texts in translated_lines(file.read_text("utf-8")))
    for file in sorted((ROOT / "tts_tools").rglob("*.py")):
        found += _calls("python", file)
    for file in sorted((ROOT / "templates").rglob("*.j2")):
        found += _calls("jinja2.ext:babel_extract", file)
    plurals = {texts[0]: texts for texts in found if len(texts) > 1 and "{n}" in texts[1]}
    return list(dict.fromkeys(plurals.get(texts[0], texts[0]) for texts in found))


def _calls(method: str, file: Path) -> Iterator[tuple[str, ...]]:
    source = file.read_bytes()
    if not re.search(rb"\b_?tr\(", source):
        return
    for arguments in ((1, 2), (1,)):
        keywords = dict.fromkeys(("tr", "_tr"), arguments)
        for _, texts, *_ in extract(method, io.BytesIO(source), keywords):
            yield texts if isinstance(texts, tuple) else (texts,)


def updated(language: str, lines: list[Line]) -> Catalog:
    file = HERE / f"{language}.po"
    known = read_po(io.BytesIO(file.read_bytes())) if file.exists() else Catalog(language)
    credit = "The lines as they are written in the source." if language == "en" else _CREDIT
    catalogue = Catalog(
        language,
        header_comment=_HEADER.format(credit),
        project="tts-tools",
        version="1",
        msgid_bugs_address=" ",
        last_translator="a language model",
        language_team="none",
        creation_date=known.creation_date,
        revision_date=known.creation_date,
        fuzzy=False,
    )
    catalogue._num_plurals, catalogue._plural_expr = known.num_plurals, known.plural_expr
    for line in lines:
        old = known.get(line)
        catalogue.add(line, line if language == "en" else old.string if old else None)
    return catalogue


if __name__ == "__main__":
    every = source_lines()
    for code in LANGUAGES:
        result = updated(code, every)
        with (HERE / f"{code}.po").open("wb") as stream:
            write_po(stream, result, width=0, no_location=True)
        blank = [m for m in result if m.id and not (m.string and all(m.string))]
        print(f"{code}.po: {len(blank)} of {len(every)} lines to translate")
