"""Who sits where: joining, coming back, leaving, and the lobby's settings.

Each function gives the room as it would be afterwards, or raises ``RefusedError``. ``away`` maps
the seats of the people who have no page to the seconds for which they have had none.
"""

from collections.abc import Mapping
from hashlib import sha256
from hmac import compare_digest

import attrs

from bedlam_rules import RuleError, Theme, deal
from bedlam_rules.playing import BOT_NAMES
from bedlam_rules.server.names import name_for
from bedlam_rules.server.options import SECONDS_UNTIL_VACANT
from bedlam_rules.server.refusals import RefusedError
from bedlam_rules.server.saved import Person, Saved

Away = Mapping[int, float]


def digest_of(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def seat_of_token(saved: Saved, token: str) -> int | None:
    """A token alone says which seat a connection speaks for."""
    digest = digest_of(token)
    for seat, person in enumerate(saved.people):
        if compare_digest(person.digest, digest) or compare_digest(person.second_digest, digest):
            return seat
    return None


def vacant_seats(away: Away) -> list[int]:
    """The seats that have been left for long enough to be taken, the longest left first."""
    vacant = [seat for seat, seconds in away.items() if seconds >= SECONDS_UNTIL_VACANT]
    return sorted(vacant, key=lambda seat: -away[seat])


def free_seat(saved: Saved, away: Away) -> int | None:
    """The seat that a newcomer would have: a bot's if there is one, or else a vacant one."""
    if len(saved.people) < saved.players:
        return len(saved.people)
    return next(iter(vacant_seats(away)), None)


def join(saved: Saved, away: Away, typed_name: str, token: str) -> Saved:
    """Seat a newcomer, even in the middle of a game."""
    seat = free_seat(saved, away)
    if seat is None:
        raise RefusedError("full")
    others = [person.name for at, person in enumerate(saved.people) if at != seat]
    name = name_for(typed_name, saved.theme, others, seat)
    return saved.with_person(seat, Person(name, digest_of(token)))


def claimable_seats(saved: Saved, away: Away, grace: float) -> list[int]:
    """The seats that their owners may claim without a token. A mere reload opens no hand."""
    wait = grace if saved.is_playing else 0
    return [seat for seat, seconds in away.items() if saved.people[seat].digest and seconds >= wait]


def claim(saved: Saved, away: Away, grace: float, name: str, token: str) -> Saved:
    """Give a person their seat in another browser. The token that they joined with still works."""
    for seat in claimable_seats(saved, away, grace):
        if (person := saved.people[seat]).name == name:
            return saved.with_person(seat, attrs.evolve(person, second_digest=digest_of(token)))
    raise RefusedError("seat_in_use")


def come_back(saved: Saved, seat: int, token: str) -> Saved:
    """The first token ends any claim, so that nobody can be kept from their own seat."""
    person = attrs.evolve(saved.people[seat], missed_play=False)
    if person.digest == digest_of(token):
        person = attrs.evolve(person, second_digest="")
    return saved.with_person(seat, person)


def leave(saved: Saved, seat: int) -> Saved:
    """Give up a seat. In a game it keeps its name and its place, and a bot plays it."""
    if saved.is_playing:
        return saved.with_person(seat, Person(saved.people[seat].name, digest=""))
    return attrs.evolve(saved, people=saved.people[:seat] + saved.people[seat + 1 :])


def fewest_players(saved: Saved, away: Away) -> int:
    """The fewest seats that would leave nobody without one."""
    return max(len(saved.people) - len(vacant_seats(away)), saved.theme.players.min)


def configure(saved: Saved, away: Away, players: int, level: str, bot: str) -> Saved:
    """Change the settings of the next game. With fewer seats, the vacant ones go."""
    if saved.is_playing:
        raise RefusedError("late")
    check_settings(saved.theme, players, level, bot)
    if players < fewest_players(saved, away):
        raise RefusedError("bad_settings")
    going = vacant_seats(away)[: max(len(saved.people) - players, 0)]
    people = tuple(person for seat, person in enumerate(saved.people) if seat not in going)
    return attrs.evolve(saved, players=players, level=level, bot=bot, people=people)


def check_settings(theme: Theme, players: int, level: str, bot: str) -> None:
    """Refuse settings with which there could be no game."""
    try:
        deal(theme, players, seed=0, level=level)
    except RuleError:
        raise RefusedError("bad_settings") from None
    if bot not in BOT_NAMES:
        raise RefusedError("bad_settings")
