"""``bedlam-rules print``."""

from argparse import Namespace

from bedlam_rules.base import bad_setup, quote
from bedlam_rules.cli.console import say
from bedlam_rules.cli.editions import read_edition
from bedlam_rules.cli.output_files import check_replaceable, write_whole
from bedlam_rules.display import BOX_POLICY, box
from bedlam_rules.theme_files import as_path


def run(arguments: Namespace) -> int:
    """Write the whole box as one HTML file."""
    source, theme, art = read_edition(arguments)
    path = as_path(f"{source.stem}.html" if arguments.output is None else arguments.output)
    if path.suffix.lower() not in {".html", ".htm"}:
        raise bad_setup(
            "output", f"-o needs an .html file, not {quote(str(path))}; print to PDF from a browser"
        )
    check_replaceable(path, "a printed box", lambda old: BOX_POLICY.encode() in old[:1000])
    write_whole(
        path, box(theme, players=arguments.players, paper=arguments.paper, art=art).encode()
    )
    say(f"Wrote {path}. Open it in a browser, and print it at actual size.")
    return 0
