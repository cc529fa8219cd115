"""A second implementation, written from docs/rules.md with none of the library's code.

Without a ``bug`` it checks our rules. With one, it checks that the kit and the conformance cases
can find it. It reads themes, states and actions as plain values, and keeps no clock.
"""

from collections import Counter
from hashlib import sha256

from bedlam_rules.hosting import HOST, Accept, Call, ChooseBonus, NextTurn, Swap, TimeUp, Withdraw
from bedlam_rules.hosting.snapshots import snapshot_of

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
    """The rules forbid something. ``code`` is the value of an ``ErrorCode``."""

    def __init__(self, code):
        super().__init__(code)
        self.code = code


def require(condition, code):
    if not condition:
        raise RefusedError(code)


def check_setup(theme, players, level, bug=None):
    """1.5, 7.10: refuse a game that the theme does not allow, or give the level that is played."""
    require(theme.players.min <= players <= theme.players.max, "bad_setup")
    if bug == "7.10 the advanced level is played anyway":
        return level if theme.rules.advanced_level else "advanced"
    require(level == "main" or theme.rules.advanced_level, "bad_setup")
    return level


def dealt_hands(theme, players, seed, bug=None):
    """1.7, 7.1: the hands that a seed names, as counters."""
    require(seed.bit_length() <= 512, "bad_setup")
    pictures, size = theme.pictures, theme.deck.hand
    extras = [extra.name for extra in theme.deck.extras for _ in range(extra.count)]
    order = pictures[::-1] if bug == "7.1 spare copies go to the last pictures" else pictures
    pictured = [order[at % len(order)] for at in range(size * players - len(extras))]
    deck = sorted(pictured, key=pictures.index) + extras
    hashed = sorted((sha256(f"{seed}:{k}".encode()).hexdigest(), it) for k, it in enumerate(deck))
    cards = [card for _, card in hashed]
    return [Counter(cards[at : at + size]) for at in range(0, len(cards), size)]


def lane_of(theme, number):
    """1.6: the pictures of a lane, from the theme's own board or else by the zigzag."""
    board, pictures = theme.to_data()["board"], theme.pictures
    if "lanes" in board:
        return board["lanes"][number]
    offsets = [0]
    for distance in range(1, len(pictures)):
        offsets += [distance, -distance]
    lap = [pictures[(number + offset) % len(pictures)] for offset in offsets[: len(pictures)]]
    return [lap[square % len(lap)] for square in range(board["length"])]


class Port:
    """A game that goes on from any state, under that state's theme unless it is given another.

    After a turn that it has scored, ``causes`` has, for each seat, the clauses that altered the
    result of their own stage of the move. Each is a name followed by its particulars.
    """

    def __init__(self, start, bug=None, theme=None):
        theme, saved = theme or start.theme, snapshot_of(start)
        self.bug, self.theme, self.rules = bug, theme, theme.rules
        self.level = check_setup(theme, start.players, start.level, bug)
        self.seats = range(start.players)
        self.lanes = [lane_of(theme, lane) for lane in saved.lanes]
        self.far_end = len(self.lanes[0]) - 1
        self.finish = 2 * self.far_end
        self.jumps = dict(theme.board.jumps)

        self.turn, self.phase = start.turn, str(start.phase)
        self.progress = list(saved.progress)
        if bug == "7.9 a head start takes a jump":
            self.progress = [self.jumps.get(at, at) for at in self.progress]
        self.hands = [Counter(hand) for hand in start.hands]
        self.calls = {seat: cards for seat, cards in enumerate(saved.calls) if cards}
        self.pending, self.winners = list(start.pending_bonuses), list(start.winners)
        self.choices = dict(saved.choices) if self.pending else {}
        self.home_by_cards = [at >= self.finish for at in self.progress]
        self.causes = [[] for _ in self.seats]

    def take(self, sender, action):
        """Play an action, or raise ``RefusedError`` and change nothing."""
        require((sender is HOST) == isinstance(action, Swap | TimeUp | NextTurn), "not_allowed")
        phase = {ChooseBonus: "bonus", NextTurn: "moved"}.get(type(action), "swapping")
        require(self.phase == phase, "wrong_phase")
        require(sender is HOST or sender in self.seats, "unknown_seat")
        match action:
            case Call(cards):
                self.check_gifts({sender: cards})
                self.calls[sender] = cards
            case Withdraw():
                require(sender in self.calls, "no_call")
                if self.bug != "a withdrawn call stays open":
                    del self.calls[sender]
            case Accept(caller, cards):
                self.accept(sender, caller, cards)
            case Swap(a, a_gives, b, b_gives):
                self.check_pair(a, b)
                self.swap(a, a_gives, b, b_gives)
            case TimeUp():
                self.score()
            case ChooseBonus(push):
                self.choose(sender, push)
            case NextTurn(seed):
                self.next_turn(seed)

    def check_pair(self, a, b):
        require(a in self.seats and b in self.seats, "unknown_seat")
        require(a != b, "same_seat")

    def check_gifts(self, gifts):
        """2.3, 2.5, 7.4: ``gifts`` maps a seat to the cards that it gives or offers."""
        names = {*self.theme.pictures, *(extra.name for extra in self.theme.deck.extras)}
        require(all(gifts.values()), "empty_swap")
        require(len({len(cards) for cards in gifts.values()}) == 1, "unequal_swap")
        require(all(names.issuperset(cards) for cards in gifts.values()), "unknown_picture")
        for seat, cards in gifts.items():
            require(Counter(cards) <= self.hands[seat], "not_in_hand")
        for cards in gifts.values():
            if self.rules.swap_limit and self.bug != "7.4 no swap limit":
                require(len(cards) <= self.rules.swap_limit, "too_many_cards")
            if self.rules.alike and self.bug != "7.4 mixed cards allowed":
                require(len(set(cards) & set(self.theme.pictures)) <= 1, "mixed_cards")

    def accept(self, seat, caller, cards):
        self.check_pair(seat, caller)
        require(caller in self.calls, "no_call")
        own_call = self.calls.get(seat)
        self.swap(caller, self.calls[caller], seat, cards)
        if own_call and self.bug == "the acceptor's call stays open":
            self.calls[seat] = own_call

    def swap(self, a, a_gives, b, b_gives):
        self.check_gifts({a: a_gives, b: b_gives})
        self.hands[a] = self.hands[a] - Counter(a_gives) + Counter(b_gives)
        self.hands[b] = self.hands[b] - Counter(b_gives) + Counter(a_gives)
        self.calls.pop(a, None)  # 2.7
        self.calls.pop(b, None)

    def score(self):
        self.calls = {}
        for seat in self.seats:
            at = self.progress[seat]
            square = at if at <= self.far_end else max(self.finish - at, 0)
            steps = self.judge(seat, self.lanes[seat][square]) + self.moves_of_extras(seat)
            self.move(seat, steps)
        self.home_by_cards = [at >= self.finish for at in self.progress]
        self.end_turn()

    def judge(self, seat, picture):
        """3, 7.2, 7.3: give the move for a seat's matches, and note any bonus."""
        rules, hand, causes = self.rules, self.hands[seat], self.causes[seat]
        matches = hand[picture]
        wilds = sum(hand[extra.name] for extra in self.theme.deck.extras if extra.wild)
        if wilds and self.bug != "7.2 wild cards do not match":
            matches += wilds
            causes.append(("wild", wilds))
        counting = matches
        if self.level == "advanced":
            sets = self.sets_in(hand, picture)
            if sets and matches >= rules.bonus_needs + (self.bug == "twist off by one"):  # 3.6
                self.pending.append(seat)
                causes.append(("bonus", sets))
            elif sets and (matches or rules.penalty_without_match):  # 3.7, 3.8
                causes.append(("twist", sets))
                return -rules.penalty
            ignores_cap = self.bug in {"no cap", "7.3 the table ignores the cap"}
            capped = min(matches, rules.match_cap)  # 3.3
            if self.move_for(capped) != self.move_for(matches) and not ignores_cap:
                counting = capped
                causes.append(("cap", counting))
        steps = self.move_for(counting)
        if steps != counting:
            causes.append(("moves", steps))
        return steps

    def move_for(self, matches):
        return self.rules.moves[: matches + 1][-1] if self.rules.moves else matches

    def sets_in(self, hand, picture):
        """3.4: the cards of which a hand holds a set."""
        cards = set(hand if self.bug == "7.2 extras make sets" else self.theme.pictures)
        if self.bug != "matches count as a set":
            cards.discard(picture)
        size, exact = self.rules.set_size, self.rules.exact_set
        return {card for card in cards if hand[card] == size or (hand[card] > size and not exact)}

    def moves_of_extras(self, seat):
        """7.3: what the extras in a seat's hand add to its move."""
        total = 0
        for extra in self.theme.deck.extras:
            added = self.hands[seat][extra.name] * extra.move
            if added and self.bug != "7.3 extras do not move":
                self.causes[seat].append(("extra", extra.name, added))
                total += added
        return total

    def move(self, seat, steps):
        """7.5: make one move, in stages. A stage that alters where it ends is a cause."""
        start = self.progress[seat]
        end = start + steps
        stages = {
            "halted": self.halt_at_the_far_end,
            "stays" if start == self.finish else self.rules.overshoot: self.overshoot,
            "kept crown": self.keep_the_crown,
            "at start": self.stop_at_the_start,
        }
        for cause, stage in stages.items():
            before, end = end, stage(start, end)
            if end != before:
                self.causes[seat].append((cause,))
        end = min(end, 2**53 - 1)  # 7.8
        target = self.jumps.get(end, end)
        is_ignored = target < end and self.bug == "7.6 no jumps backwards"
        if end != start and target != end and not is_ignored:  # 7.6
            self.causes[seat].append(("jump", target - end))
            end = target
        self.progress[seat] = end

    def halt_at_the_far_end(self, start, end):
        if self.rules.carry_over or self.bug == "carry_over ignored":
            return end
        return self.far_end if start < self.far_end < end else end

    def overshoot(self, start, end):
        if end <= self.finish or self.rules.overshoot == "wins":
            return end
        if self.rules.overshoot == "stays":
            return end if self.bug == "7.5 overshooting wins" else start
        if start == self.finish and self.bug != "7.5 bounced off the finish":
            return start
        return self.finish - (end - self.finish)

    def keep_the_crown(self, start, end):
        if not self.rules.keep_crown or self.bug == "crown lost":
            return end
        return self.far_end if start >= self.far_end > end else end

    def stop_at_the_start(self, start, end):
        return end if self.bug == "moves behind the start" else max(end, 0)

    def choose(self, seat, push):
        if push is not None:
            self.check_pair(seat, push)
        require(seat in self.pending, "no_bonus")
        protects = not self.rules.push_finishers and self.bug != "finishers never protected"
        require(push is None or not (protects and self.home_by_cards[push]), "protected_piece")
        self.pending.remove(seat)
        self.choices[seat] = push
        if not self.pending:
            self.use_bonuses()
            self.end_turn()

    def use_bonuses(self):
        """5.3: every piece makes a single move, of what it gained less the pushes on it."""
        moves = []
        for seat, push in self.choices.items():
            if push is None:
                moves.append((seat, self.rules.bonus))
                self.causes[seat].append(("gain",))
            else:
                moves.append((push, -self.rules.bonus))
                self.causes[push].append(("push", seat))
        self.choices = {}
        if self.bug == "pushes do not add up":
            moves = set(moves)
        if self.bug != "bonus choices applied one by one":
            moves = [(at, sum(steps for it, steps in moves if it == at)) for at in dict(moves)]
        for seat, steps in moves:
            self.move(seat, steps)

    def end_turn(self):
        if self.pending:
            self.phase = "bonus"
            return
        home = [seat for seat in self.seats if self.progress[seat] >= self.finish]  # 6.1
        leaders = [seat for seat in self.seats if self.progress[seat] == max(self.progress)]
        limit = self.rules.turn_limit
        is_last_turn = limit and self.turn == limit + (self.bug == "turn limit a turn late")
        plays_on = self.rules.ties == "play_on" and self.bug != "7.8 a tie ends the game"
        if plays_on and len(leaders) > 1 and not is_last_turn:  # 7.8
            for seat in home:
                self.causes[seat].append(("play on",))
            home = []
        if self.bug == "win judged before the bonuses" and any(self.home_by_cards):
            home = [seat for seat in self.seats if self.home_by_cards[seat]]
        if home:
            self.winners = home if self.rules.ties == "shared" else leaders  # 6.3
        elif is_last_turn:
            self.winners = leaders  # 6.5
        if self.bug == "only one winner":
            del self.winners[1:]
        self.phase = "over" if self.winners else "moved"

    def next_turn(self, seed):
        if self.rules.redeal and self.bug != "7.7 no redeal":
            require(seed is not None, "bad_setup")
            self.hands = dealt_hands(self.theme, len(self.seats), seed, self.bug)
        self.turn, self.phase = self.turn + 1, "swapping"
        self.causes = [[] for _ in self.seats]
