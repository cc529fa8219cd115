"""What each number of matches is worth under a theme, as a table and in words."""

from itertools import product
from typing import TypeAlias

from bedlam_rules.analysis import count_hands
from bedlam_rules.core import Level, Outcome, judge
from bedlam_rules.theme import Theme

Verdict: TypeAlias = tuple[int, Outcome]
"""A hand's move, and whether it wins a bonus or is caught by the twist."""


def scoring_table(theme: Theme, players: int) -> dict[int, list[Verdict | None]]:
    """Give each number of matches its verdicts: main level, then advanced without a set and with.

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


def verdict_words(theme: Theme, move: int, outcome: Outcome) -> str:
    """Put a move, and any bonus, into the theme's phrases."""
    words = move_words(theme, move)
    return theme.phrase("score_bonus", move=words) if outcome is Outcome.BONUS else words
