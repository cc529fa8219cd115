import pytest

from bedlam_rules import apply_bonus, arrange, score_turn
from bedlam_rules.display import explain
from bedlam_rules.hosting import view
from tests.builders import A_BONUS, B_BONUS, EXAMPLE_THEMES, letters, position, refusal, scored

PLAIN, TWIST = "AAABCDEF", "AAAGGGEF"
THREE = ("3 cards match A.", "So the move is 3 squares forward.")
TWISTED = (
    "3 cards match A.",
    "But 3 G cards are a set, which is safe only with 4 matches: back 2.",
)
FOUR = ("4 cards match A.", "So the move is 4 squares forward.")
WINS_A_BONUS = (*FOUR, "With those matches, the set of 3 G cards wins a bonus.")
EXACTLY = "The piece must land exactly on the finish, so it"


@pytest.mark.parametrize(
    ("hand", "options", "sentences"),
    [
        (PLAIN, {}, THREE),
        ("ABBCDEFG", {}, ("1 card matches A.", "So the move is 1 square forward.")),
        ("BBCCDEFG", {}, ("No card matches A.", "So the cards give no move.")),
        ("BBBCDEFG", {}, ("No card matches A.", "So the cards give no move.")),
        (TWIST, {"at": [5]}, TWISTED),
        (TWIST, {"level": "main"}, THREE),
        (TWIST, {}, (*TWISTED, "The piece cannot go back past the start.")),
        (TWIST, {"at": [2]}, TWISTED),
        (
            TWIST,
            {"at": [12]},
            (*TWISTED, "The piece has its crown, so it cannot go back past the far end."),
        ),
        (
            "AAAAAABC",
            {},
            ("6 cards match A.", "Only 5 matches count.", "So the move is 5 squares forward."),
        ),
        (
            "AAAAAABC",
            {"moves": [0, 1, 4]},
            ("6 cards match A.", "For 6 matches, the scoring table says: forward 4."),
        ),
        (PLAIN, {"moves": [-1, 1, 2, 3, 9]}, THREE),
        (PLAIN, {"at": [9], "carry_over": False}, (*THREE, "The piece must stop at the far end.")),
        (PLAIN, {"at": [8], "carry_over": False}, THREE),
        (PLAIN, {"at": [20], "overshoot": "stays"}, (*THREE, f"{EXACTLY} stays.")),
        (
            PLAIN,
            {"at": [20], "overshoot": "bounces"},
            (*THREE, f"{EXACTLY} bounces back by the rest."),
        ),
        (A_BONUS, {}, WINS_A_BONUS),
    ],
)
def test_each_cause_has_a_sentence_and_nothing_else_does(hand, options, sentences):
    state = scored(hand, **options)
    assert explain(state, 0) == explain(view(state, None), 0) == sentences


def test_wild_cards_extras_and_jumps_are_told():
    extras = [{"name": "Joker", "count": 2, "wild": True}, {"name": "Mud", "count": 2, "move": -2}]
    theme = letters(deck={"hand": 10, "extras": extras}, board={"jumps": {4: 9}})
    hands = [["Joker", "Joker", "Mud", "Mud", *"ABCDEF"], [*"ABCDEFGGHH"]]
    assert explain(score_turn(arrange(theme, hands, progress=[5, 0])), 0) == (
        "3 cards match A.",
        "That includes 2 wild cards.",
        "Holding 2 Mud cards changes the move: back 4.",
        "So the move is 1 square back.",
        "The piece lands on a jump: forward 5.",
    )


def test_bonuses_are_told_only_once_all_are_chosen():
    choosing = apply_bonus(scored(A_BONUS, B_BONUS, bonus=5), 1, push=0)
    assert explain(choosing, 0) == WINS_A_BONUS
    names = ["North", "East", *"1234"]
    assert explain(apply_bonus(choosing, 0, push=1), 0, names=names) == (
        *WINS_A_BONUS,
        "East uses the bonus to push North's piece back 5 squares.",
        "The piece cannot go back past the start.",
    )
    assert explain(apply_bonus(choosing, 0), 0, names=names)[3:] == (
        "North uses the bonus to move forward 5 squares.",
        "East uses the bonus to push North's piece back 5 squares.",
    )


def test_a_tie_that_is_played_on_is_told_to_those_at_home():
    state = scored(PLAIN, "BBBCDEFG", at=[19, 19], ties="play_on")
    level = "The piece is home, but the leaders are level, so everyone plays on."
    assert [level in explain(state, seat) for seat in range(3)] == [True, True, False]


def test_there_is_nothing_to_tell_while_swapping():
    assert explain(position(), 0) == ()


def test_slips_are_named():
    assert refusal(explain, scored(), 6)[0] == "unknown_seat"
    with pytest.raises(TypeError, match="expected a State or a View"):
        explain("bedlam", 0)


def test_a_translation_explains_in_its_own_language():
    theme = EXAMPLE_THEMES["tohuwabohu"]
    state = score_turn(arrange(theme, [theme.pictures] * 2))
    assert explain(state, 0) == ("Eine Karte passt zu Clown.", "Also geht es ein Feld vor.")
