"""One function for each command. The command line is a client of these, as a script may be.

Nothing here prints or exits. A function's module is imported when it is first asked for, so that
no command waits for another's libraries.
"""

import importlib
from typing import TYPE_CHECKING

_MODULES = {
    "load": "loading",
    "cards": "loading",
    "new": "starting",
    "validate": "validating",
    "validate_decks": "validating",
    "build": "building",
    "install": "installing",
    "push": "pushing",
    "update": "updating",
    "preview": "previewing",
    "edit": "previewing",
    "print_cards": "printing",
    "export": "exporting",
    "translate": "translating",
    "playtest": "playtesting",
    "playtest_save": "playtesting",
    "check": "checking",
    "upload": "uploading",
    "upload_to_gamecrafter": "uploading",
    "adopt": "adopting",
    "package": "packaging",
    "self_test": "self_testing",
}
__all__ = [
    "adopt",
    "build",
    "cards",
    "check",
    "edit",
    "export",
    "install",
    "load",
    "new",
    "package",
    "playtest",
    "playtest_save",
    "preview",
    "print_cards",
    "push",
    "self_test",
    "translate",
    "update",
    "upload",
    "upload_to_gamecrafter",
    "validate",
    "validate_decks",
]

if TYPE_CHECKING:
    from tts_tools.api.adopting import adopt
    from tts_tools.api.building import build
    from tts_tools.api.checking import check
    from tts_tools.api.exporting import export
    from tts_tools.api.installing import install
    from tts_tools.api.loading import cards, load
    from tts_tools.api.packaging import package
    from tts_tools.api.playtesting import playtest, playtest_save
    from tts_tools.api.previewing import edit, preview
    from tts_tools.api.printing import print_cards
    from tts_tools.api.pushing import push
    from tts_tools.api.self_testing import self_test
    from tts_tools.api.starting import new
    from tts_tools.api.translating import translate
    from tts_tools.api.updating import update
    from tts_tools.api.uploading import upload, upload_to_gamecrafter
    from tts_tools.api.validating import validate, validate_decks
else:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)
