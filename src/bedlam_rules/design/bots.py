"""Bots. Each is given only what a person in its seat would know."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Protocol, TypeAlias

from bedlam_rules.core.board import finish, move
from bedlam_rules.core.cards import Hand
from bedlam_rules.core.legality import push_targets
from bedlam_rules.core.scoring import Level, is_set
from bedlam_rules.core.theme.values import Rules
from bedlam_rules.hosting import Accept, Action, Call, ChooseBonus, Event, View, Withdraw

_LARGEST_CALL = 3


class Bot(Protocol):
    """A player. A new one is made for each seat in each game, so it may remember things."""

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        """Take a chance to act, given the events since the last one. ``None`` lets it pass.

        A seat that wins a bonus gets one more chance, in which ``None`` moves it forward.
        """


BotMaker: TypeAlias = Callable[[], Bot]


class IdleBot:
    """Never swaps."""

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        return None


class RandomBot:
    """Trades any of its cards, and uses a bonus any way it may."""

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        seat, hand = _own(view)
        if view.pending_bonuses:
            return ChooseBonus(rng.choice([None, *push_targets(view._table, seat)]))
        return _trade(view, seat, _shuffled(hand, rng), rng)


class CollectorBot:
    """Keeps its matches and trades the rest, blind to sets. Its bonuses move it forward."""

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        seat, hand = _own(view)
        if view.pending_bonuses:
            return ChooseBonus()
        square = view.pieces[seat].picture
        spares = [card for card in hand if card != square]
        return _trade(view, seat, _shuffled(spares, rng), rng)


class TacticianBot:
    """Collects, and at the advanced level minds its sets.

    With enough matches for a bonus it chases a set. With too few it breaks up its longest run
    before the twist can catch it. Its bonuses push the leader.
    """

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        seat, hand = _own(view)
        table = view._table
        if table.pending_bonuses:
            return ChooseBonus(_leader_to_push(view, seat))
        square = table.pieces[seat].picture
        spares = _shuffled([card for card in hand if card != square], rng)
        if spares and table.level is Level.ADVANCED:
            spares = _mind_sets(table.theme.rules, len(hand) - len(spares), spares)
        return _trade(view, seat, spares, rng)


BOTS: dict[str, BotMaker] = {
    "idle": IdleBot,
    "random": RandomBot,
    "collector": CollectorBot,
    "tactician": TacticianBot,
}


def _own(view: View) -> tuple[int, Hand]:
    seat = view.seat
    assert seat is not None, "a spectator cannot act"
    return seat, view.hands[seat] or ()


def _shuffled(cards: Iterable[str], rng: Random) -> list[str]:
    return sorted(cards, key=lambda _: rng.random())  # twice as quick as rng.shuffle()


def _trade(view: View, seat: int, spares: list[str], rng: Random) -> Action | None:
    """Part with the first of ``spares``: by accepting a call if one fits, or else by calling."""
    calls, most = view.calls, len(spares)
    if not most:
        return Withdraw() if calls[seat] else None
    fits = [
        caller for caller, count in enumerate(calls) if count and count <= most and caller != seat
    ]
    if fits:
        caller = fits[int(rng.random() * len(fits))]
        return Accept(caller, spares[: calls[caller]])
    return Call(spares[: 1 + int(rng.random() * min(most, _LARGEST_CALL))])


def _mind_sets(rules: Rules, matches: int, spares: list[str]) -> list[str]:
    longest = max(spares, key=spares.count)
    others = [card for card in spares if card != longest]
    run = len(spares) - len(others)
    if matches >= rules.bonus_needs:  # keep the run, but for any cards that a set does not need
        return [longest] * (run - rules.set_size) + others
    if is_set(rules, run):  # the twist is coming: these go first
        return [longest] * (run - 1) + others
    return [longest, *others]


def _leader_to_push(view: View, seat: int) -> int | None:
    theme, own = view.theme, view.pieces[seat]
    if move(theme, own, theme.rules.bonus).progress >= finish(theme):
        return None
    targets = push_targets(view._table, seat)
    leader = max(targets, key=lambda other: view.pieces[other].progress, default=None)
    if leader is None or view.pieces[leader].progress <= own.progress:
        return None
    stuck = move(theme, view.pieces[leader], -theme.rules.bonus) == view.pieces[leader]
    return None if stuck else leader
