"""What a hand is worth (clause 3)."""

from enum import StrEnum

import attrs

from bedlam_rules.core.cards import Hand
from bedlam_rules.core.theme.values import Rules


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

    ``matches`` is the number held, before any cap. ``move`` is signed and by the cards alone:
    it leaves out the bonus and the ends of the board.
    """

    picture: str
    matches: int
    move: int
    outcome: Outcome


def is_set(rules: Rules, alike: int) -> bool:
    """3.4: tell whether so many cards of one picture, other than the square's, are a set."""
    return alike == rules.set_size if rules.exact_set else alike >= rules.set_size


def score_cards(rules: Rules, level: Level, hand: Hand, picture: str) -> Score:
    """Score a hand that is known to be full."""
    matches = hand.count(picture)  # 3.1
    has_set = any(is_set(rules, hand.count(other)) for other in set(hand) if other != picture)
    return Score(picture, matches, *judge(rules, level, matches, has_set))


def judge(rules: Rules, level: Level, matches: int, has_set: bool) -> tuple[int, Outcome]:
    """The scoring table: the move and the outcome, from the two facts that decide them."""
    if level is Level.MAIN:
        return matches, Outcome.PLAIN  # 3.2
    counting = min(matches, rules.match_cap)  # 3.3
    if not has_set:
        return counting, Outcome.PLAIN  # 3.5
    if matches >= rules.bonus_needs:
        return counting, Outcome.BONUS  # 3.6
    if matches > 0 or rules.penalty_without_match:
        return -rules.penalty, Outcome.PENALTY  # 3.7, 3.8
    return 0, Outcome.PLAIN  # 3.8


def fewest_players_for(outcome: Outcome, rules: Rules, pictures: int) -> int | None:
    """Say how many must play for a bonus or the twist to be possible; ``None`` if it never is.

    The deck has a copy of each picture per player, and a hand has room for ``pictures`` cards.
    """
    return next(
        (
            max(matches, rules.set_size)
            for matches in range(pictures - rules.set_size + 1)
            if judge(rules, Level.ADVANCED, matches, has_set=True)[1] is outcome
        ),
        None,
    )
