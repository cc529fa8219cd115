import json
from collections import Counter
from concurrent.futures import Future, ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from multiprocessing import get_context
from random import Random
from statistics import fmean

import pytest

from bedlam_rules import check_win
from bedlam_rules.design import simulate, simulation
from bedlam_rules.hosting import Revealed, replay
from bedlam_rules.playing.bot_game import play
from bedlam_rules.playing.bots import IdleBot, RandomBot
from tests.builders import BEDLAM, refusal

QUICK = BEDLAM.replace(board={"length": 6}, timer={"seconds": 12})
TERMS = {"games": 30, "seed": 5, "level": "advanced"}


@pytest.mark.slow
def test_one_process_a_pool_and_a_dask_cluster_give_identical_reports(monkeypatch):
    from dask.distributed import Client, LocalCluster

    alone = simulate(QUICK, 4, **TERMS)
    monkeypatch.setattr(simulation, "_CHANCES_PER_TASK", 700)  # and in other chunks
    with ProcessPoolExecutor(2, mp_context=get_context("spawn")) as pool:
        assert simulate(QUICK, 4, executor=pool, **TERMS) == alone
    cluster = LocalCluster(2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        assert simulate(QUICK, 4, executor=client.get_executor(), **TERMS) == alone
    assert simulate(QUICK, 4, **TERMS | {"seed": 6}).wins_by_seat != alone.wins_by_seat


def test_the_figures_are_those_of_the_games_played():
    report = simulate(QUICK, 4, **TERMS)
    seeds = [Random(f"5:game:{number}").getrandbits(128) for number in range(30)]
    played = [list(replay(play(QUICK, 4, seed=seed, level="advanced"))) for seed in seeds]
    ends = [game[-1][0] for game in played]
    reveals = [it[0] for game in played for _, it in game if isinstance(it[0], Revealed)]
    outcomes = Counter(score.outcome for reveal in reveals for score in reveal.scores)
    assert report.lengths == Counter(end.turn for end in ends)
    assert report.turns.value == pytest.approx(fmean(end.turn for end in ends))
    assert report.minutes.value == pytest.approx(report.turns.value * 12 / 60)
    assert report.ties.value == pytest.approx(fmean(len(check_win(end)) > 1 for end in ends))
    assert report.twists.value == pytest.approx(outcomes["penalty"] / 30)
    assert report.bonuses.value == pytest.approx(outcomes["bonus"] / 30)
    for seat, wins in enumerate(report.wins_by_seat):
        shares = ((seat in check_win(end)) / len(check_win(end)) for end in ends)
        assert wins.value == pytest.approx(fmean(shares))
    assert 2 * sum(wins.value for wins in report.wins_by_bot.values()) == pytest.approx(1)

    changes = 0
    for game in played:
        races = (
            [it.progress for it in at.pieces] for at, _ in game if at.phase in {"moved", "over"}
        )
        leaders = [race.index(max(race)) for race in races if race.count(max(race)) == 1]
        changes += sum(old != new for old, new in pairwise(leaders))
    assert report.lead_changes.value == pytest.approx(changes / 30)
    assert json.loads(json.dumps(report.to_data()))["turns"]["value"] == report.turns.value


@pytest.mark.parametrize(
    ("better", "worse", "games"), [("tactician", "collector", 300), ("collector", "random", 30)]
)
def test_the_better_bot_wins_beyond_the_intervals(better, worse, games):
    wins = simulate(BEDLAM, 4, games=games, level="advanced", bots=[better, worse]).wins_by_bot
    assert wins[better].low > wins[worse].high


def test_bots_are_named_for_their_classes_or_by_a_mapping():
    def names(bots):
        return list(simulate(QUICK, 4, games=1, bots=bots).bots)

    assert names([IdleBot, partial(IdleBot), partial(RandomBot)]) == [
        "idle",
        "partial",
        "partial 2",
    ]
    assert names({"lazy": IdleBot, "keen": "collector"}) == ["lazy", "keen"]


def test_a_lopsided_board_is_flagged_and_a_fair_one_is_not():
    lanes = [["Clown"] * 6, *(lane[:6] for lane in BEDLAM.board.lanes[1:4])]
    lopsided = simulate(QUICK.replace(board={"lanes": lanes}), 4, games=200)
    fair = simulate(QUICK, 4, games=200)
    assert lopsided.findings[0].startswith("Seat 0 is favoured")
    assert not any("Seat" in finding for finding in fair.findings)


@pytest.mark.parametrize(
    ("overrides", "finding"),
    [
        ({"timer": {"seconds": 3600}}, "Games are long"),
        ({"board": {"length": 2}}, "Games are over in"),
        ({"rules": {"turn_limit": 1}}, "Games are over in 1.0 turns"),
        ({"rules": {"set_size": 8}}, "A bonus is rare: 0.00 in a game"),
        ({"rules": {"set_size": 8}}, "The twist is rare: 0.00 in a game"),
        ({"board": {"length": 2}}, "of games end in a tie"),
    ],
)
def test_what_is_off_is_said_in_a_sentence(overrides, finding):
    theme = BEDLAM.replace(board={"length": 4}).replace(**overrides)
    report = simulate(theme, 5, games=100, level="advanced", chances=1)
    assert any(finding in sentence for sentence in report.findings)


def test_a_stalled_game_is_counted_and_not_hung_on():
    hopeless = BEDLAM.replace(board={"length": 200}, rules={"set_size": 2, "penalty": 50})
    report = simulate(hopeless, 3, games=3, level="advanced", bots=["idle"])
    assert (report.games, report.stalled, report.turns, report.wins_by_seat) == (3, 3, None, ())
    assert report.findings[0].startswith("100.0% of games stall")


def test_an_interruption_cancels_the_waiting_tasks_one_by_one():
    futures = []

    class OnlyRunsTheFirst:
        def submit(self, function, *arguments):
            futures.append(Future())
            if len(futures) == 1:
                futures[0].set_result(function(*arguments))
            return futures[-1]

    def interrupt(_done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate(
            QUICK, 2, games=10**9, chances=100, executor=OnlyRunsTheFirst(), on_progress=interrupt
        )
    assert [future.cancelled() for future in futures] == [False] + [True] * 511


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"games": 0}, "games must be a whole number from 1"),
        ({"players": 9}, "from 2 to 8"),
        ({"chances": -1}, "chances must be"),
        ({"bots": []}, "1 to 16 bots"),
        ({"bots": ["tactitian"]}, 'did you mean "tactician"?'),
        ({"seed": 1.5}, "seed must be"),
    ],
)
def test_bad_terms_are_refused(change, words):
    code, message = refusal(simulate, **{"theme": BEDLAM, "players": 4} | change)
    assert code == "bad_setup"
    assert words in message


@pytest.mark.slow
def test_a_dask_run_that_was_stopped_can_be_repeated():
    from dask.distributed import Client

    def stop(_done):
        raise KeyboardInterrupt

    with Client(
        n_workers=1, threads_per_worker=1, dashboard_address=None, host="127.0.0.1"
    ) as client:
        for terms in ({"games": 100, "chances": 20}, {"games": 100, "batched": True}):
            run = partial(simulate, QUICK, 4, **terms)
            with pytest.raises(KeyboardInterrupt):
                run(executor=client.get_executor(), on_progress=stop)
            assert run(executor=client.get_executor()) == run()


def test_too_few_games_are_not_judged():
    assert "it takes 100 or more" in simulate(BEDLAM, 4, games=99, batched=True).findings[0]
    [finding] = simulate(BEDLAM, 4, games=1000, batched=True).findings
    assert finding.endswith("% of games end in a tie.")
