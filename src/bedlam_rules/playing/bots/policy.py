"""How every built-in bot decides. ``playing/batch/policy.py`` does the same on arrays.

Once a turn, a bot makes a plan (``plan.py``). At each chance, it sorts out the cards that it will
give (``sorting.py``), and accepts a call or makes one (``trading.py``). It breaks every tie at
random: favouring the first seat or picture would make a fair board look unfair.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import inf
from random import Random
from typing import ClassVar

import attrs

from bedlam_rules.core import Phase, State
from bedlam_rules.hosting import Action, ChooseBonus, Event, View
from bedlam_rules.playing.bots.plan import Plan, choose_withheld, make_plan
from bedlam_rules.playing.bots.sorting import sort_hand
from bedlam_rules.playing.bots.style import ALWAYS, Style
from bedlam_rules.playing.bots.trading import trade

_SWAPPING = Phase.SWAPPING  # looking up an enum member is slow


@attrs.define
class _Memory:
    """All that a bot carries from one chance to the next."""

    plan: Plan | None = None
    chances_left: float = inf  # only a bot that watches the clock is told


class StyledBot:
    """A bot that plays by a ``Style``. It uses only its view and the theme's ``Guide``."""

    _style: ClassVar[Style] = Style()

    @cached_property
    def _policy_memory(self) -> _Memory:
        # Made on first use, because a user's subclass may be frozen or never call __init__.
        return _Memory()

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        """Take a chance to act."""
        seat, style, memory = view.seat, self._style, self._policy_memory
        if seat is None:
            return None
        plan = memory.plan
        if plan is None or plan.pieces is not view.pieces or plan.seat != seat:
            withheld = choose_withheld(view, seat, style, rng)
            plan = memory.plan = make_plan(view, seat, withheld, plan)
        if view.phase is not _SWAPPING:
            has_bonus = seat in view.pending_bonuses
            return ChooseBonus(_choose_push(plan, style, rng)) if has_bonus else None

        if style.pace < ALWAYS and ALWAYS * rng.random() >= style.pace:
            return None  # it is too slow for this chance
        hand = view.hands[seat] or ()
        if style.slips and ALWAYS * rng.random() < style.slips:
            return trade(view.calls, plan, style, [], list(hand), rng)  # any card will do
        unwanted, spares = sort_hand(hand, plan, style, rng)
        if memory.chances_left <= style.clock and not unwanted:
            spares = []  # there would be no time to undo a bad trade
        return trade(view.calls, plan, style, unwanted, spares, rng)


class ClockWatchingBot(StyledBot):
    """A bot whose style has a ``clock``, and which therefore asks to be told the time."""

    def on_chance(self, left: int) -> None:
        """Hear how many chances are left in this turn, counting the one that comes next."""
        self._policy_memory.chances_left = left


def withheld_by(bot: object, state: State) -> tuple[str, ...] | None:
    """Give the pictures that a bot keeps back, or ``None`` if it has no plan for this position.

    That is the one part of a plan that a save must hold, since it may have been a random choice.
    """
    plan = bot._policy_memory.plan if isinstance(bot, StyledBot) else None  # noqa: SLF001
    if plan is None or plan.pieces is not state.pieces:
        return None
    return tuple(sorted(plan.withheld))


def resume_plan(bot: object, view: View, withheld: Iterable[str]) -> None:
    """Give a new bot the plan that it would have made, had it chosen to withhold these."""
    if isinstance(bot, StyledBot) and view.seat is not None:
        bot._policy_memory.plan = make_plan(view, view.seat, frozenset(withheld), None)  # noqa: SLF001


def _choose_push(plan: Plan, style: Style, rng: Random) -> int | None:
    """Choose whom to push with a bonus, or ``None`` to move forward."""
    guide, seat = plan.guide, plan.seat
    progress = [piece.progress for piece in plan.pieces]
    places = [min(reached, guide.finish) for reached in progress]  # the guide stops at the finish
    targets = [at for at, place in enumerate(places) if at != seat and guide.pushable[place]]
    if style.bonus == "any":
        return rng.choice([None, *targets])
    if not targets or guide.bonus_wins[places[seat]]:
        return None
    leader = max(targets, key=lambda at: (progress[at], rng.random()))
    is_threat = progress[leader] > progress[seat] and guide.push_harms[places[leader]]
    if guide.bonus_harms[places[seat]] or (style.bonus == "leader" and is_threat):
        return leader
    return None
