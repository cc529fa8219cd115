"""Turns a strategy's keyword arguments into a theme, players and level that fit."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, NoReturn, TypeAlias, TypeVar, get_args

import attrs
from hypothesis import event, reject, strategies as st
from hypothesis.errors import InvalidArgument

from bedlam_rules.analysis import can_happen
from bedlam_rules.base import RuleError, check_number, quote, suggest
from bedlam_rules.core import Level, Outcome, Phase, check_level
from bedlam_rules.testing.draws.basics import BLANK, Draw, part, pick
from bedlam_rules.testing.draws.themes import draw_theme
from bedlam_rules.testing.situations import Situation
from bedlam_rules.theme import Theme
from bedlam_rules.theme.keys import MOST_PLAYERS
from bedlam_rules.theme.theme import check_theme_type

_T = TypeVar("_T")
Narrowing: TypeAlias = _T | st.SearchStrategy[_T] | None
"""A value, a strategy for it, or ``None`` for any that fits."""
_OUTCOMES = {"bonus": Outcome.BONUS, "twist": Outcome.PENALTY}


@attrs.frozen
class Scenario:
    """What a game is to be. With no ``phase`` or ``situation``, any will do."""

    theme: Theme
    players: int
    level: Level
    phase: Phase | None
    situation: Situation | None


def scenarios(
    theme: Narrowing[Theme] = None,
    players: Narrowing[int] = None,
    level: Narrowing[Level | str] = None,
    phase: Narrowing[Phase | str] = None,
    situation: Narrowing[str] = None,
    *,
    house_rules: bool = False,
    plainest: bool = False,
) -> st.SearchStrategy[Scenario]:
    """Check the plain values now, and give a strategy that builds the rest around them.

    With ``plainest`` it draws from the caller's strategies alone, and the rest is at its simplest.
    """
    asked = dict(zip(_CHECKS, (theme, players, level, phase, situation), strict=True))
    values = {name: None if _is_strategy(value) else value for name, value in asked.items()}
    if reason := _conflict(**_checked(values)):
        raise InvalidArgument(reason)
    return _scenarios(asked, house_rules, plainest)


@st.composite
def _scenarios(
    draw: st.DrawFn, asked: dict[str, Any], house_rules: bool, plainest: bool
) -> Scenario:
    given = _checked({name: draw(it) if _is_strategy(it) else it for name, it in asked.items()})
    if reason := _conflict(**given):  # the caller's own strategies drew values that clash
        give_up(reason)
    return _draw_scenario(BLANK if plainest else draw, given, house_rules)


def _draw_scenario(draw: Draw, given: dict[str, Any], house_rules: bool) -> Scenario:
    needs = (given["phase"], given["situation"])
    theme = given["theme"] or part(draw, draw_theme, given["players"], needs, house_rules)
    if not (counts := _player_counts(theme, given["players"], needs)):
        give_up("the theme has no room for that")
    # Few and many are both common, since most of what is rare takes four players or more.
    extra = min(pick(draw, _EXTRA_PLAYERS), len(counts) - 1) if len(counts) > 1 else 0
    levels = [Level.MAIN] if _OUTCOMES.keys().isdisjoint(needs) else []
    if theme.rules.advanced_level:
        levels += [Level.ADVANCED] * 5  # it has far more that can go wrong
    return Scenario(theme, counts[extra], given["level"] or pick(draw, levels), *needs)


_EXTRA_PLAYERS = (0, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14)


def give_up(reason: str) -> NoReturn:
    """Reject an example, and say why in Hypothesis's statistics."""
    event(f"rejected: {reason}")
    reject()


def _is_strategy(value: object) -> bool:
    return isinstance(value, st.SearchStrategy)


def _one_of(what: str, options: Sequence[str], value: object) -> str:
    if isinstance(value, str) and value in options:
        return options[options.index(value)]
    raise InvalidArgument(f"{quote(value)} is not a {what}; {suggest(value, options)}")


_CHECKS: dict[str, Callable[[object], object]] = {
    "theme": check_theme_type,
    "players": lambda players: check_number("players", players, 2, MOST_PLAYERS),
    "level": check_level,
    "phase": partial(_one_of, "phase", list(Phase)),
    "situation": partial(_one_of, "situation", get_args(Situation)),
}


@contextmanager
def checking_arguments() -> Iterator[None]:
    """Turn our refusal of an argument into the error that Hypothesis's own strategies raise."""
    try:
        yield
    except (RuleError, TypeError) as error:
        raise InvalidArgument(str(error)) from None


def _checked(values: dict[str, Any]) -> dict[str, Any]:
    with checking_arguments():
        return {name: None if it is None else _CHECKS[name](it) for name, it in values.items()}


def _player_counts(theme: Theme, players: int | None, needs: Iterable[str | None]) -> list[int]:
    outcomes = [_OUTCOMES[it] for it in needs if it in _OUTCOMES]
    allowed = [players] if players else range(theme.players.min, theme.players.max + 1)
    return [count for count in allowed if all(can_happen(it, theme, count) for it in outcomes)]


def _conflict(
    theme: Theme | None,
    players: int | None,
    level: Level | None,
    phase: Phase | None,
    situation: Situation | None,
) -> str | None:
    """Say why no game can be as asked, if none can."""
    rare = "bonus phase" if phase is Phase.BONUS else situation if situation in _OUTCOMES else None
    if rare and level is Level.MAIN:
        return f"the main level has no {rare}"
    plays_on = theme is not None and theme.rules.ties == "play_on"
    if situation == "tie" and (phase is Phase.BONUS or (phase is Phase.MOVED and not plays_on)):
        return f"a tie is not judged in the {phase} phase"
    if theme is None:
        return None
    allowed, needs = theme.players, (phase, situation)
    if players is not None and not allowed.min <= players <= allowed.max:
        return f"{theme.name} is for {allowed.min} to {allowed.max} players, not {players}"
    if (rare or level is Level.ADVANCED) and not theme.rules.advanced_level:
        return f"{theme.name} has no advanced level"
    if phase is Phase.MOVED and theme.rules.turn_limit == 1:
        return f"{theme.name} ends after one turn, so it has no moved phase"
    if situation == "jump" and not theme.board.jumps:
        return f"{theme.name} has no jumps"
    if rare and not _player_counts(theme, players, needs):
        enough = [
            it
            for it in range(2, MOST_PLAYERS + 1)
            if it >= allowed.min and _player_counts(theme, it, needs)
        ]
        if not enough:
            return f"{theme.name} has no {rare}: a hand has no room for the matches and a set"
        return (
            f"a {rare} in {theme.name} takes at least {enough[0]} players, "
            f"not {players or allowed.max}"
        )
    return None
