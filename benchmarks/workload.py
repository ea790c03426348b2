"""The benchmarks' decks: distinct cards with rules text, and art of the kinds that people have."""

import csv
import random
from collections.abc import Callable
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter

KINDS = ("Creature", "Spell", "Relic", "Terrain")
_MIXED_SIZES = ((960, 720), (1024, 768), (1152, 864), (1280, 960), (1440, 1080))
_PHONE, _CUT_OUT = (4032, 3024), (3000, 2250)
# Grain in pixels, and its share of the picture. Detail at every scale is what a photo costs.
_GRAINS = {64: 0.3, 16: 0.18, 4: 0.1, 1: 0.07}
_GRAIN_FIELD = (4608, 3584)
_ORIENTATION, _UPSIDE_DOWN = 0x0112, 3
_NAMES = "Amber Briar Cinder Dusk Frost Gale Marsh", "Adept Boar Crow Giant Idol Serpent Tower"
_KEYWORDS = "Ambush Burrow Haste Reach Thorns Ward"
_PROSE = (
    "at the start of your turn look at top three cards put one into hand "
    "then each rival loses an energy unless they pay its cost or return a guard"
)


def write_workload(folder: Path, cards: int, art: str | None = "mixed") -> Path:
    """Returns the spreadsheet. `art` is a key of `_ART`. Pictures that are there are kept."""
    (folder / "art" if art else folder).mkdir(parents=True, exist_ok=True)
    sheet = folder / f"cards-{cards}.csv"
    with sheet.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["name", "type", "cost", "attack", "health", "text", *["art"] * bool(art)])
        for number in range(cards):
            rng = random.Random(number)
            name = " ".join([*(rng.choice(part.split()) for part in _NAMES), str(number)])
            row = [name, rng.choice(KINDS), *rng.choices(range(1, 10), k=3), _rules(rng)]
            if art:
                suffix, write = _ART[art]
                row.append(picture := f"art/{art}-{number}.{suffix}")
                if not (folder / picture).exists():
                    write(folder / picture, number, rng)
            table.writerow(row)
    return sheet


def _rules(rng: random.Random) -> str:
    words = rng.choices(_PROSE.split(), k=rng.randint(14, 42))
    for keyword in rng.sample(_KEYWORDS.split(), rng.randint(1, 3)):
        words.insert(rng.randrange(1, len(words)), f"**{keyword}**")
    return f"{words[0].title()} {' '.join(words[1:])}."


def _mixed(file: Path, number: int, rng: random.Random) -> None:
    """Five sizes in turn, so that no art window suits them by luck."""
    _photo(rng, _MIXED_SIZES[number % len(_MIXED_SIZES)]).save(file, quality=90)


def _phone(file: Path, number: int, rng: random.Random) -> None:
    """12 megapixels. Every other one was taken with the phone turned over, and says so."""
    notes = Image.Exif()
    notes[_ORIENTATION] = _UPSIDE_DOWN if number % 2 else 1
    _photo(rng, _PHONE).save(file, quality=90, exif=notes)


def _cut_out(file: Path, _: int, rng: random.Random) -> None:
    """A soft-edged figure with nothing behind it."""
    outline = Image.new("L", (400, 300))
    for _ in range(6):
        centre = rng.randint(110, 290), rng.randint(90, 210)
        ImageDraw.Draw(outline).circle(centre, rng.randint(40, 85), fill=255)
    alpha = outline.filter(ImageFilter.GaussianBlur(1)).resize(_CUT_OUT, Image.Resampling.BILINEAR)
    figure = Image.new("RGB", _CUT_OUT)
    figure.paste(_photo(rng, _CUT_OUT), mask=alpha.point(lambda level: 255 * bool(level)))
    figure.putalpha(alpha)
    figure.save(file, compress_level=1)


_ART: dict[str, tuple[str, Callable[[Path, int, random.Random], None]]] = {
    "mixed": ("jpg", _mixed),
    "phone": ("jpg", _phone),
    "cut-out": ("png", _cut_out),
}


def _photo(rng: random.Random, size: tuple[int, int]) -> Image.Image:
    """Patches of colour, under a piece of the grain."""
    colors = Image.frombytes("RGB", (4, 3), rng.randbytes(36))
    colors = colors.resize((64, 48), Image.Resampling.BICUBIC)
    grain, share = _grain()
    x, y = rng.randrange(grain.width - size[0]), rng.randrange(grain.height - size[1])
    piece = grain.crop((x, y, x + size[0], y + size[1])).convert("RGB")
    return Image.blend(colors.resize(size, Image.Resampling.BILINEAR), piece, share)


@cache
def _grain() -> tuple[Image.Image, float]:
    """All the grains in one grey picture, and its share of a photo."""
    rng, field, total = random.Random(0), Image.new("L", _GRAIN_FIELD), 0.0
    for grain, share in _GRAINS.items():
        width, height = _GRAIN_FIELD[0] // grain, _GRAIN_FIELD[1] // grain
        shade = Image.frombytes("L", (width, height), rng.randbytes(width * height))
        total += share * (1 - total)
        field = Image.blend(
            field, shade.resize(field.size, Image.Resampling.BICUBIC), share / total
        )
    return field, total
