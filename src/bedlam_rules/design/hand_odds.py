"""The exact odds of a dealt hand."""

from collections import Counter
from fractions import Fraction
from math import comb

import attrs

from bedlam_rules.core import Theme, check_players, is_set


@attrs.frozen(kw_only=True)
class Odds:
    """The chance of being dealt each case of the advanced level's scoring. They sum to 1."""

    no_set: Fraction
    set_no_match: Fraction
    set_too_few: Fraction
    set_enough: Fraction


def odds(theme: Theme, players: int) -> Odds:
    """Work out the odds of one seat's hand as dealt, before any swap."""
    copies, size = check_players(theme, players), len(theme.pictures)
    # The ways to hold so many cards of the pictures other than the square's, with a set or not.
    others = Counter({(0, False): 1})
    for _ in range(size - 1):
        grown: Counter[tuple[int, bool]] = Counter()
        for (held, has_set), ways in others.items():
            for alike in range(min(copies, size - held) + 1):
                grown[held + alike, has_set or is_set(theme.rules, alike)] += ways * comb(
                    copies, alike
                )
        others = grown

    def chance(has_set: bool, matches: range) -> Fraction:
        ways = sum(comb(copies, count) * others[size - count, has_set] for count in matches)
        return Fraction(ways, comb(copies * size, size))

    return Odds(
        no_set=chance(False, range(size + 1)),
        set_no_match=chance(True, range(1)),
        set_too_few=chance(True, range(1, theme.rules.bonus_needs)),
        set_enough=chance(True, range(theme.rules.bonus_needs, size + 1)),
    )
