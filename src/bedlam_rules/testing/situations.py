"""The situations that a test can ask for by name: how to tell one, and a sure way to build one."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Literal, TypeAlias

from bedlam_rules.analysis import hand_for, possible_plays
from bedlam_rules.core import (
    Outcome,
    Phase,
    Route,
    Score,
    State,
    arrange,
    finish,
    place,
    route,
    score_cards,
)
from bedlam_rules.testing.scripted_game import Game, even_hands, swaps_to
from bedlam_rules.theme import Theme
from bedlam_rules.theme.cards import Hand

Situation: TypeAlias = Literal["bonus", "twist", "crowning", "jump", "tie"]
_Test: TypeAlias = Callable[[Theme, Score, Route], bool]

# Whether one seat's score, and the route that it gives, make for a situation or a phase.
_SIGNS: dict[str | None, _Test] = {
    "bonus": lambda _theme, score, _route: score.outcome is Outcome.BONUS,
    "twist": lambda _theme, score, _route: score.outcome is Outcome.PENALTY,
    "crowning": lambda _theme, _score, move: move.end.crowned,
    "jump": lambda _theme, _score, move: move.jumped,
    "tie": lambda theme, _score, move: move.end.progress == finish(theme),
    "over": lambda theme, _score, move: move.end.progress >= finish(theme),
    None: lambda theme, _score, move: move.end.progress < finish(theme),
}


def shows(state: State, situation: Situation | None) -> bool:
    """Tell whether a scored turn has a situation in it; if it is still open, whether it would."""
    if situation is None:
        return True
    theme, game = state.theme, Game(state)
    if state.phase is Phase.SWAPPING:
        game.finish_turn()
    state, progress = game.state, [piece.progress for piece in game.state.pieces]
    if situation == "tie":
        plays_on = state.phase is Phase.MOVED and max(progress) >= finish(theme)
        return len(state.winners) > 1 or plays_on
    turn = zip(state.pieces_before, state.scores, state.pieces, strict=True)
    if situation == "crowning":
        return any(after.crowned and not before.crowned for before, _, after in turn)
    return any(
        _SIGNS[situation](theme, score, route(theme, before, score.move))
        for before, score, _ in turn
    )


def sure_starts(start: State, phase: Phase | None, situation: Situation | None) -> Iterator[State]:
    """Yield positions like ``start`` that are likely to end in a phase, with a situation."""
    theme, players, lanes = start.theme, start.players, [piece.lane for piece in start.pieces]
    by_phase = phase.value if phase in {Phase.BONUS, Phase.OVER} else None
    wanted = [
        situation or by_phase,
        "tie" if situation == "tie" else by_phase if situation else None,
    ]
    even = arrange(theme, even_hands(theme, players), level=start.level, lanes=lanes)
    for hand in _hands_to_try(even):
        if (first := _place_for(even, 0, hand, wanted[0])) is None:
            continue
        game = Game(even)
        game.play_as_host(swaps_to(even, {0: hand}))
        hands = game.state.hands
        others = [
            _place_for(even, at, hands[at], wanted[1] if at == 1 else None)
            for at in range(1, players)
        ]
        progress = [first, *(other or 0 for other in others)]
        yield arrange(theme, hands, level=start.level, lanes=lanes, progress=progress)


def _hands_to_try(even: State) -> Iterator[Hand]:
    """Yield seat 0's own hand, and then one for each thing that can happen on its lane."""
    theme, players = even.theme, even.players
    yield even.hands[0]
    for picture in dict.fromkeys(theme.board.lanes[even.pieces[0].lane]):
        for outcome in (Outcome.BONUS, Outcome.PENALTY):
            if hand := hand_for(outcome, theme, players, picture):
                yield hand
        yield from possible_plays(theme, players, even.level, picture).values()


def _place_for(state: State, seat: int, hand: Hand, wanted: str | None) -> int | None:
    theme, score_on = state.theme, cache(partial(score_cards, state.theme, state.level, hand))
    for progress in range(finish(theme)):
        piece = place(theme, state.pieces[seat].lane, progress)
        if wanted == "crowning" and piece.crowned:
            break
        score = score_on(piece.picture)
        if _SIGNS[wanted](theme, score, route(theme, piece, score.move)):
            return progress
    return None
