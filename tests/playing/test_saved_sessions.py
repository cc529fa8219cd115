import json
from itertools import islice

from hypothesis import given, settings, strategies as st

from bedlam_rules import RuleError, deal
from bedlam_rules.hosting import (
    HOST,
    NextTurn,
    Swap,
    TimeUp,
    Withdraw,
    legal_actions,
    view,
)
from bedlam_rules.playing import BOT_NAMES, ExpertBot, Session
from bedlam_rules.testing import states
from tests.builders import ANY_THEME, BEDLAM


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


@settings(max_examples=120)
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
