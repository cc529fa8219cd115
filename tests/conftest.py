"""Seeds Hypothesis, and keeps the developer's own themes out of the tests.

For a longer, unseeded search: ``pytest --hypothesis-profile=thorough``.
"""

import gc
import re
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, Phase, settings

from bedlam_rules.cli.main import main

_patient = {"deadline": None, "suppress_health_check": [HealthCheck.too_slow]}
settings.register_profile("quick", max_examples=50, derandomize=True, database=None, **_patient)
settings.register_profile(
    "mutation",  # mutmut runs a test many times in one process, and needs no shrinking
    settings.get_profile("quick"),
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("thorough", max_examples=2000, derandomize=False, **_patient)


def pytest_configure(config):
    settings.load_profile(config.getoption("hypothesis_profile") or "quick")


def pytest_collection_finish():
    gc.freeze()  # or else each collection walks all that the tests have imported


def pytest_make_parametrize_id(val):
    """Short, plain ids: many parameters are whole files, and mutmut passes ids as arguments."""
    if isinstance(val, str | bytes):
        return re.sub(r"\W+", "_", ascii(val[:40])).strip("_")
    return None


@pytest.fixture(autouse=True, scope="session")
def _no_theme_path():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("BEDLAM_RULES_THEME_PATH", raising=False)
        yield


@pytest.fixture
def stack():
    """Closes what is put on it, after the test."""
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def cli(folder, capsys):
    """Run a command line in an empty folder. ``words`` is the output with single spaces."""

    def run(line, *more):
        try:
            status = main([*line.split(), *more])
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err, words=" ".join(out.split()))

    return run


@pytest.fixture(autouse=True)
def _no_lines_of_progress(monkeypatch):
    """What a command prints must not depend on the speed of the machine."""
    monkeypatch.setattr("bedlam_rules.cli.console._SECONDS_BETWEEN_LINES", 3600)
