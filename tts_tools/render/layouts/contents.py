"""Turns one layer's keys into what it shows."""

from typing import Any

from msgspec.structs import replace

from tts_tools.base.problems import Problem, warning
from tts_tools.game.colors import BLACK
from tts_tools.render.assets import MissingAssetError, looks_like_a_picture
from tts_tools.render.auto.subjects import subject_of
from tts_tools.render.emoji import emoji_picture
from tts_tools.render.icons import icon_glyph
from tts_tools.render.layouts.compiling import LayerPlan, Layout
from tts_tools.render.layouts.resources import Resources
from tts_tools.render.scene import (
    Asset,
    Box,
    Content,
    Fill,
    Icon,
    Outline,
    Picture,
    Qr,
    Scenery,
    Shadow,
    Shape,
    Span,
    Stroke,
    Subject,
    Symbol,
    Text,
)
from tts_tools.render.text import markup
from tts_tools.render.text.direction import starts_at_the_right

MAX_TEXT = 5000
_QR_INK = Fill.plain((0, 0, 0, 255))


class Contents:
    """`keys` are the layer's parsed values, and `scale` multiplies its lengths."""

    def __init__(
        self,
        plan: LayerPlan,
        keys: dict[str, Any],
        layout: Layout,
        resources: Resources,
        scale: float,
    ) -> None:
        self._plan, self._keys, self._layout = plan, keys, layout
        self._resources, self._scale = resources, scale
        self.problems: list[Problem] = []

    def padded(self, box: Box) -> Box:
        sides, ends = self._keys["padding"]
        return box.inset(sides * self._scale, ends * self._scale)

    def parts(self, box: Box) -> list[tuple[Box, Content, Shadow | None]]:
        """The shape, what is on it and its border, bottom first. The lowest casts the shadow."""
        outline, fill = self._outline(box), self._fill("fill")
        border = self._stroke("border", "border_width")
        parts: list[tuple[Box, Content | None]]
        if self._plan.kind == "image":
            parts = [(box, Shape(outline, fill) if fill else None)]
            parts += [(self.padded(box), self._picture(outline))]
            parts += [(box, Shape(outline, None, border) if border else None)]
        else:
            parts = [(box, Shape(outline, fill, border) if fill or border else None)]
            make = {"text": self._text, "icon": self._icon, "qr": self._qr}.get(self._plan.kind)
            parts += [(self.padded(box), make and make())]
        # Text with no room is kept, so that measuring reports it.
        shown = [
            (area, content)
            for area, content in parts
            if content and (isinstance(content, Text) or min(area.width, area.height) > 0)
        ]
        return [(*part, None if index else self._shadow()) for index, part in enumerate(shown)]

    def _outline(self, box: Box) -> Outline:
        scale, width, height = self._scale, box.width or 1, box.height or 1
        points = tuple(
            (round(x * scale / width + across, 6), round(y * scale / height + down, 6))
            for (x, across), (y, down) in self._keys["points"]
        )
        radii = tuple(radius * scale for radius in self._keys["radius"])
        return Outline("polygon" if points else self._keys["shape"], points, radii)

    def _fill(self, key: str) -> Fill | None:
        stops = self._keys[key]
        if not any(color[3] for _, color in stops):
            return None
        return Fill(stops, self._keys["gradient"]) if len(stops) > 1 else Fill.plain(stops[0][1])

    def _stroke(self, color_key: str, width_key: str) -> Stroke | None:
        fill, width = self._fill(color_key), self._keys[width_key] * self._scale
        return Stroke(fill, width) if fill and width else None

    def _shadow(self) -> Shadow | None:
        shadow: Shadow | None = self._keys["shadow"]
        if shadow is None:
            return None
        offset = shadow.offset[0] * self._scale, shadow.offset[1] * self._scale
        return Shadow(shadow.color, shadow.blur * self._scale, offset)

    def _text(self) -> Text | None:
        keys = self._keys
        spans = self._spans(keys["text"] or "")
        if not any(span.text.strip() for span in spans):
            return None
        align = keys["align"]
        if align is None:
            align = int(starts_at_the_right("".join(span.text for span in spans)))
        return Text(
            tuple(spans),
            self._resources.fonts.stack(keys["font"]),
            self._fill("color") or Fill.plain((0, 0, 0, 0)),
            keys["font_size"] * self._scale,
            keys["min_font_size"] * min(self._scale, 1),
            round(max(keys["weight"], 700 * keys["bold"])),
            align,
            keys["valign"],
            keys["wrap"],
            keys["line_height"],
            keys["paragraph_gap"],
            keys["letter_spacing"],
            self._stroke("outline", "outline_width"),
        )

    def _spans(self, text: str) -> list[Span]:
        keys = self._keys
        if len(text) > MAX_TEXT:
            message = (
                f'The text of layer "{self._plan.name}" has {len(text):,} characters, and is cut '
                f"at the limit of {MAX_TEXT:,}. Shorten it."
            )
            self.problems.append(warning("text-overflow", message))
            text = text[:MAX_TEXT]
        if keys["markup"]:
            ink = keys["color"][0][1] if keys["color"] else BLACK
            spans = markup.typeset_apostrophes(markup.parse(text, self._symbol, ink))
        else:
            spans = [Span(markup.clean(text, soft_hyphens=True))]
        if keys["keywords"] and self._layout.keywords:
            spans = self._layout.keywords.apply(spans)
        if keys["uppercase"]:
            spans = [replace(span, text=span.text.upper()) for span in spans]
        if keys["italic"]:
            spans = [replace(span, italic=not span.italic) for span in spans]
        return spans

    def _symbol(self, name: str) -> Symbol | None:
        symbol = self._resources.symbol(name, self._layout.symbols)
        if symbol is None:
            message = self._resources.no_such_icon(name, self._layout.symbols)
            self.problems.append(warning("unknown-icon", message))
        return symbol

    def _icon(self) -> Icon | None:
        symbol = self._keys["icon"] and self._symbol(self._keys["icon"])
        fill = self._fill("color") or Fill.plain((0, 0, 0, 0))
        return Icon(symbol, fill, self._stroke("outline", "outline_width")) if symbol else None

    def _qr(self) -> Qr | None:
        data, level = self._keys["qr"], self._keys["error_correction"][0].upper()
        ink, on_white = self._fill("color") or _QR_INK, not self._fill("fill")
        return Qr(markup.clean(data), ink, level, on_white) if data else None

    def _picture(self, outline: Outline) -> Content | None:
        keys, color = self._keys, self._fill("color")
        typed, seed = keys["image"], markup.clean(keys["scenery"])
        scenery = Scenery(seed, color.color if color else None, "", outline) if seed else None
        # With scenery to stand on, a cell may name an icon instead of a picture.
        icon = typed if scenery and typed and _is_icon(typed) else ""
        asset = self._asset("image", quietly=bool(icon))
        if scenery and (asset is None or self._names_subject):
            scenery = replace(scenery, subject=self._subject(seed, icon, covered=bool(asset)))
            if asset is None:
                return scenery
        if asset is None:
            return Icon(Symbol(icon_glyph("image-off-outline")), _PLACEHOLDER) if typed else None
        return Picture(
            asset,
            outline,
            keys["fit"],
            keys["focus"],
            keys["zoom"],
            self._asset("mask"),
            keys["bleed"],
            None if scenery else color,
            scenery,
        )

    @property
    def _names_subject(self) -> bool:
        """Even if it comes out blank, which asks for initials."""
        return self._keys["subject"] is not None or "subject" in self._plan.varying

    def _subject(self, seed: str, icon: str, covered: bool) -> Subject:
        keys = self._keys
        bare = Subject(ground=keys["ground"], place=keys["subject_place"])
        if covered:
            return bare
        name = keys["subject"] if self._names_subject else icon or subject_of(seed, "en")
        name = (name or "").strip()
        if emoji := not name.isascii() and emoji_picture(name):
            return replace(bare, picture=emoji, toned=True)
        if looks_like_a_picture(name):
            return replace(bare, picture=self._asset("subject"))
        symbol = self._symbol(name) if name else None
        return replace(bare, glyph=symbol.glyph, picture=symbol.picture) if symbol else bare

    def _asset(self, key: str, quietly: bool = False) -> Asset | None:
        try:
            return self._resources.picture(self._keys[key]) if self._keys[key] else None
        except MissingAssetError as failure:
            # A path that is written in the layout was reported there, once.
            if key in self._plan.varying and not quietly:
                self.problems.append(warning("missing-art", str(failure)))
            return None


def _is_icon(typed: str) -> bool:
    if looks_like_a_picture(typed):
        return False
    return bool(icon_glyph(typed) if typed.isascii() else emoji_picture(typed))


_PLACEHOLDER = Fill.plain((128, 128, 128, 110))
