"""What can happen under a theme, worked out by asking the core. It plays no games."""

from bedlam_rules.analysis.endings import (
    DeadEnd,
    can_stay_level,
    dead_ends,
    every_reach,
    games_of,
    only_move,
    shuts_every_seat,
    why_endless,
)
from bedlam_rules.analysis.guide import Guide, guide_for
from bedlam_rules.analysis.hands import (
    can_happen,
    count_hands,
    example_hand,
    hand_for,
    has_even_deck,
    most_matches,
)
from bedlam_rules.analysis.reach import (
    Play,
    WaysHome,
    possible_plays,
    rules_within_reach,
    ways_home,
)
