"""Judges a finished ``mutmut run``: each survivor must be explained in equivalent.toml."""

import subprocess
import sys
import tomllib
from collections import Counter
from pathlib import Path

EQUIVALENT = tomllib.loads(Path(__file__).with_name("equivalent.toml").read_text())["mutants"]
CAUGHT = {"killed", "timeout", "segfault"}  # the last, when one reads an endless list


def mutmut(*arguments):
    return subprocess.check_output([sys.executable, "-m", "mutmut", *arguments], text=True)


def change(name):
    """The code that a mutant puts in, which outlasts the renumbering of mutants."""
    lines = mutmut("show", name).splitlines()
    return " ".join(line[1:].strip() for line in lines[3:] if line.startswith("+"))


def is_explained(name, added):
    function = name.replace("ǁ", ".").partition("__mutmut_")[0]
    return any(
        function.endswith(tuple(entry["in"])) and any(text in added for text in entry["changes"])
        for entry in EQUIVALENT
    )


if __name__ == "__main__":
    lines = mutmut("results", "--all", "true").splitlines()
    results = dict(line.strip().split(": ") for line in lines)
    survivors = {name: change(name) for name, result in results.items() if result not in CAUGHT}
    unexplained = {
        name: added for name, added in survivors.items() if not is_explained(name, added)
    }
    for name, added in unexplained.items():
        print(name, added, sep="\n")
    caught = 1 - len(survivors) / len(results)
    print(f"{len(results)} mutants, {caught:.1%} caught: {dict(Counter(results.values()))}")
    print(f"{len(survivors) - len(unexplained)} equivalent, {len(unexplained)} unexplained")
    sys.exit(caught < 0.95 or bool(unexplained))
