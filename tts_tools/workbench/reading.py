"""One reading of a game. Its scenes are made only when asked for, so a big game opens at once."""

import io
import secrets
from collections.abc import Iterator
from pathlib import Path

from tts_tools.game.sizes import MM_PER_INCH
from tts_tools.render import Renderer, Scene, Side, draw, measure
from tts_tools.render.assets import Assets
from tts_tools.render.layouts.files import MergedLayer, MergedLayout, read_layout
from tts_tools.workbench.describing import Json

_JPEG_QUALITY = 90


class Reading:
    def __init__(self, renderer: Renderer) -> None:
        self.game, self.renderer = renderer.game, renderer
        self.version = secrets.token_hex(6)
        self.scenes: dict[str, Scene] = {}
        """Those made so far, by key."""
        self._layouts: dict[Path, MergedLayout] = {}

    def scene(self, index: int, side: Side) -> Scene:
        scene = self.renderer.scene(self.game.cards[index], side)
        self.scenes[scene.key] = scene
        return scene

    def look(self, index: int, side: Side) -> Json:
        """What the page needs to ask for a picture, and to know that it has it already."""
        scene = self.scene(index, side)
        size, cut = scene.size, scene.cut
        outline = {"shape": cut.shape, "points": cut.points, "radius": cut.radii[0]}
        return {"key": scene.key, "width": size.width, "height": size.height, "cut": outline}

    def layers(self, index: int, side: Side) -> list[Json]:
        """Groups too, each with the box that the layout gives it."""
        scene = self.scene(index, side)
        # A layer's fill and border are drawn under its name too, and say less about it.
        boxes = sorted(measure(scene).boxes, key=lambda layer: layer.kind != "shape")
        drawn = {layer.name: layer for layer in boxes}
        frames = scene.trace.frames if scene.trace else ()
        written = self._written_boxes(scene)
        groups = {frame.name.rpartition(".")[0] for frame in frames}
        return [
            {
                "name": frame.name,
                "kind": "group" if frame.name in groups else layer.kind if layer else "empty",
                "box": list(frame.box),
                "rotation": frame.rotation,
                "font_size": layer and layer.font_size,
                "around": list(frame.around),
                "around_rotation": frame.around_rotation,
                "written": written.get(frame.name),
            }
            for frame in frames
            for layer in [drawn.get(frame.name)]
        ]

    def layout(self, file: Path) -> MergedLayout:
        if file not in self._layouts:
            self._layouts[file] = read_layout(file, Assets(self.game.folder))
        return self._layouts[file]

    def _written_boxes(self, scene: Scene) -> dict[str, object]:
        def boxes(layers: dict[str, MergedLayer], prefix: str) -> Iterator[tuple[str, object]]:
            for name, layer in layers.items():
                yield prefix + name, layer.keys["box"].value if "box" in layer.keys else None
                yield from boxes(layer.layers, f"{prefix}{name}.")

        return dict(boxes(self.layout(scene.trace.file).layers, "")) if scene.trace else {}


def picture(scene: Scene, width: int, bleed: float = 0) -> bytes:
    """A JPEG whose card is `width` pixels across its shorter side."""
    pixels = scene.size.pixels(width / scene.size.portrait().width * MM_PER_INCH, bleed)
    data = io.BytesIO()
    draw(scene, pixels, bleed).save(data, "JPEG", quality=_JPEG_QUALITY, subsampling=0)
    return data.getvalue()
