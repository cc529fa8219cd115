"""What a playtest found."""

import attrs


@attrs.frozen
class SeatFigures:
    """The mean of each thing counted, for one player in one turn."""

    turns: int
    played: dict[str, float]
    predicted: dict[str, float]


@attrs.frozen
class NamedSetting:
    """Values for ``--bots`` and ``--chances``, and the mean turns of games like the records."""

    bots: tuple[str, ...]
    chances: int
    turns: float | None


@attrs.frozen(kw_only=True)
class Playtest:
    """What some records show. Predictions are those of the first of the ``settings``."""

    games: int
    finished: int
    scored_turns: int
    turns: float | None  # the mean of the finished games
    seats: dict[int, SeatFigures]
    people: SeatFigures  # all of those seats together
    luck: dict[str, float]  # how far those figures can be from the truth, 19 times in 20
    settings: list[NamedSetting]  # the best first, and then all that cannot be told from it
    fits: bool  # whether luck could account for how the people differ from the best
    other_seats: NamedSetting | None
    usual: NamedSetting  # what simulate and tune assume, unless they are told otherwise
    usual_figures: dict[str, float]
