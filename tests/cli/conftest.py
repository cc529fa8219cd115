from types import SimpleNamespace

import pytest

from bedlam_rules.cli.main import main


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
