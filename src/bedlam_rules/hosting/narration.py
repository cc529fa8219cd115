"""Events as sentences, in a theme's own words and language."""

from collections.abc import Iterable, Iterator, Sequence, Sized
from functools import partial
from typing import assert_never

from bedlam_rules.base import bad_setup, check_type, quote
from bedlam_rules.core import Outcome, Piece, Score, finish
from bedlam_rules.hosting.events import (
    BonusChosen,
    BonusUsed,
    Called,
    Crowned,
    Event,
    Jumped,
    Moved,
    Revealed,
    Swapped,
    TurnStarted,
    Withdrawn,
    Won,
)
from bedlam_rules.theme import Theme

_OUTCOME_ENDINGS = {Outcome.PLAIN: "", Outcome.BONUS: "_bonus", Outcome.PENALTY: "_twist"}
_ABOUT_A_SEAT = {
    Withdrawn: "withdrawn",
    BonusChosen: "bonus_chosen",
    Jumped: "jumped",
    Crowned: "crowned",
}


def describe(event: Event, theme: Theme, *, names: Sequence[str] | None = None) -> str:
    """Put an event into one line of plain text. ``names`` are the players', by seat.

    Control characters in names are spelt out; escaping for HTML or other markup is the caller's.
    """
    if not isinstance(event, Event):
        raise TypeError(f"expected one event, not a {type(event).__name__}")
    check_type(theme, Theme, "pass state.theme, or get one from load_theme()")
    say, who = theme.phrase, partial(seat_name, theme, names)
    match event:
        case Withdrawn(seat) | BonusChosen(seat) | Jumped(seat) | Crowned(seat):
            return say(_ABOUT_A_SEAT[type(event)], who=who(seat))
        case Called(seat, count):
            return say("called", who=who(seat), count=count)
        case Swapped(a, b, count):
            return say("swapped", who=who(a), other=who(b), count=count)
        case Revealed():
            held = _tell_hands(event, theme, names)
            return say("revealed", hands=phrase_list(theme, held, "list_clauses", "list_clauses"))
        case BonusUsed(seat, push):
            use = "bonus_forward" if push is None else "bonus_push"
            other = who(seat if push is None else push)
            return say(use, who=who(seat), other=other, count=theme.rules.bonus)
        case Moved(seat, before, after):
            count, name = abs(after.progress - before.progress), _move_phrase(theme, before, after)
            return say(name, who=who(seat), count=count, picture=after.picture)
        case Won(seats):
            winners = phrase_list(theme, map(who, seats))
            return say("won" if len(seats) == 1 else "won_shared", who=winners)
        case TurnStarted(turn):
            return say("turn_started", turn=turn)
        case _:
            assert_never(event)


def score_label(theme: Theme, score: Score, hand: Sequence[str] | None) -> str:
    """Give the short label that stands beside a scored hand, such as "2 x Clown"."""
    name = _score_phrase("matches", score, hand)
    return theme.phrase(name, count=score.matches, picture=score.picture)


def _tell_hands(event: Revealed, theme: Theme, names: Sequence[str] | None) -> Iterator[str]:
    hands = dict(enumerate(event.hands))
    for seat, score in enumerate(event.scores):
        name, who = _score_phrase("held", score, hands.get(seat)), seat_name(theme, names, seat)
        yield theme.phrase(name, who=who, count=score.matches, picture=score.picture)


def _score_phrase(start: str, score: Score, hand: Sequence[str] | None) -> str:
    """Two Jokers are two matches, but they are not two Clown cards."""
    has_wild_cards = hand is not None and score.matches > hand.count(score.picture)
    return start + ("_wild" if has_wild_cards else "") + _OUTCOME_ENDINGS[score.outcome]


def seat_name(theme: Theme, names: Sequence[str] | None, seat: int) -> str:
    """Give a player's name, or without ``names`` the theme's label for the seat."""
    if names is None:
        return theme.phrase("seat", seat=seat)
    if not (isinstance(names, Sized) and hasattr(names, "__getitem__")):
        raise TypeError(f"names must be a list of the players' names, not {quote(names)}")
    if isinstance(names, str) or seat >= len(names):
        raise bad_setup("names", f"names must list a name for each seat, seat {seat} included")
    return names[seat]


def phrase_list(
    theme: Theme, items: Iterable[str], more: str = "list_more", last: str = "list_last"
) -> str:
    """Join items as the theme's language does."""
    joined, *rest = [*items] or [""]
    for at, item in enumerate(rest, 1):
        joined = theme.phrase(last if at == len(rest) else more, items=joined, item=item)
    return joined


def _move_phrase(theme: Theme, before: Piece, after: Piece) -> str:
    if after.progress > before.progress:
        return "moved_home" if after.progress >= finish(theme) else "moved_forward"
    return "moved_uncrowned" if before.crowned and not after.crowned else "moved_back"
