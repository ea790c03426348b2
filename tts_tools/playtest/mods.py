"""Plays anyone's save in a lenient double, where only what fails in the game is an error."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tts_tools.base.problems import Problem, ProblemError, error, plural, warning
from tts_tools.base.progress import Progress, no_progress
from tts_tools.game.seats import SEAT_COLORS
from tts_tools.luatools.syntax import syntax_error
from tts_tools.playtest.engine import Engine, chat_lines
from tts_tools.playtest.faults import THE_TABLE, Fault, as_sentence
from tts_tools.playtest.table import hand_zone
from tts_tools.readers.formats.saves import Json, Node, read_nodes

_USUAL_PLAYERS = 2
_TOO_DEEP = "This Lua is nested too deeply to be checked."


@dataclass(frozen=True, slots=True)
class Finding:
    fault: Fault
    seed: int

    def as_json(self) -> dict[str, object]:
        fault = self.fault
        return {
            "object": fault.script,
            "file": fault.file,
            "line": fault.line,
            "message": fault.message,
            "seed": self.seed,
            "move": fault.move or 0,
            "after": fault.after,
        }


@dataclass(frozen=True, slots=True)
class ModPlaytest:
    name: str
    scripts: int
    """How many objects have a script, counting Global and those in containers."""
    players: int
    games: int
    finished: int
    """The games that met no error."""
    moves: int
    findings: tuple[Finding, ...]
    """Each line of a script that failed, once."""
    unmodelled: tuple[str, ...]
    """The parts of the game that the scripts used and the double lacks."""
    stopped_early: bool
    """A script passed a limit, or the scripts together were too busy to be played out."""
    chats: dict[int, tuple[str, ...]]
    """By seed, when a log was asked for."""
    problems: tuple[Problem, ...]

    @property
    def errors(self) -> int:
        return len(self.findings)


def play_mod(
    path: Path,
    moves: int,
    seeds: range,
    players: int | None = None,
    log: bool = False,
    progress: Progress = no_progress,
) -> ModPlaytest:
    """Load the save once for each seed, let it settle, and give the monkey so many moves."""
    nodes = read_nodes(path)
    save = _with_seats(nodes[0].data)
    seated = _seated(save, players, path)
    engine = Engine()
    _, unreadable = engine.send("give", save=save)
    if unreadable:
        raise ProblemError(_stopped(unreadable[0], path))
    errors: dict[object, Finding] = {}
    remarks: dict[object, tuple[str, Finding]] = {}
    chats, made, finished = {}, 0, 0
    for index, seed in enumerate(seeds):
        faults = _load(engine, seed, seated)
        if moves and not any(fault.script == THE_TABLE for fault in faults):
            done, later = engine.send("monkey", moves=moves)
            made, faults = made + sum((done or {}).values()), faults + later
        finished += not faults
        for fault in faults:
            errors.setdefault(_identity(fault), Finding(fault, seed))
        for kind, fault in engine.remarks:
            key = fault.message if kind in ("unmodelled", "unwise") else _identity(fault)
            remarks.setdefault(key, (kind, Finding(fault, seed)))
        if log:
            chats[seed] = chat_lines(engine)
        progress(index + 1, len(seeds))
        if halted := bool(engine.send("world", key="halted")[0]):
            break

    findings = tuple(each for each in errors.values() if each.fault.script != THE_TABLE)
    problems = (
        *_packed_scripts(nodes, path),
        *(_remark(kind, finding, path) for kind, finding in remarks.values()),
        *(_error(finding, len(seated), path) for finding in findings),
        *(_stopped(each.fault, path) for each in errors.values() if each not in findings),
    )
    unmodelled = (each.fault.message for kind, each in remarks.values() if kind == "unmodelled")
    return ModPlaytest(
        name=" ".join(nodes[0].text("SaveName").split())[:80] or path.stem,
        scripts=sum(bool(node.text("LuaScript").strip()) for node in nodes),
        players=len(seated),
        games=index + 1,
        finished=finished,
        moves=made,
        findings=findings,
        unmodelled=tuple(sorted(unmodelled)),
        stopped_early=halted,
        chats=chats,
        problems=problems,
    )


def _identity(fault: Fault) -> object:
    return fault.script, fault.file, fault.line or fault.message


def _load(engine: Engine, seed: int, seated: Sequence[str]) -> list[Fault]:
    """The game promises no order of loading, so a mod is given the one that suits it."""

    def load(*, global_first: bool) -> list[Fault]:
        engine.remarks.clear()
        quirks = {"global_loads_first": global_first}
        how = {"seed": seed, "seated": seated, "quirks": quirks}
        return engine.send("open", lenient=True, settle=True, **how)[1]

    first = load(global_first=True)
    if not first or engine.send("world", key="halted")[0]:
        return first
    second = load(global_first=False)
    if len(second) >= len(first):
        return load(global_first=True)
    lasting = set(map(_identity, second))
    engine.remarks += [
        ("doubtful", replace(fault, message=f"{fault.message} (only if Global loads first)"))
        for fault in first
        if _identity(fault) not in lasting
    ]
    return second


def _hand_colors(save: Json) -> list[str]:
    hands = save.get("Hands")
    listed = hands.get("HandTransforms") if isinstance(hands, dict) else None
    colors = [
        each.get("FogColor") if each.get("Name") == "HandTrigger" else each.get("Color")
        for each in (*save["ObjectStates"], *(listed if isinstance(listed, list) else ()))
        if isinstance(each, dict)
    ]
    return [color for color in SEAT_COLORS if color in colors]


def _with_seats(save: Json) -> Json:
    """A saved object has no hand zones of its own, and lands on a table that has some."""
    objects = [each for each in save["ObjectStates"] if isinstance(each, dict)]
    if not _hand_colors(save):
        objects += [hand_zone(color, index) for index, color in enumerate(SEAT_COLORS)]
    return save | {"ObjectStates": objects}


def _seated(save: Json, players: int | None, path: Path) -> list[str]:
    seats = _hand_colors(save)
    if players and players > len(seats):
        message = (
            f"This table has {plural(len(seats), 'seat')}, too few for {players} players. "
            "Lower --players."
        )
        raise ProblemError(error("too-many-players", message, path))
    return seats[: players or _USUAL_PLAYERS]


def _packed_scripts(nodes: Sequence[Node], path: Path) -> Iterable[Problem]:
    """A script in a bag or in another state may never be started by the monkey."""
    packed = {node.text("LuaScript"): node for node in nodes if node.parent and node.parent.parent}
    for source, node in packed.items():
        try:
            fault = syntax_error(source)
        except RecursionError:
            yield warning("lua-unchecked", f"{node.path}: {_TOO_DEEP}", path)
            continue
        if fault:
            message = f"{node.path}, line {fault[0]}: This will fail once it is out: {fault[1]}."
            yield warning("lua-syntax", message, path)


def _place(fault: Fault) -> str:
    parts = (fault.script, fault.file, f"line {fault.line}" if fault.line else None)
    return ", ".join(filter(None, parts))


def _error(finding: Finding, players: int, path: Path) -> Problem:
    fault = finding.fault
    when = f"at move {fault.move} ({fault.after})" if fault.move else "while loading"
    flags = f"--seed {finding.seed} --moves {fault.move or 0}"
    flags += f" --players {players}" if players > _USUAL_PLAYERS or players == 1 else ""
    message = f"{_place(fault)}: {as_sentence(fault.message)} Seen {when}. Repeat it with {flags}"
    return error("script-error", message, path)


def _remark(kind: str, finding: Finding, path: Path) -> Problem:
    fault = finding.fault
    if kind == "unmodelled":
        text = f"Not modelled: {fault.message}. Try this part in the game."
    elif kind == "halted":
        text = "The scripts do too much work to be played out, so the playtest stopped early."
    else:
        text = as_sentence(fault.message)
    return warning(f"script-{kind}", f"{_place(fault)}: {text}", path)


def _stopped(fault: Fault, path: Path) -> Problem:
    message = (
        f"The playtest stopped early, and no script is to blame ({fault.message}). If the game "
        "loads this save, please report it."
    )
    return error("playtest-stopped", message, path)
