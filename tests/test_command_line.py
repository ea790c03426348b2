"""What every command shares: help, flags, exit statuses, and output to any console."""

import os
import shlex
import subprocess
import sys
from collections import defaultdict

import click
import pytest

from tts_tools import __version__
from tts_tools.cli import COMMANDS, main


def run(*arguments, **variables):
    command = [sys.executable, "-m", "tts_tools", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, env=os.environ | variables, check=False)


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_examples_that_parse(cli, name):
    lines = [line.strip() for line in cli(name, "--help").stdout.splitlines()]
    examples = [line for line in lines if line.startswith(f"tts-tools {name}")]
    assert examples
    command = main.get_command(None, name)
    for example in examples:
        parser = command.make_parser(click.Context(command))
        assert parser.parse_args(shlex.split(example)[2:])[1] == []


def test_a_flag_is_spelt_and_typed_alike_everywhere():
    forms = defaultdict(set)
    for name in COMMANDS:
        options = [o for o in main.get_command(None, name).params if isinstance(o, click.Option)]
        assert {"--json", "--quiet"} <= {flag for option in options for flag in option.opts}
        for option in options:
            assert option.help, (name, option.name)
            for flag in option.opts:
                forms[flag].add((tuple(option.opts), option.is_flag, option.type.name))
    assert {flag: form for flag, form in forms.items() if len(form) > 1} == {}


@pytest.mark.parametrize("name", sorted(set(COMMANDS) - {"new", "adopt", "update", "self-test"}))
def test_a_missing_file_is_status_1_with_json(cli, name):
    result = cli.json(name, "nowhere.xlsx", *(["--for", "png"] * (name == "export")), status=1)
    assert result["ok"] is False
    assert result["problems"][0]["file"].endswith("nowhere.xlsx")


def test_a_wrong_call_is_status_2_with_a_suggestion(cli):
    assert '"build"' in cli("biuld", status=2).stderr
    assert "--install" in cli("build", "--instal", status=2).stderr


def test_version_and_quiet(cli, write):
    assert __version__ in cli("--version").stdout
    assert cli("validate", write({"cards.csv": "name,cost\nImp,1\n"}), "--quiet").output == ""


def test_a_console_that_cannot_show_a_character(write):
    folder = write({"cards.csv": "name,count\nŻółw ゲーム,1\n火,many\n"})
    result = run("cards", folder, PYTHONIOENCODING="cp437")
    assert result.returncode == 1
    assert b"many" in result.stderr
    assert b"Traceback" not in result.stderr
    assert b"w ???" in result.stdout


def test_no_color(monkeypatch):
    from click.testing import CliRunner

    def coloured():
        return "\x1b[" in CliRunner().invoke(main, ["cards", "nowhere.csv"], color=True).stderr

    monkeypatch.delenv("NO_COLOR", raising=False)
    assert coloured()
    monkeypatch.setenv("NO_COLOR", "1")
    assert not coloured()


def test_shell_completion():
    words = {"COMP_WORDS": "tts-tools print --st", "COMP_CWORD": "2"}
    assert run(_TTS_TOOLS_COMPLETE="bash_complete", **words).stdout.split() == [b"plain,--style"]
