"""Makes the files of an export."""

from collections.abc import Iterator

from PIL import Image
from playwright.sync_api import Page

from bedlam_rules.base import quote
from bedlam_rules.cli.exporting.browser import image_size, photograph, print_pdf
from bedlam_rules.cli.exporting.images import as_png, draw_sheet, with_bleed
from bedlam_rules.cli.exporting.lists import as_csv
from bedlam_rules.cli.exporting.pdf import marked
from bedlam_rules.cli.exporting.plan import (
    BACK,
    BOARD,
    BOX,
    ORDER_LIST,
    SHEET_LIST,
    TABLETOP_BACK,
    Plan,
)
from bedlam_rules.core import copies
from bedlam_rules.display import MM_AN_INCH, Size, box, card_proofs, data_url
from bedlam_rules.theme import FACES, PARTS, sort_art

_NOTICEABLE_CROP = 0.02


def make_files(plan: Plan, page: Page) -> dict[str, bytes]:
    """Give the contents of each file that the plan names."""
    html = box(plan.theme, players=plan.players, paper=plan.paper, art=plan.art)
    return {
        BOX: marked(print_pdf(page, html)),
        **dict(_card_images(plan, page)),
        ORDER_LIST: _order_list(plan),
        SHEET_LIST: _sheet_list(plan),
        BOARD: _board_image(plan, page),
    }


def art_doubts(plan: Plan, page: Page) -> Iterator[str]:
    """Say which art the browser cannot draw, and which whole faces and backs are cropped."""
    whole = {f"{PARTS}back", *(FACES + card for card in plan.theme.cards)} - {*plan.theme.cards}
    for key, data in plan.art.items():
        width, height = image_size(page, data_url(data))
        if not width or not height:
            yield f"the art {quote(key)} cannot be drawn, so it is blank; save it again"
        elif key in whole:
            stretch = width / height / (plan.card[0] / plan.card[1])
            if (lost := 1 - min(stretch, 1 / stretch)) > _NOTICEABLE_CROP:
                yield (
                    f"the art {quote(key)} is not the shape of the card, so {lost:.0%} of it "
                    f"is cropped; make it {plan.cut[0]} by {plan.cut[1]} pixels, with no bleed"
                )


def _card_images(plan: Plan, page: Page) -> Iterator[tuple[str, bytes]]:
    """Each card is drawn once, for both the printer and the tabletop."""
    art, cell = sort_art(plan.theme, plan.art), next(iter(plan.sheets.values())).cell
    size = Size(*(float(side) * MM_AN_INCH for side in plan.card))
    images = photograph(page, card_proofs(plan.theme, plan.art, size), plan.dpi, plan.cut)
    files = [*plan.card_files.values(), BACK]
    are_whole = [*(card in art.faces for card in plan.theme.cards), "back" in art.parts]
    small = []
    for file, is_whole, image in zip(files, are_whole, images, strict=True):
        yield file, as_png(with_bleed(image, plan.with_bleed, mirrored=is_whole), plan.dpi)
        small.append(image.resize(cell, Image.Resampling.LANCZOS))
    back = small.pop()
    fronts = dict(zip(plan.theme.cards, small, strict=True))
    yield TABLETOP_BACK, as_png(back)
    for file, sheet in plan.sheets.items():
        yield file, as_png(draw_sheet(sheet, fronts, back))


def _board_image(plan: Plan, page: Page) -> bytes:
    dpi = plan.board_dpi
    width, height = (round(side / MM_AN_INCH * dpi) for side in plan.board.size)
    (image,) = photograph(page, plan.board, dpi, (width, height))
    return as_png(image, dpi)


def _order_list(plan: Plan) -> bytes:
    counts = copies(plan.theme, plan.players)
    rows = [(file, card, counts[card], BACK) for card, file in plan.card_files.items()]
    return as_csv([("file", "card", "count", "back"), *rows])


def _sheet_list(plan: Plan) -> bytes:
    rows = [(file, it.columns, it.rows, len(it.cards)) for file, it in plan.sheets.items()]
    return as_csv([("file", "columns", "rows", "count"), *rows])
