"""How long ``export`` takes, against the least that any use of a browser costs."""

import contextlib
import io
import tempfile

from bedlam_rules import load_theme
from bedlam_rules.cli.export_drawing import open_page, print_pdf
from bedlam_rules.cli.main import main
from bedlam_rules.display import box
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
