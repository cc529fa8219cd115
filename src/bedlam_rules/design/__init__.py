"""See how a theme plays: bots, simulation, tuning, exact odds and plots.

``plot``, ``tune`` and batched simulation need the extra ``design``.
"""

from bedlam_rules.design.estimates import Estimate
from bedlam_rules.design.extra import require as require
from bedlam_rules.design.fairness import (
    is_fairer as is_fairer,
    worst_seat as worst_seat,
    worst_seat_by_chance as worst_seat_by_chance,
    worst_seat_range as worst_seat_range,
)
from bedlam_rules.design.findings import compare as compare
from bedlam_rules.design.fonts import fonts_for as fonts_for
from bedlam_rules.design.hand_odds import Odds, odds
from bedlam_rules.design.playtesting import (
    NamedSetting as NamedSetting,
    PlayedGame as PlayedGame,
    Playtest as Playtest,
    count_record as count_record,
    playtest as playtest,
)
from bedlam_rules.design.plots import plot, plot_overview as plot_overview, shown_text as shown_text
from bedlam_rules.design.report import Report
from bedlam_rules.design.simulation import simulate
from bedlam_rules.design.tuning import (
    RISK_PER_LOOK as RISK_PER_LOOK,
    Tuning,
    mean_minutes as mean_minutes,
    tune,
)
from bedlam_rules.playing import (
    Bot,
    CollectorBot,
    ExpertBot,
    IdleBot,
    NoviceBot,
    RandomBot,
    TacticianBot,
    play,
)

__all__ = [
    "Bot",
    "CollectorBot",
    "Estimate",
    "ExpertBot",
    "IdleBot",
    "NoviceBot",
    "Odds",
    "RandomBot",
    "Report",
    "TacticianBot",
    "Tuning",
    "odds",
    "play",
    "plot",
    "simulate",
    "tune",
]
