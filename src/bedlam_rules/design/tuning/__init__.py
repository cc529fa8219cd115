"""The tuner, which searches for a fair board of a given length."""

from bedlam_rules.design.tuning.search import Tuning, mean_minutes, tune
