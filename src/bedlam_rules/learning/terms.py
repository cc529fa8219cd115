"""The terms that every environment shares: its checked arguments, and its spaces."""

import numpy as np
from gymnasium import spaces

from bedlam_rules.base import bad_setup, check_number, quote
from bedlam_rules.core import Level
from bedlam_rules.playing.batch.encoding import columns_of, last_turn, most_progress
from bedlam_rules.playing.bot_game import GameSetup, check_setup
from bedlam_rules.playing.bots import Bots
from bedlam_rules.playing.saves import MOST_CHANCES
from bedlam_rules.theme import Theme
from bedlam_rules.theme_files.loading import load_theme

RENDER_MODES = ["ansi", "human"]


def terms_for_learning(
    theme: Theme | str, players: int, level: Level | str, bots: Bots, chances: int | None
) -> GameSetup:
    """Check the setup of a game. A theme may be given by name, and a learner needs a chance."""
    if isinstance(theme, str):
        theme = load_theme(theme)
    if chances is not None:
        chances = check_number("chances", chances, 1, MOST_CHANCES)
    return check_setup(theme, players, level, bots, chances)


def check_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise bad_setup("render_mode", f'render_mode must be "ansi" or "human", not {quote(mode)}')
    return mode


def action_space(theme: Theme, players: int) -> spaces.MultiDiscrete:
    """Give the space of one game's actions."""
    return spaces.MultiDiscrete([theme.deck.hand + 1] * len(theme.cards) + [players])


def observation_space(setup: GameSetup) -> spaces.Box:
    """Give the space of one game's observations."""
    theme, columns = setup.theme, columns_of(setup.theme, setup.players)
    most = {
        "hand": theme.deck.hand,
        "own_call": theme.deck.hand,
        "squares": 1,
        "shown": theme.deck.hand,
        "progress": most_progress(theme),
        "calls": theme.deck.hand,
        "has_bonus": 1,
        "lane": setup.players - 1,
        "turn": last_turn(theme),
        "chances_left": setup.chances,
    }
    high = np.zeros(columns["chances_left"].stop, np.float32)
    for part, where in columns.items():
        high[where] = most[part]
    return spaces.Box(np.zeros_like(high), high, dtype=np.float32)
