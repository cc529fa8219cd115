"""A bot that counts cards and looks one turn ahead, measured against three experts.

python examples/counting_bot.py [GAMES]
"""

import sys
from collections.abc import Sequence
from random import Random

from bedlam_rules import Phase, Piece, load_theme, may_give, move_piece
from bedlam_rules.design import simulate
from bedlam_rules.hosting import Accept, Action, Call, Event, Knowledge, View, Withdraw

# What a card is worth to the bot. Any other card is worth nothing.
MATCH = 2.0
MATCH_NEXT_TURN = 0.8  # opponents part with it freely now, and will not once it is needed
OPPONENTS_MATCH = 0.6
MAKES_A_SET = -1.0

RELUCTANCE = 0.02  # how readily an opponent gives a card that someone else is collecting
LAST_CHANCES = 3  # in which it trades only to break a set, or to get its first match
PATIENCE = 5  # turns on one square, after which it stops hoarding so that the game goes on


def two_turns(view: View, matches: int) -> float:
    """How far so many matches would go, counting the cards in hand for the square they reach."""
    if not matches:
        return 0
    next_picture = move_piece(view.theme, view.own_piece, matches).picture
    short_of_a_set = view.theme.rules.set_size - 1
    return matches + MATCH_NEXT_TURN * min(view.own_hand.count(next_picture), short_of_a_set)


class CountingBot:
    """Accepts the call whose likely cards are worth the most, or else calls its worthless ones."""

    def __init__(self) -> None:
        self.knowledge: Knowledge | None = None
        self.last_action: Action | None = None
        self.arrived: dict[Piece, int] = {}  # the turn in which it first stood on each square
        self.chances_left = 0

    def on_chance(self, left: int) -> None:
        self.chances_left = left

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        if self.knowledge is None:
            self.knowledge = Knowledge.of(view)
        else:
            self.knowledge = self.knowledge.after(view, events, action=self.last_action)
        self.arrived.setdefault(view.own_piece, view.turn)
        is_swapping = view.phase is Phase.SWAPPING
        self.last_action = self.trade(view, self.knowledge, rng) if is_swapping else None
        return self.last_action

    def trade(self, view: View, knowledge: Knowledge, rng: Random) -> Action | None:
        hand = view.own_hand
        valued = [
            (self.worth(view, card, hand[:at].count(card)), card) for at, card in enumerate(hand)
        ]
        valued.sort(key=lambda pair: (pair[0], rng.random()))
        worths, cards = [worth for worth, _ in valued], [card for _, card in valued]
        stop = Withdraw() if view.own_call else None
        is_safe = view.own_piece.picture in hand and MAKES_A_SET not in worths
        if is_safe and self.chances_left <= LAST_CHANCES:
            return stop  # there might be no time to undo a set

        gains: dict[Action, float] = {}
        for seat, count in enumerate(view.calls):
            if count and seat != view.seat and may_give(view.theme, cards[:count]):
                received = count * self.worth_from(view, knowledge, seat)
                gains[Accept(seat, cards[:count])] = received - sum(worths[:count])
        if gains and max(gains.values()) > 0:
            return max(gains, key=gains.__getitem__)
        spares = [card for worth, card in valued if worth <= 0]
        while not may_give(view.theme, spares):
            spares.pop()
        return Call(spares) if spares else stop

    def worth(self, view: View, card: str, others_held: int) -> float:
        """What a card is worth, in a hand that has so many others like it."""
        piece, rules = view.own_piece, view.theme.rules
        matches = view.own_hand.count(piece.picture)
        aim = max(range(matches + 1), key=lambda count: two_turns(view, count))
        if card == piece.picture:
            is_wanted = others_held < aim or two_turns(view, others_held + 1) > two_turns(view, aim)
            return MATCH if is_wanted else 0
        if others_held + 1 >= rules.set_size and 0 < matches < rules.bonus_needs:
            return MAKES_A_SET
        is_collected = any(other.picture == card for other in view.pieces)
        if is_collected and view.turn - self.arrived[piece] >= PATIENCE:
            return 0
        is_next = card == move_piece(view.theme, piece, aim).picture
        return MATCH_NEXT_TURN * is_next + OPPONENTS_MATCH * is_collected

    def worth_from(self, view: View, knowledge: Knowledge, seat: int) -> float:
        """What a card of a seat's call is worth on average, by what it is likely to hold."""
        collected = {piece.picture for piece in view.pieces}
        odds = {
            card: count * (RELUCTANCE if card in collected else 1)
            for card, count in knowledge.expected[seat].items()
            if card != view.pieces[seat].picture
        }
        total = sum(odds[card] * self.worth(view, card, view.own_hand.count(card)) for card in odds)
        return total / (sum(odds.values()) or 1)


if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    bots = (CountingBot, "expert", "expert", "expert")
    report = simulate(load_theme("bedlam"), 4, games=games, level="advanced", bots=bots)
    wins = report.wins_by_bot["CountingBot"]
    print(f"CountingBot wins {wins.value:.1%} ({wins.low:.1%} to {wins.high:.1%}); 25% is fair")
    print(f"{report.stalled} of {games} games stalled")
