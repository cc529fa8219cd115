"""``explain`` tells every cause of a move and no other, as judged by the second implementation."""

from random import Random

import pytest

from bedlam_rules import Phase
from bedlam_rules.core import levels_of
from bedlam_rules.display import explain
from bedlam_rules.hosting import view
from bedlam_rules.testing.draws.basics import DrawnBytes, number
from bedlam_rules.testing.draws.games import draw_game
from bedlam_rules.testing.draws.scenarios import Scenario
from bedlam_rules.testing.draws.themes import draw_theme
from tests.testing.port import Port

# Each phrase that gives a cause, reworded as the port would note it. A set is told by its picture.
WORDING = {
    "why_wild": "wild|$count",
    "why_cap": "cap|$count",
    "why_twist": "twist|$picture",
    "why_bonus": "bonus|$picture",
    "why_moves": "moves|$move",
    "why_extra": "extra|$card|$move",
    "why_halted": "halted",
    "why_too_far": "stays",
    "why_bounced": "bounces",
    "why_kept_crown": "kept crown",
    "why_at_start": "at start",
    "why_jump": "jump|$move",
    "why_play_on": "play on",
    "bonus_forward": "gain",
    "bonus_push": "push|$who",
}
MOVES = {"score_forward": "$count", "score_back": "-$count", "score_stay": "0"}
SUMMARIES = dict.fromkeys(
    ["why_matches", "why_no_match", "why_forward", "why_back", "why_no_move"], "no cause"
)


def random_game(seed):
    tape = DrawnBytes(Random(seed).randbytes(3000))
    theme = draw_theme(tape, players=None, needs=(), house_rules=True)
    theme = theme.replace(phrases=WORDING | MOVES | SUMMARIES, language="en")
    players = number(tape, theme.players.min, theme.players.max)
    return draw_game(tape, Scenario(theme, players, levels_of(theme)[-1], None, None))


def told(state, seat):
    names = [str(at) for at in range(state.players)]
    sentences = explain(state, seat, names=names)
    assert sentences == explain(view(state, None), seat, names=names)
    plain = [it.replace("\u2068", "").replace("\u2069", "") for it in sentences]
    return sorted(tuple(it.split("|")) for it in plain if it != "no cause")


def noted(causes, told_causes):
    """The port's causes as text. Of several sets, any one may be told."""
    found = []
    for name, *particulars in causes:
        if name in {"twist", "bonus"}:
            sets = sorted(particulars[0])
            particulars = [next((it for it in sets if (name, it) in told_causes), sets[0])]
        found.append((name, *map(str, particulars)))
    return sorted(found)


@pytest.mark.parametrize("games", [150, pytest.param(3000, marks=pytest.mark.release)])
def test_every_cause_of_a_move_is_told_and_no_other(games):
    met = set()
    for seed in range(games):
        game = random_game(seed)
        port = Port(game.start)
        for played in game.history:
            port.take(played.sender, played.action)
            if played.state.phase is not Phase.SWAPPING:
                for seat in port.seats:
                    ours = told(played.state, seat)
                    assert ours == noted(port.causes[seat], ours), f"game {seed}, seat {seat}"
                    met.update(cause[0] for cause in ours)
    assert met == {wording.partition("|")[0] for wording in WORDING.values()}
