"""The tuner, which searches for a fair board of a given length.

``comparison`` measures the present board, has ``search`` look for a better one, and lets ``aim``
judge both. The search draws ``boards`` by a ``forecast``, and ``trials`` plays the games.
"""

from bedlam_rules.design.tuning.aim import RISK_PER_LOOK, mean_minutes
from bedlam_rules.design.tuning.tuner import Tuning, tune
