"""Between games: leaving the result, choosing the settings, and dealing."""

import attrs

from bedlam_rules import deal
from bedlam_rules.server import seating
from bedlam_rules.server.notes import SeatNotes
from bedlam_rules.server.options import SECONDS_TO_READ_RESULT
from bedlam_rules.server.pages import Page
from bedlam_rules.server.refusals import RefusedError
from bedlam_rules.server.room import Room
from bedlam_rules.server.saved import Person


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
    return [it for it in room.present() if it.result_seat is not None]


def configure(page: Page, players: int, level: str, bot: str, now: float) -> None:
    """Change the settings of the next game."""
    room = page.room
    room.check_seated(page)
    room.commit(seating.configure(room.saved, room.away(now), players, level, bot), now)
    room.pages.tell()


def start(page: Page, now: float) -> None:
    """Deal a game, unless one is being played."""
    room, saved = page.room, page.room.saved
    is_in_lobby = saved.people[room.check_seated(page)].result_seat is None
    if saved.is_playing:
        return
    # A client of 1.1.0 knows no lobby after a game, so its start from the result deals at once.
    if is_in_lobby and still_reading(room, now):
        raise RefusedError("early")
    people = [attrs.evolve(it, result_seat=None, missed_play=False) for it in saved.people]
    dealt = attrs.evolve(
        saved,
        people=tuple(people),
        game=saved.game + 1,
        state=deal(saved.theme, saved.players, seed=room.new_seed(), level=saved.level),
        seconds_left=saved.theme.timer.seconds,
        notes=(SeatNotes(),) * saved.players,
        result=None,
        is_recorded=True,
    )
    room.commit(dealt, now, is_dealt=True)
    for behind in room.pages:
        behind.events.clear()  # the last game may have had other seats
    room.tick(now)
    room.pages.tell()
