"""See how a theme plays: simulation, tuning, exact odds and plots.

``plot``, ``tune`` and batched simulation need the extra ``design``.
"""

from bedlam_rules.design.hand_odds import Odds, odds
from bedlam_rules.design.plots import plot
from bedlam_rules.design.simulation import simulate
from bedlam_rules.design.statistics import Estimate, Report
from bedlam_rules.design.tuning.tuner import Tuning, tune

__all__ = ["Estimate", "Odds", "Report", "Tuning", "odds", "plot", "simulate", "tune"]
