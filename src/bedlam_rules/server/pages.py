"""Who is connected to a room, who is away, and what each page has yet to hear."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from math import inf
from typing import TYPE_CHECKING

import attrs

from bedlam_rules.hosting import Event
from bedlam_rules.server.saved import Person

if TYPE_CHECKING:
    from bedlam_rules.server.room import Room

MOST_EVENTS_KEPT = 100  # for a page that is behind


@attrs.define(eq=False)
class Page:
    """One connection, and what it has yet to hear. It holds no views: it gets only the latest."""

    room: "Room"
    person: str | None  # their digest, which outlasts a change of seats; None for a watcher
    stood_in: bool = False  # whether a bot played for them before this page came
    events: deque[Event] = attrs.Factory(lambda: deque(maxlen=MOST_EVENTS_KEPT))
    refused: str | None = None
    closed: str | None = None  # the cause, once the room has done with it
    has_news: bool = True
    on_news: Callable[[], object] = lambda: None

    def wake(self) -> None:
        self.has_news = True
        self.on_news()


class Pages:
    """The pages of one room. ``left_at`` says, by digest, when each other person's page went."""

    def __init__(self, left_at: dict[str, float]) -> None:
        self.left_at = left_at
        self._pages: list[Page] = []

    def __iter__(self) -> Iterator[Page]:
        return iter(list(self._pages))  # a copy, so that a loop may close them

    def __len__(self) -> int:
        return len(self._pages)

    def add(self, page: Page) -> None:
        self._pages.append(page)
        if page.person:
            self.left_at.pop(page.person, None)

    def remove(self, page: Page, now: float) -> None:
        self._pages.remove(page)
        if page.person:
            self.left_at[page.person] = now

    def close(self, page: Page, cause: str, now: float) -> None:
        """Send a page away, and have it told why."""
        self.remove(page, now)
        page.closed = cause
        page.wake()

    def tell(self, events: Sequence[Event] = ()) -> None:
        """Have every page sent an update."""
        for page in self._pages:
            page.events.extend(events)
            page.wake()

    def present(self, people: Sequence[Person]) -> list[Person]:
        """Those of the people who have a page."""
        connected = {page.person for page in self._pages}
        return [person for person in people if person.digest in connected]

    def away(self, people: Sequence[Person], now: float) -> dict[int, float]:
        """How long each of the others has had no page, by seat: for ever, if they have left."""
        present = self.present(people)
        return {
            seat: now - self.left_at.get(person.digest, now) if person.digest else inf
            for seat, person in enumerate(people)
            if person not in present
        }

    def forget_all_but(self, people: Sequence[Person]) -> None:
        """Stop counting the time for those who no longer have a seat."""
        seated = {person.digest for person in people}
        self.left_at = {digest: at for digest, at in self.left_at.items() if digest in seated}
