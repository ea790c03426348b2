import base64
import struct
import threading
import zlib
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from PIL import Image, ImageCms

from tests.render.support import BLUE, GREEN, RED, WHITE, encoded, halves, sheet
from tests.this_computer import link
from tts_tools.render import draw, print_problems

ART = '[layers.art]\nimage = "{{ art }}"\nbox = [10, 10, 40, 20]\n'
SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:l="http://www.w3.org/1999/xlink" {}>{}</svg>'
HALVES = (
    '<rect width="50%" height="100%" fill="red"/><rect x="4" width="4" height="4" fill="blue"/>'
)


def is_red_then_blue(card):
    return card.codes == [] and card.shows(RED, 14, 20) and card.shows(BLUE, 46, 20)


def turned_by_exif(image_format):
    exif = Image.Exif()
    exif[0x0112] = 6
    return encoded(halves().transpose(Image.Transpose.ROTATE_90), image_format, exif=exif)


def with_red_and_blue_swapped_by_its_profile():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")
    return encoded(halves().transpose(Image.Transpose.FLIP_LEFT_RIGHT), icc_profile=swapped)


SAVED = {
    "colour profile": with_red_and_blue_swapped_by_its_profile,
    "png": lambda: encoded(halves()),
    "webp": lambda: encoded(halves(), "WEBP", lossless=True),
    "gif": lambda: encoded(halves(), "GIF"),
    "palette": lambda: encoded(halves().quantize()),
    "large jpeg": lambda: encoded(halves((1600, 800)), "JPEG"),
    "cmyk": lambda: encoded(halves().convert("CMYK"), "JPEG"),
    "exif jpeg": partial(turned_by_exif, "JPEG"),
    "exif png": partial(turned_by_exif, "PNG"),
    "exif tiff": partial(turned_by_exif, "TIFF"),
    "svg": lambda: SVG.format('viewBox="0 0 8 4"', HALVES),
    "svg without a viewBox": lambda: "\ufeff" + SVG.format('width="8" height="4px"', HALVES),
    "svg without a namespace": lambda: f'<svg viewBox="0,0,8,4">{HALVES}</svg>',
}


@pytest.mark.parametrize("kind", SAVED)
def test_pictures_as_programs_save_them_whatever_the_extension(look, kind):
    assert is_red_then_blue(look(ART, {"a.jpg": SAVED[kind]()}, art="a.jpg"))


def test_sixteen_bits_and_transparency(look):
    grey = encoded(Image.new("I;16", (8, 4), 0x8000))
    assert look(ART, {"a.png": grey}, art="a.png").shows((128, 128, 128), 20, 20)
    paletted = halves().quantize()
    clear = encoded(paletted, transparency=paletted.getpixel((0, 0)))
    card = look(ART, {"a.png": clear}, art="a.png")
    assert (card.at(14, 20), card.at(46, 20)) == (WHITE, BLUE)


@pytest.mark.parametrize(
    "typed",
    ["ART\\Déjà VU.PNG", "./art/de\u0301ja\u0300 vu.png", "déjà vu", '"C:\\Old\\déjà vu.png"'],
)
def test_paths_as_people_type_them(look, typed):
    assert is_red_then_blue(look(ART, {"art/déjà vu.png": encoded(halves())}, art=typed))


def test_a_web_picture_is_fetched_once(look, write):
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path)

        def log_message(self, *_):
            pass

    site = write({"a.png": encoded(halves())}, "site")
    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        cards = [look(ART, art=f"{address}/{name}.png") for name in ("a", "a", "gone")]
        server.shutdown()
    assert all(map(is_red_then_blue, cards[:2]))
    assert (asked, cards[2].codes) == (["/a.png", "/gone.png"], ["missing-art"])


@pytest.mark.parametrize(
    ("keys", "colors"),
    [
        ("focus = [0, 0.5]", [RED, RED, RED]),
        ("focus = [1, 0.5]", [BLUE, BLUE, BLUE]),
        ('fit = "contain"', [WHITE, RED, BLUE]),
        ('fit = "stretch"', [RED, RED, BLUE]),
        ('shape = "circle"', [WHITE, RED, BLUE]),
        ('mask = "m.png"', [WHITE, WHITE, BLUE]),
    ],
)
def test_fit_focus_and_mask(look, keys, colors):
    mask = halves().getchannel("B")
    files = {"a.png": encoded(halves()), "m.png": encoded(mask)}
    card = look(ART.replace("40, 20", "20, 20") + keys, files, art="a.png")
    assert [card.at(11, 11), card.at(12, 20), card.at(28, 20)] == colors


COPIES_OF_COPIES = '<rect id="a0"/>' + "".join(
    f'<g id="a{n + 1}">' + f'<use href="#a{n}"/>' * 10 + "</g>" for n in range(8)
)


def huge_png():
    def chunk(kind, body):
        return (
            struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        )

    header = struct.pack(">IIBBBBB", 10_000, 10_000, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", b"")


@pytest.mark.parametrize(
    ("content", "code", "words"),
    [
        (None, "missing-art", 'Did you mean "art/imps.png"'),
        (b"", "bad-picture", "damaged"),
        (encoded(Image.effect_noise((99, 99), 50))[:999], "bad-picture", "damaged"),
        (encoded(Image.effect_noise((99, 99), 50), "JPEG")[:999], "bad-picture", "damaged"),
        (b"\0\0\0\x18ftypheic\0\0\0\0", "bad-picture", "damaged"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "bad-picture", "cannot be read"),
        (b"<svg", "bad-picture", "not valid SVG"),
        (SVG.format('viewBox="0 0 1 1"', COPIES_OF_COPIES), "bad-picture", "200,000 elements"),
        (huge_png(), "picture-too-large", "36 megapixels"),
    ],
    ids=["missing", "empty", "cut png", "cut jpeg", "heic", "eps", "cut svg", "vast svg", "huge"],
)
def test_a_bad_picture_names_the_row_and_gets_a_placeholder(look, content, code, words):
    files = {"art/imps.png" if content is None else "art/imp.png": content or b""}
    card = look(ART, files, art="art/imp.png")
    (problem,) = card.problems
    assert (problem.code, problem.line) == (code, 2)
    assert words in problem.message
    assert card.ink


def test_no_path_link_or_svg_reads_outside_the_game(look, write, monkeypatch):
    secret = (
        write({"secret.png": encoded(Image.new("RGB", (8, 4), GREEN))}, "private") / "secret.png"
    )
    inner = SVG.format('viewBox="0 0 8 4"', f'<image width="8" height="4" href="{secret}"/>')
    nested = f"data:image/svg+xml;base64,{base64.b64encode(inner.encode()).decode()}"
    body = "".join(
        f'<image width="8" height="4" {attribute}="{link}"/>'
        for attribute in ("href", "l:href")
        for link in (secret, "../private/secret.png", nested)
    )
    body += f'<filter id="f"><feImage href="{secret}"/></filter>'
    body += '<rect width="8" height="4" filter="url(#f)"/>'
    files = {"a.svg": SVG.format('viewBox="0 0 8 4"', body)}
    for typed, code in [
        ("a.svg", "svg-link"),
        (secret, "missing-art"),
        ("../private/secret.png", "missing-art"),
    ]:
        card = look(ART, files, art=str(typed))
        assert card.codes == [code]
        assert not card.shows(GREEN, 30, 20)
    monkeypatch.setenv("TTS_TOOLS_PICTURE_FOLDERS", str(secret.parent))
    assert look(ART, art=str(secret)).shows(GREEN, 30, 20)


def test_a_symbolic_link_out_of_the_game_is_not_followed(look, write):
    secret = write({"secret.png": encoded(halves())}, "private") / "secret.png"
    link(write({"game.toml": ""}) / "a.png", secret)
    assert look(ART, art="a.png").codes == ["missing-art"]


def test_an_svg_keeps_its_embedded_pictures(look):
    address = f"data:image/png;base64,{base64.b64encode(encoded(halves())).decode()}"
    svg = SVG.format('viewBox="0 0 8 4"', f'<image width="8" height="4" l:href="{address}"/>')
    assert is_red_then_blue(look(ART, {"a.svg": svg}, art="a.svg"))


@pytest.mark.parametrize(
    "font",
    [
        "",
        'font-family="Zzz"',
        'font-family="sans-serif"',
        'font-family="inherit"',
        "style=\"font-family:'Zzz Bold', serif;fill:black\"",
        'style="font: 30px Zzz"',
        'class="named"',
    ],
)
def test_text_in_an_svg_is_drawn_even_in_a_font_that_we_lack(look, font):
    body = "<style>.named { font-family: Zzz !important }</style>"
    body += f'<text y="30" font-size="30" {font}>Hi</text>'
    assert look(ART, {"a.svg": SVG.format('viewBox="0 0 80 40"', body)}, art="a.svg").ink[2] > 18


def test_print_warns_of_soft_art_and_of_text_near_the_cut(look):
    def codes(size, x):
        layout = f'{ART}[layers.t]\ntext = "Hi"\nbox = [{x}, 40, 20, 9]'
        card = look(layout, {"a.png": encoded(halves(size))}, art="a.png")
        return [problem.code for problem in print_problems(card.scene, 3)]

    assert codes((480, 240), 3) == []
    assert codes((400, 200), 2) == ["low-resolution", "outside-safe-zone"]


def finished(look, picture):
    files = {"cards.csv": sheet({"name": "Imp", "face": "f.png"}), "f.png": encoded(picture)}
    card = look('size = "poker"', files)
    assert card.codes == []
    return card.scene


def test_a_finished_face_is_shown_as_it_is_and_extended_from_its_edge(look):
    picture = Image.effect_noise((750, 1050), 60).convert("RGB")
    picture.paste(RED, (0, 0, 3, 1050))
    scene = finished(look, picture)
    assert draw(scene, (750, 1050)).tobytes() == picture.tobytes()
    bled = draw(scene, (825, 1125), 3.175)
    assert bled.crop((0, 0, 39, 1125)).getcolors() == [(39 * 1125, RED)]


def test_the_bleed_that_a_finished_face_has_is_used_and_trimmed(look):
    picture = Image.new("RGB", (825, 1125), RED)
    picture.paste(BLUE, (33, 33, 792, 1092))
    scene = finished(look, picture)
    assert draw(scene, (825, 1125), 3.175).tobytes() == picture.tobytes()
    assert draw(scene, (750, 1050)).getcolors() == [(750 * 1050, BLUE)]


def test_a_wide_finished_face_makes_a_landscape_card(look):
    assert finished(look, halves((105, 75))).size.landscape
