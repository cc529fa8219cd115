"""The JSON form of ``Knowledge``."""

from operator import attrgetter

import attrs

from bedlam_rules.hosting.saves.game_forms import VIEWS, by_seat
from bedlam_rules.hosting.saves.json_types import Array, Integer, Number, Object, OneOf, Tagged
from bedlam_rules.hosting.views import View
from bedlam_rules.theme import LARGEST_HAND, MOST_EXTRAS, MOST_PICTURES, Whole


@attrs.frozen
class SavedKnowledge:
    """A view, and three tables with a row for each seat and a column for each kind of card."""

    view: View
    fewest: tuple[tuple[int, ...], ...]
    most: tuple[tuple[int, ...], ...]
    expected: tuple[tuple[float, ...], ...]


_MOST_KINDS = MOST_PICTURES + MOST_EXTRAS
_LIMITS = by_seat(Array(Integer(Whole(0, LARGEST_HAND)), _MOST_KINDS))
_KNOWLEDGE = Object(
    SavedKnowledge,
    {
        "view": OneOf(VIEWS),
        "fewest": _LIMITS,
        "most": _LIMITS,
        "expected": by_seat(Array(Number(0, LARGEST_HAND), _MOST_KINDS)),
    },
)
KNOWLEDGE = OneOf(
    {SavedKnowledge: Tagged("knowledge", _KNOWLEDGE, attrgetter("view.theme"), since=3)}
)
