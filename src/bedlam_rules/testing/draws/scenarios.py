"""Turns a strategy's keyword arguments into a theme, players, level and phase that fit."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import attrs
from hypothesis import event, reject, strategies as st
from hypothesis.errors import InvalidArgument

from bedlam_rules.core import (
    MOST_PLAYERS,
    Level,
    Outcome,
    Phase,
    RuleError,
    Theme,
    check_level,
    check_number,
    check_theme_type,
    fewest_players_for,
    quote,
    suggest,
)
from bedlam_rules.testing.draws.basics import number, part, pick
from bedlam_rules.testing.draws.themes import draw_theme

_T = TypeVar("_T")
Narrowing: TypeAlias = _T | st.SearchStrategy[_T] | None
"""A value, a strategy for it, or ``None`` for any that fits."""


@attrs.frozen
class Scenario:
    """What a game is to be. With no ``phase``, any will do."""

    theme: Theme
    players: int
    level: Level
    phase: Phase | None


def scenarios(
    theme: Narrowing[Theme] = None,
    players: Narrowing[int] = None,
    level: Narrowing[Level | str] = None,
    phase: Narrowing[Phase | str] = None,
) -> st.SearchStrategy[Scenario]:
    """Check the plain values now, and give a strategy that builds the rest around them."""
    asked = {"theme": theme, "players": players, "level": level, "phase": phase}
    values = {name: None if _is_strategy(value) else value for name, value in asked.items()}
    if reason := _conflict(**_checked(values)):
        raise InvalidArgument(reason)
    return _scenarios(asked)


@st.composite
def _scenarios(draw: st.DrawFn, asked: dict[str, Any]) -> Scenario:
    given = _checked({name: draw(it) if _is_strategy(it) else it for name, it in asked.items()})
    if reason := _conflict(**given):  # the caller's own strategies drew values that clash
        event(f"rejected: {reason}")
        reject()
    phase = given["phase"]
    theme = given["theme"] or part(draw, draw_theme, given["players"], phase)
    fewest = theme.players.min
    if phase is Phase.BONUS:
        fewest = max(fewest, _fewest_for_bonus(theme) or fewest)
    # The larger of two, since most of what is rare takes four players or more.
    players = given["players"] or max(number(draw, fewest, theme.players.max) for _ in range(2))
    levels = [Level.ADVANCED] if phase is Phase.BONUS else [Level.MAIN, *[Level.ADVANCED] * 5]
    return Scenario(theme, players, given["level"] or pick(draw, levels), phase)


def _is_strategy(value: object) -> bool:
    return isinstance(value, st.SearchStrategy)


def _check_phase(phase: object) -> Phase:
    if isinstance(phase, str) and phase in Phase.__members__.values():
        return Phase(phase)
    raise InvalidArgument(f"{quote(phase)} is not a phase; {suggest(phase, Phase)}")


_CHECKS: dict[str, Callable[[object], object]] = {
    "theme": check_theme_type,
    "players": lambda players: check_number("players", players, 2, MOST_PLAYERS),
    "level": check_level,
    "phase": _check_phase,
}


def _checked(values: dict[str, Any]) -> dict[str, Any]:
    try:
        return {name: None if it is None else _CHECKS[name](it) for name, it in values.items()}
    except RuleError as error:
        raise InvalidArgument(str(error)) from None


def _fewest_for_bonus(theme: Theme) -> int | None:
    return fewest_players_for(Outcome.BONUS, theme.rules, len(theme.pictures))


def _conflict(
    theme: Theme | None, players: int | None, level: Level | None, phase: Phase | None
) -> str | None:
    """Say why no game can be as asked, if none can."""
    if phase is Phase.BONUS and level is Level.MAIN:
        return "the main level has no bonus phase"
    if theme is None:
        return None
    if players is not None and not theme.players.min <= players <= theme.players.max:
        return (
            f"{theme.name} is for {theme.players.min} to {theme.players.max} players, not {players}"
        )
    if phase is Phase.MOVED and theme.rules.turn_limit == 1:
        return f"{theme.name} ends after one turn, so it has no moved phase"
    if phase is Phase.BONUS:
        fewest, most = _fewest_for_bonus(theme), players or theme.players.max
        if fewest is None:
            return f"{theme.name} has no bonus phase: a hand has no room for the matches and a set"
        if most < fewest:
            return f"a bonus in {theme.name} takes at least {fewest} players, not {most}"
    return None
