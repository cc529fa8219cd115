"""From a view back to a full state, by filling in what the seat cannot see."""

from collections import Counter
from itertools import islice

from bedlam_rules.core import (
    BonusChoice,
    Hand,
    Outcome,
    Phase,
    State,
    check_seed,
    push_targets,
    shuffled,
)
from bedlam_rules.hosting.snapshots import restore, snapshot_at
from bedlam_rules.hosting.views import View, check_view


def sample_state(view: View, *, seed: int) -> State:
    """Give a full state that the view could be of, for a bot that searches.

    Unseen cards are dealt uniformly, and so are the cards of others' calls and their secret
    choices. It knows nothing of earlier turns.
    """
    salt = f"sample:{check_seed(seed)}"
    hands = _fill_hands(check_view(view), salt)
    calls = [
        tuple(shuffled(hand, f"{salt}:call:{seat}")[:count]) if count else None
        for seat, (hand, count) in enumerate(zip(hands, view.calls, strict=True))
    ]
    if view.seat is not None and view.own_call:
        calls[view.seat] = view.own_call.cards
    choices = _fill_choices(view, salt) if view.phase is Phase.BONUS else view.bonuses_used
    return restore(snapshot_at(view, hands, tuple(calls), choices))


def _fill_hands(view: View, salt: str) -> tuple[Hand, ...]:
    pictures = view.theme.pictures
    seen = Counter(card for hand in view.hands for card in hand or ())
    unseen = [picture for picture in pictures for _ in range(view.players - seen[picture])]
    deck = iter(shuffled(unseen, salt))
    return tuple(hand or tuple(islice(deck, len(pictures))) for hand in view.hands)


def _fill_choices(view: View, salt: str) -> tuple[BonusChoice, ...]:
    def push_of(seat: int) -> int | None:
        if seat == view.seat and view.own_choice:
            return view.own_choice.push
        return shuffled(
            [None, *push_targets(view.theme, view.pieces, seat)], f"{salt}:push:{seat}"
        )[0]

    return tuple(
        (seat, push_of(seat))
        for seat, score in enumerate(view.scores)
        if score.outcome is Outcome.BONUS and seat not in view.pending_bonuses
    )
