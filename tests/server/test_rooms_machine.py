"""People come and go at random, and the host is killed. A model keeps the seats beside it."""

from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bedlam_rules.hosting import replay
from bedlam_rules.server.options import SECONDS_UNTIL_VACANT
from bedlam_rules.server.refusals import RefusedError
from tests.builders import BEDLAM
from tests.server.evening import Evening, code_of

SHORT = BEDLAM.replace(timer={"seconds": 4}, rules={"turn_limit": 3})
SEATS = 3
ANYONE = st.runner().flatmap(lambda it: st.sampled_from(sorted(it.seated)))
ANYONE_HERE = st.runner().flatmap(lambda it: st.sampled_from(sorted(it.here)))


class RoomsMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.evening = Evening(SHORT, pause=20, patience=1)
        self.seated = {}  # by name, the latest guest of everyone who should have a seat
        self.left_at = {}  # by name, for those of them who have no page
        self.dead_sockets = []  # pages that were replaced, and have yet to time out
        self.steps = {}  # by game, all the steps that have been seen
        self.newcomers = 0

    def teardown(self):
        self.evening.close()

    @property
    def here(self):
        return self.seated.keys() - self.left_at.keys()

    @initialize()
    def open_a_room(self):
        [first] = self.evening.party("First", players=SEATS)
        self.seated["First"], self.room = first, first.room

    @rule()
    def join(self):
        self.newcomers += 1
        name, now = f"Guest {self.newcomers}", self.evening.now
        vacant = {it for it, at in self.left_at.items() if now - at >= SECONDS_UNTIL_VACANT}
        try:
            self.seated[name] = self.evening.connect(name=name, room=self.room)
        except RefusedError:
            assert (len(self.seated), vacant) == (SEATS, set())
            return
        if len(self.seated) > SEATS:
            [gone] = self.seated.keys() - set(self.evening.door(self.room)["people"])
            assert gone in vacant
            del self.seated[gone], self.left_at[gone]

    @precondition(lambda self: self.here)
    @rule(name=ANYONE_HERE)
    def drop(self, name):
        self.seated[name].drop()
        self.left_at[name] = self.evening.now

    @precondition(lambda self: self.seated)
    @rule(name=ANYONE)
    def come_back(self, name):
        if name in self.here:
            self.dead_sockets.append(self.seated[name])
        self.seated[name] = self.seated[name].come_back()
        self.left_at.pop(name, None)

    @precondition(lambda self: self.dead_sockets)
    @rule()
    def time_out(self):
        self.dead_sockets.pop(0).drop()

    @precondition(lambda self: self.here)
    @rule(name=ANYONE_HERE)
    def leave(self, name):
        self.seated.pop(name).send(leave=True)

    @rule()
    def restart(self):
        before = self.saved().state
        self.evening.restart()
        self.left_at, self.dead_sockets = dict.fromkeys(self.seated, self.evening.now), []
        assert self.saved().state == before

    @rule(seconds=st.sampled_from([0.5, 3, SECONDS_UNTIL_VACANT + 1]))
    def wait(self, seconds):
        self.evening.wait(seconds)

    @precondition(lambda self: self.here)
    @rule(name=ANYONE_HERE, count=st.integers(1, 2))
    def play(self, name, count):
        guest = self.seated[name]
        if not self.saved().is_playing:
            guest.send(start=True)
        elif guest.look()["view"]["phase"] == "swapping":
            steps_before = len(self.record().steps)
            assert code_of(guest.play(trade=guest.hand[:count])) is None
            assert len(self.record().steps) > steps_before

    @precondition(lambda self: self.here)
    @rule(name=ANYONE_HERE)
    def be_done_swapping(self, name):
        guest = self.seated[name]
        if self.saved().is_playing and guest.look()["view"]["phase"] == "swapping":
            assert code_of(guest.play(done=True)) is None

    def saved(self):
        return self.evening.rooms.find(self.room, self.evening.now).saved

    def record(self):
        return self.evening.store.record(self.room, self.saved().game)

    @invariant()
    def no_seat_is_lost(self):
        stored = self.evening.store.load(self.room, "collector")
        assert sorted(it.name for it in stored.people if it.digest) == sorted(self.seated)
        for name in self.here:
            seen = self.seated[name].look()
            assert seen["names"][seen["seat"]] == name

    @invariant()
    def no_step_is_lost(self):
        if (record := self.record()) is None:
            return
        known = self.steps.get(self.saved().game, ())
        assert record.steps[: len(known)] == known
        self.steps[self.saved().game] = record.steps
        assert [record.start, *(state for state, _ in replay(record))][-1] == self.saved().state

    @invariant()
    def a_link_has_one_room(self):
        rooms = {self.seated[name].page.room for name in self.here}
        assert rooms == set(self.evening.rooms.open.values())
        assert len(rooms) <= 1


TestRooms = RoomsMachine.TestCase
TestRooms.settings = settings(max_examples=40, stateful_step_count=40)
