"""See how a theme plays: bots, simulation, exact odds and plots.

Only ``plot`` needs the extra ``design``.
"""

from bedlam_rules.design.estimates import Estimate
from bedlam_rules.design.findings import compare as compare
from bedlam_rules.design.fonts import fonts_for as fonts_for
from bedlam_rules.design.hand_odds import Odds, odds
from bedlam_rules.design.plots import (
    plot,
    require_matplotlib as require_matplotlib,
    shown_text as shown_text,
)
from bedlam_rules.design.report import Report
from bedlam_rules.design.simulation import simulate
from bedlam_rules.playing import Bot, CollectorBot, IdleBot, RandomBot, TacticianBot, play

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
