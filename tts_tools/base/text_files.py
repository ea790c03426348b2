"""Reads any text file of a user's."""

from pathlib import Path

from tts_tools.base.files import file_problem
from tts_tools.base.problems import ProblemError, error
from tts_tools.base.text import Decoded, NotTextError, decode

MB = 1_000_000
MAX_TEXT_BYTES = 20 * MB


def read_text(path: Path) -> str:
    """The file's text in whatever encoding it has, with line feeds. Raises `ProblemError`."""
    return read_decoded(path).text


def read_decoded(path: Path, limit: int = MAX_TEXT_BYTES, kind: str = "a text file") -> Decoded:
    try:
        if not path.is_file():
            cause = "This is not a file." if path.exists() else "There is no such file."
            raise ProblemError(error("missing-file", f"{cause} Check the path.", path))
        check_size(path.stat().st_size, limit, kind, path)
        decoded = decode(path.read_bytes())
    except OSError as failure:
        raise ProblemError(file_problem(failure, path)) from None
    except NotTextError as failure:
        raise ProblemError(error("not-text", f"{failure} Save it as plain text.", path)) from None
    if decoded.text.startswith("{\\rtf"):
        raise ProblemError(error("not-text", "This is rich text. Save it as plain text.", path))
    return decoded


def check_size(size: int, limit: int, kind: str, file: Path | str) -> None:
    if size > limit:
        message = (
            f"This is {size / MB:,.1f} MB, and the limit for {kind} is {limit // MB} MB. "
            "Check that it is the right file, or keep only the cards in it."
        )
        raise ProblemError(error("too-large", message, file))
