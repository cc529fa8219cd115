"""Bots stand in for the people here, so the right answer is known.

Their records are played one by one, and the predictions in batches, so no game is in both.
"""

from collections import Counter

import attrs
import pytest

from bedlam_rules import Theme, deal
from bedlam_rules.design import simulate
from bedlam_rules.design.playtest import Lineup, Setting, count_record, playtest, predict
from bedlam_rules.hosting import Record, Revealed, replay
from bedlam_rules.playing.bot_game import play
from tests.builders import BEDLAM

SHORT = BEDLAM.replace(board={"length": 5}, timer={"seconds": 9})


def games(theme, bot, chances, *, count=3, trial=0, players=4, level="main"):
    seeds = range(count * trial, count * (trial + 1))
    terms = {"bots": [bot], "chances": chances, "level": level}
    return [
        count_record(play(theme, players, seed=seed, **terms), range(players)) for seed in seeds
    ]


def test_a_record_is_counted_seat_by_seat():
    record = play(BEDLAM, 4, seed=3, level="advanced", bots=["tactician"])
    events = [event for _, step in replay(record) for event in step]
    scores = [event.scores[2] for event in events if isinstance(event, Revealed)]
    outcomes = Counter(score.outcome.name for score in scores)
    game = count_record(record, [2])
    assert game.turns == game.length == len(scores)
    assert game.counts[2]["matches"] == sum(score.matches for score in scores)
    for name, outcome in {"bonuses": "BONUS", "twists": "PENALTY"}.items():
        assert game.counts[2][name] == outcomes[outcome]
        assert sum(seat[name] for seat in game.counts) > 0


def test_swaps_tell_apart_bots_that_gather_as_many_matches():
    few = playtest(games(SHORT, "collector", 2, count=12))
    many = playtest(games(SHORT, "novice", 9, count=12))
    assert few.people.played["matches"] == pytest.approx(many.people.played["matches"], abs=0.3)
    assert "novice" not in {it.bots[0] for it in few.settings}
    assert "collector" not in {it.bots[0] for it in many.settings}


def test_bots_that_play_alike_are_named_together():
    found = playtest(games(SHORT, "collector", 3))  # a tactician differs only over sets
    named = {(*it.bots, it.chances) for it in found.settings}
    assert found.fits
    assert {("collector", 3), ("tactician", 3)} <= named


def test_people_who_are_like_no_bot_are_said_to_be():
    lucky = Counter(matches=400, swaps=100)  # four matches a turn, from one swap
    played = [attrs.evolve(games(SHORT, "novice", 4)[0], turns=100, counts=(lucky,) * 4)]
    assert not playtest(played).fits


def test_games_may_have_different_numbers_of_players():
    played = [*games(SHORT, "novice", 4, players=3, count=8), *games(SHORT, "novice", 4, count=8)]
    found = playtest(played)
    assert found.seats[0].turns == found.scored_turns > found.seats[3].turns
    assert (found.settings[0].bots, found.settings[0].chances) == (("novice",), 4)


@pytest.mark.release
@pytest.mark.parametrize("level", ["main", "advanced"])
def test_three_records_of_novices_name_the_bot_and_its_chances(level):
    right = 0
    for trial in range(20):
        best = playtest(games(BEDLAM, "novice", 4, trial=trial, level=level)).settings[0]
        right += best.bots == ("novice",) and abs(best.chances - 4) <= 1
    print(f"right in {right} of 20")
    assert right >= 18


@pytest.mark.release
@pytest.mark.parametrize("level", ["main", "advanced"])
def test_three_records_of_collectors_name_the_truth_and_predict_the_length(level):
    terms = {"bots": ["collector"], "chances": 10, "level": level}
    truth = simulate(BEDLAM, 4, games=4000, seed=1, batched=True, **terms).turns.value
    has_truth, errors = 0, []
    for trial in range(20):
        named = playtest(games(BEDLAM, "collector", 10, trial=trial, level=level))
        has_truth += any((*it.bots, it.chances) == ("collector", 10) for it in named.settings)
        errors += [abs(it.turns / truth - 1) for it in named.settings]
    print(f"truth in {has_truth} of 20; {len(errors)} settings; worst length {max(errors):.1%}")
    assert (has_truth, max(errors) < 0.15) == (20, True)


def test_a_seat_is_compared_with_bots_on_its_own_lane():
    """With two cards a hand and no swaps, a lane of the rare picture sees fewer matches."""
    lanes = [["A"] * 4, ["B"] * 4, ["C"] * 4]
    data = {"name": "Odd", "pictures": [*"ABC"], "deck": {"hand": 2}, "board": {"lanes": lanes}}
    theme, lineup = Theme.from_data(data), Lineup(Setting(("idle",), 1))

    def matches(*lanes):
        game = count_record(Record(deal(theme, 2, seed=1, lanes=lanes), []), range(2))
        return predict(game, lineup).counts[:, 0].sum(axis=-1).tolist()

    assert matches(2, 0) == matches(0, 2)[::-1]
    assert matches(0, 2)[0] > matches(0, 2)[1]
    assert matches(1, 2) != matches(0, 2)
