"""Which built-in layout draws a side that has none of its own."""

from statistics import mean, median

from tts_tools.game.colors import BLACK, Color, brightness, mix, parse_color
from tts_tools.game.model import Component, Game
from tts_tools.game.settings.table import TableSettings
from tts_tools.render.assets import Assets
from tts_tools.render.auto import columns, subjects
from tts_tools.render.auto.meanings import named_color
from tts_tools.render.auto.suits import rank_of, suit_of
from tts_tools.render.card_art import art_of

STYLES = ("modern", "fantasy", "scifi", "playing")
_MATS = {
    "fantasy": ("#3a2418", "#e3c47e"),
    "scifi": ("#0e1a2b", "#5fd8f2"),
    "playing": ("#17603a", "#f4efe2"),
}
_GOLD: Color = (232, 205, 140, 255)
_SENTENCE = 28
_ROUND = ("circle", "hex")


def style_of(game: Game) -> str:
    """A face that names a style brings the rest of it along."""
    look = game.settings.look
    is_built_in = look.face in STYLES and not (game.folder / f"layouts/{look.face}.toml").exists()
    return look.style or (look.face if is_built_in else "")


def mat_colors(game: Game) -> tuple[Color, Color]:
    """The cloth's colour and the lines'. The game's style has its own, unless `[table]` says."""
    settings = game.settings.table
    if settings.color == TableSettings().color and (styled := _MATS.get(style_of(game))):
        return parse_color(styled[0]), parse_color(settings.accent or styled[1])
    cloth = parse_color(settings.color)
    usual = mix(cloth, BLACK, 0.8) if brightness(cloth) > 0.5 else _GOLD
    return cloth, parse_color(settings.accent) if settings.accent else usual


def default_layout(game: Game, component: Component, side: str) -> str:
    if component.type != "card":
        face = "token" if component.type in ("pawn", "cube") else component.type
        return "piece-back" if side != "face" and face in ("tile", "board") else face
    if side == "face":
        return default_look(game, component)
    style = style_of(game)
    if side == "back" and component.shape in _ROUND:
        return "piece-back"
    if side == "hidden":
        return f"{style}-back" if style in _MATS else "hidden"
    is_pack = not style and all(_is_a_pack(c) for c in game.components if c.type == "card")
    return f"{'playing' if is_pack else style or 'modern'}-back"


def default_look(game: Game, component: Component) -> str:
    """The game's style, or else the look that suits the columns: `prompt` for sentences."""
    roles = component.roles
    if component.shape in _ROUND:
        return "round"
    if style := style_of(game):
        return style
    if _is_a_pack(component):
        return "playing"
    if not component.cards or columns.filled(component, roles.art):
        return "modern"
    assets = Assets(game.folder)
    if (game.folder / "art").is_dir() or any(
        art_of(game, c, assets) for c in component.cards[:100]
    ):
        return "modern"
    has_numbers = bool(roles.stats or columns.filled(component, roles.cost))
    others = {roles.name and roles.text, roles.flavor, *roles.other} - {
        columns.color_column(component)
    }
    if has_numbers or any(columns.filled(component, header) for header in others):
        return "prompt" if _are_sentences(component) else "modern"
    return "modern" if _are_things(component) else "prompt"


def _are_sentences(component: Component) -> bool:
    """As against names, which may be long too."""
    roles = component.roles
    if not roles.name and (roles.cost or len(roles.stats) > 2):
        return False
    names = [
        card.fields.get(roles.name or roles.text or "", "").strip() for card in component.cards
    ]
    stopped = sum(name.endswith((*".?!…:。？",)) for name in names) > len(names) / 2
    return median(map(len, names)) > (_SENTENCE if stopped else _SENTENCE * 1.5)


def _are_things(component: Component) -> bool:
    """Whether a bare list is of short names, most of which have a picture."""
    if columns.icon_column(component):
        return True
    names = [card.name for card in component.cards[:100]]
    if columns.is_only_text(component) or mean(len(name.split()) for name in names) > 2:
        return False
    language = subjects.language_of(names)
    return sum(1 for name in names if subjects.subject_of(name, language)) > len(names) * 0.6


def _is_a_pack(component: Component) -> bool:
    """Most of its cards have a rank, and a suit or a colour. A tarot's trumps have neither."""
    cards, group = component.cards[:100], columns.color_column(component)
    is_bare = len(component.roles.stats) < 2 and not component.roles.cost
    suited = (
        card
        for card in cards
        if suit_of(component, card, group)
        or (is_bare and named_color(f"{card.name} {card.fields.get(group or '', '')}"))
    )
    return sum(1 for card in suited if rank_of(component, card)) > len(cards) / 2
