"""The licences that the program must carry, and whether they let it be handed on."""

import re
import sys
from importlib import metadata
from pathlib import Path

from program.contents import ROOT, files_of, libraries
from tts_tools.render.emoji import EMOJI_NOTICE

_TEXT = re.compile(r"(?i)(.*/)?(licen[cs]e|copying|notice|ofl\b|readme_hyph).*(?<!\.py)")
_PERMISSIVE = re.compile(
    r"\b(MIT|0?BSD|Apache|OFL|ISC|PSF|Python Software|Unicode|Zlib|Permission is hereby granted"
    r"|Redistribution and use in source and binary)\b"
)
_REPLACEABLE = re.compile(r"\b(LGPL|MPL)")
_INTRODUCTION = """\
tts-tools is under the MIT licence. This program also holds Python and the libraries below,
each unchanged and under its own licence, whose text is in the folder of its name.

Those under the LGPL or MPL are separate files in _internal, which you may replace with your own
versions. Their source is at the address given. That of libheif and libde265, which read HEIC
photos, is named in pi_heif/LICENSES_bundled.txt. The hyphenation dictionaries in
_internal/pyphen/dictionaries are text files, each its own source, with their authors' terms
beside or in them. The text of the GPL 2 is in pyinstaller/, and that of the GPL 3 and LGPL 3 in
python-bidi/.
"""


def _texts(library: metadata.Distribution) -> dict[str, Path]:
    """Its own, or else our notice for a library whose makers left theirs out of the package."""
    own = {place: file for place, file in files_of(library).items() if _TEXT.fullmatch(place)}
    notice = ROOT / "program" / "notices" / f"{library.name}.txt"
    return {"NOTICE.txt": notice} if not own and notice.is_file() else own


def terms(library: metadata.Distribution) -> str:
    """The licence as its makers state it, or else as its text shows it to be."""
    about = library.metadata
    classes = (c for c in about.get_all("Classifier", []) if c.startswith("License"))
    stated = [line for text in about.get_all("License", []) for line in text.splitlines()[:1]]
    stated += [each.rpartition(":: ")[2] for each in classes]
    if named := "; ".join(about.get_all("License-Expression") or stated):
        return named
    text = "".join(file.read_text("utf-8", "replace") for file in _texts(library).values())
    found = _PERMISSIVE.search(text)
    return found[0] if found else "unknown"


def refusals() -> list[str]:
    """A line for each library that a person must look at before it is handed on."""
    return [
        f"{each.name}: its licence ({terms(each)}) is not known to allow this, or has no text."
        for each in libraries()
        if not (_texts(each) and (_PERMISSIVE.search(terms(each)) or _is_replaceable(each)))
    ]


def _is_replaceable(library: metadata.Distribution) -> bool:
    return bool(_REPLACEABLE.search(terms(library)))


def kept_as_source() -> list[str]:
    """The packages whose licence asks that a user can replace them."""
    places = (place for each in libraries() if _is_replaceable(each) for place in files_of(each))
    return sorted({place.partition("/")[0] for place in places if place.endswith("/__init__.py")})


def _carried() -> list[metadata.Distribution]:
    """PyInstaller's start-up code is in the program too, which its licence expressly allows."""
    return [*libraries(), metadata.distribution("pyinstaller")]


def texts() -> dict[str, Path]:
    """By their place in the folder of licences."""
    files = {"tts-tools/LICENSE": ROOT / "LICENSE", "Python/LICENSE.txt": _python_licence()}
    for library in _carried():
        for place, file in _texts(library).items():
            inner = re.sub(r"^[^/]+-info/(licenses/)?", "", place)
            files[f"{library.name}/{inner}"] = file
    return files


def summary() -> str:
    lines = [f"{each.name} {each.version}: {terms(each)}  {_home(each)}" for each in _carried()]
    python = f"Python {sys.version.split()[0]}: PSF-2.0"
    return "\n".join([_INTRODUCTION, EMOJI_NOTICE, "", python, *lines, ""])


def _python_licence() -> Path:
    """Its name and place depend on the system, and on who built Python."""
    folders = Path(sys.base_prefix), Path(re.__file__).parents[1]
    return next(file for folder in folders for file in sorted(folder.glob("LICENSE*.txt")))


def _home(library: metadata.Distribution) -> str:
    about = library.metadata
    links = [*about.get_all("Project-URL", []), *about.get_all("Home-page", [])]
    links.sort(key=lambda link: not re.match("(?i)source|code|repo|home", link))
    return links[0].rpartition(" ")[2] if links else ""
