"""All that a room needs in order to go on, and its form as JSON."""

import json
import unicodedata
from collections.abc import Container, Iterable, Sequence
from itertools import chain, count
from typing import Any, NamedTuple

import attrs
import msgspec

from bedlam_rules import State, Theme
from bedlam_rules.hosting import (
    Accept,
    Action,
    BonusChosen,
    Called,
    Swapped,
    TurnStarted,
    from_data,
    loads,
    step,
    to_data,
    view,
)
from bedlam_rules.playing import Step
from bedlam_rules.playing.saves import check_possible, read_session
from bedlam_rules.server.limits import LONGEST_NAME, USUAL_BOT, Options
from bedlam_rules.theme.keys import NEWEST_FORMAT

_JOINERS = "\u200c\u200d"  # which Persian and emoji are spelt with
_FLAG_TAGS = range(0xE0020, 0xE0080)  # which the flags of Wales and Scotland are spelt with
_UNSAFE = {"Cc", "Cf", "Cs", "Zl", "Zp"}  # controls, overrides of direction and line breaks


_ID = "id:"  # which no token's digest starts with


def digest_of_id(player_id: str | int) -> str:
    """A user of the parent app has no token. Their id stands where its digest would."""
    return _ID + json.dumps(player_id)


def id_in(digest: str) -> str | int | None:
    """Give the id that a digest was made from, if it was not made from a token."""
    return json.loads(digest.removeprefix(_ID)) if digest.startswith(_ID) else None


def clean_name(typed: str) -> str:
    """Give what can safely be shown of a typed name."""
    return "".join(filter(_is_safe, typed)).strip()[:LONGEST_NAME].strip().strip(_JOINERS)


def name_for(name: str, theme: Theme, others: Iterable[str], seat: int) -> str:
    """Give a newcomer's name. One that another person or a bot could have is numbered."""
    if not _as_read(name):
        name = theme.phrase("seat", seat=seat)
    bots = [bot_name(theme, at) for at in range(theme.players.max + 1)]
    taken = {_as_read(other) for other in (*others, *bots)}
    numbered = (f"{name} ({number})" for number in count(2))
    return next(option for option in chain([name], numbered) if _as_read(option) not in taken)


def bot_name(theme: Theme, seat: int) -> str:
    """The name of a seat that no person has had."""
    return theme.phrase("bot", seat=seat)


def _is_safe(character: str) -> bool:
    if character in _JOINERS or ord(character) in _FLAG_TAGS:
        return True
    return unicodedata.category(character) not in _UNSAFE


def _as_read(name: str) -> str:
    """What is left of a name without the differences that a reader would miss."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(
        character for character in plain if character.isprintable() and not character.isspace()
    )


@attrs.frozen
class SeatNotes:
    """One seat's swaps in this game, and the cards of its last in this turn, which are secret."""

    swaps: int = 0
    gave: Sequence[str] = ()
    received: Sequence[str] = ()
    called_at: int = 0  # larger for a later call
    chose_late: bool = False  # whether the time for its bonus ran out in this turn


Notes = tuple[SeatNotes, ...]


def notes_after(
    notes: Notes, before: State, steps: Iterable[Step], waited_for: Container[int]
) -> Notes:
    """Bring the notes up to date. A bonus chosen for a seat in ``waited_for`` was chosen late."""
    seats = list(notes)
    for taken in steps:
        match taken.events[0]:
            case Called(seat):
                latest = max(seat_notes.called_at for seat_notes in seats)
                seats[seat] = attrs.evolve(seats[seat], called_at=latest + 1)
            case Swapped(caller, taker):
                call = view(before, caller).own_call
                assert call is not None  # a room makes no swaps but by calls
                assert isinstance(taken.action, Accept)
                seats[caller] = _after_swap(seats[caller], call.cards, taken.action.cards)
                seats[taker] = _after_swap(seats[taker], taken.action.cards, call.cards)
            case BonusChosen(seat) if seat in waited_for:
                seats[seat] = attrs.evolve(seats[seat], chose_late=True)
            case TurnStarted():
                seats = [SeatNotes(seat_notes.swaps) for seat_notes in seats]
        before = taken.state
    return tuple(seats)


def _after_swap(notes: SeatNotes, gave: tuple[str, ...], received: tuple[str, ...]) -> SeatNotes:
    return SeatNotes(notes.swaps + 1, gave, received)


@attrs.frozen
class Person:
    """The owner of a seat. Of a token, only the digest is kept.

    A room counts each time that somebody gets a seat, so an ``arrival`` says who came before whom.
    """

    name: str
    digest: str  # of the token that they joined with; "" once they have left for good
    number: int = 0  # of their last action that was taken
    second_digest: str = ""  # of the token with which the seat was claimed in another browser
    left_at: float | None = None  # when their page went, if it had at the last save
    missed_play: bool = False  # whether a bot has acted for them since
    result_seat: int | None = None  # their seat in the finished game, while they look at it
    arrival: int = 0
    second_arrival: int = 0  # that of the claim
    last_arrival_seen: int = 0  # whoever came later is a stranger to them
    was_claimed: bool = False  # since the first token was last used

    @property
    def digests(self) -> set[str]:
        """Of each token that speaks for the seat."""
        return {self.digest, self.second_digest} - {""}


@attrs.frozen
class Newcomer:
    """Someone who has asked for a seat, and watches until they can have it."""

    name: str
    digest: str
    claims: str = ""  # the digest of the person who they say they are, if any
    is_agreed: bool = False

    @property
    def claim_id(self) -> str:
        """Tells this claim from a later one, so that a yes is never taken for another's."""
        return self.digest[:12]


@attrs.frozen
class Result:
    """Who sat where in a finished game. People may come and go afterwards."""

    names: Sequence[str]
    people: int
    ended_at: float
    ids: tuple[str | int | None, ...] = ()  # of those who had their seats from the deal


class Trade(NamedTuple):
    """A person's call, acceptance or withdrawal. It changes little, so it is written by itself."""

    seat: int
    action: str  # as JSON
    number: int  # the person's own for it
    seconds_left: float


@attrs.frozen(kw_only=True)
class _Facts:
    """The part of a room that is plain data. What an older database lacks has its default."""

    players: int  # this, the level and the bot are the lobby's settings
    level: str
    bot: str
    people: tuple[Person, ...] = ()
    game: int = 0  # counts from 1
    seconds_left: float | None = None
    session: dict[str, Any] | None = None  # from Session.to_data, once the game has run
    bots: frozenset[int] = frozenset()  # the seats that bots play in that session
    notes: Notes = ()
    result: Result | None = None
    dealt_to: tuple[str, ...] = ()  # the digests of the people at this game's deal
    trades: tuple[Trade, ...] = ()  # since the ``session``, which lacks them
    journaled: int = 0  # how many of this game's trades were written by themselves
    is_recorded: bool = False  # whether the store has this game's first state
    turns_by_people: tuple[int, ...] | None = None  # by seat, in this game, if they are known
    newcomers: tuple[Newcomer, ...] = ()
    arrivals: int = 0
    turned_away: tuple[tuple[str, str], ...] = ()  # the digests of some ended tokens, and why


@attrs.frozen(kw_only=True)
class SavedRoom(_Facts):
    """A room. People hold the first seats, and bots the rest."""

    theme: Theme
    state: State | None = None
    used: float | None = None  # when it was last written

    @property
    def is_playing(self) -> bool:
        return self.state is not None and not self.state.winners

    @property
    def names(self) -> list[str]:
        """By seat, in the game being played or the next one."""
        first = len(self.people) or 1  # a bot has its seat's number, unless that would be 0
        bots = [bot_name(self.theme, first + at) for at in range(self.players - len(self.people))]
        return [person.name for person in self.people] + bots

    def seat_of(self, digest: str | None) -> int | None:
        """A token alone says which seat a page speaks for."""
        for seat, person in enumerate(self.people):
            if digest and digest in (person.digest, person.second_digest):
                return seat
        return None

    def newcomer(self, digest: str | None) -> Newcomer | None:
        return next((newcomer for newcomer in self.newcomers if newcomer.digest == digest), None)

    def knows(self, digest: str) -> bool:
        """Tell whether a token has a seat, or is waiting for one."""
        return self.seat_of(digest) is not None or self.newcomer(digest) is not None

    def why_unknown(self, digest: str) -> str:
        return dict(self.turned_away).get(digest, "unknown_token")

    def with_person(self, seat: int, person: Person) -> "SavedRoom":
        """Put a person in a seat: somebody's, or the first of the bots'."""
        return attrs.evolve(self, people=(*self.people[:seat], person, *self.people[seat + 1 :]))

    def after_trade(self, trade: Trade, taken: Step, used: float | None) -> "SavedRoom":
        """Take in a trade, and the step that it made."""
        assert self.state is not None
        people = list(self.people)
        people[trade.seat] = attrs.evolve(people[trade.seat], number=trade.number)
        return attrs.evolve(
            self,
            state=taken.state,
            seconds_left=trade.seconds_left,
            people=tuple(people),
            notes=notes_after(self.notes, self.state, [taken], ()),
            trades=(*self.trades, trade),
            journaled=self.journaled + 1,
            used=used,
        )

    def finished(self, now: float) -> "SavedRoom":
        """Fix the result of a game that has just ended, and free the seats of those who left."""
        people = [attrs.evolve(person, result_seat=at) for at, person in enumerate(self.people)]
        kept = zip(self.dealt_to, people, strict=False)
        ids = [id_in(digest) if digest == person.digest else None for digest, person in kept]
        ids += [None] * (self.players - len(ids))
        return attrs.evolve(
            self,
            result=Result(self.names, len(people), now, tuple(ids)),
            people=tuple(person for person in people if person.digest),
            session=None,
            trades=(),
            journaled=0,
            bots=frozenset(),
        )


def saved_to_json(saved: SavedRoom) -> str:
    """A session holds its state, and a state its theme, so only the outermost is written."""
    data = {name: getattr(saved, name) for name in attrs.fields_dict(_Facts)}
    data["format"] = NEWEST_FORMAT
    if saved.state is None:
        data["theme"] = saved.theme.to_data()
    elif saved.session is None:
        data["state"] = to_data(saved.state)
    return msgspec.json.encode(data).decode()


def saved_from_json(text: str, used: float, options: Options) -> SavedRoom:
    """Read a room of any release. The first named no format, and no bot."""
    data = msgspec.json.decode(text, type=dict[str, Any])
    if data.get("format", NEWEST_FORMAT) > NEWEST_FORMAT:
        raise ValueError("the room needs a newer release of bedlam-rules")
    facts = attrs.asdict(msgspec.convert({"bot": options.bot} | data, _Facts), recurse=False)
    if not options.offers(facts["bot"]):
        facts["bot"] = USUAL_BOT
    state = None
    if data.get("session"):
        session = read_session(data["session"])
        check_possible(session)
        state = session.state
        for trade in facts["trades"]:
            state, _ = step(state, trade.seat, loads(trade.action, Action))
    elif data.get("state"):
        state = from_data(data["state"], State)
    if state and not facts["notes"]:
        facts["notes"] = (SeatNotes(),) * state.players
    theme = state.theme if state else Theme.from_data(data["theme"])
    saved = SavedRoom(**facts, theme=theme, state=state, used=used)
    return saved.finished(used) if state and state.winners and not saved.result else saved
