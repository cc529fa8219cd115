"""The part of a built-in bot's plan that a save must hold.

All the rest of a plan follows from the view. Which pictures it withholds may have been a random
choice between opponents who are level.
"""

from collections.abc import Iterable
from random import Random

import attrs

from bedlam_rules.core import State
from bedlam_rules.hosting import View
from bedlam_rules.playing.bots.policy import StyledBot, _make_plan

_PLAN = "_StyledBot__plan"


def withheld_by(bot: object, state: State) -> tuple[str, ...] | None:
    """Give the pictures that a bot keeps back, or ``None`` if it has no plan for this position."""
    plan = vars(bot).get(_PLAN) if isinstance(bot, StyledBot) else None
    if plan is None or plan.pieces is not state.pieces:
        return None
    return tuple(sorted(plan.withheld))


def resume_plan(bot: object, view: View, withheld: Iterable[str]) -> None:
    """Give a new bot the plan that it would have made, had it chosen to withhold these."""
    if isinstance(bot, StyledBot) and view.seat is not None:
        plan = _make_plan(view, view.seat, bot._style, None, Random(0))  # noqa: SLF001
        vars(bot)[_PLAN] = attrs.evolve(plan, withheld=frozenset(withheld))
