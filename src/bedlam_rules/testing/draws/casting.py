"""Casts seats in the rare situations that the strategies aim at: a hand and a place for each."""

from enum import Enum, auto

import attrs

from bedlam_rules.core import State, copies, far_end, finish, judge
from bedlam_rules.testing.draws.basics import Draw, draw_tape, number, pick
from bedlam_rules.testing.draws.scenarios import Scenario
from bedlam_rules.theme import Theme
from bedlam_rules.theme.keys import MOST_PLAYERS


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
class Cast:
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


def draw_cast(draw: Draw, scenario: Scenario) -> Cast:
    """Draw three scenes, and give out their roles while seats last."""
    first = number(draw, 0, MOST_PLAYERS - 1)
    free = [(first + place) % scenario.players for place in range(scenario.players)]
    cast = Cast({}, {}, {})
    asked = dict.fromkeys([scenario.situation, scenario.phase])
    leads = tuple(role for name in asked for role in _LEADS.get(name, ()))
    for lead in (leads, (), ()):
        scene = _draw_scene(draw, scenario.theme, lead)
        _cast_scene(draw_tape(draw), scenario, scene, free, cast)
    return cast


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
    draw: Draw, scenario: Scenario, scene: tuple[_Role, ...], free: list[int], cast: Cast
) -> None:
    seats = [free.pop(0) for _ in scene if free]
    for seat, role in zip(seats, scene, strict=False):
        cast.aims[seat] = _draw_aim(draw, scenario, role.holds)
        cast.progress[seat] = _draw_progress(draw, scenario, role, cast.aims[seat])
    if len(seats) > 1:
        cast.pushes.update(dict.fromkeys(seats[::2], seats[1]))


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
