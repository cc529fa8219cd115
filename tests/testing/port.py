"""A second implementation, written from docs/rules.md with none of the library's code.

Without a ``bug`` it checks our rules. With one, it checks that the kit can find it.
"""

from collections import Counter

from bedlam_rules.hosting import Accept, Call, ChooseBonus, NextTurn, Swap, TimeUp, Withdraw

BUGS = [
    "no cap",
    "twist off by one",
    "matches count as a set",
    "crown lost",
    "moves behind the start",
    "carry_over ignored",
    "bonus choices applied one by one",
    "pushes do not add up",
    "win judged before the bonuses",
    "only one winner",
    "turn limit a turn late",
    "the acceptor's call stays open",
    "a withdrawn call stays open",
    "finishers never protected",
]


class RefusedError(Exception):
    pass


def require(condition):
    if not condition:
        raise RefusedError


class Port:
    def __init__(self, start, bug=None):
        self.bug, self.rules, self.level = bug, start.theme.rules, start.level
        self.far_end = start.theme.board.length - 1
        self.lanes = [start.theme.board.lanes[piece.lane] for piece in start.pieces]
        self.progress = [piece.progress for piece in start.pieces]
        self.hands = [Counter(hand) for hand in start.hands]
        self.turn, self.phase = start.turn, "swapping"
        self.calls, self.pending, self.choices, self.winners = {}, [], [], []

    def take(self, sender, action):
        seats = range(len(self.hands))
        require((sender in seats) != isinstance(action, Swap | TimeUp | NextTurn))
        require(
            self.phase == {ChooseBonus: "bonus", NextTurn: "moved"}.get(type(action), "swapping")
        )
        match action:
            case Call(cards):
                require(cards and Counter(cards) <= self.hands[sender])
                self.calls[sender] = cards
            case Withdraw():
                require(sender in self.calls)
                if self.bug != "a withdrawn call stays open":
                    del self.calls[sender]
            case Accept(caller, cards):
                require(caller in self.calls)
                own = {seat: self.calls[seat] for seat in self.calls.keys() & {sender}}
                self.swap(caller, self.calls[caller], sender, cards)
                if self.bug == "the acceptor's call stays open":
                    self.calls |= own
            case Swap(a, a_gives, b, b_gives):
                require(a in seats and b in seats)
                self.swap(a, a_gives, b, b_gives)
            case TimeUp():
                self.score()
            case ChooseBonus(push):
                require(sender in self.pending and push in {None, *seats} - {sender})
                self.choose(sender, push)
            case NextTurn():
                self.turn, self.phase = self.turn + 1, "swapping"

    def swap(self, a, a_gives, b, b_gives):
        require(a != b and len(a_gives) == len(b_gives) > 0)
        from_a, from_b = Counter(a_gives), Counter(b_gives)
        require(from_a <= self.hands[a] and from_b <= self.hands[b])
        self.hands[a] += from_b
        self.hands[b] += from_a
        self.hands[a] -= from_a
        self.hands[b] -= from_b
        self.calls.pop(a, None)
        self.calls.pop(b, None)

    def score(self):
        rules, self.calls = self.rules, {}
        for seat, hand in enumerate(self.hands):
            at = self.progress[seat]
            picture = self.lanes[seat][at if at <= self.far_end else 2 * self.far_end - at]
            steps = matches = hand[picture]
            if self.level == "advanced":
                steps = matches if self.bug == "no cap" else min(matches, rules.match_cap)
                counts = [
                    count
                    for card, count in hand.items()
                    if card != picture or self.bug == "matches count as a set"
                ]
                if rules.set_size in counts or (
                    not rules.exact_set and max(counts, default=0) > rules.set_size
                ):
                    if matches >= rules.bonus_needs + (self.bug == "twist off by one"):
                        self.pending.append(seat)
                    elif matches or rules.penalty_without_match:
                        steps = -rules.penalty
            self.move(seat, steps)
        self.home_by_cards = [at >= 2 * self.far_end for at in self.progress]
        self.end_turn()

    def move(self, seat, steps):
        start = self.progress[seat]
        end = start + steps if self.bug == "moves behind the start" else max(start + steps, 0)
        if start >= self.far_end > end and self.rules.keep_crown and self.bug != "crown lost":
            end = self.far_end
        carries = self.rules.carry_over or self.bug == "carry_over ignored"
        self.progress[seat] = self.far_end if start < self.far_end < end and not carries else end

    def choose(self, seat, push):
        may_push_finishers = self.rules.push_finishers or self.bug == "finishers never protected"
        require(push is None or may_push_finishers or not self.home_by_cards[push])
        self.pending.remove(seat)
        self.choices.append((seat, 1) if push is None else (push, -1))
        if self.pending:
            return
        choices, self.choices = self.choices, []
        if self.bug == "pushes do not add up":
            choices = set(choices)
        if self.bug != "bonus choices applied one by one":
            choices = [(at, sum(way for it, way in choices if it == at)) for at in dict(choices)]
        for moved, bonuses in choices:
            self.move(moved, bonuses * self.rules.bonus)
        self.end_turn()

    def end_turn(self):
        if self.pending:
            self.phase = "bonus"
            return
        home = [at >= 2 * self.far_end for at in self.progress]
        if self.bug == "win judged before the bonuses" and any(self.home_by_cards):
            home = self.home_by_cards
        leaders = [at == max(self.progress) for at in self.progress]
        limit = self.rules.turn_limit
        if any(home):
            wins = home if self.rules.ties == "shared" else leaders
        else:
            wins = (
                leaders
                if limit and self.turn == limit + (self.bug == "turn limit a turn late")
                else []
            )
        self.winners = [seat for seat, won in enumerate(wins) if won]
        if self.bug == "only one winner":
            del self.winners[1:]
        self.phase = "over" if self.winners else "moved"
