"""``python -m benchmarks [PART...]``: prints the figures of ``docs/performance.md``."""

import os
import platform
import sys
from importlib.metadata import version

from benchmarks import (
    balancing,
    batches,
    exporting,
    kit,
    knowledge,
    learning,
    operations,
    scale,
    serving,
    sessions,
    strength,
)

PARTS = {
    "peers": operations.against_peers,
    "operations": operations.every_operation,
    "scale": scale.growth,
    "batches": batches.batches,
    "bots": strength.bots,
    "balancing": balancing.commands,
    "forecast": balancing.forecast,
    "sessions": sessions.saved_sessions,
    "bot-games": sessions.bot_games,
    "knowledge": knowledge.knowledge,
    "learning": learning.learning,
    "export": exporting.exporting,
    "photos": exporting.photos,
    "server": serving.rooms,
    "trades": serving.trades,
    "kit": kit.kit,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"no such part: {', '.join(unknown)}; the parts are {', '.join(PARTS)}")
    names = ("attrs", "numpy", "hypothesis", "open-spiel", "chess", "pettingzoo")
    packages = ", ".join(f"{name} {version(name)}" for name in names)
    print(
        f"Python {platform.python_version()}, {packages}; {platform.machine()}, "
        f"{os.cpu_count()} cores"
    )
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
