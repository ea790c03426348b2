"""Measures a save from its JSON and pictures, with none of the code that laid it out."""

import json
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from PIL import Image

from tests.swatches import local_path

SLACK = 0.02
CARDS = ("Card", "DeckCustom")


@dataclass
class Rect:
    item: dict
    x: float
    z: float
    width: float
    depth: float

    def __repr__(self):
        name = self.item.get("GMNotes") or self.item.get("Nickname") or self.item.get("Name")
        return f"{name} at ({self.x}, {self.z})"

    def overlaps(self, other):
        return (
            abs(self.x - other.x) < (self.width + other.width) / 2 - SLACK
            and abs(self.z - other.z) < (self.depth + other.depth) / 2 - SLACK
        )

    def holds(self, other):
        return (
            abs(self.x - other.x) <= (self.width - other.width) / 2 + SLACK
            and abs(self.z - other.z) <= (self.depth - other.depth) / 2 + SLACK
        )


def picture(url):
    return Image.open(local_path(url))


def measure(item):
    pose, width, depth = item["Transform"], 1, 1
    if item["Name"] in CARDS:
        sheet = next(iter(item["CustomDeck"].values()))
        with picture(sheet["FaceURL"]) as image:
            aspect = image.width / sheet["NumWidth"] / (image.height / sheet["NumHeight"])
        width, depth = 3.1 * aspect, 3.1
    elif item["Name"] == "Custom_Tile":
        with picture(item["CustomImage"]["ImageURL"]) as image:
            width, depth = 2 * image.width / image.height, 2
    elif item["Name"].endswith("Bag"):
        width = depth = 2.8
    width, depth = width * pose["scaleX"], depth * pose["scaleZ"]
    if round(pose["rotY"]) % 180 == 90:
        width, depth = depth, width
    return Rect(item, pose["posX"], pose["posZ"], width, depth)


class Survey:
    def __init__(self, built):
        self.save = json.loads(Path(built["save"]).read_text(encoding="utf-8"))
        everything = [measure(item) for item in self.save["ObjectStates"]]

        def marked(*names):
            starts = tuple(f"tts-tools:{name}" for name in names)
            return [rect for rect in everything if rect.item["GMNotes"].startswith(starts)]

        (self.top,) = marked("table")
        self.mats = {rect.item["GMNotes"].split(":")[2]: rect for rect in marked("mat:")}
        self.stripes = marked("stripe:")
        self.hands = {r.item["FogColor"]: r for r in everything if "FogColor" in r.item}
        fixed = marked("table", "mat:", "stripe:", "rim") + list(self.hands.values())
        self.things = [rect for rect in everything if all(rect is not other for other in fixed)]

    def on(self, mat, kinds=CARDS):
        things = (rect for rect in self.things if self.mats[mat].holds(rect))
        return [rect.item for rect in things if rect.item["Name"] in kinds]

    def snap_points(self, mat):
        points = [(p, p["Position"]["x"], p["Position"]["z"]) for p in self.save["SnapPoints"]]
        return [p for p, x, z in points if self.mats[mat].holds(Rect(p, x, z, 0, 0))]

    def faults(self):
        mats, hands = list(self.mats.values()), list(self.hands.values())
        flat = mats + hands + self.stripes
        for layer in (flat, self.things + hands):
            yield from (f"{a} overlaps {b}" for a, b in combinations(layer, 2) if a.overlaps(b))
        yield from (f"{rect} hangs off the table" for rect in flat if not self.top.holds(rect))
        for rect in self.things:
            if not any(mat.holds(rect) for mat in mats):
                yield f"{rect} is not on a mat"
        if sum(len(self.snap_points(mat)) for mat in self.mats) != len(self.save["SnapPoints"]):
            yield "a snap point is not on a mat"
        for color in self.hands:
            yield from self._seat_faults(color)

    def _seat_faults(self, color):
        hand, mat = self.hands[color], self.mats[color]
        facing = hand.item["Transform"]["rotY"]
        if facing != (0 if hand.z < mat.z else 180) or abs(hand.x - mat.x) > SLACK:
            yield f"{color}'s hand does not face its mat"
        own = [mat, *(rect for rect in self.things if mat.holds(rect))]
        for rect in own:
            upright = facing + 180 + 90 * rect.item.get("SidewaysCard", False)
            is_die = rect.item["Name"].startswith("Die_")
            if not is_die and rect.item["Transform"]["rotY"] != upright % 360:
                yield f"{rect} is not upright for {color}"
        for point in self.snap_points(color):
            if "Rotation" in point and (point["Rotation"]["y"] - facing) % 360 not in (180, 270):
                yield f"a snap point turns {color}'s cards upside down"


def names(pile):
    return [card["Nickname"] for card in pile.get("ContainedObjects", [pile])]
