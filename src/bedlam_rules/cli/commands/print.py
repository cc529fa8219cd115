"""``bedlam-rules print``."""

from argparse import Namespace
from pathlib import Path

from bedlam_rules.base import RuleError, bad_setup, fold, quote, suggest
from bedlam_rules.cli.console import CommandError, complain, say
from bedlam_rules.cli.output_files import check_replaceable, write_whole
from bedlam_rules.cli.theme_lookup import theme_path
from bedlam_rules.display import BOX_POLICY, LARGEST_ART, box, image_type
from bedlam_rules.theme import Theme
from bedlam_rules.theme_files import as_path, read_found

_IMAGES = {".png", ".jpg", ".jpeg", ".svg"}


def run(arguments: Namespace) -> int:
    """Write the whole box as one HTML file."""
    source = theme_path(arguments.theme)
    theme = read_found(source)
    path = as_path(f"{source.stem}.html" if arguments.output is None else arguments.output)
    if path.suffix.lower() not in {".html", ".htm"}:
        raise bad_setup(
            "output", f"-o needs an .html file, not {quote(str(path))}; print to PDF from a browser"
        )
    check_replaceable(path, "a printed box", lambda old: BOX_POLICY.encode() in old[:1000])
    folder = Path(str(source)).with_suffix("") if arguments.art is None else as_path(arguments.art)
    if arguments.art is not None and not folder.is_dir():
        raise CommandError(f"there is no folder {folder}; --art names a folder of pictures")
    art = _read_art(theme, folder) if folder.is_dir() else {}
    write_whole(
        path, box(theme, players=arguments.players, paper=arguments.paper, art=art).encode()
    )
    say(f"Wrote {path}. Open it in a browser, and print it at actual size.")
    return 0


def _read_art(theme: Theme, folder: Path) -> dict[str, bytes]:
    cards, art = {fold(card): card for card in theme.cards}, dict[str, bytes]()
    for path in sorted(it for it in folder.iterdir() if it.is_file() and it.name[0] != "."):
        card = cards.get(fold(path.stem))
        if card is None or path.suffix.lower() not in _IMAGES:
            why = (
                "is not a .png, .jpg or .svg file"
                if card
                else f"matches no card; {suggest(path.stem, theme.cards)}"
            )
            complain(f"warning: {path} {why}")
        elif card in art:
            raise CommandError(f"{path} is a second piece of art for {quote(card)}; remove one")
        else:
            art[card] = _read_image(path)
    return art


def _read_image(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_ART + 1)
        image_type(path.name, data)
    except OSError as error:
        raise CommandError(f"{path}: cannot be read: {error.strerror}") from None
    except RuleError as error:
        raise CommandError(f"{path.parent}: {error}") from None
    return data
