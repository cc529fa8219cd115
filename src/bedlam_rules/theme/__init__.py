"""What a theme is: its keys, the checks on them, inheritance, phrases and cards. No files."""

from bedlam_rules.theme.rules import Board, Deck, Extra, Players, Rules, Timer, Words
from bedlam_rules.theme.theme import Theme

__all__ = ["Board", "Deck", "Extra", "Players", "Rules", "Theme", "Timer", "Words"]
