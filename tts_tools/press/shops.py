"""What each print shop sells and asks for. The figures are in `templates/shops/`."""

import functools
import math
from typing import Literal

import msgspec

from tts_tools.base.resources import TEMPLATES
from tts_tools.game.model import Component
from tts_tools.game.piece_types import ComponentType
from tts_tools.game.sizes import CARD_SIZES, MM_PER_INCH, CardSize

DPI = 300
SHOPS = ("png", "gamecrafter", "mpc", "drivethru")
_TOLERANCE = 1.0
"""By how many millimetres a piece may differ from the product that it is made as."""


class Product(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    """The shop's own."""
    inches: tuple[float, float]
    pixels: tuple[int, int]
    """With the bleed."""
    shape: Literal["rectangle", "circle", "hex"] = "rectangle"
    sides: int = 2
    bleeds: bool = True
    """False where the picture is fitted to the pixels as it is."""
    doubt: str = ""
    """What the designer should check."""

    @property
    def size(self) -> CardSize:
        return CardSize(*(round(side * MM_PER_INCH, 2) for side in self.inches))

    def distance(self, size: CardSize) -> tuple[float, float]:
        """In each direction. A piece may be turned to fit."""
        own, size = self.size.portrait(), size.portrait()
        return abs(own.width - size.width), abs(own.height - size.height)


class ProductFamily(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    types: tuple[ComponentType, ...]
    products: tuple[Product, ...]
    kind: str = "deck"
    """What the shop's own interface calls these."""


class Shop(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    bleed: float = 0
    safe: float = 0
    """How far inside the cut text must stay."""
    deck_sizes: tuple[int, ...] = ()
    """The numbers of cards that one deck is sold in."""
    families: tuple[ProductFamily, ...] = ()

    def products_for(self, component: Component) -> list[Product]:
        """Those of its type and shape."""
        shape = "rectangle" if component.shape == "rounded" else component.shape
        return [each for each in self.products_of_type(component) if each.shape == shape]

    def products_of_type(self, component: Component) -> list[Product]:
        families = (family for family in self.families if component.type in family.types)
        return [product for family in families for product in family.products]

    def kind_of(self, product: Product) -> str:
        return next(family.kind for family in self.families if product in family.products)

    def nearest(self, component: Component, size: CardSize) -> Product:
        products = self.products_for(component) or self.products_of_type(component)
        return min(products, key=lambda product: math.hypot(*product.distance(size)))

    def product(self, component: Component, size: CardSize) -> Product | None:
        if not self.products_for(component):
            return None
        nearest = self.nearest(component, size)
        return nearest if max(nearest.distance(size)) <= _TOLERANCE else None


@functools.cache
def load_shop(key: str) -> Shop:
    if key == "png":
        return Shop("PNG files")
    return msgspec.toml.decode((TEMPLATES / "shops" / f"{key}.toml").read_bytes(), type=Shop)


def size_name(size: CardSize) -> str:
    names = (name for name, known in CARD_SIZES.items() if known == size.portrait())
    return next(names, f"{size.portrait().width:g}x{size.portrait().height:g}mm")
