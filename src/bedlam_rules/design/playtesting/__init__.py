"""Compares how people played with how the bots play.

``records`` counts what the people did, ``predictions`` counts the same for bots, and ``fitting``
finds the bots that come nearest. ``comparison`` sets it all side by side, as ``results``.
"""

from collections.abc import Collection, Sequence

from bedlam_rules.design.playtesting.records import PlayedGame, count_record
from bedlam_rules.design.playtesting.results import NamedSetting, Playtest

__all__ = ["NamedSetting", "PlayedGame", "Playtest", "count_record", "playtest"]


def playtest(games: Sequence[PlayedGame], seats: Collection[int]) -> Playtest:
    """Find the bots that play most like these seats. NumPy is loaded only now."""
    from bedlam_rules.design.playtesting.comparison import compare_with_bots

    return compare_with_bots(games, seats)
