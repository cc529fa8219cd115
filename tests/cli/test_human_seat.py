"""play --human."""

import io
import signal
import sys
from pathlib import Path

import pytest

from bedlam_rules import dump_theme
from bedlam_rules.hosting import Accept, Call, ChooseBonus, Record, Won, describe, loads, replay
from tests.builders import BEDLAM


@pytest.fixture
def human(cli, monkeypatch):
    def run(lines, options="bedlam --seed 3"):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        result = cli(f"play --human --save game.json {options}")
        result.record = loads(Path("game.json").read_bytes(), Record)
        return result

    return run


def own(result, seat=0):
    return [action for sender, action in result.record.steps if sender == seat]


@pytest.mark.parametrize(
    "typed", ["4 1", "4,1", "PALM t  cl", "clown, Palm Tree", "\uff14\u3000\uff11"]
)
def test_cards_are_picked_by_number_or_by_the_start_of_a_name(human, typed):
    result = human([typed], "bedlam --seed 3 --bots idle")
    assert (result.status, own(result)) == (0, [Call(["Clown", "Palm Tree"])])


def test_a_slip_is_explained_and_costs_nothing(human):
    slips = ["?", "zzz", "s", "1 1", "cl cl", "@", "@0 1", "@1 1", "-", "9" * 5000, "\x1b[2J"]
    result = human(slips, "bedlam --seed 3 --bots idle")
    assert (own(result), result.out.count("chances left"), "\x1b" in result.out) == ([], 1, False)
    for words in (
        "@2 1 3",
        '"zzz"',
        "Slippers and Saxophone",
        "do not hold",
        "no such player",
        "not yourself",
        "no such offer",
    ):
        assert words in result.out


def test_a_whole_game_is_played_with_acceptances_and_bonuses_and_no_hidden_card_is_shown(human):
    theme = BEDLAM.replace(rules={"set_size": 2, "bonus_needs": 1, "swap_limit": 1, "redeal": True})
    Path("easy.toml").write_text(dump_theme(theme), encoding="utf-8")
    result = human(
        ["@0 1", "@1 1", "2"] * 300, "easy.toml --seed 1 --seat 2 --level advanced --chances 2"
    )
    *_, (end, _) = replay(result.record)
    assert describe(Won(end.winners), theme) in result.out
    assert set(map(type, own(result, 2))) == {Call, Accept, ChooseBonus}
    first_prompt = result.out.partition("Your hand")[2].partition(">")[0]
    assert sum(first_prompt.count(symbol) for symbol in theme.symbols) == 8


def test_ctrl_c_leaves_cleanly_and_keeps_what_was_played(human, monkeypatch):
    lines = iter(["1"])

    def typed(_prompt):
        return next(lines, None) or signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr("builtins.input", typed)
    result = human([])
    assert (result.status, result.err, own(result)) == (130, "stopped\n", [Call("Clown")])


def test_the_seat_must_be_at_the_table(cli):
    assert "from 0 to 3" in cli("play bedlam --seat 4").err


def test_help_states_the_limits_on_a_swap(human):
    theme = BEDLAM.replace(rules={"swap_limit": 2, "alike": True})
    Path("few.toml").write_text(dump_theme(theme), encoding="utf-8")
    shown = human(["?"], "few.toml --seed 1").out
    assert ("at most 2 cards" in shown, "must be alike" in shown) == (True, True)


def test_a_person_is_told_why_their_own_piece_moved(human):
    result = human([""], "bedlam --seed 3 --bots idle --chances 1 --seat 2")
    assert "Seat 2 2 cards match Palm Tree. So the move is 2 places forward." in result.words
    assert result.out.count("So the ") == 1


def test_a_card_is_found_without_its_accents(human):
    theme = BEDLAM.replace(pictures=["Świeca", "İnek", "Kot"], players={"max": 3})
    Path("zoo.toml").write_text(dump_theme(theme), encoding="utf-8")
    result = human(["swi inek"], "zoo.toml --seed 2 --players 2 --bots idle")
    assert own(result) == [Call(["Świeca", "İnek"])]
