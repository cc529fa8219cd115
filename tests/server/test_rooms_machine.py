"""People come, go and claim seats at random, and the host is killed.

A model beside the room knows only what each guest has asked for and has been shown.
"""

import attrs
import pytest
from hypothesis import Phase, settings, strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from bedlam_rules.hosting import replay
from bedlam_rules.server import requests, room, seating
from bedlam_rules.server.limits import SECONDS_UNTIL_VACANT, RefusedError
from tests.builders import BEDLAM
from tests.server.evening import Evening, code_of

SHORT = BEDLAM.replace(timer={"seconds": 20}, rules={"turn_limit": 5})
SEATS = 3
NAMES = st.sampled_from(["Ann", "Bob", "Cat"])  # so few that namesakes are common


def anyone(group):
    return st.runner().flatmap(lambda machine: st.sampled_from(getattr(machine, group)))


@attrs.define(eq=False)
class Visitor:
    """One token, and its latest page."""

    guest: object
    claims: "Visitor | None" = None
    name: str | None = None  # once they have been shown a seat
    seated_at: int | None = None  # this and went_at count the machine's steps
    went_at: int | None = None
    left_at: float | None = None
    has_a_yes: bool = False


class RoomsMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.evening = Evening(SHORT, pause=5, patience=1, grace=2)
        self.visitors = []  # all whose tokens should work
        self.dead_sockets = []  # pages that were replaced, and have yet to time out
        self.steps = {}  # by game, all the steps that have been seen
        self.holders = {}  # by seat, those who may see its hand in this turn
        self.turn, self.clock = None, 0

    def teardown(self):
        self.evening.close()

    @property
    def here(self):
        return [it for it in self.visitors if it.left_at is None]

    @property
    def seated_here(self):
        return [it for it in self.here if it.name]

    @property
    def owners(self):
        return [it for it in self.visitors if it.name and not it.claims]

    @property
    def absent_owners(self):
        return [it for it in self.owners if self.seconds_away(it) is not None]

    def pages_of(self, owner):
        return [owner, *(it for it in self.visitors if it.claims is owner and it.name)]

    def seconds_away(self, owner):
        times = [it.left_at for it in self.pages_of(owner)]
        return None if None in times else self.evening.now - max(times)

    def is_vacant(self, owner):
        return (self.seconds_away(owner) or 0) >= SECONDS_UNTIL_VACANT

    def knew(self, judge, owner):
        return judge.seated_at <= max(it.went_at for it in self.pages_of(owner))

    @initialize(is_playing=st.booleans(), bob_is=st.sampled_from(["here", "away", "claimed"]))
    def open_a_room(self, is_playing, bob_is):
        ann, bob = self.visitors = [*map(Visitor, self.evening.party("Ann", "Bob", players=SEATS))]
        self.room = ann.guest.room
        self.check_what_everyone_is_shown()
        if is_playing:
            self.play(ann, 1)
            self.check_what_everyone_is_shown()
        if bob_is != "here":
            self.drop(bob)
            self.wait(3)
        if bob_is == "claimed":
            self.claim(bob, says_yes=True)

    @rule(name=NAMES)
    def join(self, name):
        try:
            self.visitors.append(Visitor(self.evening.connect(name=name, room=self.room)))
        except RefusedError:
            waiting = [it for it in self.here if not it.name and not it.claims]
            assert len([it for it in self.owners if not self.is_vacant(it)] + waiting) >= SEATS

    @precondition(lambda self: self.absent_owners)
    @rule(owner=anyone("absent_owners"), says_yes=st.none() | st.booleans())
    def claim(self, owner, says_yes):
        if owner.name not in [it["name"] for it in self.evening.door(self.room)["claims"]]:
            return
        claimant = Visitor(self.evening.connect(claim=owner.name, room=self.room), claims=owner)
        self.visitors.append(claimant)
        self.check_what_everyone_is_shown()
        for judge in self.seated_here if says_yes is not None and not claimant.name else ():
            for question in judge.guest.look()["questions"]:
                if seating.digest_of(claimant.guest.token).startswith(question["claim"]):
                    assert self.knew(judge, owner)
                    claimant.has_a_yes = says_yes
                    self.send(judge, claim=question["claim"], agree=says_yes)
                    return

    @precondition(lambda self: self.here)
    @rule(visitor=anyone("here"))
    def drop(self, visitor):
        visitor.guest.drop()
        visitor.left_at, visitor.went_at = self.evening.now, self.clock

    @precondition(lambda self: self.visitors)
    @rule(visitor=anyone("visitors"))
    def come_back(self, visitor):
        if visitor in self.here:
            self.dead_sockets.append(visitor.guest)
        visitor.guest, visitor.left_at = visitor.guest.come_back(), None
        if visitor.name:
            assert visitor.guest.look()["seat"] is not None

    @precondition(lambda self: self.dead_sockets)
    @rule()
    def time_out(self):
        self.dead_sockets.pop(0).drop()

    @precondition(lambda self: self.here)
    @rule(visitor=anyone("here"))
    def leave(self, visitor):
        if visitor.claims and visitor.name:
            visitor.claims.went_at = self.clock
        self.visitors.remove(visitor)
        visitor.guest.send(leave=True)

    @precondition(lambda self: self.seated_here and self.absent_owners)
    @rule(remover=anyone("seated_here"), owner=anyone("absent_owners"))
    def remove(self, remover, owner):
        is_allowed = self.is_vacant(owner) or self.knew(remover, owner)
        if code_of(remover.guest.send(remove=owner.name)) is None:
            assert is_allowed
            assert not self.saved().is_playing
            self.visitors.remove(owner)

    @rule()
    def restart(self):
        before = self.saved().state
        self.evening.restart()
        for visitor in self.visitors:
            visitor.went_at = self.clock if visitor.left_at is None else visitor.went_at
            visitor.left_at = self.evening.now
        self.dead_sockets = []
        assert self.saved().state == before

    @rule(seconds=st.sampled_from([3, 25, SECONDS_UNTIL_VACANT + 1]))
    def wait(self, seconds):
        self.evening.wait(seconds)

    @precondition(lambda self: self.seated_here)
    @rule(visitor=anyone("seated_here"), count=st.integers(1, 2))
    def play(self, visitor, count):
        guest = visitor.guest
        if not self.saved().is_playing:
            self.send(visitor, again=True)
            self.send(visitor, start=True)
        elif guest.look()["view"]["phase"] == "swapping":
            steps_before = len(self.record().steps)
            assert code_of(guest.play(trade=guest.hand[:count])) is None
            assert len(self.record().steps) > steps_before

    @precondition(lambda self: self.seated_here)
    @rule(visitor=anyone("seated_here"))
    def be_done_swapping(self, visitor):
        seen = visitor.guest.look()
        if self.saved().is_playing and seen["view"]["phase"] == "swapping":
            self.send(visitor, done=True, game=seen["game"], turn=seen["view"]["turn"])

    def send(self, visitor, **message):
        """Leave the update that follows for the invariant to read."""
        requests.obey(visitor.guest.page, message, self.evening.now)

    def saved(self):
        return self.evening.rooms.find(self.room, self.evening.now).saved

    def record(self):
        return self.evening.store.record(self.room, self.saved().game)

    def check_what_everyone_is_shown(self):
        self.clock += 1
        stored = self.evening.store.load(self.room, self.evening.options)
        ended = [it for it in self.visitors if not stored.knows(seating.digest_of(it.guest.token))]
        updates = {it: it.guest.look() for it in self.here if it not in ended}
        newly_seated = [
            it for it, seen in updates.items() if not (it.name or seen["awaiting_seat"])
        ]
        self.check_that_no_owner_is_evicted(ended, newly_seated, stored)
        for visitor in newly_seated:
            self.check_a_new_holder(visitor)
        for visitor in ended:
            self.visitors.remove(visitor)
            visitor.guest.drop()
        for visitor in newly_seated:
            seat = stored.seat_of(seating.digest_of(visitor.guest.token))
            visitor.name, visitor.seated_at = stored.people[seat].name, self.clock
        self.check_that_no_hand_leaks(updates, stored)
        for seen in updates.values() if newly_seated else ():
            assert seen["notices"], "a new holder is not in the news"

    def check_that_no_owner_is_evicted(self, ended, newly_seated, stored):
        evicted = [it for it in ended if it in self.owners]
        assert len(evicted) <= sum(not it.claims for it in newly_seated), "an owner's token ended"
        for owner in evicted:
            assert self.is_vacant(owner), "an owner's token ended"
            assert len(self.owners) - len(evicted) + len(newly_seated) >= SEATS

    def check_a_new_holder(self, visitor):
        if owner := visitor.claims:
            judges = [it for it in self.seated_here if self.knew(it, owner)]
            is_fair = visitor.has_a_yes or (self.is_vacant(owner) and not judges)
            assert is_fair, "a claim was granted without a yes"

    def check_that_no_hand_leaks(self, updates, stored):
        turn = (stored.game, stored.state.turn) if stored.is_playing else None
        if turn != self.turn:  # nobody has asked for anything since it started
            self.turn, self.holders = turn, {it: it.name for it in self.visitors}
        for visitor, seen in updates.items():
            if "view" in seen and seen["view"]["phase"] == "swapping":
                shown = [seat for seat, hand in enumerate(seen["view"]["hands"]) if hand]
                names = [seen["names"][seat] for seat in shown]
                assert names == [self.holders.get(visitor)] * bool(shown), "a hand leaked"
                assert bool(shown) == bool(visitor.name)

    @invariant()
    def seats_and_hands_go_only_to_those_who_may_have_them(self):
        self.check_what_everyone_is_shown()
        stored = self.evening.store.load(self.room, self.evening.options)
        names = sorted(person.name for person in stored.people if person.digest)
        assert names == sorted(it.name for it in self.owners), "joining took somebody's seat"

    @invariant()
    def no_step_is_lost(self):
        if (record := self.record()) is None:
            return
        known = self.steps.get(self.saved().game, ())
        assert record.steps[: len(known)] == known
        if len(record.steps) > len(known):
            *_, (end, _) = replay(record)
            assert end == self.saved().state
        self.steps[self.saved().game] = record.steps

    @invariant()
    def a_link_has_one_room(self):
        rooms = {it.guest.page.room for it in self.here if not it.guest.page.closed}
        assert rooms == {it for it in self.evening.rooms.open.values() if it.pages}
        assert len(rooms) <= 1


TestRooms = pytest.mark.slow(RoomsMachine.TestCase)
TestRooms.settings = settings(max_examples=60, stateful_step_count=40)


def join_by_name(real):
    def join(saved, presence, name, digest):
        for seat in presence.away:
            if saved.people[seat].name == name and not saved.is_playing:
                return saved.with_person(
                    seat, attrs.evolve(saved.people[seat], second_digest=digest)
                )
        return real(saved, presence, name, digest)

    return join


def leave_as_the_owner(real):
    def leave(saved, digest):
        seat = saved.seat_of(digest)
        return real(saved, digest if seat is None else saved.people[seat].digest)

    return leave


def seat_at_once(real):
    return lambda self, saved, now, starts_turn: real(self, saved, now, starts_turn=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("home", "name", "plant", "message"),
    [
        (seating, "join", join_by_name, "joining took somebody's seat|not in the news"),
        (seating, "leave", leave_as_the_owner, "an owner's token ended"),
        (seating, "may_be_granted", lambda _: lambda *_: True, "granted without a yes"),
        (seating, "vacant_seats", lambda _: lambda it: [*it.away], "token ended|without a yes"),
        (room.Room, "_up_to_date", seat_at_once, "a hand leaked"),
        (room, "news_of_seats", lambda _: lambda *_: [], "not in the news"),
    ],
    ids=["namesake", "claimant leaves", "no yes", "no wait", "mid-turn", "no news"],
)
def test_it_fails_when_a_fault_is_planted(monkeypatch, home, name, plant, message):
    monkeypatch.setattr(home, name, plant(getattr(home, name)))
    search = settings(max_examples=500, phases=[Phase.generate], report_multiple_bugs=False)
    with pytest.raises(AssertionError, match=message):
        run_state_machine_as_test(RoomsMachine, settings=search)
