"""Bots. Each is given only what a person in its seat would know.

They break every tie at random. A bot that favoured the first seat or picture would make a fair
board look unfair.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Protocol, TypeAlias

from bedlam_rules.core import Level, Phase, finish, move_piece, push_targets
from bedlam_rules.hosting import (
    Accept,
    Action,
    Call,
    ChooseBonus,
    Event,
    View,
    Withdraw,
    legal_actions,
)

_LARGEST_CALL = 3
_MAIN, _SWAPPING = Level.MAIN, Phase.SWAPPING  # looking up an enum member is slow


class Bot(Protocol):
    """A player. A new one is made for each seat in each game, so it may remember things."""

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        """Take a chance to act, given the events since the last one. ``None`` lets it pass.

        A seat that wins a bonus gets one more chance, in which ``None`` moves it forward.
        """


BotMaker: TypeAlias = Callable[[], Bot]
Bots: TypeAlias = Iterable[str | BotMaker] | Mapping[str, str | BotMaker]


class IdleBot:
    """Never swaps."""

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        return None


class RandomBot:
    """Trades any of its cards, and uses a bonus any way it may."""

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        seat = view.seat
        if seat is None or view.phase is not _SWAPPING:
            return rng.choice([*legal_actions(view)] or [None])
        return _trade(view, seat, [], list(view.own_hand), rng)


class CollectorBot:
    """Keeps its matches and trades the rest, blind to sets. Its bonuses move it forward."""

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        seat = view.seat
        if seat is None or view.phase is not _SWAPPING:
            return ChooseBonus() if seat in view.pending_bonuses else None
        return _trade(view, seat, [], _all_but(view.pieces[seat].picture, view.own_hand), rng)


class TacticianBot:
    """Collects, and at the advanced level minds its sets.

    With enough matches for a bonus it chases a set. With too few it dumps any set before the
    twist can catch it. Its bonuses push the leader.
    """

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        seat = view.seat
        if seat in view.pending_bonuses:
            return ChooseBonus(_leader_to_push(view, seat, rng))
        if seat is None or view.phase is not _SWAPPING:
            return None
        hand = view.own_hand
        rules, spares = view.theme.rules, _all_but(view.pieces[seat].picture, hand)
        if not spares or view.level is _MAIN:
            return _trade(view, seat, [], spares, rng)
        if len(hand) - len(spares) >= rules.bonus_needs:
            longest = max(spares, key=lambda card: spares.count(card) + rng.random())
            surplus = [longest] * (spares.count(longest) - rules.set_size)
            return _trade(view, seat, surplus, _all_but(longest, spares), rng)
        in_sets, reach = [], rules.set_size - 1
        for card in spares[reach:]:  # like cards lie together, so this meets every one too many
            if spares.count(card) > reach:
                spares.remove(card)
                in_sets.append(card)
        rng.shuffle(in_sets)
        return _trade(view, seat, in_sets, spares, rng)


BOTS: dict[str, BotMaker] = {
    "idle": IdleBot,
    "random": RandomBot,
    "collector": CollectorBot,
    "tactician": TacticianBot,
}


def _all_but(picture: str, cards: Sequence[str]) -> list[str]:
    rest = list(cards)
    if count := rest.count(picture):
        first = rest.index(picture)
        del rest[first : first + count]  # like cards lie together
    return rest


def _trade(
    view: View, seat: int, first: list[str], spares: list[str], rng: Random
) -> Action | None:
    """Accept a call if one fits, or else make one, giving ``first`` and then spares at random.

    Scaling ``rng.random()`` is several times quicker than ``rng.choice`` or ``rng.sample``.
    """
    calls, most = view.calls, len(first) + len(spares)
    if not most:
        return Withdraw() if calls[seat] else None
    fits = [at for at, count in enumerate(calls) if count and count <= most and at != seat]
    caller = fits[int(rng.random() * len(fits))] if fits else None
    called = None if caller is None else calls[caller]
    count = called or 1 + int(rng.random() * (most if most < _LARGEST_CALL else _LARGEST_CALL))
    cards = first[:count]
    while len(cards) < count:
        cards.append(spares.pop(int(rng.random() * len(spares))))
    return Call(cards) if caller is None else Accept(caller, cards)


def _leader_to_push(view: View, seat: int, rng: Random) -> int | None:
    theme, own = view.theme, view.pieces[seat]
    if move_piece(theme, own, theme.rules.bonus).progress >= finish(theme):
        return None
    targets = push_targets(view.theme, view.pieces, seat)
    rng.shuffle(targets)
    leader = max(targets, key=lambda other: view.pieces[other].progress, default=None)
    if leader is None or view.pieces[leader].progress <= own.progress:
        return None
    stuck = move_piece(theme, view.pieces[leader], -theme.rules.bonus) == view.pieces[leader]
    return None if stuck else leader
