"""The commands that make an edition into files for others: ``print``, ``pack`` and ``export``."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from pathlib import Path

from bedlam_rules.art import ANY_USE, ON_PAPER
from bedlam_rules.base import bad_setup, counted, fold, listed, quote, require_extra
from bedlam_rules.cli.console import complain, say, say_at_once
from bedlam_rules.cli.export_plan import Plan, largest_use
from bedlam_rules.cli.options import THEME_HELP, add_output, as_typed, read_edition, set_command
from bedlam_rules.cli.output import check_folder, check_output, write_folder, write_output
from bedlam_rules.display import box
from bedlam_rules.theme_files.art_folders import packed
from bedlam_rules.theme_files.discovery import as_path


def _add_edition(parser: ArgumentParser) -> None:
    parser.add_argument("theme", metavar="THEME", help=THEME_HELP)
    parser.add_argument(
        "--players", type=int, metavar="N", help="(default: the most that can play)"
    )
    parser.add_argument(
        "--paper", type=str.lower, choices=["a4", "letter"], default="a4", help="(default: a4)"
    )
    parser.add_argument(
        "--art",
        metavar="FOLDER",
        help="pictures named for the cards (default: zoo/, beside zoo.toml)",
    )


def declare_print(parser: ArgumentParser) -> None:
    set_command(parser, _run_print, "zoo.toml --paper letter", "zoo.toml -o zoo.pdf")
    add_output(parser, "an .html or .pdf file (default: the theme's name, with .html)")
    _add_edition(parser)


def _run_print(arguments: Namespace) -> int:
    """Write the whole box as one HTML or PDF file."""
    _, theme, art = edition = read_edition(arguments, ON_PAPER)
    path = as_path(f"{edition.name}.html" if arguments.output is None else arguments.output)
    if path.suffix.lower() not in {".html", ".htm", ".pdf"}:
        raise bad_setup("output", f"-o needs an .html or .pdf file, not {quote(str(path))}")
    check_output(path, "print")
    html = box(theme, players=arguments.players, paper=arguments.paper, art=art)
    if path.suffix.lower() == ".pdf":
        _write_pdf(path, html)
        card_pages = html.count('<div class="cards ')
        say(f"Wrote {path}. Print it at actual size, with the cards on both sides of the paper.")
        say(f"The cards are pages 1 to {card_pages}.")
    else:
        write_output(path, html.encode(), "print")
        say(f"Wrote {path}. Open it in a browser, and print it at actual size.")
    return 0


def _write_pdf(path: Path, html: str) -> None:
    require_extra("export", "a PDF needs", "Playwright", "Pillow")
    from bedlam_rules.cli.export_drawing import open_page, print_pdf

    with open_page() as page:
        pdf = print_pdf(page, html)
    write_output(path, pdf, "print")


def declare_pack(parser: ArgumentParser) -> None:
    set_command(parser, _run_pack, "zoo.toml")
    parser.set_defaults(art=None)  # an edition is packed with its own art
    parser.add_argument("theme", metavar="THEME", help=THEME_HELP)
    add_output(parser, "a .zip file (default: the theme's name, with .zip)")


def _run_pack(arguments: Namespace) -> int:
    """Write the theme, standing alone, and its prepared art as one zip."""
    edition = read_edition(arguments, ANY_USE)
    path = as_path(f"{edition.name}.zip" if arguments.output is None else arguments.output)
    if path.suffix.lower() != ".zip" or path.name.startswith("."):
        raise bad_setup("output", f"-o needs a .zip file, such as zoo.zip, not {quote(str(path))}")
    data = packed(edition.theme, edition.art, path.stem)
    write_output(path, data, "pack")
    size = f"{len(data) / 10**6:.1f} MB" if len(data) > 10**5 else f"{ceil(len(data) / 1000)} KB"
    say(
        f"Wrote {path}: the theme and {counted(len(edition.art), 'image')}, in {size}.",
        "A friend who has installed bedlam-rules[serve] can host it:",
        f"  bedlam-rules serve {as_typed(path.name)}",
    )
    return 0


def declare_export(parser: ArgumentParser) -> None:
    set_command(
        parser,
        _run_export,
        "zoo.toml -o zoo-export",
        "zoo.toml --size 63x88mm --bleed 3mm --dpi 600",
    )
    parser.add_argument(
        "-o", "--output", metavar="FOLDER", help="(default: the theme's name, with -export)"
    )
    parser.add_argument(
        "--size",
        type=card_size,
        default="poker",
        help=f"of the cut card: {', '.join(CARD_SIZES)}, or such as 63x88mm (default: poker)",
    )
    parser.add_argument(
        "--bleed",
        type=bleed,
        default="1/8in",
        metavar="LENGTH",
        help="the border that the printer cuts off, such as 3mm or 0 (default: 1/8in)",
    )
    parser.add_argument(
        "--dpi", type=dots_an_inch, default=300, metavar="N", help="pixels an inch (default: 300)"
    )
    _add_edition(parser)


def _run_export(arguments: Namespace) -> int:
    """Write the images for a printer and a virtual tabletop, and the box as a PDF."""
    require_extra("export", "export needs", "Playwright", "Pillow")
    from bedlam_rules.cli.export_drawing import art_doubts, make_files, open_page

    source, theme, art = edition = read_edition(
        arguments, largest_use(arguments.size, arguments.dpi)
    )
    folder = as_path(f"{edition.name}-export" if arguments.output is None else arguments.output)
    _refuse_art_folder(folder, source, arguments.art)
    plan = Plan(
        theme,
        art,
        players=theme.players.max if arguments.players is None else arguments.players,
        paper=arguments.paper,
        card=arguments.size,
        bleed=arguments.bleed,
        dpi=arguments.dpi,
    )
    check_folder(folder, plan.names())
    with open_page() as page:
        for doubt in art_doubts(plan, page):
            complain(f"warning: {doubt}")
        files = make_files(plan, page, on_progress=say_at_once)
    write_folder(folder, files)
    say(f"Wrote {folder}, for {plan.players} players:", *_summary(plan))
    return 0


def _refuse_art_folder(folder: Path, source: Path, chosen_art: str | None) -> None:
    """Images that were written there would be read back as the theme's art."""
    art = Path(str(source)).with_suffix("") if chosen_art is None else as_path(chosen_art)
    if fold(os.path.realpath(folder)) == fold(os.path.realpath(art)):
        fix = f"choose another, such as {art.name}-export"
        raise bad_setup("output", f"{folder} is the folder for the theme's art; {fix}")


def _summary(plan: Plan) -> Iterator[str]:
    (width, height), cards = plan.with_bleed, plan.players * plan.theme.deck.hand
    yield (
        f"  cards/ has {len(plan.card_files)} fronts and the back, "
        f"{width} by {height} pixels at {plan.dpi} dpi."
    )
    yield f"  cards.csv says how many of each to order: {cards} cards in all."
    for file, sheet in plan.sheets.items():
        grid = f"{sheet.columns} columns and {sheet.rows} rows"
        yield f"  {file} has {counted(len(sheet.cards), 'card')} in {grid}, then the back."
    across, down = plan.board.size
    yield f"  board.png is {across:g} by {down:g} mm at {plan.board_dpi} dpi."
    yield "  pieces/ has a piece and a crown for each player, each 20 mm wide."
    yield "  rules.pdf is the rule sheet."
    yield "  box.pdf is the whole box, to print at actual size."


CARD_SIZES = {
    "poker": "2.5x3.5in",
    "bridge": "2.25x3.5in",
    "mini": "1.75x2.5in",
    "tarot": "2.75x4.75in",
}
_INCHES = {"in": Fraction(1), '"': Fraction(1), "mm": Fraction(10, 254), "cm": Fraction(100, 254)}
_NUMBER = r"(\d{1,4}/[1-9]\d?|\d{0,4}[.,]\d{1,6}|\d{1,4})"
_UNIT = r'\s*(in|"|mm|cm)(?:ch(?:es)?)?'
_SHORTEST_SIDE, _LONGEST_SIDE, _WIDEST_BLEED = 1, 8, Fraction(1, 2)
_LEAST_DPI, _MOST_DPI = 72, 1200


def card_size(typed: str) -> tuple[Fraction, Fraction]:
    """Read the name of a size, or a width and a height."""
    text = typed.strip().lower()
    pattern = rf"{_NUMBER}(?:{_UNIT})?\s*[x\u00d7]\s*{_NUMBER}{_UNIT}"
    if not (match := re.fullmatch(pattern, CARD_SIZES.get(text, text))):
        raise ArgumentTypeError(
            f"{quote(typed)} is not a size; use {listed(CARD_SIZES, 'or')}, "
            "or a width and height with a unit, such as 63x88mm or 2.5x3.5in"
        )
    across, across_unit, down, unit = match.groups()
    size = _inches(across, across_unit or unit), _inches(down, unit)
    if not all(_SHORTEST_SIDE <= side <= _LONGEST_SIDE for side in size):
        raise ArgumentTypeError(
            f"each side must be from 1 to 8 inches (26 to 203 mm), not {quote(typed)}"
        )
    return size


def bleed(typed: str) -> Fraction:
    """Read a length. Only 0 may go without a unit."""
    match = re.fullmatch(rf"{_NUMBER}(?:{_UNIT})?", typed.strip().lower())
    if not match or (not match[2] and _inches(match[1], "in")):
        raise ArgumentTypeError(
            f"{quote(typed)} is not a length with a unit, such as 3mm or 0.125in"
        )
    if (length := _inches(match[1], match[2] or "in")) > _WIDEST_BLEED:
        raise ArgumentTypeError(f"it must be at most half an inch (12.7 mm), not {quote(typed)}")
    return length


def dots_an_inch(typed: str) -> int:
    """Read a resolution."""
    if not re.fullmatch(r"\s*\d{1,4}\s*", typed) or not _LEAST_DPI <= int(typed) <= _MOST_DPI:
        limits = f"from {_LEAST_DPI} to {_MOST_DPI}"
        raise ArgumentTypeError(f"it must be a whole number {limits}, not {quote(typed)}")
    return int(typed)


def _inches(number: str, unit: str) -> Fraction:
    return Fraction(number.replace(",", ".")) * _INCHES[unit]
