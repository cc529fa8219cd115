"""Labels, scores and the reasons for a move, in a theme's phrases.

The core says which clauses applied, and this words them.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import TypeAlias

from bedlam_rules.analysis import count_hands
from bedlam_rules.base import check_type
from bedlam_rules.core import (
    Level,
    MoveCause,
    Outcome,
    Phase,
    Route,
    State,
    bonus_moves,
    check_seat,
    finish,
    judge,
    route,
    score_causes,
)
from bedlam_rules.hosting import BonusUsed, View, describe
from bedlam_rules.theme import Theme
from bedlam_rules.theme.phrases import END_ISOLATE, START_ISOLATE, is_right_to_left, isolated
from bedlam_rules.theme.theme import direction_of

_ARROW = "\u200e\u2192\u200e"  # between marks that make the jump run from left to right


def extra_label(theme: Theme, card: str) -> str:
    """Say briefly what an extra does, such as "Wild +1". Any other card has no label."""
    extra = next((extra for extra in theme.deck.extras if extra.name == card), None)
    if extra is None:
        return ""
    wild = theme.phrase("wild") if extra.wild else ""
    move = f"{extra.move:+}" if extra.move else ""
    if move and is_right_to_left(wild):  # which would otherwise turn "+1" into "1+"
        move = f"{START_ISOLATE}{move}{END_ISOLATE}"
    return f"{wild} {move}".strip()


def printed_number(theme: Theme, progress: int) -> str:
    """Name a square as the printed board does: by its progress, but for the start."""
    return str(progress) if progress else theme.phrase("start")


def printed_jump_list(theme: Theme) -> str:
    """List the jumps in the theme's direction, each from left to right as the board shows it."""
    jumps = (
        f"{start}{_ARROW}{isolated(printed_number(theme, end))}" for start, end in theme.board.jumps
    )
    return ", ".join(isolated(jump, rtl=direction_of(theme) == "rtl") for jump in jumps)


Worth: TypeAlias = tuple[int, Outcome]
"""A hand's move, and whether it wins a bonus or is caught by the twist."""


def scoring_table(theme: Theme, players: int) -> dict[int, list[Worth | None]]:
    """Give each number of matches its worths: main level, then advanced without a set and with.

    A verdict is ``None`` if the deck has no such hand. The moves of extras are not counted in.
    """
    ends = {theme.pictures[0], theme.pictures[-1]}
    decks = product(range(theme.players.min, players + 1), ends)
    held = {hand[:2] for count, picture in decks for hand in count_hands(theme, count, picture)}
    with_a_set = (False, True) if theme.rules.advanced_level else ()
    return {
        matches: [
            judge(theme.rules, Level.MAIN, matches, has_set=False),
            *(
                judge(theme.rules, Level.ADVANCED, matches, has_set)
                if (matches, has_set) in held
                else None
                for has_set in with_a_set
            ),
        ]
        for matches in sorted({matches for matches, _ in held})
    }


def move_words(theme: Theme, move: int) -> str:
    """Put a move into the theme's phrases, such as "back 2"."""
    if move == 0:
        return theme.phrase("score_stay")
    return theme.phrase("score_forward" if move > 0 else "score_back", count=abs(move))


def worth_in_words(theme: Theme, move: int, outcome: Outcome) -> str:
    """Put a move, and any bonus, into the theme's phrases."""
    words = move_words(theme, move)
    return theme.phrase("score_bonus", move=words) if outcome is Outcome.BONUS else words


_STOPS = {
    MoveCause.HALTED: "why_halted",
    MoveCause.TOO_FAR: "why_too_far",
    MoveCause.BOUNCED: "why_bounced",
    MoveCause.KEPT_CROWN: "why_kept_crown",
    MoveCause.AT_START: "why_at_start",
}


def explain(
    state_or_view: State | View, seat: int, *, names: Sequence[str] | None = None
) -> tuple[str, ...]:
    """Say why a seat's piece ended where it did in the turn just scored, in the theme's phrases.

    While the players are swapping there is nothing to say. While bonuses are being chosen, only
    the move by the cards is told. ``names`` are the players', by seat. The sentences are plain
    text, so escape them for HTML.
    """
    game = check_type(state_or_view, State | View)
    theme, seat = game.theme, check_seat(game.players, seat)
    if game.phase is Phase.SWAPPING:
        return ()

    by_cards = route(theme, game.pieces_before[seat], game.scores[seat].move)
    sentences = [*_about_cards(game, seat), *_about_route(theme, by_cards)]

    for chooser, pushed in game.bonuses_used:
        moved_seat = chooser if pushed is None else pushed
        if moved_seat == seat:
            sentences.append(describe(BonusUsed(chooser, pushed), theme, names=names))
    if steps := bonus_moves(theme, game.players, game.bonuses_used)[seat]:
        sentences += _about_route(theme, route(theme, by_cards.end, steps))

    if game.phase is Phase.MOVED and game.pieces[seat].progress >= finish(theme):  # 7.8
        sentences.append(theme.phrase("why_play_on"))
    return tuple(sentences)


def _about_cards(game: State | View, seat: int) -> Iterator[str]:
    theme, say, picture = game.theme, game.theme.phrase, game.scores[seat].picture
    hand = game.hands[seat]
    assert hand is not None, "every hand is shown at time-up"
    causes = score_causes(theme, game.level, hand, picture)
    score, move = causes.score, move_words(theme, causes.move_before_extras)
    the_set = {"picture": causes.set_picture, "alike": hand.count(causes.set_picture)}
    twisted = score.outcome is Outcome.PENALTY

    yield say(
        "why_matches" if score.matches else "why_no_match", count=score.matches, picture=picture
    )
    if causes.wild_cards:
        yield say("why_wild", count=causes.wild_cards)
    if causes.capped:
        yield say("why_cap", count=causes.counting)
    if twisted:
        yield say("why_twist", **the_set, count=theme.rules.bonus_needs, move=move)
    if causes.by_moves:
        yield say("why_moves", count=causes.counting, move=move)
    for extra in causes.moving_extras:
        held = hand.count(extra.name)
        added = move_words(theme, held * extra.move)
        yield say("why_extra", count=held, card=extra.name, move=added)
    already_told = (twisted or causes.by_moves) and not causes.moving_extras
    if not already_told:
        yield _about_whole_move(theme, score.move)
    if score.outcome is Outcome.BONUS:
        yield say("why_bonus", **the_set)


def _about_whole_move(theme: Theme, move: int) -> str:
    if move == 0:
        return theme.phrase("why_no_move")
    return theme.phrase("why_forward" if move > 0 else "why_back", count=abs(move))


def _about_route(theme: Theme, way: Route) -> Iterator[str]:
    for cause in way.causes:
        if cause is MoveCause.JUMPED:
            jump = way.end.progress - way.landed.progress
            yield theme.phrase("why_jump", move=move_words(theme, jump))
        else:
            yield theme.phrase(_STOPS[cause])
