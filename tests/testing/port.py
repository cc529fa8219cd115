"""A second implementation, written from docs/rules.md with none of the library's code.

Without a ``bug`` it checks our rules. With one, it checks that the kit can find it.
"""

from collections import Counter
from hashlib import sha256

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
# One or more for each clause of 7 that acts during play, with a house rule under which it shows.
JOKER = {"deck": {"extras": [{"name": "Joker", "count": 4, "wild": True, "move": -1}]}}
HOUSE_BUGS = {
    "7.1 spare copies go to the last pictures": {"deck": {"hand": 5}, "rules": {"redeal": True}},
    "7.2 wild cards do not match": JOKER,
    "7.2 extras make sets": {"deck": {"extras": [{"name": "Mud", "count": 8}]}},
    "7.3 extras do not move": JOKER,
    "7.3 the table ignores the cap": {"rules": {"moves": [0, 1, 2, 4, 6], "match_cap": 2}},
    "7.4 no swap limit": {"rules": {"swap_limit": 2}},
    "7.4 mixed cards allowed": {"rules": {"alike": True}},
    "7.5 overshooting wins": {"rules": {"overshoot": "stays"}},
    "7.5 bounced off the finish": {"rules": {"overshoot": "bounces"}},
    "7.6 no jumps backwards": {"board": {"jumps": {4: 7, 15: 12}}},
    "7.7 no redeal": {"rules": {"redeal": True}},
    "7.8 a tie ends the game": {"rules": {"ties": "play_on"}},
    "7.9 a head start takes a jump": {"board": {"jumps": {4: 7, 9: 13, 20: 12}}},
    "7.10 the advanced level is played anyway": {"rules": {"advanced_level": False}},
}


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
        self.theme, self.jumps = start.theme, dict(start.theme.board.jumps)
        if bug == "7.9 a head start takes a jump":
            self.progress = [self.jumps.get(at, at) for at in self.progress]
        if bug == "7.10 the advanced level is played anyway":
            self.level = "advanced"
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
                self.check_gift(cards)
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
            case NextTurn(seed):
                self.redeal(seed)
                self.turn, self.phase = self.turn + 1, "swapping"

    def check_gift(self, cards):
        require(len(cards) <= (self.rules.swap_limit or 99) or self.bug == "7.4 no swap limit")
        mixed = len({card for card in cards if card in self.theme.pictures}) > 1
        require(not (self.rules.alike and mixed) or self.bug == "7.4 mixed cards allowed")

    def redeal(self, seed):
        if not self.rules.redeal or self.bug == "7.7 no redeal":
            return
        require(seed is not None)
        pictures, size = self.theme.pictures, self.theme.deck.hand
        extras = [extra.name for extra in self.theme.deck.extras for _ in range(extra.count)]
        order = (
            pictures[::-1] if self.bug == "7.1 spare copies go to the last pictures" else pictures
        )
        pictured = [order[at % len(order)] for at in range(size * len(self.hands) - len(extras))]
        deck = sorted(pictured, key=pictures.index) + extras
        hashed = sorted(
            (sha256(f"{seed}:{k}".encode()).hexdigest(), it) for k, it in enumerate(deck)
        )
        self.hands = [
            Counter(it for _, it in hashed[at : at + size]) for at in range(0, len(deck), size)
        ]

    def swap(self, a, a_gives, b, b_gives):
        require(a != b and len(a_gives) == len(b_gives) > 0)
        from_a, from_b = Counter(a_gives), Counter(b_gives)
        require(from_a <= self.hands[a] and from_b <= self.hands[b])
        self.check_gift(a_gives)
        self.check_gift(b_gives)
        self.hands[a] += from_b
        self.hands[b] += from_a
        self.hands[a] -= from_a
        self.hands[b] -= from_b
        self.calls.pop(a, None)
        self.calls.pop(b, None)

    def score(self):
        self.calls = {}
        for seat, hand in enumerate(self.hands):
            at, extras = self.progress[seat], self.theme.deck.extras
            picture = self.lanes[seat][at if at <= self.far_end else max(2 * self.far_end - at, 0)]
            wilds = sum(hand[extra.name] for extra in extras if extra.wild)
            matches = hand[picture] + wilds * (self.bug != "7.2 wild cards do not match")
            added = sum(hand[extra.name] * extra.move for extra in extras)
            steps = self.judge(seat, picture, matches)
            self.move(seat, steps + added * (self.bug != "7.3 extras do not move"))
        self.home_by_cards = [at >= 2 * self.far_end for at in self.progress]
        self.end_turn()

    def judge(self, seat, picture, matches):
        rules, counting = self.rules, matches
        if self.level == "advanced":
            if self.bug not in {"no cap", "7.3 the table ignores the cap"}:
                counting = min(matches, rules.match_cap)
            counts = [
                count
                for card, count in self.hands[seat].items()
                if card != picture or self.bug == "matches count as a set"
                if card in self.theme.pictures or self.bug == "7.2 extras make sets"
            ]
            if rules.set_size in counts or (
                not rules.exact_set and max(counts, default=0) > rules.set_size
            ):
                if matches >= rules.bonus_needs + (self.bug == "twist off by one"):
                    self.pending.append(seat)
                elif matches or rules.penalty_without_match:
                    return -rules.penalty
        return rules.moves[: counting + 1][-1] if rules.moves else counting

    def move(self, seat, steps):
        start, finish = self.progress[seat], 2 * self.far_end
        end = start + steps
        if start < self.far_end < end and not (
            self.rules.carry_over or self.bug == "carry_over ignored"
        ):
            end = self.far_end
        if end > finish and self.rules.overshoot == "stays" and self.bug != "7.5 overshooting wins":
            end = start
        if end > finish and self.rules.overshoot == "bounces":
            is_safe = start == finish and self.bug != "7.5 bounced off the finish"
            end = finish if is_safe else finish - (end - finish)
        end = end if self.bug == "moves behind the start" else max(end, 0)
        if start >= self.far_end > end and self.rules.keep_crown and self.bug != "crown lost":
            end = self.far_end
        if end != start and end in self.jumps:
            end = (
                max(end, self.jumps[end])
                if self.bug == "7.6 no jumps backwards"
                else self.jumps[end]
            )
        self.progress[seat] = end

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
        is_tied = self.progress.count(max(self.progress)) > 1
        if self.rules.ties == "play_on" and is_tied and self.bug != "7.8 a tie ends the game":
            home = []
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
