"""All that a room needs in order to go on, and its form as JSON."""

from collections.abc import Mapping, Sequence
from typing import Any

import attrs
import msgspec

from bedlam_rules import State, Theme
from bedlam_rules.hosting import from_data, to_data
from bedlam_rules.playing import Session
from bedlam_rules.server.names import bot_name
from bedlam_rules.server.notes import Notes, SeatNotes

FORMAT = 3  # a room that names no format is of release 1.1.0


@attrs.frozen
class Person:
    """Someone with a seat. Of a token, only the digest is kept."""

    name: str
    digest: str  # of the token that they joined with; "" once they have left for good
    number: int = 0  # of their last action that was taken
    second_digest: str = ""  # of the token with which the seat was claimed in another browser
    left_at: float | None = None  # when their page went, if it had at the last save
    missed_play: bool = False  # whether a bot has acted for them since
    result_seat: int | None = None  # their seat in the finished game, while they look at it


@attrs.frozen
class Result:
    """Who sat where in a finished game. People may come and go afterwards."""

    names: Sequence[str]
    people: int
    ended_at: float


@attrs.frozen
class Saved:
    """A room. People hold the first seats, and bots the rest."""

    theme: Theme
    players: int  # this, the level and the bot are the lobby's settings
    level: str
    bot: str
    people: tuple[Person, ...] = ()
    game: int = 0  # counts from 1
    state: State | None = None
    seconds_left: float | None = None
    session: Mapping[str, Any] | None = None  # from Session.to_data, once the game has run
    bots: frozenset[int] = frozenset()  # the seats that bots play in that session
    notes: Notes = ()
    result: Result | None = None
    is_recorded: bool = False  # whether the store has this game's first state
    used: float | None = None  # when it was last written

    @property
    def is_playing(self) -> bool:
        return self.state is not None and not self.state.winners

    @property
    def names(self) -> list[str]:
        """By seat, in the game being played or the next one."""
        bots = [bot_name(self.theme, seat) for seat in range(len(self.people), self.players)]
        return [person.name for person in self.people] + bots

    def with_person(self, seat: int, person: Person) -> "Saved":
        """Put a person in a seat: somebody's, or the first of the bots'."""
        return attrs.evolve(self, people=(*self.people[:seat], person, *self.people[seat + 1 :]))

    def finished(self, now: float) -> "Saved":
        """Fix the result of a game that has just ended, and free the seats of those who left."""
        people = [attrs.evolve(it, result_seat=seat) for seat, it in enumerate(self.people)]
        return attrs.evolve(
            self,
            result=Result(self.names, len(people), now),
            people=tuple(it for it in people if it.digest),
            session=None,
            bots=frozenset(),
        )


def saved_to_json(saved: Saved) -> str:
    """A session holds its state, and a state its theme, so only the outermost is written."""
    data: dict[str, object] = {
        "format": FORMAT,
        "players": saved.players,
        "level": saved.level,
        "bot": saved.bot,
        "people": saved.people,
        "game": saved.game,
        "seconds_left": saved.seconds_left,
        "bots": sorted(saved.bots),
        "notes": saved.notes,
        "result": saved.result,
        "is_recorded": saved.is_recorded,
    }
    if saved.session:
        data["session"] = saved.session
    elif saved.state:
        data["state"] = to_data(saved.state)
    else:
        data["theme"] = saved.theme.to_data()
    return msgspec.json.encode(data).decode()


def saved_from_data(data: Mapping[str, Any], used: float, usual_bot: str) -> Saved:
    """Read a room of this release or of 1.1.0, which lacks the fields that have a default here."""
    if data.get("format", FORMAT) > FORMAT:
        raise ValueError("the room needs a newer release of bedlam-rules")
    state = None
    if data.get("session"):
        state = Session.from_data(data["session"]).state
    elif data.get("state"):
        state = from_data(data["state"], State)
    notes = tuple(SeatNotes(**it) for it in data.get("notes", ()))
    saved = Saved(
        theme=state.theme if state else Theme.from_data(data["theme"]),
        players=data["players"],
        level=data["level"],
        bot=data.get("bot", usual_bot),
        people=tuple(Person(**it) for it in data["people"]),
        game=data["game"],
        state=state,
        seconds_left=data["seconds_left"],
        session=data.get("session"),
        bots=frozenset(data.get("bots", ())),
        notes=notes or (SeatNotes(),) * (state.players if state else 0),
        result=Result(**data["result"]) if data.get("result") else None,
        is_recorded=data.get("is_recorded", False),
        used=used,
    )
    if state and state.winners and not saved.result:
        return saved.finished(used)
    return saved
