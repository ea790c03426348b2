"""Draws SVG files, after cutting every link by which one could read another file."""

import io
import math
import re
from dataclasses import dataclass, replace
from xml.etree import ElementTree

from PIL import Image

from tts_tools.base.problems import Problem, ProblemError, error, warning
from tts_tools.render.fonts import DEFAULT_FAMILY, Family
from tts_tools.render.paint.failures import content_of, unreadable
from tts_tools.render.paint.memory_cache import Store
from tts_tools.render.paint.svg_objects import keep_only, local_name
from tts_tools.render.paint.svg_process import SvgDrawingError, SvgProcess
from tts_tools.render.paint.svg_text import left_out, ready_text
from tts_tools.render.scene import Asset, Box
from tts_tools.render.svg_asset import SvgAsset

MAX_SVG_BYTES = 20_000_000
TRIAL_SECONDS = 4
DRAWING_SECONDS = 60

_SVG = "http://www.w3.org/2000/svg"
_DEEPEST = 100
_MOST_ELEMENTS = 200_000
_HARMLESS_LINK = re.compile(r"#|data:image/(png|jpe?g|gif|webp);base64,")
_LENGTH = re.compile(r"\s*(\d*\.?\d+(?:e[+-]?\d{1,2})?)\s*(px|pt|pc|mm|cm|in|)\s*")
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_COSTLY = ("filter", "mask", "pattern", "marker", "dasharray")
"""Without these, a drawing's cost hardly depends on its size, and a tiny trial will do."""
_TRIAL_PIXELS, _TINY_TRIAL_PIXELS = 400, 16
_SEARCH_PIXELS = 600

_resvg = SvgProcess()
_parsed: "Store[Svg]" = Store(48)


@dataclass(frozen=True, slots=True)
class Svg:
    inside: str
    """The drawing, to go inside an `svg` element that crops and scales it."""
    shown: Box
    """The part to show, measured from the corner of its viewBox."""
    fonts: list[Family]
    may_be_costly: bool
    problems: tuple[Problem, ...]

    @property
    def size(self) -> tuple[float, float]:
        return self.shown.width, self.shown.height


def try_svg(asset: Asset) -> Svg:
    """Reads it, and draws it small within a time limit. Raises `PictureError`."""
    svg = _read(asset)
    scale = (_TRIAL_PIXELS if svg.may_be_costly else _TINY_TRIAL_PIXELS) / max(svg.size)
    width, height = (math.ceil(side * scale) for side in svg.size)
    _as_png(asset, svg, (width, height), (0, 0, 1, 1), TRIAL_SECONDS)
    return svg


def draw_svg(asset: Asset, size: tuple[int, int], part: tuple[float, ...]) -> Image.Image:
    """`part` is left, top, right and bottom, as shares of the whole. Raises `PictureError`."""
    png = _as_png(asset, _read(asset), size, part, DRAWING_SECONDS)
    return Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGBA")


def _read(asset: Asset) -> Svg:
    if svg := _parsed.get(asset):
        return svg
    svg = _parse(asset, content_of(asset))
    return _parsed.put(asset, svg, len(svg.inside))


def _parse(asset: Asset, content: bytes) -> Svg:
    if len(content) > MAX_SVG_BYTES:
        limit = MAX_SVG_BYTES // 10**6
        raise unreadable(asset, f"is over the limit of {limit} MB for SVG. Save it as PNG.")
    try:
        root = ElementTree.fromstring(content.lstrip())
    except (ElementTree.ParseError, ValueError, LookupError) as failure:
        raise unreadable(asset, f"is not valid SVG ({failure}). Export it again.") from None
    view = _view(root)
    if local_name(root.tag) != "svg" or view is None:
        raise unreadable(asset, "is not an SVG with a viewBox, or a width and a height. Add one.")
    if _expanded_size(root) > _MOST_ELEMENTS:
        most = f"{_MOST_ELEMENTS:,} elements, nested {_DEEPEST} deep"
        raise unreadable(asset, f"is over the limit of {most}. Save it as PNG.")
    message = f'"{asset.label}" links to another file, which is left out. Embed it in the SVG.'
    problems = [warning("svg-link", message)] if _cut_links(root) else []
    part, own = (asset.part, asset.fonts) if isinstance(asset, SvgAsset) else ("", ())
    try:
        if part:
            keep_only(root, part)
    except LookupError as failure:
        raise unreadable(asset, str(failure)) from None
    if root.tag == "svg":
        root.set("xmlns", _SVG)
    fonts, faults = ready_text(root, asset.label, own)
    problems += [*faults, *left_out(root, asset.label)]
    x, y, width, height = view
    # The drawing keeps its own viewBox, which its percentages refer to.
    root.attrib |= {"x": "0", "y": "0", "width": str(width), "height": str(height)}
    root.attrib |= {"viewBox": f"{x} {y} {width} {height}", "overflow": "visible"}
    inside = ElementTree.tostring(root, "unicode")
    may_be_costly = any(map(inside.lower().__contains__, _COSTLY))
    svg = Svg(inside, Box(0, 0, width, height), fonts, may_be_costly, tuple(problems))
    return _cropped(asset, svg) if part else svg


def _cropped(asset: Asset, svg: Svg) -> Svg:
    """Cut down to what is drawn, which may lie beside the page. Each look is a closer one."""
    svg = replace(svg, shown=svg.shown.inset(-svg.shown.width, -svg.shown.height))
    for _ in range(3):
        png = _as_png(asset, svg, (_SEARCH_PIXELS,) * 2, (0, 0, 1, 1), TRIAL_SECONDS)
        if not (ink := Image.open(io.BytesIO(png), formats=["PNG"]).getbbox()):
            raise unreadable(asset, "shows nothing on or near its page. Name another object.")
        x, y, width, height = svg.shown
        left, top, right, bottom = (side / _SEARCH_PIXELS for side in ink)
        found = Box(
            x + left * width, y + top * height, (right - left) * width, (bottom - top) * height
        )
        svg = replace(svg, shown=found)
    return svg


def _as_png(
    asset: Asset, svg: Svg, size: tuple[int, int], part: tuple[float, ...], seconds: float
) -> bytes:
    left, top, right, bottom = part
    across, down, wide, tall = svg.shown
    crop = across + left * wide, down + top * tall, (right - left) * wide, (bottom - top) * tall
    view = " ".join(map(str, crop))
    source = (
        f'<svg xmlns="{_SVG}" width="{size[0]}" height="{size[1]}" viewBox="{view}" '
        f'preserveAspectRatio="none">{svg.inside}</svg>'
    )
    fonts = [str(file.path) for family in svg.fonts for file in family.files]
    try:
        return _resvg.png(source, DEFAULT_FAMILY, fonts, seconds)
    except ChildProcessError:
        message = (
            "The process that draws SVG pictures could not start. Close other programs and try "
            "again; if that fails too, reinstall tts-tools."
        )
        raise ProblemError(error("picture-not-drawn", message)) from None
    except SvgDrawingError as failure:
        advice = "Save it as PNG, or take out its filters and patterns."
        raise unreadable(asset, f"{failure}. {advice}") from None


def _cut_links(root: ElementTree.Element) -> bool:
    """Whether any link that would have shown something was cut."""
    cut = False
    for node in root.iter():
        for name in [name for name in node.attrib if local_name(name) == "href"]:
            if not _HARMLESS_LINK.match(node.attrib[name]) or _is_a_disguised_path(node, name):
                del node.attrib[name]
                cut |= local_name(node.tag) != "a"
    return cut


def _is_a_disguised_path(node: ElementTree.Element, name: str) -> bool:
    """To a picture element, `#/../file.png` is a path, and so is a malformed data address."""
    link = node.attrib[name]
    if link.startswith("#"):
        return local_name(node.tag) == "image" or bool(re.search(r"[/\\]", link))
    return "." in link or "\\" in link


def _expanded_size(root: ElementTree.Element) -> float:
    """How many elements there are once every `use` is a copy. Endless if they nest too deep."""
    by_link = {f"#{node.get('id')}": node for node in reversed(list(root.iter()))}
    sizes: dict[ElementTree.Element, float] = {}

    def size(node: ElementTree.Element, depth: int) -> float:
        if node not in sizes and depth < _DEEPEST:
            sizes[node] = math.inf
            keys = node.attrib if local_name(node.tag) == "use" else ()
            links = [node.attrib[key] for key in keys if local_name(key) == "href"]
            inner = [*node, *(by_link[link] for link in links if link in by_link)]
            sizes[node] = 1 + sum([size(child, depth + 1) for child in inner])
        return sizes.get(node, math.inf)

    return size(root, 0)


def _view(root: ElementTree.Element) -> tuple[float, float, float, float] | None:
    try:
        x, y, width, height = map(float, root.get("viewBox", "").replace(",", " ").split())
    except ValueError:
        sides = [_LENGTH.fullmatch(root.get(side, "")) for side in ("width", "height")]
        x = y = 0
        width, height = (float(side[1]) * _PIXELS[side[2]] if side else 0 for side in sides)
    return (x, y, width, height) if 1e-3 < width < 1e7 and 1e-3 < height < 1e7 else None
