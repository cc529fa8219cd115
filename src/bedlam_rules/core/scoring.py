"""What a hand is worth (clause 3)."""

from enum import StrEnum

import attrs

from bedlam_rules.theme import Rules, Theme
from bedlam_rules.theme.cards import Hand


class Level(StrEnum):
    """The two levels of play. Only the advanced one has a cap, sets, bonuses and the twist."""

    MAIN = "main"
    ADVANCED = "advanced"


class Outcome(StrEnum):
    """Whether a hand simply moves, wins a bonus too, or is caught by the twist."""

    PLAIN = "plain"
    BONUS = "bonus"
    PENALTY = "penalty"


@attrs.frozen
class Score:
    """One hand's worth on a square that shows ``picture``.

    ``matches`` is the number held, wild cards included, before any cap. ``move`` is signed and
    by the cards alone: it leaves out the bonus, jumps and the ends of the board.
    """

    picture: str
    matches: int
    move: int
    outcome: Outcome


def is_set(rules: Rules, alike: int) -> bool:
    """3.4: tell whether so many cards of one picture, other than the square's, are a set."""
    return alike == rules.set_size if rules.exact_set else alike >= rules.set_size


def find_sets(theme: Theme, hand: Hand, picture: str) -> tuple[str, ...]:
    """3.4 and 7.2: the pictures of which a hand holds a set, in the theme's order."""
    return tuple(
        other
        for other in theme.pictures
        if other != picture and is_set(theme.rules, hand.count(other))
    )


def score_cards(theme: Theme, level: Level, hand: Hand, picture: str) -> Score:
    """Score a hand that is known to be full."""
    matches, added = hand.count(picture), 0  # 3.1
    for extra in theme.deck.extras:
        matches += hand.count(extra.name) * extra.wild  # 7.2
        added += hand.count(extra.name) * extra.move  # 7.3
    has_set = bool(find_sets(theme, hand, picture))
    move, outcome = judge(theme.rules, level, matches, has_set)
    return Score(picture, matches, move + added, outcome)


def judge(rules: Rules, level: Level, matches: int, has_set: bool) -> tuple[int, Outcome]:
    """The scoring table: the move and the outcome, from the two facts that decide them."""
    if level is Level.MAIN:
        return _move_for(rules, matches), Outcome.PLAIN  # 3.2
    move = _move_for(rules, min(matches, rules.match_cap))  # 3.3
    if not has_set:
        return move, Outcome.PLAIN  # 3.5
    if matches >= rules.bonus_needs:
        return move, Outcome.BONUS  # 3.6
    if matches > 0 or rules.penalty_without_match:
        return -rules.penalty, Outcome.PENALTY  # 3.7, 3.8
    return move, Outcome.PLAIN  # 3.8


def _move_for(rules: Rules, counting: int) -> int:
    return rules.moves[min(counting, len(rules.moves) - 1)] if rules.moves else counting  # 7.3


def levels_of(theme: Theme) -> tuple[Level, ...]:
    """7.10: the levels at which a theme can be played."""
    return tuple(Level) if theme.rules.advanced_level else (Level.MAIN,)
