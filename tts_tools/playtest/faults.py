"""What goes wrong in the double: a script fails, or a player tries the impossible."""

import re
from dataclasses import dataclass

THE_TABLE = "the table"
"""The `script` of a fault that is no script's."""
_PLAIN_START = re.compile(r"^(the|this|attempt|there|bad|an?|no|two|nobody|what|more|expected)\b")


@dataclass(frozen=True, slots=True)
class Fault:
    """An error in a script. `file` is None for Lua that was not bundled from files."""

    message: str
    script: str
    file: str | None = None
    line: int | None = None
    move: int | None = None
    """How many moves a monkey or the bots had made."""
    after: str | None = None
    """The monkey's last move, in anyone's mod."""

    def __str__(self) -> str:
        place = (self.file or self.script) + (f":{self.line}" if self.line else "")
        return f"{place}: {self.message}"


def as_sentence(message: str) -> str:
    """A fault's message. One that starts with a name from the script keeps its case."""
    text = _PLAIN_START.sub(lambda word: word[0].capitalize(), message)
    return text if text.endswith((".", "?", "!")) else f"{text}."


class ImpossibleActionError(LookupError):
    """No player could do this: the button is not there, the object is gone or locked."""
