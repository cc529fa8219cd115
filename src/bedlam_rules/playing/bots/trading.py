"""How a built-in bot turns the cards that it will give into a call or an acceptance.

To pick from a list, this scales ``rng.random()``. That is several times quicker than ``rng.choice``
or ``rng.sample``, and it is done at every chance of every game.
"""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from bedlam_rules.analysis import Guide
from bedlam_rules.hosting import Accept, Action, Call, Withdraw
from bedlam_rules.playing.bots.plan import Plan
from bedlam_rules.playing.bots.style import Style

# The same few actions are made again and again.
_call, _accept = lru_cache(4096)(Call), lru_cache(4096)(Accept)


def trade(
    calls: Sequence[int | None],
    plan: Plan,
    style: Style,
    unwanted: list[str],
    spares: list[str],
    rng: Random,
) -> Action | None:
    """Accept a call if one fits, or else make one, giving unwanted cards and then spares."""
    seat, guide = plan.seat, plan.guide
    most = len(unwanted) + len(spares)
    if guide.alike:
        most = max(_room_by_picture(unwanted + spares, guide).values(), default=most)
    if most > guide.largest_gift:
        most = guide.largest_gift
    if not most:
        return Withdraw() if calls[seat] else None

    fitting = [(at, size) for at, size in enumerate(calls) if size and size <= most and at != seat]
    if fitting:
        if style.bold:
            largest = max(size for _, size in fitting)
            fitting = [(at, size) for at, size in fitting if size == largest]
        caller, count = fitting[int(rng.random() * len(fitting))]
        return _accept(caller, _pick_cards(unwanted, spares, count, guide, rng))

    largest = min(most, style.largest_call)
    count = largest if style.bold else 1 + int(rng.random() * largest)
    return _call(_pick_cards(unwanted, spares, count, guide, rng))


def _pick_cards(
    unwanted: list[str], spares: list[str], count: int, guide: Guide, rng: Random
) -> tuple[str, ...]:
    """Take cards at random from the unwanted ones, and from the spares once those run out."""
    if guide.alike:
        unwanted, spares = _of_one_picture(unwanted, spares, count, guide, rng)
    cards = []
    for _ in range(count):
        pile = unwanted or spares
        cards.append(pile.pop(int(rng.random() * len(pile))))
    return tuple(cards)


def _room_by_picture(cards: list[str], guide: Guide) -> dict[str, int]:
    """Under ``alike``, how many of these cards could be given along with each picture."""
    extras = sum(card not in guide.pictures for card in cards)
    return {card: cards.count(card) + extras for card in cards if card in guide.pictures}


def _of_one_picture(
    unwanted: list[str], spares: list[str], count: int, guide: Guide, rng: Random
) -> tuple[list[str], list[str]]:
    """Choose a picture that can make up the count, an unwanted one if possible. Drop the others."""
    room = _room_by_picture(unwanted + spares, guide)
    choices = [card for card in unwanted if room.get(card, 0) >= count]
    if not choices:
        choices = [card for card in spares if room.get(card, 0) >= count]
    chosen = rng.choice(choices or [None])  # None, if it has only extras to give
    barred = guide.pictures - {chosen}
    return (
        [card for card in unwanted if card not in barred],
        [card for card in spares if card not in barred],
    )
