"""``Knowledge``: a ledger as a frozen value, with the view that it belongs to."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import NoReturn, Self, final

import attrs

from bedlam_rules.base import bad_setup, check_seed, check_type
from bedlam_rules.core import State
from bedlam_rules.hosting.actions import Action
from bedlam_rules.hosting.events import Event
from bedlam_rules.hosting.knowledge.dealing import deal_like
from bedlam_rules.hosting.knowledge.following import follow, ledger_of
from bedlam_rules.hosting.knowledge.saving import as_ledger, as_saved, certain_cards, load_knowledge
from bedlam_rules.hosting.saves.knowledge_form import KNOWLEDGE, SavedKnowledge
from bedlam_rules.hosting.views import VIEW_HINT, View


@final
@attrs.frozen(init=False, repr=False, slots=False)
class Knowledge:
    """What one seat, or a spectator, can tell about every hand by counting cards.

    Start with ``Knowledge.of(view)``, and call ``after`` with each new view. It is a frozen value,
    and as secret as the view.

    >>> from bedlam_rules import deal, load_theme
    >>> from bedlam_rules.hosting import view
    >>> state = deal(load_theme("bedlam"), 2, seed=7)
    >>> Knowledge.of(view(state, 0)).certain == state.hands  # the other player has the rest
    True
    """

    _facts: SavedKnowledge

    def __init__(self, *_args: NoReturn, **_kwargs: NoReturn) -> None:
        raise TypeError("make a Knowledge with Knowledge.of(view)")

    def __repr__(self) -> str:
        return f"<Knowledge from {self._facts.view!r}>"

    def __getstate__(self) -> dict[str, object]:
        return {"_facts": self._facts}  # without the cached properties

    @classmethod
    def of(cls, view: View) -> Self:
        """Give what a view shows, with no memory of what came before it."""
        return cls._made(as_saved(ledger_of(check_type(view, View, VIEW_HINT)), view))

    def after(self, view: View, events: Iterable[Event], *, action: Action | None = None) -> Self:
        """Give the knowledge at a later ``view``. ``events`` must be all those since the last one.

        ``action`` is what this seat did since then, if anything. Passing it tells a little more.
        """
        before = self._facts.view
        check_type(view, View, VIEW_HINT)
        if (view.seat, view.players, view.theme) != (before.seat, before.players, before.theme):
            message = "the view is of another seat or game; start again with Knowledge.of(view)"
            raise bad_setup("view", message)
        if action is not None and not isinstance(action, Action):
            raise TypeError(f"expected an action or None, not a {type(action).__name__}")
        ledger = follow(as_ledger(self._facts), before, _listed(events), action, view)
        return self._made(as_saved(ledger, view))

    @cached_property
    def certain(self) -> tuple[tuple[str, ...], ...]:
        """By seat, the cards that it surely holds, in the theme's order. It is never wrong."""
        return certain_cards(self._facts)

    @cached_property
    def expected(self) -> tuple[Mapping[str, float], ...]:
        """By seat, how many of each card it holds on average, if players tend to keep matches."""
        cards = self._facts.view.theme.cards
        rows = (dict(zip(cards, row, strict=True)) for row in self._facts.expected)
        return tuple(map(MappingProxyType, rows))

    def sample(self, *, seed: int) -> State:
        """Guess a full state that fits the view and has every certain card.

        The other cards tend to go where they are expected.
        """
        return deal_like(self._facts, f"knowledge:{check_seed(seed)}")

    def to_data(self) -> dict[str, object]:
        """Give data that is ready for ``json.dumps``."""
        return KNOWLEDGE.write(self._facts)

    @classmethod
    def from_data(cls, data: object) -> Self:
        """Load what ``to_data`` gave, or raise ``SaveError``."""
        return cls._made(load_knowledge(data))

    @classmethod
    def _made(cls, facts: SavedKnowledge) -> Self:
        knowledge = object.__new__(cls)
        knowledge.__attrs_init__(facts)
        return knowledge


def _listed(events: Iterable[Event]) -> list[Event]:
    if isinstance(events, str) or not isinstance(events, Iterable):
        raise TypeError(f"expected a list of events, not a {type(events).__name__}")
    listed = list(events)
    for event in listed:
        if not isinstance(event, Event):
            raise TypeError(f"expected a list of events, but one is a {type(event).__name__}")
    return listed
