"""Checks of the arguments that both environments take."""

from bedlam_rules.base import check_number
from bedlam_rules.core import Level
from bedlam_rules.playing import MOST_CHANCES, Bots, Terms, check_terms
from bedlam_rules.theme import Theme
from bedlam_rules.theme_files import load_theme


def terms_for_learning(
    theme: Theme | str, players: int, level: Level | str, bots: Bots, chances: int | None
) -> Terms:
    """Check the terms of a game. A theme may be given by name, and a learner needs a chance."""
    if isinstance(theme, str):
        theme = load_theme(theme)
    if chances is not None:
        chances = check_number("chances", chances, 1, MOST_CHANCES)
    return check_terms(theme, players, level, bots, chances)
