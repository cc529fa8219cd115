"""Turns a strategy's keyword arguments into a theme, players and level that fit.

For a rare situation, it also gives each seat a hand to aim at and a place to start.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from functools import partial
from typing import Any, NoReturn, TypeAlias, TypeVar, get_args

import attrs
from hypothesis import event, reject, strategies as st
from hypothesis.errors import InvalidArgument

from bedlam_rules.analysis import can_happen
from bedlam_rules.base import RuleError, check_number, quote, suggest
from bedlam_rules.core import (
    Level,
    Outcome,
    Phase,
    State,
    check_level,
    copies,
    far_end,
    finish,
    judge,
)
from bedlam_rules.testing.draws.basics import BLANK, Draw, draw_bytes, number, part, pick
from bedlam_rules.testing.draws.themes import draw_theme
from bedlam_rules.testing.situations import Situation
from bedlam_rules.theme import Theme
from bedlam_rules.theme.keys import MOST_PLAYERS
from bedlam_rules.theme.theme import check_theme_type, every_number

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
    given = _checked(
        {name: draw(value) if _is_strategy(value) else value for name, value in asked.items()}
    )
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
        return {
            name: None if value is None else _CHECKS[name](value) for name, value in values.items()
        }


def _player_counts(theme: Theme, players: int | None, needs: Iterable[str | None]) -> list[int]:
    outcomes = [_OUTCOMES[need] for need in needs if need in _OUTCOMES]
    allowed = [players] if players else every_number(theme)
    return [
        count for count in allowed if all(can_happen(outcome, theme, count) for outcome in outcomes)
    ]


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
            count
            for count in range(2, MOST_PLAYERS + 1)
            if count >= allowed.min and _player_counts(theme, count, needs)
        ]
        if not enough:
            return f"{theme.name} has no {rare}: a hand has no room for the matches and a set"
        return (
            f"a {rare} in {theme.name} takes at least {enough[0]} players, "
            f"not {players or allowed.max}"
        )
    return None


class _Holds(Enum):
    MATCHES = auto()
    MOST_MATCHES = auto()
    BONUS = auto()
    TWIST = auto()


class _Near(Enum):
    ANYWHERE = auto()
    START = auto()
    FAR_END = auto()
    FINISH = auto()
    JUMP = auto()


@attrs.frozen
class _Role:
    """A hand, and where it should carry its piece: one of ``offsets`` past a landmark."""

    holds: _Holds
    lands: _Near = _Near.ANYWHERE
    offsets: tuple[int, ...] = (0,)


_BONUS = _Role(_Holds.BONUS)
_FINISHER = _Role(_Holds.MATCHES, _Near.FINISH, (0, 1))
_CROWNING = _Role(_Holds.MATCHES, _Near.FAR_END, (0, 1, 2))
# The second seat of a scene tends to be pushed by the first and third, if they win a bonus.
_SCENES: dict[str, tuple[_Role, ...]] = {
    "nothing special": (),
    "crowning": (_CROWNING,),
    "more matches than count": (_Role(_Holds.MOST_MATCHES),),
    "a tie": (_FINISHER, _FINISHER),
    "one short of a win": (_Role(_Holds.MATCHES, _Near.FINISH, (-1, 0)),),
    "the twist": (_Role(_Holds.TWIST),),
    "a stop at the start": (_Role(_Holds.TWIST, _Near.START, (-1, -2)),),
    "a stop at the far end": (_Role(_Holds.TWIST, _Near.FAR_END, (-1, -2)),),
    "a win by a bonus": (_Role(_Holds.BONUS, _Near.FINISH, (-1, -2)),),
    "a push on a new crown": (_BONUS, _CROWNING),
    "a denied win": (_BONUS, _FINISHER),
    "a denied win or a tie": (_BONUS, _FINISHER, _FINISHER),
    "a gain and a push at the far end": (_BONUS, _Role(_Holds.BONUS, _Near.FAR_END, (0, -1, 1))),
    "two pushes on one piece": (_BONUS, _Role(_Holds.MATCHES), _BONUS),
    "three bonuses": (_BONUS, _Role(_Holds.BONUS, _Near.FAR_END, (-1, 0)), _BONUS),
}
# These need several things to go right at once, so they get more tries.
_HARDEST = (*["a denied win"] * 3, "a stop at the far end", "a gain and a push at the far end")
_CHOICES = (*_SCENES.values(), *(_SCENES[name] for name in _HARDEST))
_JUMP = (_Role(_Holds.MATCHES, _Near.JUMP),)
_PUSH_ONTO_A_JUMP = (_BONUS, _Role(_Holds.MATCHES, _Near.JUMP, (2, 1, 3)))
_OVERSHOOT = (_Role(_Holds.MOST_MATCHES, _Near.FINISH, (1, 2)),)
_BONUS_AT_THE_FINISH = (_Role(_Holds.BONUS, _Near.FINISH),)
_LEADS: dict[str | None, tuple[_Role, ...]] = {
    "bonus": (_BONUS,),
    "over": (_FINISHER,),
    "twist": _SCENES["the twist"],
    "crowning": _SCENES["crowning"],
    "tie": _SCENES["a tie"],
    "jump": _JUMP,
}


@attrs.frozen
class Aim:
    """A kind of hand: so many matches, with a set or without."""

    matches: int
    has_set: bool


@attrs.frozen
class SeatAims:
    """The seats in a scene: the hand each aims at, where it starts, and whom it tends to push."""

    aims: dict[int, Aim]
    progress: dict[int, int]
    pushes: dict[int, int]

    def cards_wanted(self, state: State) -> dict[int, dict[str, int]]:
        """How many of which cards each seat must hold to meet its aim, where the pieces now are."""
        theme, wanted = state.theme, {}
        spoken_for = {state.pieces[seat].picture for seat in self.aims}
        for seat, aim in self.aims.items():
            square = state.pieces[seat].picture
            wanted[seat] = {extra.name: 0 for extra in theme.deck.extras} | {square: aim.matches}
            if aim.has_set:
                others = [picture for picture in theme.pictures if picture != square]
                free = [picture for picture in others if picture not in spoken_for]
                picture = (free or others)[0]
                spoken_for.add(picture)
                wanted[seat][picture] = theme.rules.set_size
        return wanted


def draw_aims(draw: Draw, scenario: Scenario) -> SeatAims:
    """Draw three scenes, and give out their roles while seats last."""
    first = number(draw, 0, MOST_PLAYERS - 1)
    free = [(first + place) % scenario.players for place in range(scenario.players)]
    aims = SeatAims({}, {}, {})
    asked = dict.fromkeys([scenario.situation, scenario.phase])
    leads = tuple(role for name in asked for role in _LEADS.get(name, ()))
    for lead in (leads, (), ()):
        scene = _draw_scene(draw, scenario.theme, lead)
        _cast_scene(draw_bytes(draw), scenario, scene, free, aims)
    return aims


def _draw_scene(draw: Draw, theme: Theme, lead: tuple[_Role, ...]) -> tuple[_Role, ...]:
    choices = list(_CHOICES)
    if theme.board.jumps:
        choices += [_JUMP, _JUMP, _PUSH_ONTO_A_JUMP] * 2
    if theme.rules.overshoot != "wins":
        choices += [_OVERSHOOT, _BONUS_AT_THE_FINISH] * 2
    if theme.rules.turn_limit:  # which acts only if nobody finishes
        choices += [_SCENES["nothing special"]] * 8
    scene = pick(draw, choices)
    return scene if scene[: len(lead)] == lead else (*lead, *scene)


def _cast_scene(
    draw: Draw, scenario: Scenario, scene: tuple[_Role, ...], free: list[int], aims: SeatAims
) -> None:
    seats = [free.pop(0) for _ in scene if free]
    for seat, role in zip(seats, scene, strict=False):
        aims.aims[seat] = _draw_aim(draw, scenario, role.holds)
        aims.progress[seat] = _draw_progress(draw, scenario, role, aims.aims[seat])
    if len(seats) > 1:
        aims.pushes.update(dict.fromkeys(seats[::2], seats[1]))


def _draw_aim(draw: Draw, scenario: Scenario, holds: _Holds) -> Aim:
    rules, size = scenario.theme.rules, scenario.theme.deck.hand
    most = min(copies(scenario.theme, scenario.players)[scenario.theme.pictures[0]], size)
    most_with_set = min(most, size - rules.set_size)
    if holds is _Holds.BONUS and rules.bonus_needs <= most_with_set:
        return Aim(number(draw, rules.bonus_needs, most_with_set), has_set=True)
    if holds is _Holds.TWIST and most_with_set >= 0:
        too_few = range(1, min(rules.bonus_needs - 1, most_with_set) + 1)
        return Aim(pick(draw, [*too_few, 0]), has_set=True)
    if holds is _Holds.MOST_MATCHES:
        return Aim(most, has_set=False)
    return Aim(number(draw, 1, min(most, 3)), has_set=False)


def _draw_progress(draw: Draw, scenario: Scenario, role: _Role, aim: Aim) -> int:
    theme = scenario.theme
    if role.lands is _Near.ANYWHERE:
        return number(draw, 0, finish(theme) - 1)
    landmark = {_Near.START: 0, _Near.FAR_END: far_end(theme), _Near.FINISH: finish(theme)}
    if role.lands is _Near.JUMP:
        landmark[_Near.JUMP] = pick(draw, theme.board.jumps)[0]
    steps, _ = judge(theme.rules, scenario.level, aim.matches, aim.has_set)
    progress = landmark[role.lands] + pick(draw, role.offsets) - steps
    return min(max(progress, 0), finish(theme) - 1)
