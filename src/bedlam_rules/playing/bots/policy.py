"""How every built-in bot decides. ``playing/batch/policy.py`` does the same on arrays.

A bot sorts its hand into cards to be rid of first, spares, and the rest, which it keeps. Then it
accepts a call that those can meet, or else makes one. It breaks every tie at random: favouring the
first seat or picture would make a fair board look unfair.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import inf
from random import Random
from typing import ClassVar

import attrs

from bedlam_rules.analysis import Guide, guide_for
from bedlam_rules.core import Level, Phase, Piece, State
from bedlam_rules.hosting import Accept, Action, Call, ChooseBonus, Event, View, Withdraw
from bedlam_rules.playing.bots.style import Style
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
    target: int
    matching: frozenset[str]
    shed: frozenset[str]
    set_aside: frozenset[str]  # all that are not spares
    withheld: frozenset[str]


class StyledBot:
    """A bot that plays by a ``Style``. It uses only its view and the theme's ``Guide``."""

    _style: ClassVar[Style] = Style()
    __plan: _Plan | None = None
    _left = inf  # chances; only a bot that watches the clock is told

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        """Take a chance to act."""
        seat, style, plan = view.seat, self._style, self.__plan
        if seat is None:
            return None
        if plan is None or plan.pieces is not view.pieces or plan.seat != seat:
            plan = _make_plan(view, seat, style, plan, rng)
            vars(self)["_StyledBot__plan"] = plan  # past __setattr__, as a subclass may be frozen
        if view.phase is not _SWAPPING:
            return ChooseBonus(_push(plan, style, rng)) if seat in view.pending_bonuses else None
        if style.pace < 100 and 100 * rng.random() >= style.pace:
            return None
        hand = view.hands[seat] or ()
        if style.slips and 100 * rng.random() < style.slips:
            return _trade(view.calls, plan, style, [], list(hand), rng)
        first, spares = _sort(hand, plan, style, rng)
        if self._left <= style.clock and not first:
            spares = []
        return _trade(view.calls, plan, style, first, spares, rng)


class ClockWatchingBot(StyledBot):
    """A bot whose style has a ``clock``, and which therefore asks to be told the time."""

    def on_chance(self, left: int) -> None:
        """Hear how many chances are left in this turn, counting the one that comes next."""
        vars(self)["_left"] = left


def withheld_by(bot: object, state: State) -> tuple[str, ...] | None:
    """Give the pictures that a bot keeps back, or ``None`` if it has no plan for this position."""
    plan = vars(bot).get("_StyledBot__plan") if isinstance(bot, StyledBot) else None
    if plan is None or plan.pieces is not state.pieces:
        return None
    return tuple(sorted(plan.withheld))


def resume_plan(bot: object, view: View, withheld: Iterable[str]) -> None:
    """Give a new bot the plan that it would have made, had it chosen to withhold these."""
    if isinstance(bot, StyledBot) and view.seat is not None:
        plan = _make_plan(view, view.seat, Style(), None, Random(0))
        vars(bot)["_StyledBot__plan"] = attrs.evolve(plan, withheld=frozenset(withheld))


def _make_plan(view: View, seat: int, style: Style, last: _Plan | None, rng: Random) -> _Plan:
    game, piece = (view.theme, view.level, view.players), view.own_piece
    guide = last.guide if last and last.game == game else guide_for(*game)
    row = min(piece.progress, len(guide.targets) - 1)
    target = guide.targets[row]
    roles = guide.aiming if target < guide.hand else guide.racing
    matching = roles.matching | {piece.picture}
    set_aside = matching | roles.kept | roles.shed
    withheld = _withheld(view, seat, style, rng) if style.withholds else frozenset[str]()
    return _Plan(game, view.pieces, seat, guide, target, matching, roles.shed, set_aside, withheld)


def _withheld(view: View, seat: int, style: Style, rng: Random) -> frozenset[str]:
    others = [piece for at, piece in enumerate(view.pieces) if at != seat]
    others.sort(key=lambda piece: piece.progress + rng.random(), reverse=True)
    last = min(piece.progress for piece in view.pieces)
    pitied = {it.picture for it in others if it.progress == last < view.turn - 1}
    return frozenset({piece.picture for piece in others[: style.withholds]} - pitied)


def _sort(hand: Hand, plan: _Plan, style: Style, rng: Random) -> tuple[list[str], list[str]]:
    """Give the cards to be rid of first, and the spares."""
    guide, set_aside, first = plan.guide, plan.set_aside, []
    spares = [card for card in hand if card not in set_aside]
    matches = len(hand) - len(spares)
    if len(set_aside) > 1 or matches > plan.target:
        matching = [card for card in hand if card in plan.matching]
        matches = min(len(matching), plan.target)
        first = matching[: len(matching) - matches] + [card for card in hand if card in plan.shed]
    is_aiming = plan.target < guide.hand
    if style.minds_sets and guide.has_sets:
        if matches >= guide.bonus_needs and not is_aiming:
            first += _chase_a_set(spares, guide, rng)
        else:
            first += _break_sets(spares, guide)
    if style.withholds:
        spares = [card for card in spares if card not in plan.withheld]
    return first, [] if is_aiming and matches == plan.target and not first else spares


def _chase_a_set(spares: list[str], guide: Guide, rng: Random) -> list[str]:
    """Take the commonest picture out of the spares, and give any more of it than a set needs."""
    pictures = [card for card in dict.fromkeys(spares) if card in guide.pictures]
    if not pictures:
        return []
    longest = max(pictures, key=lambda card: spares.count(card) + rng.random())
    at, count = spares.index(longest), spares.count(longest)
    del spares[at : at + count]  # like cards lie together
    return [longest] * (count - guide.set_size)


def _break_sets(spares: list[str], guide: Guide) -> list[str]:
    """Take each card that makes a set out of the spares, and give those."""
    too_many, reach = [], guide.set_size - 1
    for card in spares[reach:]:  # like cards lie together, so this meets every one too many
        if spares.count(card) > reach and card in guide.pictures:
            spares.remove(card)
            too_many.append(card)
    return too_many


def _trade(
    calls: Sequence[int | None],
    plan: _Plan,
    style: Style,
    first: list[str],
    spares: list[str],
    rng: Random,
) -> Action | None:
    """Accept a call if one fits, or else make one, giving ``first`` and then spares.

    Scaling ``rng.random()`` is several times quicker than ``rng.choice`` or ``rng.sample``.
    """
    seat, guide, most = plan.seat, plan.guide, len(first) + len(spares)
    if guide.alike:
        most = max(_room_by_picture(first + spares, guide).values(), default=most)
    if most > guide.largest_gift:
        most = guide.largest_gift
    if not most:
        return Withdraw() if calls[seat] else None
    fits = [at for at, count in enumerate(calls) if count and count <= most and at != seat]
    if style.bold and fits:
        largest = max(calls[at] or 0 for at in fits)
        fits = [at for at in fits if calls[at] == largest]
    caller = fits[int(rng.random() * len(fits))] if fits else None
    if not (count := None if caller is None else calls[caller]):
        most = most if most < style.largest_call else style.largest_call
        count = most if style.bold else 1 + int(rng.random() * most)
    if guide.alike:
        first, spares = _of_one_picture(first, spares, count, guide, rng)
    cards = []
    for _ in range(count):
        pile = first or spares
        cards.append(pile.pop(int(rng.random() * len(pile))))
    return _call(tuple(cards)) if caller is None else _accept(caller, tuple(cards))


def _room_by_picture(cards: list[str], guide: Guide) -> dict[str, int]:
    """Under ``alike``, how many of these cards could be given along with each picture."""
    extras = sum(card not in guide.pictures for card in cards)
    return {card: cards.count(card) + extras for card in cards if card in guide.pictures}


def _of_one_picture(
    first: list[str], spares: list[str], count: int, guide: Guide, rng: Random
) -> tuple[list[str], list[str]]:
    room = _room_by_picture(first + spares, guide)
    urgent, others = ([it for it in pile if room.get(it, 0) >= count] for pile in (first, spares))
    barred = guide.pictures - {rng.choice(urgent or others or [""])}
    return [it for it in first if it not in barred], [it for it in spares if it not in barred]


def _push(plan: _Plan, style: Style, rng: Random) -> int | None:
    """Choose whom to push with a bonus, if anyone."""
    guide, progress = plan.guide, [piece.progress for piece in plan.pieces]
    rows = [min(reached, len(guide.targets) - 1) for reached in progress]
    targets = [at for at, row in enumerate(rows) if at != plan.seat and guide.pushable[row]]
    if style.bonus == "any":
        return rng.choice([None, *targets])
    if not targets or guide.bonus_wins[rows[plan.seat]]:
        return None
    leader = max(targets, key=lambda at: (progress[at], rng.random()))
    is_threat = progress[leader] > progress[plan.seat] and guide.push_harms[rows[leader]]
    pushes = guide.bonus_harms[rows[plan.seat]] or (style.bonus == "leader" and is_threat)
    return leader if pushes else None
