# PyInstaller's recipe. `python -m program` runs it.
import os
import sys

from program import contents, licences

found = Analysis(
    ["start.py"],
    pathex=[str(contents.ROOT)],
    hiddenimports=contents.modules(),
    datas=list(contents.data()),
    excludes=contents.strangers(),
    module_collection_mode=dict.fromkeys(licences.kept_as_source(), "py"),
)


def wanted(entries):
    return [entry for entry in entries if not contents.is_left_out(entry[0])]


code = [m for m in found.pure if not contents.is_left_out(m[0].replace(".", "/") + ".py")]
icon = os.path.join(workpath, os.pardir, "icon.ico") if sys.platform == "win32" else None
# UPX would save little beside the zip, and virus scanners distrust it.
program = EXE(
    PYZ(code), found.scripts, name="tts-tools", exclude_binaries=True, icon=icon, upx=False
)
COLLECT(program, wanted(found.binaries), wanted(found.datas), name="tts-tools", upx=False)
