"""What a page may ask for, and doing it. Nothing in a message is trusted until it is read here."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any, TypeVar

import attrs
import msgspec

from bedlam_rules import Phase, RuleError, deal
from bedlam_rules.base import LARGEST_NUMBER, printable
from bedlam_rules.hosting import (
    Accept,
    Action,
    Call,
    SaveError,
    Withdraw,
    from_data,
    view,
)
from bedlam_rules.server import seating
from bedlam_rules.server.limits import (
    MOST_WATCHERS,
    SECONDS_TO_READ_RESULT,
    SECONDS_UNTIL_STALE,
    RefusedError,
)
from bedlam_rules.server.room import Page, Room
from bedlam_rules.server.saved import Person, SavedRoom, SeatNotes

Message = Mapping[str, Any]
_Fields = TypeVar("_Fields", bound=msgspec.Struct)


class Hello(msgspec.Struct):
    """A page's first message."""

    room: str | None = None
    token: str | None = None
    key: str | None = None
    name: str | None = None
    claim: str | None = None
    players: int | None = None
    level: str | None = None
    unless_playing: bool = False


class _Settings(msgspec.Struct):
    players: int
    level: str
    bot: str


class _InTurn(msgspec.Struct):
    """A message that is meant for one turn."""

    game: int
    turn: int


class _Done(_InTurn):
    done: bool


class _Play(_InTurn):
    number: Annotated[int, msgspec.Meta(le=LARGEST_NUMBER)]
    caller: int | None = None
    sent_at: int | None = None


class _Answer(msgspec.Struct):
    claim: str
    agree: bool


def parse(text: str) -> Message:
    """Read a message, which is a JSON object."""
    with suppress(ValueError, RecursionError):  # msgspec would refuse a name with half an emoji
        if isinstance(message := json.loads(text), dict):
            return message
    raise RefusedError("malformed", "a message must be a JSON object")


def read(message: object, kind: type[_Fields]) -> _Fields:
    """Give the fields of a message, if they are there and have the right types."""
    try:
        return msgspec.convert(message, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise RefusedError("malformed", str(error)) from None


def obey(page: Page, message: Message, now: float) -> None:
    """Do what a message asks, or leave word for the page of why not."""
    page.room.tick(now)
    if page.closed:
        return
    try:
        _dispatch(page, message, now)
    except RefusedError as refusal:
        refuse(page, refusal)
    except (SaveError, RuleError) as error:
        refuse(page, RefusedError("malformed", printable(str(error))))


def refuse(page: Page, refusal: RefusedError) -> None:
    """Have the page's next update say that a request was refused."""
    page.refused = refusal
    page.wake()


def _dispatch(page: Page, message: Message, now: float) -> None:
    if "start" in message:
        start(page, now)
    elif "leave" in message:
        leave(page, now)
    elif "again" in message:
        leave_result(page, now)
    elif "settings" in message:
        configure(page, message["settings"], now)
    elif "remove" in message:
        remove(page, message["remove"], now)
    elif "agree" in message:
        answer(page, read(message, _Answer), now)
    elif "next" in message:
        check_in_time(page, read(message, _InTurn))
        be_ready(page, Phase.MOVED, True, now)
    elif "done" in message:
        check_in_time(page, done := read(message, _Done))
        be_ready(page, Phase.SWAPPING, done.done, now)
    elif "trade" in message or "action" in message:
        play(page, message, now)
    else:
        keys = "ready, start, leave, again, settings, remove, agree, next, done, trade or action"
        raise RefusedError("malformed", f"a message needs one of the keys {keys}")


# Coming and going. ``seating`` decides who may have which seat.


def ask_for_seat(room: Room, hello: Hello, digest: str, now: float) -> None:
    """Join or claim. Asking again with the same token changes nothing."""
    room.tick(now)
    saved, presence = room.saved, room.presence(now)
    if not saved.knows(digest):
        if hello.claim is not None:
            saved = seating.claim(saved, presence, room.options.grace, hello.claim, digest)
        elif hello.name is not None:
            saved = seating.join(saved, presence, hello.name, digest)
        else:
            raise RefusedError("malformed", "to sit down, send name, claim or token")
        room.commit(saved, now)


def enter(page: Page, now: float) -> Page:
    """Connect a token's page in place of any other that it has, or take back a silent one."""
    room, digest = page.room, page.digest
    assert digest is not None
    room.tick(now)
    saved = room.saved
    if not saved.knows(digest):
        raise RefusedError(saved.why_unknown(digest))
    if (seat := saved.seat_of(digest)) is not None:
        person = saved.people[seat]
        if (back := seating.come_back(saved, seat, digest)) != saved:
            room.commit(back, now)
        page.stood_in = person.missed_play and saved.is_playing
        if seating.is_back_after_a_claim(person, digest):
            page.notices.append(saved.theme.phrase("seat_was_claimed"))
    for old in room.pages:
        if old.digest == digest and old is not page:
            room.pages.close(old, "replaced", now)
    room.pages.add(page)
    room.tick(now)
    room.pages.tell()
    return page


def answer(page: Page, said: _Answer, now: float) -> None:
    """Say yes or no to a claim."""
    room = page.room
    room.check_seated(page)
    for newcomer in seating.claims_to_judge(room.saved, room.presence(now), page.digest):
        if newcomer.claim_id == said.claim:
            room.commit(seating.answer(room.saved, newcomer, agrees=said.agree), now)
            room.pages.tell()
            return
    raise RefusedError("late")


def leave(page: Page, now: float) -> None:
    """Give up a seat, a claim or the wait for one."""
    room = page.room
    if page.digest is None:
        raise RefusedError("watching")
    room.commit(seating.leave(room.saved, page.digest), now)
    page.closed = "left"  # which is a better cause than that its token has ended
    room.tick(now)
    room.pages.tell()


def watch(room: Room, now: float) -> Page:
    """Connect a page that has no seat."""
    if sum(page.digest is None for page in room.pages) >= MOST_WATCHERS:
        raise RefusedError("too_many_watchers")
    if room.saved.used is None:  # a big screen may open a room before anybody sits down
        room.commit(room.saved, now)
    page = Page(room, None)
    room.pages.add(page)
    return page


def drop(page: Page, now: float) -> None:
    """A page has gone. Its person keeps their seat."""
    room = page.room
    room.tick(now)
    if page not in room.pages:
        return
    room.pages.remove(page, now)
    _note_absence(page, now)


def fall_silent(page: Page, since: float, now: float) -> None:
    """A page has stopped answering. It counts as gone until it speaks again."""
    page.room.tick(now)
    if page.digest and page in page.room.pages:
        page.room.pages.count_as_gone(page, since)
        _note_absence(page, now)


def _note_absence(page: Page, now: float) -> None:
    room = page.room
    if page.digest:
        with suppress(RefusedError):
            room.commit(room.saved, now)
        room.tick(now)
        room.pages.tell()


# Between games


def configure(page: Page, changes: object, now: float) -> None:
    """Change the settings of the next game."""
    room, saved = page.room, page.room.saved
    if not isinstance(changes, dict):
        raise RefusedError("malformed", "settings must be an object")
    new = read(
        {"players": saved.players, "level": saved.level, "bot": saved.bot} | changes, _Settings
    )
    room.check_seated(page)
    if not room.options.offers(new.bot):
        raise RefusedError("bad_settings", "bot must be one of the bots in the look")
    room.commit(seating.configure(saved, room.presence(now), new.players, new.level, new.bot), now)
    room.pages.tell()


def remove(page: Page, name: object, now: float) -> None:
    """Take someone who is away out of the lobby."""
    room = page.room
    room.check_seated(page)
    for person in seating.removable(room.saved, room.presence(now), page.digest):
        if person.name == name:
            room.commit(seating.remove(room.saved, person), now)
            return
    raise RefusedError("late")


def leave_result(page: Page, now: float) -> None:
    """Take one person from the result to the lobby. The others go on reading it."""
    room = page.room
    seat = room.check_seated(page)
    person = attrs.evolve(room.saved.people[seat], result_seat=None)
    room.commit(room.saved.with_person(seat, person), now)
    room.pages.tell()


def still_reading(room: Room, now: float) -> list[Person]:
    """Those for whom the next game waits, as they are here and looking at the result."""
    result = room.saved.result
    if result is None or now >= result.ended_at + SECONDS_TO_READ_RESULT:
        return []
    return [person for person in room.present() if person.result_seat is not None]


def start(page: Page, now: float) -> None:
    """Deal a game, unless one is being played."""
    room, saved = page.room, page.room.saved
    room.check_seated(page)
    if saved.is_playing:
        return
    if still_reading(room, now):
        raise RefusedError("early")
    people = [attrs.evolve(person, result_seat=None, missed_play=False) for person in saved.people]
    lanes = room.draw_lots()  # by lot, so that nobody is favoured
    dealt = attrs.evolve(
        saved,
        people=tuple(people),
        game=saved.game + 1,
        state=deal(
            saved.theme, saved.players, seed=room.new_seed(), level=saved.level, lanes=lanes
        ),
        seconds_left=saved.theme.timer.seconds + room.options.countdown,
        dealt_to=tuple(person.digest for person in people),
        notes=(SeatNotes(),) * saved.players,
        result=None,
        is_recorded=True,
        turns_by_people=(0,) * saved.players,
    )
    room.commit(dealt, now, is_dealt=True)
    for behind in room.pages:
        behind.events.clear()  # the last game may have had other seats
    room.tick(now)
    room.pages.tell()


# In a game


def check_in_time(page: Page, meant: _InTurn) -> None:
    """Refuse what was meant for another turn, or has been taken once already."""
    saved = page.room.saved
    person = saved.people[page.room.check_seated(page)]
    if isinstance(meant, _Play) and meant.number <= person.number:
        raise RefusedError("resent")
    if saved.state is None or (meant.game, meant.turn) != (saved.game, saved.state.turn):
        raise RefusedError("late")


def play(page: Page, message: Message, now: float) -> None:
    """Take a person's action, unless it is out of its time or against the rules."""
    room, move = page.room, read(message, _Play)
    action: Action
    if "trade" in message:
        cards = from_data({"type": "call", "cards": message["trade"]}, Call).cards
        action = trade_for(page, cards, move.caller)
    else:
        action = from_data(message["action"], Action)
    check_in_time(page, move)
    if move.sent_at is not None and move.sent_at < 1000 * (now - SECONDS_UNTIL_STALE):
        raise RefusedError("stale")
    seat = room.check_seated(page)
    room.submit(seat, action, move.number, now)
    room.ready.discard(seat)


def trade_for(page: Page, cards: Sequence[str], caller: int | None) -> Action:
    """What the main button comes to: taking an open call of that size, or else making one.

    The ``caller`` that the player chose comes before the queue.
    """
    seat, saved = page.room.check_seated(page), page.room.saved
    calls = view(saved.state, None).calls if saved.state else ()
    fitting = [at for at in queue_of(saved, calls) if calls[at] == len(cards) and at != seat]
    if not fitting:
        return Call(cards)
    return Accept(caller if caller is not None and caller in fitting else fitting[0], cards)


def queue_of(saved: SavedRoom, calls: Sequence[int | None]) -> list[int]:
    """The seats that have a call: people before bots, and older calls before newer ones."""
    callers = [seat for seat, count in enumerate(calls) if count]
    return sorted(callers, key=lambda seat: (seat in saved.bots, saved.notes[seat].called_at))


def be_ready(page: Page, phase: Phase, is_ready: bool, now: float) -> None:
    """Say whether one has had enough of the swapping or the pause. It ends once everyone has."""
    room, state = page.room, page.room.saved.state
    seat = room.check_seated(page)
    if state is None or state.phase is not phase:
        raise RefusedError("late")
    if is_ready:
        if view(state, seat).own_call:  # or a bot might take it unseen, and change the move
            room.submit(seat, Withdraw(), room.saved.people[seat].number, now)
        room.ready.add(seat)
    else:
        room.ready.discard(seat)
    room.tick(now)
    room.pages.tell()
