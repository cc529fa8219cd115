"""Which cards a built-in bot is willing to give.

It sorts its hand into three piles: *unwanted* cards, which it gives first; *spares*, which it gives
to make up a number; and the rest, which it keeps.
"""

from random import Random

from bedlam_rules.analysis import Guide
from bedlam_rules.playing.bots.plan import Plan
from bedlam_rules.playing.bots.style import Style
from bedlam_rules.theme import Hand


def sort_hand(hand: Hand, plan: Plan, style: Style, rng: Random) -> tuple[list[str], list[str]]:
    """Give the unwanted cards and the spares."""
    guide, set_aside = plan.guide, plan.set_aside
    unwanted = []
    spares = [card for card in hand if card not in set_aside]
    matches = len(hand) - len(spares)
    # That is the answer in the usual case: only the square's picture is set aside, and every copy
    # of it is wanted. Otherwise there may be extras to shed, or too many matches.
    if len(set_aside) > 1 or matches > plan.target:
        matching = [card for card in hand if card in plan.matching]
        matches = min(len(matching), plan.target)
        surplus = matching[: len(matching) - matches]
        unwanted = surplus + [card for card in hand if card in plan.shed]

    is_aiming = plan.target < guide.hand  # for an exact number of matches
    if style.minds_sets and guide.has_sets:
        if matches >= guide.bonus_needs and not is_aiming:
            unwanted += _chase_a_set(spares, guide, rng)
        else:
            unwanted += _break_sets(spares, guide)
    if is_aiming and matches == plan.target and not unwanted:
        return [], []  # the hand is just right, and a trade could only spoil it
    if plan.withheld:
        spares = [card for card in spares if card not in plan.withheld]
    return unwanted, spares


def _chase_a_set(spares: list[str], guide: Guide, rng: Random) -> list[str]:
    """Take the commonest picture out of the spares, and return the copies that a set can spare."""
    pictures = [card for card in dict.fromkeys(spares) if card in guide.pictures]
    if not pictures:
        return []
    commonest = max(pictures, key=lambda card: spares.count(card) + rng.random())
    first, count = spares.index(commonest), spares.count(commonest)
    del spares[first : first + count]  # like cards lie together
    return [commonest] * max(count - guide.set_size, 0)


def _break_sets(spares: list[str], guide: Guide) -> list[str]:
    """Take cards out of the spares until those have no set, and return the cards taken."""
    safe = guide.set_size - 1
    too_many = []
    for card in spares[safe:]:  # like cards lie together, so the first few are never too many
        if spares.count(card) > safe and card in guide.pictures:
            spares.remove(card)
            too_many.append(card)
    return too_many
