"""Who sits where: joining, claiming, coming back, leaving, and the lobby's settings.

Whoever asks for a seat is first a *newcomer*, and only ``let_in`` seats one. The room calls that
between games and as a turn starts. Every hand has then just been shown, so no secret changes hands.
Only a seat's owner gets it at any other time.

Each function gives the room as it would be afterwards, or raises ``RefusedError``.
"""

from collections.abc import Collection, Iterator, Mapping
from hashlib import sha256

import attrs

from bedlam_rules import RuleError, Theme, deal
from bedlam_rules.base import printable
from bedlam_rules.server.limits import SECONDS_UNTIL_VACANT, RefusedError
from bedlam_rules.server.saved import Newcomer, Person, SavedRoom, clean_name, id_in, name_for

MOST_REMEMBERED = 32  # newcomers who have gone, and tokens that were turned away


@attrs.frozen
class Presence:
    """Who has a page, and who has not."""

    here: Collection[str]  # the digests of the pages' tokens
    away: Mapping[int, float]  # by seat, the seconds for which each of the others has had no page


def digest_of(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


# Asking for a seat


def vacant_seats(presence: Presence) -> list[int]:
    """The seats that have been left for long enough to be taken, the longest left first."""
    vacant = [seat for seat, seconds in presence.away.items() if seconds >= SECONDS_UNTIL_VACANT]
    return sorted(vacant, key=lambda seat: -presence.away[seat])


def free_seats(saved: SavedRoom, presence: Presence) -> list[int]:
    """The seats that newcomers would have, in order: the bots', and then the vacant ones."""
    vacant = vacant_seats(presence)
    if saved.is_playing:  # a user of the parent app keeps theirs to the end
        vacant = [seat for seat in vacant if id_in(saved.people[seat].digest) is None]
    return [*range(len(saved.people), saved.players), *vacant]


def is_full(saved: SavedRoom, presence: Presence) -> bool:
    joining = [newcomer for newcomer in _waiting(saved, presence) if not newcomer.claims]
    return len(free_seats(saved, presence)) <= len(joining)


def join(saved: SavedRoom, presence: Presence, typed_name: str, digest: str) -> SavedRoom:
    """Ask for a free seat. Whatever the name, this claims nobody's."""
    if is_full(saved, presence):
        raise RefusedError("full")
    return _with_newcomer(saved, presence, Newcomer(clean_name(typed_name), digest))


def claimable(saved: SavedRoom, presence: Presence, grace: float) -> list[Person]:
    """Those who have been away for longer than a reload, and whom nobody is claiming to be."""
    wait = grace if saved.is_playing else 0
    away = [saved.people[seat] for seat, seconds in presence.away.items() if seconds >= wait]
    claimed = {newcomer.claims for newcomer in _waiting(saved, presence)}
    by_token = [person for person in away if person.digest and id_in(person.digest) is None]
    return [person for person in by_token if person.digest not in claimed]


def claim(saved: SavedRoom, presence: Presence, grace: float, name: str, digest: str) -> SavedRoom:
    """Ask for the seat of someone who is away, in another browser."""
    for person in claimable(saved, presence, grace):
        if person.name == name:
            saved = _without_claims_on(saved, person)
            return _with_newcomer(saved, presence, Newcomer(name, digest, claims=person.digest))
    raise RefusedError("seat_in_use")


def _waiting(saved: SavedRoom, presence: Presence) -> list[Newcomer]:
    return [newcomer for newcomer in saved.newcomers if newcomer.digest in presence.here]


def _with_newcomer(saved: SavedRoom, presence: Presence, newcomer: Newcomer) -> SavedRoom:
    gone = [other for other in saved.newcomers if other.digest not in presence.here]
    kept = [other for other in saved.newcomers if other not in gone[:-MOST_REMEMBERED]]
    return attrs.evolve(saved, newcomers=(*kept, newcomer))


def _without(saved: SavedRoom, newcomer: Newcomer) -> SavedRoom:
    others = tuple(other for other in saved.newcomers if other != newcomer)
    return attrs.evolve(saved, newcomers=others)


def _turn_away(saved: SavedRoom, digest: str, cause: str) -> SavedRoom:
    """Note why a token has ended, so that its page can be told, now or when it comes back."""
    if newcomer := saved.newcomer(digest):
        saved = _without(saved, newcomer)
    latest = (*saved.turned_away, (digest, cause))[-MOST_REMEMBERED:]
    return attrs.evolve(saved, turned_away=latest)


def _without_claims_on(saved: SavedRoom, person: Person) -> SavedRoom:
    for newcomer in saved.newcomers:
        if newcomer.claims == person.digest:
            saved = _turn_away(saved, newcomer.digest, "seat_in_use")
    return saved


# Agreeing to a claim


def judges_of(saved: SavedRoom, presence: Presence, seat: int) -> dict[str, Person]:
    """Those who are here, and were seated before this seat's person went, by their page's digest.

    Anyone who came later could be the claimant's other browser.
    """
    last_seen = saved.people[seat].last_arrival_seen
    return {
        digest: person
        for person in saved.people
        for digest, arrival in (
            (person.digest, person.arrival),
            (person.second_digest, person.second_arrival),
        )
        if digest in presence.here and arrival <= last_seen
    }


def claims_to_judge(saved: SavedRoom, presence: Presence, judge: str | None) -> list[Newcomer]:
    """The claims that wait for a yes or a no, which this page may give."""
    return [
        newcomer
        for newcomer in _waiting(saved, presence)
        if not newcomer.is_agreed
        and (seat := saved.seat_of(newcomer.claims)) is not None
        and judge in judges_of(saved, presence, seat)
    ]


def answer(saved: SavedRoom, newcomer: Newcomer, *, agrees: bool) -> SavedRoom:
    if not agrees:
        return _turn_away(saved, newcomer.digest, "claim_refused")
    agreed = attrs.evolve(newcomer, is_agreed=True)
    newcomers = tuple(agreed if other == newcomer else other for other in saved.newcomers)
    return attrs.evolve(saved, newcomers=newcomers)


def may_be_granted(saved: SavedRoom, presence: Presence, newcomer: Newcomer, seat: int) -> bool:
    """A claim needs a yes. With nobody here to give one, it needs the seat to be vacant."""
    if newcomer.is_agreed:
        return True
    return not judges_of(saved, presence, seat) and seat in vacant_seats(presence)


# Getting a seat


def let_in(saved: SavedRoom, presence: Presence) -> SavedRoom:
    """Seat each newcomer who is here, if they may have a seat by now. Claims come first."""
    for newcomer in sorted(_waiting(saved, presence), key=lambda newcomer: not newcomer.claims):
        if newcomer.claims:
            saved = _let_in_claimant(saved, presence, newcomer)
        else:
            saved = _let_in_joiner(saved, presence, newcomer)
        taken = saved.seat_of(newcomer.digest)
        away = {seat: seconds for seat, seconds in presence.away.items() if seat != taken}
        presence = Presence(presence.here, away)
    return saved


def _let_in_claimant(saved: SavedRoom, presence: Presence, newcomer: Newcomer) -> SavedRoom:
    """The owner's token goes on working, and ends the claim when it is used."""
    seat = saved.seat_of(newcomer.claims)
    if seat is None:
        return _turn_away(saved, newcomer.digest, "seat_in_use")
    if not may_be_granted(saved, presence, newcomer, seat):
        return saved
    arrival = saved.arrivals + 1
    person = attrs.evolve(
        saved.people[seat],
        second_digest=newcomer.digest,
        second_arrival=arrival,
        was_claimed=True,
        missed_play=False,
        number=0,
    )
    return attrs.evolve(_without(saved, newcomer), arrivals=arrival).with_person(seat, person)


def _let_in_joiner(saved: SavedRoom, presence: Presence, newcomer: Newcomer) -> SavedRoom:
    def name_in(seat: int) -> str:
        others = [person.name for at, person in enumerate(saved.people) if at != seat]
        return name_for(newcomer.name, saved.theme, others, seat)

    given_up = [  # by someone of this name, who has perhaps thought better of leaving
        seat
        for seat, person in enumerate(saved.people)
        if not person.digest and person.name == name_in(seat)
    ]
    seat = next(iter([*given_up, *free_seats(saved, presence)]), None)
    if seat is None:
        return _turn_away(saved, newcomer.digest, "full")
    arrival = saved.arrivals + 1
    person = Person(name_in(seat), newcomer.digest, arrival=arrival)
    return attrs.evolve(_without(saved, newcomer), arrivals=arrival).with_person(seat, person)


def is_back_after_a_claim(person: Person, digest: str) -> bool:
    """Tell whether this is the owner's token, and the seat was claimed since it was last used."""
    return digest == person.digest and (person.was_claimed or bool(person.second_digest))


def come_back(saved: SavedRoom, seat: int, digest: str) -> SavedRoom:
    """The owner's token ends any claim, so that nobody can be kept from their own seat."""
    person = attrs.evolve(saved.people[seat], missed_play=False, last_arrival_seen=saved.arrivals)
    if is_back_after_a_claim(person, digest):
        # The claimant may have used up the numbers for actions.
        person = attrs.evolve(person, second_digest="", was_claimed=False, number=0)
    return _without_claims_on(saved, person).with_person(seat, person)


# Going


def leave(saved: SavedRoom, digest: str) -> SavedRoom:
    """Give up what a token has. In a game, a seat keeps its name and its place for a bot."""
    if newcomer := saved.newcomer(digest):
        return _without(saved, newcomer)
    seat = saved.seat_of(digest)
    assert seat is not None
    person = saved.people[seat]
    if digest == person.second_digest:
        return saved.with_person(seat, attrs.evolve(person, second_digest=""))
    if saved.is_playing:
        return saved.with_person(seat, Person(person.name, digest=""))
    return attrs.evolve(saved, people=saved.people[:seat] + saved.people[seat + 1 :])


def removable(saved: SavedRoom, presence: Presence, remover: str | None) -> list[Person]:
    """Those whom a page may remove from the lobby. A stranger must wait until a seat is vacant."""
    if saved.is_playing or saved.seat_of(remover) is None:
        return []
    return [
        saved.people[seat]
        for seat in presence.away
        if seat in vacant_seats(presence) or remover in judges_of(saved, presence, seat)
    ]


def remove(saved: SavedRoom, person: Person) -> SavedRoom:
    """Take someone who is away out of the lobby."""
    for digest in sorted(person.digests):
        saved = _turn_away(saved, digest, "removed")
    return attrs.evolve(saved, people=tuple(other for other in saved.people if other != person))


def news_of_seats(before: SavedRoom, after: SavedRoom) -> Iterator[str]:
    """Tell of every change of holder, however it came about."""
    say = after.theme.phrase
    old = {person.digest: person for person in before.people if person.digest}
    new = {person.digest: person for person in after.people if person.digest}
    for digest, person in old.items():
        if digest not in new:
            yield say("news_left", who=person.name)
    for seat, person in enumerate(after.people):
        if person.digest in old:
            if person.second_digest != old[person.digest].second_digest:
                change = "news_claimed" if person.second_digest else "news_unclaimed"
                yield say(change, who=person.name)
        elif person.digest and after.is_playing and before.names[seat] != person.name:
            yield say("news_took_over", who=person.name, other=before.names[seat])
        elif person.digest:
            yield say("news_joined", who=person.name)


# The lobby's settings


def fewest_players(saved: SavedRoom, presence: Presence) -> int:
    """The fewest seats that would leave nobody without one."""
    return max(len(saved.people) - len(vacant_seats(presence)), saved.theme.players.min)


def configure(
    saved: SavedRoom, presence: Presence, players: int, level: str, bot: str
) -> SavedRoom:
    """Change the settings of the next game. With fewer seats, the vacant ones go."""
    if saved.is_playing:
        raise RefusedError("late")
    check_settings(saved.theme, players, level)
    if players < fewest_players(saved, presence):
        raise RefusedError("bad_settings")
    going = vacant_seats(presence)[: max(len(saved.people) - players, 0)]
    for person in [saved.people[seat] for seat in going]:
        saved = remove(saved, person)
    return attrs.evolve(saved, players=players, level=level, bot=bot)


def check_settings(theme: Theme, players: int, level: str) -> None:
    """Refuse settings with which there could be no game."""
    try:
        deal(theme, players, seed=0, level=level)
    except RuleError as error:
        raise RefusedError("bad_settings", printable(str(error))) from None
