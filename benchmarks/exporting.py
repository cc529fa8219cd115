"""How long ``export`` takes, against the least that any use of a browser costs."""

import contextlib
import io
import os
import subprocess
import sys
import tempfile
from math import inf
from pathlib import Path

from bedlam_rules import load_theme
from bedlam_rules.art import ON_A_PHONE
from bedlam_rules.cli.export_drawing import open_page, print_pdf
from bedlam_rules.cli.main import main
from bedlam_rules.display import box
from bedlam_rules.theme_files.art_folders import read_found_art
from benchmarks.photos import family_edition
from benchmarks.timing import Work, figures, microseconds


def exporting() -> None:
    """Time the whole command on Bedlam, and starting the browser to print its box once."""
    html = box(load_theme("bedlam"))

    def print_once() -> None:
        with open_page() as page:
            print_pdf(page, html)

    def export() -> None:
        with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
            if main(["export", "bedlam", "-o", folder]):
                raise RuntimeError("the export failed")

    times = microseconds({"print": Work(print_once, 1), "export": Work(export, 1)}, rounds=3)
    figures(
        "Exporting Bedlam",
        {
            "seconds to start the browser and print the box": times["print"] / 1e6,
            "seconds to export": times["export"] / 1e6,
            "export, as a multiple of that": times["export"] / times["print"],
        },
    )


def photos() -> None:
    """Export twelve phone photos, and the same edition at 800 pixels. This needs Linux."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        large, small = (
            family_edition(folder / "large"),
            family_edition(folder / "small", (800, 600)),
        )
        seconds = {large: inf, small: inf}
        for theme in [large, small] * 3:
            before = _busy_seconds()
            _run("export", theme, "-o", theme.parent / "export")
            seconds[theme] = min(seconds[theme], _busy_seconds() - before)
        served = read_found_art(large, ON_A_PHONE)

        huge = family_edition(folder / "huge", (8064, 6048))
        kibibytes = int(_run("export", huge, "-o", huge.parent / "export"))
        figures(
            "Exporting twelve photos",
            {
                "CPU seconds at 12 megapixels": seconds[large],
                "CPU seconds at 800 pixels": seconds[small],
                "the first, as a multiple of the second": seconds[large] / seconds[small],
                "MB of its PDF": (large.parent / "export/box.pdf").stat().st_size / 1e6,
                "MB of art that a phone loads": sum(map(len, served.values())) / 1e6,
                "peak MB of our own process, at 48 megapixels": kibibytes * 1024 / 1e6,
            },
        )


def _run(*words: str | Path) -> str:
    """Run a command in a process of its own, and give that process's peak memory in KiB."""
    code = (
        "import sys; from bedlam_rules.cli.main import main; assert not main(sys.argv[1:]);"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    command = [sys.executable, "-c", code, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()[-1]


def _busy_seconds() -> float:
    """The CPU time of the whole machine, which counts all of the browser's processes."""
    user, nice, system = map(int, Path("/proc/stat").read_text().split()[1:4])
    return (user + nice + system) / os.sysconf("SC_CLK_TCK")
