"""Which clauses made a hand worth what it is. ``board.Route`` tells the same of a move."""

import attrs

from bedlam_rules.core.scoring import Level, Outcome, Score, find_sets, judge, score_cards
from bedlam_rules.theme import Extra, Theme
from bedlam_rules.theme.cards import Hand


@attrs.frozen
class ScoreCauses:
    """A score, stage by stage. A clause is named only if it changed the result of its stage."""

    score: Score
    wild_cards: int  # 7.2: how many of the matches they are
    capped: bool  # 3.3
    counting: int  # the matches that count
    set_picture: str | None  # 3.6 and 3.7: the set that won the bonus or brought the twist
    by_moves: bool  # 7.3: ``moves`` gave something other than a square for each match
    move_before_extras: int
    moving_extras: tuple[Extra, ...]  # 7.3: those held that add to the move


def score_causes(theme: Theme, level: Level, hand: Hand, picture: str) -> ScoreCauses:
    """Score a hand that is known to be full, and say why."""
    rules, score = theme.rules, score_cards(theme, level, hand, picture)
    sets = find_sets(theme, hand, picture)
    move, outcome = judge(rules, level, score.matches, has_set=bool(sets))
    uncapped_move, _ = judge(rules, Level.MAIN, score.matches, has_set=False)
    moved_by_matches = outcome is not Outcome.PENALTY
    capped = moved_by_matches and move != uncapped_move
    counting = rules.match_cap if capped else score.matches
    return ScoreCauses(
        score=score,
        wild_cards=score.matches - hand.count(picture),
        capped=capped,
        counting=counting,
        set_picture=None if outcome is Outcome.PLAIN else sets[0],  # 3.4: a second changes nothing
        by_moves=moved_by_matches and move != counting,
        move_before_extras=move,
        moving_extras=tuple(
            extra for extra in theme.deck.extras if extra.move and extra.name in hand
        ),
    )
