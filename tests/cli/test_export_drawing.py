"""Bleed, and the sheets for a virtual tabletop."""

import pytest
from PIL import Image

from bedlam_rules.cli.export_drawing import draw_sheet, with_bleed
from bedlam_rules.cli.export_plan import Sheet, plan_sheets


def picture(*rows):
    data = "".join(rows).encode()
    return Image.frombytes("L", (len(rows[0]), len(rows)), data).convert("RGB")


def test_a_whole_face_is_mirrored_into_the_bleed_and_a_plain_edge_is_stretched():
    card = picture("abc", "def")
    assert with_bleed(card, (7, 5), mirrored=True) == picture(
        "baabccb", "baabccb", "eddeffe", "eddeffe", "baabccb"
    )
    assert with_bleed(card, (7, 5), mirrored=False) == picture(
        "aaabccc", "aaabccc", "dddefff", "dddefff", "dddefff"
    )
    assert with_bleed(card, card.size, mirrored=True) == card


@pytest.mark.parametrize("card", [(750, 1050), (72, 72), (3300, 5700), (2400, 300)])
def test_sheets_hold_every_deck_within_a_tabletops_limits(card):
    for size in range(2, 257):
        deck = [str(it) for it in range(size)]
        sheets = plan_sheets(deck, card)
        assert [it for sheet in sheets for it in sheet.cards] == deck
        assert len(sheets) == (size + 68) // 69
        for cards, columns, rows, (width, height) in sheets:
            assert 2 <= columns <= 10
            assert 2 <= rows <= 7
            assert len(cards) < columns * rows
            assert max(columns * width, rows * height) <= 4096
            assert width / height == pytest.approx(card[0] / card[1], rel=0.02)


def test_a_sheet_is_in_reading_order_with_the_back_in_its_last_cell():
    fronts = {it: picture(it) for it in "ab"}
    sheet = draw_sheet(Sheet(list("aabb"), 3, 2, (1, 1)), fronts, picture("z"))
    assert sheet.convert("L").tobytes() == b"aabb\xffz"
