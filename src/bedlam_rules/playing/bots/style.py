"""The settings that make one built-in bot differ from another."""

from typing import Literal

import attrs

ALWAYS = 100  # percent


@attrs.frozen(kw_only=True)
class Style:
    """How a bot plays. Odds are in percent, and are drawn afresh at every chance."""

    pace: int = ALWAYS
    """The odds that it uses a chance at all."""
    slips: int = 0
    """The odds that it forgets what it is collecting, and parts with any cards."""
    largest_call: int = 3
    bold: bool = False
    """Whether it makes and accepts the largest trade that it can, rather than any."""
    minds_sets: bool = False
    withholds: int = 0
    """From how many of the leading opponents it keeps back the picture that they are collecting.

    It relents for whoever is last, if they have moved less than a square a turn: players who never
    gave up a wanted card would lock the game.
    """
    clock: int = 0
    """In so many of its last chances, it trades only to be rid of something."""
    bonus: Literal["forward", "leader", "any"] = "forward"
