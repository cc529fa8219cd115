"""What a simulation found."""

import attrs

from bedlam_rules.core import Level
from bedlam_rules.design.estimates import Estimate
from bedlam_rules.theme import Theme


@attrs.frozen(kw_only=True)
class Report:
    """The figures of a simulation, over the games that finished; ``None`` or empty if none did.

    They leave out the ``stalled`` games, so they flatter a bot that stalls when it is behind.
    ``lengths`` gives the number of games of each length in turns. ``minutes`` counts the timer
    only. A tie splits its win. A bot's wins are for each seat that it holds, so an average bot
    has 1/players, as a fair seat does. ``ties`` is a share of games; ``bonuses``, ``twists`` and
    ``lead_changes`` are per game, and ``matches`` is what a seat holds in a turn. ``findings``
    says in sentences what is significantly off.
    """

    theme: Theme
    players: int
    level: Level
    bots: tuple[str, ...]
    chances: int
    seed: int
    games: int
    stalled: int
    lengths: dict[int, int] = attrs.field(factory=dict, hash=False)
    turns: Estimate | None = None
    minutes: Estimate | None = None
    wins_by_seat: tuple[Estimate, ...] = ()
    wins_by_bot: dict[str, Estimate] = attrs.field(factory=dict, hash=False)
    ties: Estimate | None = None
    bonuses: Estimate | None = None
    twists: Estimate | None = None
    lead_changes: Estimate | None = None
    matches: Estimate | None = None
    findings: tuple[str, ...] = ()
    batched: bool = False

    def to_data(self) -> dict[str, object]:
        """Give the report as JSON-ready data, with the theme by its name."""
        return {name: _plain(getattr(self, name)) for name in attrs.fields_dict(Report)}


def _plain(value: object) -> object:
    match value:
        case Theme():
            return value.name
        case Level():
            return value.value
        case Estimate():
            return attrs.asdict(value)
        case tuple():
            return list(map(_plain, value))
        case dict():
            return {str(key): _plain(item) for key, item in value.items()}
    return value
