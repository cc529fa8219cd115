"""Builds the package, and installs it as a user would: in a new environment, elsewhere."""

import os
import subprocess
import sys
import tomllib
import venv
from itertools import chain

from tests.builders import ROOT

_OURS = ("PYTHONPATH", "COV", "PYTEST_")
_CLEAN = {name: value for name, value in os.environ.items() if not name.startswith(_OURS)}


def oldest_versions():
    """Pin each dependency, of every extra, to the oldest version that the project allows."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    bounds = chain(project["dependencies"], *project["optional-dependencies"].values())
    oldest = {bound.replace(">=", "==") for bound in bounds if not bound.startswith("bedlam-rules")}
    assert all("==" in it.partition(";")[0] for it in oldest)
    return sorted(oldest)


def build(target, into, project=ROOT):
    command = [sys.executable, "-m", "hatchling", "build", "--target", target, "--directory", into]
    subprocess.run(command, cwd=project, check=True, capture_output=True)
    return max(into.glob("*.whl" if target == "wheel" else "*.tar.gz"), key=os.path.getmtime)


class Environment:
    def __init__(self, folder, *requirements):
        self.folder, self.python = folder, folder / "env/bin/python"
        venv.create(folder / "env", symlinks=True)
        self.install(*requirements)

    def install(self, *requirements):
        pip = ["-m", "pip", "--python", self.python, "install", "--no-compile"]
        self.run(sys.executable, *pip, *requirements)

    def run(self, program, *arguments, status=0, cwd=None):
        """Run one of the environment's programs, or any by its full path, and give its output."""
        result = subprocess.run(
            [self.python.parent / program, *arguments],
            cwd=cwd or self.folder,
            env=_CLEAN,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        assert result.returncode == status, result.stdout
        return result.stdout
