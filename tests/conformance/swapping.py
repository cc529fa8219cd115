"""Cases for clause 2: calls, swaps, refusals, and what each seat may see."""

from bedlam_rules import Theme, arrange
from bedlam_rules.hosting import HOST, Accept, Call, ChooseBonus, NextTurn, Swap, TimeUp, Withdraw
from tests.conformance.recording import after, position, step_case, view_case

START = position("AABCDEFG", "BBCDEFGH", "ACDEFGHH", level="main", players=4)
CALLED = after(START, (0, Call([*"AB"])))
ALL_CALLED = after(CALLED, (1, Call([*"CD"])), (2, Call("H")))
MOVED = after(ALL_CALLED, (HOST, TimeUp()))


def swap(a, a_gives, b, b_gives):
    return Swap(a, [*a_gives], b, [*b_gives])


ALLOWED = [
    ("2.1", "any seat may act first", START, 3, Call("A")),
    ("2.3", "one card for one", START, HOST, swap(0, "B", 2, "A")),
    ("2.3", "a whole hand for a whole hand", START, HOST, swap(1, "BBCDEFGH", 0, "AABCDEFG")),
    ("2.4", "the cards need not be alike", START, HOST, swap(0, "ACG", 1, "BBH")),
    ("2.5", "the picture that is given may come back", START, HOST, swap(0, "C", 1, "C")),
    ("2.6", "a call tells only how many cards", START, 0, Call([*"AAG"])),
    ("2.7", "calling again replaces the call", CALLED, 0, Call("G")),
    ("2.7", "accepting makes the swap", CALLED, 1, Accept(0, [*"BH"])),
    ("2.7", "accepting ends both seats' calls, and no other", ALL_CALLED, 1, Accept(0, [*"BH"])),
    ("2.7", "the host's swap ends both seats' calls", ALL_CALLED, HOST, swap(2, "C", 0, "G")),
    ("2.7", "withdrawing ends the call", ALL_CALLED, 1, Withdraw()),
    ("2.7", "running out of time ends every call", ALL_CALLED, HOST, TimeUp()),
]
REFUSED = [
    ("2.1", "a seat calls time", START, 0, TimeUp(), "not_allowed"),
    ("2.1", "a seat starts the next turn", MOVED, 0, NextTurn(), "not_allowed"),
    ("2.1", "a seat swaps without a call", START, 0, swap(0, "A", 1, "B"), "not_allowed"),
    ("2.1", "the host makes a call", START, HOST, Call("A"), "not_allowed"),
    ("2.1", "a call after time is up", MOVED, 0, Call("A"), "wrong_phase"),
    ("2.1", "a swap after time is up", MOVED, HOST, swap(0, "A", 1, "B"), "wrong_phase"),
    ("2.1", "time is called twice", MOVED, HOST, TimeUp(), "wrong_phase"),
    ("2.1", "a bonus while swapping", START, 0, ChooseBonus(), "wrong_phase"),
    ("2.1", "a call from no real seat", START, 4, Call("A"), "unknown_seat"),
    ("2.1", "withdrawing after time is up", MOVED, 0, Withdraw(), "wrong_phase"),
    ("2.7", "withdrawing from no real seat", CALLED, 4, Withdraw(), "unknown_seat"),
    ("2.7", "accepting from no real seat", CALLED, 4, Accept(0, [*"AB"]), "unknown_seat"),
    ("2.7", "accepting no real seat's call", CALLED, 1, Accept(4, "B"), "unknown_seat"),
    ("2.3", "a swap with no real seat", START, HOST, swap(0, "A", -1, "B"), "unknown_seat"),
    ("2.3", "a swap with oneself", START, HOST, swap(0, "A", 0, "B"), "same_seat"),
    ("2.3", "two cards for one", START, HOST, swap(0, "AA", 1, "B"), "unequal_swap"),
    ("2.3", "a card that the theme lacks", START, 0, Call("Z"), "unknown_picture"),
    ("2.5", "a swap of no cards", START, HOST, swap(0, "", 1, ""), "empty_swap"),
    ("2.5", "a call of no cards", START, 0, Call([]), "empty_swap"),
    ("2.5", "a call of more copies than are held", START, 0, Call([*"AAA"]), "not_in_hand"),
    ("2.5", "giving back a card not held before", START, HOST, swap(0, "A", 1, "A"), "not_in_hand"),
    ("2.7", "accepting one's own call", CALLED, 0, Accept(0, [*"AB"]), "same_seat"),
    ("2.7", "accepting where there is no call", CALLED, 2, Accept(1, "A"), "no_call"),
    ("2.7", "withdrawing where there is no call", CALLED, 1, Withdraw(), "no_call"),
    ("2.7", "accepting with another number of cards", CALLED, 1, Accept(0, "B"), "unequal_swap"),
    ("2.7", "accepting with cards not held", CALLED, 1, Accept(0, [*"AB"]), "not_in_hand"),
    # Where several reasons apply, the first in the order of ErrorCode is given.
    ("2.1", "the wrong sender comes before the wrong phase", MOVED, 0, TimeUp(), "not_allowed"),
    ("2.1", "the wrong phase comes before no real seat", MOVED, 9, Call("A"), "wrong_phase"),
    ("2.7", "no call comes before no cards", START, 1, Accept(0, []), "no_call"),
    ("2.5", "no cards come before unequal numbers", CALLED, 1, Accept(0, []), "empty_swap"),
    ("2.3", "unequal numbers come before a false card", CALLED, 1, Accept(0, "Z"), "unequal_swap"),
    ("2.3", "a false card comes before one not held", START, 0, Call([*"HZ"]), "unknown_picture"),
    ("2.3", "a false card on either side", START, HOST, swap(0, "H", 1, "Z"), "unknown_picture"),
]


def cases():
    for row in ALLOWED:
        yield step_case(*row)
    for *row, code in REFUSED:
        yield step_case(*row, refusal=code)
    yield view_case("2.6", "a seat sees its own cards, and the size of each call", ALL_CALLED, 1)
    yield view_case("2.6", "a seat with no call sees the size of each call", ALL_CALLED, 3)
    yield view_case("2.6", "a spectator sees no cards", ALL_CALLED, None)
    cards = ["😀", "apple", "Ａ", "Éclair", "Zebra"]
    state = arrange(Theme.from_data({"name": "Scripts", "pictures": cards}), [cards, cards])
    state = after(state, (0, Call(cards)))
    yield view_case("2.7", "one's own call is sorted by code point", state, 0)
    yield view_case("3.1", "when time is up, a seat sees every hand", MOVED, 1)
    yield view_case("3.1", "when time is up, a spectator sees every hand", MOVED, None)
