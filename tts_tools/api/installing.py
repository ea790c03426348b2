"""`build --install`."""

from pathlib import Path

from tts_tools.tts import install as installer
from tts_tools.tts.build import Built


def install(built: Built, tts_dir: str | Path | None = None) -> installer.Installed:
    """Copy a build into Tabletop Simulator's folder, the one that holds `Saves`."""
    return installer.install(built, Path(tts_dir) if tts_dir else None)
