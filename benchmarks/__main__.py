"""``python -m benchmarks [PART...]``: prints the tables of ``docs/performance.md``."""

import os
import platform
import sys
from importlib.metadata import version

from benchmarks import operations, scale, strength

PARTS = {
    "peers": operations.against_peers,
    "operations": operations.every_operation,
    "board": operations.board_length,
    "scale": scale.growth,
    "bots": strength.bots,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"no such part: {', '.join(unknown)}; the parts are {', '.join(PARTS)}")
    packages = ", ".join(f"{name} {version(name)}" for name in ("attrs", "open-spiel", "chess"))
    machine = f"{platform.machine()}, {os.cpu_count()} cores"
    print(f"Python {platform.python_version()}, {packages}; {machine}")
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
