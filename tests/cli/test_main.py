"""The command as a process: help, exit statuses, odd consoles and Ctrl-C."""

import contextlib
import os
import pty
import re
import shlex
import signal
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from bedlam_rules.cli.main import build_parser
from tests.builders import ZOO_TOML

COMMAND = [sys.executable, "-m", "bedlam_rules"]
COMMANDS = [
    "",
    "themes",
    "new",
    "check",
    "show",
    "schema",
    "play",
    "replay",
    "simulate",
    "odds",
    "tune",
    "playtest",
    "print",
]


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_examples_that_parse(cli, command):
    result = cli(f"{command} --help")
    examples = re.findall(r"(?m)^  bedlam-rules ([^>\n]*)", result.out)
    assert (result.status, bool(examples)) == (0, True)
    for example in examples:
        assert build_parser().parse_args(shlex.split(example)).command.startswith(command)


def test_the_version(cli):
    assert cli("--version").out == f"bedlam-rules {version('bedlam-rules')}\n"


@pytest.mark.parametrize(
    "line", ["", "dance", "check", "check --stric bedlam", "play bedlam --seed x"]
)
def test_misuse_exits_with_2(cli, line):
    result = cli(line)
    assert (result.status, result.out) == (2, "")
    assert "error:" in result.err


@pytest.mark.parametrize("command", ["show", "play", "simulate", "odds", "new x --extends"])
def test_a_theme_that_cannot_be_loaded_exits_with_1(cli, command):
    result = cli(f"{command} bedlum")
    assert (result.status, result.err) == (
        1,
        'error: no theme is named "bedlum"; did you mean "bedlam"?\n',
    )


@pytest.mark.parametrize(
    "text",
    ['timer.name = "\\u001b[2J"', '"\\u001b[2J" = 1', 'extends = "\\u009b2J"', "\x1b[2J"],
)
def test_no_escape_sequence_from_a_theme_or_its_name_reaches_the_terminal(cli, monkeypatch, text):
    name = "\x1b[2J.toml"
    Path(name).write_text(ZOO_TOML + text)
    monkeypatch.setenv("BEDLAM_RULES_THEME_PATH", ".")
    for result in (cli("check", name), cli("check --json", name), cli("show", name), cli("themes")):
        assert "[2J" in result.out + result.err
        assert (result.out + result.err).replace("\n", "").isprintable()


def test_a_closed_pipe_is_no_crash():
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run([*COMMAND, "show", "bedlam"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (result.returncode, result.stderr) == (141, b"")


def test_a_console_without_emoji_gets_letters():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    result = subprocess.run([*COMMAND, "show", "bedlam"], env=environment, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"Clo Clown" in result.stdout


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_during_the_progress_bar_stops_cleanly_and_leaves_nothing(folder, jobs):
    terminal, device = pty.openpty()
    process = subprocess.Popen(
        [*COMMAND, "simulate", "bedlam", "--games", "10000000", "--jobs", jobs, "--plot", "a.png"],
        stdout=device,
        stderr=device,
        env=os.environ | {"TERM": "xterm"},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    os.close(device)
    shown = b""
    with open(terminal, "rb", buffering=0) as screen:
        while shown.count(b"Playing") < 3:
            shown += screen.read(4096)
        os.killpg(process.pid, signal.SIGINT)
        with contextlib.suppress(OSError):  # how Linux says that the last writer has gone
            while more := screen.read(4096):
                shown += more
    assert process.wait() == 130
    assert shown.rstrip().endswith(b"stopped")
    assert b"Traceback" not in shown
    assert os.listdir() == []
