"""What ``replace`` and ``extends`` inherit, and what they drop as stale."""

import copy

from hypothesis import given

from bedlam_rules import Theme
from bedlam_rules.testing import themes
from tests.builders import BEDLAM, ZOO, complaints

LANES = [["Ape", "Bear", "Cat"], ["Deer", "Cat", "Ape"], ["Bear", "Ape", "Deer"]]
DRAWN = Theme.from_data(ZOO | {"board": {"lanes": LANES}, "symbols": {"Ape": "a", "Cat": "c"}})


def test_a_key_is_overridden_and_its_neighbours_are_kept():
    expected = BEDLAM.to_data()
    expected["rules"]["bonus"] = 3
    assert BEDLAM.replace(rules={"bonus": 3}).to_data() == expected
    assert BEDLAM.rules.bonus == 2


def test_listed_lanes_set_the_length_and_the_most_players():
    assert (DRAWN.board.length, DRAWN.players.max) == (3, 3)
    assert DRAWN.to_data()["board"] == {"lanes": LANES, "jumps": {}}


def test_lanes_and_symbols_may_spell_a_picture_in_another_case():
    lanes = [[name.upper() for name in lane] for lane in LANES]
    data = ZOO | {"board": {"lanes": lanes}, "symbols": {" ape ": "a", "CAT": "c"}}
    assert Theme.from_data(data) == DRAWN


def test_a_translation_keeps_its_board():
    theme = DRAWN.replace(pictures=["Singe", "Ours", "Chat", "Cerf"])
    assert theme.board.lanes[:2] == (("Singe", "Ours", "Chat"), ("Cerf", "Chat", "Singe"))


def test_another_number_of_pictures_gets_a_generated_board_of_the_same_length():
    theme = DRAWN.replace(pictures=list("ABC"))
    assert theme.to_data()["board"] == {"length": 3, "jumps": {}}
    assert theme.board.lanes == (tuple("ABC"), tuple("BCA"), tuple("CAB"))


def test_symbols_stay_for_the_names_that_remain():
    assert DRAWN.replace(pictures=["CAT", "Dog", "Eel"]).symbols == ("c", None, None)
    assert DRAWN.replace(symbols={"Ape": "A", "Bear": "B"}).symbols == ("A", "B", "c", None)


def test_symbols_are_checked_against_inherited_pictures():
    assert complaints(DRAWN.replace, symbols={"Dear": "d"}) == [
        'symbols.Dear: "Dear" is not in pictures; did you mean "Deer"?'
    ]


def test_a_new_step_drops_the_old_plural():
    assert BEDLAM.replace(words={"step": "hop"}).words.steps == "hops"
    assert BEDLAM.replace(words={"step": "foot", "steps": "feet"}).words.steps == "feet"


def test_a_length_drops_the_lanes():
    assert DRAWN.replace(board={"length": 5}).to_data()["board"] == {"length": 5, "jumps": {}}


def test_lanes_drop_the_length_and_the_most_players():
    theme = Theme.from_data(ZOO).replace(board={"lanes": LANES})
    assert (theme.board, theme.players.max) == (DRAWN.board, 3)


def test_a_generated_board_grows_with_the_players_and_a_listed_one_may_have_spares():
    assert len(BEDLAM.replace(players={"max": 16}).board.lanes) == 16
    assert len(DRAWN.replace(players={"max": 2}).board.lanes) == 3


def test_an_inherited_minimum_is_blamed_on_the_key_that_undercuts_it():
    crowd = Theme.from_data(ZOO | {"players": {"min": 4}})
    why = "allows 3 players, but players.min is 4; lower that too"
    assert complaints(crowd.replace, players={"max": 3}) == [f"players.max: {why}"]
    assert complaints(crowd.replace, board={"lanes": LANES}) == [f"board.lanes: {why}"]
    assert crowd.replace(players={"max": 4}).players.max == 4


@given(themes())
def test_a_theme_is_its_data_and_shares_nothing_with_it(theme):
    data = theme.to_data()
    untouched = copy.deepcopy(data)
    rebuilt = Theme.from_data(data)
    assert data == untouched
    data["pictures"].clear()
    assert rebuilt == theme == theme.replace()
    assert hash(rebuilt) == hash(theme)
