# PyInstaller's recipe, for the code alone. `python -m program` runs it, and adds the data.
import sys
from pathlib import Path

from program import contents, licences

work = Path(workpath).parent
# Empty hooks outrank PyInstaller's own, which would add what `contents` leaves out.
hooks = work / "hooks"
hooks.mkdir(exist_ok=True)
for package in contents.packages():
    (hooks / f"hook-{package}.py").touch()

found = Analysis(
    ["start.py"],
    pathex=[str(contents.ROOT)],
    hookspath=[str(hooks)],
    hiddenimports=contents.modules(),
    binaries=contents.binaries(),
    excludes=contents.strangers(),
    module_collection_mode=dict.fromkeys(licences.kept_as_source(), "py"),
)
icon = str(work / "icon.ico") if sys.platform == "win32" else None
# UPX would save little beside the zip, and virus scanners distrust it.
program = EXE(
    PYZ(found.pure), found.scripts, name="tts-tools", exclude_binaries=True, icon=icon, upx=False
)
# A DLL that its library loads from a folder of its own is not needed at the top as well.
placed = {Path(file).name for file, folder in contents.binaries() if folder.endswith(".libs")}
binaries = [entry for entry in found.binaries if entry[0] not in placed]
COLLECT(program, binaries, found.datas, name="tts-tools", upx=False)
