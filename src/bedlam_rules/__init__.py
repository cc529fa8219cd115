"""The rules of Bedlam and Pandemonio, as pure functions over frozen values.

>>> state = deal(load_theme("bedlam"), players=4, seed=7)
>>> state = swap(state, 0, "Candle", 3, "Clown")
>>> score_turn(state)
<State "Bedlam" main, turn 1, moved, progress [2, 0, 3, 2]>

``bedlam_rules.hosting``, ``.testing`` and ``.design`` are public too. Nothing else is.
"""

from bedlam_rules.core.board import Piece
from bedlam_rules.core.errors import BedlamError, ErrorCode, Problem, RuleError, ThemeError
from bedlam_rules.core.scoring import Level, Outcome, Score
from bedlam_rules.core.setup import arrange, deal, score_hand
from bedlam_rules.core.state import Phase, State
from bedlam_rules.core.theme.values import Board, Players, Rules, Theme, Timer, Words
from bedlam_rules.core.transitions import apply_bonus, check_win, next_turn, score_turn, swap
from bedlam_rules.theme_files.loading import available_themes, load_theme, parse_theme, read_theme
from bedlam_rules.theme_files.writing import dump_theme

__all__ = [
    "BedlamError",
    "Board",
    "ErrorCode",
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
    "load_theme",
    "next_turn",
    "parse_theme",
    "read_theme",
    "score_hand",
    "score_turn",
    "swap",
]
