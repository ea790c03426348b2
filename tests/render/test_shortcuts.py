"""What saves time changes no verdict and no pixel."""

import codecs
import io
import os
import random
import shutil
import time

import chardet
import pytest
from PIL import Image, ImageChops, ImageStat

from tests.swatches import snapshot
from tts_tools.base import caching, picture_files, web
from tts_tools.base.problems import ProblemError
from tts_tools.base.text import decode
from tts_tools.render.assets import Assets
from tts_tools.render.paint import decoding, disk_cache, drawing, jpeg, pictures
from tts_tools.render.paint.failures import PictureError, content_of
from tts_tools.render.paint.memory_cache import Store
from tts_tools.render.paint.resampling import resampled
from tts_tools.render.scene import Asset
from tts_tools.tts import images

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="{}"/></svg>'
SMALL = ("--base-url", "https://example.com/", "--cell-width", 64)


def photo(size, seed=0):
    colors = Image.frombytes("RGB", (12, 9), random.Random(seed).randbytes(324))
    return colors.resize(size, Image.Resampling.BICUBIC)


def saved(image, kind="JPEG", **options):
    image.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TTS_TOOLS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "pictures"


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_blocks": 2}])
def test_a_damaged_jpeg_passes_its_trial_only_if_it_can_be_decoded(monkeypatch, tmp_path, options):
    def works(step, *given):
        try:
            return bool(step(Asset(tmp_path, "", "art"), *given))
        except (PictureError, ProblemError):
            return False

    rng, whole, verdicts = random.Random(1), saved(photo((64, 80)), **options), set()
    monkeypatch.setattr(decoding, "content_of", lambda _: content)
    for _ in range(300):
        at = rng.randrange(2, len(whole))
        junk = rng.choice([rng.randbytes(3), b"\xff" + rng.randbytes(1), b""])
        content = whole[:at] + junk + whole[at + rng.choice([len(junk), 40, len(whole)]) :]
        verdicts.add((works(decoding.try_raster, content), works(decoding.decode, (1, 1))))
    assert verdicts == {(True, True), (False, False)}


@pytest.mark.parametrize(
    "options",
    [{}, {"subsampling": 0}, {"progressive": True}, {"restart_marker_blocks": 2}, {"turn": 3}],
)
@pytest.mark.parametrize("size", [(500, 1003), (301, 601), (150, 300), (100, 200), (37, 75)])
def test_a_jpeg_shows_the_same_if_its_hidden_rows_are_not_decoded(
    tmp_path, monkeypatch, options, size
):
    (notes := Image.Exif())[0x0112] = options.get("turn", 1)
    noise = Image.frombytes("RGB", (301, 601), random.Random(0).randbytes(301 * 601 * 3))
    (tmp_path / "a.jpg").write_bytes(saved(noise, exif=notes, **options))
    asset, part = Assets(tmp_path).picture("a.jpg"), (0, 9, size[0], size[1] * 3 // 5)
    top, height = decoding.decode_top(asset, size, 0.6)
    assert (top.height < height) == options.keys().isdisjoint({"progressive", "turn"})
    quick = pictures.scaled(asset, size, part)
    monkeypatch.setattr(jpeg, "_SPARE_ROWS", 10**6)
    assert quick.tobytes() == pictures.scaled(asset, size, part).tobytes()


@pytest.mark.parametrize("size", [(390, 195), (200, 100), (40, 20), (800, 400)])
def test_scaling_gives_the_picture_that_pillow_gives(size):
    image, part = photo((400, 300)), (0, 50.3, 400, 250.3)
    exact = image.resize(size, Image.Resampling.LANCZOS, part)
    assert max(ImageStat.Stat(ImageChops.difference(resampled(image, size, part), exact)).mean) < 2


def test_what_is_see_through_does_not_tint_what_is_not():
    image = Image.new("RGBA", (90, 90), (0, 255, 0, 0))
    image.paste((255, 0, 0, 255), (20, 20, 61, 61))
    seen = [c for _, c in resampled(image, (40, 40), (0, 0, 90, 90)).getcolors() if c[3] > 20]
    assert min(red for red, *_ in seen) > 240 and max(green for _, green, *_ in seen) == 0


def test_a_build_is_the_same_from_kept_pictures_and_however_it_is_shared_out(
    cli, write, cache, monkeypatch
):
    art = {"a.jpg": saved(photo((400, 300))), "b.png": saved(photo((300, 400), 1), "PNG")}
    art |= {f"{radius}.svg": SVG.format(radius) for radius in range(3, 7)}
    rows = "".join(f"Card {n},Deal {n} damage.,{name}\n" for n, name in enumerate(art))
    folder = write({"cards.csv": f"name,text,art\n{rows}", **art})

    def built(jobs):
        for name in ("_stamps", "_canvases"):
            monkeypatch.setattr(drawing, name, Store(48))
        shutil.rmtree("build", ignore_errors=True)
        cli("build", folder, *SMALL, "--grid", "2x2", "--jobs", jobs)
        return snapshot("build")

    with monkeypatch.context() as patch:
        patch.setattr(images, "_CARDS_A_PROCESS", 1)
        assert built(2) == built(1)
    monkeypatch.setattr(pictures, "_SLOW_TO_DECODE", 1000)
    monkeypatch.setattr(pictures, "_SMALLEST_COPY", 50)
    clean = built(3)
    with monkeypatch.context() as patch:
        patch.setattr(pictures, "decode", None)
        patch.setattr(pictures, "decode_top", None)
        assert built(1) == clean
    for number, file in enumerate(sorted(cache.iterdir())):
        content = file.read_bytes()
        file.write_bytes(content[: number % 2 * 40] if number % 3 else content[:-9] + b"?" * 9)
    assert built(2) == clean


def test_an_old_picture_that_is_replaced_in_mid_run_is_noticed(tmp_path):
    (file := tmp_path / "a.bmp").write_bytes(before := saved(photo((8, 8)), "BMP"))
    os.utime(file, (1e9, 1e9))
    asset = Assets(tmp_path).picture("a.bmp")
    assert asset.state and content_of(asset) == before
    file.write_bytes(saved(photo((8, 8), 1), "BMP"))
    with pytest.raises(ProblemError, match="was changed"):
        content_of(asset)
    assert Assets(tmp_path).picture("a.bmp").state is None


@pytest.mark.parametrize("text", ["name,cost\r\nImp,3", "Имя\tЦена", "\ufeffname", "é", "火\f"])
def test_unicode_is_told_as_chardet_tells_it(text):
    guess = chardet.detect(text.encode())["encoding"]
    assert decode(text.encode()).encoding == codecs.lookup(guess).name


@pytest.mark.parametrize("kind", ["downloads", "workbook-pictures"])
def test_fetched_files_make_room_but_those_in_use_stay(cache, monkeypatch, kind):
    monkeypatch.setattr(caching, "MOST_SOURCE_BYTES", 250)
    (folder := cache.with_name(kind)).mkdir(parents=True)
    for name, days in {"a": 0, "b": 0.5, "c": 1, "d": 3, "e": 9}.items():
        (folder / name).write_bytes(bytes(100))
        os.utime(folder / name, (time.time() - days * caching.DAY,) * 2)
    web.keep_copy("https://example.com/", web.Download(b"new", "", "", ""))
    picture_files.keep_workbook_picture(b"new", ".png")
    assert sorted(file.name for file in folder.glob("?")) == ["a", "b", "c"]


def test_kept_pictures_stay_within_their_limit(cache, monkeypatch):
    monkeypatch.setattr(disk_cache, "MOST_BYTES", 200_000)
    monkeypatch.setattr(disk_cache, "_room", 0)
    for number in range(100):
        disk_cache.kept((number,), lambda: photo((30, 40)))
    assert 150_000 < sum(file.stat().st_size for file in cache.iterdir()) <= 200_000
    assert disk_cache.kept((99,), None).size == (30, 40)
