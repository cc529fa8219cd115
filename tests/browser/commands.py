"""Runs commands that start a browser of their own, which needs a process of their own too."""

import csv
import os
import subprocess
import sys


def run(folder, line, *, status=0, **environment):
    result = subprocess.run(
        [sys.executable, "-m", "bedlam_rules", *line.split()],
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == status, result.stdout + result.stderr
    return result


def rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))
