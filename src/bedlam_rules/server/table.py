"""A game as one page sees it. All of it is made from a view, so it can hold no other's secret.

The words and the options are worked out here, so that the page needs no rule and no language.
"""

from collections.abc import Sequence
from functools import lru_cache

from bedlam_rules import Level, Phase, Piece, Score, Theme, move_piece, score_hand, sets_in
from bedlam_rules.display import explain
from bedlam_rules.hosting import (
    ChooseBonus,
    Crowned,
    View,
    Won,
    describe,
    legal_actions,
    to_data,
)
from bedlam_rules.server.look import finish, in_a_list, move_in_words, wild_cards

HANDS_KEPT = PHRASES_KEPT = 4096
NOTE_ENDINGS = {"plain": "", "bonus": "_bonus", "penalty": "_twist"}  # of the phrase's name

_phrase = lru_cache(PHRASES_KEPT)(Theme.phrase)  # for those that nearly every update repeats


def table(seen: View, names: Sequence[str], late_choosers: Sequence[int]) -> dict[str, object]:
    """The fields of an update that show the game."""
    theme = seen.theme
    message: dict[str, object] = {
        "view": to_data(seen, with_theme=False),
        "seconds": theme.timer.seconds,
        "turn": _phrase(theme, "turn", turn=seen.turn),
        "headline": _headline(seen, names),
        "matching": [] if seen.seat is None else [seen.own_piece.picture, *wild_cards(theme)],
        "notes": [
            _note(theme, seen.hands[seat] or (), score) for seat, score in enumerate(seen.scores)
        ],
        "options": _options(seen, names),
    }
    if seen.phase is Phase.SWAPPING:
        if seen.seat is None:
            return message
        return message | {
            "outlook": _outlook(theme, seen.level, seen.own_hand, seen.own_piece),
            "reminder": _reminder(seen),
        }
    seats = range(seen.players)
    reasons = [_reasons(seen, seat, names) for seat in seats]
    for seat in late_choosers:
        reasons[seat].append(theme.phrase("bonus_timed_out", who=names[seat]))
    return message | {
        "reasons": reasons,
        "sets": [
            sets_in(theme, hand or (), score.picture, level=seen.level)
            for hand, score in zip(seen.hands, seen.scores, strict=True)
        ],
        "waiting": waiting_for(theme, [names[seat] for seat in seen.pending_bonuses]),
    }


def waiting_for(theme: Theme, names: Sequence[str]) -> str | None:
    """Say whom the game is waiting for, if anyone."""
    return theme.phrase("waiting_for", who=in_a_list(theme, names)) if names else None


def _reasons(seen: View, seat: int, names: Sequence[str]) -> list[str]:
    """Why a piece moved, and what came of it that a newcomer would not expect."""
    theme, piece = seen.theme, seen.pieces[seat]
    reasons = list(explain(seen, seat, names=names))
    if piece.crowned and not seen.pieces_before[seat].crowned:
        reasons.append(describe(Crowned(seat), theme, names=names))
    if seat in seen.winners and piece.progress < finish(theme):
        reasons.append(theme.phrase("rule_turn_limit", turn=seen.turn))
    return reasons


def _reminder(seen: View) -> str | None:
    """A rule of the finish, in a turn in which it may matter. It is the same all through a turn."""
    theme, home = seen.theme, finish(seen.theme)
    if any(piece.progress >= home for piece in seen.pieces):
        return theme.phrase("rule_ties_play_on")
    is_near_home = home - seen.own_piece.progress <= theme.deck.hand
    if is_near_home and theme.rules.overshoot != "wins":
        return theme.phrase(f"rule_{theme.rules.overshoot}")
    return None


def _headline(seen: View, names: Sequence[str]) -> str:
    theme = seen.theme
    if seen.winners:
        return describe(Won(seen.winners), theme, names=names)
    if seen.seat is None:
        return theme.phrase("turn", turn=seen.turn)
    if seen.seat in seen.pending_bonuses:
        return theme.phrase("choose_bonus")
    return _phrase(theme, "collect", picture=seen.own_piece.picture)


@lru_cache(HANDS_KEPT)
def _outlook(theme: Theme, level: Level, hand: tuple[str, ...], piece: Piece) -> dict[str, object]:
    """What a hand would be worth if time were up now. Most updates leave the hand as it was."""
    score = score_hand(theme, hand, piece.picture, level=level)
    moved = move_piece(theme, piece, score.move)
    return {
        "outcome": score.outcome,
        "note": _note(theme, hand, score),
        "move": move_in_words(theme, score.move),
        "lands": _place_of(moved),
        "sets": sets_in(theme, hand, piece.picture, level=level),
    }


def _note(theme: Theme, hand: Sequence[str], score: Score) -> str:
    phrase = "matches_wild" if score.matches > hand.count(score.picture) else "matches"
    return _phrase(
        theme, phrase + NOTE_ENDINGS[score.outcome], count=score.matches, picture=score.picture
    )


def _options(seen: View, names: Sequence[str]) -> list[dict[str, object]]:
    if seen.seat not in seen.pending_bonuses:
        return []
    return [_option(seen, it, names) for it in legal_actions(seen) if isinstance(it, ChooseBonus)]


def _option(seen: View, choice: ChooseBonus, names: Sequence[str]) -> dict[str, object]:
    """One use of a bonus: whose piece it moves, and where to, if no other bonus moves it too."""
    theme, steps = seen.theme, seen.theme.rules.bonus
    if choice.push is None:
        seat, moved = seen.seat, move_piece(theme, seen.own_piece, steps)
        label = theme.phrase("option_forward", count=steps)
    else:
        seat, moved = choice.push, move_piece(theme, seen.pieces[choice.push], -steps)
        label = theme.phrase("option_push", who=names[choice.push], count=steps)
    return {"action": to_data(choice), "seat": seat, "label": label, "lands": _place_of(moved)}


def _place_of(piece: Piece) -> dict[str, int]:
    return {"progress": piece.progress, "square": piece.square}
