"""Cases for clause 7: the house rules."""

from bedlam_rules.hosting import HOST, Accept, Call, ChooseBonus, NextTurn, Swap
from tests.conformance.recording import (
    after,
    deal_case,
    letters,
    position,
    scored,
    step_case,
    time_up_case,
    view_case,
)
from tests.conformance.turns import A3, A_BONUS, A_TWIST, B1, B3, FORWARD

WILD = {"name": "W", "count": 3, "wild": True}
MUD = {"name": "M", "count": 3, "move": -1}
EXTRAS = {"players": 5, "deck": {"extras": [WILD, MUD]}}
MOST_PROGRESS = 2**53 - 1


def cases():
    parts = (_decks, _extras, _moves, _gifts, _overshoot, _jumps, _redeals, _playing_on, _starts)
    for part in parts:
        yield from part()


def _decks():
    yield deal_case("7.1", "the first pictures have a copy more", letters(deck={"hand": 5}), 3)
    yield deal_case("7.1", "a hand larger than the pictures", letters(deck={"hand": 11}), 2)
    theme = letters(deck={"extras": [WILD, MUD]})
    yield deal_case("7.1", "extras follow the pictures, as listed", theme, 4)


def _extras():
    yield time_up_case("7.2", "wild cards are matches", position("ACDEFGWW", **EXTRAS), 3)
    state = position("ACDEFGWW", level="main", **EXTRAS)
    yield time_up_case("7.2", "wild cards are matches at the main level", state, 3)
    state = position("AAWWGGGF", **EXTRAS)
    yield time_up_case("7.2", "wild cards count for a bonus", state, 4, bonuses=[0])
    state = position("CDEFGGGW", at=[5], **EXTRAS)
    yield time_up_case("7.2", "a wild card is the match that lets the twist catch", state, 3)
    state = position("CDEFGWWW", at=[5], **EXTRAS)
    yield time_up_case("7.2", "three wild cards are no set", state, 8)
    state = position("ACDEFGGW", at=[5], **EXTRAS)
    yield time_up_case("7.2", "a wild card does not complete a set", state, 7)
    state = position("AACDEMMM", at=[5], **EXTRAS)
    yield time_up_case("7.2", "three other extras are no set", state, 4)
    state = after(position("ACDEFGWM", **EXTRAS), (0, Call(["M", "W", "G"])))
    yield view_case("7.2", "extras are offered like any card", state, 0)
    yield view_case("7.2", "a view's scores count wild cards", scored("ACDEFGWW", **EXTRAS), 0)


def _moves():
    for matches, move in enumerate([-1, 0, 4, 4]):
        state = position(("A" * matches + "BCDEFGHH")[:8], at=[5], moves=[-1, 0, 4])
        yield time_up_case("7.3", f"a table of moves, holding {matches} of A", state, 5 + move)
    state = position(A3, moves=[0, 1, 5, 9], match_cap=2)
    yield time_up_case("7.3", "the cap comes before the table", state, 5)
    state = position("BCDEFHHH", moves=[3, 4])
    yield time_up_case("7.3", "a set with no match takes entry 0", state, 3)
    state = position(A_TWIST, at=[5], moves=[3, 4])
    yield time_up_case("7.3", "the twist takes no entry", state, 3)
    state = position("AAACDEMM", level="main", **EXTRAS)
    yield time_up_case("7.3", "each extra adds its move", state, 1)
    state = position("ACDEGGGM", at=[5], **EXTRAS)
    yield time_up_case("7.3", "an extra adds to the twist", state, 2)
    state = position("AAACDEMM", at=[9], carry_over=False, **EXTRAS)
    yield time_up_case("7.3", "matches and extras are one move", state, 10)
    state = position("AAACDEFW", match_cap=2, deck={"extras": [WILD | {"count": 1, "move": 5}]})
    yield time_up_case("7.3", "the cap does not limit an extra's move", state, 7)


def _gifts():
    hands, too_many, mixed = ("AAACDEWM", "BBBCDEFG"), "too_many_cards", "mixed_cards"
    state = position(*hands, swap_limit=2, **EXTRAS)
    yield step_case("7.4", "a call at the swap_limit", state, 0, Call([*"AC"]))
    yield step_case("7.4", "a call over the limit", state, 0, Call([*"AAW"]), refusal=too_many)
    three = Swap(0, [*"AAA"], 1, [*"BBB"])
    yield step_case("7.4", "a swap over the limit", state, HOST, three, refusal=too_many)

    state = position(*hands, alike=True, **EXTRAS)
    yield step_case("7.4", "each side gives one picture", state, HOST, three)
    yield step_case("7.4", "extras go with any picture", state, 0, Call([*"AWM"]))
    yield step_case("7.4", "a call of two pictures", state, 0, Call([*"AC"]), refusal=mixed)
    state = after(state, (0, Call([*"AA"])))
    yield step_case(
        "7.4", "accepting with two pictures", state, 1, Accept(0, [*"BC"]), refusal=mixed
    )

    state = position(*hands, alike=True, swap_limit=2, **EXTRAS)
    name = "cards not held come before too many"
    yield step_case("7.4", name, state, 0, Call([*"BBB"]), refusal="not_in_hand")
    name = "too many cards come before mixed ones"
    yield step_case("7.4", name, state, 0, Call([*"ACD"]), refusal=too_many)


def _overshoot():
    for overshoot, end in (("stays", 21), ("bounces", 20)):
        state = position(A3, at=[21], overshoot=overshoot)
        yield time_up_case("7.5", f"{overshoot}: a move that is too long", state, end)
        state = position(A3, at=[19], overshoot=overshoot)
        yield time_up_case("7.5", f"{overshoot}: landing exactly", state, 22, won=[0])
        state = scored(A_BONUS, at=[18], overshoot=overshoot)
        name = f"{overshoot}: a bonus does not move a piece off the finish"
        yield step_case("7.5", name, state, 0, FORWARD, ends=[22], won=[0])
    state = position(A3, at=[20], overshoot="bounces", moves=[0, 20])
    yield time_up_case("7.5", "a long bounce stops at the far end", state, 11)
    state = position(A3, at=[10], overshoot="bounces", moves=[0, 30])
    yield time_up_case("7.5", "a piece that began uncrowned bounces past the far end", state, 4)
    state = position(A3, at=[10], overshoot="stays", moves=[0, 30], carry_over=False)
    yield time_up_case("7.5", "the halt at the far end comes before overshoot", state, 11)


def _jumps():
    yield time_up_case("7.6", "a ladder", position(A3, jumps={3: 8}), 8)
    yield time_up_case("7.6", "a snake", position(A3, at=[12], jumps={15: 13}), 13)
    yield time_up_case("7.6", "a snake back to where the move began", position(A3, jumps={3: 0}), 0)
    yield time_up_case("7.6", "passing over a jump", position(A3, jumps={2: 8}), 3)
    state = position(A3, at=[16], jumps={3: 8})
    yield time_up_case("7.6", "the same square on the way home has no jump", state, 19)
    state = position(A3, jumps={3: 14}, carry_over=False)
    yield time_up_case("7.6", "a ladder past the far end, without carry_over", state, 14)
    yield time_up_case("7.6", "a ladder to the finish", position(A3, jumps={3: 22}), 22, won=[0])
    yield time_up_case("7.6", "the twist takes a jump", position(A_TWIST, at=[5], jumps={3: 8}), 8)
    state = position(A_TWIST, at=[12], jumps={10: 13}, keep_crown=False)
    yield time_up_case("7.6", "a crown is lost, and a ladder wins it back", state, 13)
    state = position(A3, at=[21], jumps={20: 15}, overshoot="bounces")
    yield time_up_case("7.6", "a bounce takes a jump", state, 15)
    state = scored(A_BONUS, B1, at=[0, 4], jumps={3: 8})
    yield step_case("7.6", "a push takes a jump", state, 0, ChooseBonus(1), ends=[4, 8])
    state = scored(A_BONUS, jumps={4: 7, 9: 12})
    yield step_case("7.6", "a jump by the cards, then by the bonus", state, 0, FORWARD, ends=[12])


def _redeals():
    state = scored(A3, redeal=True)
    yield step_case("7.7", "a new deal", state, HOST, NextTurn(2**64 + 1), ends=[3])
    yield step_case("7.7", "a new deal needs a seed", state, HOST, NextTurn(), refusal="bad_setup")
    state = scored(players=3, deck={"hand": 5}, redeal=True)
    yield step_case("7.7", "a new deal of an uneven deck", state, HOST, NextTurn(0))
    yield step_case("7.7", "without redeal, a seed is ignored", scored(A3), HOST, NextTurn(5))


def _playing_on():
    def tied(*hands, **options):
        return position(*hands, ties="play_on", **options)

    yield time_up_case("7.8", "leaders finish level", tied(A3, B3, at=[20, 20]), 23, 23)
    yield time_up_case("7.8", "one finishes ahead", tied(A3, B3, at=[20, 21]), 23, 24, won=[1])
    yield time_up_case("7.8", "a tie is broken", tied(A3, B1, at=[30, 30]), 33, 31, won=[0])
    state = tied(A3, B1, at=[21, 22, 22])
    yield time_up_case("7.8", "a third piece overtakes", state, 24, 23, 23, won=[0])
    state = tied(A3, B3, at=[20, 20], turn_limit=1)
    yield time_up_case("7.8", "the turn_limit ends a tie", state, 23, 23, won=[0, 1])
    state = tied(A3, B1, at=[MOST_PROGRESS - 1] * 2)
    yield time_up_case("7.8", "progress stops at 2^53 - 1", state, MOST_PROGRESS, MOST_PROGRESS)


def _starts():
    theme = letters(board={"jumps": {3: 8}})
    yield deal_case("7.9", "a head start takes no jump", theme, 3, progress=[3, 0, 12])
    yield deal_case("7.9", "a head start below 0", theme, 2, progress=[-1, 0], refusal="bad_setup")
    name = "a head start on the finish"
    yield deal_case("7.9", name, theme, 2, progress=[22, 0], refusal="bad_setup")
    state = position("BCDEFGHH", at=[3], jumps={3: 8})
    yield time_up_case("7.9", "a piece that stays on the start of a jump", state, 3)

    theme = letters(rules={"advanced_level": False})
    name = "there is no advanced level"
    yield deal_case("7.10", name, theme, 4, level="advanced", refusal="bad_setup")
    state = position(A_TWIST, level="main", advanced_level=False)
    yield time_up_case("7.10", "the main level is as ever", state, 1)
