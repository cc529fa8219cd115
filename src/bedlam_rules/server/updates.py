"""What a page is sent: the door of a room, and an update whenever there is news inside."""

from collections.abc import Sequence
from functools import lru_cache

from bedlam_rules.hosting import BonusChosen, Called, Event, Revealed, Won, describe, to_data, view
from bedlam_rules.server import seating
from bedlam_rules.server.lobby import still_reading
from bedlam_rules.server.options import SECONDS_TO_READ_RESULT
from bedlam_rules.server.pages import Page
from bedlam_rules.server.refusals import why
from bedlam_rules.server.room import Room
from bedlam_rules.server.saved import Saved
from bedlam_rules.server.table import table, waiting_for

LINES_KEPT = 4096
_describe = lru_cache(LINES_KEPT)(describe)  # every page of a room is told the same news


def door(room: Room, now: float) -> dict[str, object]:
    """What someone who has the link sees before they go in."""
    saved, away = room.saved, room.away(now)
    claimable = [
        saved.people[it] for it in seating.claimable_seats(saved, away, room.options.grace)
    ]
    is_full = seating.free_seat(saved, away) is None
    return {
        "people": [it.name for it in saved.people if it.digest],
        "claims": [
            {"name": it.name, "label": saved.theme.phrase("button_claim", who=it.name)}
            for it in claimable
        ],
        "full": why(saved.theme, "full") if is_full else None,
    }


def update(page: Page, now: float) -> dict[str, object]:
    """Give a page the room as it now stands, and take its news as told."""
    room, saved = page.room, page.room.saved
    seat = room.seat_of(page)
    person = None if seat is None else saved.people[seat]
    names, people, away = saved.names, len(saved.people), sorted(room.away(now))
    shows_result = _shows_result(room, seat)
    if saved.result and shows_result:
        names, people = list(saved.result.names), saved.result.people
        seat = person.result_seat if person else None
        away = sorted(set(range(people)) - {it.result_seat for it in room.present()})
    shows_game = saved.is_playing or shows_result
    events = list(page.events) if shows_game else []
    message: dict[str, object] = {
        "seat": seat,
        "names": names,
        "people": people,
        "away": away,
        "game": saved.game,
        "number": person.number if person else 0,
        "events": [to_data(event) for event in events],
        "news": _news(saved, events, names),
        "refused": page.refused and {"code": page.refused, "why": why(saved.theme, page.refused)},
        "stood_in": page.stood_in,
        "clock": clock(now),
        "record": _last_recorded_game(saved),
    }
    page.events.clear()
    page.refused, page.stood_in, page.has_news = None, False, False
    if shows_game:
        return message | _game(room, page, seat, names, now)
    return message | {"lobby": _lobby(room, now)}


def clock(now: float) -> int:
    """The host's time in milliseconds, by which a page dates its taps."""
    return round(1000 * now)


def _shows_result(room: Room, seat: int | None) -> bool:
    """A person looks at the result until they go to the lobby; a watcher, until everyone has."""
    if room.saved.result is None:
        return False
    if seat is not None:
        return room.saved.people[seat].result_seat is not None
    return any(it.result_seat is not None for it in room.present())


def _last_recorded_game(saved: Saved) -> int | None:
    return saved.game if saved.result and saved.is_recorded else None


def _news(saved: Saved, events: Sequence[Event], names: Sequence[str]) -> list[str]:
    lines = []
    for event in events:
        if isinstance(event, Called | Revealed):
            continue
        if isinstance(event, BonusChosen) and saved.notes[event.seat].chose_late:
            lines.append(saved.theme.phrase("bonus_timed_out", who=names[event.seat]))
        else:
            lines.append(_describe(event, saved.theme, names=tuple(names)))
    return lines


def _game(
    room: Room, page: Page, seat: int | None, names: Sequence[str], now: float
) -> dict[str, object]:
    saved = room.saved
    assert saved.state is not None
    late_choosers = [at for at, notes in enumerate(saved.notes) if notes.chose_late]
    message = table(view(saved.state, seat), names, late_choosers)
    is_running = room.is_running and not room.cannot_save
    message |= {"seconds_left": room.seconds_left(now), "running": is_running}
    if seat is not None:
        own = saved.notes[seat]
        message["swapped"] = {"times": own.swaps, "gave": own.gave, "received": own.received}
    if page.person in room.done_swapping:
        message["is_done"] = True
    if page.person in room.ready_for_next_turn:
        others = [it.name for it in room.present() if it.digest not in room.ready_for_next_turn]
        message |= {"is_ready": True, "waiting": waiting_for(saved.theme, others)}
    if saved.result and saved.is_recorded:
        message["swaps"] = [saved.theme.phrase("swaps", count=it.swaps) for it in saved.notes]
    return message


def _lobby(room: Room, now: float) -> dict[str, object]:
    saved, theme = room.saved, room.saved.theme
    lobby: dict[str, object] = {
        "players": saved.players,
        "fewest": seating.fewest_players(saved, room.away(now)),
        "level": saved.level,
        "bot": saved.bot,
    }
    if saved.result and saved.state:
        lobby["result"] = describe(Won(saved.state.winners), theme, names=saved.result.names)
        lobby["waiting"] = waiting_for(theme, [it.name for it in still_reading(room, now)])
        lobby["seconds_left"] = max(saved.result.ended_at + SECONDS_TO_READ_RESULT - now, 0)
    return lobby
