"""What a person does in a game: an action, the main button, or being ready to go on."""

from collections.abc import Sequence

import attrs

from bedlam_rules import Phase
from bedlam_rules.hosting import HOST, Accept, Action, Call, NextTurn, view
from bedlam_rules.server.pages import Page
from bedlam_rules.server.refusals import RefusedError
from bedlam_rules.server.saved import Person


def check_in_time(page: Page, game: int, turn: int, number: int | None) -> None:
    """Refuse what was meant for another turn, or has been taken once already."""
    saved = page.room.saved
    person = saved.people[page.room.check_seated(page)]
    if number is not None and number <= person.number:
        raise RefusedError("resent")
    if saved.state is None or (game, turn) != (saved.game, saved.state.turn):
        raise RefusedError("late")


def act(page: Page, number: int, action: Action, now: float) -> None:
    """Take a person's action, unless it is against the rules."""
    room = page.room
    seat = room.check_seated(page)
    person = attrs.evolve(room.saved.people[seat], number=number)
    room.submit(seat, action, room.saved.with_person(seat, person), now)
    room.done_swapping.discard(person.digest)


def trade_for(page: Page, cards: Sequence[str], caller: int | None) -> Action:
    """What the main button comes to: taking an open call of that size, or else making one.

    The ``caller`` that the player chose comes first, then people, then the oldest call.
    """
    seat, saved = page.room.check_seated(page), page.room.saved
    calls = view(saved.state, None).calls if saved.state else ()
    fitting = [at for at, count in enumerate(calls) if count == len(cards) and at != seat]
    if not fitting:
        return Call(cards)

    def place_in_queue(at: int) -> tuple[bool, bool, int]:
        return at != caller, at in saved.bots, saved.notes[at].called_at

    return Accept(min(fitting, key=place_in_queue), cards)


def be_done_swapping(page: Page, is_done: bool, now: float) -> None:
    """The swapping ends early, once everyone who is here is content with their hand."""
    room, person = page.room, _person_during(page, Phase.SWAPPING)
    if is_done:
        room.done_swapping.add(person.digest)
    else:
        room.done_swapping.discard(person.digest)
    page.wake()
    if all(it.digest in room.done_swapping for it in room.present()):
        room.run_down_the_timer(now)


def be_ready_for_next_turn(page: Page, now: float) -> None:
    """The pause between turns ends early, once everyone who is here has read enough."""
    room, person = page.room, _person_during(page, Phase.MOVED)
    room.ready_for_next_turn.add(person.digest)
    if all(it.digest in room.ready_for_next_turn for it in room.present()):
        room.submit(HOST, NextTurn(), room.saved, now)
    room.pages.tell()


def _person_during(page: Page, phase: Phase) -> Person:
    """Give the page's person, or refuse a watcher, or a request that has missed its phase."""
    saved = page.room.saved
    person = saved.people[page.room.check_seated(page)]
    if saved.state is None or saved.state.phase is not phase:
        raise RefusedError("late")
    return person
