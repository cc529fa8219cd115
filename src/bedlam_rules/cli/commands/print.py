"""``bedlam-rules print``."""

from argparse import Namespace
from pathlib import Path

from bedlam_rules.base import bad_setup, quote
from bedlam_rules.cli.console import say
from bedlam_rules.cli.editions import read_edition
from bedlam_rules.cli.exporting import require_export_extra
from bedlam_rules.cli.exporting.pdf import is_marked, marked
from bedlam_rules.cli.output_files import check_replaceable, write_whole
from bedlam_rules.display import BOX_POLICY, box
from bedlam_rules.theme_files import as_path

_LARGEST_BOX = 2**30  # the most art that a theme can have makes a page of about 300 MB


def run(arguments: Namespace) -> int:
    """Write the whole box as one HTML or PDF file."""
    source, theme, art = read_edition(arguments)
    path = as_path(f"{source.stem}.html" if arguments.output is None else arguments.output)
    if path.suffix.lower() not in {".html", ".htm", ".pdf"}:
        raise bad_setup("output", f"-o needs an .html or .pdf file, not {quote(str(path))}")
    check_replaceable(path, "a printed box", _is_box, largest=_LARGEST_BOX)
    html = box(theme, players=arguments.players, paper=arguments.paper, art=art)
    if path.suffix.lower() == ".pdf":
        _write_pdf(path, html)
        say(f"Wrote {path}. Print it at actual size, with the cards on both sides of the paper.")
    else:
        write_whole(path, html.encode())
        say(f"Wrote {path}. Open it in a browser, and print it at actual size.")
    return 0


def _is_box(old: bytes) -> bool:
    return BOX_POLICY.encode() in old[:1000] or is_marked(old)


def _write_pdf(path: Path, html: str) -> None:
    require_export_extra("a PDF")
    from bedlam_rules.cli.exporting.browser import open_page, print_pdf

    with open_page() as page:
        pdf = print_pdf(page, html)
    write_whole(path, marked(pdf))
