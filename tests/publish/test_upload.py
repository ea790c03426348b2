import itertools
import json
import socket
from pathlib import Path

import pytest

from tests.publish.saves import codes
from tts_tools.publish.hosting import sending

SITE = ("--folder", "site", "--base-url", "https://example.com/tiny")
_bucket_numbers = itertools.count()


def built_images():
    return sorted(image.name for image in Path("build/game/images").iterdir())


def test_a_folder_gets_only_new_images_and_loses_none(cli, game, edit):
    first = cli.json("upload", game, *SITE)
    published = built_images()
    assert (first["uploaded"], first["skipped"]) == (len(published), 0)
    save = Path("build/game/Tiny.json").read_text(encoding="utf-8")
    assert all(f'"https://example.com/tiny/{name}"' in save for name in published)

    edit("Draw 5.", "Draw five.")
    second = cli.json("upload", game, *SITE)
    assert (second["uploaded"], second["skipped"]) == (1, len(published) - 1)
    assert {file.name for file in Path("site").iterdir()} == {*published, *built_images()}


def test_a_cut_copy_is_finished_and_another_file_is_left_alone(cli, game):
    cli("upload", game, *SITE)
    cut, other = sorted(Path("site").iterdir())[:2]
    whole = cut.read_bytes()
    cut.write_bytes(whole[:50])
    other.write_bytes(b"mine")
    assert codes(cli.json("upload", game, *SITE, status=1)) == ["not-our-file"]
    assert (cut.read_bytes(), other.read_bytes()) == (whole, b"mine")


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("", ["no-host"]),
        ('folder = "a"\nbucket = "b"', ["two-hosts", "no-base-url"]),
        ('folder = "a"\nbase_url = "example.com"', ["bad-base-url"]),
    ],
)
def test_bad_settings_are_named_before_anything_is_built(cli, game, edit, table, expected):
    edit("[sheets]", f"[hosting]\n{table}\n[sheets]", "game.toml")
    assert codes(cli.json("upload", game, status=1)) == expected
    assert not Path("build").exists()


@pytest.fixture(scope="module")
def server():
    pytest.importorskip("moto")
    from tests.publish.s3_server import S3Server

    server = S3Server()
    yield server
    server.stop()


@pytest.fixture
def bucket(server, edit, monkeypatch):
    """A new bucket, which the game is set to use. No other address can be looked up."""
    name = f"bucket-{next(_bucket_numbers)}"
    server.drops_put = lambda number: False
    server.client.create_bucket(Bucket=name)
    server.methods.clear()
    table = (
        f'[hosting]\nbucket = "{name}"\nprefix = "/mods/"\nendpoint = "{server.url}"\n'
        f'base_url = "{server.url}/{name}/mods"\npublic_acl = true\n'
    )
    edit("[sheets]", f"{table}[sheets]", "game.toml")
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", server.key)
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", server.secret)
    monkeypatch.delenv("AWS_SESSION_TOKEN", raising=False)
    monkeypatch.setattr(sending, "PAUSES_SECONDS", (0.001, 0.002))
    # Were the metadata service ever asked, our own server would see it.
    monkeypatch.setenv("AWS_EC2_METADATA_SERVICE_ENDPOINT", server.url)
    look_up = socket.getaddrinfo

    def only_loopback(host, *arguments, **keywords):
        if host != "127.0.0.1":
            pytest.fail(f"looked up {host}")
        return look_up(host, *arguments, **keywords)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    return name


def test_upload_outlasts_a_dropped_connection_and_checks_out(cli, game, server, bucket):
    server.drops_put = lambda number: number in (2, 3)
    result = cli.json("upload", game)
    assert result["uploaded"] == len(built_images()) == server.methods.count("PUT") - 2
    assert server.names(bucket) == [f"mods/{name}" for name in built_images()]
    with server.open_to_the_public():
        checked = cli.json("check", "build/game/Tiny.json", "--online")
    assert codes(checked) == ["private-address"] * len(built_images())


def test_an_interrupted_upload_resumes(cli, game, server, bucket):
    server.drops_put = lambda number: number > 1
    broken = cli.json("upload", game, status=1)
    assert (codes(broken), broken["uploaded"]) == (["upload-failed"], 1)
    assert len(server.names(bucket)) == 1

    server.drops_put = lambda number: False
    resumed = cli.json("upload", game)
    assert (resumed["uploaded"], resumed["skipped"]) == (len(built_images()) - 1, 1)
    assert cli.json("upload", game)["uploaded"] == 0
    assert "DELETE" not in server.methods


@pytest.mark.parametrize("variable", ["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"])
def test_a_wrong_key_is_named_but_never_shown(cli, game, server, bucket, monkeypatch, variable):
    monkeypatch.setenv(variable, "WRONGWRONGWRONG")
    result = cli.json("upload", game, status=1)
    assert codes(result) == ["wrong-key"]
    assert server.methods == ["GET"]
    assert server.names(bucket) == []
    written = [file.read_bytes() for file in Path().rglob("*") if file.is_file()]
    for secret in ("WRONGWRONGWRONG", server.key, server.secret):
        assert not any(secret.encode() in data for data in [json.dumps(result).encode(), *written])


def test_keys_come_from_the_environment_alone(cli, game, server, bucket, monkeypatch):
    monkeypatch.setenv("AWS_DEFAULTS_MODE", "auto")
    assert codes(cli.json("upload", game, "--bucket", "absent", status=1)) == ["no-bucket"]
    monkeypatch.delenv("AWS_SECRET_ACCESS_KEY")
    assert codes(cli.json("upload", game, status=1)) == ["no-key"]
    assert server.methods == ["GET"]
