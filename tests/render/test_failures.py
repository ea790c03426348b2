"""Pictures that are damaged, too costly, or fail only for a moment."""

import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PIL import Image

from tests.render.support import BLUE, encoded, halves
from tests.swatches import snapshot
from tts_tools.render.paint import decoding, drawing, inspection, pictures, svg

LAYOUT = 'size = [40, 40]\n[layers.art]\nimage = "{{ art }}"\nbox = [0, 0, 40, 40]\n'
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{}</svg>'
FILTERED = '<filter id="f">{}</filter><rect width="99" height="99" filter="url(#f)"/>'
THICKENED = FILTERED.format('<feMorphology operator="dilate" radius="40"/>')
COSTLY = {
    "morphology": THICKENED,
    "turbulence": FILTERED.format('<feTurbulence baseFrequency=".1" numOctaves="900000"/>'),
    "pattern": '<pattern id="p" width="9000" height="9000" patternUnits="userSpaceOnUse">'
    '<rect width="9000" height="9000" opacity=".5"/></pattern>'
    '<rect width="99" height="99" fill="url(#p)"/>',
    "masks of masks": '<mask id="m0"/>'
    + "".join(
        f'<mask id="m{n + 1}">'
        + f'<rect width="99" height="99" fill="white" mask="url(#m{n})"/>' * 9
        + "</mask>"
        for n in range(8)
    )
    + '<rect width="99" height="99" mask="url(#m8)"/>',
}


def game_with(write, art):
    files = {"game.toml": "", "cards.csv": "name,art\nImp,a.png", "layouts/face.toml": LAYOUT}
    return write(files | {"a.png": art})


def codes(answer):
    problems = answer["problems"] + [
        p for g in answer.get("games", ()) for p in g.get("problems", ())
    ]
    return {problem["code"] for problem in problems} - {"low-resolution"}


def noise():
    return Image.frombytes("RGB", (96, 96), random.Random(1).randbytes(96 * 96 * 3))


def damaged(image_format):
    """Whole at both ends, as after a bad copy."""
    data = bytearray(encoded(noise(), image_format))
    at = 30 if image_format == "WEBP" else len(data) // 2
    data[at : at + 400] = b"\xff\xc4\x00\x01" * 100
    return bytes(data)


@pytest.fixture(autouse=True)
def new_run(tmp_path, monkeypatch):
    """Each test has its own cache. Calling this forgets what only the process knew."""

    def forget():
        inspection._judged.cache_clear()
        inspection._passed.cache_clear()

    monkeypatch.setenv("TTS_TOOLS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(drawing, "_stamps", drawing.Store(0))
    monkeypatch.setattr(drawing, "_canvases", drawing.Store(0))
    return forget


@pytest.mark.parametrize("image_format", ["JPEG", "PNG", "GIF"])
def test_every_command_reports_a_picture_damaged_inside(cli, write, image_format):
    with (
        pytest.raises((OSError, SyntaxError)),
        Image.open(write({"b": damaged(image_format)}) / "b") as picture,
    ):
        picture.load()
    folder = game_with(write, damaged(image_format))
    for command in ("validate", "build", "build", "print"):
        assert codes(cli.json(command, folder)) == {"bad-picture"}


def test_a_sound_picture_is_tried_once_and_a_damaged_record_does_no_harm(
    cli, write, monkeypatch, new_run, tmp_path
):
    trials, real = [], decoding.try_raster
    monkeypatch.setattr(decoding, "try_raster", lambda *given: trials.append(1) or real(*given))
    folder = game_with(write, encoded(noise(), "JPEG"))
    for _ in range(2):
        new_run()
        assert codes(cli.json("validate", folder)) == set()
    assert len(trials) == 1
    new_run()
    (tmp_path / "cache/sound-pictures").write_bytes(b'["\xff",[1')
    assert codes(cli.json("validate", folder)) == set()
    assert len(trials) == 2


def run_out_of_memory(path):
    raise MemoryError


@pytest.mark.parametrize(
    ("mishap", "code"),
    [
        (Path.unlink, "picture-changed"),
        (
            lambda path: path.write_bytes(encoded(Image.new("RGB", (80, 40), BLUE))),
            "picture-changed",
        ),
        (run_out_of_memory, "out-of-memory"),
    ],
    ids=["removed", "swapped", "memory"],
)
@pytest.mark.parametrize("command", ["build", "print"])
def test_a_failure_while_drawing_stops_the_job_and_is_not_kept(
    cli, write, monkeypatch, tmp_path, command, mishap, code
):
    folder = game_with(write, encoded(halves()))

    def decode_top(asset, *given):
        mishap(asset.path)
        return decoding.decode_top(asset, *given)

    with monkeypatch.context() as patch:
        patch.setattr(pictures, "decode_top", decode_top)
        assert codes(cli.json(command, folder, status=1)) == {code}
    assert snapshot(tmp_path / "build") == {}
    assert codes(cli.json(command, game_with(write, encoded(halves())))) == set()


def test_a_stand_in_is_redrawn_once_the_same_file_opens(cli, write, monkeypatch, new_run, tmp_path):
    def fail(*_):
        raise OSError("broken data stream")  # All that libjpeg says when it is short of memory.

    folder = game_with(write, encoded(halves(), "JPEG"))
    with monkeypatch.context() as patch:
        patch.setattr(decoding, "_orientation", fail)
        assert codes(cli.json("build", folder)) == {"bad-picture"}
    stand_in = snapshot(tmp_path / "build")
    new_run()
    assert codes(cli.json("build", folder)) == set()
    mended = snapshot(tmp_path / "build")
    cli("build", folder, "--no-cache")
    assert stand_in != mended == snapshot(tmp_path / "build")


@pytest.mark.parametrize("kind", COSTLY)
def test_a_costly_svg_is_refused_with_its_limit(cli, write, monkeypatch, kind):
    if kind == "pattern" and sys.platform != "linux":
        pytest.skip("it costs memory, which only Linux limits")
    monkeypatch.setattr(svg, "TRIAL_SECONDS", 0.3)
    folder = game_with(write, SVG.format(COSTLY[kind]))
    for command in ("validate", "build"):
        assert "over the limit of" in cli(command, folder).output.replace("\n", " ")
    monkeypatch.setattr(svg, "TRIAL_SECONDS", 30)
    blurred = SVG.format(FILTERED.format('<feGaussianBlur stdDeviation="3"/>'))
    assert codes(cli.json("validate", game_with(write, blurred))) == set()


def test_an_svg_that_is_too_slow_only_at_its_real_size_stops_the_job(cli, write, monkeypatch):
    monkeypatch.setattr(svg, "_TRIAL_PIXELS", 16)
    monkeypatch.setattr(svg, "DRAWING_SECONDS", 0.3)
    answer = cli.json("print", game_with(write, SVG.format(THICKENED)), status=1)
    assert codes(answer) == {"picture-not-drawn"}
    assert "0.3 seconds" in answer["problems"][0]["message"]


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C would reach the whole console")
def test_ctrl_c_ends_a_costly_svg(write, tmp_path):
    script = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "from tts_tools.cli import main; from tts_tools.render.paint import svg\n"
        "svg.TRIAL_SECONDS = 600; png = svg._resvg.png\n"
        "svg._resvg.png = lambda *asked: print(flush=True) or png(*asked)\n"
        "main()"
    )
    endless = game_with(write, SVG.format(COSTLY["turbulence"]))
    command = [sys.executable, "-c", script, "validate", endless]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        try:
            run.stdout.readline()
            time.sleep(0.3)
            run.send_signal(signal.SIGINT)
            _, said = run.communicate(timeout=60)
        finally:
            run.kill()
    assert run.returncode != 0
    assert b"Traceback" not in said


def test_no_svg_is_blamed_when_the_drawing_process_cannot_start(cli, write, monkeypatch):
    broken = write({"resvg.py": "raise ImportError"}, "broken")
    monkeypatch.setenv("PYTHONPATH", str(broken))
    monkeypatch.setattr(svg, "_resvg", svg.SvgProcess())
    answer = cli.json("build", game_with(write, SVG.format("")), status=1)
    assert codes(answer) == {"picture-not-drawn"}
