"""How every built-in bot decides. ``playing/batch/policy.py`` does the same on arrays.

A bot sorts its hand into three piles: *unwanted* cards, which it gives first; *spares*, which it
gives to make up a number; and the rest, which it keeps. Then it accepts a call that it can meet,
or else makes one. It breaks every tie at random: favouring the first seat or picture would make a
fair board look unfair.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from math import inf
from random import Random
from typing import ClassVar

import attrs

from bedlam_rules.analysis import Guide, guide_for
from bedlam_rules.core import Level, Phase, Piece, State
from bedlam_rules.hosting import Accept, Action, Call, ChooseBonus, Event, View, Withdraw
from bedlam_rules.playing.bots.style import ALWAYS, Style
from bedlam_rules.theme import Hand, Theme

_SWAPPING = Phase.SWAPPING  # looking up an enum member is slow
# The same few actions are made again and again.
_call, _accept = lru_cache(4096)(Call), lru_cache(4096)(Accept)


@attrs.define
class _Plan:
    """What one seat wants, for as long as the pieces stand still."""

    game: tuple[Theme, Level, int]
    pieces: tuple[Piece, ...]
    seat: int
    guide: Guide
    target: int  # how many matches to hold
    matching: frozenset[str]
    shed: frozenset[str]
    set_aside: frozenset[str]  # all that are not spares
    withheld: frozenset[str]


@attrs.define
class _Memory:
    """All that a bot carries from one chance to the next."""

    plan: _Plan | None = None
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
            withheld = _choose_withheld(view, seat, style, rng)
            plan = memory.plan = _make_plan(view, seat, withheld, plan)
        if view.phase is not _SWAPPING:
            return ChooseBonus(_push(plan, style, rng)) if seat in view.pending_bonuses else None
        if style.pace < ALWAYS and ALWAYS * rng.random() >= style.pace:
            return None
        hand = view.hands[seat] or ()
        if style.slips and ALWAYS * rng.random() < style.slips:
            return _trade(view.calls, plan, style, [], list(hand), rng)
        unwanted, spares = _sort(hand, plan, style, rng)
        if memory.chances_left <= style.clock and not unwanted:
            spares = []
        return _trade(view.calls, plan, style, unwanted, spares, rng)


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
        bot._policy_memory.plan = _make_plan(view, view.seat, frozenset(withheld), None)  # noqa: SLF001


def _make_plan(view: View, seat: int, withheld: frozenset[str], last: _Plan | None) -> _Plan:
    game, piece = (view.theme, view.level, view.players), view.own_piece
    guide = last.guide if last and last.game == game else guide_for(*game)
    target = guide.targets[min(piece.progress, guide.finish)]
    roles = guide.aiming if target < guide.hand else guide.racing
    matching = roles.matching | {piece.picture}
    set_aside = matching | roles.kept | roles.shed
    return _Plan(game, view.pieces, seat, guide, target, matching, roles.shed, set_aside, withheld)


def _choose_withheld(view: View, seat: int, style: Style, rng: Random) -> frozenset[str]:
    """Give the pictures that the leading opponents need, unless a straggler needs them too."""
    if not style.withholds:
        return frozenset()
    others = [piece for at, piece in enumerate(view.pieces) if at != seat]
    others.sort(key=lambda piece: piece.progress + rng.random(), reverse=True)
    withheld = {piece.picture for piece in others[: style.withholds]}
    last_place, turns_played = min(piece.progress for piece in view.pieces), view.turn - 1
    if last_place < turns_played:
        withheld -= {piece.picture for piece in others if piece.progress == last_place}
    return frozenset(withheld)


def _sort(hand: Hand, plan: _Plan, style: Style, rng: Random) -> tuple[list[str], list[str]]:
    """Give the unwanted cards and the spares."""
    guide, set_aside, unwanted = plan.guide, plan.set_aside, []
    spares = [card for card in hand if card not in set_aside]
    matches = len(hand) - len(spares)
    # Usually only the square's picture is set aside and all of it is wanted, so that is the answer.
    if len(set_aside) > 1 or matches > plan.target:
        matching = [card for card in hand if card in plan.matching]
        matches = min(len(matching), plan.target)
        surplus = matching[: len(matching) - matches]
        unwanted = surplus + [card for card in hand if card in plan.shed]
    is_aiming = plan.target < guide.hand
    if style.minds_sets and guide.has_sets:
        if matches >= guide.bonus_needs and not is_aiming:
            unwanted += _chase_a_set(spares, guide, rng)
        else:
            unwanted += _break_sets(spares, guide)
    if is_aiming and matches == plan.target and not unwanted:
        return [], []  # the hand is just right, and a trade could only spoil it
    if plan.withheld:
        spares = [card for card in spares if card not in plan.withheld]
    return unwanted, spares


def _chase_a_set(spares: list[str], guide: Guide, rng: Random) -> list[str]:
    """Take the commonest picture out of the spares, and give any more of it than a set needs."""
    pictures = [card for card in dict.fromkeys(spares) if card in guide.pictures]
    if not pictures:
        return []
    commonest = max(pictures, key=lambda card: spares.count(card) + rng.random())
    at, count = spares.index(commonest), spares.count(commonest)
    del spares[at : at + count]  # like cards lie together
    return [commonest] * max(count - guide.set_size, 0)


def _break_sets(spares: list[str], guide: Guide) -> list[str]:
    """Take each card that makes a set out of the spares, and give those."""
    too_many, safe = [], guide.set_size - 1
    for card in spares[safe:]:  # like cards lie together, so the first few are never too many
        if spares.count(card) > safe and card in guide.pictures:
            spares.remove(card)
            too_many.append(card)
    return too_many


def _trade(
    calls: Sequence[int | None],
    plan: _Plan,
    style: Style,
    unwanted: list[str],
    spares: list[str],
    rng: Random,
) -> Action | None:
    """Accept a call if one fits, or else make one, giving unwanted cards and then spares.

    Scaling ``rng.random()`` is several times quicker than ``rng.choice`` or ``rng.sample``.
    """
    seat, guide, most = plan.seat, plan.guide, len(unwanted) + len(spares)
    if guide.alike:
        most = max(_room_by_picture(unwanted + spares, guide).values(), default=most)
    if most > guide.largest_gift:
        most = guide.largest_gift
    if not most:
        return Withdraw() if calls[seat] else None

    fitting = [(at, size) for at, size in enumerate(calls) if size and size <= most and at != seat]
    if fitting:
        if style.bold:
            largest = max(size for _, size in fitting)
            fitting = [(at, size) for at, size in fitting if size == largest]
        caller, count = fitting[int(rng.random() * len(fitting))]
    else:
        largest = most if most < style.largest_call else style.largest_call
        caller, count = None, largest if style.bold else 1 + int(rng.random() * largest)

    if guide.alike:
        unwanted, spares = _of_one_picture(unwanted, spares, count, guide, rng)
    cards = []
    for _ in range(count):
        pile = unwanted or spares
        cards.append(pile.pop(int(rng.random() * len(pile))))
    return _call(tuple(cards)) if caller is None else _accept(caller, tuple(cards))


def _room_by_picture(cards: list[str], guide: Guide) -> dict[str, int]:
    """Under ``alike``, how many of these cards could be given along with each picture."""
    extras = sum(card not in guide.pictures for card in cards)
    return {card: cards.count(card) + extras for card in cards if card in guide.pictures}


def _of_one_picture(
    unwanted: list[str], spares: list[str], count: int, guide: Guide, rng: Random
) -> tuple[list[str], list[str]]:
    """Choose a picture that can make up the count, an unwanted one if possible. Drop the others."""
    room = _room_by_picture(unwanted + spares, guide)
    choices = [card for card in unwanted if room.get(card, 0) >= count]
    if not choices:
        choices = [card for card in spares if room.get(card, 0) >= count]
    barred = guide.pictures - {rng.choice(choices or [None])}  # None: it has only extras to give
    return (
        [card for card in unwanted if card not in barred],
        [card for card in spares if card not in barred],
    )


def _push(plan: _Plan, style: Style, rng: Random) -> int | None:
    """Choose whom to push with a bonus, if anyone."""
    guide, seat, progress = plan.guide, plan.seat, [piece.progress for piece in plan.pieces]
    rows = [min(reached, guide.finish) for reached in progress]
    targets = [at for at, row in enumerate(rows) if at != seat and guide.pushable[row]]
    if style.bonus == "any":
        return rng.choice([None, *targets])
    if not targets or guide.bonus_wins[rows[seat]]:
        return None
    leader = max(targets, key=lambda at: (progress[at], rng.random()))
    is_threat = progress[leader] > progress[seat] and guide.push_harms[rows[leader]]
    if guide.bonus_harms[rows[seat]] or (style.bonus == "leader" and is_threat):
        return leader
    return None
