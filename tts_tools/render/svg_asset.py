"""An SVG file together with what else decides how it is drawn."""

from tts_tools.base.digests import digest
from tts_tools.render.fonts import Family
from tts_tools.render.scene import Asset


class SvgAsset(Asset):
    """`part` is the id of the one object to show, and `fonts` are the game's own."""

    __slots__ = ("fonts", "part")

    def __init__(self, file: Asset, part: str, fonts: tuple[Family, ...]) -> None:
        choices = "\n".join([part, *(family.identity for family in fonts)])
        label = f"{file.label}#{part}" if part else file.label
        super().__init__(file.path, f"{file.identity} {digest(choices.encode())}", label)
        self.part, self.fonts = part, fonts
