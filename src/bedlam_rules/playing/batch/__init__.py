"""Thousands of games at once, on NumPy arrays. It is loaded only when it is used.

There is one layout. The last axis is always the game; cards are counts by kind, in the theme's
order; and a choice of one seat or card is a column with a single 1, or none. So ``hands`` is
seats by kinds by games, and selecting is multiplying, which NumPy does far faster than indexing.
"""

from bedlam_rules.playing.batch.arrays import Counts, Flags, Floats, Numbers, ones_where, total
from bedlam_rules.playing.batch.games import Games, Scores, lanes_by_progress, may_give
from bedlam_rules.playing.batch.lineup import BatchPlayer, Lineup, batch_players
