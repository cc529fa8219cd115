"""A game that the kit plays out step by step, swapping seats into the hands that it wants."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, partial

import attrs

from bedlam_rules.analysis import Play, possible_plays, ways_home
from bedlam_rules.core import Phase, State, finish, is_set, push_targets, whole_deck
from bedlam_rules.hosting import (
    HOST,
    Action,
    ChooseBonus,
    NextTurn,
    Record,
    Sender,
    Swap,
    TimeUp,
    step,
)
from bedlam_rules.playing import Step
from bedlam_rules.theme import Theme
from bedlam_rules.theme.cards import Hand


def even_hands(theme: Theme, players: int) -> list[Hand]:
    """Share out the deck unshuffled. With no house rules, everyone has one card of each picture."""
    deck = whole_deck(theme, players)
    return [tuple(deck[seat::players]) for seat in range(players)]


def swaps_towards(state: State, wanted: Mapping[int, Mapping[str, int]]) -> list[Swap]:
    """Give each seat so many of some cards. The rest of its hand is kept from making the only set.

    The first seat is satisfied if the deck allows, and later ones as far as cards remain.
    """
    market, rules = _Market(state), state.theme.rules
    for seat, counts in wanted.items():
        for card, count in counts.items():
            market.settle(seat, card, count)
        others = [
            picture for picture in state.theme.pictures if picture != state.pieces[seat].picture
        ]
        if not any(is_set(rules, counts.get(picture, 0)) for picture in others):
            for picture in others:
                if is_set(rules, market.hands[seat][picture]):
                    market.settle(seat, picture, rules.set_size - 1)
    return market.swaps


def swaps_to(state: State, hands: Mapping[int, Hand]) -> list[Swap]:
    """Give some seats whole hands."""
    cards = state.theme.cards
    wanted = {seat: {card: hand.count(card) for card in cards} for seat, hand in hands.items()}
    return swaps_towards(state, wanted)


class _Market:
    """Trades one card at a time, never disturbing a count that has been settled."""

    def __init__(self, state: State) -> None:
        self.hands = [Counter(hand) for hand in state.hands]
        self.settled: set[tuple[int, str]] = set()
        self.swaps: list[Swap] = []

    def settle(self, seat: int, picture: str, wanted: int) -> None:
        self.settled.add((seat, picture))
        while (held := self.hands[seat][picture]) != wanted:
            others = [at for at in range(len(self.hands)) if (at, picture) not in self.settled]
            pairs = ((other, seat) if held < wanted else (seat, other) for other in others)
            if not any(self._trade(giver, taker, picture) for giver, taker in pairs):
                return

    def _trade(self, giver: int, taker: int, picture: str) -> bool:
        gives, takes = self.hands[giver], self.hands[taker]
        if not gives[picture]:
            return False
        spares = [
            card
            for card in +takes
            if card != picture and self.settled.isdisjoint([(giver, card), (taker, card)])
        ]
        if not spares:
            return False
        spare = min(spares, key=lambda card: gives[card] - takes[card])  # so as to make no set
        gives.update({picture: -1, spare: 1})
        takes.update({picture: 1, spare: -1})
        self.swaps.append(Swap(giver, picture, taker, spare))
        return True


_TURNS_FOR_TIES = 20  # that a game is given, beyond those of the longest way home


def next_turn_of(state: State) -> NextTurn:
    """The action that starts a state's next turn, with a seed only if the theme needs one."""
    return NextTurn(state.turn if state.theme.rules.redeal else None)


@attrs.define
class Game:
    """A game being played out."""

    start: State
    history: list[Step] = attrs.Factory(list)

    @property
    def state(self) -> State:
        return self.history[-1].state if self.history else self.start

    @property
    def record(self) -> Record:
        return Record(self.start, [(played.sender, played.action) for played in self.history])

    def play(self, sender: Sender, action: Action) -> None:
        state, events = step(self.state, sender, action)
        self.history.append(Step(sender, action, events, state))

    def play_as_host(self, actions: Iterable[Action]) -> None:
        for action in actions:
            self.play(HOST, action)

    def finish_turn(self) -> None:
        """Score the turn if it is still open, and have every bonus move its winner forward."""
        if self.state.phase is Phase.SWAPPING:
            self.play(HOST, TimeUp())
        for seat in self.state.pending_bonuses:
            self.play(seat, ChooseBonus())

    def play_out(self) -> bool:
        """Bring the game to its end, by giving one seat in each turn the hand that it needs.

        Tell whether there was a way. House rules can strand every piece, or tie the leaders.
        """
        pilot = _Pilot(self.state)
        has_way = True
        for _ in range(finish(self.start.theme) + _TURNS_FOR_TIES):
            if self.state.phase is Phase.OVER:
                return True
            if self.state.phase is Phase.MOVED:
                self.play(HOST, next_turn_of(self.state))
            turn = pilot.turn_from(self.state)
            has_way = turn is not None
            if turn:
                self.history += turn.history
            else:  # a turn limit, a redeal or a change of squares may yet help
                self.finish_turn()
        return has_way


class _Pilot:
    """Plays turns that bring one game nearer its end."""

    def __init__(self, state: State) -> None:
        self._hands_on = cache(partial(possible_plays, state.theme, state.players, state.level))
        self._ways = [ways_home(state.theme, piece.lane, self._hands_on) for piece in state.pieces]

    def turn_from(self, state: State) -> Game | None:
        """Play a whole turn from a swapping state, if there is one that helps."""
        progress = [piece.progress for piece in state.pieces]
        if max(progress) >= finish(state.theme):  # 7.8
            return self._break_the_tie(state)
        turns_left = [way.turns_from(at) for way, at in zip(self._ways, progress, strict=True)]
        seat = turns_left.index(min(turns_left))
        play = self._ways[seat].best_play(progress[seat])
        return None if play is None else self._turn_with(state, seat, play)

    def _break_the_tie(self, state: State) -> Game | None:
        lead = max(piece.progress for piece in state.pieces)
        for seat, piece in enumerate(state.pieces):
            if piece.progress == lead:
                for play in sorted(self._hands_on(piece.picture), reverse=True):
                    if (turn := self._turn_with(state, seat, play)).state.winners:
                        return turn
        return None

    def _turn_with(self, state: State, seat: int, play: Play) -> Game:
        turn = Game(state)
        hand = self._hands_on(state.pieces[seat].picture)[play]
        turn.play_as_host([*swaps_to(state, {seat: hand}), TimeUp()])
        if seat in turn.state.pending_bonuses and not play.bonus:  # so it must go on a push
            targets = push_targets(state.theme, turn.state.pieces, seat)
            turn.play(seat, ChooseBonus(targets[0] if targets else None))
        turn.finish_turn()
        return turn
