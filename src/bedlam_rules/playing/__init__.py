"""A game in time: ``Session`` for hosts, and the bots. No I/O or clock; chance is seeded.

>>> from bedlam_rules import deal, load_theme
>>> session = Session(deal(load_theme("bedlam"), 2, seed=7), bots={1: "idle"}, seed=1, now=0)
>>> session.advance(30)[-1].state
<State "Bedlam" main, turn 1, moved, progress [0, 0]>
"""

from bedlam_rules.playing.bot_game import play
from bedlam_rules.playing.bots import (
    BOT_NAMES,
    Bot,
    BotMaker,
    CollectorBot,
    ExpertBot,
    IdleBot,
    NoviceBot,
    RandomBot,
    TacticianBot,
)
from bedlam_rules.playing.scheduler import Step
from bedlam_rules.playing.session import Session

__all__ = [
    "BOT_NAMES",
    "Bot",
    "BotMaker",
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
