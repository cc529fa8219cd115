"""Release 1.2.0 as a peer: a checkout of it, and the environment in which a program imports it."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT, _RELEASE = Path(__file__).parents[1], "f071853"


@contextmanager
def release() -> Iterator[Path]:
    """Give a folder that holds 1.2.0."""
    with TemporaryDirectory() as folder:
        subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)
        subprocess.run(["git", "checkout", "--quiet", _RELEASE], cwd=folder, check=True)
        yield Path(folder)


def importing_from(root: Path) -> dict[str, str]:
    """The variables with which a process imports the library from this checkout."""
    return os.environ | {"PYTHONPATH": str(root / "src")}
