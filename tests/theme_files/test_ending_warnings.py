"""What ``check`` says about games that do not end, and whether play bears it out."""

from collections import Counter
from contextlib import suppress
from functools import partial
from random import Random

import pytest

from bedlam_rules import Theme, ThemeError, apply_bonus, deal, next_turn, score_turn, swap
from bedlam_rules.analysis import dead_ends, games_of, possible_plays, ways_home, why_endless
from bedlam_rules.core import push_targets
from bedlam_rules.hosting import replay
from bedlam_rules.playing import play
from bedlam_rules.theme_files.warnings import _rules_doubts as doubts
from tests.builders import BEDLAM, letters

MAIN_ONLY = {"advanced_level": False}
SHORT_HANDS = {"deck": {"hand": 6}, "rules": MAIN_ONLY}


def warnings(theme):
    """All but the doubt about pictures on no square, which these tiny boards cannot help."""
    found = [f"{'.'.join(map(str, key))}: {message}" for key, message in doubts(theme, {})]
    return [warning for warning in found if "no square shows" not in warning]


def on_lanes(lanes, **tables):
    """Two players have two of A to D, but one of E to H, and a single match does not move."""
    return letters(
        board={"lanes": [list(lane) for lane in lanes.split()]},
        players={"max": 2},
        deck={"hand": 6},
        rules=MAIN_ONLY | {"moves": [0, 0, 1]},
    ).replace(**tables)


@pytest.mark.parametrize(
    ("theme", "warning"),
    [
        (
            BEDLAM.replace(**SHORT_HANDS, board={"jumps": {16: 13}}),
            "board.jumps: with 2 players at the main level, nobody can finish: on lane 1, "
            'no piece gets past progress 15 (square 7 on the way home, "Bi-plane"); '
            "move or remove the jump at 16, or set hand = 8",
        ),
        (
            on_lanes("AAA BEB"),
            "rules.moves: with 2 players at the main level, one lane never reaches the finish: on "
            'lane 2, no piece gets past progress 1 (square 1 on the way out, "E")'
            "; let one match move 1, or set hand = 8",
        ),
        (
            on_lanes("AAA BBB CCE"),
            "rules.moves: with 2 players at the main level, one lane never reaches the finish: on "
            "lane 3, which a player may pick, no piece gets past progress 2 "
            '(square 2 on the way home, "E"); let one match move 1, or set hand = 8',
        ),
        (
            letters(rules=MAIN_ONLY | {"moves": [0, 3, 4], "overshoot": "stays"}),
            "rules.moves: with 2 players at the main level, a piece can be stranded: on lane 1, "
            "no possible moves finish from progress 17, 20 or 21 (square 1 on "
            'the way home, "A"); let one match move 1, or set overshoot = "wins"',
        ),
        (
            letters(players={"max": 3}, rules=MAIN_ONLY | {"moves": [1, 1]}),
            "rules.moves: with 2 or 3 players at the main level, every hand moves 1, so the cards "
            "make no difference and nobody can get ahead; let more matches move further",
        ),
        (
            letters(players={"max": 3}, rules=MAIN_ONLY | {"ties": "play_on"}),
            'rules.ties: is "play_on", but with 2 or 3 players, two leaders can gather equally '
            "good hands in every turn and stay level for ever; "
            'set turn_limit = 30, or ties = "shared"',
        ),
        (
            BEDLAM.replace(rules={"ties": "furthest", "overshoot": "bounces"}),
            'rules.ties: is "furthest", which has no effect: with overshoot = "bounces", no piece '
            'can pass the finish; set ties = "shared", which plays the same',
        ),
        (
            BEDLAM.replace(rules=MAIN_ONLY | {"ties": "furthest", "moves": [0, 4]}),
            'rules.ties: is "furthest", which has no effect: every piece that finishes does so at '
            'progress 24; set ties = "shared", which plays the same',
        ),
    ],
    ids=lambda it: it[12:] if isinstance(it, str) else "",
)
def test_a_warning_names_the_fault_and_a_way_out(theme, warning):
    assert warnings(theme) == [warning]


@pytest.mark.parametrize(
    "rules",
    [{"ties": "play_on", "turn_limit": 30}, {"ties": "furthest"}, {"overshoot": "stays"}],
    ids=str,
)
def test_a_rule_that_works_is_not_doubted(rules):
    assert warnings(BEDLAM.replace(rules=rules)) == []


def test_playing_on_when_every_hand_moves_the_same_is_called_endless():
    theme = BEDLAM.replace(rules=MAIN_ONLY | {"moves": [1, 1], "ties": "play_on"})
    assert "the cards make no difference and no game can end" in warnings(theme)[0]


def test_a_theme_with_no_house_rule_but_the_hand_can_be_endless_too():
    rules = {"set_size": 2, "bonus_needs": 16}  # every hand has a set, and the twist catches it
    theme = letters(pictures=list("ABC"), deck={"hand": 16}, players={"max": 3}, rules=rules)
    assert "with 2 players at the advanced level, nobody can finish" in warnings(theme)[-1]
    assert warnings(theme)[-1].endswith("; raise set_size")


def test_when_no_one_change_is_enough_the_keys_are_listed():
    theme = letters(
        board={"jumps": dict.fromkeys(range(1, 9), 0)},
        rules=MAIN_ONLY | {"moves": [0, 0, 0, 1]},
    )
    advice = "no one change is enough, so look at board.jumps and rules.moves together"
    assert warnings(theme)[0].endswith(advice)


def random_theme(rng):
    """A small theme whose house rules are as likely as not to get in each other's way."""

    def sometimes(**choices):
        return {key: rng.choice(values) for key, values in choices.items() if rng.random() < 0.5}

    while True:
        length = rng.randint(3, 7)
        places = range(2 * length - 1)
        jumps = {rng.choice(places): rng.choice(places) for _ in range(rng.randint(1, 5))}
        moves = [rng.choice([-1, 0, 0, 1, 2, 3, 4]) for _ in range(rng.randint(2, 5))]
        extra = {"name": "X", **sometimes(count=[2, 3], wild=[True], move=[-2, -1, 1, 3])}
        rules = sometimes(
            moves=[moves, moves, moves, [1, 1, moves[0]]],
            overshoot=["stays", "bounces"],
            ties=["furthest", "play_on"],
            match_cap=[1, 2],
            set_size=[2],
            bonus_needs=[1, 2],
            bonus=[1, 3],
            carry_over=[False],
            keep_crown=[False],
            push_finishers=[False],
            redeal=[True],
            alike=[True],
        )
        data = {
            "name": "Random",
            "pictures": list("ABCDEF"[: rng.randint(3, 6)]),
            "players": {"max": rng.randint(2, 4)},
            "timer": {"seconds": 9},
            "deck": sometimes(hand=[2, 3, 4, 5], extras=[[extra]]),
            "board": {"length": length, **sometimes(jumps=[jumps])},
            "rules": rules,
        }
        with suppress(ThemeError):
            return Theme.from_data(data)


def with_hand(state, seat, hand):
    """Swap single cards until a seat holds a hand."""
    while missing := Counter(hand) - Counter(state.hands[seat]):
        card, spare = min(missing), min(Counter(state.hands[seat]) - Counter(hand))
        holder = next(at for at, held in enumerate(state.hands) if at != seat and card in held)
        state = swap(state, seat, spare, holder, card)
    return state


def steered_game(theme, players, level, seat):
    """Take one seat home by the quickest way, in legal moves. In a tie, try any hand."""
    state, rng = deal(theme, players, seed=0, level=level), Random(0)
    plays_on = partial(possible_plays, theme, players, level)
    ways = ways_home(theme, seat, plays_on)
    while state.turn < 200:
        piece = state.pieces[seat]
        hands = plays_on(piece.picture)
        best = ways.best_play(piece.progress) or rng.choice(list(hands))
        state = score_turn(with_hand(state, seat, hands[best]))
        for winner in state.pending_bonuses:
            targets = push_targets(theme, state.pieces, winner)
            is_spare = winner == seat and not best.bonus and targets
            state = apply_bonus(state, winner, push=targets[0] if is_spare else None)
        if state.winners:
            break
        state = next_turn(state, seed=state.turn)
    return state


def some_bot_finishes(theme, players, level):
    games = (play(theme, players, seed=0, level=level, bots=it) for it in ("random", "expert"))
    return any(state.winners for record in games for state, _ in replay(record))


@pytest.mark.parametrize("count", [60, pytest.param(1500, marks=pytest.mark.release)])
def test_check_is_right_both_ways_about_random_themes(count):
    verdicts = Counter()
    for seed in range(count):
        rng = Random(seed)
        theme = random_theme(rng)
        players, level = rng.choice(games_of(theme))
        said, context = " ".join(warnings(theme)), (seed, players, level, theme.to_data())
        if why_endless(theme, players, level):
            verdicts["endless"] += 1
            assert "nobody can finish" in said or "no game can end" in said, context
            assert not some_bot_finishes(theme, players, level), context
            assert not steered_game(theme, players, level, 0).winners, context
        elif dead_ends(theme, players, level):
            verdicts["stranded"] += 1
            assert "on lane" in said, context
        else:
            verdicts["sound"] += 1
            is_won = steered_game(theme, players, level, rng.randrange(players)).winners
            assert is_won or "stay level for ever" in said, context
    assert min(verdicts[it] for it in ("endless", "stranded", "sound")) > count // 100, verdicts
