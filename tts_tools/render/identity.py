"""Hashes that say whether two pictures come out the same: of a scene, and of what draws it."""

import hashlib

import msgspec

from tts_tools.game.sizes import CardSize
from tts_tools.render.code_digest import drawing_code
from tts_tools.render.fonts import FontStack
from tts_tools.render.scene import CUTS, Asset, Layer, Outline, Scene, Text


def scene_key(size: CardSize, layers: tuple[Layer, ...], cut: Outline) -> str:
    """Changes with anything that could change a pixel or a problem."""
    texts = (layer.content for layer in layers if isinstance(layer.content, Text))
    hyphens = next((text.fonts.hyphenation for text in texts), "").encode()
    content = scene_bytes(size, layers) + _cut_bytes(cut) + hyphens
    return hashlib.sha256(drawing_code() + content).hexdigest()


def design_key(scene: Scene) -> str:
    """Changes with what is on the card, but not with its layers' names or the tool's version."""
    layers = tuple(msgspec.structs.replace(layer, name="") for layer in scene.layers)
    return hashlib.sha256(scene_bytes(scene.size, layers) + _cut_bytes(scene.cut)).hexdigest()


def scene_bytes(size: CardSize, layers: tuple[Layer, ...]) -> bytes:
    return _ENCODER.encode((float(size.width), float(size.height), layers))


def _cut_bytes(cut: Outline) -> bytes:
    """Nothing for a card's, which is how print histories and packages have their keys."""
    return b"" if cut == CUTS["rounded"] else _ENCODER.encode(cut)


def _identity(part: Asset | FontStack) -> str:
    """A picture that failed today may open tomorrow, so its stand-in has another key."""
    if isinstance(part, FontStack):
        return part.identity
    from tts_tools.render.paint.inspection import is_drawable

    return part.identity if is_drawable(part) else f"stand-in for {part.identity}"


_ENCODER = msgspec.msgpack.Encoder(enc_hook=_identity)
