"""A layout file, as typed structs. Lengths are in its `units`, and font sizes are points.

Wherever a key takes text, the text may hold `{{ expressions }}` over the card's cells.
"""

from typing import Annotated, Literal

from tts_tools.game.settings.base import Settings, about

Number = float | str
Listed = tuple[Number | tuple[Number, ...], ...]
Paint = str | tuple[str, ...]
Size = str | tuple[float, float]
Anchor = Literal[
    "top-left",
    "top-right",
    "bottom-left",
    "bottom-right",
    "top",
    "bottom",
    "left",
    "right",
    "center",
]


class ShadowSpec(Settings, frozen=True, kw_only=True):
    """A soft shadow, or with no offset and a bright colour, a glow."""

    color: Annotated[str, about("The shadow's colour.")] = "black opacity 50%"
    blur: Annotated[Number, about("How far it spreads.")] = 0.6
    offset: Annotated[tuple[Number, Number], about("How far right and down it falls.")] = (0, 0.3)


class IconSpec(Settings, frozen=True, kw_only=True):
    """What `{name}` stands for in a card's text."""

    icon: Annotated[str, about("A built-in icon's name, or a picture.")] = ""
    text: Annotated[str, about("A letter or number to show on a disc, in place of an icon.")] = ""
    color: Annotated[str, about("The icon's colour. Left out, it is the text's.")] = ""
    fill: Annotated[str, about("The colour of a disc behind the icon.")] = ""


class KeywordStyle(Settings, frozen=True, kw_only=True):
    """How keywords stand out."""

    bold: Annotated[bool, about("Sets keywords in bold.")] = True
    italic: Annotated[bool, about("Sets keywords in italics.")] = False
    color: Annotated[str, about("Their colour. Left out, it is the text's.")] = ""


class LayerSpec(Settings, frozen=True, kw_only=True):
    """One layer. It shows one of `text`, `image`, `icon`, `qr` or `layers`, or is just a shape."""

    text: Annotated[str | None, about("Text to show, such as `{{ name }}`.")] = None
    image: Annotated[
        str | None,
        about("A picture: a path in the game, a web address, or `file.svg#id` for one object."),
    ] = None
    icon: Annotated[
        str | None, about("An icon: built in, an emoji, from `[icons]` or in `icons/`.")
    ] = None
    qr: Annotated[str | None, about("Text or a link to show as a QR code.")] = None
    layers: Annotated[
        "dict[str, LayerSpec] | None", about("A group of layers, placed within this one's box.")
    ] = None

    style: Annotated[
        str | tuple[str, ...], about("One or more of `[styles]`, whose keys this layer takes.")
    ] = ()

    box: Annotated[
        tuple[Number, Number, Number, Number],
        about(
            'Left, top, width and height, as lengths or as "50%". A width or height of 0 or '
            "less reaches to that far from the opposite edge. Left out, it is the whole card."
        ),
    ] = (0, 0, 0, 0)
    anchor: Annotated[
        Anchor, about("The corner, middle of a side, or centre that `box` is measured from.")
    ] = "top-left"
    when: Annotated[str | bool, about("Shown only if this holds, as in `cost > 3`.")] = True
    repeat: Annotated[
        str | int | None,
        about("A number or a list to repeat the layer over. Each copy has `item` and `loop`."),
    ] = None
    step: Annotated[
        tuple[Number, Number] | None,
        about("How far right and down each copy moves. Left out, copies stand side by side."),
    ] = None
    centered: Annotated[bool, about("Centres the row of copies on `box`.")] = False
    rotation: Annotated[Number, about("Degrees clockwise, about the box's centre.")] = 0
    opacity: Annotated[Number, about("From 0, unseen, to 1.")] = 1
    shadow: Annotated[bool | ShadowSpec, about("`true`, or a table that describes it.")] = False
    above: Annotated[str, about("Moves the layer just above the one of this name.")] = ""
    below: Annotated[str, about("Moves the layer just below the one of this name.")] = ""
    low_ink: Annotated[
        Literal["auto", "keep", "hide", "only"],
        about("In a low-ink print: simplified, kept as it is, left out, or shown only there."),
    ] = "auto"

    shape: Annotated[
        str,
        about(
            "The outline that is filled, and that a picture is cut to: rectangle, circle, "
            "triangle, diamond, hexagon, octagon, star, shield, heart or banner."
        ),
    ] = "rectangle"
    points: Annotated[
        tuple[tuple[Number, Number], ...],
        about('The corners of a polygon, from the box\'s top left, as lengths or as "50%".'),
    ] = ()
    radius: Annotated[
        Number | tuple[Number, Number, Number, Number],
        about("Rounds the corners: one radius, or four, clockwise from the top left."),
    ] = 0
    fill: Annotated[Paint, about("The shape's colour, or a list of colours for a gradient.")] = ""
    gradient: Annotated[
        Number, about('Which way gradients run: "down", "up", "left", "right", "radial", degrees.')
    ] = "down"
    border: Annotated[Paint, about("The colour of a line just inside the shape's edge.")] = ""
    border_width: Annotated[Number, about("How thick that line is.")] = 0.3
    padding: Annotated[
        Number | tuple[Number, Number],
        about("Room between the box and what it shows: all round, or at the sides and ends."),
    ] = 0

    color: Annotated[
        Paint, about("The colour of text, an icon or a QR code. On a picture, it recolours it.")
    ] = ""
    outline: Annotated[str, about("Text, icon: the colour of a line round it.")] = ""
    outline_width: Annotated[Number, about("Text, icon: how thick that line is.")] = 0.25

    font: Annotated[str, about("Text: a font's name, or a font file in the game.")] = ""
    font_size: Annotated[Number, about("Text: its size where it has room.")] = 9
    min_font_size: Annotated[Number, about("Text: the smallest that it may shrink to.")] = 5
    weight: Annotated[Number, about("Text: from 100, thin, to 900, black.")] = 400
    bold: Annotated[bool, about("Text: sets it in bold.")] = False
    italic: Annotated[bool, about("Text: sets it in italics.")] = False
    uppercase: Annotated[bool, about("Text: sets it in capitals.")] = False
    align: Annotated[
        str, about('Text: "left", "center", "right", or "start": the side where its script begins.')
    ] = "start"
    valign: Annotated[str, about('Text: "top", "middle" or "bottom".')] = "top"
    wrap: Annotated[bool, about("Text: `false` shrinks a long line instead of wrapping.")] = True
    line_height: Annotated[Number, about("Text: the distance between lines, in font sizes.")] = 1.15
    paragraph_gap: Annotated[Number, about("Text: more room at a line break, in font sizes.")] = 0.3
    letter_spacing: Annotated[Number, about("Text: more room between letters, in font sizes.")] = 0
    markup: Annotated[bool, about("Text: `false` shows `**stars**` and tags as typed.")] = True
    keywords: Annotated[bool, about("Text: `false` leaves keywords unstyled here.")] = True

    fit: Annotated[
        Literal["cover", "contain", "stretch"],
        about("Picture: fills the box and is cropped, fits inside it, or is stretched to it."),
    ] = "cover"
    focus: Annotated[
        tuple[Number, Number],
        about("Picture: the point to keep in view, from [0, 0], top left, to [1, 1]."),
    ] = (0.5, 0.5)
    zoom: Annotated[Number, about("Picture: enlarges it about the focus point.")] = 1
    mask: Annotated[str, about("Picture: another, whose opaque or white part is shown.")] = ""
    bleed: Annotated[
        Number, about('Picture: how much bleed it already has a side, or "auto" to tell by shape.')
    ] = 0
    scenery: Annotated[
        str, about("Picture: where there is none, paints one from this text, in `color`.")
    ] = ""
    subject: Annotated[
        str | None,
        about(
            "Scenery: the emoji, icon or picture that it shows. Blank gives initials. Left out, "
            "the words of `scenery` choose."
        ),
    ] = None
    subject_place: Annotated[
        tuple[Number, Number, Number],
        about("Scenery: the subject's centre across and down, and its size, each from 0 to 1."),
    ] = (0.5, 0.5, 0.68)
    ground: Annotated[
        str, about('Scenery: how it is painted: "bright", "dusk", "screen" or "white".')
    ] = "bright"

    error_correction: Annotated[
        Literal["low", "medium", "quartile", "high"],
        about("QR code: how much damage it survives. More makes its squares smaller."),
    ] = "medium"


class LayoutSpec(Settings, frozen=True, kw_only=True):
    """One side of a card. Every key is optional."""

    format_version: Annotated[Literal[1], about("The version of this file's format.")] = 1
    extends: Annotated[str, about("A layout to start from: one of yours, or a built-in.")] = ""
    size: Annotated[Size, about('A name such as "poker" or "tarot", or [width, height].')] = ""
    landscape: Annotated[bool | None, about("Turns the card on its side.")] = None
    designed_for: Annotated[
        Size, about("The size that this file's layers were placed on. On another, they scale.")
    ] = ""
    units: Annotated[
        Literal["mm", "cm", "in", "pt", "px"],
        about('What this file\'s lengths are in. Any length may name its own, as in "75px".'),
    ] = "mm"
    dpi: Annotated[float, about("How many of this file's pixels make an inch.")] = 300
    origin: Annotated[
        Literal["cut", "bleed"],
        about("Whether this file's boxes are measured from the card's edge or from its bleed's."),
    ] = "cut"
    bleed: Annotated[Number, about('With `origin = "bleed"`: how wide the bleed is.')] = "0.125in"
    background: Annotated[Paint, about("The colour, or gradient, under every layer.")] = "white"
    font: Annotated[str, about("The font of text that names none.")] = "Alegreya Sans"
    color: Annotated[str, about("The colour of text and icons that name none.")] = "black"
    keywords: Annotated[tuple[str, ...], about("Words to style wherever they stand.")] = ()
    keyword_style: KeywordStyle = KeywordStyle()
    values: Annotated[
        dict[str, Number | Listed | dict[str, Number | Listed]],
        about(
            "Names of your own for texts, numbers and lists. A table looks its value up by a "
            'column: `{ by = "element", Fire = "red", otherwise = "gray" }`.'
        ),
    ] = {}  # noqa: RUF012
    icons: Annotated[
        dict[str, str | IconSpec], about("Icons of your own, for `{name}` in text.")
    ] = {}  # noqa: RUF012
    styles: Annotated[
        dict[str, LayerSpec], about("Sets of layer keys, by name, for layers to share by `style`.")
    ] = {}  # noqa: RUF012
    layers: Annotated[
        dict[str, LayerSpec],
        about("The layers by name, bottom first. One that `extends` brought is changed by name."),
    ] = {}  # noqa: RUF012
