"""Pages coming into a room, and going. ``seating`` decides who may have which seat."""

from contextlib import suppress

from bedlam_rules.server import seating
from bedlam_rules.server.options import MOST_WATCHERS
from bedlam_rules.server.pages import Page
from bedlam_rules.server.refusals import RefusedError
from bedlam_rules.server.room import Room


def join(room: Room, name: str, token: str, now: float) -> Page:
    """Seat a newcomer. Joining again with the same token only brings them back."""
    room.tick(now)
    if seating.seat_of_token(room.saved, token) is None:
        room.commit(seating.join(room.saved, room.away(now), name, token), now)
    return enter(room, token, now)


def claim(room: Room, name: str, token: str, now: float) -> Page:
    """Give a person who is away their seat, under a new token."""
    room.tick(now)
    if seating.seat_of_token(room.saved, token) is None:
        room.commit(seating.claim(room.saved, room.away(now), room.options.grace, name, token), now)
    return enter(room, token, now)


def enter(room: Room, token: str, now: float) -> Page:
    """Connect a person's page, in place of any other of theirs."""
    room.tick(now)
    seat = seating.seat_of_token(room.saved, token)
    if seat is None:
        raise RefusedError("unknown_token")
    person = room.saved.people[seat]
    if (back := seating.come_back(room.saved, seat, token)).people != room.saved.people:
        room.commit(back, now)
    for old in room.pages:
        if old.person == person.digest:
            room.pages.close(old, "replaced", now)
    page = Page(room, person.digest, stood_in=person.missed_play and room.saved.is_playing)
    room.pages.add(page)
    room.tick(now)
    room.pages.tell()
    return page


def watch(room: Room, now: float) -> Page:
    """Connect a page that has no seat."""
    if sum(it.person is None for it in room.pages) >= MOST_WATCHERS:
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
    if page.person:
        with suppress(RefusedError):
            room.commit(room.saved, now)
        room.tick(now)
        room.pages.tell()


def leave(page: Page, now: float) -> None:
    """Give up a seat for good."""
    room = page.room
    room.commit(seating.leave(room.saved, room.check_seated(page)), now)
    room.pages.close(page, "left", now)
    room.tick(now)
    room.pages.tell()
