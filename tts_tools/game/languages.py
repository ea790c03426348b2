"""Languages, by the codes and names that people call them."""

import re

from tts_tools.game.cells import fold

UNSTATED = "und"
"""The code for a game's own language, where it is only known not to be English."""
_TABLE = """
    ar Arabic العربية ara; bg Bulgarian български; ca Catalan català; cs Czech čeština cz;
    da Danish dansk dk; de German deutsch ger deu; el Greek ελληνικά; en English eng;
    eo Esperanto; es Spanish español espanol spa esp; et Estonian eesti; eu Basque euskara;
    fa Persian فارسی farsi; fi Finnish suomi; fr French français francais fra fre;
    he Hebrew עברית; hi Hindi हिन्दी; hr Croatian hrvatski; hu Hungarian magyar;
    id Indonesian; it Italian italiano ita; ja Japanese 日本語 jp jpn; ko Korean 한국어 한글 kr kor;
    lt Lithuanian lietuvių; lv Latvian latviešu; ms Malay melayu; nl Dutch nederlands;
    no Norwegian norsk; nb Bokmål; pl Polish polski; pt Portuguese português portugues br;
    ro Romanian română; ru Russian русский rus; sk Slovak slovenčina; sl Slovenian slovenščina;
    sr Serbian српски; sv Swedish svenska; th Thai ไทย; tl Tagalog filipino; tr Turkish türkçe;
    uk Ukrainian українська ua; vi Vietnamese; zh Chinese 中文 简体中文 cn chs;
    ko Korean 국문; en English 영어 영문 英語 英文 englisch anglais inglés inglês
"""
_ENTRIES = [entry.split() for entry in _TABLE.split(";")]
_NAMES = {code: name for code, name, *_ in _ENTRIES}
_CODES = {fold(word): entry[0] for entry in _ENTRIES for word in entry}
_TAG = re.compile(r"([a-z]{2,3})(?:[-_ ]([a-z]{2}|hans|hant|latn|cyrl|\d{3}))?")


def language_code(text: str) -> str | None:
    """`de` for `DE` or `German`, `pt-BR` for `pt_br`; None for what has not the shape of one."""
    folded = fold(text)
    if folded in _CODES:
        return _CODES[folded]
    if not (tag := _TAG.fullmatch(folded)) or folded == "all":
        return None
    code, kind = _CODES.get(tag[1], tag[1]), tag[2] or ""
    return "-".join(filter(None, (code, kind.title() if len(kind) == 4 else kind.upper())))


def is_well_known(code: str) -> bool:
    return code.split("-")[0] in _NAMES


def language_name(code: str) -> str:
    """For messages: `German (de)`."""
    name = _NAMES.get(code.split("-")[0])
    return f"{name} ({code})" if name else "its own language" if code == UNSTATED else f'"{code}"'
