"""What some tests need, and not every computer has."""

import os
import sys

import pytest

from tts_tools.render import fonts

needs_cjk = pytest.mark.skipif(not fonts.cjk_family(), reason="the cjk extra is not installed")


def link(path, target):
    """A symbolic link or, for a folder on Windows, a junction."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.is_file():
        path.unlink()
    try:
        if sys.platform == "win32" and target.is_dir():
            import _winapi

            _winapi.CreateJunction(str(target), str(path))
        else:
            path.symlink_to(target)
    except OSError:
        pytest.skip("this system does not let the user make links")
    if not os.path.lexists(path):
        pytest.skip("this system only pretends to make links")
