"""A game in time: bots, and who acts when. It has no I/O or clock, and all its chance is seeded."""

from bedlam_rules.playing.bot_game import STALLED_AFTER as STALLED_AFTER, BotGame as BotGame, play
from bedlam_rules.playing.bots.built_in import (
    Bot,
    Bots as Bots,
    CollectorBot,
    IdleBot,
    RandomBot,
    TacticianBot,
)
from bedlam_rules.playing.terms import (
    DEFAULT_BOTS as DEFAULT_BOTS,
    Terms as Terms,
    check_terms as check_terms,
)

__all__ = ["Bot", "CollectorBot", "IdleBot", "RandomBot", "TacticianBot", "play"]
