"""Cases for clauses 3 to 6: scoring, moving, bonuses and the end of a turn."""

from bedlam_rules import deal
from bedlam_rules.hosting import HOST, Call, ChooseBonus, NextTurn, TimeUp
from tests.builders import BEDLAM, PANDEMONIO
from tests.conformance.recording import after, position, scored, step_case, time_up_case, view_case

# Hands for seat 0, whose squares all show A, and for seat 1, whose squares all show B.
A3, A_TWIST, A_BONUS = "AAACDEFG", "ACDEFHHH", "AAAAGGGF"
B1, B3, B_BONUS = "BCDEFGHH", "BBBCDEFH", "BBBBHHHE"
FORWARD = ChooseBonus()


def cases():
    for part in (_scoring_table, _scoring_keys, _moving, _bonuses, _pushes, _ending):
        yield from part()


def _scoring_table():
    for matches in range(9):
        hand = ("A" * matches + "BCDEFGHH")[:8]
        state = position(hand, players=max(matches, 4), level="main")
        yield time_up_case("3.2", f"the main level, holding {matches} of A", state, matches)
        state = position(hand, players=max(matches, 4))
        clause, name = "3.3" if matches > 5 else "3.5", f"no set, holding {matches} of A"
        yield time_up_case(clause, name, state, min(matches, 5))
    # With a set, from progress 5: the clause, and where the piece ends, for 0 to 5 matches.
    rows = [("3.8", 5), ("3.7", 3), ("3.7", 3), ("3.7", 3), ("3.6", 9), ("3.6", 10)]
    for matches, (clause, end) in enumerate(rows):
        state = position(("HHH" + "A" * matches + "BCDEF")[:8], players=5, at=[5])
        bonuses = [0] if clause == "3.6" else []
        yield time_up_case(clause, f"a set, holding {matches} of A", state, end, bonuses=bonuses)
    for theme in (BEDLAM, PANDEMONIO):
        state = deal(theme, 4, seed=7, lanes=[6, 1, 4, 2], progress=[2, 9, 11, 16])
        yield time_up_case(
            "3.1", f"matches are for the square under the piece: {theme.name}", state
        )


def _scoring_keys():
    yield time_up_case("3.2", "a set does nothing here", position(A_TWIST, level="main"), 1)
    yield time_up_case("3.3", "another match_cap", position(A3, match_cap=2), 2)
    state = position(A3, match_cap=2, level="main")
    yield time_up_case("3.3", "the main level has no cap", state, 3)
    state = position(A_BONUS, match_cap=2)
    yield time_up_case("3.6", "matches over the cap count for a bonus", state, 2, bonuses=[0])
    yield time_up_case("3.4", "matches are no set", position(A3, at=[5]), 8)
    yield time_up_case("3.4", "four alike are a set", position("ACDEHHHH", at=[5]), 3)
    state = position("ACDEHHHH", at=[5], exact_set=True)
    yield time_up_case("3.4", "with exact_set, four alike are no set", state, 6)
    state = position("AGGGHHHH", at=[5], exact_set=True)
    yield time_up_case("3.4", "with exact_set, three alike beside four are a set", state, 3)
    yield time_up_case("3.4", "a second set changes nothing", position("ACGGGHHH", at=[5]), 3)
    yield time_up_case("3.4", "another set_size", position("ACDEFGHH", at=[5], set_size=2), 3)
    state = position(A_TWIST, bonus_needs=1)
    yield time_up_case("3.6", "another bonus_needs", state, 1, bonuses=[0])
    yield time_up_case("3.7", "another penalty", position(A_TWIST, at=[5], penalty=4), 1)
    yield time_up_case("3.7", "a penalty of 0", position(A_TWIST, at=[5], penalty=0), 5)
    state = position("BCDEFHHH", at=[5], penalty_without_match=True)
    yield time_up_case("3.8", "with penalty_without_match, a set and no match go back", state, 3)


def _moving():
    yield time_up_case("4.1", "one short of the far end", position(A3, at=[7]), 10)
    yield time_up_case("4.1", "the far end gives a crown", position(A3, at=[8]), 11)
    yield time_up_case("4.2", "a move carries on homewards", position(A3, at=[10]), 13)
    state = position(A3, B3, at=[10, 11], carry_over=False)
    yield time_up_case("4.2", "without carry_over, only an uncrowned piece halts", state, 11, 14)
    yield time_up_case("4.3", "a crowned piece retreats", position(A_TWIST, at=[16]), 14)
    yield time_up_case("4.4", "no going back past the start", position(A_TWIST, at=[1]), 0)
    yield time_up_case("4.4", "a piece on the start stays there", position(A_TWIST), 0)
    yield time_up_case("4.4", "no going back past the far end", position(A_TWIST, at=[12]), 11)
    state = position(A_TWIST, at=[12], keep_crown=False)
    yield time_up_case("4.4", "without keep_crown, a crown can be lost", state, 10)
    state = position(A3, B3, at=[9, 9])
    yield time_up_case("4.5", "pieces move together, and crowns are told last", state, 12, 12)
    state = scored(A_BONUS, at=[9], carry_over=False)
    yield step_case("4.5", "a bonus moves on from a halt", state, 0, FORWARD, ends=[13])


def _bonuses():
    one, two = scored(A_BONUS, B1, at=[0, 5]), scored(A_BONUS, B_BONUS, at=[0, 0, 8])
    yield step_case("5.1", "moving forward", one, 0, FORWARD, ends=[6, 6])
    yield step_case("5.1", "pushing", one, 0, ChooseBonus(1), ends=[4, 4])
    yield step_case("5.1", "another bonus", scored(A_BONUS, bonus=5), 0, FORWARD, ends=[9])
    yield step_case("5.1", "pushing oneself", one, 0, ChooseBonus(0), refusal="same_seat")
    yield step_case("5.1", "pushing no real seat", one, 0, ChooseBonus(4), refusal="unknown_seat")
    yield step_case("5.1", "a seat that won no bonus", one, 1, FORWARD, refusal="no_bonus")
    yield step_case("5.2", "a bonus cannot be saved", one, HOST, NextTurn(), refusal="wrong_phase")

    yield step_case("5.3", "a first choice moves nothing", two, 1, ChooseBonus(0), ends=[4, 4])
    chosen = after(two, (1, ChooseBonus(0)))
    yield step_case("5.3", "a choice cannot be changed", chosen, 1, FORWARD, refusal="no_bonus")
    yield view_case("5.3", "a seat sees its own choice", chosen, 1)
    yield view_case("5.3", "a seat does not see another's choice", chosen, 0)
    yield view_case("5.3", "all see the choices once all are made", after(chosen, (0, FORWARD)), 0)
    yield step_case("5.3", "a gain and a push cancel out", chosen, 0, FORWARD, ends=[4, 4])


def _pushes():
    # Made one after the other, in either order, the gain and the push would end elsewhere.
    for first, last in ((0, 1), (1, 0)):
        choices = {0: FORWARD, 1: ChooseBonus(0)}
        state = after(scored(A_BONUS, B_BONUS, at=[6 + first]), (first, choices[first]))
        name = f"a gain and a push are one move, with seat {first} choosing first"
        yield step_case("5.3", name, state, last, choices[last], ends=[10 + first, 4])
    state = after(scored(A_BONUS, B_BONUS, at=[0, 0, 6]), (0, ChooseBonus(2)))
    yield step_case("5.3", "two pushes add up", state, 1, ChooseBonus(2), ends=[4, 4, 4])

    push = ChooseBonus(1)
    state = scored(A_BONUS, "CCDDEEHH")
    yield step_case("5.4", "pushing a piece on the start", state, 0, push, ends=[4, 0])
    state = scored(A_BONUS, B1, at=[0, 11])
    yield step_case("5.4", "a push stops at the far end", state, 0, push, ends=[4, 11])
    state = scored(A_BONUS, B1, at=[0, 21])
    yield step_case("5.4", "pushing a piece off the finish", state, 0, push, ends=[4, 20])
    state = scored(A_BONUS, B1, at=[0, 21], push_finishers=False)
    name = "without push_finishers, a piece at the finish is safe"
    yield step_case("5.4", name, state, 0, push, refusal="protected_piece")
    state = scored(A_BONUS, B1, at=[0, 20], push_finishers=False)
    name = "without push_finishers, a piece short of the finish is not safe"
    yield step_case("5.4", name, state, 0, push, ends=[4, 19])


def _ending():
    yield time_up_case("6.1", "one short of the finish", position(A3, at=[18]), 21)
    yield time_up_case("6.1", "reaching the finish", position(A3, at=[19]), 22, won=[0])
    yield time_up_case("6.1", "passing the finish", position(A3, at=[21]), 24, won=[0])
    over = scored(A3, at=[21])
    yield view_case("6.1", "a piece past the finish stands on its first square", over, 2)
    yield step_case("6.1", "no turn follows a win", over, HOST, NextTurn(), refusal="wrong_phase")
    yield step_case("6.1", "no call follows a win", over, 1, Call("B"), refusal="wrong_phase")

    state = position(A_BONUS, B1, at=[0, 21])
    yield time_up_case("6.2", "nobody wins while a bonus is unspent", state, 4, 22, bonuses=[0])
    state = scored(A_BONUS, B1, at=[16, 21])
    yield step_case("6.2", "a bonus wins too", state, 0, FORWARD, ends=[22, 22], won=[0, 1])

    state = position(A3, B3, at=[19, 21])
    yield time_up_case("6.3", "all who finish win", state, 22, 24, won=[0, 1])
    state = position(A3, B3, at=[19, 21], ties="furthest")
    yield time_up_case("6.3", "only the furthest wins", state, 22, 24, won=[1])
    yield view_case("6.3", "a view names only the furthest", after(state, (HOST, TimeUp())), 0)
    state = position(A3, B3, at=[20, 20], ties="furthest")
    yield time_up_case("6.3", "the furthest can still tie", state, 23, 23, won=[0, 1])

    yield step_case("6.4", "the next turn keeps the hands", scored(A3), HOST, NextTurn(), ends=[3])
    state = after(scored(A_BONUS), (0, FORWARD))
    yield step_case("6.4", "the next turn clears the choices", state, HOST, NextTurn(), ends=[6])
    name = "the next turn cannot start while swapping"
    yield step_case("6.4", name, position(), HOST, NextTurn(), refusal="wrong_phase")

    yield time_up_case("6.5", "before the last turn", position(A3, turn=2, turn_limit=3), 3)
    state = position(A3, B3, turn=3, turn_limit=3)
    yield time_up_case("6.5", "the leaders win after the last turn", state, 3, 3, won=[0, 1])
    yield view_case("6.5", "a view names the leaders", after(state, (HOST, TimeUp())), 0)
    state = position(A3, B3, at=[19, 21], turn=3, turn_limit=3)
    yield time_up_case("6.5", "all who finish in the last turn win", state, 22, 24, won=[0, 1])
    state = scored(A_BONUS, B1, at=[0, 4], turn_limit=1)
    yield step_case("6.5", "the last turn's bonus counts", state, 0, FORWARD, ends=[6, 5], won=[0])
