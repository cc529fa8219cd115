"""The exact odds of a dealt hand."""

from collections import Counter
from fractions import Fraction

import attrs

from bedlam_rules.analysis import count_hands
from bedlam_rules.core import check_players, copies
from bedlam_rules.theme import Rules, Theme


@attrs.frozen(kw_only=True)
class Odds:
    """The chance of being dealt each case of the advanced level's scoring. They sum to 1."""

    no_set: Fraction
    set_no_match: Fraction
    set_too_few: Fraction
    set_enough: Fraction


def odds(theme: Theme, players: int) -> Odds:
    """Work out the odds of one seat's hand as dealt, before any swap.

    Where the deck has more of some pictures than of others, each picture is taken as equally likely
    to be on the square. A theme with no advanced level has no sets.
    """
    players = check_players(theme, players)
    deck, ways = copies(theme, players), Counter[str]()
    # Pictures with as many copies have the same odds, so one of them stands for the rest.
    by_copies = {deck[picture]: picture for picture in theme.pictures}
    for count, squares in Counter(deck[picture] for picture in theme.pictures).items():
        for (matches, has_set, _), hands in count_hands(theme, players, by_copies[count]).items():
            ways[_case(theme.rules, matches, has_set)] += hands * squares
    return Odds(**{case: Fraction(ways[case], ways.total()) for case in attrs.fields_dict(Odds)})


def _case(rules: Rules, matches: int, has_set: bool) -> str:
    if not (has_set and rules.advanced_level):
        return "no_set"
    if matches >= rules.bonus_needs:
        return "set_enough"
    return "set_too_few" if matches else "set_no_match"
