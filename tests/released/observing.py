"""What a user or a script can see of the tool. `record.py` and the tests ask in the same way."""

import inspect
import json
import shutil
import urllib.request
from collections import Counter
from pathlib import Path

import click
from PIL import Image

import tts_tools
from tts_tools import playtest

FIXTURES = Path(__file__).parent / "fixtures"
EXAMPLES = ("elementals", "ko-inc", "kort", "nftcg")
GAMES = (*EXAMPLES, "starter", "workbook")
HOST = "https://example.com/game/"
SMALL = ("--cell-width", 64, "--jobs", 1)


def lend_art(folder):
    """The examples' art is too large to keep twice."""
    if folder.name in EXAMPLES:
        shutil.copytree(Path(__file__).parents[2] / "cards" / folder.name / "art", folder / "art")
    return folder


def read_json(path):
    return json.loads(Path(path).read_text(encoding="utf-8"))


def objects_in(node):
    for child in (*node.get("ObjectStates", ()), *node.get("ContainedObjects", ())):
        yield child
        yield from objects_in(child)


def identities(save):
    return dict(Counter(o["GMNotes"] for o in objects_in(save) if "CardID" in o))


def cards_and_verdicts(cli, folder):
    cards = cli.json("cards", folder)["cards"]
    decks = cli.json("validate", folder)["decks"]
    decks += cli.json("validate", folder, folder.parent / "short" / folder.name, status=1)["decks"]
    return {
        "cards": [[card["name"], card["count"]] for card in cards],
        "first row": cards[0]["fields"],
        "decks": {
            deck["name"]: [deck["legal"], [[rule["found"], rule["met"]] for rule in deck["rules"]]]
            for deck in decks
        },
    }


def built_decks(built):
    return {Path(file).name: identities(read_json(file)) for file in built["objects"]}


def thumbnails(cli, folder, names):
    """The named cards and then their backs, at a sixth of their printed size."""
    chosen = [word for name in names for word in ("--card", name)]
    made = cli.json("export", folder, "--for", "png", "--jobs", 1, *chosen)
    for file in (*made["files"], *made["extras"]):
        with Image.open(file) as picture:
            yield picture.convert("RGB").reduce(6)


def flags(main):
    """For each command, its arguments, and each flag with whether it takes a value and which."""
    context, found = click.Context(main), {}
    for name in main.list_commands(context):
        found[name] = {}
        for parameter in main.get_command(context, name).params:
            if isinstance(parameter, click.Option):
                for flag in (*parameter.opts, *parameter.secondary_opts):
                    found[name][flag] = {
                        "takes a value": not parameter.is_flag,
                        "required": parameter.required,
                        **({"repeats": True} if parameter.multiple else {}),
                        **dict.fromkeys(getattr(parameter.type, "choices", ()), "a choice"),
                    }
    return found


def shape(value, path=""):
    """Each key's path with its JSON type, as `games[].save: str`. A null promises only the key."""
    found = {path} if path else set()
    if isinstance(value, dict) and not path.endswith(("fields", "results[].decks")):
        return found.union(*(shape(item, f"{path}.{key}") for key, item in value.items()))
    if isinstance(value, list):
        return found.union(*(shape(item, f"{path}[]") for item in value))
    kind = "number" if type(value) in (int, float) else type(value).__name__
    return found if value is None else {f"{path}: {kind}", path}


def upload_all(save, target):
    """Writes the save as it is after "Upload All": each picture has an address of its own."""
    text = Path(save).read_text(encoding="utf-8")
    for number, image in enumerate(sorted((Path(save).parent / "images").iterdir())):
        address = f"https://steamusercontent-a.akamaihd.net/ugc/{number + 1}/{'AB' * 20}/"
        text = text.replace(HOST + image.name, address)
    target.write_text(text, encoding="utf-8")
    return target


def json_shapes(cli, folder):
    """Runs every command that ends by itself on the game in `folder`, and changes that game."""
    one = (folder, "--jobs", 1)
    results = {
        "new": cli.json("new", "fresh"),
        "cards": cli.json("cards", folder),
        "validate": cli.json("validate", folder),
        "validate, illegal": cli.json("validate", folder, folder.parent / "short/tiny", status=1),
        "print": cli.json("print", *one),
        "export": cli.json("export", *one, "--for", "png"),
        "playtest": cli.json("playtest", *one, "--games", 2),
        "package": cli.json("package", *one, "--base-url", HOST),
        "upload": cli.json("upload", *one, "--folder", "site", "--base-url", HOST),
        "build": cli.json("build", *one, "--base-url", HOST),
    }
    save = results["build"]["games"][0]["save"]
    results["check"] = cli.json("check", save)
    results["adopt"] = cli.json("adopt", *one, upload_all(save, Path("uploaded.json")))
    return {command: sorted(shape(result)) for command, result in results.items()}


def preview_routes(url):
    """Each route's type of content and, for JSON, its shape."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    found = {}

    def ask(route, query="", body=None):
        with opener.open(f"{url.rstrip('/')}{route}?{query}", body, timeout=60) as reply:
            kind, data = reply.headers.get_content_type(), reply.read()
        value = json.loads(data) if kind == "application/json" else None
        found[route] = [kind, *sorted(shape(value))]
        return value

    state = ask("/state")
    while not state.get("game"):
        state = ask("/state", f"after={state['revision']}")
    version = f"version={state['version']}"
    [look] = ask("/looks", f"{version}&cards=0&side=face")
    ask("/layers", f"{version}&card=0&side=back")
    ask("/card.jpg", f"key={look['key']}&width=64&bleed=1")
    ask("/table.jpg", version)
    ask("/pages", f"{version}&paper=a5&style=grid")
    ask("/page.jpg", f"{version}&paper=a5&style=grid&page=0")
    ask("/font.ttf")
    ask("/")
    ask("/refresh", body=b"")
    return found


def parameters(function):
    """Each parameter as `[name, kind, default]`; a default that is no plain value is `"..."`."""
    found = []
    for parameter in inspect.signature(function).parameters.values():
        plain = isinstance(parameter.default, str | int | float | tuple | None)
        default = repr(parameter.default) if plain else "..."
        required = parameter.default is parameter.empty
        found.append([parameter.name, parameter.kind.name, None if required else default])
    return found


def lua_exports(cli, folder, modules):
    """The functions that a game's own Lua finds in each module."""
    (folder / "lua").mkdir(exist_ok=True)
    required = "".join(f'modules["{name}"] = require("{name}")\n' for name in modules)
    (folder / "lua/main.lua").write_text(f"local modules = {{}}\n{required}{_LIST}", "utf-8")
    table = playtest.Table.load(cli.json("build", folder, *SMALL)["games"][0]["save"])
    return {name: sorted(table.run(f'return functionsOf("{name}")').split()) for name in modules}


_LIST = """
function functionsOf(name)
  local found = {}
  for key, value in pairs(type(modules[name]) == "table" and modules[name] or {}) do
    if type(value) == "function" then found[#found + 1] = key end
  end
  return table.concat(found, " ")
end
"""


def python_objects(folder):
    """One of each documented type."""
    game = tts_tools.load(folder)
    built = tts_tools.build(game, "from-python", base_url=HOST)
    table = playtest.Table.load(built.save)
    return {
        "tts_tools": tts_tools,
        "api": __import__("tts_tools.api").api,
        "playtest": playtest,
        "lint": __import__("tts_tools.playtest.lint").playtest.lint,
        "Game": game,
        "Card": game.cards[0],
        "Deck": game.decks[0],
        "built": built,
        "printed": tts_tools.print_cards(game, "from-python", cards=["Imp"], paper="letter"),
        "Table": table,
        "Table.ui": table.ui,
        "Thing": table.find_all(type="Infinite")[0],
    }
