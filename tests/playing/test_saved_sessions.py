import copy
import json
from itertools import islice

import pytest
from hypothesis import example, given, settings, strategies as st
from jsonschema import Draft7Validator

from bedlam_rules import RuleError, deal
from bedlam_rules.cli.schema import save_schema
from bedlam_rules.hosting import (
    HOST,
    Call,
    Called,
    Knowledge,
    NextTurn,
    Record,
    SaveError,
    Swap,
    TimeUp,
    Withdraw,
    legal_actions,
    view,
)
from bedlam_rules.playing import BOT_NAMES, CollectorBot, ExpertBot, IdleBot, Session
from bedlam_rules.testing import states
from tests.builders import ANY_THEME, BEDLAM, refusal


class Diarist:
    """Its every choice depends on all that it has heard, and on a draw that Random keeps back."""

    def __init__(self, digest=0):
        self.digest = digest

    def on_chance(self, left):
        self.digest += left

    def act(self, view, events, rng):
        for event in events:
            self.digest = (31 * self.digest + sum(repr(event).encode())) % 1_000_003
        options = [*islice(legal_actions(view), 20), None]
        return options[(self.digest + int(10 * rng.gauss())) % len(options)]

    def to_data(self):
        return {"digest": self.digest}

    @classmethod
    def from_data(cls, data):
        return cls(data["digest"])


def through_json(session, **options):
    return Session.from_data(json.loads(json.dumps(session.to_data(), allow_nan=False)), **options)


PLAYERS = st.sampled_from([Diarist, None, *reversed(BOT_NAMES)])
NUMBERS = st.integers(0, 999)
HAPPENINGS = st.one_of(
    st.tuples(st.just("wait"), st.floats(0, 0.3) | st.floats(0, 2)),
    st.tuples(st.just("deadlines"), st.integers(1, 12)),
    st.tuples(st.just("submit"), NUMBERS, NUMBERS),
    st.tuples(st.just("host"), NUMBERS),
    st.tuples(st.just("seat"), NUMBERS, PLAYERS),
)


def happen(session, now, happening):
    """Give the steps or the refusal that come of it, and the time after it."""
    state = session.state
    match happening:
        case "wait", part:
            now += part * state.theme.timer.seconds
            return session.advance(now), now
        case "deadlines", count:
            steps = []
            for _ in range(count):
                now = max(now, session.deadline or now)
                steps += session.advance(now)
            return steps, now
        case "seat", seat, bot:
            return session.set_bot(seat % state.players, bot), now
        case "submit", seat, choice:
            sender = seat % state.players
            tries = [*islice(legal_actions(view(state, sender)), 30), Withdraw()]
        case "host", choice:
            sender = HOST
            tries = [TimeUp(), NextTurn(), Swap(0, state.hands[0][:1], 1, state.hands[1][:1])]
    try:
        return session.submit(sender, tries[choice % len(tries)]), now
    except RuleError as error:
        return error.code, now


@settings(max_examples=60)
@given(
    states(theme=ANY_THEME, players=st.integers(2, 5)),
    st.lists(PLAYERS, min_size=5, max_size=5),
    st.sampled_from([0.4, 0.1, 0]),
    st.sampled_from([4, 1, 0]),
    st.lists(st.tuples(HAPPENINGS, st.booleans()), min_size=8, max_size=20),
)
def test_a_session_that_is_saved_and_restored_takes_the_steps_of_one_that_never_was(
    state, bots, courtesy, chances, script
):
    seconds, now = state.theme.timer.seconds, 1_700_000_000.1
    options = {
        "bots": dict(enumerate(bots[: state.players])),
        "seed": 5,
        "now": now,
        "pause": seconds / 7,
        "patience": seconds / 3,
        "courtesy": courtesy * seconds,
        "chances": chances,
    }
    unbroken, restored = Session(state, **options), Session(state, **options)
    for happening, is_quiet in script:
        if not is_quiet:
            restored = through_json(restored, bots=dict.fromkeys(range(state.players), Diarist))
        expected, later = happen(unbroken, now, happening)
        assert happen(restored, now, happening) == (expected, later)
        assert restored.deadline == unbroken.deadline
        assert restored.seconds_left == unbroken.seconds_left
        now = later
    assert restored.to_data() == unbroken.to_data()


class Heir(ExpertBot):
    pass


def test_a_whole_game_with_every_bot_is_the_same_when_restored_after_every_call():
    bots = dict(enumerate([*BOT_NAMES[1:], Diarist, Heir], 1))
    start = deal(BEDLAM.replace(rules={"turn_limit": 4}), 8, seed=1, level="advanced")
    unbroken, restored = (
        Session(start, bots=bots, seed=2, now=0, courtesy=2, chances=4) for _ in range(2)
    )
    while (due := unbroken.deadline) is not None:
        restored = through_json(restored, bots=bots)
        assert restored.advance(due) == unbroken.advance(due)
    assert (restored.deadline, restored.state.turn) == (None, 4)


def midgame(**options):
    """Turn 2 of a game, with a person's call open and events that the diarist has yet to hear."""
    bots = {1: "expert", 2: Diarist, 3: "novice"}
    session = Session(deal(BEDLAM, 4, seed=1), **{"bots": bots, "seed": 1, "now": 0} | options)
    session.advance(36)
    session.advance(45)
    session.submit(0, Call(session.state.hands[0][:7]))
    return session


def to_the_end_of_the_turn(session):
    steps, turn = [], session.state.turn
    while (session.state.phase, session.state.turn) == ("swapping", turn):  # a pause may be 0
        steps += session.advance(session.deadline)
    return steps


def test_on_the_same_clock_time_has_gone_on_and_after_a_pause_it_has_not():
    session = midgame(courtesy=4)
    same_clock = through_json(session, bots={2: Diarist})
    paused = through_json(session, bots={2: Diarist}, now=1045)
    assert same_clock.deadline == session.deadline == paused.deadline - 1000
    assert (paused.advance(1045), paused.seconds_left) == ((), 20)
    assert paused.to_data()["called_at"][0] == 1045
    assert same_clock.advance(1045)[-1].state.turn == 3
    assert to_the_end_of_the_turn(paused) == to_the_end_of_the_turn(session)


@given(st.lists(st.floats(-1e12, 1e12), min_size=6, max_size=6))
def test_a_session_still_loads_after_its_times_are_rounded_by_any_pause(clocks):
    session = Session(deal(BEDLAM, 3, seed=1), bots={1: "random"}, seed=1, now=0.1, chances=7)
    for now in clocks:
        session.advance(session.deadline)
        session = through_json(through_json(session, now=now))
        assert session.deadline >= now


def test_the_record_starts_again_at_the_restore():
    session = midgame()
    assert through_json(session, bots={2: Diarist}).record == Record(session.state, [])


def test_people_and_bots_change_places_in_mid_game_and_the_save_knows():
    session = midgame()
    session.set_bot(0, CollectorBot)
    session.set_bot(1, None)
    restored = through_json(session, bots={1: "expert", 2: Diarist})
    assert restored.bots == session.bots == {0: "collector", 2: "Diarist", 3: "novice"}
    assert restored.submit(1, Call(restored.state.hands[1][:1])).events == (Called(1, 1),)


def test_a_missing_bot_of_ones_own_is_named_by_its_seat():
    assert refusal(through_json, midgame()) == (
        "bad_setup",
        'seat 2 was played by "Diarist", which is not a built-in bot; '
        "pass its class again, in bots={2: ...}",
    )


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"bots": [Diarist]}, "bad_setup"),
        ({"bots": {"2": Diarist}}, "unknown_seat"),
        ({"bots": {2: Diarist}, "now": "noon"}, "bad_setup"),
    ],
)
def test_bad_arguments_are_refused(options, code):
    assert refusal(through_json, midgame(), **options)[0] == code


def test_memory_comes_back_through_the_class_or_the_maker_and_otherwise_is_lost():
    class Maker:
        from_data = Diarist.from_data

        def __call__(self):
            raise AssertionError("a maker with from_data need not make a fresh bot")

    class Amnesiac(IdleBot):
        def to_data(self):
            return "fresh"

    def memory(maker):
        return through_json(midgame(), bots={2: maker}).to_data()["bots"][2].get("memory")

    remembered = midgame().to_data()["bots"][2]["memory"]
    assert remembered["digest"] > 0
    assert [memory(it) for it in (Diarist, lambda: Diarist(), Maker())] == [remembered] * 3
    assert (memory(Amnesiac), memory("expert")) == ("fresh", None)


def test_a_seat_that_is_restored_with_another_class_goes_by_its_name():
    class Newcomer(IdleBot):
        pass

    assert through_json(midgame(), bots={2: Newcomer}).bots[2] == "Newcomer"
    assert through_json(midgame(), bots={2: lambda: Diarist()}).bots[2] == "Diarist"


def test_a_bot_in_place_of_its_class_is_told_to_drop_the_brackets():
    assert refusal(through_json, midgame(), bots={2: Diarist()}) == (
        "bad_setup",
        "a bot is given by its class: pass Diarist, not Diarist()",
    )


def with_memory(memory, **methods):
    bot = type("Keeper", (IdleBot,), {"to_data": lambda _: memory, **methods})
    return Session(deal(BEDLAM, 2, seed=1), bots={1: bot}, seed=1, now=0), {1: bot}


def test_a_save_shares_nothing_with_a_bots_memory_which_may_be_none():
    notes, given_back = [1], []
    data = with_memory(notes)[0].to_data()
    notes.append(2)
    assert data["bots"][1]["memory"] == [1]
    session, bots = with_memory(None, from_data=lambda it: given_back.append(it) or IdleBot())
    through_json(session, bots=bots)
    assert given_back == [None]


@pytest.mark.parametrize("memory", [{1, 2}, float("nan")])
def test_memory_that_json_cannot_hold_is_refused_when_it_is_saved(memory):
    with pytest.raises(SaveError, match=r"^bots\[1\]\.memory: must be data that JSON can hold"):
        with_memory(memory)[0].to_data()


def test_a_bot_whose_saving_is_broken_is_blamed():
    with pytest.raises(ZeroDivisionError) as caught:
        with_memory(None, to_data=lambda _: 1 / 0)[0].to_data()
    assert caught.value.__notes__ == ['This was raised in saving the bot "Keeper" in seat 1.']
    session, bots = with_memory({}, from_data=lambda _: None)
    with pytest.raises(TypeError, match="from_data must return the bot, not None"):
        through_json(session, bots=bots)
    session, bots = with_memory({}, from_data=Knowledge.from_data)
    with pytest.raises(SaveError, match=r"^bots\[1\]\.memory\.type: must be"):
        through_json(session, bots=bots)


def test_after_a_failed_advance_saving_is_refused_until_its_steps_are_delivered():
    class Broken:
        def act(self, view, events, rng):
            return 1 / (not events) and None

    session = Session(deal(BEDLAM, 2, seed=1), bots={0: "random", 1: Broken}, seed=1, now=0)
    with pytest.raises(ZeroDivisionError):
        session.advance(29)
    assert refusal(session.to_data) == refusal(session.submit, HOST, TimeUp())
    session.set_bot(1, None)
    session.advance(29)
    assert through_json(session).state == session.state


@pytest.mark.parametrize("chances", [0, 10])
def test_a_save_does_not_grow_when_bots_get_no_chances(chances):
    bots = {1: Diarist, 2: "expert"}
    endless = BEDLAM.replace(board={"length": 200})
    session = Session(deal(endless, 3, seed=1), bots=bots, seed=1, now=0, chances=chances)
    for _ in range(50):
        session.submit(HOST, TimeUp())
        session.submit(HOST, NextTurn())
    kinds = [event["type"] for event in session.to_data()["events"]]
    assert kinds == ["turn_started", "revealed", "turn_started"]


DATA = midgame().to_data()
ORDER = DATA["order"]
HANDS = [list(hand) for hand in deal(BEDLAM, 4, seed=1).hands]


@pytest.mark.parametrize(
    ("place", "value", "path", "words"),
    [
        (["seed"], 1, "seed", "in quotes"),
        (["state", "hands", 0, 0], "Joker", "state.hands", "is not a picture"),
        (["ends"], 44, "ends", "before now"),
        (["ends"], 50, "order", "does not fit"),
        (["chances"], 3, "order", "does not fit"),
        (["called_at"], [45], "called_at", "each of the 4 seats"),
        (["called_at", 0], None, "called_at[0]", "has an open call"),
        (["called_at", 0], 46, "called_at[0]", "after now"),
        (["state", "calls", 0], None, "called_at[0]", "has no open call"),
        (["order"], ORDER[2:], "order", "does not fit"),
        (["order", 5], 4, "order[5]", "below the number of players"),
        (["order", -1], ORDER[-2], f"order[{len(ORDER) - 1}]", "a second chance in one round"),
        (["stalling", "furthest"], [0], "stalling.furthest", "each of the 4 seats"),
        (["bots"], [None], "bots", "each of the 4 seats"),
        (["bots", 1, "name"], "exprt", "bots[1].name", '"expert"'),
        (["bots", 1, "withheld"], ["Joker"], "bots[1].withheld", "no opponent is collecting"),
        (["bots", 2, "unheard"], 99, "bots[2].unheard", "but the session has"),
        (["bots", 2, "memory"], {}, "bots[2].memory", "from_data raised KeyError"),
        *(
            (["events", 0], event, "events[0]", words)
            for event, words in [
                ({"type": "withdrawn", "seat": 4}, "a seat that this game does not have"),
                ({"type": "called", "seat": 0, "count": 9}, "more cards than"),
                ({"type": "swapped", "a": 1, "b": 1, "count": 1}, "with itself"),
                ({"type": "turn_started", "turn": 3}, "after the state's turn"),
                ({"type": "won", "seats": [0]}, "the state's winners"),
                ({"type": "revealed", "hands": HANDS[:1] * 4, "scores": []}, "this game's deck"),
                ({"type": "revealed", "hands": HANDS, "scores": []}, "a score for each seat"),
            ]
        ),
    ],
)
def test_damaged_or_impossible_data_is_refused_at_its_field(place, value, path, words):
    with pytest.raises(SaveError) as caught:
        Session.from_data(changed(DATA, place, value), bots={2: Diarist})
    assert caught.value.path == path
    assert words in str(caught.value)


def changed(data, place, value):
    inner = data = copy.deepcopy(data)
    for key in place[:-1]:
        inner = inner[key]
    inner[place[-1]] = value
    return data


def places(data, path=()):
    if isinstance(data, dict | list) and path[:1] != ("state",):
        for key in data if isinstance(data, dict) else range(len(data[:4])):
            yield (*path, key)
            yield from places(data[key], (*path, key))


@settings(max_examples=150)
@example(("pause",), 0)
@given(
    st.sampled_from([*places(DATA)]),
    st.sampled_from([None, True, 0, 1, -1, 0.5, 1e300, 10**30, "", "idle", [], [0], {}]),
)
def test_data_with_any_one_value_changed_is_refused_or_plays_on(place, value):
    try:
        bots = dict.fromkeys(range(4), Heir)
        session = Session.from_data(changed(DATA, place, value), bots=bots)
    except SaveError:
        return
    assert to_the_end_of_the_turn(session)


@pytest.mark.parametrize("level", ["main", "advanced"])
def test_a_save_of_bedlam_for_four_is_under_5_kb_all_through_a_game(level):
    bots = dict.fromkeys(range(4), "expert")
    session = Session(deal(BEDLAM, 4, seed=1, level=level), bots=bots, seed=2**128, now=1.7e9 + 0.1)
    while session.deadline is not None:
        session.advance(session.deadline)
        assert len(json.dumps(session.to_data())) < 5000


def test_a_bot_draws_other_numbers_at_each_chance_and_in_each_seat():
    draws = []

    class Drawer:
        def act(self, view, events, rng):
            draws.append(rng.random())

    session = Session(deal(BEDLAM, 2, seed=1), bots={0: Drawer, 1: Drawer}, seed=1, now=0)
    session.advance(35)
    session.advance(69)
    assert len(set(draws)) == len(draws) == 40


def test_the_schema_of_saves_describes_a_session():
    schema = Draft7Validator(save_schema())
    schema.validate(DATA)
    assert not schema.is_valid(DATA | {"format": 99})


@pytest.mark.parametrize("field", ["pause", "patience", "courtesy", "ends", "turn"])
def test_a_save_with_the_largest_number_in_it_plays_on_and_can_be_saved_again(field):
    session = Session(deal(BEDLAM, 2, seed=1), bots={1: "collector"}, seed=1, now=0)
    session.advance(32)  # in the pause
    data = session.to_data()
    (data["state"] if field == "turn" else data)[field] = 2**53 - 1
    for _ in range(40):
        session = Session.from_data(data)
        session.advance(session.deadline)
        data = session.to_data()
    assert session.state.turn > 2
