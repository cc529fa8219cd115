"""A game in time: ``Session`` for hosts, and the bots. No I/O or clock; chance is seeded.

>>> from bedlam_rules import deal, load_theme
>>> session = Session(deal(load_theme("bedlam"), 2, seed=7), bots={1: "idle"}, seed=1, now=0)
>>> session.advance(30)[-1].state
<State "Bedlam" main, turn 1, moved, progress [0, 0]>
"""

from bedlam_rules.analysis import guide_for as tables_for  # noqa: F401  # its name in 1.1.0
from bedlam_rules.playing.bot_game import STALLED_AFTER as STALLED_AFTER, BotGame as BotGame, play
from bedlam_rules.playing.bots.built_in import (
    BOT_NAMES,
    Bot,
    Bots as Bots,
    CollectorBot,
    ExpertBot,
    IdleBot,
    NoviceBot,
    RandomBot,
    TacticianBot,
    style_of as style_of,
)
from bedlam_rules.playing.bots.style import Style as Style
from bedlam_rules.playing.scheduler import Step
from bedlam_rules.playing.session import Session
from bedlam_rules.playing.terms import (
    DEFAULT_BOTS as DEFAULT_BOTS,
    MOST_CHANCES as MOST_CHANCES,
    Terms as Terms,
    check_terms as check_terms,
)

__all__ = [
    "BOT_NAMES",
    "Bot",
    "CollectorBot",
    "ExpertBot",
    "IdleBot",
    "NoviceBot",
    "RandomBot",
    "Session",
    "Step",
    "TacticianBot",
    "play",
]
