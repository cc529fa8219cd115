"""``bedlam-rules export``."""

import os
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from bedlam_rules.base import bad_setup, counted, fold
from bedlam_rules.cli.console import complain, say
from bedlam_rules.cli.editions import read_edition
from bedlam_rules.cli.exporting import require_export_extra
from bedlam_rules.cli.exporting.folder import check_folder, write_folder
from bedlam_rules.cli.exporting.plan import Plan
from bedlam_rules.theme_files import as_path


def run(arguments: Namespace) -> int:
    """Write the images for a printer and a virtual tabletop, and the box as a PDF."""
    require_export_extra("export")
    from bedlam_rules.cli.exporting.browser import open_page
    from bedlam_rules.cli.exporting.files import art_doubts, make_files

    source, theme, art = read_edition(arguments)
    folder = as_path(f"{source.stem}-export" if arguments.output is None else arguments.output)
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
        files = make_files(plan, page)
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
    yield "  box.pdf is the whole box, to print at actual size."
