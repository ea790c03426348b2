"""What a game is at a print shop: each component's product, files, backs and quantities."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from PIL import Image

from tts_tools.base.file_names import distinct_names, native_slug, safe_name
from tts_tools.base.problems import Problem, ProblemError, error, warning
from tts_tools.compile import Compiled
from tts_tools.game.model import Card, Component, Game
from tts_tools.game.piece_types import points_up
from tts_tools.game.sizes import MM_PER_INCH, CardSize
from tts_tools.press.pictures import Plate, affordable_dpi
from tts_tools.press.selection import Item, select
from tts_tools.press.shops import DPI, Product, Shop, load_shop, size_name
from tts_tools.press.supplies import dice_count, stock_parts
from tts_tools.render import Scene

_MOST_MPC_COPIES = 5_000


@dataclass(frozen=True, slots=True)
class ShopFile:
    name: str
    """From the export's folder. DriveThruCards has one PDF for all the sides of a deck."""
    plate: Plate


@dataclass(frozen=True, slots=True)
class OrderedPiece:
    card: Card
    quantity: int
    face: ShopFile
    back: ShopFile | None
    """None where the piece or the product has one side."""


@dataclass(frozen=True, slots=True)
class OrderLine:
    """The pieces of one size in one component, which the shop makes as one product."""

    component: Component
    size: CardSize
    product: Product | None
    """None if the shop is not known to sell this size."""
    folder: str
    """Blank, or with a slash at its end."""
    pieces: tuple[OrderedPiece, ...]
    """For a die, its six faces in order."""
    quantity: int
    """How many cards, pieces or dice."""


@dataclass(frozen=True, slots=True)
class Order:
    shop: Shop
    lines: tuple[OrderLine, ...]
    stock: tuple[str, ...]
    """Pawns and cubes, which have no files, each as a line to show."""
    problems: tuple[Problem, ...]
    """Warnings."""


def shop_order(
    compiled: Compiled, shop_key: str, decks: Sequence[str] = (), cards: Sequence[str] = ()
) -> Order:
    """Nothing is drawn: `export_game` writes these files. Raises `ProblemError`."""
    game, shop = compiled.game, load_shop(shop_key)
    items, plain_rows = select(compiled, decks, cards)
    groups: dict[str, dict[CardSize, list[Item]]] = defaultdict(lambda: defaultdict(list))
    refused: dict[str, Component] = {}
    for item in items:
        if shop_key == "png":
            groups[item.component.name][CardSize(0, 0)].append(item)
        elif _takes(shop, item.component):
            groups[item.component.name][item.face.size.portrait()].append(item)
        else:
            refused[item.component.name] = item.component
    problems = [_refusal(shop, component) for component in refused.values()]
    if not groups:
        message = "Nothing here has a picture that can be exported. Choose other components."
        raise ProblemError(*problems, error("no-cards", message))
    folders, lines = _component_folders(game), []
    for name, sizes in groups.items():
        inner = distinct_names(map(size_name, sizes))
        for size_folder, group in zip(inner, sizes.values(), strict=True):
            folder = folders[name] + (f"{size_folder}/" if len(sizes) > 1 else "")
            lines.append(_line(game, shop_key, folder, group))
    if shop_key != "png":
        problems += (problem for line in lines for problem in _line_warnings(shop, line))
    return Order(shop, tuple(lines), tuple(stock_parts(compiled, plain_rows)), tuple(problems))


def _takes(shop: Shop, component: Component) -> bool:
    """A shop that cuts pieces is given every shape, with a warning for those it lacks."""
    cuts_pieces = any(family.types != ("card",) for family in shop.families)
    return bool((shop.products_of_type if cuts_pieces else shop.products_for)(component))


def _refusal(shop: Shop, component: Component) -> Problem:
    what = f"{component.shape} card" if component.type == "card" else component.type
    message = (
        f'"{component.name}" was left out: files for {shop.name} are only for rectangular cards, '
        f"and it is a {what}. Use --for gamecrafter or --for png for it, or print it at home."
    )
    return warning("shop-cannot-make", message)


def _component_folders(game: Game) -> dict[str, str]:
    names = [component.name for component in game.components]
    _, *folders = distinct_names(["proofs", *map(safe_name, names)])
    return {n: f"{f}/" if len(names) > 1 else "" for n, f in zip(names, folders, strict=True)}


def _line(game: Game, shop_key: str, folder: str, items: Sequence[Item]) -> OrderLine:
    shop, component, size = load_shop(shop_key), items[0].component, items[0].face.size
    product, quantity = shop.product(component, size), sum(item.copies for item in items)
    if shop_key == "mpc" and quantity > _MOST_MPC_COPIES:
        message = (
            f"These are {quantity:,} cards. {shop.name} needs files for each copy, so the limit "
            f"is {_MOST_MPC_COPIES:,}. Export one deck with --deck, or lower the counts."
        )
        raise ProblemError(error("too-many-copies", message))
    if component.type == "die":
        quantity = dice_count(items)
    if shop_key == "mpc" or (component.type == "die" and shop_key != "png"):
        items = [replace(item, copies=1) for item in items for _ in range(_repeats(item))]
    pieces = []
    for item, names in zip(items, _file_names(game, shop_key, items), strict=True):
        face = ShopFile(folder + names[0], _plate(shop_key, product, item, item.face, 270))
        back = None
        if item.back and not (product and product.sides == 1):
            back = ShopFile(folder + names[1], _plate(shop_key, product, item, item.back, 90))
        pieces.append(OrderedPiece(item.card, item.copies, face, back))
    return OrderLine(component, size, product, folder, tuple(pieces), quantity)


def _repeats(item: Item) -> int:
    return item.card.count if item.component.type == "die" else item.copies


def _file_names(game: Game, shop_key: str, items: Sequence[Item]) -> Iterator[tuple[str, str]]:
    """For each face and its back."""
    if shop_key == "png":
        names = distinct_names(safe_name(item.card.name, "card") for item in items)
        keys = [item.back.key if item.back else "" for item in items]
        first = dict(zip(reversed(keys), reversed(names), strict=True))
        for name, key in zip(names, keys, strict=True):
            yield f"{name}.png", f"backs/{first[key] if len(first) > 1 else 'back'}.png"
        return
    digits = max(3, len(str(len(items))))
    for number, item in enumerate(items, 1):
        name = native_slug(item.card.name, "card")
        stem = f"{number:0{digits}d}-{name}"
        if shop_key == "drivethru":
            yield f"{game.file_stem}.pdf", f"{game.file_stem}.pdf"
        elif shop_key == "mpc":
            yield f"fronts/{stem}.png", f"backs/{stem}.png"
        elif item.component.type == "die":
            yield f"side{number}-{name}.png", ""
        else:
            yield f"{stem}[face,{item.copies}].png", f"{stem}[back,{item.copies}].png"


def _plate(shop_key: str, product: Product | None, item: Item, scene: Scene, turn: int) -> Plate:
    """Lying as the product does, or else upright. A face turns one way and its back the other."""
    shop, size = load_shop(shop_key), scene.size
    dpi = DPI if product or item.component.type == "card" else affordable_dpi(size, DPI)
    if shop_key == "png":
        is_cut = not item.component.is_plain_card and item.component.shape != "rectangle"
        return Plate(scene, size.pixels(dpi), 0, 0, dpi, "PNG", cut=is_cut)
    lies_flat = product.size.landscape if product else False
    turned = size.landscape != lies_flat and (product or item.component.shape != "hex")
    rotation = Image.Transpose[f"ROTATE_{turn}"] if turned else None
    image_format = "JPEG" if shop_key == "drivethru" else "PNG"
    plate = Plate(
        scene, size.pixels(dpi, shop.bleed), shop.bleed, shop.safe, dpi, image_format, rotation
    )
    if product is None:
        return plate
    wanted = (product.pixels[1], product.pixels[0]) if turned else product.pixels
    if not product.bleeds:
        return replace(plate, pixels=wanted, bleed=0, safe=0)
    if math.dist(wanted, plate.pixels) < 2:
        return replace(plate, pixels=wanted)
    # The shop's canvas leaves more room one way than the other. The piece stays true in size.
    across, down = (pixels * MM_PER_INCH / DPI for pixels in wanted)
    bleed = max(across - size.width, down - size.height) / 2
    return replace(plate, pixels=size.pixels(DPI, bleed), bleed=bleed, crop=wanted)


def _line_warnings(shop: Shop, line: OrderLine) -> Iterator[Problem]:
    component, size = line.component, line.size
    if line.product is None:
        nearest = shop.nearest(component, size)
        near = nearest.size
        if near.landscape != size.landscape and (nearest.shape != "hex" or points_up("hex", size)):
            near = near.turned()
        shape = "" if shop.products_for(component) else f'shape = "{nearest.shape}" and '
        yield warning(
            "size-not-known-sold",
            f'"{component.name}": {size.width:g} x {size.height:g} mm is not a size that '
            f"{shop.name} is known to sell for such a {component.type}, so its files fit no "
            f"product. The nearest is {nearest.name}: for that, set {shape}size = "
            f"[{near.width:g}, {near.height:g}]. Or check the shop's templates.",
        )
    elif line.product.doubt:
        yield warning("check-at-shop", f'"{component.name}": {line.product.doubt}')
    if shop.deck_sizes and line.quantity > shop.deck_sizes[-1]:
        yield warning(
            "order-too-large",
            f"These are {line.quantity} cards, and {shop.name} takes {shop.deck_sizes[-1]} in one "
            "deck. Split the order, for instance with --deck.",
        )
