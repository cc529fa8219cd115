"""The rules of Bedlam and Pandemonio, as pure functions over frozen values.

>>> state = deal(load_theme("bedlam"), players=4, seed=7)
>>> state = swap(state, 0, "Candle", 3, "Clown")
>>> score_turn(state)
<State "Bedlam" main, turn 1, moved, progress [2, 0, 3, 2]>

``bedlam_rules.hosting``, ``.playing``, ``.display``, ``.design``, ``.learning`` and ``.testing``
are public too. A name is public only if docs/api.md lists it.
"""

from bedlam_rules.base import BedlamError, ErrorCode, Problem, RuleError, ThemeError
from bedlam_rules.core import (
    Level,
    Outcome,
    Phase,
    Piece,
    Score,
    State,
    apply_bonus,
    arrange,
    check_win,
    deal,
    may_give,
    move_piece,
    next_turn,
    score_hand,
    score_turn,
    sets_in,
    swap,
)
from bedlam_rules.theme import Board, Deck, Extra, Players, Rules, Theme, Timer, Words
from bedlam_rules.theme_files.art_folders import load_art, read_art
from bedlam_rules.theme_files.loading import available_themes, load_theme, parse_theme, read_theme
from bedlam_rules.theme_files.toml import dump_theme

__version__ = "2.0.0"

__all__ = [
    "BedlamError",
    "Board",
    "Deck",
    "ErrorCode",
    "Extra",
    "Level",
    "Outcome",
    "Phase",
    "Piece",
    "Players",
    "Problem",
    "RuleError",
    "Rules",
    "Score",
    "State",
    "Theme",
    "ThemeError",
    "Timer",
    "Words",
    "apply_bonus",
    "arrange",
    "available_themes",
    "check_win",
    "deal",
    "dump_theme",
    "load_art",
    "load_theme",
    "may_give",
    "move_piece",
    "next_turn",
    "parse_theme",
    "read_art",
    "read_theme",
    "score_hand",
    "score_turn",
    "sets_in",
    "swap",
]
