"""However the command ends, no worker outlives it and no file is half written."""

import errno
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from bedlam_rules import dump_theme
from bedlam_rules.cli.output import write_output
from bedlam_rules.hosting import Record, loads
from bedlam_rules.playing import play
from tests.builders import BEDLAM

SLOW = BEDLAM.replace(board={"length": 200}, timer={"seconds": 3600}, players={"max": 16})


def started(method="fork", setting_up=""):
    Path("slow.toml").write_text(dump_theme(SLOW), encoding="utf-8")
    line = "simulate slow.toml --players 16 --jobs 2 --no-batch"
    # It says when the pool is about to start, and plays a game that would take hours.
    program = f"""
import multiprocessing, signal, sys
from bedlam_rules.cli import workers
from bedlam_rules.cli.main import main
signal.signal(signal.SIGINT, signal.default_int_handler)
multiprocessing.set_start_method({method!r})
check = workers.check_number
workers.check_number = lambda *it: print(flush=True) or check(*it)
{setting_up}
sys.exit(main({line.split()!r}))
"""
    process = subprocess.Popen(
        [sys.executable, "-c", program],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    )
    process.stdout.readline()
    return process


def ended(process):
    """Its status and complaints. The pipes close only when every worker has gone too."""
    try:
        errors = process.communicate(timeout=20)[1]
        return process.returncode, errors
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_no_worker_outlives_the_command(folder, number):
    process = started()
    time.sleep(0.5)
    process.send_signal(number)
    assert ended(process) == (
        (-9, b"") if number == signal.SIGKILL else (128 + number, b"stopped\n")
    )


@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
@pytest.mark.parametrize("delay", [0.005, 0.06, 0.7])
def test_ctrl_c_stops_slow_games_and_a_pool_that_is_just_starting(folder, method, delay):
    process = started(method)
    time.sleep(delay)
    os.killpg(process.pid, signal.SIGINT)
    assert ended(process) == (130, b"stopped\n")


def test_ctrl_c_just_as_the_pool_makes_a_lock_leaks_nothing(folder):
    interrupt_each_new_lock = """
from multiprocessing import resource_tracker
register = resource_tracker.register
resource_tracker.register = lambda *it: (register(*it), signal.raise_signal(signal.SIGINT))
"""
    assert ended(started("spawn", interrupt_each_new_lock)) == (130, b"stopped\n")


def test_a_long_game_is_told_as_it_goes(folder):
    Path("long.toml").write_text(
        dump_theme(SLOW.replace(rules={"turn_limit": 10_000, "moves": [-1] * 16 + [1]})),
        encoding="utf-8",
    )
    command = [sys.executable, "-m", "bedlam_rules", "play", "long.toml", "--bots", "random"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert b"Turn 2\n" in iter(process.stdout.readline, b"")
        process.stdout.close()
        assert (process.wait(20), process.stderr.read()) == (141, b"")


def test_a_closed_pipe_as_windows_reports_it_is_no_crash_and_the_game_is_still_saved(
    cli, monkeypatch
):
    def closed(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("bedlam_rules.cli.play.say", closed)
    result = cli("play bedlam --seed 1 --save game.json")
    assert (result.status, result.err) == (141, "")
    assert loads(Path("game.json").read_bytes(), Record) == play(BEDLAM, 4, seed=1)


def test_a_draft_is_closed_before_it_is_removed(folder, monkeypatch):
    def unlink(path, **_):
        open_files = {os.path.realpath(it) for it in Path("/proc/self/fd").iterdir()}
        removed.append(str(path) in open_files)

    removed = []
    monkeypatch.setattr(Path, "unlink", unlink)
    with pytest.raises(TypeError):
        write_output(Path("a.json"), "not bytes")
    assert removed == [False]
