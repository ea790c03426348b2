"""Makes the scenes of a game's cards."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tts_tools.base.problems import Problem
from tts_tools.base.progress import Progress, no_progress
from tts_tools.game.cells import cell
from tts_tools.game.colors import parse_color
from tts_tools.game.editions import as_translated
from tts_tools.game.expressions import (
    Expression,
    ExpressionError,
    card_values,
    compile_template,
    shown_values,
    value_columns,
)
from tts_tools.game.model import Card, Component, Game
from tts_tools.game.piece_types import usual_size
from tts_tools.game.sizes import CARD_SIZES, CardSize
from tts_tools.game.styled import with_marks
from tts_tools.render.assets import MissingAssetError
from tts_tools.render.auto.values import AUTO_NAMES, AutoValues
from tts_tools.render.blame import Finder, blame, measured
from tts_tools.render.card_art import art_of, passed_over
from tts_tools.render.description import describe, plain_words
from tts_tools.render.emoji import EMOJI_LICENCE, EMOJI_NOTICE, EMOJI_SET
from tts_tools.render.hints import bars_for_breaks
from tts_tools.render.icons import ICON_LICENCE, ICON_SET, icon_licence_file
from tts_tools.render.identity import scene_key
from tts_tools.render.layouts.choosing import Choice, Chooser, Side
from tts_tools.render.layouts.placing import Placer, scale_between
from tts_tools.render.layouts.resources import Resources
from tts_tools.render.layouts.translating import LayoutWords, as_read, paired
from tts_tools.render.low_ink import for_ink
from tts_tools.render.paint.framing import finished_board_size, finished_size
from tts_tools.render.scene import Asset, Outline, Scene, Symbol, Trace, cut_of

_SCENE_NAMES = (
    "auto_width",
    "auto_height",
    "auto_scale",
    "auto_shape",
    "auto_low_ink",
    "auto_cell",
)
_ART_NAMES = ("auto_art", "auto_picture")


@dataclass(frozen=True, slots=True)
class Credit:
    kind: str
    """`font`, `icons` or `emoji`."""
    name: str
    licence: str
    """An SPDX identifier, or "" for a font of the game's own."""
    licence_file: Path | None
    notice: str = ""
    """What the licence asks to be said wherever the work is shown."""


class Renderer:
    """Reads the layouts, fonts and pictures as they are now: make a new one after a change."""

    def __init__(self, game: Game, *, low_ink: bool = False, trace: bool = False) -> None:
        self.game, self.low_ink, self._traces = game, low_ink, trace
        self._resources = Resources(game)
        self._as_read = as_translated(game)
        self._auto, self._auto_as_read = (
            {c.name: AutoValues(each, c, self._resources.assets) for c in each.components}
            for each in (game, self._as_read)
        )
        self._read_layouts()

    def with_new_layouts(self) -> "Renderer":
        """For when only the text of layouts has changed: what the rows gave is kept."""
        renderer = copy.copy(self)
        renderer._read_layouts()
        return renderer

    def _read_layouts(self) -> None:
        game = self.game
        self._chooser = Chooser(game, self._resources, (*AUTO_NAMES, *_SCENE_NAMES))
        self._made: dict[tuple[Card, Side], Scene] = {}
        self._showing_art: list[Card] = []
        self._constant: dict[object, Scene] = {}
        self._template = self._description_template()
        for name, color in game.settings.look.colors.items():
            try:
                parse_color(color)
            except ValueError as failure:
                self._chooser.fail(("colors", name), failure)
        for card in game.cards_in_play if self._chooser.depends_on_cards else ():
            for side in self.sides(card):
                self._chooser.choose(card, card_values(game, card), side)

    @property
    def problems(self) -> list[Problem]:
        """Faults in the layouts and fonts, each at its file and line."""
        return [*self._resources.problems, *self._chooser.problems]

    def sides(self, card: Card) -> tuple[Side, ...]:
        """Those that have a picture: a die's face has no back, and a pawn has none at all."""
        return self.game.component_of(card).usual.sides

    def size(self, card: Card) -> CardSize:
        """Of any row, with a picture or not."""
        if self.sides(card):
            return self.scene(card).size
        face = self._chooser.choose(card, card_values(self.game, card), "face")
        component = self.game.component_of(card)
        return face.size or usual_size(component.type, component.shape)

    def scene(self, card: Card, side: Side = "face") -> Scene:
        if (card, side) not in self._made:
            self._made[card, side] = self._make(card, side)
        return self._made[card, side]

    def layout_words(self, card: Card) -> list[LayoutWords]:
        """What the layout of each side prints."""
        values = card_values(self.game, card)
        return [self._chooser.choose(card, values, s).layout.words() for s in self.sides(card)]

    def _values(self, card: Card, names: set[str]) -> dict[str, object]:
        def of(game: Game, auto: AutoValues, row: Card) -> dict[str, object]:
            return shown_values(game, row) | {n: auto.value(n, row) for n in names & AUTO_NAMES}

        values = of(self.game, self._auto[card.component], card)
        if self._as_read is not self.game:
            read = of(self._as_read, self._auto_as_read[card.component], self.game.shown(card))
            values = paired(values, read)
        return values

    def _make(self, card: Card, side: Side) -> Scene:
        shown, plain = self.game.shown(card), card_values(self.game, card)
        face = self._chooser.choose(shown, plain, "face")
        choice = face if side == "face" else self._chooser.choose(shown, plain, side)
        size, names = self._size(face, self.game.component_of(card)), choice.layout.names
        values, cut = self._values(card, names), cut_of(self.game.component_of(card).shape, size)
        values |= {"auto_width": size.width, "auto_height": size.height}
        values |= {"auto_scale": scale_between(CARD_SIZES["poker"], size)}
        values |= {"auto_shape": cell(self.game.component_of(card).shape)}
        values |= {"auto_low_ink": self.low_ink, "auto_cell": cell(choice.cell)}
        if side == "face":
            self._showing_art += [] if names.isdisjoint(_ART_NAMES) else [card]
            return self._scene(choice, size, cut, values, 1)
        # Most backs are the same for every card.
        recipe = choice, size, cut, repr([values.get(name) for name in names])
        if recipe not in self._constant:
            drawn_for = choice.layout.size
            scale = scale_between(drawn_for, size) if drawn_for else 1
            self._constant[recipe] = self._scene(choice, size, cut, values, scale)
        return self._constant[recipe]

    def symbol(self, name: str) -> Symbol:
        """An icon that the cards could show. Raises `ValueError`."""
        defined = self._chooser.symbols
        if (symbol := self._resources.symbol(name, defined)) is None:
            raise ValueError(self._resources.no_such_icon(name, defined))
        return symbol

    def picture(self, typed: str) -> Asset:
        """A picture of the game's. Raises `MissingAssetError`."""
        return self._resources.picture(typed)

    def title(self, card: Card) -> str:
        """What Tabletop Simulator shows as the card's name: that, after `[replace]`."""
        name = self.game.shown(card).name
        swapped = with_marks(str(name), self.game.settings.replace)
        return name if swapped == name else plain_words(swapped)

    def description(self, card: Card) -> str:
        """What Tabletop Simulator shows under the card's name, as plain text."""
        if self._template:
            return plain_words(str(self._template(as_read(self._values(card, set())))))
        component = self.game.component_of(card)
        names = self._chooser.choose(card, card_values(self.game, card), "face").layout.names
        face = self.scene(card) if self.sides(card) else None
        wording = self._auto_as_read[component.name].wording
        return describe(self.game.shown(card), component, wording, face, names)

    def _description_template(self) -> Expression | None:
        if not (source := self.game.settings.look.description):
            return None
        try:
            template = compile_template(self.game.tr(source))
            template.check(value_columns(self.game))
            for row in self.game.rows_in_play:
                template(shown_values(self.game, row))
        except ExpressionError as failure:
            self._chooser.fail(("description",), failure)
            return None
        return template

    def check(self, find: Finder = measured, progress: Progress = no_progress) -> list[Problem]:
        """Every fault of the layouts and of the cards in play, with what `find` finds."""
        cards = self.game.cards_in_play

        def sides() -> Iterator[tuple[Card, Side, Scene]]:
            for done, card in enumerate(cards, 1):
                yield from ((card, side, self.scene(card, side)) for side in self.sides(card))
                progress(done, len(cards))

        found = blame(sides(), lambda scene: (*scene.problems, *find(scene)))
        return list(dict.fromkeys([*self.problems, *found, *self._hints()]))

    def _hints(self) -> list[Problem]:
        """What the cards together suggest was meant otherwise. Each is said once."""
        faces = {card: self.scene(card) for card in self.game.cards_in_play}
        assets = self._resources.assets
        bare = (card for card in self._showing_art if not art_of(self.game, card, assets))
        return [*passed_over(self.game, assets, bare), *bars_for_breaks(self.game, faces)]

    def credits(self) -> list[Credit]:
        """The fonts that some character was set in, and the sets of icons."""
        from tts_tools.render.measuring import families_used, shows_emoji

        cards = self.game.cards_in_play
        drawn = (self.scene(card, side) for card in cards for side in self.sides(card))
        scenes = {scene.key: scene for scene in drawn}
        families = {family for scene in scenes.values() for family in families_used(scene)}
        fonts = {f.name: Credit("font", f.name, f.licence, f.licence_file) for f in families}
        icons = Credit("icons", ICON_SET, ICON_LICENCE, icon_licence_file())
        emoji = [Credit("emoji", EMOJI_SET, EMOJI_LICENCE, None, EMOJI_NOTICE)]
        shown = any(map(shows_emoji, scenes.values()))
        return [*(fonts[name] for name in sorted(fonts)), icons, *emoji * shown]

    def _scene(
        self, choice: Choice, size: CardSize, cut: Outline, values: dict[str, object], scale: float
    ) -> Scene:
        placer = Placer(choice.layout, self._resources, size)
        placer.place(values, scale)
        layers = tuple(for_ink(placer.layers, size, self.low_ink))
        problems = tuple(dict.fromkeys([*choice.problems, *placer.problems]))
        file = self._chooser.file_of(choice.layout) if self._traces else None
        trace = Trace(file, tuple(placer.frames)) if file else None
        return Scene(size, layers, scene_key(size, layers, cut), problems, cut, trace)

    def _size(self, face: Choice, component: Component) -> CardSize:
        of_look = self._chooser.size if component.type == "card" else None
        size = face.size or face.layout.size or of_look
        is_finished = face.cell and "auto_cell" in face.layout.names
        pixels = self._pixels(face.cell) if is_finished else None
        usual = usual_size(component.type, component.shape)
        if pixels and not size and component.type == "card":
            size = finished_size(pixels)
        elif pixels and not size and component.type == "board" and component.shape != "hex":
            size = finished_board_size(pixels, usual)
        size = size or usual
        landscape = face.layout.landscape
        if landscape is None and pixels:
            landscape = pixels[0] > pixels[1]
        return size if landscape in (None, size.landscape) else size.turned()

    def _pixels(self, picture: str) -> tuple[float, float] | None:
        from tts_tools.render.paint.inspection import picture_size

        try:
            return picture_size(self._resources.assets.picture(picture))
        except MissingAssetError:
            return None
