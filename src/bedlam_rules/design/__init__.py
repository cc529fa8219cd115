"""See how a theme plays: bots, simulation, exact odds and plots.

Only ``plot`` needs the extra ``design``.
"""

from bedlam_rules.design.arena import play
from bedlam_rules.design.bots import Bot, CollectorBot, IdleBot, RandomBot, TacticianBot
from bedlam_rules.design.dealing import Odds, odds
from bedlam_rules.design.estimates import Estimate
from bedlam_rules.design.plots import plot
from bedlam_rules.design.report import Report
from bedlam_rules.design.simulation import simulate

__all__ = [
    "Bot",
    "CollectorBot",
    "Estimate",
    "IdleBot",
    "Odds",
    "RandomBot",
    "Report",
    "TacticianBot",
    "odds",
    "play",
    "plot",
    "simulate",
]
