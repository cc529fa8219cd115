"""The second implementation follows every key that bears on play, however new."""

from itertools import product
from random import Random

import pytest

from bedlam_rules import Level, RuleError, deal
from bedlam_rules.core import levels_of
from bedlam_rules.testing.draws.actions import draw_illegal
from bedlam_rules.testing.draws.basics import DrawnBytes
from bedlam_rules.testing.draws.games import draw_game
from bedlam_rules.testing.draws.scenarios import Scenario
from bedlam_rules.theme.keys import MOST_PLAYERS
from tests.play_keys import PLAY_KEYS, PLAYERS, themes_for, values_of
from tests.testing.port import Port, RefusedError, check_setup, dealt_hands
from tests.testing.port_machine import check_refusal, check_step, facts_of_state

FEWEST_GAMES, MOST_GAMES = 5, 400


def check_deals(port_theme, theme):
    for players, level in product(range(2, MOST_PLAYERS + 1), Level):
        try:
            ours = facts_of_state(deal(theme, players, seed=players, level=level))["hands"]
        except RuleError as error:
            ours = error.code
        try:
            check_setup(port_theme, players, level)
            theirs = dealt_hands(port_theme, players, seed=players)
        except RefusedError as error:
            theirs = error.code
        assert theirs == ours, f"the port deals otherwise for {players} at the {level} level"


def check_game(port_theme, game, tape):
    port = Port(game.start, theme=port_theme)
    for played in game.history:
        check_step(port, played.sender, played.action, played.state)
        check_refusal(port, *draw_illegal(tape, played.state))


def disagreement(check, *arguments):
    try:
        check(*arguments)
    except AssertionError as error:
        return str(error).partition("\n")[0]
    return None


def trials(theme):
    """Yield functions that give a port some theme, and say how it then differs from ``theme``."""
    yield lambda port_theme: disagreement(check_deals, port_theme, theme)
    scenario = Scenario(theme, PLAYERS, levels_of(theme)[-1], phase=None, situation=None)
    for seed in range(MOST_GAMES):
        chance = Random(seed).randbytes(1000)
        game = draw_game(DrawnBytes(chance), scenario)
        yield lambda port_theme, game=game, chance=chance: disagreement(
            check_game, port_theme, game, DrawnBytes(chance)
        )


# The port keeps no clock. The hosts that SessionMachine tests are what follow the timer.
@pytest.mark.parametrize("key", [key for key in PLAY_KEYS if key != "timer.seconds"])
def test_the_port_agrees_with_the_library_in_games_where_a_key_matters(key):
    usual, *others = themes_for(key)
    for theme, value in zip(others, values_of(key)[1:], strict=True):
        has_mattered = False
        for played, trial in enumerate(trials(theme)):
            if fault := trial(theme):
                pytest.fail(
                    f"With {key} = {value!r}, {fault}. Write the rule into the second "
                    "implementation, tests/testing/port.py, from its clause in docs/rules.md."
                )
            has_mattered = has_mattered or trial(usual) is not None
            if has_mattered and played >= FEWEST_GAMES:
                break
        assert has_mattered, (
            f"{key} = {value!r} changed none of {MOST_GAMES} games. Implement it in the core, or "
            "give it stronger _VALUES or the settings that it _NEEDS, in tests/play_keys.py."
        )
