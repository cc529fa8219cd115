import pytest
from hypothesis import given

from bedlam_rules import Outcome, Score
from bedlam_rules.core.board import place
from bedlam_rules.hosting import (
    BonusChosen,
    BonusUsed,
    Called,
    Crowned,
    Jumped,
    Moved,
    Revealed,
    Swapped,
    TurnStarted,
    Withdrawn,
    Won,
    describe,
)
from bedlam_rules.hosting.narration import score_label
from bedlam_rules.testing import events
from tests.builders import BEDLAM, PANDEMONIO, refusal

SCORES = (
    Score("Bike", 1, 1, Outcome.PLAIN),
    Score("Teeth", 4, 4, Outcome.BONUS),
    Score("Burger", 2, -2, Outcome.PENALTY),
)


def moved(before, after):
    return Moved(0, place(PANDEMONIO, 0, before), place(PANDEMONIO, 0, after))


@pytest.mark.parametrize(
    ("event", "sentence"),
    [
        (Called(0, 1), "Red offers 1 card."),
        (Withdrawn(1), "Green withdraws the offer."),
        (Swapped(2, 0, 3), "Blue and Red swap 3 cards."),
        (
            Revealed((), SCORES),
            "Time is up, says Colin the coffee cup: Red has 1 Bike card; Green has 4 Teeth cards "
            "and a set, for a bonus; Blue has 2 Burger cards but a set: the twist.",
        ),
        (BonusChosen(1), "Green has chosen how to use the bonus."),
        (BonusUsed(1, None), "Green uses the bonus to move forward 2 spaces."),
        (BonusUsed(1, 0), "Green uses the bonus to push Red's playing piece back 2 spaces."),
        (moved(0, 1), "Red's playing piece moves forward 1 space, to Headphones."),
        (moved(12, 10), "Red's playing piece moves back 2 spaces, to Bike, and loses its ring."),
        (moved(20, 22), "Red's playing piece moves forward 2 spaces, to the finish."),
        (Jumped(0), "Red's playing piece takes a jump."),
        (Crowned(2), "Blue's playing piece reaches the far end and gets its ring."),
        (Won((1,)), "Green wins!"),
        (Won((0, 1, 2)), "Red, Green and Blue share the win!"),
        (TurnStarted(2), "Turn 2 begins."),
    ],
)
def test_an_event_is_told_in_the_themes_words(event, sentence):
    assert describe(event, PANDEMONIO, names=["Red", "Green", "Blue"]) == sentence


@given(events(theme=BEDLAM))
def test_every_event_is_one_sentence(event):
    sentence = describe(event, BEDLAM)
    assert sentence[0].isupper()
    assert sentence[-1] in ".!"
    assert sentence.isprintable()


def test_without_names_a_player_is_called_by_seat():
    assert describe(Won((3,)), BEDLAM) == "Seat 3 wins!"


def test_a_players_name_stays_text():
    assert describe(Won((0,)), BEDLAM, names=["\x1b[2J{0}\n"]) == "\\x1b[2J{0}\\n wins!"


def test_all_of_a_steps_events_are_not_one_event():
    with pytest.raises(TypeError, match="expected one event, not a tuple"):
        describe((Won((0,)),), BEDLAM)


@pytest.mark.parametrize("names", [["Red"], "Red"])
def test_there_must_be_a_name_for_each_seat(names):
    assert refusal(describe, Won((1,)), BEDLAM, names=names)[0] == "bad_setup"


@pytest.mark.parametrize(
    ("hand", "matches", "outcome", "told", "label"),
    [
        ("Clown Clown", 2, Outcome.PLAIN, "2 Clown cards", "2 x Clown"),
        ("Joker Joker", 2, Outcome.PLAIN, "2 matches for Clown", "2 matches for Clown"),
        (
            "Joker",
            1,
            Outcome.PENALTY,
            "1 match for Clown but a set: the twist",
            "1 match for Clown but a set: the twist",
        ),
        (
            "Clown Clown Clown Joker",
            4,
            Outcome.BONUS,
            "4 matches for Clown and a set, for a bonus",
            "4 matches for Clown and a set: a bonus",
        ),
    ],
)
def test_wild_cards_are_told_as_matches_and_not_as_the_picture(hand, matches, outcome, told, label):
    hand, score = tuple(hand.split()), Score("Clown", matches, 0, outcome)
    assert describe(Revealed((hand,), (score,)), BEDLAM).endswith(f": Seat 0 has {told}.")
    assert score_label(BEDLAM, score, hand) == label


def test_a_slip_in_the_theme_or_the_names_is_a_type_error():
    with pytest.raises(TypeError, match=r"^expected a Theme, not a str; pass state\.theme"):
        describe(Won((0,)), "bedlam")
    with pytest.raises(TypeError, match="names must be a list of the players' names, not a value"):
        describe(Won((0,)), BEDLAM, names={"Red"})
