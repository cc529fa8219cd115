"""A game in words and pictures. Everything here returns text, and does no I/O."""

from bedlam_rules.display.columns import table as table
from bedlam_rules.display.text_board import (
    lane_table as lane_table,
    legend as legend,
    race as race,
    signs as signs,
)

__all__ = []
