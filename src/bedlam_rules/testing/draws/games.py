"""Draws games. Every state that the kit gives out is reached by legal play from ``arrange``."""

from collections.abc import Callable
from itertools import islice
from random import Random
from typing import Any

import attrs

from bedlam_rules.core import Phase, State, arrange, deal, finish, push_targets
from bedlam_rules.hosting import HOST, ChooseBonus, TimeUp
from bedlam_rules.hosting.actions import SentAction
from bedlam_rules.testing.draws.actions import draw_call, draw_trade
from bedlam_rules.testing.draws.basics import Draw, draw_bytes, number, one_in, pick, repeats, some
from bedlam_rules.testing.draws.scenarios import Scenario, SeatAims, draw_aims, give_up
from bedlam_rules.testing.scripted_game import Game, even_hands, next_turn_of, swaps_towards
from bedlam_rules.testing.situations import shows, sure_starts

_SCORED_PHASES = (*[Phase.BONUS] * 3, *[Phase.MOVED] * 5)  # each as often as it should be drawn


def draw_turn(draw: Draw, scenario: Scenario, *, with_trading: bool = False) -> Game:
    """Draw an aimed position, and play its turn as far as the scenario's phase.

    ``with_trading`` makes the swaps that build the hands a part of the game, after a few others.
    """
    aims = draw_aims(draw, scenario)
    game = Game(_draw_start(draw_bytes(draw), scenario, aims))
    if with_trading:
        _trade(draw, game, aims)
    else:
        game.play_as_host(swaps_towards(game.state, aims.cards_wanted(game.state)))
        game = Game(game.state)

    # With no phase asked for, this says only how far to play: the cards decide where that ends.
    stops = _SCORED_PHASES if scenario.situation else (Phase.SWAPPING, *_SCORED_PHASES)
    phase = scenario.phase or pick(draw, stops)
    if phase is not Phase.SWAPPING:
        _score(draw_bytes(draw), game, aims, leave_a_choice=phase is Phase.BONUS)
    if not _fits(game, scenario):
        game = _sure_turn(game.start, scenario)
    if game.state.phase is Phase.SWAPPING:
        _play_some(draw, game, draw_call, 3)
    return game


def _fits(game: Game, scenario: Scenario) -> bool:
    return scenario.phase in {None, game.state.phase} and shows(game.state, scenario.situation)


def draw_game(draw: Draw, scenario: Scenario) -> Game:
    """Draw a game of a few aimed turns, or a whole one, that stops in the scenario's phase."""
    first = attrs.evolve(scenario, phase=None) if scenario.phase is Phase.OVER else scenario
    game = draw_turn(draw, first, with_trading=True)
    for _ in repeats(draw, 3):
        game.finish_turn()
        if game.state.phase is Phase.OVER:
            break
        game.play(HOST, next_turn_of(game.state))
        aims = draw_aims(draw, scenario)
        _trade(draw, game, aims)
        _score(draw_bytes(draw), game, aims, leave_a_choice=one_in(draw, 4))
    if scenario.phase is Phase.OVER or (scenario.phase is None and one_in(draw, 4)):
        game.finish_turn()
        game.play_out()
    if scenario.phase is Phase.OVER and not game.state.winners:
        return _sure_turn(game.start, scenario)
    while scenario.phase not in {None, game.state.phase}:  # the first turn was in that phase
        game.history.pop()
    return game


def _draw_start(draw: Draw, scenario: Scenario, aims: SeatAims) -> State:
    theme, players = scenario.theme, scenario.players
    seed = number(draw, 0, 255)
    hands = deal(theme, players, seed=seed).hands if seed else even_hands(theme, players)
    extras: dict[str, Any] = {}
    limit = theme.rules.turn_limit
    if limit:
        extras["turn"] = max(pick(draw, [1, limit, limit, limit, limit - 1]), 1)
    elif one_in(draw, 4):
        extras["turn"] = number(draw, 1, 99)
    # One draw places all the rest, so that fewer players need no fewer draws.
    spread = number(draw, 0, 99) if one_in(draw, 2) else 0
    rng, furthest = Random(spread), finish(theme) - 1 if spread else 0
    progress = [
        aims.progress[seat] if seat in aims.progress else rng.randint(0, furthest)
        for seat in range(players)
    ]
    if theme.rules.ties == "play_on" and not scenario.situation and one_in(draw, 6):
        progress[:2] = [finish(theme) + pick(draw, [0, 1, 2000])] * 2
    if one_in(draw, 4):
        extras["lanes"] = some(draw, range(len(theme.board.lanes)), players)
    return arrange(theme, hands, level=scenario.level, progress=progress, **extras)


def _play_some(
    draw: Draw, game: Game, draw_move: Callable[[Draw, State], SentAction], most: int
) -> None:
    for _ in repeats(draw, most):
        drawn = draw_bytes(draw)  # in any phase, so that the draws keep their shape
        if game.state.phase is Phase.SWAPPING:
            game.play(*draw_move(drawn, game.state))


def draw_trading(draw: Draw, game: Game) -> None:
    """Play a few calls, so that there is something to accept or withdraw, then a few trades."""
    _play_some(draw, game, draw_call, 3)
    _play_some(draw, game, draw_trade, 5)


def _trade(draw: Draw, game: Game, aims: SeatAims) -> None:
    draw_trading(draw, game)
    game.play_as_host(swaps_towards(game.state, aims.cards_wanted(game.state)))


def _score(draw: Draw, game: Game, aims: SeatAims, *, leave_a_choice: bool) -> None:
    game.play(HOST, TimeUp())
    pending = game.state.pending_bonuses
    choosing = number(draw, 0, len(pending) - 1) if pending and leave_a_choice else len(pending)
    for seat in some(draw, pending, choosing):
        targets = push_targets(game.state.theme, game.state.pieces, seat)
        scripted = aims.pushes.get(seat)
        if one_in(draw, 5):
            push = pick(draw, [None, *targets])
        else:
            push = scripted if scripted in targets else None
        game.play(seat, ChooseBonus(push))


def _sure_turn(start: State, scenario: Scenario) -> Game:
    """Stand in for a turn that did not come out as it was meant to."""
    for position in islice(sure_starts(start, scenario.phase, scenario.situation), 40):
        game = Game(position)
        if scenario.phase is Phase.BONUS:
            game.play(HOST, TimeUp())
        elif scenario.phase is not Phase.SWAPPING:
            game.finish_turn()
        if _fits(game, scenario):
            return game
    return give_up("no position was found for that phase and situation")
