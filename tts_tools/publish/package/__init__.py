"""The Workshop bundle: a mod that has passed every check, and all that its upload asks for."""

import zipfile
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from tts_tools import playtest
from tts_tools.base.file_names import safe_name
from tts_tools.base.output import Output
from tts_tools.base.problems import Problem, ProblemError, has_errors
from tts_tools.base.progress import Progress, no_progress
from tts_tools.compile import Compiled
from tts_tools.game.model import Game
from tts_tools.game.ownership import GameOutput
from tts_tools.press.printing import Printed, PrintJob, print_game
from tts_tools.publish.changes import snapshots
from tts_tools.publish.changes.release import PACKAGES, Release
from tts_tools.publish.check import Checker
from tts_tools.publish.package import change_pictures, mod_files, own_table, pictures, texts
from tts_tools.publish.shown_cells import shown_cells
from tts_tools.tts.build import BuildOptions, Built
from tts_tools.tts.scratch_build import scratch_build

FOLDER = "workshop"
_STEPS = "HOW-TO-UPLOAD.txt"
_PLAYTEST_GAMES = 2
_NO_PICTURE = ("missing-art", "bad-picture", "svg-link")


@dataclass(frozen=True, slots=True)
class PackageOptions:
    base_url: str | None = None
    allow_illegal: bool = False
    allow_missing_pictures: bool = False
    keep_tooltips: bool = False
    online: bool = False
    since: Path | None = None
    """An earlier package's zip to list the changes from, instead of the last package's."""
    jobs: int | None = 1
    save: Path | None = None
    """A table that was arranged by hand, to be the mod in place of the build's."""
    by_name: bool = False


@dataclass(frozen=True, slots=True)
class Packaged:
    zip: Path
    folder: Path
    """The zip's contents, unpacked."""
    steps: Path
    files: tuple[Path, ...]
    to_upload: tuple[Path, ...]
    """The images that only this computer can see."""
    problems: tuple[Problem, ...]
    """Warnings."""
    title: str = ""


def package_game(
    compiled: Compiled, output_root: Path, options: PackageOptions, progress: Progress = no_progress
) -> Packaged:
    """Write under `output_root/<game>/`. On any error, raise them all and keep the last package."""
    game, renderer = compiled.game, compiled.renderer
    if options.since:
        snapshots.read_package(options.since)  # A wrong file is refused before the long work.
    problems = _passed(options, compiled.faults, _deck_problems(compiled, options))
    folder = game.results_folder(output_root).absolute()
    home = folder / FOLDER
    building = BuildOptions(options.base_url, options.jobs)
    with scratch_build(compiled, output_root, building, progress) as built:
        checked = _check(built, options.online, progress)
        problems = _passed(options, problems, built.problems, checked)
        problems = _passed(options, problems, _play(built))
        printed = _print(built, options.jobs, progress)
        problems = _passed(options, problems, printed.problems)

        shown = shown_cells(renderer)
        without_tooltip = [] if options.keep_tooltips else mod_files.with_unshown_text(game, shown)
        own: dict[str, bytes] = {}
        local_images = list(built.local_images)
        if options.save:
            checker = Checker(online=options.online)
            table = own_table.renewed(
                built, options.save, home, without_tooltip, checker, by_name=options.by_name
            )
            own, local_images = table.files, table.local_images
            problems = _passed(options, problems, table.problems)
        release = Release(renderer, shown, folder, PACKAGES, options.since)
        used = texts.used_by(renderer)
        description = texts.description(built, used)
        problems += mod_files.tooltip_problems(game, without_tooltip)
        problems += texts.page_problems(game, description)
        contents: dict[str, Path | bytes] = {
            **dict(mod_files.contents(built, home, without_tooltip)),
            **{f"print-and-play/{file.name}": file for file in printed.files},
            **dict(pictures.draw_all(renderer, game, built.table_picture)),
            **dict(texts.licences(used)),
            **dict(change_pictures.draw_pairs(game, release)),
            snapshots.FILE: snapshots.encode(release.now),
            "changes.txt": release.notes.as_bbcode().encode(),
            "changes.md": release.notes.as_markdown().encode(),
            "description.txt": description.encode(),
            "credits.txt": texts.credits(game, used).encode(),
            _STEPS: texts.steps(built, local_images, is_own_table=bool(own)).encode(),
            **{mod_files.image_name(image): image for image in local_images},
            **own,
        }
        if own:
            del contents["gallery/table.jpg"]
            for name in mod_files.unworn_images(built, contents):
                del contents[name]
        with GameOutput(game, folder, "package") as output:
            files = _write(game, output, contents)
    release.remember()
    local = tuple(home / mod_files.image_name(image) for image in local_images)
    problems += [*release.problems, *output.problems]
    return Packaged(files[0], home, home / _STEPS, files, local, tuple(problems), game.title)


def _passed(options: PackageOptions, *found: Iterable[Problem]) -> list[Problem]:
    """The warnings, each once. With an error among them, all are raised."""
    problems = list(dict.fromkeys(_for_publishing(p, options) for each in found for p in each))
    if has_errors(problems):
        raise ProblemError(*problems)
    return problems


def _for_publishing(problem: Problem, options: PackageOptions) -> Problem:
    """A stand-in for a picture will do for a test, but not for players."""
    is_stand_in = problem.level == "warning" and problem.code in _NO_PICTURE
    if not is_stand_in or options.allow_missing_pictures:
        return problem
    message = f"{problem.message} (--allow-missing-pictures packages it anyway.)"
    return replace(problem, level="error", message=message)


def _deck_problems(compiled: Compiled, options: PackageOptions) -> list[Problem]:
    """With `allow_illegal` the build still warns of them."""
    if options.allow_illegal:
        return []
    return [
        replace(problem, message=f"{problem.message} (--allow-illegal packages it anyway.)")
        for problem in compiled.broken_rules
    ]


def _check(built: Built, online: bool, progress: Progress) -> Iterator[Problem]:
    checker = Checker(online=online)
    for name, file in mod_files.json_files(built).items():
        for problem in checker.check(file, progress).problems:
            # Local images are expected here, and the steps say what to do about them.
            # The save wears every image, so the others' warnings would only repeat its own.
            if problem.level == "error" or (file == built.save and problem.code != "local-path"):
                yield replace(problem, message=f'In "{name}": {problem.message}', file=None)


def _play(built: Built) -> Iterator[Problem]:
    for problem in playtest.play(built.save, built.compiled, _PLAYTEST_GAMES).problems:
        yield replace(problem, message=f"In `tts-tools playtest`: {problem.message}")


def _print(built: Built, jobs: int | None, progress: Progress) -> Printed:
    """Beside the scratch build, so that the designer's own prints stay as they are."""
    # Not this computer's usual paper, so that the zip is the same everywhere.
    job = PrintJob(jobs=jobs, usual_paper="a4")
    scratch_root = built.folder.parents[len(built.game.subfolders)]
    return print_game(built.compiled, scratch_root, job, progress)


def _write(game: Game, output: Output, contents: Mapping[str, Path | bytes]) -> tuple[Path, ...]:
    """The zip, and then its contents. It has no date, owner or system, to be reproducible."""
    version = safe_name(game.settings.version, "")
    archive = "-".join(filter(None, (game.file_stem, version, "workshop.zip")))
    files = [output.root / archive]
    with zipfile.ZipFile(output.stage(archive), "w") as zipped:
        for name, source in sorted(contents.items()):
            data = source.read_bytes() if isinstance(source, Path) else source
            files.append(output.write(f"{FOLDER}/{name}", data))
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            is_packed = name.endswith((".jpg", ".png", ".pdf"))
            zipped.writestr(entry, data, zipfile.ZIP_STORED if is_packed else zipfile.ZIP_DEFLATED)
    return tuple(files)
